/* As scenario_find, for callers that have many ids to look up. */
#ifndef SIM_SCENARIO_ACTOR_MAP_H
#define SIM_SCENARIO_ACTOR_MAP_H

#include "sim/scenario/scenario.h"

/* It borrows the ids, which must all differ. */
typedef struct {
    struct actor_by_id *actors;
} actor_map;

actor_map actor_map_of(const scenario *source);
scenario_actor actor_map_find(const actor_map *self, const char *id);
void actor_map_free(actor_map *self);

#endif
