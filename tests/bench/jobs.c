/* How much quicker the suite is on two cores. */
#include "replay/base/clock.h"
#include "tests/bench/race.h"

#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 3, HASH_DIGITS_KEPT = 12 /* which a double holds exactly */ };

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
                                   .value = race_lead(&field[1], &field[0])});
    race_free(field, COUNT_OF(field));
    free(program);
}
