/* The algorithm `areas` on surfaces, against A*. */
#include "replay/base/memory.h"
#include "tests/support/check.h"
#include "tests/support/levels.h"

enum { SIDE = 30, WALLS = 40, TRIPS = 25 };

/* A yard with walls strewn in it, and over that a gallery with a ramp up to it. */
static nav_world *yard(uint64_t seed)
{
    nav_random random = {seed};
    nav_collider pieces[3 + WALLS] = {SLAB(0, -1, 0, SIDE, 0, SIDE), RAMP(2, 0, 0, 8, 3, 3, 3),
                                      SLAB(8, 2.8, 0, SIDE, 3, 12)};
    for (int i = 0; i < WALLS; i++) {
        double x = SIDE * nav_random_unit(&random), z = 4 + SIDE * nav_random_unit(&random);
        double length = 14 * nav_random_unit(&random);
        pieces[3 + i] =
            (nav_collider)SLAB(x, 0, z, x + (i % 2 ? length : 0.2), 1, z + (i % 2 ? 0.2 : length));
    }
    return level_create(level_def(pieces, COUNT_OF(pieces)));
}

static void assert_sound(nav_graph *graph, nav_path path)
{
    for (uint32_t i = 1; i < path.count; i++) {
        nav_move moves[16];
        uint32_t at = 0,
                 count = nav_graph_moves(graph, path.moves[i - 1].to, moves, COUNT_OF(moves));
        while (at < count && nav_distance(moves[at].to.position, path.moves[i].to.position) > 0)
            at++;
        assert_true(at < count && moves[at].cost == path.moves[i].cost &&
                    moves[at].kind == path.moves[i].kind);
    }
}

typedef struct {
    double best_cost, cost;
    uint64_t astar_work, work;
    int unreachable;
} tally;

static void compare(nav_graph *graph, nav_search *search, nav_search_def def, tally *sums)
{
    nav_search_result best = nav_search_run(search, graph, &def);
    nav_cost least = nav_path_cost(best.path);
    def.algorithm = NAV_ALGORITHM_AREAS;
    nav_search_result found = nav_search_run(search, graph, &def);
    nav_cost cost = nav_path_cost(found.path);
    assert_int_equal(found.status, best.status);
    assert_int_equal(nav_search_exists(search, graph, &def), best.status);
    sums->astar_work += best.expanded;
    sums->work += found.expanded;
    sums->unreachable += best.status != NAV_SEARCH_FOUND;
    if (best.status != NAV_SEARCH_FOUND)
        return;

    assert_int_equal(nav_search_begin(search, graph, &def), NAV_OK);
    while (nav_search_advance(search, 1) == NAV_SEARCH_RUNNING)
        continue;
    nav_path sliced = nav_search_finish(search).path;
    assert_int_equal(nav_path_cost(sliced), cost);
    assert_true(cost >= least && cost <= least + least / 2);
    assert_true(nav_distance(sliced.moves[sliced.count - 1].to.position, *def.targets) <= 0.51);
    assert_sound(graph, sliced);
    sums->best_cost += (double)least;
    sums->cost += (double)cost;
}

static tally compare_trips(uint64_t seed, double radius, bool threatened)
{
    nav_graph_def graph_def = nav_graph_defaults(yard(seed));
    graph_def.body.radius = radius;
    nav_graph *graph = must(nav_graph_create(&graph_def));
    nav_search *search = must(nav_search_create(NULL));
    nav_threat_def tower = nav_threat_defaults();
    tower.position = (nav_vec3){15, 0, 15};
    tower.radius = 5;
    if (threatened)
        assert_int_equal(nav_threat_add(graph_def.world, &tower, &(nav_threat){0}), NAV_OK);

    const nav_bake *bake = nav_world_baked(graph_def.world);
    nav_random random = {seed};
    tally sums = {0};
    for (int trip = 0; trip < TRIPS; trip++) {
        nav_search_def def = nav_search_defaults();
        def.from = bake->points[nav_random_below(&random, bake->point_count)].position;
        def.targets = &bake->points[nav_random_below(&random, bake->point_count)].position;
        def.target_count = 1;
        compare(graph, search, def, &sums);
    }
    nav_search_destroy(search);
    nav_graph_destroy(graph);
    nav_world_destroy(graph_def.world);
    return sums;
}

TEST(it_finds_every_route_nearly_as_short_for_far_less_work)
{
    int unreachable = 0;
    for (uint64_t seed = 0; seed < 6; seed++) {
        tally sums = compare_trips(seed, seed % 2 ? 0.1 : 0.18, false);
        assert_true(sums.cost <= 1.1 * sums.best_cost);
        assert_true(10 * sums.work < sums.astar_work);
        unreachable += sums.unreachable;
    }
    assert_in_range(unreachable, 1, 3 * TRIPS);
}

TEST(it_minds_threats)
{
    for (uint64_t seed = 0; seed < 3; seed++)
        compare_trips(seed, 0.18, true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_finds_every_route_nearly_as_short_for_far_less_work),
        cmocka_unit_test(it_minds_threats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
