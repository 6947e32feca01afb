#include "replay/base/memory.h"
#include "replay/base/vector.h"
#include "tests/support/check.h"
#include "tests/support/grids.h"

static nav_threat add_threat(nav_world *world, nav_vec3 position, double radius, double memory)
{
    nav_threat_def def = nav_threat_defaults();
    def.position = position;
    def.radius = radius;
    def.memory = memory;
    nav_threat threat;
    assert_int_equal(nav_threat_add(world, &def, &threat), NAV_OK);
    return threat;
}

static nav_vec3 any_point(nav_random *random, double spread)
{
    nav_vec3 point;
    point.x = spread * (nav_random_unit(random) - 0.5);
    point.y = spread * (nav_random_unit(random) - 0.5) / 4;
    point.z = spread * (nav_random_unit(random) - 0.5);
    return point;
}

static double distance_to_box(nav_box box, nav_vec3 point)
{
    return nav_distance(point, (nav_vec3){fmin(fmax(point.x, box.min.x), box.max.x),
                                          fmin(fmax(point.y, box.min.y), box.max.y),
                                          fmin(fmax(point.z, box.min.z), box.max.z)});
}

TEST(a_sweep_meets_a_threat_just_where_some_box_along_it_does)
{
    enum { SAMPLES = 400 };
    nav_world *world = must(nav_world_create_blocks(NULL));
    nav_body_def body = nav_body_defaults(NAV_WORLD_BLOCKS);
    nav_random random = {7};
    int met = 0, missed = 0;
    for (int trial = 0; trial < 2000; trial++) {
        nav_vec3 centre = any_point(&random, 12);
        nav_vec3 from = any_point(&random, 12);
        nav_vec3 to = any_point(&random, 12);
        double radius = 0.1 + 3 * nav_random_unit(&random);
        body.radius = 0.1 + nav_random_unit(&random);
        double nearest = INFINITY;
        for (int i = 0; i <= SAMPLES; i++) {
            nav_vec3 at = vec3_add(from, vec3_scale(vec3_subtract(to, from), (double)i / SAMPLES));
            nearest = fmin(nearest, distance_to_box(nav_body_box(&body, at), centre));
        }
        nav_threat threat = add_threat(world, centre, radius, 0);
        bool meets = nav_world_exposure(world, &body, from, to).threat.kind == NAV_HIT_THREAT;
        if (fabs(nearest - radius) > 0.03)
            assert_int_equal(meets, nearest < radius);
        ++*(meets ? &met : &missed);
        assert_int_equal(nav_threat_remove(world, threat), NAV_OK);
    }
    assert_true(met > 400 && missed > 400);
    nav_world_destroy(world);
}

TEST(each_of_many_threats_is_found_where_it_has_moved_to)
{
    enum { COUNT = 300, SPACING = 128 }; /* so that the bands wrap round, and banks fill up */
    nav_world *world = must(nav_world_create_blocks(NULL));
    nav_body_def body = nav_body_defaults(NAV_WORLD_BLOCKS);
    nav_threat threats[COUNT];
    for (int i = 0; i < COUNT; i++)
        threats[i] = add_threat(world, (nav_vec3){i * SPACING, 0, 0}, 5, 0);
    for (int i = 0; i < COUNT; i++) {
        nav_vec3 before = {i * SPACING, 0, 0}, after = {-i * SPACING, 0, 1024};
        assert_int_equal(nav_threat_move(world, threats[i], after), NAV_OK);
        assert_int_equal(nav_world_exposure(world, &body, before, before).threat.kind, 0);
        assert_near(nav_world_exposure(world, &body, after, after).threat.box.min.x, after.x - 5,
                    0);
    }
    nav_world_destroy(world);
}

TEST(a_trail_has_no_gap_and_fades_from_its_oldest_end)
{
    nav_world *world = must(nav_world_create_blocks(NULL));
    nav_body_def body = nav_body_defaults(NAV_WORLD_BLOCKS);
    nav_threat threat = add_threat(world, (nav_vec3){0, 0, 0}, 2, 20);
    for (int tick = 1; tick <= 200; tick++) {
        nav_threats_age(world, 0.05);
        nav_threat_move(world, threat, (nav_vec3){tick * 0.1, 0, 0});
    }
    nav_threat_remove(world, threat);
    for (int x = 0; x <= 20; x++) {
        nav_vec3 rim = {x, 0, 2 + body.radius - 0.02};
        assert_near(nav_world_exposure(world, &body, rim, rim).memory, 0.5 + x / 40.0, 0.04);
    }
    nav_threats_age(world, 15);
    nav_vec3 start = {0, 0, 0}, end = {20, 0, 0};
    assert_near(nav_world_exposure(world, &body, start, start).memory, 0, 0);
    assert_near(nav_world_exposure(world, &body, end, end).memory, 0.25, 1e-9);
    nav_world_destroy(world);
}

TEST(bad_threats_and_stale_handles_are_refused)
{
    nav_world *world = must(nav_world_create_blocks(NULL));
    nav_threat_def defs[5];
    for (size_t i = 0; i < COUNT_OF(defs); i++)
        defs[i] = nav_threat_defaults();
    defs[0].radius = 0;
    defs[1].position.x = NAN;
    defs[2].memory = -1;
    defs[3].against = 0;
    defs[4].size = 0;
    nav_threat threat = {0};
    for (size_t i = 0; i < COUNT_OF(defs); i++)
        assert_int_equal(nav_threat_add(world, &defs[i], &threat), NAV_ERROR_ARGUMENT);
    assert_int_equal(nav_threat_remove(world, threat), NAV_ERROR_STALE);
    threat = add_threat(world, (nav_vec3){0, 0, 0}, 1, 0);
    assert_int_equal(nav_threat_remove(world, threat), NAV_OK);
    add_threat(world, (nav_vec3){0, 0, 0}, 1, 0);
    assert_int_equal(nav_threat_move(world, threat, (nav_vec3){1, 0, 0}), NAV_ERROR_STALE);
    assert_int_equal(nav_threats_age(world, NAN), NAV_ERROR_ARGUMENT);
    nav_world_destroy(world);
}

