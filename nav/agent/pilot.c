#include "nav/agent/agent.h"
#include "nav/graph/outside/graph.h"

#define LANDING_SECONDS 3.0 /* for a body that is let go of in the air */
#define PROGRESS_DISTANCE 1.0
#define PROGRESS_HEIGHT 1.5
#define AT_WAYPOINT 0.4

bool pilot_steers(const agent *self)
{
    const nav_pathfinder *pathfinder = self->def.graph->pathfinder;
    return pathfinder && pathfinder->steer && !self->trip.is_fixed_path && agent_is_busy(self);
}

static void finish(agent *self, nav_status status, nav_reason reason)
{
    nav_event event = {.reason = reason};
    nav_path route = route_waypoints(self->route);
    uint32_t waypoint = self->state.waypoint;
    if (status == NAV_STATUS_STUCK && self->pilot.has_route && waypoint > 0) {
        event.from = route.moves[waypoint - 1].to;
        event.move = route.moves[waypoint];
        agent_report(self, NAV_EVENT_STALLED, event);
    }
    self->follower = (follower){0};
    trip_finish(self, status, event);
}

/* A pilot need not say which target it has chosen. */
static bool has_arrived(agent *self)
{
    nav_goal_kind kind = self->trip.goal.kind;
    if (kind != NAV_GOAL_NEAREST || self->state.target >= 0)
        return kind != NAV_GOAL_FOLLOW && trip_is_in_reach(self, REACH_ROUNDING);
    for (uint32_t i = 0; i < self->targets.count; i++) {
        self->state.target = (int32_t)i;
        if (trip_is_in_reach(self, REACH_ROUNDING))
            return true;
    }
    self->state.target = -1;
    return false;
}

static nav_helm ask(agent *self)
{
    const nav_graph *graph = self->def.graph;
    const nav_goal *goal = &self->trip.goal;
    world_view solids = view_of_solids(graph->mover.world, self->def.solid);
    box_array obstacles = {0};
    agent_allocated(self, outside_list_solids(graph, &graph->allocator, &solids, &obstacles));
    bool pursues = agent_pursues(self);
    nav_trip trip = {.from = self->body.position,
                     .targets = pursues ? &self->pursuit.position : self->targets.items,
                     .target_count = pursues ? 1 : self->targets.count,
                     .distance = goal->distance,
                     .require_sight = goal->require_sight,
                     .partial = goal->partial,
                     .choosing = goal->kind == NAV_GOAL_NEAREST,
                     .avoid_threats = self->def.caution.active == NAV_THREATS_FORBIDDEN,
                     .obstacles = obstacles.items,
                     .obstacle_count = obstacles.count};
    nav_helm helm = graph->pathfinder->steer(graph->pathfinder->user, self->def.tag,
                                             self->pilot.asked++, &self->body, &trip);
    memory_free(&graph->allocator, obstacles.items);
    return helm;
}

/* The route is kept for display, and to name the move that fails. */
static void note_way(agent *self, nav_way way)
{
    pilot_state *pilot = &self->pilot;
    if (self->trip.goal.kind == NAV_GOAL_NEAREST && way.target != self->state.target &&
        (uint32_t)way.target < self->targets.count) {
        self->state.target = way.target;
        agent_report(self, NAV_EVENT_CHOSE, (nav_event){0});
    }
    if (!way.count)
        return;
    nav_graph *graph = self->def.graph;
    move_list moves = {0};
    bool built =
        outside_path(graph, &graph->allocator, self->body.position, way, &moves) &&
        nav_route_build(self->route, graph, (nav_path){moves.items, moves.count}) == NAV_OK;
    if (agent_allocated(self, built)) {
        nav_reason reason = pilot->has_route ? NAV_REASON_REROUTED : NAV_REASON_NEW_GOAL;
        self->state.repaths += pilot->has_route;
        self->state.standing = moves.items[moves.count - 1].to.position;
        self->state.waypoint = moves.count > 1;
        pilot->has_route = true;
        agent_report(self, NAV_EVENT_ROUTE, (nav_event){.reason = reason});
    }
    memory_free(&graph->allocator, moves.items);
}

static void track_waypoint(agent *self)
{
    nav_path route = route_waypoints(self->route);
    if (!self->pilot.has_route)
        return;
    for (uint32_t i = self->state.waypoint; i + 1 < route.count; i++) {
        nav_vec3 offset = vec_sub(route.moves[i].to.position, self->body.position);
        if (greater(fabs(offset.x), fabs(offset.z)) <= AT_WAYPOINT && fabs(offset.y) < 1)
            self->state.waypoint = i + 1;
    }
    self->state.move = route.moves[self->state.waypoint].kind;
}

/* What there is to dig and to place runs out, but a door can swing for ever, so it counts once. */
static void note_effect(agent *self, nav_action_kind effect)
{
    pilot_state *pilot = &self->pilot;
    if (effect == NAV_ACTION_NONE || (effect == NAV_ACTION_USE && pilot->has_used))
        return;
    pilot->has_used = effect == NAV_ACTION_USE;
    pilot->anchor_ticks = pilot->waiting_ticks = 0;
}

