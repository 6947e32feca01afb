/* Where nothing changes, an agent that starts clear of forbidden ground stays clear, and one that
 * starts on it leaves by the shortest way. */
#include "sim/judge/judge.h"
#include "sim/oracle/onlooker.h"
#include "sim/oracle/overlay.h"

#include <math.h>

#define ESCAPE_FACTOR 2.0 /* times what its model promises... */
#define ESCAPE_MARGIN 0.9 /* ...and these seconds more */
#define STILL_RANGE 0.5   /* in height, which is more than a swimmer sinks... */

enum { STILL_TICKS = 10 }; /* ...in this time */

/* One that starts in mid-air or in a lift, or levitates, is carried off, whatever it does. */
static bool can_keep_still(const trial *in, nav_vec3 feet)
{
    nav_body body = nav_body_at(in->world, &in->body, feet);
    for (int tick = 0; tick < STILL_TICKS; tick++)
        judge_step(in->world, &in->body, (nav_solid){0}, &body, (nav_controls){0});
    return fabs(body.position.y - feet.y) <= STILL_RANGE && !in->body.effects.levitation;
}

/* The seconds that it may spend under a threat. */
static double allowance(const onlooker *self, const watched_trip *trip)
{
    const scenario_agent *agent = trip->agent;
    trial in;
    if (!onlooker_open_trial(self, trip, &in))
        return INFINITY;
    if (!can_keep_still(&in, agent->at))
        return INFINITY;
    if (!nav_world_exposure(in.world, &in.body, agent->at, agent->at).threat.kind)
        return 0;
    if (scenario_model_is_external(agent->model) || agent->script.text || agent->start_time > 0 ||
        self->source->budget || onlooker_disturbed_at(self, trip) >= 0 || agent->goals.count != 1)
        return INFINITY;
    nav_search_def query = trial_query(&in, NAV_ALGORITHM_DIJKSTRA, agent->at, NULL, 0);
    query.escape = true;
    query.caution = scenario_caution(agent);
    nav_search_result plan = trial_search(&in, &in.model, query);
    return plan.status == NAV_SEARCH_FOUND
               ? ESCAPE_FACTOR * plan_ticks(plan, &in.body) / self->source->tick_rate +
                     ESCAPE_MARGIN
               : INFINITY;
}

verdict caution_judge(const onlooker *self, const watched_trip *trip, const run_result *result)
{
    const scenario_agent *agent = trip->agent;
    double exposed = result->agents.items[trip - self->trips].under_threat;
    if (exposed == 0 || onlooker_changed_at(self) >= 0 || self->source->obstacles.count ||
        trip->has_gone_for_air || agent->inputs.count ||
        scenario_caution(agent).active != NAV_THREATS_FORBIDDEN)
        return (verdict){0};
    overlay placed = {.world = self->sim->world};
    overlay_add_threats(&placed, self->source->threats);
    double allowed = allowance(self, trip);
    overlay_remove(&placed);
    if (exposed <= allowed)
        return (verdict){0};
    verdict found =
        verdict_of(FINDING_INVARIANT, allowed > 0 ? "stays under threat" : "under threat");
    verdict_say(&found, "%s %s threats that never move, and spends %g s under one", agent->id,
                allowed > 0 ? "has a short way out of" : "starts clear of", exposed);
    return found;
}
