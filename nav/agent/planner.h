/* Turning an agent's wish for a route into searches. */
#ifndef NAV_AGENT_PLANNER_H
#define NAV_AGENT_PLANNER_H

#include "nav/agent/trip.h"

/* The searches for one route, one after another. A crowd has a few, and lends them out. */
typedef struct plan plan;

typedef struct {
    plan *plan;     /* the one in hand, or NULL */
    uint32_t plans; /* begun on this trip */
    uint32_t tries; /* of the next, that were cut short to let others try */
    /* Private: */
    uint32_t planned_at_tick;
} planner_state;

/* It lasts as long as the pool. NULL when memory runs out. */
plan *plan_create(const nav_allocator *pool);

bool plan_is_idle(const plan *work);
uint64_t plan_work_done(const plan *work);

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
