#include "nav/agent/agent.h"
#include "nav/search/search.h"

#define DRIFT_LIMIT 0.5    /* of a body that waits for its route */
#define PLUNGING_SPEED 0.1 /* a tick */
#define UNPLANNED_WALK 1.5 /* that needs no more air than a plan keeps in hand */

/* Where it may have to wait for an obstacle, each move through one counts as this many steps. */
enum { OBSTACLE_STEPS = 64 };

#define SECONDS_BETWEEN_ACTIONS                                                                    \
    3.0 /* less than it waits at a barrier before its last look round                              \
         */

enum { TRIES_ADRIFT = 100 };

/* ---- Beginning a search ---- */

static nav_search *search_in_hand(const plan *work)
{
    return work->phase == PLAN_SELECT ? work->selection : work->search;
}

static bool is_in_lift(const agent *self)
{
    const mover *who = agent_mover(self);
    return who->motor->lift_height && who->motor->lift_height(who, self->body.position) > 0;
}

/* A body that a lift tosses about, or that is plunging, may have a way on from where it is next. */
static bool may_be_carried_clear(const agent *self)
{
    bool plunges = self->body.wet && self->body.velocity.y < -PLUNGING_SPEED;
    return self->planner.tries < TRIES_ADRIFT && (plunges || is_in_lift(self));
}

/* To find that no action helps is dear. So one that asks again and again, since it or its quarry
 * keeps moving or its way is barred, mostly asks without them. */
static bool is_asking_again(const agent *self, plan_phase phase)
{
    bool quarry_moves = agent_pursues(self) && self->pursuit.still_ticks == 0;
    bool is_barred = phase == PLAN_ROUTE && self->waiting.barred_ticks;
    return self->planner.failures > 0 && self->trip.ticks < self->planner.acts_again_at_tick &&
           (quarry_moves || is_barred || may_be_carried_clear(self));
}

static void begin_phase(agent *self, plan *work, plan_phase phase)
{
    const nav_goal *goal = &self->trip.goal;
    nav_vec3 target = phase == PLAN_VALIDATE
                          ? self->targets.items[search_so_far(work->selection).target]
                          : trip_destination(self);
    nav_search_def def = nav_search_defaults();
    def.algorithm = self->def.algorithm;
    def.from = work->start;
    def.targets = &target;
    def.target_count = 1;
    def.distance = goal->distance;
    /* Where there is no way to cut a quarry off, there may yet be one to the edge of its range. */
    if (agent_pursues(self) && self->planner.failures == 0)
        target = pursuit_aim(self, &def.distance);
    /* A body that may stop a little short makes for a place that is so much nearer. An outside
     * pathfinder is asked the goal as it is, and the follower walks the rest. */
    if (!self->def.graph->pathfinder)
        def.distance -= lesser(agent_mover(self)->body.tolerance, def.distance / 2);
    def.vitals = self->body.vitals;
    def.no_actions = self->def.no_actions || is_asking_again(self, phase);
    def.require_sight = goal->require_sight;
    def.max_cost = phase == PLAN_ESCAPE ? 0 : goal->max_cost;
    def.partial = goal->partial || goal->kind == NAV_GOAL_NEAREST;
    def.caution = caution_relaxed(self->def.caution);

    nav_graph *graph = self->def.graph;
    overlay over = agent_overlay(self);
    over.known = &self->commons->rebuild.published;
    if ((phase == PLAN_SELECT || phase == PLAN_THROUGH) && def.max_cost == 0)
        over.obstacle_toll = OBSTACLE_STEPS * graph->mover.straight_cost;

    if (phase == PLAN_SELECT) {
        graph = self->def.select_graph;
        def.algorithm = NAV_ALGORITHM_DIJKSTRA;
        def.targets = self->targets.items;
        def.target_count = self->targets.count;
        def.partial = false;
        def.caution = work->is_braving ? def.caution : self->def.caution;
        def.max_work = goal->select_max_work;
    } else if (phase == PLAN_VALIDATE) {
        def.algorithm = NAV_ALGORITHM_ASTAR;
        def.max_work = goal->validate_max_work;
    } else if (phase != PLAN_THROUGH) {
        def.caution = self->def.caution;
        def.escape = phase == PLAN_ESCAPE;
        /* Other bodies will mostly have moved on, so they count only once one is in the way. */
        over.obstacles = true;
        over.self = self->waiting.barred_ticks ? self->def.solid : (nav_solid){0};
        over.skips_yielding = self->orders.yields;
    }
    agent_lend_field(self, &over, &def);
    if (phase == PLAN_ROUTE) {
        /* A field or a map of areas does not keep track of what was in the way. */
        bool keeps_track =
            !def.field && (def.algorithm != NAV_ALGORITHM_AREAS || graph_is_sampled(graph));
        work->met = keeps_track ? 0 : UINT64_MAX;
    }
    over.met = phase >= PLAN_ROUTE ? &work->met : NULL;

    work->phase = phase;
    figure seen = agent_pursues(self) ? self->pursuit.figure : figure_like(&graph->mover.body);
    agent_allocated(self, search_begin(search_in_hand(work), graph, &def, &over, seen) !=
                              NAV_ERROR_MEMORY);
}

