/* A quarry that moves need not be caught. But for as long as there is a way to it and nothing else
 * changes, its pursuer must keep after it, and one that is much the quicker must get there. */
#include "replay/base/vector.h"
#include "sim/oracle/onlooker.h"
#include "sim/run/label.h"

#include <math.h>

#define SAMPLE_SECONDS 0.25
#define OUT_OF_RANGE 1.0 /* beyond the goal's distance */
#define IDLE_MARGIN 2.0  /* seconds, beyond its repath_interval */
#define SLOW_SHARE 0.4   /* of the pursuer's speed */
#define CATCH_FACTOR 4.0 /* times the longest that the way to the quarry has been... */
#define CATCH_MARGIN 4.0 /* ...and these seconds more */
#define GAME_WALK 4.3
#define SETTLED 1.0 /* seconds for which a quarry is still before its pursuer gives up */

static void begin_afresh(const onlooker *self, watched_trip *trip)
{
    trip->chase.since = self->now;
    trip->chase.longest_way = trip->chase.quarry_travel = 0;
}

/* False unless the agent is out of range, and has a way there that needs no hands. */
static bool sample_way(const onlooker *self, watched_trip *trip, agent_view seen)
{
    if (nav_distance(seen.body->position, trip->quarry.at) <= trip->goal->distance + OUT_OF_RANGE)
        return false;
    bool is_aloft = !nav_body_supported(seen.body) || !nav_body_supported(seen.quarry);
    if (self->now - trip->chase.sampled_at < SAMPLE_SECONDS ||
        (is_aloft && self->now - trip->chase.sampled_at < 4 * SAMPLE_SECONDS))
        return true;
    trip->chase.sampled_at = self->now;
    nav_search_result plan = onlooker_plan(self, trip, seen.body->position, seen.body->vitals);
    if (plan.status != NAV_SEARCH_FOUND || path_acts(plan.path))
        return false;
    trip->chase.longest_way =
        fmax(trip->chase.longest_way, plan_ticks(plan, seen.def) / seen.def->tick_rate);
    return true;
}

static verdict judge_idleness(const onlooker *self, const watched_trip *trip)
{
    double idle = self->now - fmax(trip->chase.since, trip->still.since);
    signs_give_share(SIGN_CHASE, 0, idle, trip->goal->repath_interval + IDLE_MARGIN);
    if (idle <= trip->goal->repath_interval + IDLE_MARGIN)
        return (verdict){0};
    verdict found = onlooker_accuse(self, trip, FINDING_STRANDED, "idle in pursuit");
    verdict_say(&found, "has stood for %.3g s, though it has had a route to %s all the while", idle,
                trip->goal->quarry);
    return found;
}

static verdict judge_gain(const onlooker *self, const watched_trip *trip, agent_view seen)
{
    double chased = self->now - trip->chase.since;
    double speed = seen.def->speed > 0 ? seen.def->speed : GAME_WALK;
    signs_give_share(SIGN_CHASE, 1, chased, CATCH_FACTOR * trip->chase.longest_way + CATCH_MARGIN);
    if (chased <= CATCH_FACTOR * trip->chase.longest_way + CATCH_MARGIN ||
        trip->chase.quarry_travel > SLOW_SHARE * speed * chased)
        return (verdict){0};
    verdict found = onlooker_accuse(self, trip, FINDING_STRANDED, "outrun");
    verdict_say(&found,
                "has not caught %s in %.3g s, though that has gone only %.3g, and was never more "
                "than %.3g s away",
                trip->goal->quarry, chased, trip->chase.quarry_travel, trip->chase.longest_way);
    return found;
}

