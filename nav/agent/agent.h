/* One agent: a body's state comes in, and controls and events go out.
 *
 * It is made of parts, each with a file and a member of the same name. Only that file changes the
 * member, and only it reads the fields that are marked private. `make lint` checks this. */
#ifndef NAV_AGENT_AGENT_H
#define NAV_AGENT_AGENT_H

#include "nav/agent/ascent.h"
#include "nav/agent/breath.h"
#include "nav/agent/danger.h"
#include "nav/agent/dismount.h"
#include "nav/agent/field.h"
#include "nav/agent/follower.h"
#include "nav/agent/hands.h"
#include "nav/agent/pilot.h"
#include "nav/agent/planner.h"
#include "nav/agent/pursuit.h"
#include "nav/agent/rebuild.h"
#include "nav/agent/recovery.h"
#include "nav/agent/refuge.h"
#include "nav/agent/review.h"
#include "nav/agent/waiting.h"
#include "nav/route/route.h"

/* What an agent tells its crowd, as it happens. */
typedef enum {
    AGENT_SET_OFF,   /* on a new route */
    AGENT_FINISHED,  /* it has a final status */
    AGENT_DISPLACED, /* it is not where it was meant to be */
    AGENT_BARRED,    /* it has halted on its route */
    AGENT_LINGERS    /* it is near enough to its quarry, and so in no hurry */
} agent_notice;

/* What the agents of one crowd share. */
typedef struct {
    nav_allocator allocator; /* a pool: what it still holds is freed with the crowd */
    nav_world *world;
    uint32_t explored_limit;
    void (*notify)(agent *sender, agent_notice notice);

    ARRAY(nav_event) events;
    nav_crowd_stats stats;
    rebuilder rebuild;
    box_index stopping_zones; /* by solid */
    kept_field *fields;       /* the first of a list */
    nav_search *air_search;   /* NULL until it is needed */
    distress distress;
    action_claims claims;
    bool out_of_memory;
} agent_commons;

struct agent {
    agent_commons *commons;
    nav_agent handle; /* its generation is odd while the agent exists */
    nav_agent_def def;
    nav_body body;
    bool displaced; /* the body is not where its controls could have taken it */
    nav_agent_state state;

    /* The crowd sets these. */
    struct {
        bool may_plan; /* `max_requests` has room for it */
        bool yields;   /* it is one of those that make way for each other */
        bool stepping; /* it takes the steps that the crowd gives it, in place of its route */
    } orders;

    ARRAY(nav_vec3) targets;
    nav_route *route; /* as far as its next action */
    ARRAY(nav_stance) explored;
    kept_field *field; /* may be NULL */
    follower follower;
    hands_state hands;
    route_limits limits;
    move_list way_to_air, way_to_refuge;

    /* All from here on is zeroed for each new goal. */
    trip_state trip;
    planner_state planner;
    review_state review;
    danger_state danger;
    waiting_state waiting;
    recovery_state recovery;
    dismount_state dismount;
    breath_state breath;
    ascent_state ascent;
    refuge_state refuge;
    pursuit_state pursuit;
    pilot_state pilot;
};

/* For a zeroed agent that has its commons and its handle. False when memory runs out. */
bool agent_init(agent *self, const nav_agent_def *def, const nav_body *body);
void agent_release(agent *self);

/* As their namesakes in nav.h. */
nav_error agent_go(agent *self, const nav_goal *goal);
nav_error agent_follow(agent *self, nav_path path);
nav_error agent_avoid(agent *self, nav_cell cell, bool avoided);
void agent_replace_graph(agent *self, const nav_graph *old, nav_graph *graph);

/* Its turn after the searches. `held`, if it is anything, bars its way. False for one that is
 * stepping: the crowd is then to move its follower on, and call agent_steer. */
bool agent_act(agent *self, const nav_hit *held);
void agent_steer(agent *self);

nav_activity agent_activity(const agent *self);
void agent_report(const agent *self, nav_event_kind kind, nav_event event);

/* For following its own route, with nothing yet to mind but other bodies' stopping zones. */
follow_context agent_following(const agent *self);
follow_context agent_following_way(const agent *self, nav_path way); /* in place of that route */

/* Where a new route begins: where it is, or for a vehicle where it would stop if it braked now. */
nav_vec3 agent_resting_place(const agent *self);

/* Moves a follower on along some other way than its route, with no courtesy to others. False once
 * it is at the end, or cannot go on. */
bool agent_run_errand(agent *self, follower *runner, nav_path way);

/* The moves that it alone keeps off: those that have failed, and those beyond its limits. */
static inline overlay agent_overlay(const agent *self)
{
    overlay over = self->recovery.shunned;
    over.limits = self->limits;
    return over;
}

static inline const mover *agent_mover(const agent *self)
{
    return &self->def.graph->mover;
}

/* Records that an allocation has failed, unless it `succeeded`, which it returns. */
static inline bool agent_allocated(const agent *self, bool succeeded)
{
    self->commons->out_of_memory |= !succeeded;
    return succeeded;
}

static inline uint32_t agent_ticks(const agent *self, double seconds)
{
    return (uint32_t)clamp(seconds * agent_mover(self)->body.tick_rate + 0.999999, 0, UINT32_MAX);
}

static inline bool agent_pursues(const agent *self)
{
    return self->trip.goal.kind == NAV_GOAL_PURSUE || self->trip.goal.kind == NAV_GOAL_FOLLOW;
}

static inline bool agent_is_busy(const agent *self)
{
    return self->state.status != NAV_STATUS_IDLE && self->state.status < NAV_STATUS_ARRIVED;
}

static inline bool agent_has_company(const agent *self)
{
    return self->def.solid.generation && self->commons->world->solid_map.bodies.boxes.count > 1;
}

static inline bool agent_can_stop(const agent *self)
{
    return follower_can_stop(&self->follower, &self->body);
}

static inline bool agent_can_halt(const agent *self)
{
    return follower_can_halt(&self->follower, agent_mover(self), &self->body);
}

#endif
