#include "replay/base/memory.h"
#include "tests/support/check.h"
#include "tests/support/grids.h"

enum { ROOM = 16 }; /* with one of its walls */

/* Square rooms, with a door of `door` cells in the middle of each wall between two. */
static nav_world *create_rooms(int32_t across, int32_t door)
{
    int32_t side = across * ROOM - 1, jamb = (ROOM - 1 - door) / 2;
    nav_world *world = grid_create_open(side, side);
    for (int32_t wall = ROOM - 1; wall < side; wall += ROOM) {
        nav_world_paint(world, (nav_cell){wall, 0, 0}, (nav_cell){wall, 0, side}, '@');
        nav_world_paint(world, (nav_cell){0, 0, wall}, (nav_cell){side, 0, wall}, '@');
        for (int32_t at = jamb; at < side; at += ROOM) {
            nav_world_paint(world, (nav_cell){wall, 0, at}, (nav_cell){wall, 0, at + door - 1},
                            '.');
            nav_world_paint(world, (nav_cell){at, 0, wall}, (nav_cell){at + door - 1, 0, wall},
                            '.');
        }
    }
    return world;
}

TEST(rooms_are_areas_and_doors_are_chokepoints)
{
    for (int32_t door = 1; door <= 5; door += 2) {
        nav_world *world = create_rooms(3, door);
        nav_world_paint(world, (nav_cell){20, 0, 20}, (nav_cell){20, 0, 20}, '@'); /* a pillar */
        nav_graph *graph = grid_graph_for(world, 0.3, 0);
        nav_areas areas;
        assert_int_equal(nav_graph_areas(graph, &areas), NAV_OK);
        assert_int_equal(areas.area_count, 9);
        assert_int_equal(areas.chokepoint_count, 12);
        for (uint32_t i = 0; i < areas.chokepoint_count; i++) {
            const nav_chokepoint *found = &areas.chokepoints[i];
            double x = fmod(found->middle.x, ROOM), z = fmod(found->middle.z, ROOM);
            assert_near(fmin(x, z), 7.5, 0);
            assert_near(fmax(x, z), ROOM - 0.5, 1);
            assert_near(found->width, door, 0.3);
        }
        nav_world_paint(world, (nav_cell){0, 0, 0}, (nav_cell){3 * ROOM, 0, 3 * ROOM}, '.');
        assert_int_equal(nav_graph_areas(graph, &areas), NAV_OK);
        assert_int_equal(areas.area_count, 1);
        nav_graph_destroy(graph);
        nav_world_destroy(world);
    }
}

static void add_trouble(nav_world *world, nav_random *random)
{
    for (int i = 0; i < 6; i++) {
        grid_paint_any(world, random, 6, i % 2 ? '@' : 'S');
        nav_threat_def def = nav_threat_defaults();
        def.position = grid_any_centre(world, random);
        def.radius = 1 + 7 * nav_random_unit(random);
        nav_threat threat;
        assert_int_equal(nav_threat_add(world, &def, &threat), NAV_OK);
    }
    nav_vec3 at = grid_any_centre(world, random);
    nav_solid solid;
    nav_solid_add(world, NAV_SOLID_OBSTACLE, (nav_box){at, {at.x + 30, 1, at.z + 0.2}}, 0, &solid);
}

static void check_moves(nav_world *world, double radius, nav_path path)
{
    nav_body_def body = nav_body_defaults(NAV_WORLD_GRID);
    body.radius = radius;
    for (uint32_t i = 1; i < path.count; i++) {
        nav_vec3 from = path.moves[i - 1].to.position, to = path.moves[i].to.position;
        assert_true(nav_distance(from, to) > 0 && nav_distance(from, to) < 1.5);
        assert_false(nav_world_exposure(world, &body, from, to).threat.kind);
        nav_vec3 step = {to.x - from.x, 0, to.z - from.z};
        assert_false(nav_world_sweep(world, nav_body_box(&body, from), step).kind);
    }
}

static nav_search_result run_in_slices(nav_search *search, nav_graph *graph,
                                       const nav_search_def *def)
{
    assert_int_equal(nav_search_begin(search, graph, def), NAV_OK);
    while (nav_search_advance(search, 3) == NAV_SEARCH_RUNNING)
        continue;
    return nav_search_finish(search);
}

TEST(areas_and_the_existence_check_find_every_route_among_threats_and_obstacles)
{
    nav_random random = {11};
    nav_search *search = must(nav_search_create(NULL));
    int found = 0, missing = 0;
    double excess = 0;
    for (int trial = 0; trial < 24; trial++) {
        double radius = trial % 3 ? 0.3 : 0.9;
        nav_world *world = create_rooms(5, 2 + trial % 5);
        nav_graph *graph = grid_graph_for(world, radius, 0);
        add_trouble(world, &random);
        for (int trip = 0; trip < 12; trip++) {
            nav_vec3 goal = grid_any_centre(world, &random);
            nav_search_def def = grid_trip(grid_any_centre(world, &random), &goal);
            def.avoid_obstacles = true;
            nav_search_result best = nav_search_run(search, graph, &def);
            nav_cost least = nav_path_cost(best.path);
            assert_int_equal(nav_search_exists(search, graph, &def), best.status);
            def.algorithm = NAV_ALGORITHM_AREAS;
            nav_search_result sliced = run_in_slices(search, graph, &def);
            nav_cost cost = nav_path_cost(sliced.path);
            nav_search_result whole = nav_search_run(search, graph, &def);
            assert_int_equal(whole.status, best.status);
            assert_int_equal(whole.expanded, sliced.expanded);
            assert_int_equal(nav_path_cost(whole.path), cost);
            check_moves(world, radius, whole.path);
            ++*(best.status == NAV_SEARCH_FOUND ? &found : &missing);
            excess +=
                best.status == NAV_SEARCH_FOUND && least ? (double)cost / (double)least - 1 : 0;
        }
        nav_graph_destroy(graph);
        nav_world_destroy(world);
    }
    assert_true(found > 100 && missing > 30);
    assert_true(excess / found < 0.03);
    nav_search_destroy(search);
}