static plan_phase phase_for_goal(const agent *self)
{
    bool chooses = self->trip.goal.kind == NAV_GOAL_NEAREST && self->state.target < 0;
    return chooses ? PLAN_SELECT : PLAN_ROUTE;
}

void planner_count_plan(agent *self)
{
    if (!self->planner.tries)
        self->state.repaths += self->planner.plans++ > 0;
    self->planner.planned_at_tick = self->trip.ticks;
}

uint32_t planner_ticks_since_plan(const agent *self)
{
    return self->trip.ticks - self->planner.planned_at_tick;
}

void planner_begin(agent *self, plan *work)
{
    NAV_ASSERT(work->phase == PLAN_IDLE && !self->planner.plan &&
               self->trip.wanted != NAV_REASON_NONE);
    planner_count_plan(self);
    review_note_plan(self);
    pursuit_note_search(self);

    self->planner.plan = work;
    nav_vec3 from = agent_resting_place(self);
    *work = (plan){work->selection, work->search,  .user = self->handle.index,
                   .from = from,    .start = from, .revision = self->commons->world->revision};
    begin_phase(self, work, danger_begin_escape(self) ? PLAN_ESCAPE : phase_for_goal(self));
}

void planner_cancel(agent *self)
{
    if (self->planner.plan)
        self->planner.plan->phase = PLAN_IDLE;
    self->planner.plan = NULL;
}

void planner_postpone(agent *self)
{
    planner_cancel(self);
    self->planner.tries++;
}

/* ---- Acting on its answer ---- */

/* The first move on the way to the chosen target that the agent's own model cannot get past. */
static nav_event find_disagreement(const plan *work)
{
    nav_event event = {.reason = NAV_REASON_MODELS_DISAGREE,
                       .target = search_so_far(work->selection).target};
    nav_path promised = nav_search_finish(work->selection).path;
    for (uint32_t i = promised.count; i-- > 1;) {
        if (search_has_reached(work->search, promised.moves[i].to.position))
            break;
        event.from = promised.moves[i - 1].to;
        event.move = promised.moves[i];
    }
    return event;
}

static void keep_explored(agent *self, const nav_search *search)
{
    uint32_t count = nav_search_explored(search, NULL, 0);
    count = count < self->commons->explored_limit ? count : self->commons->explored_limit;
    bool room = ARRAY_RESERVE(&self->commons->allocator, &self->explored, count);
    self->explored.count = agent_allocated(self, room) ? count : 0;
    nav_search_explored(search, self->explored.items, self->explored.count);
}

