/* A crowd and its members: how agents that have solids share the ground.
 *
 * An agent cruises along its route, and reserves a short stretch ahead. Under plain reservations it
 * waits where that is taken. By priority it goes step by step until the way is clear again: along
 * any heading in the open, and on its graph elsewhere. It takes the best of its choices, and
 * whoever stands there must first take a step of its own. Where that is no use, a few plan
 * together.
 *
 * There are no rounds. Each step is planned as if all earlier ones were over, and on the way waits
 * only for the earlier ones that are not. So no two bodies meet, no ring of agents waits for
 * itself, and agents may differ in size and speed.
 *
 * A member's parts own their state in the same way as an agent's: see nav/agent/agent.h. */
#ifndef NAV_CROWD_MEMBER_H
#define NAV_CROWD_MEMBER_H

#include "nav/agent/agent.h"
#include "nav/crowd/avoidance.h"
#include "nav/crowd/budget.h"
#include "nav/crowd/choices.h"
#include "nav/crowd/cruise.h"
#include "nav/crowd/guidance.h"
#include "nav/crowd/home.h"
#include "nav/crowd/jam.h"
#include "nav/crowd/knot.h"
#include "nav/crowd/push.h"
#include "nav/crowd/stepping.h"
#include "nav/crowd/track.h"
#include "nav/graph/outside/graph.h"

/* In spacings, or as a length: this near to a node is at it. */
#define ON_NODE 0.08

enum { STRIDE_EDGE_LIMIT = 16 };

/* A full step, which is about as long as the body is wide. */
typedef struct {
    uint32_t edges, ticks;
    double length;
    nav_cost cost;
} stride_measure;

struct member {
    agent agent; /* first, so that a notice leads back to its member */
    nav_crowd *crowd;
    stride_measure stride;
    bool was_turned_away; /* on this trip, for want of a request */

    priority priority;
    reservation_state reservation;
    cruise_state cruise;
    stepping_state stepping;
    home_state home;
    jam_state jam;
    guidance_state guidance;
    track_state track;
    avoidance_state avoidance;
    push_state push;
    knot *knot; /* may be NULL */
};

struct nav_crowd {
    agent_commons commons; /* first, since it begins with the pool */
    nav_crowd_def def;
    ARRAY(member) members;
    uint32_t first_free; /* no slot of `members` before this is free */
    ARRAY(nav_activity_event) activities;
    uint64_t tick;
    budget_state budget;

    struct {
        box_index claims;      /* by member: round its body and all that it has reserved */
        bool any_unyielding;   /* some body in the world does not yield */
        bool is_short_of_work; /* on the last tick, some guide was left unfinished */
        /* Private: */
        uint32_t next_to_guide;
        index_list queue; /* by priority */
    } traffic;

    /* Kept between calls only so that they need not allocate. */
    struct {
        choice_list choice_stack; /* a run for each agent in a chain of pushes */
        index_list pushed;        /* the members given a step for that chain's sake */
        index_table flooded;      /* by passing.c */
    } scratch;
    uint64_t next_order; /* of a step */
};

/* ---- traffic.c ---- */

void traffic_remove(member *self);

/* After the searches and before agents act. Does up to `budget` units of work, and returns them. */
uint64_t traffic_tick(nav_crowd *crowd, uint64_t budget);

void traffic_note_goal(member *self);
void traffic_note_graph(member *self); /* its first, or another */
void traffic_notify(agent *sender, agent_notice notice);

/* It stops stepping, and is no longer guided or aside. */
void traffic_withdraw(member *self);

/* What the agent goes round for good: obstacles, threats, and bodies that do not yield. The other
 * two are parts of that, and quicker. unyielding_solids returns `view`, or NULL for none. */
overlay unyielding_overlay(const member *self);
const world_view *unyielding_solids(const member *self, world_view *view);
nav_caution unyielding_caution(const member *self);

/* ---- Questions about a member ---- */

static inline uint32_t index_of(const member *self)
{
    return self->agent.handle.index;
}

/* On which it makes way. An outside pathfinder is asked for routes, and not for that. */
static inline nav_graph *graph_of(const member *self)
{
    nav_graph *graph = self->agent.def.graph;
    return graph->pathfinder ? outside_own_graph(graph) : graph;
}

static inline const mover *mover_of(const member *self)
{
    return agent_mover(&self->agent);
}

static inline nav_vec3 feet_of(const member *self)
{
    return self->agent.body.position;
}

static inline nav_route *route_of(const member *self)
{
    return self->track.subdivided ? self->track.subdivided : self->agent.route;
}

static inline uint32_t path_count(const member *self)
{
    return route_path_count(route_of(self));
}

static inline bool is_busy(const member *self)
{
    return agent_is_busy(&self->agent);
}

static inline bool is_on_route(const member *self)
{
    return is_busy(self) && self->agent.trip.has_route;
}

