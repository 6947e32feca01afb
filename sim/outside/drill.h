/* Puts an adapter through the protocol, on worlds so plain that any pathfinder must pass. */
#ifndef SIM_OUTSIDE_DRILL_H
#define SIM_OUTSIDE_DRILL_H

#include "sim/outside/seat.h"

typedef struct {
    char *name;
    char *fault; /* NULL if it passed */
} drill_step;

/* It owns its strings. */
typedef struct {
    greeting hello; /* zeroed if it said none */
    LIST(drill_step) steps;
} drill_report;

/* `model` is external, and has its command. */
drill_report drill_run(const scenario_model *model);
void drill_report_free(drill_report *report);

#endif