TEST(from_inside_a_threat_only_an_escape_finds_a_way)
{
    nav_world *world = grid_create_open(21, 21);
    nav_graph *graph = grid_graph_for(world, 0.3, 0);
    nav_search *search = must(nav_search_create(NULL));
    add_threat(world, (nav_vec3){10.5, 0, 10.5}, 5, 0);
    nav_vec3 goal = {20.5, 0, 10.5};
    nav_search_def def = grid_trip((nav_vec3){8.5, 0, 10.5}, &goal);
    assert_int_equal(nav_search_run(search, graph, &def).status, NAV_SEARCH_UNREACHABLE);
    def.escape = true;
    for (def.algorithm = 0; def.algorithm < NAV_ALGORITHM_COUNT; def.algorithm++) {
        nav_search_result way_out = nav_search_run(search, graph, &def);
        assert_int_equal(way_out.status, NAV_SEARCH_FOUND);
        if (def.algorithm != NAV_ALGORITHM_BFS)
            assert_near(nav_path_length(way_out.path), 4, 1e-9);
    }
    nav_search_destroy(search);
    nav_graph_destroy(graph);
    nav_world_destroy(world);
}

TEST(no_stage_of_a_route_meets_a_forbidden_threat)
{
    nav_random random = {3};
    nav_search *search = must(nav_search_create(NULL));
    nav_route *route = must(nav_route_create(NULL));
    int routes = 0;
    for (int trial = 0; trial < 60; trial++) {
        nav_world *world = grid_create_open(40, 40);
        nav_body_def body = nav_body_defaults(NAV_WORLD_GRID);
        body.radius = 0.2 + nav_random_unit(&random);
        nav_graph *graph = grid_graph_for(world, body.radius, 0);
        for (int i = 0; i < 10; i++) {
            nav_vec3 at = grid_any_centre(world, &random);
            add_threat(world, at, 1 + 3 * nav_random_unit(&random), 0);
        }
        nav_vec3 goal = {37.5, 0, 35.5};
        nav_search_def def = grid_trip((nav_vec3){2.5, 0, 2.5}, &goal);
        nav_search_result found = nav_search_run(search, graph, &def);
        bool built = found.status == NAV_SEARCH_FOUND && !nav_route_build(route, graph, found.path);
        for (nav_stage stage = 0; built && stage < NAV_STAGE_COUNT; stage++) {
            nav_path path = nav_route_stage(route, stage);
            for (const nav_move *move = path.moves + 1; move < path.moves + path.count; move++)
                assert_false(
                    nav_world_exposure(world, &body, move[-1].to.position, move->to.position)
                        .threat.kind);
        }
        routes += built && nav_route_stage(route, NAV_STAGE_WIDENED).count < found.path.count / 2;
        nav_graph_destroy(graph);
        nav_world_destroy(world);
    }
    assert_true(routes > 25);
    nav_route_destroy(route);
    nav_search_destroy(search);
}

TEST(a_route_is_smoothed_through_a_threat_only_if_its_caution_ignores_that)
{
    nav_world *world = grid_create_open(21, 21);
    nav_graph *graph = grid_graph_for(world, 0.3, 0);
    nav_search *search = must(nav_search_create(NULL));
    nav_route *route = must(nav_route_create(NULL));
    add_threat(world, (nav_vec3){10.5, 0, 10.5}, 5, 0);
    nav_vec3 goal = {20.5, 0, 10.5};
    nav_search_def def = grid_trip((nav_vec3){0.5, 0, 10.5}, &goal);
    nav_path detour = nav_search_run(search, graph, &def).path;

    assert_int_equal(nav_route_build(route, graph, detour), NAV_OK);
    assert_true(nav_path_length(nav_route_stage(route, NAV_STAGE_WIDENED)) > 22);
    assert_int_equal(nav_route_build_with_caution(route, graph, detour, (nav_caution){0}), NAV_OK);
    assert_near(nav_path_length(nav_route_stage(route, NAV_STAGE_WIDENED)), 20, 1e-9);
    assert_int_equal(nav_route_build_with_caution(route, graph, detour, (nav_caution){.cost = NAN}),
                     NAV_ERROR_ARGUMENT);
    nav_route_destroy(route);
    nav_search_destroy(search);
    nav_graph_destroy(graph);
    nav_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sweep_meets_a_threat_just_where_some_box_along_it_does),
        cmocka_unit_test(each_of_many_threats_is_found_where_it_has_moved_to),
        cmocka_unit_test(a_trail_has_no_gap_and_fades_from_its_oldest_end),
        cmocka_unit_test(bad_threats_and_stale_handles_are_refused),
        cmocka_unit_test(from_inside_a_threat_only_an_escape_finds_a_way),
        cmocka_unit_test(no_stage_of_a_route_meets_a_forbidden_threat),
        cmocka_unit_test(a_route_is_smoothed_through_a_threat_only_if_its_caution_ignores_that),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
