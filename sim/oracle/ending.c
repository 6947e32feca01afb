/* Once the world has stopped changing, an agent that has a route to a goal that stays put arrives.
 */
#include "replay/base/vector.h"
#include "sim/judge/footing.h"
#include "sim/oracle/onlooker.h"
#include "sim/oracle/overlay.h"
#include "sim/run/label.h"

#include <math.h>
#include <stdlib.h>

/* Seconds after a change in which a body may still lose its footing for good through it. The fall
 * itself can take any time, through cobwebs. */
#define GRACE 1.5
#define GRACE_DISTANCE 3.5 /* on its feet, which is more than a run-up and a stop take */

/* The same for giving up: a change takes a few ticks to be published and reviewed. */
#define REACTION 0.25

#define BERTH 0.1
#define ON_THE_GRAPH 1.5 /* from a stance */

typedef struct {
    const onlooker *watcher;
    const watched_trip *trip;
    const run_result *result;
    const agent_result *end;
    double changed; /* when the world or the quarry last did, or negative */
} ending;

/* One that has had no goal moves for nobody. Whether the others should have made way for an agent
 * that they block is for deadlock.c. */
static bool is_in_the_way(const ending *self, const scenario_agent *other)
{
    bool is_idler = other->goals.count == 0 && !other->script.text;
    bool has_met = self->trip->in_company_at >= 0,
         is_blocked = self->end->status == NAV_STATUS_BLOCKED;
    return other != self->trip->agent && other->avoid_agents && self->trip->agent->avoid_agents &&
           (is_idler ? has_met || is_blocked : has_met && is_blocked);
}

static scenario_obstacle berth_of(const scenario *source, size_t agent, nav_vec3 feet)
{
    nav_body_def body = scenario_body_to_nav(source, source->agents.items[agent].body);
    double width = 2 * (fmax(body.radius, body.radius_z) + BERTH);
    return (scenario_obstacle){
        .at = feet, .size = {width, body.height + 1, width}, .enabled = true};
}

/* The ticks that the agent's own model promises for the trip, or -1 if it has no route. It knows
 * every obstacle, where the run left it, and gives a wide berth to the agents that it has met. */
static double promised_ticks(const ending *self, nav_vec3 from, nav_vitals used)
{
    const scenario *source = self->watcher->source;
    overlay placed = {.world = self->watcher->sim->world};
    nav_body_def body = scenario_body_to_nav(source, self->trip->agent->body);
    if (!footing_at(placed.world, &body, from)) /* it may be on an obstacle */
        return -1;
    scenario_obstacles left = onlooker_obstacles_left(self->watcher, self->result);
    for (size_t i = 0; i < source->agents.count; i++)
        if (is_in_the_way(self, &source->agents.items[i]))
            *LIST_ADD(&left) = berth_of(source, i, self->result->agents.items[i].position);
    overlay_add_obstacles(&placed, left);
    overlay_add_threats(&placed, source->threats);
    nav_search_result plan = onlooker_plan(self->watcher, self->trip, from, used);
    overlay_remove(&placed);
    free(left.items);

    /* Its hands wait for a body that is in a cell or stands on it, which no search knows of. */
    bool hands_wait = self->end->status == NAV_STATUS_BLOCKED &&
                      self->trip->last_event.hit.kind == NAV_HIT_BODY && path_acts(plan.path);
    return plan.status == NAV_SEARCH_FOUND && !hands_wait ? plan_ticks(plan, &body) : -1;
}

static bool has_company(const scenario *source, const scenario_agent *agent)
{
    for (size_t i = 0; agent->avoid_agents && i < source->agents.count; i++)
        if (&source->agents.items[i] != agent && source->agents.items[i].avoid_agents)
            return true;
    return false;
}

static bool has_died(const agent_result *end)
{
    return end->reason == NAV_REASON_FATAL_FALL || end->reason == NAV_REASON_DROWNED;
}

static const char *ending_of(const agent_result *end)
{
    return has_died(end) ? nav_reason_name(end->reason) : nav_status_name(end->status);
}

/* A quarry of another height is seen from other places. */
static bool has_fixed_goal(const scenario *source, const watched_trip *trip)
{
    if (!trip->goal->quarry)
        return trip->goal->kind != SCENARIO_GOAL_WAIT;
    scenario_actor quarry = scenario_find(source, trip->goal->quarry);
    const scenario_body *body = quarry.kind == SCENARIO_ACTOR_ENTITY
                                    ? &source->entities.items[quarry.index].body
                                    : &source->agents.items[quarry.index].body;
    return trip->goal->kind == SCENARIO_GOAL_TO_ENTITY && body->height == trip->agent->body.height;
}

