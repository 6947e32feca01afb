/* A body's own terrain is the same as a grid that has those costs. */
#include "replay/base/memory.h"
#include "tests/support/check.h"
#include "tests/support/grids.h"

static const nav_terrain TERRAINS[] = {
    {"W", {1}}, {".W", {0, 1}}, {"S", {0}}, {"SW", {0.25, 2}}, {".", {5}}};

static nav_world *grid_with_costs(const nav_world *world, const nav_terrain *own)
{
    nav_grid_def def = *nav_world_grid(world);
    for (size_t i = 0; own->letters[i]; i++)
        def.costs[own->letters[i]] = own->costs[i];
    return must(nav_world_create_grid(&def));
}

/* -1 if there is no route. */
static nav_cost cost_by(nav_search *search, nav_graph *graph, nav_search_def trip)
{
    nav_search_result found = nav_search_run(search, graph, &trip);
    return found.status == NAV_SEARCH_FOUND ? nav_path_cost(found.path) : -1;
}

TEST(every_search_agrees_with_such_a_grid_before_and_after_edits)
{
    nav_search *search = must(nav_search_create(NULL));
    int routes = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        nav_random random = {seed};
        nav_world *world = grid_create_open(24, 18);
        nav_graph_def def = nav_graph_defaults(world);
        def.body.terrain = TERRAINS[seed % COUNT_OF(TERRAINS)];
        def.body.radius = seed % 3 ? 0.3 : 0.8;
        nav_graph *graph = must(nav_graph_create(&def));
        for (int round = 0; round < 3; round++) {
            for (int i = 0; i < 9; i++)
                grid_paint_any(world, &random, i % 3 ? 5 : 14, (uint8_t) "WS@"[i % 3]);
            nav_world *same = grid_with_costs(world, &def.body.terrain);
            nav_graph *plain = grid_graph_for(same, def.body.radius, 0);
            nav_vec3 to = grid_any_centre(world, &random);
            nav_search_def trip = grid_trip(grid_any_centre(world, &random), &to);
            trip.algorithm = NAV_ALGORITHM_DIJKSTRA;
            nav_cost least = cost_by(search, plain, trip);
            routes += least > 0;
            for (trip.algorithm = 0; trip.algorithm < NAV_ALGORITHM_COUNT; trip.algorithm++) {
                nav_cost cost = cost_by(search, graph, trip);
                bool is_exact =
                    trip.algorithm != NAV_ALGORITHM_BFS && trip.algorithm != NAV_ALGORITHM_AREAS;
                assert_true(is_exact || least < 0 ? cost == least : cost >= least);
            }
            nav_graph_destroy(plain);
            nav_world_destroy(same);
        }
        nav_graph_destroy(graph);
        nav_world_destroy(world);
    }
    assert_true(routes > 40);
    nav_search_destroy(search);
}

TEST(land_stops_a_ship_and_hides_nothing_from_it)
{
    nav_world *world = grid_create_open(9, 1);
    nav_world_paint(world, (nav_cell){0}, (nav_cell){2, 0, 0}, 'W');
    nav_world_paint(world, (nav_cell){6, 0, 0}, (nav_cell){6, 0, 0}, 'T');
    nav_body_def ship = nav_body_defaults(NAV_WORLD_GRID);
    ship.terrain = (nav_terrain){".W", {0, 1}};
    nav_body body = nav_body_at(world, &ship, (nav_vec3){0.5, 0, 0.5});
    for (int tick = 0; tick < 40; tick++)
        nav_body_step(world, &ship, (nav_solid){0}, &body, (nav_controls){1, 0, .forward = true});
    assert_near(body.position.x, 2.7, 1e-6);
    nav_vec3 eye = nav_body_eye(&ship, body.position);
    nav_hit hit = nav_body_sight(world, &ship, eye, (nav_vec3){8.5, 0.9, 0.5});
    assert_true(hit.kind == NAV_HIT_WALL && hit.cell.x == 6);
    nav_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_search_agrees_with_such_a_grid_before_and_after_edits),
        cmocka_unit_test(land_stops_a_ship_and_hides_nothing_from_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
