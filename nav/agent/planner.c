/* Turning an agent's wish for a route into searches. */
#include "nav/agent/agent.h"

#define DRIFT 0.5 /* of a body that waits for its route */

/* Where it may have to wait for an obstacle, each move through one counts as this many steps. */
enum { OBSTACLE_STEPS = 64 };

static nav_search *search_in_hand(const plan_slot *slot)
{
    return slot->phase == PLAN_SELECT ? slot->selection : slot->search;
}

static void begin_phase(nav_crowd *crowd, plan_slot *slot, agent *self, plan_phase phase)
{
    const errand *job = &self->job;
    nav_vec3 target = phase == PLAN_VALIDATE
                          ? self->targets.items[search_found_target(slot->selection)]
                          : agent_destination(self);
    nav_search_def def = nav_search_defaults();
    def.algorithm = self->def.algorithm;
    def.from = slot->start;
    def.targets = &target;
    def.target_count = 1;
    def.distance = job->goal.distance;
    if (agent_pursues(self))
        target = pursuit_aim(self, &def.distance);
    def.require_sight = job->goal.require_sight;
    def.max_cost = phase == PLAN_ESCAPE ? 0 : job->goal.max_cost;
    def.partial = job->goal.partial || job->goal.kind == NAV_GOAL_NEAREST;

    nav_graph *graph = self->def.graph;
    overlay over = job->over;
    over.known = &crowd->rebuild.published;
    if ((phase == PLAN_SELECT || phase == PLAN_THROUGH) && def.max_cost == 0)
        over.obstacle_toll = OBSTACLE_STEPS * graph->who.straight_cost;
    def.caution = caution_relaxed(self->def.caution);
    if (phase == PLAN_SELECT) {
        graph = self->def.select_graph;
        def.algorithm = NAV_ALGORITHM_DIJKSTRA;
        def.targets = self->targets.items;
        def.target_count = self->targets.count;
        def.partial = false;
        def.max_work = job->goal.select_max_work;
    } else if (phase == PLAN_VALIDATE) {
        def.algorithm = NAV_ALGORITHM_ASTAR;
        def.max_work = job->goal.validate_max_work;
    } else if (phase != PLAN_THROUGH) {
        def.caution = self->def.caution;
        def.escape = phase == PLAN_ESCAPE;
        /* Other bodies will mostly have moved on, so they count only once one is in the way. */
        over.obstacles = true;
        over.self = job->barred_ticks ? self->def.solid : (nav_solid){0};
        over.firm_only = self->traffic.yields;
    }
    agent_lend_field(crowd, self, &over, &def);
    if (phase == PLAN_ROUTE) {
        /* A field or a map of areas does not keep track of what was in the way. */
        bool keeps_track = !def.field && def.algorithm != NAV_ALGORITHM_AREAS;
        slot->met = keeps_track ? 0 : UINT64_MAX;
        over.met = keeps_track ? &slot->met : NULL;
    }
    slot->phase = phase;
    double height = agent_pursues(self) ? self->quarry.height : graph->who.body.height;
    crowd->out_of_memory |=
        search_begin(search_in_hand(slot), graph, &def, &over, height) == NAV_ERROR_MEMORY;
}

static plan_phase plan_for_goal(const agent *self)
{
    bool chooses = self->job.goal.kind == NAV_GOAL_NEAREST && self->state.target < 0;
    return chooses ? PLAN_SELECT : PLAN_ROUTE;
}

void planner_count_plan(agent *self)
{
    errand *job = &self->job;
    if (!job->tries)
        self->state.repaths += job->plans++ > 0;
    job->planned_at_tick = job->ticks;
    self->quarry.planned_for = self->quarry.position;
}

void planner_note_view(const nav_crowd *crowd, agent *self)
{
    errand *job = &self->job;
    job->threat_revision = crowd->def.world->threats.revision;
    job->watch = (route_watch){.news_count = crowd->rebuild.news_count,
                               .revision = crowd->rebuild.revision,
                               .terrain_revision = crowd->def.world->revision,
                               .changes_of_mind = job->watch.changes_of_mind};
}

void planner_begin(nav_crowd *crowd, plan_slot *slot, agent *self)
{
    errand *job = &self->job;
    planner_count_plan(self);
    planner_note_view(crowd, self);
    self->quarry.goes_straight = false;
    slot->owner = self->index;
    slot->from = slot->start = self->body.position;
    slot->selected = false;
    slot->work = slot->met = 0;
    job->escaping = agent_is_caught(self);
    begin_phase(crowd, slot, self, job->escaping ? PLAN_ESCAPE : plan_for_goal(self));
}

