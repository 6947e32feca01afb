#include "sim/oracle/onlooker.h"

#include "replay/base/vector.h"
#include "sim/judge/footing.h"
#include "sim/outside/binding.h"
#include "sim/run/label.h"

#include <math.h>
#include <stdlib.h>

#define STILL_RANGE 0.05
#define COMPANY_RANGE 3.0 /* between two bodies: further than either reserves, or leaps */

onlooker onlooker_begin(simulator *sim, const scenario *source, const run *watched)
{
    onlooker made = {sim, source, watched,
                     .trips = allocate(source->agents.count, sizeof *made.trips)};
    for (size_t i = 0; i < source->agents.count; i++)
        made.trips[i] = (watched_trip){&source->agents.items[i], .arrival.since = -1};
    return made;
}

void onlooker_free(onlooker *self)
{
    for (size_t i = 0; self->trips && i < self->source->agents.count; i++)
        free(self->trips[i].failures.items);
    free(self->trips);
}

static const agent_result *result_of(const onlooker *self, const watched_trip *trip)
{
    return &run_progress(self->run)->agents.items[trip - self->trips];
}

static void begin_trip(const onlooker *self, watched_trip *trip, agent_view seen)
{
    free(trip->failures.items);
    anchor here = {seen.body->position, self->now};
    *trip =
        (watched_trip){trip->agent,
                       seen.goal,
                       .began_at = self->now,
                       .start = seen.goal == trip->agent->goals.items ? trip->agent->at : here.at,
                       .used = seen.body->vitals,
                       .arrival.since = -1,
                       .aside_at = -1,
                       .unyielding_at = trip->unyielding_at,
                       .still = here,
                       .quarry = {seen.quarry ? seen.quarry->position : here.at, -1},
                       .in_company_at = -1,
                       .in_traffic_at = -1,
                       .route_judged_at = -1,
                       .has_gone_for_air = trip->has_gone_for_air,
                       .waiting_since = -1,
                       .body = trip->body,
                       .queued_at = -1,
                       .acted_at = -1,
                       .actions_done = result_of(self, trip)->actions_done,
                       .chosen = -1,
                       .promise = {-1, .due_at = -1}};
}

static void drag(anchor *self, nav_vec3 to, double range, double now)
{
    if (nav_distance(self->at, to) > range)
        *self = (anchor){to, now};
}

static double reach_of(const nav_body_def *def)
{
    return sqrt(2) * fmax(def->radius, def->radius_z);
}

static nav_vec3 nearest_on_way(nav_vec3 from, nav_vec3 to, nav_vec3 place)
{
    nav_vec3 way = {to.x - from.x, 0, to.z - from.z};
    double along = vec3_dot(vec3_subtract(place, from), way), whole = vec3_dot(way, way);
    return along <= 0 ? from : along >= whole ? to : vec3_add(from, vec3_scale(way, along / whole));
}

/* A leap, a link or a platform is waited for at one end, by whoever sees a body on its way. One
 * that has arrived in a passage is gone round from far off. */
static bool is_near_its_way(agent_view seen, agent_view other)
{
    double touching = reach_of(seen.def) + reach_of(other.def), range = COMPANY_RANGE + touching;
    bool is_near = level_distance(seen.body->position, other.body->position) <= range;
    bool is_parked = other.state->status == NAV_STATUS_ARRIVED;
    for (uint32_t i = 1; i < seen.path.count && !is_near; i++) {
        bool is_end = seen.path.moves[i].kind >= NAV_MOVE_GAP || i + 1 == seen.path.count;
        nav_vec3 from = seen.path.moves[i - 1].to.position, to = seen.path.moves[i].to.position;
        nav_vec3 at = other.body->position;
        if (is_end || is_parked)
            is_near =
                level_distance(nearest_on_way(from, to, at), at) <= (is_end ? range : touching);
    }
    return is_near;
}

