#include "nav/agent/agent.h"
#include "nav/graph/outside/graph.h"

#define PATIENCE_SECONDS 5.0 /* for a body that gets nowhere */
#define COAST_SECONDS 3.0    /* for one that is let go of in the air */
#define HEADWAY 1.0
#define HEADWAY_UP 1.5
#define AT_WAYPOINT 0.4

bool pilot_has_helm(const agent *self)
{
    const nav_pathfinder *pathfinder = self->def.graph->pathfinder;
    return pathfinder && pathfinder->steer && !self->job.as_given &&
           self->state.status != NAV_STATUS_IDLE && !nav_status_is_final(self->state.status);
}

static void finish(nav_crowd *crowd, agent *self, nav_status status, nav_reason reason)
{
    nav_event event = {.reason = reason};
    nav_path route = nav_route_stage(self->route, NAV_STAGE_WIDENED);
    uint32_t waypoint = self->state.waypoint;
    if (status == NAV_STATUS_STUCK && self->job.pilot.has_route && waypoint > 0) {
        event.from = route.moves[waypoint - 1].to;
        event.move = route.moves[waypoint];
        agent_report(crowd, self, NAV_EVENT_STALLED, event);
    }
    self->walker = (follower){0};
    agent_finish(crowd, self, status, event);
}

/* A pilot need not say which target it has chosen. */
static bool has_arrived(agent *self)
{
    nav_goal_kind kind = self->job.goal.kind;
    if (kind != NAV_GOAL_NEAREST || self->state.target >= 0)
        return kind != NAV_GOAL_FOLLOW && agent_is_in_reach(self, 1e-9);
    for (uint32_t i = 0; i < self->targets.count; i++) {
        self->state.target = (int32_t)i;
        if (agent_is_in_reach(self, 1e-9))
            return true;
    }
    self->state.target = -1;
    return false;
}

static nav_helm ask(nav_crowd *crowd, agent *self)
{
    const nav_graph *graph = self->def.graph;
    const nav_goal *goal = &self->job.goal;
    world_view solids = view_of_solids(graph->who.world, self->def.solid);
    box_array obstacles = {0};
    crowd->out_of_memory |= !outside_list_solids(graph, &graph->allocator, &solids, &obstacles);
    bool pursues = agent_pursues(self);
    nav_trip trip = {.from = self->body.position,
                     .targets = pursues ? &self->quarry.position : self->targets.items,
                     .target_count = pursues ? 1 : self->targets.count,
                     .distance = goal->distance,
                     .require_sight = goal->require_sight,
                     .partial = goal->partial,
                     .choosing = goal->kind == NAV_GOAL_NEAREST,
                     .avoid_threats = self->def.caution.active == NAV_THREATS_FORBIDDEN,
                     .obstacles = obstacles.items,
                     .obstacle_count = obstacles.count};
    nav_helm helm = graph->pathfinder->steer(graph->pathfinder->user, self->def.tag,
                                             self->job.pilot.asked++, &self->body, &trip);
    memory_free(&graph->allocator, obstacles.items);
    return helm;
}

/* The route is kept for display, and to name the move that fails. */
static void note_way(nav_crowd *crowd, agent *self, nav_way way)
{
    pilot_log *log = &self->job.pilot;
    if (self->job.goal.kind == NAV_GOAL_NEAREST && way.target != self->state.target &&
        (uint32_t)way.target < self->targets.count) {
        self->state.target = way.target;
        agent_report(crowd, self, NAV_EVENT_CHOSE, (nav_event){0});
    }
    if (!way.count)
        return;
    nav_graph *graph = self->def.graph;
    move_list moves = {0};
    bool built =
        outside_path(graph, &graph->allocator, self->body.position, way, &moves) &&
        nav_route_build(self->route, graph, (nav_path){moves.items, moves.count}) == NAV_OK;
    crowd->out_of_memory |= !built;
    if (built) {
        nav_reason reason = log->has_route ? NAV_REASON_REROUTED : NAV_REASON_NEW_GOAL;
        self->state.repaths += log->has_route;
        self->state.standing = moves.items[moves.count - 1].to.position;
        self->state.waypoint = moves.count > 1;
        log->has_route = true;
        agent_report(crowd, self, NAV_EVENT_ROUTE, (nav_event){.reason = reason});
    }
    memory_free(&graph->allocator, moves.items);
}

static void track_waypoint(agent *self)
{
    nav_path route = nav_route_stage(self->route, NAV_STAGE_WIDENED);
    if (!self->job.pilot.has_route)
        return;
    for (uint32_t i = self->state.waypoint; i + 1 < route.count; i++) {
        nav_vec3 offset = vec_sub(route.moves[i].to.position, self->body.position);
        if (greater(fabs(offset.x), fabs(offset.z)) <= AT_WAYPOINT && fabs(offset.y) < 1)
            self->state.waypoint = i + 1;
    }
    self->state.move = route.moves[self->state.waypoint].kind;
}