static inline bool is_stepping(const member *self)
{
    return self->agent.orders.stepping;
}

static inline bool yields(const member *self)
{
    return self->agent.orders.yields;
}

static inline bool has_arrived(const member *self)
{
    return self->agent.state.status == NAV_STATUS_ARRIVED;
}

static inline bool is_in_the_open(const member *self)
{
    return self->avoidance.is_on;
}

/* It has a home, and a route there if it needs one. */
static inline bool has_aim(const member *self)
{
    return self->home.exists && (has_arrived(self) || is_on_route(self));
}

/* It neither yields nor goes anywhere. So it counts as an obstacle does, by the very way that a
 * move takes, and not by all the ground that a step reserves. */
static inline bool stands_fast(const member *self)
{
    return !yields(self) && !is_stepping(self) && !self->reservation.count;
}

/* It has arrived, and is in its place. */
static inline bool is_parked(const member *self)
{
    return has_arrived(self) && !self->agent.state.aside;
}

/* Wider than its graph's spacing, so that in a jam there is no slack between it and the next. */
static inline bool is_wide(const member *self)
{
    return self->stride.edges > 1;
}

static inline bool is_at(const member *self, nav_vec3 position, nav_vec3 place)
{
    const mover *who = mover_of(self);
    return level_distance(position, place) < who->motor->precision + who->body.tolerance &&
           fabs(position.y - place.y) < 0.25;
}

static inline bool is_home(const member *self, nav_vec3 position)
{
    return is_at(self, position, self->home.stance.position);
}

static inline swept_box body_ground(const member *self)
{
    return (swept_box){.box = motor_box(mover_of(self), &self->agent.body)};
}

static inline swept_box ground_at(const member *self, node_id node)
{
    return swept_at(mover_of(self), graph_stance(graph_of(self), node).position);
}

static inline swept_box home_ground(const member *self)
{
    return swept_at(mover_of(self), self->home.stance.position);
}

/* From which a move leaves. */
static inline nav_stance stop_stance(const member *self, stop at)
{
    return at.on_node ? graph_stance(graph_of(self), at.node) : at.stance;
}

/* Where it will be once its steps are taken. last_stop is for one that steps, or is about to. */
static inline stop last_stop(const member *self)
{
    uint32_t count = is_stepping(self) ? self->reservation.count : 0;
    return count ? self->reservation.steps[count - 1].end : self->stepping.standing;
}

static inline swept_box last_stop_ground(const member *self)
{
    nav_vec3 feet = is_stepping(self) ? last_stop(self).stance.position : feet_of(self);
    return swept_at(mover_of(self), feet);
}

/* The same, with so many strides of room on every side. */
static inline swept_box last_stop_surroundings(const member *self, double strides)
{
    nav_box box = last_stop_ground(self).box;
    return (swept_box){.box = box_grow(box, strides * self->stride.length, 0)};
}

/* NULL for an agent that takes no part in traffic, or a slot that is free. */
static inline solid_slot *solid_of(const member *self)
{
    return world_solid(self->crowd->def.world, self->agent.def.solid);
}

static inline nav_hit member_hit(const member *self)
{
    return (nav_hit){NAV_HIT_BODY, solid_of(self)->box, .tag = solid_of(self)->tag};
}

/* Whether more than the time of so many strides has passed since a tick. */
static inline bool has_passed(const member *self, uint64_t tick, uint32_t strides)
{
    NAV_ASSERT(tick <= self->crowd->tick);
    return self->crowd->tick - tick > (uint64_t)strides * self->stride.ticks;
}

static inline member *member_at(const nav_crowd *crowd, uint32_t index)
{
    return index == NO_INDEX ? NULL : &crowd->members.items[index];
}

static inline member *member_found(const nav_crowd *crowd, const indexed_box *claim)
{
    return claim ? &crowd->members.items[claim->id] : NULL;
}

/* Each slot, in use or free. */
#define FOR_MEMBERS(each, crowd)                                                                   \
    for (member * (each) = (crowd)->members.items;                                                 \
         (each) && (each) < (crowd)->members.items + (crowd)->members.count; (each)++)

/* Each member whose claim meets the bounds of a swept box, by index. */
#define FOR_MEMBERS_NEAR(other, crowd, ground)                                                     \
    for (box_query query, *once = &query; once; once = NULL)                                       \
        for (member * (other) =                                                                    \
                 member_found(crowd, box_query_first(&query, &(crowd)->traffic.claims,             \
                                                     swept_bounds(ground), vec(0, 0, 0)));         \
             (other); (other) = member_found(crowd, box_query_next(&query)))

/* As ARRAY_PUSH, and records a failure. */
#define CROWD_PUSH(self, array, item)                                                              \
    agent_allocated(&(self)->agent, ARRAY_PUSH(&(self)->crowd->commons.allocator, array, item))

#endif
