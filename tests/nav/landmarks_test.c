/* Landmarks change how much A* does, and never what its routes cost. */
#include "replay/base/memory.h"
#include "tests/support/check.h"
#include "tests/support/terrain.h"

enum { STANCE_LIMIT = 512 };

typedef struct {
    nav_world *world;
    nav_graph *plain, *marked;
    nav_search *search;
} twins;

static twins twins_open(nav_world *world)
{
    nav_graph_def def = nav_graph_defaults(world);
    return (twins){world, must(nav_graph_create(&def)), must(nav_graph_create(&def)),
                   must(nav_search_create(NULL))};
}

static void twins_close(twins *both)
{
    nav_search_destroy(both->search);
    nav_graph_destroy(both->plain);
    nav_graph_destroy(both->marked);
    nav_world_destroy(both->world);
}

/* Returns the work that the landmarks saved. */
static int64_t plan_both(const twins *both, nav_vec3 from, nav_vec3 to)
{
    nav_search_result plain = terrain_plan(both->search, both->plain, from, to);
    nav_cost cost = nav_path_cost(plain.path);
    nav_search_result marked = terrain_plan(both->search, both->marked, from, to);
    assert_int_equal(marked.status, plain.status);
    if (plain.status == NAV_SEARCH_FOUND)
        assert_int_equal(nav_path_cost(marked.path), cost);
    return (int64_t)plain.expanded - (int64_t)marked.expanded;
}

TEST(routes_cost_the_same_from_inside_and_outside_the_measured_part)
{
    int64_t saved = 0;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        twins both = twins_open(terrain_random((nav_cell){0}, seed));
        nav_stance stances[STANCE_LIMIT];
        nav_box all = {{-9, -9, -9}, {19, 19, 19}};
        uint32_t count = nav_graph_stances(both.plain, all, stances, STANCE_LIMIT);
        assert_in_range(count, 2, STANCE_LIMIT);
        assert_int_equal(nav_graph_place_landmarks(both.marked, &stances[0].position, 1), NAV_OK);
        nav_random random = {seed};
        for (int trip = 0; trip < 60; trip++) {
            nav_vec3 from = stances[nav_random_below(&random, count)].position;
            saved += plan_both(&both, from, stances[nav_random_below(&random, count)].position);
        }
        twins_close(&both);
    }
    assert_true(saved > 0);
}

TEST(an_edit_removes_them)
{
    twins both = twins_open(terrain_create("0 0 0 20 0 20 stone; 10 1 0 10 3 18 stone"));
    nav_vec3 from = {5.5, 1, 1.5}, to = {15.5, 1, 1.5};
    assert_int_equal(nav_graph_place_landmarks(both.marked, &from, 1), NAV_OK);
    assert_true(plan_both(&both, from, to) > 100);
    terrain_fill(both.world, "10 1 4 10 2 4 air");
    assert_int_equal(plan_both(&both, from, to), 0);
    twins_close(&both);
}

TEST(no_starts_remove_them_and_a_start_outside_the_world_is_refused)
{
    twins both = twins_open(terrain_create("0 0 0 8 0 8 stone; 4 1 0 4 3 6 stone"));
    nav_vec3 from = {1.5, 1, 1.5}, to = {7.5, 1, 1.5};
    assert_int_equal(nav_graph_place_landmarks(both.marked, &from, 1), NAV_OK);
    assert_int_equal(nav_graph_place_landmarks(both.marked, &(nav_vec3){1e300, 0, 0}, 1),
                     NAV_ERROR_ARGUMENT);
    assert_true(plan_both(&both, from, to) > 0);
    assert_int_equal(nav_graph_place_landmarks(both.marked, NULL, 0), NAV_OK);
    assert_int_equal(plan_both(&both, from, to), 0);
    twins_close(&both);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(routes_cost_the_same_from_inside_and_outside_the_measured_part),
        cmocka_unit_test(an_edit_removes_them),
        cmocka_unit_test(no_starts_remove_them_and_a_start_outside_the_world_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