/* A pursuer that went back to the nearest stance for each new route might never get to the next. */
static bool is_on_first_move(const agent *self, nav_path path)
{
    const follower *own = &self->follower;
    return self->trip.wanted == NAV_REASON_QUARRY_MOVED && path.count > 1 && own->active &&
           !own->paused && !self->orders.stepping && is_walking(own->current.move.kind) &&
           is_walking(path.moves[1].kind) &&
           same_place(own->current.move.to.position, path.moves[1].to.position);
}

/* The route starts where the body is, which is seldom exactly on a stance. */
static bool build_route(agent *self, const plan *work, nav_path path)
{
    move_list *moves = &self->route->stages[NAV_STAGE_PATH];
    uint32_t lead = nav_distance(work->from, path.moves[0].to.position) > 0.01;
    nav_move entry = search_so_far(work->search).entry;
    if (lead && is_on_first_move(self, path)) {
        path = (nav_path){path.moves + 1, path.count - 1};
        entry = path.moves[0];
    }
    if (!ARRAY_RESERVE(&self->route->allocator, moves, path.count + lead))
        return false;
    memory_move(moves->items + lead, path.moves, path.count * sizeof *path.moves);
    if (lead) {
        moves->items[0] = (nav_move){.to = {work->from, body_stance(&self->body).mode}};
        moves->items[1] = entry;
    }

    world_view view;
    overlay over = *search_so_far(work->search).over;
    over.obstacles = true; /* even a route through one cuts no corner through another */
    route_context context = {self->route, self->def.graph,
                             overlay_solids(&over, self->commons->world, &view), over.caution,
                             self->limits};
    path = (nav_path){moves->items, path.count + lead};
    return recovery_allows_smoothing(self) ? route_smooth(&context, path)
                                           : route_set_path(self->route, path);
}

static void take_route(agent *self, const plan *work, nav_path path, const nav_event *failure)
{
    if (!agent_allocated(self, build_route(self, work, path) && route_pack(self->route)))
        return;
    self->route->obstacles_met = work->met;
    trip_set_off(self, self->trip.wanted, failure);
}

static nav_reason reason_for(nav_search_result failed)
{
    return failed.status == NAV_SEARCH_OUT_OF_WORK ? NAV_REASON_OUT_OF_WORK
           : failed.deadly                         ? NAV_REASON_DEADLY
                                                   : NAV_REASON_NO_ROUTE;
}

static void do_without_route(agent *self, const plan *work, nav_search_result failed)
{
    /* With nothing shunned, it is the quarry that is out of reach, and perhaps not for long. */
    bool may_blame_move = self->recovery.count &&
                          (self->recovery.shunned.shunned_count || !pursuit_may_yet_succeed(self));
    bool chose = self->trip.goal.kind == NAV_GOAL_NEAREST;
    if (may_blame_move && chose && !work->selected && self->targets.count > 1) {
        self->state.target = -1; /* another may need none of the moves that have failed */
        return;
    }
    bool went_for_air = self->trip.wanted == NAV_REASON_SHORT_OF_AIR;
    if (may_blame_move &&
        (self->trip.wanted == NAV_REASON_REROUTED || (went_for_air && recovery_can_retry(self)))) {
        recovery_without_route(self);
        return;
    }
    if (self->ascent.has_left_trip && trip_had_way(self) && !pursuit_may_yet_succeed(self)) {
        trip_finish(self, NAV_STATUS_BLOCKED, (nav_event){.reason = NAV_REASON_SHORT_OF_AIR});
        return;
    }
    if (agent_pursues(self)) {
        pursuit_without_route(self, reason_for(failed));
        return;
    }
    bool cannot_wait = is_in_lift(self) || agent_mover(self)->body.effects.levitation;
    if (self->waiting.barred_ticks && cannot_wait) {
        trip_finish(self, NAV_STATUS_BLOCKED,
                    (nav_event){.reason = NAV_REASON_WAY_BARRED, .hit = self->waiting.barrier});
        return;
    }
    if (chose && !work->selected) {
        self->state.target = -1; /* the world has changed since it chose, so it chooses again */
        return;
    }

    bool has_stance = search_so_far(work->search).entry.kind != NAV_MOVE_NONE;
    nav_event failure = {.reason = has_stance ? reason_for(failed) : NAV_REASON_NO_STANCE};
    bool disagrees = chose && !failed.deadly;
    if (disagrees)
        failure = find_disagreement(work);
    failure.status = disagrees ? NAV_STATUS_STUCK : NAV_STATUS_UNREACHABLE;
    if (failed.path.count && (self->trip.goal.partial || disagrees))
        take_route(self, work, failed.path, &failure);
    else
        trip_finish(self, failure.status, failure);
}