/* So many that most ways are barely open or barely shut, some by a threat that clips one move. */
static void add_swarm(nav_world *world, nav_random *random, int count, double largest)
{
    for (int i = 0; i < count; i++) {
        nav_threat_def def = nav_threat_defaults();
        def.position = grid_any_centre(world, random);
        def.position.x += nav_random_below(random, 4) / 4.0;
        def.position.y = nav_random_below(random, 8) ? 0 : 3 * nav_random_unit(random);
        def.position.z += nav_random_unit(random);
        def.radius = 0.05 + largest * nav_random_unit(random);
        assert_int_equal(nav_threat_add(world, &def, &(nav_threat){0}), NAV_OK);
    }
}

TEST(the_existence_check_is_exact_in_a_swarm_of_threats)
{
    static const nav_diagonals rules[] = {NAV_DIAGONALS_SWEPT, NAV_DIAGONALS_NONE};
    nav_random random = {5};
    nav_search *search = must(nav_search_create(NULL));
    int found = 0, shut = 0;
    for (int trial = 0; trial < 60; trial++) {
        nav_world *world = grid_create_open(30 + trial % 4, 46);
        for (int i = 0; i < 10; i++)
            grid_paint_any(world, &random, 4, '@');
        add_swarm(world, &random, trial % 5 ? 520 : 70, trial % 5 ? 0.6 : 3);
        nav_graph_def graph_def = nav_graph_defaults(world);
        graph_def.body.radius = trial % 3 ? 0.2 : 0.55;
        graph_def.body.radius_z = 0.15;
        graph_def.model.diagonals = rules[trial % 2];
        nav_graph *graph = must(nav_graph_create(&graph_def));
        for (int trip = 0; trip < 40; trip++) {
            nav_vec3 goal = grid_any_centre(world, &random);
            nav_search_def def = grid_trip(grid_any_centre(world, &random), &goal);
            nav_search_result best = nav_search_run(search, graph, &def);
            assert_int_equal(nav_search_exists(search, graph, &def), best.status);
            found += best.status == NAV_SEARCH_FOUND;
            shut += best.status != NAV_SEARCH_FOUND && best.expanded > 0;
        }
        nav_graph_destroy(graph);
        nav_world_destroy(world);
    }
    assert_in_range(found, 200, 2400);
    assert_in_range(shut, 200, 2400);
    nav_search_destroy(search);
}

TEST(areas_skips_the_rooms_between_and_needs_no_search_to_say_no)
{
    nav_world *world = create_rooms(8, 3);
    nav_graph *graph = grid_graph_for(world, 0.3, 0);
    nav_search *search = must(nav_search_create(NULL));
    nav_world_paint(world, (nav_cell){63, 0, 0}, (nav_cell){63, 0, 110}, '@');
    nav_vec3 goal = {125.5, 0, 7.5};
    nav_search_def def = grid_trip((nav_vec3){1.5, 0, 1.5}, &goal);
    uint64_t plain = nav_search_run(search, graph, &def).expanded;
    def.algorithm = NAV_ALGORITHM_AREAS;
    assert_true(nav_search_run(search, graph, &def).expanded < plain / 2);

    nav_world_paint(world, (nav_cell){111, 0, 0}, (nav_cell){111, 0, 127}, '@');
    nav_search_result none = nav_search_run(search, graph, &def);
    assert_int_equal(none.status, NAV_SEARCH_UNREACHABLE);
    assert_int_equal(none.expanded, 0);
    def.partial = true;
    nav_path nearest = nav_search_run(search, graph, &def).path;
    assert_near(nav_distance(nearest.moves[nearest.count - 1].to.position, goal), 15, 0);
    nav_search_destroy(search);
    nav_graph_destroy(graph);
    nav_world_destroy(world);
}

TEST(an_edit_in_the_middle_of_a_search_is_taken_in)
{
    nav_world *world = create_rooms(4, 3);
    nav_graph *graph = grid_graph_for(world, 0.3, 0);
    nav_search *search = must(nav_search_create(NULL));
    nav_vec3 goal = {60.5, 0, 7.5};
    nav_search_def def = grid_trip((nav_vec3){1.5, 0, 7.5}, &goal);
    def.algorithm = NAV_ALGORITHM_AREAS;
    nav_search_begin(search, graph, &def);
    assert_int_equal(nav_search_advance(search, 20), NAV_SEARCH_RUNNING);
    nav_world_paint(world, (nav_cell){31, 0, 0}, (nav_cell){31, 0, 40}, '@');
    assert_int_equal(nav_search_advance(search, UINT64_MAX), NAV_SEARCH_FOUND);
    check_moves(world, 0.3, nav_search_finish(search).path);
    nav_search_destroy(search);
    nav_graph_destroy(graph);
    nav_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rooms_are_areas_and_doors_are_chokepoints),
        cmocka_unit_test(
            areas_and_the_existence_check_find_every_route_among_threats_and_obstacles),
        cmocka_unit_test(the_existence_check_is_exact_in_a_swarm_of_threats),
        cmocka_unit_test(areas_skips_the_rooms_between_and_needs_no_search_to_say_no),
        cmocka_unit_test(an_edit_in_the_middle_of_a_search_is_taken_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
