/* Agents and their crowd. agent.c is the state machine, planner.c finds routes, budget.c
 * shares out the work, review.c checks routes against changes, pursuit.c keeps up with a quarry,
 * danger.c watches for threats, course.c keeps bodies from meeting in the air, perch.c gets one
 * down from a solid, and recovery.c deals with a move that fails. */
#ifndef NAV_AGENT_AGENT_H
#define NAV_AGENT_AGENT_H

#include "nav/agent/follower.h"
#include "nav/agent/pilot.h"
#include "nav/agent/rebuild.h"
#include "nav/crowd/state.h"
#include "nav/route/route.h"
#include "nav/search/search.h"

#define EDGE_CLOSER 0.04 /* the step inwards of a body that has settled just out of reach */

typedef struct {
    nav_vec3 position;
    nav_vec3 velocity; /* a tick */
    double height;
    nav_vec3 planned_for;
    uint32_t still_ticks;
    bool known;
    uint32_t aimed_at_tick;
    bool goes_straight; /* its latest route came from no search */
    bool gives_ground;  /* and leads away from the quarry */
} quarry_track;

/* What a route's plan knew of the obstacles, and what has been noticed since. */
typedef struct {
    uint64_t revision, terrain_revision;
    uint64_t news_count; /* as far as it has been reviewed */
    uint64_t met;        /* the tag_bit of each obstacle that barred its search */
    bool through;        /* there was no way round, so the route leads to a wait */
    bool only_obstacles; /* and neither bodies nor threats were to blame */

    nav_reason reason; /* why it means to plan again, or NAV_REASON_NONE */
    nav_box where;
    uint32_t noticed_at_tick;
    uint32_t changes_of_mind; /* caused by obstacles, in the whole errand */
} route_watch;

/* It stands on a solid, and is to walk off it. */
typedef struct {
    bool active;
    nav_vec3 heading;
    uint32_t ticks_left; /* 0 if it has found no safe way down */
    nav_box course;
} perch;

typedef enum { REQUEST_UNMADE, REQUEST_TURNED_AWAY, REQUEST_HELD } request_state;

/* All that lasts for one goal. Zeroed when the next begins. */
typedef struct {
    nav_goal goal;
    uint32_t ticks;
    bool as_given; /* nav_agent_follow */

    nav_reason wanted;          /* why it wants a route, or NAV_REASON_NONE */
    uint64_t asked_at_revision; /* of the world's solids */
    request_state request;      /* under `max_requests` */
    uint32_t tries;             /* of this plan, cut short to let others try */
    route_watch watch;
    perch perch;
    uint32_t ticks_on_nothing; /* while it wants a route */
    uint32_t plans;
    uint32_t planned_at_tick;
    bool careful; /* its next route is not to be smoothed */
    overlay over;

    bool has_route;
    uint64_t route_revision;
    bool route_broken;   /* by an edit, and it may not plan again */
    nav_status ending;   /* what it comes to at the end of the route */
    nav_event last_word; /* and the event that will say so */
    bool edged_closer;

    uint64_t threat_revision; /* of the threat map, when it last began to plan */
    bool caught;              /* on forbidden ground, when it last looked */
    bool escaping; /* its route, or the one that it wants, leads out of that and not to the goal */

    uint32_t barred_ticks, waited_ticks;
    nav_vec3 barred_at;
    nav_hit barrier;
    uint32_t recoveries;
    bool forgave; /* it has given its shunned moves a second chance */
    nav_event failure;

    pilot_log pilot;
} errand;

typedef struct kept_field kept_field;

typedef struct {
    uint32_t index, generation; /* the generation is odd while the slot is in use */
    nav_agent_def def;
    nav_body body;
    bool displaced;
    nav_agent_state state;
    follower walker;
    quarry_track quarry;
    errand job;
    ARRAY(nav_vec3) targets;
    nav_route *route;
    ARRAY(nav_stance) explored;
    kept_field *kept; /* may be NULL */
    traffic_state traffic;
} agent;

typedef enum {
    PLAN_IDLE,
    PLAN_SELECT,   /* Dijkstra over all the targets */
    PLAN_VALIDATE, /* a bounded A* to the one chosen */
    PLAN_ESCAPE,   /* Dijkstra to the nearest stance that is not forbidden */
    PLAN_ROUTE,    /* round the solids and threats */
    PLAN_THROUGH   /* past them if it must, to tell "blocked" from "unreachable" */
} plan_phase;

typedef struct {
    plan_phase phase;
    uint32_t owner;
    nav_vec3 from;
    nav_vec3 start; /* of the search: `from`, or a node that the body can walk to */
    bool selected;  /* `selection` holds the way to the chosen target */
    nav_search *selection, *search;
    uint64_t work; /* on this plan so far */
    uint64_t met;  /* as in route_watch */
} plan_slot;

/* Whose turn it is for each thing, so that nobody starves. */
typedef struct {
    uint32_t request, plan, trial, review; /* agents */
    uint32_t slot, tick;
    bool jammed; /* long searches hold every slot */
} crowd_turns;