/* Ours plans again every repath_interval. A dive is seen to its end first. */
static verdict judge_planning(const onlooker *self, watched_trip *trip, agent_view seen)
{
    bool could_plan =
        seen.body->grounded && !seen.body->wet && seen.state->activity <= NAV_ACTIVITY_MOVING;
    if (seen.state->repaths != trip->chase.plans || trip->chase.since == self->now) {
        trip->chase.plans = seen.state->repaths;
        trip->chase.planned_for = trip->quarry.at;
        trip->chase.unplanned_for = 0;
    } else if (could_plan &&
               nav_distance(trip->chase.planned_for, trip->quarry.at) > OUT_OF_RANGE) {
        trip->chase.unplanned_for += 1 / self->source->tick_rate;
    }
    if (scenario_model_is_external(trip->agent->model) ||
        trip->chase.unplanned_for <= trip->goal->repath_interval + IDLE_MARGIN / 2)
        return (verdict){0};
    verdict found = onlooker_accuse(self, trip, FINDING_INVARIANT, "stale pursuit");
    verdict_say(&found, "has made no new plan for %.3g s since %s left %s",
                trip->chase.unplanned_for, trip->goal->quarry,
                word_point(self->sim->world, trip->chase.planned_for).text);
    return found;
}

verdict chase_judge(const onlooker *self, watched_trip *trip, agent_view seen)
{
    trip->chase.quarry_travel += nav_distance(trip->chase.last_seen, trip->quarry.at);
    trip->chase.velocity = vec3_subtract(trip->quarry.at, trip->chase.last_seen);
    trip->chase.last_seen = trip->quarry.at;
    trip->chase.moved_at = trip->quarry.since;
    if (trip->began_at == self->now || onlooker_disturbed_at(self, trip) >= self->now ||
        (trip->acted_at == self->now &&
         (seen.state->status != NAV_STATUS_MOVING || seen.state->move == NAV_MOVE_NONE ||
          seen.state->move == NAV_MOVE_RIDE)) ||
        seen.state->controls.action.kind || !trip->agent->auto_repath ||
        run_count_obstacles(self->run).unseen || !sample_way(self, trip, seen))
        begin_afresh(self, trip);
    verdict found = judge_planning(self, trip, seen);
    if (!found.kind)
        found = judge_idleness(self, trip);
    return found.kind ? found : judge_gain(self, trip, seen);
}

/* How far the end of its new route lies behind a quarry that has gone straight on since before it
 * planned, and that it is to cut off. */
static double lag_of_aim(const onlooker *self, const watched_trip *trip, agent_view seen)
{
    nav_vec3 step = vec3_subtract(trip->quarry.at, trip->chase.last_seen);
    double pace = nav_distance(step, (nav_vec3){0});
    if (trip->goal->kind != SCENARIO_GOAL_TO_ENTITY || pace == 0 || self->source->budget ||
        nav_distance(step, trip->chase.velocity) > pace / 100 || self->source->threats.count)
        return 0;
    return vec3_dot(vec3_subtract(trip->quarry.at, seen.state->standing), step) / pace - 2 * pace;
}

static const char *why_too_soon(const onlooker *self, const watched_trip *trip, nav_status status)
{
    double tick = 1 / self->source->tick_rate;
    if (status == NAV_STATUS_UNREACHABLE && trip->goal->kind == SCENARIO_GOAL_FOLLOW)
        return "though it is to follow until its time is up";
    if (status == NAV_STATUS_UNREACHABLE && trip->chase.moved_at > fmax(0, self->now - SETTLED / 2))
        return "while its quarry still moves";
    if (status == NAV_STATUS_TIMEOUT &&
        self->now - trip->began_at + 2 * tick < trip->goal->duration)
        return "before its time is up";
    return NULL;
}

verdict chase_judge_event(const onlooker *self, const watched_trip *trip, agent_view seen,
                          const nav_event *event)
{
    verdict found = {0};
    const char *haste =
        event->kind == NAV_EVENT_FINISHED ? why_too_soon(self, trip, event->status) : NULL;
    double lag = event->kind == NAV_EVENT_ROUTE ? lag_of_aim(self, trip, seen) : 0;
    if (haste) {
        found = onlooker_accuse(self, trip, FINDING_INVARIANT, "gives up the chase");
        verdict_say(&found, "ends %s %s", nav_status_name(event->status), haste);
    } else if (lag > trip->goal->distance + OUT_OF_RANGE && !path_acts(seen.path)) {
        found = onlooker_accuse(self, trip, FINDING_INVARIANT, "aims behind");
        verdict_say(&found, "makes for %s, which %s has left %.3g behind",
                    word_point(self->sim->world, seen.state->standing).text, trip->goal->quarry,
                    lag);
    }
    return found;
}
