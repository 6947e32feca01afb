#include "nav/route/route.h"
#include "replay/base/memory.h"
#include "tests/support/check.h"
#include "tests/support/terrain.h"

#define ROOM "0 0 0 20 0 20 stone; "
#define WALL ROOM "10 1 0 10 3 14 stone"

typedef struct {
    nav_world *world;
    nav_route *route;
} planned;

static planned plan(const char *fills, nav_vec3 from, nav_vec3 to)
{
    planned made = {terrain_create(fills), must(nav_route_create(NULL))};
    nav_graph_def def = nav_graph_defaults(made.world);
    nav_graph *graph = must(nav_graph_create(&def));
    nav_search *search = must(nav_search_create(NULL));
    nav_search_result result = terrain_plan(search, graph, from, to);
    assert_int_equal(result.status, NAV_SEARCH_FOUND);
    assert_int_equal(nav_route_build(made.route, graph, result.path), NAV_OK);
    nav_search_destroy(search);
    nav_graph_destroy(graph);
    return made;
}

static void release(planned made)
{
    nav_route_destroy(made.route);
    nav_world_destroy(made.world);
}

static bool is_clear(const nav_world *world, double radius, nav_move from, nav_move to)
{
    nav_vec3 a = from.to.position;
    nav_vec3 b = to.to.position;
    nav_box box = nav_body_box(&(nav_body_def){.radius = radius, .height = 1.8}, a);
    return nav_world_sweep(world, box, (nav_vec3){b.x - a.x, 0, b.z - a.z}).kind == NAV_HIT_NOTHING;
}

TEST(every_waypoint_is_needed_and_every_leg_clears_the_box)
{
    planned made = plan(WALL "; 14 1 6 20 3 6 stone; 4 1 8 6 3 9 stone", (nav_vec3){2.5, 1, 2.5},
                        (nav_vec3){18.5, 1, 2.5});
    nav_path sparse = nav_route_stage(made.route, NAV_STAGE_SPARSE);
    assert_true(nav_route_stage(made.route, NAV_STAGE_PATH).count > 25);
    assert_in_range(sparse.count, 4, 8);
    for (uint32_t i = 1; i < sparse.count; i++) {
        assert_true(is_clear(made.world, 0.3, sparse.moves[i - 1], sparse.moves[i]));
        assert_true(i < 2 || !is_clear(made.world, 0.3, sparse.moves[i - 2], sparse.moves[i]));
    }
    release(made);
}

TEST(one_leg_runs_over_slabs_and_low_ledges)
{
    planned made = plan(ROOM "5 1 0 5 1 20 oak_slab; 9 1 0 13 1 20 stone", (nav_vec3){2.5, 1, 5.5},
                        (nav_vec3){18.5, 1, 9.5});
    assert_int_equal(nav_route_stage(made.route, NAV_STAGE_SPARSE).count, 2);
    release(made);
}

TEST(a_shortcut_does_not_cross_a_hole)
{
    planned made =
        plan(ROOM "6 0 0 14 0 10 air", (nav_vec3){2.5, 1, 5.5}, (nav_vec3){18.5, 1, 5.5});
    assert_true(nav_path_length(nav_route_stage(made.route, NAV_STAGE_WIDENED)) > 21);
    release(made);
}

TEST(the_widener_keeps_a_margin_where_there_is_room)
{
    planned made = plan(WALL, (nav_vec3){2.5, 1, 2.5}, (nav_vec3){18.5, 1, 2.5});
    nav_path sparse = nav_route_stage(made.route, NAV_STAGE_SPARSE);
    nav_path widened = nav_route_stage(made.route, NAV_STAGE_WIDENED);
    bool was_tight = false;
    for (uint32_t i = 1; i < widened.count; i++) {
        was_tight |= !is_clear(made.world, 0.55, sparse.moves[i - 1], sparse.moves[i]);
        assert_true(is_clear(made.world, 0.55, widened.moves[i - 1], widened.moves[i]));
    }
    assert_true(was_tight);
    release(made);
}

TEST(no_waypoint_is_left_in_a_flower)
{
    planned made =
        plan(WALL "; 8 1 15 12 1 15 poppy", (nav_vec3){2.5, 1, 2.5}, (nav_vec3){18.5, 1, 2.5});
    for (nav_stage stage = NAV_STAGE_SPARSE; stage <= NAV_STAGE_WIDENED; stage++) {
        nav_path route = nav_route_stage(made.route, stage);
        uint32_t in_flowers = 0;
        for (uint32_t i = 0; i < route.count; i++)
            in_flowers +=
                nav_world_block_at(made.world, nav_cell_at(route.moves[i].to.position)) != NAV_AIR;
        assert_int_equal(in_flowers > 0, stage == NAV_STAGE_SPARSE);
    }
    release(made);
}

TEST(a_packed_path_is_given_back_as_it_was)
{
    const nav_move usual = {
        {{0.1, -2.7, 3e7}, NAV_MODE_SWIM}, NAV_MOVE_GAP, UINT16_MAX, .cost = UINT32_MAX};
    nav_move moves[] = {usual, usual, usual, usual};
    moves[1].cost++;
    moves[2].style++;
    moves[3].kind = NAV_MOVE_DIG;
    nav_route *route = must(nav_route_create(NULL));
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        assert_true(route_set_path(route, (nav_path){&moves[i], 1}) && route_pack(route));
        assert_int_equal(route->packed.count, i == 0);
        nav_path path = nav_route_stage(route, NAV_STAGE_PATH);
        assert_int_equal(path.count, 1);
        assert_true(same_place(path.moves->to.position, usual.to.position));
        assert_int_equal(path.moves->to.mode, usual.to.mode);
        assert_int_equal(path.moves->kind, moves[i].kind);
        assert_int_equal(path.moves->style, moves[i].style);
        assert_int_equal(path.moves->cost, moves[i].cost);
    }
    nav_route_destroy(route);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_waypoint_is_needed_and_every_leg_clears_the_box),
        cmocka_unit_test(one_leg_runs_over_slabs_and_low_ledges),
        cmocka_unit_test(a_shortcut_does_not_cross_a_hole),
        cmocka_unit_test(the_widener_keeps_a_margin_where_there_is_room),
        cmocka_unit_test(no_waypoint_is_left_in_a_flower),
        cmocka_unit_test(a_packed_path_is_given_back_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
