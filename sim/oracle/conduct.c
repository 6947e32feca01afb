/* An agent that recovers well hides many faults, and one that is slow still arrives. So while
 * nothing disturbs it, it is held to what the docs promise of its way there. */
#include "replay/base/vector.h"
#include "sim/judge/footing.h"
#include "sim/oracle/onlooker.h"
#include "sim/run/label.h"

#include <math.h>

#define SETTLING 2.0     /* seconds in which a change may still spoil a move, or a plan */
#define LATE_FACTOR 2.0  /* times what its model promises... */
#define LATE_MARGIN 3.0  /* ...and these seconds more */
#define DEARER_SHARE 0.1 /* of the best route... */
#define DEARER_LENGTH 2  /* ...and the cost of this length more */
#define REACTION 0.4
#define PATIENCE_MARGIN 4.0
#define STRAY_RANGE 2.0
#define TOUCHING 0.05

enum { FIRST_TRY = 64, TRY_SHARE = 5 }; /* as the docs have it: units, and a fifth of the budget */
enum { TRIES_OF_A_MOVE = 2, PROMPT_REPATHS = 2 };

static bool was_calm_by(const onlooker *self, const watched_trip *trip, double time)
{
    double disturbed = onlooker_disturbed_at(self, trip);
    return disturbed < 0 || time - disturbed >= SETTLING + trip->agent->repath_delay;
}

static bool knows_its_world(const onlooker *self, const watched_trip *trip)
{
    return !run_count_obstacles(self->run).unseen &&
           (trip->agent->auto_repath || self->changed_at < 0);
}

/* ---- The route ---- */

/* From the stance that is nearest to the body. */
static nav_path rest_of(nav_path path, nav_vec3 at)
{
    uint32_t nearest = 0;
    for (uint32_t i = 1; i < path.count; i++)
        if (nav_distance(path.moves[i].to.position, at) <
            nav_distance(path.moves[nearest].to.position, at))
            nearest = i;
    return (nav_path){path.moves + nearest, path.count - nearest};
}

static double ticks_of(nav_path path)
{
    return (double)nav_path_cost(path) / NAV_COST_PER_TICK;
}

static bool has_event_of(const scenario *source, scenario_event_kind kind)
{
    for (size_t i = 0; i < source->events.count; i++)
        if (source->events.items[i].kind == kind)
            return true;
    return false;
}

/* An edit that opens a shorter way calls for no new plan, and nor does any change once the agent
 * has grown slow to react. Some algorithms promise no cheapest route, and a crowd's are led apart.
 */
static bool owes_best_route(const onlooker *self, const watched_trip *trip, agent_view seen)
{
    nav_algorithm algorithm = scenario_algorithm(self->source, trip->agent);
    bool has_chosen = trip->goal->kind == SCENARIO_GOAL_TO_NEAREST;
    return algorithm != NAV_ALGORITHM_BFS && algorithm != NAV_ALGORITHM_AREAS &&
           !has_event_of(self->source, SCENARIO_EVENT_FILL) &&
           seen.state->repaths <= PROMPT_REPATHS && trip->failures.count == 0 &&
           (!seen.is_solid || self->source->agents.count == 1) && !trip->agent->select_model &&
           (!has_chosen || (self->changed_at < 0 && self->source->obstacles.count == 0 &&
                            self->source->threats.count == 0));
}

/* Smoothing may bring two paths of very different lengths to much the same walk. */
static bool saves_walking(const onlooker *self, const watched_trip *trip, agent_view seen,
                          nav_path best)
{
    uint32_t next = seen.state->waypoint;
    trial in;
    if (next >= seen.waypoints.count || !onlooker_open_trial(self, trip, &in))
        return true;
    nav_path ahead = {seen.waypoints.moves + next, seen.waypoints.count - next};
    double left = nav_distance(best.moves[0].to.position, ahead.moves[0].to.position) +
                  nav_path_length(ahead);
    nav_route *route = trial_route(&in, best);
    double least = nav_path_length(nav_route_stage(route, NAV_STAGE_WIDENED));
    nav_route_destroy(route);
    return left > least + DEARER_LENGTH;
}