/* An action that was begun in time is seen to its end. */
static bool is_overdue(const agent *self, uint32_t ticks, double timeout)
{
    return timeout > 0 && ticks > agent_ticks(self, timeout) &&
           !own_edits_are_awaited(&self->pilot.edits);
}

/* That a vehicle may take to stop, turn about and start again. */
static double handling_time(const agent *self)
{
    const nav_body_def *def = &agent_mover(self)->body;
    return nav_path_handling_ticks((nav_path){0}, def) / def->tick_rate;
}

static bool gets_nowhere(agent *self)
{
    pilot_state *pilot = &self->pilot;
    const nav_body_def *def = &agent_mover(self)->body;
    nav_vec3 feet = self->body.position;
    double enough = lesser(PROGRESS_DISTANCE, agent_mover(self)->top_speed * def->tick_rate);
    if (level_distance(feet, pilot->anchor) > enough || self->body.webbed ||
        (nav_body_supported(&self->body) && fabs(feet.y - pilot->anchor.y) > PROGRESS_HEIGHT)) {
        pilot->anchor = feet;
        pilot->anchor_ticks = 0;
        pilot->has_used = false;
    }
    double timeout = self->def.stuck_timeout;
    return is_overdue(self, ++pilot->anchor_ticks, timeout > 0 ? timeout + handling_time(self) : 0);
}

/* The pilot has let go, and the body is not at its goal. */
static void judge_letting_go(agent *self)
{
    pilot_state *pilot = &self->pilot;
    nav_vec3 drift = vec_at_height(self->body.velocity, 0);
    bool at_rest = nav_body_supported(&self->body) && vec_length(drift) < 0.01 &&
                   !vehicle_rolls(&agent_mover(self)->body, &self->body);
    if (!at_rest &&
        pilot->landing_ticks++ < agent_ticks(self, LANDING_SECONDS + handling_time(self)))
        return;

    /* To set off is to promise a route, for as long as nobody else changes the world. */
    bool promised = pilot->has_set_off && !self->trip.goal.partial && !agent_pursues(self) &&
                    !pilot->edits.has_seen_others;
    if (pilot->said == NAV_STATUS_ARRIVED)
        finish(self, NAV_STATUS_STUCK, NAV_REASON_FALSE_ARRIVAL);
    else if (pilot->said != NAV_STATUS_UNREACHABLE)
        finish(self, NAV_STATUS_STUCK, NAV_REASON_NO_PROGRESS);
    else if (promised)
        finish(self, NAV_STATUS_STUCK, NAV_REASON_NO_OTHER_WAY);
    else
        finish(self, NAV_STATUS_UNREACHABLE, NAV_REASON_NO_ROUTE);
}

static void obey(agent *self, nav_helm helm)
{
    pilot_state *pilot = &self->pilot;
    bool keeps_on = agent_pursues(self) && helm.status == NAV_STATUS_ARRIVED;
    if (nav_status_is_final(helm.status) && !keeps_on) {
        pilot->said = helm.status;
        judge_letting_go(self);
        return;
    }
    bool waits = helm.status != NAV_STATUS_MOVING;
    self->state.status = waits ? NAV_STATUS_WAITING : NAV_STATUS_MOVING;
    self->state.controls = helm.controls;
    self->state.controls.carried = false;
    pilot->has_set_off |=
        pilot->has_route || nav_distance(self->body.position, pilot->start) > PROGRESS_DISTANCE;
    note_way(self, helm.way);
    track_waypoint(self);
    pilot->waiting_ticks = waits ? pilot->waiting_ticks + 1 : 0;
    if (agent_pursues(self))
        return;
    if (is_overdue(self, pilot->waiting_ticks, self->def.blocked_timeout))
        finish(self, NAV_STATUS_BLOCKED, NAV_REASON_WAY_BARRED);
    else if (!waits && gets_nowhere(self))
        finish(self, NAV_STATUS_STUCK, NAV_REASON_NO_PROGRESS);
    else
        own_edits_expect(&pilot->edits, &agent_mover(self)->body, &self->body,
                         helm.controls.action);
}

void pilot_tick(agent *self)
{
    self->state.controls = (nav_controls){0};
    if (self->pilot.asked == 0) {
        self->pilot.start = self->pilot.anchor = self->body.position;
        self->pilot.edits = own_edits_begin(self->commons->world, &agent_mover(self)->body);
        self->state.waypoint = 0;
        self->state.move = NAV_MOVE_WALK;
    }
    note_effect(self, own_edits_look(&self->pilot.edits));
    bool pursues = agent_pursues(self);
    if (pursues && self->trip.ticks > agent_ticks(self, self->trip.goal.duration))
        finish(self,
               self->trip.goal.kind == NAV_GOAL_FOLLOW ? NAV_STATUS_ARRIVED : NAV_STATUS_TIMEOUT,
               NAV_REASON_NONE);
    else if (pursues && !self->pursuit.known)
        return;
    else if (has_arrived(self))
        finish(self, NAV_STATUS_ARRIVED, NAV_REASON_NONE);
    else if (self->pilot.said)
        judge_letting_go(self);
    else
        obey(self, ask(self));
}
