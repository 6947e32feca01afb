/* The results of an earlier `run --json`, and who arrives differently now. */
#ifndef SIM_SUITE_BASELINE_H
#define SIM_SUITE_BASELINE_H

#include "sim/run/result.h"
#include "sim/scenario/scenario.h"

typedef struct {
    char *id;
    bool arrived;
    double time;
} baseline_agent;

typedef struct {
    char *name, *file;
    double seed; /* as JSON holds it */
    LIST(baseline_agent) agents;
} baseline_run;

/* Empty when zeroed. */
typedef struct {
    LIST(baseline_run) runs; /* by name, seed and the ending of the path */
    double slack;            /* seconds by which an arrival may move and be no change */
} baseline;

typedef enum {
    CHANGE_LATER,
    CHANGE_NO_LONGER_ARRIVES,
    CHANGE_EARLIER,
    CHANGE_NOW_ARRIVES,
    CHANGE_KIND_COUNT
} change_kind;

typedef struct {
    change_kind kind;
    const baseline_agent *before;
    char *message;
} baseline_change;

/* It borrows from the baseline. Empty when zeroed. */
typedef struct {
    bool found;   /* the baseline has this run */
    size_t index; /* among its runs */
    size_t agents_compared;
    string_list unmatched; /* a line for the run, or for each agent, that only one side has */
    LIST(baseline_change) changes;
} baseline_comparison;

/* Adds one file's runs to those already there, as for the shards of a suite. */
bool baseline_load(baseline *self, const char *path, problem *why);
void baseline_free(baseline *self);

/* Whether it has a run of this scenario, with this seed. */
bool baseline_has(const baseline *self, const char *file, const scenario *source);

/* Also adds each change for the worse to `result`, as a failure. */
baseline_comparison baseline_compare(const baseline *self, const char *file, const scenario *source,
                                     run_result *result);

/* The line for one of its runs that nothing was matched with. The caller frees it. */
char *baseline_describe_missing(const baseline *self, size_t index);

void baseline_comparison_free(baseline_comparison *comparison);

/* Adds "changes" to the object being written. */
void baseline_comparison_write(const baseline_comparison *comparison, json_writer *json);

bool change_is_worse(change_kind kind);

#endif