/* The first move on the way to the chosen target that the agent's own model cannot get past. */
static nav_event find_disagreement(plan_slot *slot)
{
    nav_event event = {.reason = NAV_REASON_MODELS_DISAGREE,
                       .target = search_found_target(slot->selection)};
    nav_path promised = nav_search_finish(slot->selection).path;
    for (uint32_t i = promised.count; i-- > 1;) {
        if (search_has_reached(slot->search, promised.moves[i].to.position))
            break;
        event.from = promised.moves[i - 1].to;
        event.move = promised.moves[i];
    }
    return event;
}

static void keep_explored(nav_crowd *crowd, agent *self, const nav_search *search)
{
    uint32_t count = nav_search_explored(search, NULL, 0);
    count = count < crowd->def.explored_limit ? count : crowd->def.explored_limit;
    bool room = ARRAY_RESERVE(&crowd->allocator, &self->explored, count);
    crowd->out_of_memory |= !room;
    self->explored.count = room ? count : 0;
    nav_search_explored(search, self->explored.items, self->explored.count);
}

/* The route starts where the body is, which is seldom exactly on a stance. */
static bool build_route(plan_slot *slot, agent *self, nav_path path)
{
    const nav_search *search = slot->search;
    move_list *moves = &self->route->stages[NAV_STAGE_PATH];
    uint32_t lead = nav_distance(slot->from, path.moves[0].to.position) > 0.01;
    if (!ARRAY_RESERVE(&self->route->allocator, moves, path.count + lead))
        return false;
    moves->count = path.count + lead;
    memory_move(moves->items + lead, path.moves, path.count * sizeof *path.moves);
    if (lead) {
        moves->items[0] = (nav_move){.to = {slot->from, body_stance(&self->body).mode}};
        moves->items[1] = search_entry(search);
    }
    const mover *who = &self->def.graph->who;
    world_view view;
    overlay over = *search_overlay(search);
    over.obstacles = true; /* even a route through one cuts no corner through another */
    route_context job = {self->route, self->def.graph, overlay_solids(&over, who->world, &view),
                         over.caution};
    bool smooth = !self->job.careful;
    self->job.careful = self->job.recoveries > 0;
    return route_set_path(self->route, (nav_path){moves->items, moves->count}) &&
           (!smooth || route_smooth(&job));
}

static void take_route(nav_crowd *crowd, plan_slot *slot, agent *self, nav_path path,
                       nav_status ending)
{
    self->job.watch.met = slot->met;
    if (build_route(slot, self, path))
        agent_set_off(crowd, self, ending, self->job.wanted);
    else
        crowd->out_of_memory = true;
}

static void do_without_route(nav_crowd *crowd, plan_slot *slot, agent *self, nav_path nearest)
{
    errand *job = &self->job;
    bool nowhere = search_entry(slot->search).kind == NAV_MOVE_NONE;
    job->last_word = (nav_event){.reason = nowhere ? NAV_REASON_NO_STANCE : NAV_REASON_NO_ROUTE};
    nav_status ending = NAV_STATUS_UNREACHABLE;
    if (job->recoveries && job->wanted == NAV_REASON_REROUTED) {
        recovery_without_route(crowd, self);
        return;
    }
    if (agent_pursues(self)) {
        pursuit_without_route(crowd, self);
        return;
    }
    if (job->goal.kind == NAV_GOAL_NEAREST) {
        if (!slot->selected) {
            self->state.target = -1; /* the world has changed since it chose, so it chooses again */
            return;
        }
        job->last_word = find_disagreement(slot);
        ending = NAV_STATUS_STUCK;
    }
    if (nearest.count && (job->goal.partial || ending == NAV_STATUS_STUCK))
        take_route(crowd, slot, self, nearest, ending);
    else
        agent_finish(crowd, self, ending, job->last_word);
}

static void choose(nav_crowd *crowd, plan_slot *slot, agent *self)
{
    slot->selected = true;
    self->state.target = search_found_target(slot->selection);
    agent_report(crowd, self, NAV_EVENT_CHOSE, (nav_event){0});
    begin_phase(crowd, slot, self, PLAN_ROUTE);
}

/* Whether a search may have failed for something that can go away. */
static bool may_be_barred(const nav_crowd *crowd, const agent *self, const nav_search *search)
{
    return search_met_solid(search) || caution_forbids_any(&self->def.caution, crowd->def.world) ||
           (self->job.goal.require_sight && crowd->rebuild.published.boxes.count > 0);
}

/* A move that has failed once is a better hope than a way through an obstacle. */
static bool owes_a_second_try(const agent *self)
{
    const errand *job = &self->job;
    return job->wanted == NAV_REASON_REROUTED && job->over.shunned_count && !job->forgave;
}

