#include "nav/agent/agent.h"
#include "nav/search/targets.h"
#include "nav/world/walker.h"

#define EDGE_CLOSER 0.04
#define NEARLY_IN_RANGE 0.25

/* How finely a body with momentum can be placed: at rest, and in height on a ladder or in water. */
#define SETTLING_SLACK 0.01
#define HANGING_SLACK 0.2

/* ---- Changes of state ---- */

void trip_stop_planning(agent *self)
{
    planner_cancel(self);
    self->trip.wanted = NAV_REASON_NONE;
}

void trip_drop_route(agent *self)
{
    self->trip.has_route = false;
}

void trip_put_off(agent *self)
{
    trip_stop_planning(self);
    trip_drop_route(self);
    self->state.status = NAV_STATUS_RECOVERING;
}

void trip_want_route(agent *self, nav_reason reason)
{
    NAV_ASSERT(reason != NAV_REASON_NONE && !self->trip.is_fixed_path);
    planner_cancel(self);
    self->trip.wanted = reason;
    self->trip.asked_at_revision = self->commons->world->solid_map.revision;
    self->trip.has_route = false;
    self->state.status = NAV_STATUS_PLANNING;
}

void trip_begin_section(agent *self)
{
    review_note_route(self);
    review_note_vitals(self);
    breath_note_route(self);
    self->state.status = NAV_STATUS_MOVING;
    if (!self->orders.stepping)
        follower_start(&self->follower, agent_mover(self), &self->body,
                       route_waypoints(self->route).moves[0].to);
    self->commons->notify(self, AGENT_SET_OFF);
}

void trip_set_off(agent *self, nav_reason reason, const nav_event *failure)
{
    nav_path route = route_waypoints(self->route);
    NAV_ASSERT(agent_is_busy(self) && route.count > 0);
    trip_state *trip = &self->trip;
    trip->wanted = NAV_REASON_NONE;
    trip->has_route = true;
    trip->reaches_goal = !failure;
    trip->failure = failure ? *failure : (nav_event){0};
    trip->edged_closer = false;
    if (!failure && !trip->is_fixed_path && !self->danger.escaping)
        trip->way = (known_way){true, self->commons->world->revision, trip_destination(self)};
    self->state.standing = route.moves[route.count - 1].to.position;
    hands_note_route(self);
    trip_begin_section(self);
    agent_report(self, NAV_EVENT_ROUTE, (nav_event){.reason = reason});
}

bool trip_had_way(const agent *self)
{
    const known_way *way = &self->trip.way;
    return way->holds && way->revision == self->commons->world->revision &&
           same_place(way->destination, trip_destination(self));
}

void trip_end(agent *self, nav_status status)
{
    NAV_ASSERT(nav_status_is_final(status));
    trip_stop_planning(self);
    self->state.status = status;
    self->commons->notify(self, AGENT_FINISHED);
}

void trip_finish(agent *self, nav_status status, nav_event event)
{
    NAV_ASSERT(agent_is_busy(self));
    trip_end(self, status);
    agent_report(self, NAV_EVENT_FINISHED, event);
}

/* ---- Arriving ---- */

nav_vec3 trip_destination(const agent *self)
{
    if (agent_pursues(self))
        return self->pursuit.position;
    uint32_t chosen = self->state.target > 0 ? (uint32_t)self->state.target : 0;
    NAV_ASSERT(chosen < self->targets.count);
    return self->targets.items[chosen];
}

/* Of whoever is to be seen there. */
static nav_vec3 eye_at_destination(const agent *self)
{
    const mover *who = agent_mover(self);
    world_view truth = body_view(who->world, &who->body, (nav_solid){0});
    figure seen = agent_pursues(self) ? self->pursuit.figure : figure_like(&who->body);
    return figure_eye(&truth, &who->body, seen, trip_destination(self));
}

/* In a graph of samples, the node that a target snaps to stands for it, however short the goal's
 * distance, unless the route goes on from there to a fixed target. */
static bool is_at_snapped(const agent *self, nav_vec3 target)
{
    nav_graph *graph = self->def.graph;
    nav_vec3 feet = self->body.position;
    if (!graph_is_sampled(graph) || level_distance(feet, target) > 2 * graph_spacing(graph))
        return false;
    double near = SAME_FLOOR + graph->mover.body.tolerance;
    bool ends_here = self->trip.has_route && self->trip.reaches_goal &&
                     nav_distance(feet, self->state.standing) <= near;
    if (!ends_here && !agent_pursues(self) && !graph->pathfinder)
        return false;
    node_id node = graph_snap(graph, target);
    return node != NO_NODE && nav_distance(feet, graph_stance(graph, node).position) <= near;
}

