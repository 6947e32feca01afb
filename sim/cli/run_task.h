/* What a worker of the `run` command does with one scenario and one seed. */
#ifndef SIM_CLI_RUN_TASK_H
#define SIM_CLI_RUN_TASK_H

#include "sim/cli/planning.h"
#include "sim/cli/report/report.h"
#include "sim/suite/files.h"

/* Each file is run with each seed, and the shards deal those runs out in turn as tasks. */
typedef struct {
    file_list files;
    planning_options planning;
    bool seed_given;
    uint64_t seed, seeds;
    uint64_t shard, shard_count;         /* `shard` counts from 0 */
    const char *record, *replays, *page; /* a file and two folders; each may be NULL */
    baseline earlier;

    simulator *sim; /* each worker has a copy of its own */
    report results;
} suite_run;

/* Both append an entry for report_add. */
void run_task(const suite_run *suite, size_t task, text *packed);
void run_task_lost(const suite_run *suite, size_t task, const char *cause, text *packed);

#endif