/* Once it has had time to react to the last change. A move that is no walk is seen out. */
static verdict judge_route(const onlooker *self, watched_trip *trip, agent_view seen)
{
    double disturbed = onlooker_disturbed_at(self, trip);
    nav_move_kind move = seen.state->move;
    bool is_committed = move == NAV_MOVE_GAP || move == NAV_MOVE_JUMP || move == NAV_MOVE_DROP ||
                        move == NAV_MOVE_SWIM || move == NAV_MOVE_CLIMB;
    double free_at = is_committed ? trip->leg_began_at : self->now;
    bool has_footing = trip->body.grounded && (seen.body->grounded || free_at == self->now);
    if (trip->route_judged_at > disturbed || seen.state->status != NAV_STATUS_MOVING ||
        !has_footing || self->source->budget ||
        (disturbed >= 0 && free_at - disturbed < trip->agent->repath_delay + REACTION))
        return (verdict){0};
    trip->route_judged_at = self->now;
    if (seen.path.count == 0 || path_acts(seen.path) || self->source->threats.count ||
        !owes_best_route(self, trip, seen))
        return (verdict){0};

    /* Both start on its path, since a shortcut may have taken the body far from that. */
    nav_path rest = rest_of(seen.path, seen.body->position);
    nav_search_result plan =
        onlooker_plan(self, trip, rest.moves[0].to.position, seen.body->vitals);
    nav_path best = plan.path;
    if (plan.status != NAV_SEARCH_FOUND || path_acts(best))
        return (verdict){0};
    double ticks = ticks_of(rest), least = ticks_of(best);
    double length = nav_path_length(rest), shortest = nav_path_length(best);
    bool is_longer = self->changed_at < 0 || length > shortest + DEARER_LENGTH;
    double margin = least * DEARER_SHARE + DEARER_LENGTH * ticks / fmax(length, 1);
    int circumstance = 4 * (int)fmin(3, (double)self->source->obstacles.count) +
                       2 * (self->changed_at >= 0) + (seen.state->repaths > 0);
    signs_give_share(SIGN_DETOUR, circumstance, ticks - least, margin);
    if (!is_longer || ticks <= least + margin ||
        (self->changed_at >= 0 && !saves_walking(self, trip, seen, best)))
        return (verdict){0};
    verdict found = onlooker_accuse(self, trip, FINDING_INVARIANT, "detour");
    verdict_say(&found, "keeps to a route of %.4g ticks, though there is one of %.4g", ticks,
                least);
    return found;
}

/* ---- The time ---- */

static void make_promise(const onlooker *self, watched_trip *trip, agent_view seen)
{
    nav_search_result plan = onlooker_plan(self, trip, seen.body->position, seen.body->vitals);
    trip->promise.made_at = self->now;
    trip->promise.due_at = trip->promise.damage = INFINITY;
    if (plan.status != NAV_SEARCH_FOUND || trip->failures.count > 0) /* it shuns what has failed */
        return;
    double ticks = plan_ticks(plan, seen.def);
    /* It keeps to a way round that others have caused, and to a route that an edit has spared. */
    if (seen.path.count &&
        (trip->in_company_at >= 0 || has_event_of(self->source, SCENARIO_EVENT_FILL))) {
        nav_path rest = rest_of(seen.path, seen.body->position);
        ticks = fmax(ticks, ticks_of(rest) + nav_path_handling_ticks(rest, seen.def));
    }
    double seconds = ticks / self->source->tick_rate;
    trip->promise.due_at = self->now + LATE_FACTOR * seconds + LATE_MARGIN;
    if (trip->agent->algorithm != NAV_ALGORITHM_AREAS && !path_acts(plan.path) &&
        seen.body->fall == 0)
        trip->promise.damage = seen.body->vitals.damage + plan.fall_damage + plan.drowning_damage;
}

static verdict judge_pace(const onlooker *self, watched_trip *trip, agent_view seen)
{
    bool is_promised = trip->promise.made_at > onlooker_disturbed_at(self, trip);
    if (!is_promised && seen.state->status == NAV_STATUS_MOVING && nav_body_supported(seen.body))
        make_promise(self, trip, seen);
    if (!is_promised)
        return (verdict){0};
    if (trip->acted_at == self->now || seen.body->vitals.breath > 0)
        trip->promise.due_at += 1 / self->source->tick_rate;
    signs_give_share(SIGN_LATENESS, 0, self->now - trip->promise.made_at,
                     trip->promise.due_at - trip->promise.made_at);
    if (self->now <= trip->promise.due_at || trip->agent->algorithm == NAV_ALGORITHM_BFS)
        return (verdict){0};
    verdict found = onlooker_accuse(self, trip, FINDING_INVARIANT, "late");
    verdict_say(&found,
                "is still on its way, and has had %g times as long as its model promised at %g s",
                LATE_FACTOR, trip->promise.made_at);
    return found;
}

/* Whatever holds it up, it must go on or say that it cannot. */
static verdict judge_standstill(const onlooker *self, const watched_trip *trip, agent_view seen)
{
    double timeout = trip->agent->blocked_timeout;
    double since = fmax(fmax(trip->still.since, trip->acted_at), onlooker_disturbed_at(self, trip));
    since = fmax(since, trip->recovered_at);
    bool may_wait = seen.state->status == NAV_STATUS_WAITING;
    signs_give_share(SIGN_STANDSTILL, seen.state->status, self->now - since,
                     timeout + PATIENCE_MARGIN);
    if ((may_wait && timeout == 0) || self->now - since <= timeout + PATIENCE_MARGIN)
        return (verdict){0};
    verdict found = onlooker_accuse(self, trip, FINDING_INVARIANT, "never gives up");
    verdict_say(&found, "has stood for %.3g s, and is still %s", self->now - since,
                nav_status_name(seen.state->status));
    return found;
}

