#include "tests/bench/race.h"

#include <errno.h>
#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void require_system(bool ok, const char *subject)
{
    problem why;
    bench_require(ok || FAIL(&why, "%s: %s", subject, strerror(errno)), &why);
}

/* As fork, with the child's standard output led to `*printed` in the parent. */
static pid_t fork_piped(FILE **printed)
{
    int ends[2];
    fflush(stdout);
    require_system(pipe(ends) == 0, "pipe");
    pid_t child = fork();
    require_system(child >= 0, "fork");
    if (child == 0)
        dup2(ends[1], STDOUT_FILENO);
    close(ends[1]);
    *printed = must(fdopen(ends[0], "r"));
    return child;
}

/* All that the child prints, once it has ended well. The caller frees it. */
static char *collect(const char *name, pid_t child, FILE *printed)
{
    text all = {0};
    char block[4096];
    for (size_t size; (size = fread(block, 1, sizeof block, printed)) > 0;)
        text_append(&all, block, size);
    fclose(printed);
    int status;
    problem why;
    bench_require((waitpid(child, &status, 0) == child && status == 0 && all.size > 0) ||
                      FAIL(&why, "%s did not finish", name),
                  &why);
    return all.bytes;
}

/* Frees `printed`. */
static void parse_lap(char *printed, lap *made)
{
    char *end;
    made->seconds = strtod(printed, &end);
    for (const char *at = end;; at = end) {
        double answer = strtod(at, &end);
        if (end == at)
            break;
        *LIST_ADD(&made->answers) = answer;
    }
    free(printed);
}

char *program_output(char *const *words)
{
    FILE *printed;
    pid_t child = fork_piped(&printed);
    if (child == 0)
        require_system(execvp(words[0], words) == 0, words[0]);
    return collect(words[0], child, printed);
}

void run_program(const void *course, lap *made)
{
    parse_lap(program_output(course), made);
}

static double peak_megabytes(void)
{
    struct rusage own, children;
    getrusage(RUSAGE_SELF, &own);
    getrusage(RUSAGE_CHILDREN, &children);
    return fmax((double)own.ru_maxrss, (double)children.ru_maxrss) / 1024;
}

static lap run_lap(const entrant *who)
{
    malloc_trim(0); /* or the child's peak would count what earlier benchmarks have freed */
    lap made = {0};
    FILE *printed;
    pid_t child = fork_piped(&printed);
    if (child == 0) {
        who->run(who->course, &made);
        printf("%a\n", made.seconds);
        for (size_t i = 0; i < made.answers.count; i++)
            printf("%a\n", made.answers.items[i]);
        printf("%a\n", peak_megabytes());
        _exit(fflush(stdout) != 0);
    }
    parse_lap(collect(who->name, child, printed), &made);
    if (made.answers.count > 0)
        made.megabytes = made.answers.items[--made.answers.count];
    return made;
}

void race(entrant *entrants, size_t count, int rounds)
{
    for (int round = 0; round < rounds; round++) {
        for (entrant *each = entrants; each < entrants + count; each++) {
            lap made = run_lap(each);
            bool is_best = round == 0 || made.seconds < each->best.seconds;
            free(is_best ? each->best.answers.items : made.answers.items);
            if (is_best)
                each->best = made;
        }
    }
}

void race_free(entrant *entrants, size_t count)
{
    for (size_t i = 0; i < count; i++)
        free(entrants[i].best.answers.items);
}

void race_require_agreement(const char *subject, const entrant *one, const entrant *other,
                            double tolerance)
{
    size_t count = one->best.answers.count;
    problem why;
    bench_require((count > 0 && count == other->best.answers.count) ||
                      FAIL(&why, "on %s, %s gives %zu answers and %s %zu", subject, one->name,
                           count, other->name, other->best.answers.count),
                  &why);
    for (size_t i = 0; i < count; i++) {
        double a = one->best.answers.items[i], b = other->best.answers.items[i];
        bench_require(fabs(a - b) <= tolerance ||
                          FAIL(&why, "on %s, answer %zu is %.9g by %s and %.9g by %s", subject,
                               i + 1, a, one->name, b, other->name),
                      &why);
    }
}

void race_report(bench *session, const char *subject, const entrant *of, double count,
                 const char *unit)
{
    char *micros = text_format("us %s", unit);
    bench_report(session, (figure){subject, of->name, micros, 1e6 * of->best.seconds / count,
                                   .megabytes = of->best.megabytes});
    free(micros);
}

void race_tenfold(bench *session, const char *subject, entrant pair[2], int rounds)
{
    race(pair, 2, rounds);
    for (size_t i = 0; i < 2; i++)
        race_report(session, subject, &pair[i], 1, "a run");
    bench_report(session, (figure){subject, "time, tenfold", "times",
                                   .value = race_lead(&pair[0], &pair[1])});
    bench_report(session, (figure){subject, "memory, tenfold", "times",
                                   pair[1].best.megabytes / pair[0].best.megabytes, .at_most = 10});
    race_free(pair, 2);
}