static bool gets_nowhere(agent *self)
{
    pilot_log *log = &self->job.pilot;
    const nav_body_def *def = &self->def.graph->who.body;
    nav_vec3 feet = self->body.position;
    double headway = lesser(HEADWAY, self->def.graph->who.top_speed * def->tick_rate);
    if (level_distance(feet, log->anchor) > headway || self->body.webbed ||
        (nav_body_supported(&self->body) && fabs(feet.y - log->anchor.y) > HEADWAY_UP)) {
        log->anchor = feet;
        log->anchor_ticks = 0;
    }
    return ++log->anchor_ticks > agent_ticks(self, PATIENCE_SECONDS);
}

/* The pilot has let go, and the body is not at its goal. */
static void judge_last_word(nav_crowd *crowd, agent *self)
{
    pilot_log *log = &self->job.pilot;
    nav_vec3 drift = vec_at_height(self->body.velocity, 0);
    bool at_rest = nav_body_supported(&self->body) && vec_length(drift) < 0.01;
    if (!at_rest && log->coasting_ticks++ < agent_ticks(self, COAST_SECONDS))
        return;

    /* To set off is to promise a route, for as long as the world stays as it is. */
    bool promised = log->has_set_off && !self->job.goal.partial && !agent_pursues(self) &&
                    log->revision == crowd->def.world->revision;
    if (log->said == NAV_STATUS_UNREACHABLE && !promised)
        finish(crowd, self, NAV_STATUS_UNREACHABLE, NAV_REASON_NO_ROUTE);
    else if (log->said == NAV_STATUS_ARRIVED)
        finish(crowd, self, NAV_STATUS_STUCK, NAV_REASON_FALSE_ARRIVAL);
    else
        finish(crowd, self, NAV_STATUS_STUCK,
               log->said == NAV_STATUS_UNREACHABLE ? NAV_REASON_NO_OTHER_WAY
                                                   : NAV_REASON_NO_PROGRESS);
}

static void obey(nav_crowd *crowd, agent *self, nav_helm helm)
{
    pilot_log *log = &self->job.pilot;
    bool keeps_on = agent_pursues(self) && helm.status == NAV_STATUS_ARRIVED;
    if (nav_status_is_final(helm.status) && !keeps_on) {
        log->said = helm.status;
        judge_last_word(crowd, self);
        return;
    }
    bool waits = helm.status != NAV_STATUS_MOVING;
    self->state.status = waits ? NAV_STATUS_WAITING : NAV_STATUS_MOVING;
    self->state.controls = helm.controls;
    self->state.controls.carried = false;
    log->has_set_off |= log->has_route || nav_distance(self->body.position, log->start) > HEADWAY;
    note_way(crowd, self, helm.way);
    track_waypoint(self);
    log->waiting_ticks = waits ? log->waiting_ticks + 1 : 0;
    if (agent_pursues(self))
        return;
    if (self->def.blocked_timeout > 0 &&
        log->waiting_ticks > agent_ticks(self, self->def.blocked_timeout))
        finish(crowd, self, NAV_STATUS_BLOCKED, NAV_REASON_WAY_BARRED);
    else if (!waits && gets_nowhere(self))
        finish(crowd, self, NAV_STATUS_STUCK, NAV_REASON_NO_PROGRESS);
}

void pilot_tick(nav_crowd *crowd, agent *self)
{
    errand *job = &self->job;
    job->wanted = NAV_REASON_NONE;
    self->displaced = false;
    self->state.controls = (nav_controls){0};
    if (job->ticks++ == 0) {
        job->pilot.start = job->pilot.anchor = self->body.position;
        job->pilot.revision = crowd->def.world->revision;
        self->state.waypoint = 0;
        self->state.move = NAV_MOVE_WALK;
    }
    bool pursues = agent_pursues(self);
    if (pursues && job->ticks > agent_ticks(self, job->goal.duration))
        finish(crowd, self,
               job->goal.kind == NAV_GOAL_FOLLOW ? NAV_STATUS_ARRIVED : NAV_STATUS_TIMEOUT,
               NAV_REASON_NONE);
    else if (pursues && !self->quarry.known)
        return;
    else if (has_arrived(self))
        finish(crowd, self, NAV_STATUS_ARRIVED, NAV_REASON_NONE);
    else if (job->pilot.said)
        judge_last_word(crowd, self);
    else
        obey(crowd, self, ask(crowd, self));
}
