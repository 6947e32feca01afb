/* Turning an agent's wish for a route into searches. */
#ifndef NAV_AGENT_PLANNER_H
#define NAV_AGENT_PLANNER_H

#include "nav/agent/trip.h"

typedef enum {
    PLAN_IDLE,
    PLAN_SELECT,   /* Dijkstra over all the targets */
    PLAN_VALIDATE, /* a bounded A* to the one chosen */
    PLAN_ESCAPE,   /* Dijkstra to the nearest stance that is not forbidden */
    PLAN_ROUTE,    /* round the solids and threats */
    PLAN_THROUGH   /* past them if it must, to tell "blocked" from "unreachable" */
} plan_phase;

/* The searches for one route, one after another. A crowd has a few, and lends them out. */
typedef struct {
    nav_search *selection, *search;
    plan_phase phase;
    uint32_t user; /* the index of the agent that has it, unless it is idle */
    nav_vec3 from;
    nav_vec3 start;    /* of the search: `from`, or a node that the body can walk to */
    uint64_t revision; /* of the terrain */
    bool selected;     /* `selection` holds the way to the chosen target */
    bool is_braving;   /* no target is safe to go to, so it chooses among them all */
    bool is_unsure;    /* it has struck off a target only for lack of work */
    uint64_t work_done;
    uint64_t met; /* the tag_bit of each obstacle that has barred the search */
} plan;

typedef struct {
    plan *plan;     /* the one in hand, or NULL */
    uint32_t plans; /* begun on this trip */
    uint32_t tries; /* of the next, that were cut short to let others try */
    /* Private: */
    uint32_t planned_at_tick;
    uint32_t acts_again_at_tick; /* until then, a search that is asked again has no actions */
    uint32_t failures;           /* searches in a row that have found nothing, or no way round */
} planner_state;

/* The agent has the idle plan until it has an answer, or one of the two below takes it away. */
void planner_begin(agent *self, plan *work);
void planner_cancel(agent *self);
void planner_postpone(agent *self); /* which counts as a try */

/* Does up to `share` units of work, and returns how many. */
uint64_t planner_advance(agent *self, uint64_t share);

/* For a route that is made with no search. */
void planner_count_plan(agent *self);
uint32_t planner_ticks_since_plan(const agent *self);

#endif
