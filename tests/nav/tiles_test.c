/* A* by callbacks. The callbacks here are the examples of docs/searches.md. */
#include "nav/nav.h"
#include "tests/support/check.h"

#include <stdlib.h>

static nav_tile_search *search;

static bool beside_the_wall(void *user, nav_tile tile)
{
    (void)user;
    return tile.x != 0 || llabs(tile.y) > 2;
}

static bool anywhere(void *user, nav_tile tile)
{
    (void)user;
    (void)tile;
    return true;
}

static bool outside_the_ring(void *user, nav_tile tile)
{
    (void)user;
    return llabs(tile.x) > 2 || llabs(tile.y) > 2 || (llabs(tile.x) < 2 && llabs(tile.y) < 2);
}

static uint32_t four_ways(void *user, nav_tile at, nav_tile *neighbors)
{
    (void)user;
    neighbors[0] = (nav_tile){at.x + 1, at.y};
    neighbors[1] = (nav_tile){at.x - 1, at.y};
    neighbors[2] = (nav_tile){at.x, at.y + 1};
    neighbors[3] = (nav_tile){at.x, at.y - 1};
    return 4;
}

static nav_cost manhattan(void *user, nav_tile at, nav_tile to)
{
    (void)user;
    return llabs(to.x - at.x) + llabs(to.y - at.y);
}

static nav_cost through_the_swamp(void *user, nav_tile from, nav_tile to)
{
    const nav_cost *multiplier = user;
    nav_cost step = from.x != to.x && from.y != to.y ? 3 : 2;
    return llabs(to.x) <= 1 && llabs(to.y) <= 1 ? step * *multiplier : step;
}

static nav_tile_query query_of(nav_tile from, nav_tile to, bool (*traversable)(void *, nav_tile))
{
    nav_tile_query query = nav_tile_query_defaults();
    query.from = from;
    query.to = to;
    query.traversable = traversable;
    return query;
}

static nav_tile_result found(const nav_tile_query *query, uint32_t count, nav_cost cost)
{
    nav_tile_result result = nav_tile_search_run(search, query);
    assert_int_equal(result.status, NAV_SEARCH_FOUND);
    assert_int_equal(result.count, count);
    assert_int_equal(result.cost, cost);
    if (count)
        assert_memory_equal(&result.path[count - 1], &query->to, sizeof query->to);
    return result;
}

static nav_search_status status_of(nav_tile_query query)
{
    return nav_tile_search_run(search, &query).status;
}

TEST(the_defaults_go_eight_ways_at_two_and_three)
{
    nav_tile_query query = query_of((nav_tile){-3, 0}, (nav_tile){3, 0}, beside_the_wall);
    assert_int_equal(found(&query, 6, 18).path[0].x, -2);
    query.to = query.from;
    found(&query, 0, 0);
}

TEST(four_way_movement)
{
    nav_tile_query query = query_of((nav_tile){-3, 0}, (nav_tile){3, 0}, beside_the_wall);
    query.neighbors = four_ways;
    query.cost = query.heuristic = manhattan;
    found(&query, 12, 12);
}

TEST(weighted_terrain_is_crossed_only_when_that_is_cheaper)
{
    nav_cost multiplier = 5;
    nav_tile_query query = query_of((nav_tile){-3, 0}, (nav_tile){3, 0}, anywhere);
    query.cost = through_the_swamp;
    query.user = &multiplier;
    found(&query, 6, 16);
    multiplier = 1;
    found(&query, 6, 12);
    multiplier = -1;
    found(&query, 6, 16);
}

TEST(no_path_and_no_more_nodes_are_different_answers)
{
    nav_tile_query query = query_of((nav_tile){0, 0}, (nav_tile){9, 9}, outside_the_ring);
    assert_int_equal(status_of(query), NAV_SEARCH_UNREACHABLE);
    query = query_of(query.to, query.from, outside_the_ring);
    query.max_nodes = 500;
    nav_tile_result result = nav_tile_search_run(search, &query);
    assert_int_equal(result.status, NAV_SEARCH_OUT_OF_WORK);
    assert_int_equal(result.expanded, 500);
    query.to = (nav_tile){2, 0};
    assert_int_equal(status_of(query), NAV_SEARCH_UNREACHABLE);
    query.traversable = NULL;
    assert_int_equal(nav_tile_search_begin(search, &query), NAV_ERROR_ARGUMENT);
}

TEST(max_cost_is_inclusive)
{
    nav_tile_query query = query_of((nav_tile){-3, 0}, (nav_tile){3, 0}, beside_the_wall);
    query.max_cost = 18;
    found(&query, 6, 18);
    query.max_cost = 17;
    assert_int_equal(status_of(query), NAV_SEARCH_UNREACHABLE);
}

TEST(coordinates_go_to_the_ends_of_their_type)
{
    nav_tile corner = {INT64_MAX, INT64_MIN};
    nav_tile_query query = query_of(corner, (nav_tile){INT64_MAX - 4, INT64_MIN + 1}, anywhere);
    found(&query, 4, 9);
    query.to = (nav_tile){INT64_MIN, INT64_MAX};
    query.max_nodes = 100;
    assert_int_equal(status_of(query), NAV_SEARCH_OUT_OF_WORK);
}

TEST(the_check_reports_a_heuristic_that_overestimates)
{
    nav_tile_query query = query_of((nav_tile){0, 0}, (nav_tile){5, 0}, anywhere);
    query.check_heuristic = true;
    assert_int_equal(found(&query, 5, 10).overestimate, 0);
    query.neighbors = four_ways;
    query.cost = manhattan;
    nav_tile_result result = found(&query, 5, 5);
    assert_int_equal(result.overestimate, 5);
    assert_int_equal(result.overestimated_at.x, 0);
}

TEST(a_path_over_open_ground_keeps_to_the_straight_line_in_slices_of_any_size)
{
    nav_tile_query query = query_of((nav_tile){0, 0}, (nav_tile){90, 30}, anywhere);
    assert_int_equal(nav_tile_search_begin(search, &query), NAV_OK);
    nav_tile_result result;
    do
        result = nav_tile_search_advance(search, 7);
    while (result.status == NAV_SEARCH_RUNNING);
    assert_int_equal(result.expanded, 90);
    assert_int_equal(result.count, 90);
    for (uint32_t i = 0; i < result.count; i++)
        assert_near((double)result.path[i].y, (double)result.path[i].x / 3, 0.5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_defaults_go_eight_ways_at_two_and_three),
        cmocka_unit_test(four_way_movement),
        cmocka_unit_test(weighted_terrain_is_crossed_only_when_that_is_cheaper),
        cmocka_unit_test(no_path_and_no_more_nodes_are_different_answers),
        cmocka_unit_test(max_cost_is_inclusive),
        cmocka_unit_test(coordinates_go_to_the_ends_of_their_type),
        cmocka_unit_test(the_check_reports_a_heuristic_that_overestimates),
        cmocka_unit_test(a_path_over_open_ground_keeps_to_the_straight_line_in_slices_of_any_size),
    };
    search = nav_tile_search_create(NULL);
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    nav_tile_search_destroy(search);
    return failed;
}