/* After PLAN_SELECT or PLAN_VALIDATE. */
static void conclude_choice(agent *self, plan *work, plan_phase phase, nav_search_result result)
{
    bool found = result.status == NAV_SEARCH_FOUND;
    if (phase == PLAN_SELECT && !found && !work->is_braving &&
        caution_forbids_any(&self->def.caution, self->commons->world)) {
        work->is_braving = true;
        begin_phase(self, work, PLAN_SELECT);
    } else if (phase == PLAN_SELECT && !found && self->trip.wanted == NAV_REASON_REROUTED) {
        recovery_without_route(self);
    } else if (phase == PLAN_SELECT && !found) {
        nav_reason reason = work->is_unsure ? NAV_REASON_OUT_OF_WORK : reason_for(result);
        trip_finish(self, NAV_STATUS_UNREACHABLE, (nav_event){.reason = reason});
    } else if (phase == PLAN_SELECT && self->trip.goal.validate) {
        begin_phase(self, work, PLAN_VALIDATE);
    } else if (!found) {
        nav_event event = find_disagreement(work);
        if (reason_for(result) != NAV_REASON_NO_ROUTE)
            event = (nav_event){.reason = reason_for(result), .target = event.target};
        work->is_unsure |= result.status == NAV_SEARCH_OUT_OF_WORK;
        agent_report(self, NAV_EVENT_STRUCK_OFF, event);
        search_reject_target(work->selection);
        work->phase = PLAN_SELECT;
    } else {
        work->selected = true;
        self->state.target = search_so_far(work->selection).target;
        agent_report(self, NAV_EVENT_CHOSE, (nav_event){0});
        begin_phase(self, work, PLAN_ROUTE);
    }
}

static bool has_spared_hands(const agent *self, const plan *work)
{
    return !self->def.no_actions && search_has_left_out_actions(work->search);
}

/* Whether the search may have failed for something that can go away. But a move that has failed
 * once is a better hope than a way through an obstacle. */
static bool should_plan_through(const agent *self, const plan *work)
{
    bool may_be_barred =
        search_met_solid(work->search) ||
        (self->waiting.barred_ticks && has_spared_hands(self, work)) ||
        caution_forbids_any(&self->def.caution, self->commons->world) ||
        (self->trip.goal.require_sight && self->commons->rebuild.published.boxes.count > 0);
    return may_be_barred && !(self->trip.wanted == NAV_REASON_REROUTED && recovery_can_retry(self));
}

/* There is no way round, so it looks for a way through, and will wait at what bars that. */
static void plan_through(agent *self, plan *work)
{
    const nav_world *world = self->commons->world;
    bool minded_bodies = search_so_far(work->search).over->self.generation &&
                         world->solid_map.bodies.boxes.count > 1;
    review_note_no_way_round(self, !minded_bodies && !has_spared_hands(self, work) &&
                                       !caution_forbids_any(&self->def.caution, world));
    work->met = work->met ? work->met : UINT64_MAX; /* perhaps one covers an end of the trip */
    begin_phase(self, work, PLAN_THROUGH);
}

static bool can_walk_to(const agent *self, nav_vec3 from, nav_stance to)
{
    const mover *who = agent_mover(self);
    if (graph_is_sampled(self->def.graph))
        return motor_walk_reaches(who, from, to.position);
    leg way = {body_stance(&self->body), {to, .kind = NAV_MOVE_WALK}};
    return motor_coasts(who) && !self->def.graph->pathfinder &&
           nav_distance(from, to.position) <= UNPLANNED_WALK &&
           who->motor->find_style(who, &way, &self->body);
}