static void note_others(onlooker *self, watched_trip *trip, agent_view seen)
{
    size_t busy = 0;
    for (size_t i = 0; i < self->source->agents.count; i++) {
        agent_view other = run_view_agent(self->run, i);
        if (other.body == seen.body)
            continue;
        busy += !nav_status_is_final(other.state->status);
        if (!seen.is_solid || !other.is_solid || !is_near_its_way(seen, other))
            continue;
        trip->in_company_at = self->now;
        self->have_met = true;
        bool steps_aside = other.state->status == NAV_STATUS_ARRIVED &&
                           self->source->traffic == NAV_TRAFFIC_PRIORITY;
        if (!nav_status_is_final(other.state->status) || steps_aside ||
            self->trips[i].still.since >= self->now - 1 / self->source->tick_rate)
            trip->in_traffic_at = self->now;
    }
    if (self->source->max_requests && busy >= (size_t)self->source->max_requests)
        trip->queued_at = self->now;
}

/* On a trip or after one. */
static bool is_going_for_air(agent_view seen)
{
    nav_status status = seen.state->status;
    return seen.body->vitals.breath > 0 &&
           (status == NAV_STATUS_RECOVERING ||
            (nav_status_is_final(status) && seen.state->move == NAV_MOVE_SWIM));
}

static void note_trip(onlooker *self, watched_trip *trip, agent_view seen)
{
    bool waits = seen.state->status == NAV_STATUS_WAITING;
    trip->waiting_since = !waits ? -1 : trip->waiting_since < 0 ? self->now : trip->waiting_since;
    if (self->changed_at == self->now)
        signs_give(SIGN_UPSET, seen.state->status, seen.state->move);
    signs_give_share(SIGN_BREATH, seen.state->status, seen.body->vitals.breath, NAV_BREATH_TICKS);
    if (seen.quarry)
        drag(&trip->quarry, seen.quarry->position, 0, self->now);
    trip->chosen = seen.state->target;
    note_others(self, trip, seen);
    /* A crowd's guides are searches too, which an agent that has a route may be waiting for. */
    uint64_t work = run_progress(self->run)->stats.tick_work;
    bool is_searched_for =
        work > 0 && (seen.state->status == NAV_STATUS_PLANNING ||
                     (seen.state->move == NAV_MOVE_NONE && work == (uint64_t)self->source->budget));
    if (seen.state->controls.action.kind || is_searched_for || seen.state->move == NAV_MOVE_RIDE ||
        is_going_for_air(seen))
        trip->acted_at = self->now;
}

static void note_stall(watched_trip *trip, agent_view seen, const nav_event *stall)
{
    trip->was_crowded_out = stall->reason == NAV_REASON_ACTION_FAILED && seen.was_crowded_out;
    *LIST_ADD(&trip->failures) = *stall;
}

static void keep_first(onlooker *self, verdict found)
{
    if (found.kind && !self->breach.kind)
        self->breach = found;
}

static int64_t code_of(const nav_event *event)
{
    return ((int64_t)event->kind * NAV_REASON_COUNT + event->reason) * 2 +
           (event->hit.kind == NAV_HIT_BODY);
}

static void watch_trip(onlooker *self, watched_trip *trip, agent_view seen)
{
    note_trip(self, trip, seen);
    bool is_ours = !scenario_model_is_external(trip->agent->model) &&
                   !scenario_model_is_external(trip->agent->select_model);
    uint32_t count;
    const nav_event *events = run_events(self->run, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (&self->trips[events[i].tag] != trip)
            continue;
        if (events[i].kind == NAV_EVENT_STALLED)
            note_stall(trip, seen, &events[i]);
        bool recovers =
            events[i].kind == NAV_EVENT_STALLED || events[i].kind == NAV_EVENT_BACKED_OFF;
        if (recovers && trip->failures.count <= RECOVERY_ALLOWANCE)
            trip->recovered_at = self->now;
        signs_give(SIGN_EVENTS, code_of(&trip->last_event), code_of(&events[i]));
        trip->last_event = events[i];
        if (is_ours)
            keep_first(self, conduct_judge_event(self, trip, seen, &events[i]));
        if (is_ours && seen.quarry)
            keep_first(self, chase_judge_event(self, trip, seen, &events[i]));
    }
    if (seen.state->waypoint != trip->waypoint)
        trip->leg_began_at = self->now;
    trip->waypoint = seen.state->waypoint;
    trip->is_over = nav_status_is_final(seen.state->status);
    if (seen.state->status == NAV_STATUS_ARRIVED)
        trip->arrival = (anchor){seen.body->position, self->now};
    if (trip->is_over || self->breach.kind)
        return;
    if (seen.quarry)
        keep_first(self, chase_judge(self, trip, seen));
    else if (is_ours)
        keep_first(self, conduct_judge(self, trip, seen));
}