/* ---- Health ---- */

static bool has_way_to_air(const onlooker *self, const watched_trip *trip, nav_vec3 from)
{
    trial in;
    if (!onlooker_open_trial(self, trip, &in))
        return false;
    nav_search_def query = trial_query(&in, NAV_ALGORITHM_DIJKSTRA, from, NULL, 0);
    query.find_air = query.avoid_obstacles = query.no_actions = true;
    return trial_search(&in, &in.model, query).status == NAV_SEARCH_FOUND;
}

static verdict judge_health(const onlooker *self, const watched_trip *trip, agent_view seen)
{
    double damage = seen.body->vitals.damage;
    bool is_promised = trip->promise.made_at > onlooker_disturbed_at(self, trip);
    if (damage <= trip->body.vitals.damage)
        return (verdict){0};
    bool drowns_waiting = trip->waiting_since >= 0 && self->now - trip->waiting_since > SETTLING &&
                          seen.body->vitals.breath > 0 && trip->in_company_at < trip->waiting_since;
    if (drowns_waiting ? !has_way_to_air(self, trip, seen.body->position)
                       : !is_promised || damage <= trip->promise.damage)
        return (verdict){0};
    verdict found = onlooker_accuse(self, trip, FINDING_INVARIANT,
                                    drowns_waiting ? "drowns waiting" : "needless damage");
    if (drowns_waiting)
        verdict_say(&found, "has run out of air while it waits, and has not gone for more");
    else
        verdict_say(&found, "has lost %g health, though it had a route that takes %g", damage,
                    trip->promise.damage);
    return found;
}

verdict conduct_judge(const onlooker *self, watched_trip *trip, agent_view seen)
{
    verdict found = judge_standstill(self, trip, seen);
    if (!found.kind)
        found = judge_health(self, trip, seen);
    if (!found.kind && knows_its_world(self, trip))
        found = judge_route(self, trip, seen);
    if (!found.kind && was_calm_by(self, trip, self->now) && knows_its_world(self, trip))
        found = judge_pace(self, trip, seen);
    return found;
}

/* ---- Events ---- */

static size_t count_failures_at(const watched_trip *trip, const nav_event *stall)
{
    size_t count = 0;
    for (size_t i = 0; i < trip->failures.count; i++)
        count += trip->failures.items[i].move.kind == stall->move.kind &&
                 same_stance(trip->failures.items[i].from, stall->from) &&
                 same_stance(trip->failures.items[i].move.to, stall->move.to);
    return count;
}

/* A step onto the graph or off it has no other to take its place, and a link deserves more tries.
 */
static bool can_be_shunned(const onlooker *self, const watched_trip *trip, const nav_event *stall)
{
    trial in;
    return stall->move.kind < NAV_MOVE_SHORTCUT && !same_stance(stall->from, stall->move.to) &&
           onlooker_open_trial(self, trip, &in) &&
           has_stance_at(in.model.graph, stall->from.position) &&
           has_stance_at(in.model.graph, stall->move.to.position);
}

/* Searches go round no platform, and a rider takes an obstacle at either end for a door. */
static bool is_held_up_by_platform(const onlooker *self, const watched_trip *trip,
                                   nav_move_kind move)
{
    bool has_platform = false;
    for (size_t i = 0; i < self->source->obstacles.count; i++)
        has_platform |= self->source->obstacles.items[i].platform;
    nav_body_def body = scenario_body_to_nav(self->source, trip->agent->body);
    nav_box around = box_grown(nav_body_box(&body, trip->body.position), TOUCHING);
    around.min.y += move == NAV_MOVE_RIDE ? 2 * TOUCHING : 0; /* clear of the deck */
    return (move == NAV_MOVE_RIDE && has_event_of(self->source, SCENARIO_EVENT_STOP)) ||
           (has_platform && nav_solids_near(self->sim->world, around, (nav_solid){0}, NULL, 0) > 0);
}

static verdict judge_stall(const onlooker *self, watched_trip *trip, const nav_event *stall)
{
    trip->promise.made_at = -1; /* if this stall is no fault, then nor is the time that it took */
    bool has_cause = trip->was_crowded_out || is_held_up_by_platform(self, trip, stall->move.kind);
    bool is_needless =
        !has_cause && was_calm_by(self, trip, trip->leg_began_at) && knows_its_world(self, trip);
    if (!is_needless &&
        (count_failures_at(trip, stall) <= TRIES_OF_A_MOVE || !can_be_shunned(self, trip, stall)))
        return (verdict){0};
    verdict found =
        onlooker_accuse(self, trip, FINDING_INVARIANT, is_needless ? "stalls" : "never learns");
    verdict_say(&found, "stalls as it %s %s, %s", word_move(stall->move.kind),
                word_span(self->sim->world, stall->from.position, stall->move.to.position).text,
                is_needless ? "though nothing has disturbed it" : "for the third time");
    return found;
}