static bool has_air(const trial *in, nav_stance stance)
{
    nav_move from;
    nav_strain strain;
    if (nav_graph_moves_into(in->model.graph, stance, &from, 1) == 0)
        return false;
    nav_stance before = from.to;
    from.to = stance;
    return nav_graph_strain(in->model.graph, before, from, &strain) && strain.ends_in_air;
}

/* How many bodies could breathe among those stances at once. */
static size_t count_places_with_air(const trial *in, stance_list reached)
{
    stance_list held = {0};
    for (size_t i = 0; i < reached.count; i++) {
        bool is_free = has_air(in, reached.items[i]);
        for (size_t k = 0; k < held.count && is_free; k++) {
            nav_vec3 apart = vec3_subtract(held.items[k].position, reached.items[i].position);
            is_free = fmax(fabs(apart.x), fabs(apart.z)) >= 2 * in->body.radius ||
                      fabs(apart.y) >= in->body.height;
        }
        if (is_free)
            *LIST_ADD(&held) = reached.items[i];
    }
    free(held.items);
    return held.count;
}

static size_t count_bodies_among(const ending *self, stance_list reached)
{
    size_t count = 0;
    for (size_t i = 0; i < self->result->agents.count; i++) {
        nav_vec3 feet = self->result->agents.items[i].position;
        bool is_among = false;
        for (size_t k = 0; k < reached.count && !is_among; k++)
            is_among = nav_distance(reached.items[k].position, feet) <= ON_THE_GRAPH;
        count += is_among && self->watcher->source->agents.items[i].avoid_agents;
    }
    return count;
}

/* With more bodies than places to breathe, all live only by swapping places, which they never do.
 */
static bool was_crowded_out_of_air(const ending *self)
{
    trial in;
    if (self->end->reason != NAV_REASON_DROWNED || self->trip->in_company_at < 0 ||
        !onlooker_open_trial(self->watcher, self->trip, &in))
        return false;
    stance_list reached = {0};
    trial_explore(&in, &in.model, self->end->position, &reached);
    size_t bodies = count_bodies_among(self, reached);
    bool is_crowded = bodies > 1 && bodies > count_places_with_air(&in, reached);
    free(reached.items);
    return is_crowded;
}

/* Whether the scenario itself gives the agent cause to end so, route or no route. */
static bool has_cause(const ending *self)
{
    const scenario_agent *agent = self->trip->agent;
    const agent_result *end = self->end;
    /* Its recoveries are all that it has against an obstacle that it cannot see. */
    bool is_out_of_its_depth =
        run_result_has_unseen_obstacle(self->result) &&
        (end->status != NAV_STATUS_STUCK || self->trip->failures.count > RECOVERY_ALLOWANCE ||
         scenario_model_is_external(agent->model));
    return end->status == NAV_STATUS_LOST ||
           (!agent->auto_repath && (self->changed >= 0 || self->trip->in_company_at >= 0)) ||
           end->reason == NAV_REASON_OUT_OF_WORK || is_out_of_its_depth ||
           (end->status == NAV_STATUS_STUCK && self->trip->was_crowded_out) ||
           was_crowded_out_of_air(self);
}

/* Three times what its model promises, for all of its way since it was last disturbed. */
static bool had_time(const ending *self, double ticks_left)
{
    const agent_result *end = self->end;
    double ticks = ticks_left;
    nav_vec3 first = self->trip->began_at > self->changed ? self->trip->start : end->first_footing;
    if (self->changed >= 0 && end->footing_time > self->changed)
        ticks = fmax(ticks, promised_ticks(self, first, (nav_vitals){0}));

    /* What it dug is gone from a changed world, and an outside pathfinder promises no time for it.
     */
    if (self->changed >= 0 || scenario_model_is_external(self->trip->agent->model))
        ticks += end->digging_ticks;
    double since = fmax(fmax(self->changed, self->trip->began_at),
                        onlooker_disturbed_at(self->watcher, self->trip));
    if (self->watcher->source->budget) /* which may leave a search most of the time that there is */
        since = fmax(since, self->trip->acted_at);
    return 3 * ticks / self->watcher->source->tick_rate <=
           end->time - since - self->trip->agent->blocked_timeout;
}

