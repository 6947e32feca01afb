#include "sim/oracle/cells.h"

#include "sim/oracle/attempt.h"
#include "sim/outside/binding.h"

#include <math.h>
#include <string.h>

static const char FLOOR[] =
    "{\"world\": {\"fill\": [{\"from\": [0,0,0], \"to\": [9,0,9], \"block\": \"stone\"}]}}";

/* A body that makes for the centre of the corner's cell passes out of reach of the corner. */
static const nav_vec3 START = {2.5, 1, 2.5}, CORNER = {6.98, 1, 6.02};

bool is_at_cell_centre(nav_vec3 place)
{
    return place.x - floor(place.x) == 0.5 && place.z - floor(place.z) == 0.5;
}

static bool routes_to_corner(const nav_pathfinder *outside)
{
    nav_trip trip = {START, &CORNER, 1, .distance = PILOT_GOAL_DISTANCE};
    nav_way way = outside->route(outside->user, &trip);
    for (uint32_t i = 0; i < way.count; i++)
        if (is_at_cell_centre(way.points[i]) && nav_distance(way.points[i], START) > 0)
            return false;
    return way.target >= 0 && way.count > 0 &&
           nav_distance(way.points[way.count - 1], CORNER) <= trip.distance;
}

static bool moves_off_centre(const nav_pathfinder *outside)
{
    nav_steps moves = outside->moves(outside->user, START);
    for (uint32_t i = 0; i < moves.count; i++)
        if (!is_at_cell_centre(moves.steps[i].to))
            return true;
    return false;
}

/* A plan shows more than steering does, to which an adapter may add a last step of its own. */
static bool thinks_in_points(const trial *in)
{
    const nav_pathfinder *outside = nav_graph_pathfinder(in->model.graph);
    if (outside->route)
        return routes_to_corner(outside);
    if (outside->moves)
        return moves_off_centre(outside);
    return attempt_trip(in, &in->model, START, CORNER).made.arrived;
}

bool thinks_in_cells(const scenario_model *model, nav_physics physics)
{
    problem why;
    pathfinder *outside = pathfinder_of_model(model, NAV_WORLD_BLOCKS, &why);
    if (!outside || outside->hello.declares_cells)
        return outside && outside->hello.thinks_in_cells;

    bool had_promised = outside->has_promised;
    simulator *sim = simulator_create();
    scenario source;
    trial in;
    bool laid = scenario_parse("floor", FLOOR, strlen(FLOOR), &source, &why);
    source.world.physics.rules = physics;
    scenario_body body = bodies_plainest(&outside->hello.bodies, &source);
    bool in_points =
        laid && simulator_load(sim, &source, &why) &&
        trial_open(&in, sim, scenario_body_to_nav(&source, body), model, model, &why) &&
        thinks_in_points(&in);
    scenario_free(&source);
    simulator_destroy(sim);

    /* Only the trips are judged. If it misbehaves on those too, they will say so. */
    outside->has_promised = had_promised;
    outside_clear_misbehaviour();
    return !in_points;
}
