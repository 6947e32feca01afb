/* Scenario files, each run with some seeds. Shards deal those runs out in turn, as their tasks. */
#ifndef SIM_SUITE_SUITE_H
#define SIM_SUITE_SUITE_H

#include "replay/base/memory.h"
#include "replay/base/problem.h"
#include "sim/run/simulator.h"
#include "sim/scenario/override.h"
#include "sim/suite/baseline.h"
#include "sim/workers/shard.h"

/* ---- Finding the files ---- */

/* Adds each path, or if it is a folder every .json and .jsonc under it, in byte order, but for
 * hidden files and schemas. A path that cannot be read is added, so that it is reported in its
 * turn. False if some operand gives nothing, unless it is the schema that a shell's *.json brings
 * along. */
bool suite_gather(string_list *files, char *const *paths, size_t count, bool with_models,
                  problem *why);

/* Keeps the files whose path, or whose scenario's name, contains `part`. */
void suite_filter(string_list *files, const char *part);

/* For each file, a name with no folder and no extension, which no other gets. */
string_list suite_unique_stems(const string_list *files);

/* ---- Running them ---- */

typedef struct {
    string_list files, stems; /* the second names their replays */
    scenario_overrides overrides;
    bool seed_given;
    uint64_t seed, seeds;
    shard_number shard;
    const char *record, *replays; /* a file for the one run, and a folder for failures; or NULL */
    const baseline *earlier;      /* or NULL */
    simulator *sim;               /* each worker has a copy of its own */
} test_suite;

/* One run of one file. It owns all but `suite` and `file`. */
typedef struct {
    const test_suite *suite;
    const char *file;
    size_t number; /* among the runs of all shards */
    scenario source;
    scenario_agent planner;
    run_result result;
    bool is_compared; /* with a baseline */
    baseline_comparison comparison;
    problem error;            /* why it could not be run; or empty */
    char *replay_path;        /* where one was kept; or NULL */
    text replay, explanation; /* of a failure */
} suite_run;

size_t suite_task_count(const test_suite *self);
suite_run suite_run_task(const test_suite *self, size_t task);

/* Stands in for a task whose worker has crashed or hung. */
suite_run suite_lost_task(const test_suite *self, size_t task, const char *cause);

void suite_run_free(suite_run *self);

/* Whether the baseline has a run of any of the files, be it another shard's. */
bool suite_is_in_baseline(const test_suite *self);

#endif