static bool should_have_arrived(const ending *self)
{
    const agent_result *end = self->end;
    bool never_changed = self->changed < 0;
    bool was_harmed_or_fell = end->status == NAV_STATUS_HARMED || end->status == NAV_STATUS_FELL;
    bool was_caught_out = end->footing_time <= self->changed ||
                          (end->footing_time <= self->changed + GRACE &&
                           level_distance(end->first_footing, end->last_footing) <= GRACE_DISTANCE);
    if (!never_changed &&
        (was_harmed_or_fell ? was_caught_out : end->time <= self->changed + REACTION))
        return false;

    /* A change may have thrown the body anywhere, or shut it in under water, so what counts is the
     * way on from its end. */
    bool drowned = end->reason == NAV_REASON_DROWNED;
    nav_vitals used = {drowned ? 0 : end->damage, .blocks = end->blocks_used};
    /* But it may have spent its air on earlier goals. */
    bool goes_by_start =
        never_changed || (end->reason == NAV_REASON_DEADLY && self->trip->began_at > self->changed);
    bool was_led_astray =
        (end->status == NAV_STATUS_BLOCKED && self->trip->in_company_at >= 0) ||
        (end->status == NAV_STATUS_STUCK && run_result_has_unseen_obstacle(self->result));
    double ticks = goes_by_start && !was_led_astray
                       ? promised_ticks(self, self->trip->start, self->trip->used)
                   : was_harmed_or_fell && !drowned ? 0
                                                    : promised_ticks(self, end->position, used);
    return ticks >= 0 && (end->status != NAV_STATUS_TIMEOUT || had_time(self, ticks));
}

static verdict judge_stranding(const ending *self)
{
    const scenario *source = self->watcher->source;
    const watched_trip *trip = self->trip;
    const agent_result *end = self->end;
    if (!has_fixed_goal(source, trip) || has_cause(self) || !should_have_arrived(self))
        return (verdict){0};
    verdict found = verdict_of(FINDING_STRANDED, "%s%s%s%s", ending_of(end),
                               trip->goal->quarry ? " in pursuit" : "",
                               has_company(source, trip->agent) ? " in company" : "",
                               self->changed < 0 ? "" : " after a change");
    if (end->reason == NAV_REASON_FALSE_ARRIVAL)
        found = verdict_of(FINDING_FALSE_ARRIVAL, "said by the pathfinder");
    nav_vec3 to = trip->goal->quarry          ? trip->quarry.at
                  : trip->goal->targets.count ? trip->goal->targets.items[0]
                                              : trip->goal->to;
    const nav_world *world = self->watcher->sim->world;
    found = verdict_about(found, trip->start, to);
    verdict_say(&found, "%s has a route %s%s, but its agent ends %s at %s after %g s",
                scenario_model_name(trip->agent->model), word_span(world, found.from, to).text,
                trip->goal->targets.count > 1 ? " or another target" : "",
                nav_status_name(end->status), word_point(world, end->position).text, end->time);
    if (has_died(end))
        verdict_say(&found, ", %s",
                    end->reason == NAV_REASON_DROWNED ? "drowned" : "killed by a fall");
    if (found.kind == FINDING_FALSE_ARRIVAL)
        verdict_say(&found, ", where it is said to have arrived");
    return found;
}

/* Whatever its goals, and route or no route, an agent that knows its world could have stayed where
 * it was. */
static verdict judge_fatal_fall(const ending *self)
{
    const scenario *source = self->watcher->source;
    const nav_world *world = self->watcher->sim->world;
    const scenario_agent *agent = self->trip->agent;
    const agent_result *end = self->end;
    nav_body_def body = scenario_body_to_nav(source, agent->body);
    if (end->reason != NAV_REASON_FATAL_FALL || onlooker_changed_at(self->watcher) >= 0 ||
        run_result_has_unseen_obstacle(self->result) || agent->inputs.count ||
        agent->velocity.given || !footing_at(world, &body, agent->at))
        return (verdict){0};
    verdict found = verdict_of(FINDING_STRANDED, "%s%s", ending_of(end),
                               has_company(source, agent) ? " in company" : "");
    found = verdict_about(found, agent->at, end->position);
    verdict_say(&found, "under %s, an agent that is safe at %s dies of a fall at %s after %g s",
                scenario_model_name(agent->model), word_point(world, agent->at).text,
                word_point(world, end->position).text, end->time);
    return found;
}

verdict ending_judge(const onlooker *self, const watched_trip *trip, const run_result *result)
{
    ending judged = {self, trip, result, &result->agents.items[trip - self->trips],
                     .changed = onlooker_changed_at(self)};
    verdict found = {0};
    /* What it did to the world on earlier trips has been taken back. */
    bool is_in_known_world = trip->actions_done == 0 || judged.changed >= 0;
    if (trip->goal && judged.end->status != NAV_STATUS_ARRIVED && is_in_known_world &&
        !onlooker_ends_in_jam(self, trip, judged.end)) {
        judged.changed = fmax(judged.changed, trip->quarry.since);
        found = judge_stranding(&judged);
    }
    return found.kind ? found : judge_fatal_fall(&judged);
}
