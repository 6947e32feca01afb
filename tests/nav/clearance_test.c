#include "replay/base/memory.h"
#include "replay/base/vector.h"
#include "tests/support/check.h"
#include "tests/support/grids.h"

/* The collision code is the judge: it knows nothing of clearance. */
static void check_around(nav_world *world, nav_graph *graph, const nav_body_def *body, nav_vec3 at)
{
    bool fits = !nav_body_overlap(world, body, at).kind;
    assert_int_equal(nav_graph_stances(graph, (nav_box){at, at}, NULL, 0), fits);
    nav_move moves[8];
    uint32_t count = nav_graph_moves(graph, (nav_stance){at, NAV_MODE_GROUND}, moves, 8);
    for (int way = 0; way < 9; way++) {
        nav_vec3 step = {way % 3 - 1, 0, floor(way / 3.0) - 1};
        bool offered = false;
        for (uint32_t i = 0; i < count; i++)
            offered |= nav_distance(moves[i].to.position, vec3_add(at, step)) == 0;
        bool clear = fits && !nav_world_sweep(world, nav_body_box(body, at), step).kind;
        assert_int_equal(offered, clear && way != 4);
    }
}

TEST(a_move_is_offered_just_where_the_box_can_sweep_it_through_edits)
{
    enum { SIDE = 18 };
    static const struct {
        double radius, offset;
    } sizes[] = {{0.3, 0.5}, {0.5, 0.5}, {0.55, 0}, {0.9, 0}, {1, 0}, {1.1, 0.5}, {1.9, 0}};
    nav_random random = {5};
    for (size_t shape = 0; shape < COUNT_OF(sizes) * COUNT_OF(sizes); shape++) {
        size_t x = shape % COUNT_OF(sizes), z = shape / COUNT_OF(sizes);
        nav_world *world = grid_create_open(SIDE, SIDE);
        nav_body_def body = nav_body_defaults(NAV_WORLD_GRID);
        body.radius = sizes[x].radius;
        body.radius_z = sizes[z].radius;
        nav_graph *graph = grid_graph_for(world, body.radius, body.radius_z);
        for (int edit = 0; edit < 9; edit++) {
            grid_paint_any(world, &random, edit % 3 == 2 ? 8 : 3, edit % 3 == 2 ? '.' : '@');
            nav_graph_locate(graph, (nav_vec3){1, 0, 1}, &(nav_stance){0});
        }
        for (int row = 0; row < SIDE; row++)
            for (int column = 0; column < SIDE; column++)
                check_around(world, graph, &body,
                             (nav_vec3){column + sizes[x].offset, 0, row + sizes[z].offset});
        nav_graph_destroy(graph);
        nav_world_destroy(world);
    }
}

TEST(a_unit_passes_every_gap_that_is_as_wide_as_it_is)
{
    nav_search *search = must(nav_search_create(NULL));
    for (int gap = 1; gap <= 6; gap++) {
        nav_world *world = grid_create_open(21, 12);
        nav_world_paint(world, (nav_cell){9, 0, 0}, (nav_cell){11, 0, 11}, '@');
        nav_world_paint(world, (nav_cell){9, 0, 2}, (nav_cell){11, 0, 1 + gap}, '.');
        for (int fifths = 1; fifths <= 32; fifths++) {
            nav_graph *graph = grid_graph_for(world, fifths / 10.0, 0);
            nav_vec3 goal = {16.5, 0, 7.5};
            nav_search_def def = grid_trip((nav_vec3){4.5, 0, 7.5}, &goal);
            assert_int_equal(nav_search_run(search, graph, &def).status == NAV_SEARCH_FOUND,
                             fifths <= 5 * gap);
            nav_graph_destroy(graph);
        }
        nav_world_destroy(world);
    }
    nav_search_destroy(search);
}

TEST(wings_and_a_second_radius_are_for_grids_alone)
{
    nav_world *world = must(nav_world_create_blocks(NULL));
    nav_graph_def def = nav_graph_defaults(world);
    def.body.flying = true;
    assert_null(nav_graph_create(&def));
    def.body.flying = false;
    def.body.radius_z = 1;
    assert_null(nav_graph_create(&def));
    nav_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_move_is_offered_just_where_the_box_can_sweep_it_through_edits),
        cmocka_unit_test(a_unit_passes_every_gap_that_is_as_wide_as_it_is),
        cmocka_unit_test(wings_and_a_second_radius_are_for_grids_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
