/* As scenario_find, for callers that have many ids to look up. */
#ifndef SIM_SCENARIO_ROSTER_H
#define SIM_SCENARIO_ROSTER_H

#include "replay/base/lookup.h"
#include "sim/scenario/scenario.h"

/* It borrows the ids, which must all differ. Release it with free(ids.slots). */
typedef struct {
    lookup ids;
} roster;

roster roster_of(const scenario *source);
scenario_actor roster_find(const roster *self, const char *id);

#endif
