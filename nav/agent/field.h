/* The fields that agents keep from one plan to the next: its own for each that uses D* Lite, and
 * one flow field among all that have the same goal. */
#ifndef NAV_AGENT_FIELD_H
#define NAV_AGENT_FIELD_H

#include "nav/agent/trip.h"
#include "nav/search/overlay.h"

typedef struct kept_field {
    nav_field *field;
    uint32_t users;
    struct kept_field *next; /* in the list of its crowd */
    const nav_graph *graph;
    nav_search_def def; /* but for its start and its targets */
    nav_vec3 target;
} kept_field;

/* Gives a search for the agent's route the field that its algorithm needs, if any. */
void agent_lend_field(agent *self, const overlay *over, nav_search_def *def);
void agent_drop_field(agent *self);

#endif
