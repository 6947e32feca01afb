/* As scenario_find, for callers that have many ids to look up. */
#ifndef SIM_SCENARIO_ROSTER_H
#define SIM_SCENARIO_ROSTER_H

#include "sim/scenario/scenario.h"

/* It borrows the ids, which must all differ. */
typedef struct {
    struct actor_by_id *actors;
} roster;

roster roster_of(const scenario *source);
scenario_actor roster_find(const roster *self, const char *id);
void roster_free(roster *self);

#endif
