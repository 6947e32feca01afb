#include "sim/findings/spots.h"
#include "tests/support/check.h"

#include <stdlib.h>

static scenario_points scatter(uint64_t seed, size_t count, uint32_t side)
{
    nav_random random = {seed};
    scenario_points points = {0};
    for (size_t i = 0; i < count; i++) {
        nav_vec3 *point = LIST_ADD(&points);
        point->x = nav_random_below(&random, 8 * side) / 8.0 - 5;
        point->y = nav_random_below(&random, 32) / 8.0 - 2;
        point->z = nav_random_below(&random, 8 * side) / 8.0 - 5;
    }
    return points;
}

static void chains_are_one_group_and_are_numbered_in_order(void **state)
{
    (void)state;
    nav_vec3 at[] = {{9, 0, 0}, {0, 0, 0}, {3, 0, 0}, {0, 3, 0}, {1.5, 0, 0}, {9, 0, -1.51}};
    const uint32_t expected[] = {0, 1, 1, 2, 1, 3};
    uint32_t groups[COUNT_OF(at)];
    assert_int_equal(spots_group((scenario_points){at, COUNT_OF(at), 0}, 1.5, groups), 4);
    assert_memory_equal(groups, expected, sizeof groups);
    assert_int_equal(spots_group((scenario_points){0}, 1.5, groups), 0);
}

static void points_within_reach_are_never_parted(void **state)
{
    (void)state;
    enum { COUNT = 400 };
    for (uint64_t seed = 1; seed <= 20; seed++) {
        scenario_points points = scatter(seed, COUNT, 30);
        uint32_t groups[COUNT];
        assert_in_range(spots_group(points, 1.5, groups), COUNT / 4, COUNT * 3 / 4);
        for (size_t i = 0; i < COUNT; i++)
            for (size_t j = 0; j < i; j++)
                if (nav_distance(points.items[i], points.items[j]) <= 1.5)
                    assert_int_equal(groups[i], groups[j]);
        free(points.items);
    }
}

/* Comparing every pair would take minutes. */
static void two_dense_clusters_stay_apart(void **state)
{
    (void)state;
    scenario_points points = scatter(1, 300000, 1);
    for (size_t i = 0; i < points.count; i += 2)
        points.items[i].x += 2.4;
    uint32_t *groups = allocate(points.count, sizeof *groups);
    assert_int_equal(spots_group(points, 1.5, groups), 2);
    free(groups);
    free(points.items);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chains_are_one_group_and_are_numbered_in_order),
        cmocka_unit_test(points_within_reach_are_never_parted),
        cmocka_unit_test(two_dense_clusters_stay_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
