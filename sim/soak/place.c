#include "sim/soak/place.h"

#include "replay/explain/explain.h"
#include "sim/outside/binding.h"

#include <stdlib.h>

nav_vec3 place_of_incident(const text *replay_bytes, const agent_result *agent)
{
    problem why;
    replay *recording = replay_parse(replay_bytes->bytes, replay_bytes->size, "its replay", &why);
    incident first;
    bool has_one =
        recording && explain_first_failure(recording, &first) && first.actor != REPLAY_NO_ACTOR;
    replay_close(recording);
    return has_one ? first.position : agent->position;
}

/* `way` has two points at least, and `who` has no route from its first to its last. */
static nav_vec3 find_break(const traveller *who, scenario_points way)
{
    const nav_vec3 *points = way.items;
    size_t served = 1, refused = way.count - 1;
    if (!trip_has_route(who, (trip){points[0], points[1]}))
        return points[0];
    if (!trip_has_route(who, (trip){points[refused - 1], points[refused]}))
        return points[refused];
    while (served + 1 < refused) {
        size_t middle = (served + refused) / 2;
        *(trip_has_route(who, (trip){points[0], points[middle]}) ? &served : &refused) = middle;
    }
    return points[served];
}

nav_vec3 place_of_refusal(const traveller *who, const traveller *guide, trip refused)
{
    nav_stance start;
    if (!nav_graph_locate(guide->graph, refused.from, &start))
        return refused.from;
    problem cannot;
    if (who->graph == guide->graph || !graph_can_plan(who->graph, &cannot))
        return refused.to;
    scenario_points way = trip_way(guide, refused);
    nav_vec3 place = way.count > 1 ? find_break(who, way) : refused.to;
    free(way.items);
    return place;
}