/* There is no way round, so it looks for a way through, and will wait at what bars that. */
static void plan_through(nav_crowd *crowd, plan_slot *slot, agent *self)
{
    const nav_world *world = crowd->def.world;
    bool minded_bodies =
        search_overlay(slot->search)->self.generation && world->whereabouts.bodies.boxes.count > 1;
    self->job.watch.through = true;
    self->job.watch.only_obstacles =
        !minded_bodies && !caution_forbids_any(&self->def.caution, world);
    slot->met = slot->met ? slot->met : UINT64_MAX; /* perhaps one covers an end of the trip */
    begin_phase(crowd, slot, self, PLAN_THROUGH);
}

/* On surfaces, the node nearest to where a body has halted may be on an island that leads nowhere,
 * though the body can walk on to the node that it was making for. */
static bool moves_start_onto_old_route(plan_slot *slot, const agent *self)
{
    const mover *who = &self->def.graph->who;
    nav_path path = nav_route_stage(self->route, NAV_STAGE_PATH);
    uint32_t waypoint = self->walker.waypoint ? self->walker.waypoint : 1;
    if (!motor_follows_slopes(who) || !same_place(slot->start, slot->from) ||
        !self->walker.active || waypoint >= nav_route_stage(self->route, NAV_STAGE_WIDENED).count)
        return false;
    nav_vec3 ahead = path.moves[self->route->origins.items[waypoint]].to.position;
    if (same_place(ahead, slot->from) || !motor_walk_reaches(who, slot->from, ahead))
        return false;
    slot->start = ahead;
    return true;
}

/* A search of many ticks keeps the start and the ends that it began with. */
static bool is_outdated(const nav_crowd *crowd, const plan_slot *slot, const agent *self)
{
    return self->job.watch.terrain_revision != crowd->def.world->revision ||
           (!self->traffic.stepping && nav_distance(slot->from, self->body.position) > DRIFT);
}

/* Acts on the answer of the search in hand, which may be to begin another. */
static void conclude(nav_crowd *crowd, plan_slot *slot)
{
    agent *self = &crowd->agents.items[slot->owner];
    nav_search *search = search_in_hand(slot);
    nav_search_result result = nav_search_finish(search);
    bool found = result.status == NAV_SEARCH_FOUND;
    crowd->out_of_memory |= result.status == NAV_SEARCH_OUT_OF_MEMORY;
    crowd->stats.completed += found;
    crowd->stats.rejected += !found;
    keep_explored(crowd, self, search);

    plan_phase phase = slot->phase;
    slot->phase = PLAN_IDLE;
    if (!found && is_outdated(crowd, slot, self)) {
        /* It still wants a route, and so will search again. */
    } else if (phase == PLAN_SELECT && !found) {
        bool spent = result.status == NAV_SEARCH_OUT_OF_WORK;
        agent_finish(crowd, self, NAV_STATUS_UNREACHABLE,
                     (nav_event){.reason = spent ? NAV_REASON_OUT_OF_WORK : NAV_REASON_NO_ROUTE});
    } else if (phase == PLAN_SELECT && self->job.goal.validate) {
        begin_phase(crowd, slot, self, PLAN_VALIDATE);
    } else if (phase == PLAN_VALIDATE && !found) {
        nav_event event = find_disagreement(slot);
        if (result.status == NAV_SEARCH_OUT_OF_WORK)
            event = (nav_event){.reason = NAV_REASON_OUT_OF_WORK, .target = event.target};
        agent_report(crowd, self, NAV_EVENT_STRUCK_OFF, event);
        search_reject_target(slot->selection);
        slot->phase = PLAN_SELECT;
    } else if (phase == PLAN_SELECT || phase == PLAN_VALIDATE) {
        choose(crowd, slot, self);
    } else if (found) {
        take_route(crowd, slot, self, result.path, NAV_STATUS_ARRIVED);
    } else if (phase == PLAN_ESCAPE) {
        self->job.escaping = false; /* it is cornered, and will wait for the threat to go */
        begin_phase(crowd, slot, self, plan_for_goal(self));
    } else if (phase == PLAN_ROUTE && may_be_barred(crowd, self, search) &&
               !owes_a_second_try(self)) {
        plan_through(crowd, slot, self);
    } else if (moves_start_onto_old_route(slot, self)) {
        begin_phase(crowd, slot, self, PLAN_ROUTE);
    } else {
        do_without_route(crowd, slot, self, result.path);
    }
    if (slot->phase == PLAN_IDLE)
        self->job.tries = 0;
}

uint64_t planner_advance(nav_crowd *crowd, plan_slot *slot, uint64_t share)
{
    nav_search *search = search_in_hand(slot);
    uint64_t before = search_work(search);
    nav_search_status status = nav_search_advance(search, share);
    uint64_t expanded = search_work(search) - before;
    slot->work += expanded;
    if (status != NAV_SEARCH_RUNNING)
        conclude(crowd, slot);
    return expanded;
}