/* The stance nearest to where a body has halted may lead nowhere, though the body can walk on to
 * the one that it was making for. If so, this moves the start there. */
static bool start_on_old_route(const agent *self, plan *work)
{
    uint32_t waypoint = self->follower.waypoint ? self->follower.waypoint : 1;
    if (!same_place(work->start, work->from) || !self->follower.active ||
        waypoint >= route_waypoints(self->route).count)
        return false;

    nav_stance ahead = route_path_move(self->route, self->route->origins.items[waypoint]).to;
    if (same_place(ahead.position, work->from) || recovery_shuns_way_to(self, ahead.position) ||
        !can_walk_to(self, work->from, ahead))
        return false;
    work->start = ahead.position;
    return true;
}

/* A search of many ticks keeps the start and the ends that it began with. A route will do from a
 * little way off, or if a current would carry the body from the next one too. */
static bool is_outdated(const agent *self, const plan *work, bool found)
{
    double drift = self->orders.stepping ? 0 : nav_distance(work->from, agent_resting_place(self));
    if (found)
        return drift > UNPLANNED_WALK && self->body.grounded && !self->body.wet;
    return drift > DRIFT_LIMIT || work->revision != self->commons->world->revision;
}

/* Acts on the answer of the search in hand, which may be to begin another. */
static void conclude(agent *self, plan *work)
{
    nav_search_result result = nav_search_finish(search_in_hand(work));
    bool found = result.status == NAV_SEARCH_FOUND;
    agent_allocated(self, result.status != NAV_SEARCH_OUT_OF_MEMORY);
    self->commons->stats.completed += found;
    self->commons->stats.rejected += !found;
    keep_explored(self, search_in_hand(work));

    plan_phase phase = work->phase;
    if (!search_has_left_out_actions(search_in_hand(work)) && (!found || phase != PLAN_THROUGH))
        self->planner.acts_again_at_tick =
            self->trip.ticks + agent_ticks(self, SECONDS_BETWEEN_ACTIONS);
    if (!found || phase != PLAN_THROUGH)
        self->planner.failures = found ? 0 : self->planner.failures + 1;
    if (!found && may_be_carried_clear(self)) {
        planner_postpone(self);
        return;
    }
    work->phase = PLAN_IDLE;
    if (is_outdated(self, work, found)) {
        /* It still wants a route, and so will search again. */
    } else if (phase == PLAN_SELECT || phase == PLAN_VALIDATE) {
        conclude_choice(self, work, phase, result);
    } else if (found) {
        take_route(self, work, result.path, NULL);
    } else if (phase == PLAN_ESCAPE) {
        danger_end_escape(self); /* it is cornered, and will wait for the threat to go */
        begin_phase(self, work, phase_for_goal(self));
    } else if (phase == PLAN_ROUTE && should_plan_through(self, work)) {
        plan_through(self, work);
    } else if (!result.deadly && start_on_old_route(self, work)) {
        begin_phase(self, work, PLAN_ROUTE);
    } else {
        do_without_route(self, work, result);
    }

    if (work->phase == PLAN_IDLE) {
        self->planner.plan = NULL;
        self->planner.tries = 0;
    }
    NAV_ASSERT(work->phase == PLAN_IDLE || self->planner.plan == work);
}

uint64_t planner_advance(agent *self, uint64_t share)
{
    plan *work = self->planner.plan;
    NAV_ASSERT(work && work->phase != PLAN_IDLE);
    nav_search *search = search_in_hand(work);
    uint64_t before = search_so_far(search).work;
    nav_search_status status = nav_search_advance(search, share);
    uint64_t expanded = search_so_far(search).work - before;
    NAV_ASSERT(expanded <= share);

    work->work_done += expanded;
    if (status != NAV_SEARCH_RUNNING)
        conclude(self, work);
    return expanded;
}