static verdict judge_slots(const onlooker *self)
{
    obstacle_census there = run_count_obstacles(self->run);
    int32_t slots = self->source->obstacle_slots;
    if (there.unseen == 0 || (slots > 0 && there.seen >= (size_t)slots))
        return (verdict){0};
    verdict found = verdict_of(FINDING_INVARIANT, "idle slot");
    verdict_say(&found, "after %g s an obstacle has no slot, though only %zu of %d are in use",
                self->now, there.seen, slots);
    return found;
}

static bool is_to_a_place(const scenario_goal *goal)
{
    return goal->kind == SCENARIO_GOAL_TO || goal->kind == SCENARIO_GOAL_TO_NEAREST;
}

/* One that waits where it has arrived still steps aside. */
static bool makes_way(const onlooker *self, const watched_trip *trip)
{
    const scenario_goal *goal = trip->goal;
    while (goal && goal->kind == SCENARIO_GOAL_WAIT && goal > trip->agent->goals.items)
        goal--;
    return goal && is_to_a_place(goal) && (goal == trip->goal || !onlooker_is_steered(self, trip));
}

static void note_crowd(onlooker *self, watched_trip *trip, agent_view seen)
{
    trip->is_solid = seen.is_solid;
    if (seen.state->aside)
        trip->aside_at = self->now;
    if (!makes_way(self, trip))
        trip->unyielding_at = self->now;
    if ((seen.is_solid && trip->began_at == self->now) || self->changed_at == self->now)
        self->marked_at = self->now;
}

void onlooker_watch(onlooker *self)
{
    const run_result *progress = run_progress(self->run);
    self->now = progress->ticks / self->source->tick_rate;
    self->changed_at = progress->changed_at;
    for (size_t i = 0; i < self->source->agents.count; i++) {
        watched_trip *trip = &self->trips[i];
        agent_view seen = run_view_agent(self->run, i);
        if (seen.goal != trip->goal)
            begin_trip(self, trip, seen);
        trip->has_gone_for_air |= is_going_for_air(seen);
        drag(&trip->still, seen.body->position, STILL_RANGE, self->now);
        if (judge_is_under_way(&trip->body, seen.body))
            trip->still.since = self->now;
        if (trip->goal && trip->goal->kind != SCENARIO_GOAL_WAIT && !trip->is_over)
            watch_trip(self, trip, seen);
        else if (seen.state->aside)
            trip->in_company_at = trip->in_traffic_at = self->now;
        trip->body = *seen.body;
        note_crowd(self, trip, seen);
    }
    for (size_t i = 0; self->marked_at == self->now && i < self->source->agents.count; i++)
        self->trips[i].marked = progress->agents.items[i].last_footing;
    keep_first(self, judge_slots(self));
}

static bool threats_may_change(const scenario *source)
{
    for (size_t i = 0; i < source->threats.count; i++)
        if (source->threats.items[i].path.count > 0)
            return true;
    for (size_t i = 0; i < source->events.count; i++) {
        const char *id = source->events.items[i].id;
        if (id && scenario_find(source, id).kind == SCENARIO_ACTOR_THREAT)
            return true;
    }
    return false;
}

double onlooker_changed_at(const onlooker *self)
{
    return threats_may_change(self->source) ? INFINITY : self->changed_at;
}

double onlooker_disturbed_at(const onlooker *self, const watched_trip *trip)
{
    return fmax(onlooker_changed_at(self), fmax(trip->in_company_at, trip->queued_at));
}

bool onlooker_has_fixed_target(const watched_trip *trip)
{
    const scenario_goal *goal = trip->goal;
    return goal && is_to_a_place(goal) && goal->max_cost == 0 &&
           (goal->kind == SCENARIO_GOAL_TO || trip->chosen >= 0);
}

destination onlooker_destination(const watched_trip *trip)
{
    const scenario_goal *goal = trip->goal;
    nav_vec3 target = goal->kind == SCENARIO_GOAL_TO ? goal->to : goal->targets.items[trip->chosen];
    return (destination){target, goal->distance,
                         .needs_sight = scenario_goal_to_nav(goal).require_sight};
}

