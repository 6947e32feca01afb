/* The default search on surfaces, against A*. */
#include "replay/base/memory.h"
#include "tests/support/check.h"
#include "tests/support/levels.h"

enum { SIDE = 30, WALLS = 40, SEEDS = 3, TRIPS = 20 };

typedef enum { PLAIN, WITH_COSTS, WITH_LINKS, WITH_CRATES, WITH_THREAT } furnishing;

/* A yard with walls strewn in it, and over that a gallery with a ramp up to it. */
static nav_world *yard(uint64_t seed, furnishing with)
{
    nav_random random = {seed};
    nav_collider pieces[3 + WALLS] = {SLAB(0, -1, 0, SIDE, 0, SIDE), RAMP(2, 0, 0, 8, 3, 3, 3),
                                      SLAB(8, 2.8, 0, SIDE, 3, 12)};
    for (int i = 0; i < WALLS; i++) {
        double x = SIDE * nav_random_unit(&random), z = 4 + SIDE * nav_random_unit(&random);
        double length = 14 * nav_random_unit(&random);
        pieces[3 + i] =
            (nav_collider)SLAB(x, 0, z, x + (i % 2 ? length : 0.2), 1, z + (i % 2 ? 0.2 : length));
        if (with == WITH_COSTS && i % 2) { /* a patch of mud, or a road, in place of the wall */
            pieces[3 + i].box.max = (nav_vec3){x + length, 0.01, z + (i % 4 == 1 ? 3 : 1)};
            pieces[3 + i].cost = i % 4 == 1 ? 5 : 0.5;
        }
    }
    return level_create(level_def(pieces, COUNT_OF(pieces)));
}

static nav_vec3 any_point(const nav_world *world, nav_random *random)
{
    const nav_bake *bake = nav_world_baked(world);
    return bake->points[nav_random_below(random, bake->point_count)].position;
}

static void furnish(nav_world *world, furnishing with, nav_random *random)
{
    for (int i = 0; with == WITH_LINKS && i < WALLS; i++) {
        nav_link link = nav_link_defaults(NAV_LINK_JUMP);
        link.from = any_point(world, random);
        link.to = any_point(world, random);
        link.arc_height = 2;
        link.duration = 1 + i % 5;
        assert_int_equal(nav_world_add_link(world, &link), NAV_OK);
    }
    for (int i = 0; with == WITH_CRATES && i < WALLS / 2; i++) {
        nav_vec3 at = any_point(world, random);
        nav_box box = {at, {at.x + 1, at.y + 1, at.z + 1}};
        assert_int_equal(nav_solid_add(world, NAV_SOLID_OBSTACLE, box, 0, &(nav_solid){0}), NAV_OK);
    }
    nav_threat_def tower = nav_threat_defaults();
    tower.position = (nav_vec3){15, 0, 15};
    tower.radius = 5;
    if (with == WITH_THREAT)
        assert_int_equal(nav_threat_add(world, &tower, &(nav_threat){0}), NAV_OK);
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
    nav_search_def exact = def;
    exact.algorithm = NAV_ALGORITHM_ASTAR;
    nav_search_result best = nav_search_run(search, graph, &exact);
    nav_cost least = nav_path_cost(best.path);
    nav_search_result found = nav_search_run(search, graph, &def);
    nav_cost cost = nav_path_cost(found.path);
    assert_int_equal(found.status, best.status);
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

static tally compare_trips(furnishing with)
{
    tally sums = {0};
    nav_search *search = must(nav_search_create(NULL));
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        nav_random random = {seed};
        nav_world *world = yard(seed, with);
        furnish(world, with, &random);
        nav_graph_def graph_def = nav_graph_defaults(world);
        graph_def.body.radius = seed % 2 ? 0.1 : 0.18;
        nav_graph *graph = must(nav_graph_create(&graph_def));
        for (int trip = 0; trip < TRIPS; trip++) {
            nav_vec3 to = any_point(world, &random);
            nav_search_def def = nav_search_defaults();
            def.from = any_point(world, &random);
            def.targets = &to;
            def.target_count = 1;
            def.avoid_obstacles = true;
            compare(graph, search, def, &sums);
        }
        nav_graph_destroy(graph);
        nav_world_destroy(world);
    }
    nav_search_destroy(search);
    return sums;
}

TEST(it_finds_every_route_nearly_as_cheap_for_far_less_work)
{
    for (furnishing with = PLAIN; with <= WITH_THREAT; with++) {
        tally sums = compare_trips(with);
        assert_true(sums.cost <= 1.05 * sums.best_cost);
        assert_true(with == WITH_THREAT || 2 * sums.work < sums.astar_work);
        assert_in_range(sums.unreachable, 0, SEEDS * TRIPS / 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_finds_every_route_nearly_as_cheap_for_far_less_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