/* A search may take many ticks, in which a body may drift, fall or be pushed aside. */
static verdict judge_setting_off(const onlooker *self, const watched_trip *trip, agent_view seen)
{
    nav_vec3 start = seen.path.count ? seen.path.moves[0].to.position : seen.body->position;
    /* On that very tick it may have been teleported, or have set off over a link. */
    double stray =
        fmin(level_distance(start, trip->body.position),
             level_distance(start, seen.body->position) - seen.def->speed / seen.def->tick_rate);
    if (seen.def->acceleration > 0) { /* a vehicle's route starts where it can stop */
        double speed = trip->body.pace * seen.def->tick_rate;
        stray -= speed * speed / (2 * seen.def->acceleration);
    }
    if (!trip->body.grounded || trip->body.wet || trip->in_company_at >= 0 || stray <= STRAY_RANGE)
        return (verdict){0};
    verdict found = onlooker_accuse(self, trip, FINDING_INVARIANT, "route from elsewhere");
    verdict_say(&found, "takes a route that starts at %s",
                word_point(self->sim->world, start).text);
    return found;
}

/* However many long searches there are, each agent in the queue has short tries that double. */
static verdict judge_first_wait(const onlooker *self, const watched_trip *trip)
{
    const scenario *source = self->source;
    if (!source->budget || trip->goal->kind != SCENARIO_GOAL_TO || trip->routes > 1 ||
        scenario_algorithm(source, trip->agent) != NAV_ALGORITHM_ASTAR ||
        onlooker_disturbed_at(self, trip) >= 0 || source->obstacles.count || source->threats.count)
        return (verdict){0};
    nav_search_result plan = onlooker_plan(self, trip, trip->start, trip->used);
    double slots = nav_crowd_defaults(self->sim->world).search_slots;
    double queue = fmax(1, (double)source->agents.count - slots);
    double tries = fmax(FIRST_TRY, 4 * (double)plan.expanded) * queue;
    double allowed = 2 * (slots * FIRST_TRY + TRY_SHARE * tries) / source->budget + slots;
    double waited = (self->now - trip->began_at) * source->tick_rate;
    signs_give_share(SIGN_QUEUE, 0, waited, allowed);
    if (plan.status != NAV_SEARCH_FOUND || waited <= allowed)
        return (verdict){0};
    verdict found = onlooker_accuse(self, trip, FINDING_INVARIANT, "starved");
    verdict_say(&found, "has waited %.0f ticks for a search of %u units, on a budget of %d", waited,
                (unsigned)plan.expanded, source->budget);
    return found;
}

static const char *why_too_soon(const onlooker *self, const watched_trip *trip, agent_view seen,
                                const nav_event *end)
{
    bool was_barred = end->status == NAV_STATUS_BLOCKED && end->reason == NAV_REASON_WAY_BARRED;
    double tick = 1 / self->source->tick_rate;
    if (was_barred && end->hit.kind == NAV_HIT_OBSTACLE && seen.body->grounded &&
        !seen.def->effects.levitation &&
        self->now - trip->began_at + 2 * tick < trip->agent->blocked_timeout)
        return "before its blocked_timeout";
    if (end->reason == NAV_REASON_TOO_MANY_RECOVERIES && trip->failures.count <= RECOVERY_ALLOWANCE)
        return "before it has used up its recoveries";
    if (end->reason == NAV_REASON_NO_OTHER_WAY && trip->failures.count == 1 &&
        onlooker_plan(self, trip, seen.body->position, seen.body->vitals).status ==
            NAV_SEARCH_FOUND)
        return "without a second try at the only way";
    return NULL;
}

verdict conduct_judge_event(const onlooker *self, watched_trip *trip, agent_view seen,
                            const nav_event *event)
{
    if (event->kind == NAV_EVENT_STALLED)
        return judge_stall(self, trip, event);
    if (event->kind == NAV_EVENT_ROUTE) {
        trip->routes++;
        verdict found = judge_setting_off(self, trip, seen);
        return found.kind ? found : judge_first_wait(self, trip);
    }
    const char *haste =
        event->kind == NAV_EVENT_FINISHED ? why_too_soon(self, trip, seen, event) : NULL;
    if (!haste)
        return (verdict){0};
    verdict found = onlooker_accuse(self, trip, FINDING_INVARIANT, "gives up early");
    verdict_say(&found, "ends %s %s", nav_status_name(event->status), haste);
    return found;
}
