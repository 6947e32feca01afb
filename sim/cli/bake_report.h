/* What `bake` found, and the ways in which it says so. */
#ifndef SIM_CLI_BAKE_REPORT_H
#define SIM_CLI_BAKE_REPORT_H

#include "replay/format/islands.h"
#include "sim/cli/planning.h"
#include "sim/run/subgraph.h"

typedef struct {
    planning_setup setup;
    bake_outcome cache;
    subgraph graph;
    replay_islands islands;
    refused_links refused;
    double seconds; /* of the processor */
} bake_report;

/* One sentence: the counts, or why there are no points. */
void bake_report_summarise(const bake_report *self, text *out);

void bake_report_write_text(const bake_report *self, text *out);
void bake_report_write_json(const bake_report *self, text *out);

#endif
