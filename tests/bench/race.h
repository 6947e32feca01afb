/* Ours against a peer: each does the same work in turn, in a process of its own. grids.c shows how
 * to add a row. */
#ifndef TESTS_BENCH_RACE_H
#define TESTS_BENCH_RACE_H

#include "tests/bench/bench.h"

typedef struct {
    double seconds;       /* of the work itself, by bench_seconds */
    LIST(double) answers; /* whatever the entrants are to agree on */
    double megabytes;     /* the peak of the whole process, which `race` fills in */
} lap;

/* Loads what it needs, does the work and fills in `made`. Nothing else that it does outlasts it. */
typedef void runner(const void *course, lap *made);

typedef struct {
    const char *name;
    runner *run;
    const void *course;
    lap best;
} entrant;

/* Runs all in turn, `rounds` times over, and keeps the quickest lap of each. */
void race(entrant *entrants, size_t count, int rounds);
void race_free(entrant *entrants, size_t count);

/* The runner for another program. The course is its words, ending with NULL. It prints its seconds
 * and then its answers, parted by white space. */
runner run_program;

/* What such a program prints. The caller frees it. */
char *program_output(char *const *words);

/* Ends the benchmark unless each answer of one is within `tolerance` of the other's. */
void race_require_agreement(const char *subject, const entrant *one, const entrant *other,
                            double tolerance);

/* Reports its peak memory, and its time for each of `count` things, which `unit` names: "a query".
 */
void race_report(bench *session, const char *subject, const entrant *of, double count,
                 const char *unit);

/* Races some work against ten times as much of it, and reports the growth in time and memory. */
void race_tenfold(bench *session, const char *subject, entrant pair[2], int rounds);

/* How many times as quick as `peer` it was. */
static inline double race_lead(const entrant *ours, const entrant *peer)
{
    return peer->best.seconds / ours->best.seconds;
}

#endif