/* Once it is at rest, and has straightened up as far as it can. */
static nav_vec3 eye_of(const agent *self)
{
    const mover *who = agent_mover(self);
    nav_vec3 feet = self->body.position;
    return nav_pose_eye(&who->body, nav_body_at(who->world, &who->body, feet).pose, feet);
}

bool trip_is_in_reach(const agent *self, double slack)
{
    const mover *who = agent_mover(self);
    const nav_goal *goal = &self->trip.goal;
    nav_vec3 feet = self->body.position, target = trip_destination(self);
    bool is_near = nav_distance(feet, target) <= goal->distance + slack;
    if (!(is_near || is_at_snapped(self, target)) || !body_supported(&self->body))
        return false;

    /* A vehicle that would roll out of range again is only passing. */
    if (!agent_pursues(self) && vehicle_rolls(&who->body, &self->body) &&
        nav_distance(agent_resting_place(self), target) > goal->distance + slack)
        return false;

    /* Whether it has arrived is a fact and not a plan, so this looks at the true world. */
    world_view truth = body_view(who->world, &who->body, (nav_solid){0});
    return !goal->require_sight ||
           sees_target(&truth, eye_of(self), target, eye_at_destination(self));
}

static bool has_arrived(const agent *self)
{
    nav_goal_kind kind = self->trip.goal.kind;
    if (self->trip.is_fixed_path || kind == NAV_GOAL_FOLLOW ||
        (kind == NAV_GOAL_NEAREST && self->state.target < 0) ||
        (kind == NAV_GOAL_PURSUE && !self->pursuit.known))
        return false;
    return trip_is_in_reach(self, REACH_ROUNDING) && agent_can_stop(self);
}

static bool is_as_close_as_can_be(const agent *self)
{
    nav_goal_kind kind = self->trip.goal.kind;
    bool stays_put =
        kind == NAV_GOAL_PURSUE ? self->pursuit.still_ticks > 0 : kind != NAV_GOAL_FOLLOW;
    if (!stays_put || !self->trip.edged_closer)
        return false;

    nav_vec3 feet = self->body.position, target = trip_destination(self), level_with = feet;
    if (self->body.climbing || self->body.wet)
        level_with.y += clamp(target.y - feet.y, -HANGING_SLACK, HANGING_SLACK);
    return trip_is_in_reach(self, SETTLING_SLACK + nav_distance(feet, target) -
                                      nav_distance(level_with, target));
}

void trip_edge_closer(agent *self, double limit)
{
    nav_vec3 toward = vec_unit(vec_level(self->state.standing, trip_destination(self)));
    nav_vec3 to = vec_advance(self->state.standing, toward, lesser(EDGE_CLOSER, limit));
    self->trip.edged_closer = true;
    if (!caution_forbids(&self->def.caution, agent_mover(self), self->body.position, to))
        follower_nudge(&self->follower, agent_mover(self), &self->body, to);
}

/* The obstacle that hides a destination which it must see, if any. */
static nav_hit find_sight_barrier(const agent *self)
{
    if (!self->trip.goal.require_sight || !self->trip.reaches_goal)
        return (nav_hit){0};
    nav_vec3 feet = self->body.position, target = trip_destination(self);
    if (nav_distance(feet, target) > self->trip.goal.distance + NEARLY_IN_RANGE ||
        trip_is_in_reach(self, NEARLY_IN_RANGE))
        return (nav_hit){0};

    world_view obstacles = view_of_solids(self->commons->world, (nav_solid){0});
    nav_vec3 eye = eye_of(self);
    nav_hit hit = view_sight(&obstacles, eye, eye_at_destination(self));

    /* A target that is itself solid is looked at, and not over. */
    return hit.kind != NAV_HIT_NOTHING ? hit : view_sight(&obstacles, eye, target);
}

static void reach_route_end(agent *self)
{
    const trip_state *trip = &self->trip;
    if (self->danger.escaping && danger_has_fallen_short(self)) {
        recovery_begin(self);
        return;
    }
    if (self->danger.escaping) {
        danger_end_escape(self);
        trip_want_route(self, NAV_REASON_ESCAPED);
        return;
    }
    if (hands_have_work(self)) {
        hands_begin(self);
        return;
    }
    nav_hit hit = find_sight_barrier(self);
    if (hit.kind != NAV_HIT_NOTHING) {
        waiting_for(self, hit);
    } else if (agent_pursues(self) && !is_as_close_as_can_be(self)) {
        /* It stands until the quarry is in reach, or has moved. */
    } else if (!trip->reaches_goal) {
        trip_finish(self, trip->failure.status, trip->failure);
    } else if (trip->is_fixed_path || trip_is_in_reach(self, REACH_ROUNDING) ||
               is_as_close_as_can_be(self)) {
        trip_finish(self, NAV_STATUS_ARRIVED, (nav_event){0});
    } else if (!trip->edged_closer) {
        trip_edge_closer(self, level_distance(self->state.standing, trip_destination(self)));
    } else {
        recovery_begin(self);
    }
}