bool onlooker_is_steered(const onlooker *self, const watched_trip *trip)
{
    trial in;
    return scenario_model_is_external(trip->agent->model) && onlooker_open_trial(self, trip, &in) &&
           graph_is_steered_outside(in.model.graph);
}

double onlooker_patience(const onlooker *self, const watched_trip *trip)
{
    return onlooker_is_steered(self, trip) ? trip->agent->stuck_timeout
                                           : trip->agent->blocked_timeout;
}

/* An outside pathfinder may know nothing of bodies, and a pilot may put its defeat in any words. */
bool onlooker_ends_in_jam(const onlooker *self, const watched_trip *trip, const agent_result *end)
{
    bool is_outside = scenario_model_is_external(trip->agent->model);
    bool has_given_up = end->status == NAV_STATUS_BLOCKED ||
                        (end->status == NAV_STATUS_STUCK && is_outside &&
                         end->reason != NAV_REASON_FALSE_ARRIVAL) ||
                        (end->status == NAV_STATUS_UNREACHABLE && onlooker_is_steered(self, trip));
    double met = end->reason == NAV_REASON_WAY_BARRED && !is_outside ? trip->in_traffic_at
                                                                     : trip->in_company_at;
    return has_given_up && met >= fmax(0, end->time - onlooker_patience(self, trip) / 2);
}

scenario_obstacles onlooker_obstacles_left(const onlooker *self, const run_result *result)
{
    scenario_obstacles left = {0};
    for (size_t i = 0; i < result->obstacles.count; i++) {
        const obstacle_result *end = &result->obstacles.items[i];
        *LIST_ADD(&left) = (scenario_obstacle){
            end->id, end->position, self->source->obstacles.items[i].size, .enabled = end->enabled};
    }
    return left;
}

bool onlooker_open_trial(const onlooker *self, const watched_trip *trip, trial *opened)
{
    const scenario_agent *agent = trip->agent;
    problem why;
    return trial_open(opened, self->sim, scenario_body_to_nav(self->source, agent->body),
                      agent->model, agent->model, &why);
}

/* A target is chosen once, with no thought for bodies, for what obstacles hide, or for changes to
 * come. Where there are any of those, the others are no longer owed. */
static bool is_bound_to_choice(const onlooker *self, const watched_trip *trip)
{
    bool is_unforeseen = self->changed_at >= 0 || trip->in_company_at >= 0 ||
                         (trip->goal->require_los && self->source->obstacles.count);
    return is_unforeseen && trip->chosen >= 0;
}

nav_search_result onlooker_plan(const onlooker *self, const watched_trip *trip, nav_vec3 from,
                                nav_vitals used)
{
    const scenario_agent *agent = trip->agent;
    const scenario_goal *goal = trip->goal;
    trial in;
    if (!onlooker_open_trial(self, trip, &in) || !footing_at(in.world, &in.body, from))
        return (nav_search_result){.status = NAV_SEARCH_UNREACHABLE};
    nav_search_def query = trial_query(&in, NAV_ALGORITHM_ASTAR, from,
                                       goal->quarry ? &trip->quarry.at : &goal->to, goal->distance);
    if (goal->kind == SCENARIO_GOAL_TO_NEAREST) {
        bool is_bound = is_bound_to_choice(self, trip);
        query.targets = goal->targets.items + (is_bound ? trip->chosen : 0);
        query.target_count = is_bound ? 1 : (uint32_t)goal->targets.count;
    }
    query.avoid_obstacles = true;
    query.require_sight = goal->require_los;
    query.max_cost = goal->max_cost;
    query.caution = scenario_caution(agent);
    query.vitals = used;
    return trial_search(&in, &in.model, query);
}

verdict onlooker_accuse(const onlooker *self, const watched_trip *trip, finding_kind kind,
                        const char *cause)
{
    nav_vec3 at = result_of(self, trip)->position;
    verdict found = verdict_about(verdict_of(kind, "%s", cause), trip->start, at);
    verdict_say(&found, "under %s, after %g s, %s at %s ", scenario_model_name(trip->agent->model),
                self->now, trip->agent->id, word_point(self->sim->world, at).text);
    return found;
}
