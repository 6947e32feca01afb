/* How much of the product's own work gets done: runs of the fuzzer, and scenarios on two cores. */
#include "replay/base/clock.h"
#include "tests/bench/race.h"

#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 3, HASH_DIGITS_KEPT = 12 /* which a double holds exactly */ };

void bench_fuzzing(bench *session)
{
    char *ours[] = {bench_build_path(session, "tests/bench/reachability-fuzzer"), "4000", NULL};
    char *empty[] = {bench_build_path(session, "tests/bench/empty-fuzzer"), "2000000", NULL};
    entrant field[] = {{"reachability", run_program, .course = ours},
                       {"an empty target", run_program, .course = empty}};
    const double runs[] = {strtod(ours[1], NULL), strtod(empty[1], NULL)};
    race(field, COUNT_OF(field), ROUNDS);
    for (size_t i = 0; i < COUNT_OF(field); i++)
        race_report(session, "8x4x8", &field[i], runs[i], "a run");
    bench_report(session, (figure){"8x4x8", "runs a second", "% of an empty target's",
                                   100 * race_lead(&field[0], &field[1]) * runs[0] / runs[1],
                                   .at_least = 1, .aim = true});
    race_free(field, COUNT_OF(field));
    free(ours[0]);
    free(empty[0]);
}

/* The answers are the scenarios' hashes. */
static void run_suite(const void *course, lap *made)
{
    static const char key[] = "\"hash\": \"";
    double start = clock_seconds();
    char *printed = program_output(course);
    made->seconds = clock_seconds() - start;
    for (char *at = printed; (at = strstr(at, key)); at += HASH_DIGITS_KEPT + 1) {
        at += strlen(key);
        at[HASH_DIGITS_KEPT] = '\0';
        *LIST_ADD(&made->answers) = (double)strtoull(at, NULL, 16);
    }
    free(printed);
}

void bench_jobs(bench *session)
{
    char *program = bench_build_path(session, "wayproof");
    char *one[] = {program, "run", "scenarios", "--seeds", "4", "--json", "--jobs", "1", NULL};
    char *two[] = {program, "run", "scenarios", "--seeds", "4", "--json", "--jobs", "2", NULL};
    entrant field[] = {{"one job", run_suite, .course = one},
                       {"two jobs", run_suite, .course = two}};
    race(field, COUNT_OF(field), ROUNDS);
    race_require_agreement("the suite", &field[0], &field[1], 0);
    for (size_t i = 0; i < COUNT_OF(field); i++)
        race_report(session, "suite", &field[i], (double)field[i].best.answers.count, "a scenario");
    bench_report(session, (figure){"suite", "two jobs", "times one, by the wall clock",
                                   race_lead(&field[1], &field[0]), .at_least = 1.8, .aim = true});
    race_free(field, COUNT_OF(field));
    free(program);
}