struct nav_crowd {
    nav_crowd_def def;
    nav_allocator allocator;
    ARRAY(agent) agents;
    uint32_t first_free; /* no slot of `agents` before this is free */
    ARRAY(nav_event) events;
    ARRAY(nav_activity_event) activities;
    plan_slot *slots;
    crowd_turns turns;
    rebuilder rebuild;
    traffic_control traffic;
    box_index courses; /* by solid, of the bodies that are on the move in a block world */
    nav_crowd_stats stats;
    bool out_of_memory;
};

/* The halves of an agent's tick, before and after the searches. */
void agent_think(nav_crowd *crowd, agent *self);
void agent_act(nav_crowd *crowd, agent *self);

/* After it has acted: reports what it is doing, if that has changed. */
void activity_update(nav_crowd *crowd, agent *self);

void agent_want_route(nav_crowd *crowd, agent *self, nav_reason reason);

/* For each tick on which its way is barred. In time it looks for another, or ends blocked. */
void agent_wait_for_way(nav_crowd *crowd, agent *self, nav_hit barrier);

/* Sets off along `self->route`, at whose end it will have the status `ending`. */
void agent_set_off(nav_crowd *crowd, agent *self, nav_status ending, nav_reason reason);

/* `event` gives the reason and the move at issue. */
void agent_finish(nav_crowd *crowd, agent *self, nav_status status, nav_event event);
void agent_report(nav_crowd *crowd, const agent *self, nav_event_kind kind, nav_event event);

/* Where it is going: the target, the one chosen, or the quarry. */
nav_vec3 agent_destination(const agent *self);
bool agent_is_in_reach(const agent *self, double slack);
follow_context agent_following(const agent *self);
bool agent_can_halt(const agent *self);

/* What a follow_context's `courses` should be. */
const box_index *agent_courses(const nav_crowd *crowd, const agent *self);

static inline uint32_t agent_ticks(const agent *self, double seconds)
{
    return (uint32_t)clamp(seconds * self->def.graph->who.body.tick_rate + 0.999999, 0, UINT32_MAX);
}

static inline bool agent_pursues(const agent *self)
{
    return self->job.goal.kind == NAV_GOAL_PURSUE || self->job.goal.kind == NAV_GOAL_FOLLOW;
}

static inline bool agent_is_busy(const agent *self)
{
    return self->state.status != NAV_STATUS_IDLE && !nav_status_is_final(self->state.status);
}

/* False when memory runs out. */
bool budget_prepare(nav_crowd *crowd);
void budget_release(nav_crowd *crowd);
bool agent_holds_request(const nav_crowd *crowd, const agent *self);

/* Spends the tick's budget. */
void planner_tick(nav_crowd *crowd);
void planner_cancel(nav_crowd *crowd, const agent *self);
void planner_begin(nav_crowd *crowd, plan_slot *slot, agent *self);

/* Does up to `share` units of work, and returns how many. */
uint64_t planner_advance(nav_crowd *crowd, plan_slot *slot, uint64_t share);

/* The parts of planner_begin that a route made with no search needs too. */
void planner_count_plan(agent *self);
void planner_note_view(const nav_crowd *crowd, agent *self);

/* A review checks a route against the edits and the obstacles' news since the last. */
bool review_is_due(const nav_crowd *crowd, const agent *self);
void review_route(nav_crowd *crowd, agent *self);

/* Whether the leg can still be made, now that the terrain has been edited. */
bool review_leg_survives(agent *self, const leg *checked);

/* Asks for another route, `repath_delay` after a review has found cause. */
void review_think(nav_crowd *crowd, agent *self);

/* Whether an agent that has waited this long at an obstacle should now look for a way round. */
bool review_has_waited_enough(const nav_crowd *crowd, agent *self, uint32_t waited_ticks);

/* Gives a search for the agent's route the field that its algorithm needs, if any. */
void agent_lend_field(nav_crowd *crowd, agent *self, const overlay *over, nav_search_def *def);
void agent_drop_field(const nav_allocator *allocator, agent *self);
nav_field *agent_field(const agent *self);

void pursuit_think(nav_crowd *crowd, agent *self);

/* Where to plan to, and how close. */
nav_vec3 pursuit_aim(const agent *self, double *distance);
void pursuit_without_route(nav_crowd *crowd, agent *self);

/* While an outside pathfinder steers, pilot_tick is all of the agent's tick. */
bool pilot_has_helm(const agent *self);
void pilot_tick(nav_crowd *crowd, agent *self);

/* Whether it could plan from where it is: not on a solid, nor about to fall. */
bool agent_has_footing(const agent *self);

/* Whether it must get down before it can plan. If so, perch_act steers it in place of a route. */
bool perch_think(nav_crowd *crowd, agent *self);
nav_controls perch_act(nav_crowd *crowd, agent *self);

/* The obstacle that hides a destination which it must see, if any. */
nav_hit review_find_screen(const agent *self);

bool agent_is_caught(const agent *self);
void danger_think(nav_crowd *crowd, agent *self);

/* Deals with a leg that has failed: through the fault of another body, or else of the move. */
void agent_fail_leg(nav_crowd *crowd, agent *self);

void recovery_begin(nav_crowd *crowd, agent *self);
void recovery_continue(nav_crowd *crowd, agent *self);
void recovery_without_route(nav_crowd *crowd, agent *self);

#endif
