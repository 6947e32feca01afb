/* Puts an adapter through the protocol, on worlds so plain that any pathfinder must pass. */
#ifndef SIM_ORACLE_ADAPTER_H
#define SIM_ORACLE_ADAPTER_H

#include "sim/outside/binding.h"

typedef struct {
    char *name;
    char *fault; /* NULL if it passed */
} adapter_step;

/* It owns its strings. */
typedef struct {
    greeting hello; /* zeroed if it said none */
    LIST(adapter_step) steps;
} adapter_report;

/* `model` is external, and has its command. */
adapter_report adapter_examine(const scenario_model *model);
void adapter_report_free(adapter_report *report);

#endif