/* ---- The tick ---- */

static void start_from_new_place(agent *self)
{
    self->displaced = false;
    self->trip.way.holds = false;
    self->follower = (follower){0};
    self->commons->notify(self, AGENT_DISPLACED);
    if (agent_is_busy(self) && self->trip.is_fixed_path)
        trip_finish(self, NAV_STATUS_STUCK, (nav_event){.reason = NAV_REASON_DISPLACED});
    else if (agent_is_busy(self))
        trip_want_route(self, NAV_REASON_DISPLACED);
}

/* A plan waits for the body to land, which one that levitates may never do. */
static bool has_floated_off(const agent *self)
{
    return agent_mover(self)->body.effects.levitation && !body_supported(&self->body) &&
           !agent_pursues(self) && self->trip.wanted != NAV_REASON_NONE &&
           self->def.blocked_timeout > 0 &&
           planner_ticks_since_plan(self) > agent_ticks(self, self->def.blocked_timeout);
}

void trip_think(agent *self)
{
    graph_refresh(self->def.graph);
    if (pilot_steers(self)) {
        trip_stop_planning(self);
        self->displaced = false;
        self->trip.ticks++;
        pilot_tick(self);
        return;
    }
    if (self->displaced)
        start_from_new_place(self);
    if (!agent_is_busy(self))
        return;

    if (self->trip.is_fixed_path && !self->trip.has_route)
        trip_set_off(self, NAV_REASON_NEW_GOAL, NULL);
    if (has_arrived(self)) {
        trip_finish(self, NAV_STATUS_ARRIVED, (nav_event){0});
        return;
    }
    if (has_floated_off(self)) {
        trip_finish(self, NAV_STATUS_UNREACHABLE, (nav_event){.reason = NAV_REASON_NO_STANCE});
        return;
    }
    if (!self->hands.is_at_work && !dismount_think(self)) {
        review_think(self);
        danger_think(self);
    }
    if (agent_pursues(self))
        pursuit_think(self);
    self->trip.ticks++;
}

static follow_result advance_follower(agent *self, nav_hit held, nav_hit *barrier)
{
    const mover *who = agent_mover(self);
    if (self->trip.edged_closer)
        return follower_watch(&self->follower, who, &self->body) ? FOLLOW_ENDED : FOLLOW_GOING;
    if (self->review.route_is_broken) {
        follower_watch(&self->follower, who, &self->body);
        follower_pause(&self->follower, who, &self->body);
        return FOLLOW_BARRED;
    }
    world_view view;
    follow_context context = agent_following(self);
    context.solids =
        overlay_solids(&(overlay){.obstacles = true, .self = self->def.solid}, who->world, &view);
    context.caution = self->danger.escaping || self->trip.is_fixed_path ? NULL : &self->def.caution;
    context.held = held;
    context.is_through = self->review.plan.through;
    context.is_wary = waiting_is_wary(self) ||
                      limits_are_near(&self->limits, self->follower.current.move.to.position);
    if (!breath_calls_for_rest(self) && !review_calls_for_stop(self))
        return follower_advance(&self->follower, &context, barrier);

    /* To the follower, the route ends here. One leap can follow another with no chance to stop. */
    context.route.count = self->follower.waypoint + 1;
    follow_result result = follower_advance(&self->follower, &context, barrier);
    return result == FOLLOW_ENDED ? FOLLOW_GOING : result;
}

void trip_follow_route(agent *self, nav_hit held)
{
    NAV_ASSERT(self->trip.has_route && self->trip.wanted == NAV_REASON_NONE);
    nav_hit barrier = {0};
    switch (advance_follower(self, held, &barrier)) {
    case FOLLOW_GOING:
        self->state.status = NAV_STATUS_MOVING;
        break;
    case FOLLOW_ENDED:
        reach_route_end(self);
        break;
    case FOLLOW_BARRED:
    case FOLLOW_CROSSED:
        self->commons->notify(self, AGENT_BARRED);
        waiting_for(self, barrier);
        break;
    case FOLLOW_DOUBTFUL:
        recovery_avoid_shortcuts(self, NAV_REASON_DISPLACED);
        break;
    case FOLLOW_FAILED:
        if (!waiting_after_collision(self))
            recovery_begin(self);
        break;
    }
}
