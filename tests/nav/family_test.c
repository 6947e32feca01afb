/* The search family: all agree through changes of every kind, and each has its own virtue. */
#include "replay/base/memory.h"
#include "tests/support/check.h"
#include "tests/support/grids.h"
#include "tests/support/terrain.h"

#include <stdlib.h>

static const nav_algorithm OPTIMAL[] = {NAV_ALGORITHM_ASTAR, NAV_ALGORITHM_BIDIRECTIONAL,
                                        NAV_ALGORITHM_JPS, NAV_ALGORITHM_DSTAR, NAV_ALGORITHM_FLOW};

typedef struct {
    nav_world *world;
    nav_graph *graph;
    nav_search *search;
    nav_field *fields[NAV_ALGORITHM_COUNT];
    nav_search_def def;
    nav_vec3 to;
    nav_random random;
} arena;

static void arena_open(arena *self, nav_world *world, uint64_t seed)
{
    nav_graph_def def = nav_graph_defaults(world);
    *self = (arena){world, must(nav_graph_create(&def)), must(nav_search_create(NULL)),
                    .def = nav_search_defaults(), .random = {seed}};
    self->fields[NAV_ALGORITHM_DSTAR] = must(nav_field_create(self->graph));
    self->fields[NAV_ALGORITHM_FLOW] = must(nav_field_create(self->graph));
    self->def.targets = &self->to;
    self->def.target_count = 1;
    self->def.avoid_obstacles = true;
}

static void arena_close(arena *self)
{
    for (size_t i = 0; i < COUNT_OF(self->fields); i++)
        nav_field_destroy(self->fields[i]);
    nav_search_destroy(self->search);
    nav_graph_destroy(self->graph);
    nav_world_destroy(self->world);
}

static nav_vec3 centre(int32_t column, int32_t row)
{
    return (nav_vec3){column + 0.5, 0, row + 0.5};
}

static nav_vec3 some_cell(arena *self)
{
    const nav_grid_def *grid = nav_world_grid(self->world);
    int32_t column = (int32_t)nav_random_below(&self->random, (uint32_t)grid->columns);
    return centre(column, (int32_t)nav_random_below(&self->random, (uint32_t)grid->rows));
}

static void paint_somewhere(arena *self, const char *letters)
{
    nav_cell cell = nav_cell_at(some_cell(self));
    char letter = letters[nav_random_below(&self->random, (uint32_t)strlen(letters))];
    nav_world_paint(self->world, cell, cell, (uint8_t)letter);
}

static nav_search_result plan(arena *self, nav_algorithm algorithm)
{
    self->def.algorithm = algorithm;
    self->def.field = self->fields[algorithm];
    assert_int_equal(nav_search_begin(self->search, self->graph, &self->def), NAV_OK);
    uint64_t slice = 1 + nav_random_below(&self->random, 40);
    while (nav_search_advance(self->search, slice) == NAV_SEARCH_RUNNING)
        continue;
    return nav_search_finish(self->search);
}

/* Leaves out the last short walk to a target between stances, which no search minimises. */
static nav_cost cost_of(arena *self, nav_search_result result)
{
    if (result.status != NAV_SEARCH_FOUND)
        return -1;
    nav_vec3 end = result.path.moves[result.path.count - 1].to.position;
    result.path.count -= nav_graph_stances(self->graph, (nav_box){end, end}, NULL, 0) == 0;
    return nav_path_cost(result.path);
}

/* Returns whether there is a route. */
static bool assert_all_agree(arena *self)
{
    nav_cost best = cost_of(self, plan(self, NAV_ALGORITHM_DIJKSTRA));
    for (size_t i = 0; i < COUNT_OF(OPTIMAL); i++) {
        nav_cost cost = cost_of(self, plan(self, OPTIMAL[i]));
        if (cost != best)
            fail_msg("%s gives %lld, not %lld", nav_algorithm_name(OPTIMAL[i]), (long long)cost,
                     (long long)best);
    }
    return best >= 0;
}

TEST(all_agree_on_grids_that_are_longer_than_a_word_and_being_edited)
{
    int routes = 0;
    for (uint32_t seed = 0; seed < 24; seed++) {
        arena in;
        arena_open(&in, seed % 2 ? grid_create_open(130, 6) : grid_create_open(6, 130), seed);
        for (uint32_t i = 0; i < seed * 4; i++)
            paint_somewhere(&in, "@");
        in.to = some_cell(&in);
        in.def.distance = seed % 3 ? 0.5 : 2.3;
        for (int round = 0; round < 10; round++) {
            in.def.from = some_cell(&in);
            routes += assert_all_agree(&in);
            paint_somewhere(&in, seed % 5 ? ".@" : ".@S");
        }
        arena_close(&in);
    }
    assert_in_range(routes, 150, 239);
}

TEST(all_agree_among_links_and_moving_obstacles_and_threats)
{
    int routes = 0;
    for (uint32_t seed = 0; seed < 20; seed++) {
        arena in;
        arena_open(&in, grid_create_open(16, 16), seed);
        for (int i = 0; i < 60; i++)
            paint_somewhere(&in, "@@S");
        nav_body_def crate = {.radius = 0.8, .height = 1};
        nav_solid solid;
        nav_solid_add(in.world, NAV_SOLID_OBSTACLE, nav_body_box(&crate, some_cell(&in)), 0,
                      &solid);
        nav_threat_def menace = nav_threat_defaults();
        nav_threat threat;
        nav_threat_add(in.world, &menace, &threat);
        in.to = some_cell(&in);
        for (int round = 0; round < 12; round++) {
            in.def.from = some_cell(&in);
            routes += assert_all_agree(&in);
            nav_link link = nav_link_defaults(NAV_LINK_JUMP);
            link.from = some_cell(&in);
            link.to = some_cell(&in);
            link.duration = seed % 2 ? 0.3 : 4;
            if (round % 4 == 0)
                nav_world_add_link(in.world, &link);
            else if (round % 4 == 1)
                nav_solid_move(in.world, solid, nav_body_box(&crate, link.to));
            else if (round % 4 == 2)
                nav_threat_move(in.world, threat, link.to);
            else
                paint_somewhere(&in, ".@");
        }
        arena_close(&in);
    }
    assert_in_range(routes, 100, 239);
}

TEST(all_agree_on_blocks_that_are_being_edited)
{
    int routes = 0;
    for (uint32_t seed = 0; seed < 6; seed++) {
        arena in;
        arena_open(&in, terrain_random((nav_cell){0}, seed), seed);
        nav_stance stances[512];
        uint32_t count = nav_graph_stances(in.graph, (nav_box){{0, 0, 0}, {6, 6, 6}}, stances, 512);
        assert_in_range(count, 1, 512);
        in.to = stances[nav_random_below(&in.random, count)].position;
        for (int round = 0; round < 6; round++) {
            in.def.from = stances[nav_random_below(&in.random, count)].position;
            routes += assert_all_agree(&in);
            terrain_scatter(in.world, (nav_cell){0}, &in.random);
        }
        arena_close(&in);
    }
    assert_true(routes >= 12);
}

TEST(paths_over_open_ground_keep_to_the_straight_line)
{
    static const nav_algorithm leaning[] = {NAV_ALGORITHM_ASTAR, NAV_ALGORITHM_BIDIRECTIONAL,
                                            NAV_ALGORITHM_DSTAR, NAV_ALGORITHM_FLOW};
    arena in;
    arena_open(&in, grid_create_open(61, 21), 1);
    in.def.from = centre(0, 0);
    in.to = centre(60, 20);
    assert_int_equal(plan(&in, NAV_ALGORITHM_ASTAR).expanded, 60);
    assert_int_equal(plan(&in, NAV_ALGORITHM_JPS).expanded, 2);
    for (size_t i = 0; i < COUNT_OF(leaning); i++) {
        nav_path path = plan(&in, leaning[i]).path;
        assert_int_equal(path.count, 61);
        for (uint32_t step = 0; step < path.count; step++)
            assert_near(path.moves[step].to.position.z - 0.5, step / 3.0, 1);
    }
    arena_close(&in);
}

static void open_walled(arena *self)
{
    arena_open(self, grid_create_open(60, 60), 1);
    nav_world_paint(self->world, (nav_cell){30, 0, 0}, (nav_cell){30, 0, 55}, '@');
    self->def.from = centre(2, 5);
    self->to = centre(57, 5);
}

TEST(dstar_repairs_its_plan_for_a_wall_and_for_an_obstacle)
{
    arena in;
    open_walled(&in);
    plan(&in, NAV_ALGORITHM_DSTAR);
    assert_int_equal(plan(&in, NAV_ALGORITHM_DSTAR).expanded, 0);
    nav_world_paint(in.world, (nav_cell){1, 0, 7}, (nav_cell){4, 0, 7}, '@');
    for (int change = 0; change < 2; change++) {
        uint64_t repaired = plan(&in, NAV_ALGORITHM_DSTAR).expanded;
        assert_in_range(repaired, 1, plan(&in, NAV_ALGORITHM_ASTAR).expanded / 10);
        assert_true(assert_all_agree(&in));
        nav_solid solid;
        nav_solid_add(in.world, NAV_SOLID_OBSTACLE, (nav_box){{5, 0, 7}, {7, 1, 8}}, 0, &solid);
    }
    arena_close(&in);
}

TEST(dstar_soon_sees_that_it_is_walled_in)
{
    arena in;
    open_walled(&in);
    plan(&in, NAV_ALGORITHM_DSTAR);
    nav_world_paint(in.world, (nav_cell){1, 0, 4}, (nav_cell){3, 0, 6}, '@');
    nav_world_paint(in.world, (nav_cell){2, 0, 5}, (nav_cell){2, 0, 5}, '.');
    nav_search_result result = plan(&in, NAV_ALGORITHM_DSTAR);
    assert_int_equal(result.status, NAV_SEARCH_UNREACHABLE);
    assert_in_range(result.expanded, 1, 50);
    arena_close(&in);
}

TEST(a_flow_field_serves_every_start_and_can_be_read)
{
    arena in;
    open_walled(&in);
    nav_field *field = in.fields[NAV_ALGORITHM_FLOW];
    nav_cost cost = nav_path_cost(plan(&in, NAV_ALGORITHM_FLOW).path);
    nav_arrow arrow;
    assert_false(nav_field_read(field, centre(0, 0), &arrow));
    for (nav_vec3 at = in.def.from; cost > 0; at = arrow.move.to.position) {
        assert_true(nav_field_read(field, at, &arrow));
        assert_int_equal(arrow.remaining, cost);
        cost -= arrow.move.cost;
    }
    assert_true(nav_field_read(field, in.to, &arrow) && arrow.move.kind == NAV_MOVE_NONE);
    in.def.from = centre(20, 40);
    assert_int_equal(plan(&in, NAV_ALGORITHM_FLOW).expanded, 0);

    nav_world_paint(in.world, (nav_cell){30, 0, 56}, (nav_cell){30, 0, 59}, '@');
    assert_int_equal(nav_field_spread(field, UINT64_MAX), NAV_SEARCH_FOUND);
    assert_int_equal(nav_field_arrows(field, NULL, 0), 29 * 60);
    arena_close(&in);
}

/* The work that a crowd does to plan for this many agents from one place to another. */
static uint64_t work_of_crowd(nav_algorithm algorithm, int count)
{
    arena in;
    open_walled(&in);
    nav_crowd_def crowd_def = nav_crowd_defaults(in.world);
    crowd_def.budget = 1000000;
    nav_crowd *crowd = must(nav_crowd_create(&crowd_def));
    nav_agent_def def = nav_agent_defaults(in.graph);
    def.algorithm = algorithm;
    nav_goal goal = nav_goal_defaults(NAV_GOAL_TO);
    goal.targets = &in.to;
    goal.target_count = 1;
    for (int i = 0; i < count; i++) {
        nav_agent handle;
        nav_body body = {.position = in.def.from, .grounded = true};
        assert_int_equal(nav_agent_add(crowd, &def, &body, &handle), NAV_OK);
        for (int plans = 0; plans < count; plans++) {
            nav_agent_go(crowd, handle, &goal);
            nav_crowd_tick(crowd);
        }
    }
    nav_crowd_stats stats = nav_crowd_statistics(crowd);
    assert_int_equal(stats.completed, count * count);
    nav_crowd_destroy(crowd);
    arena_close(&in);
    return stats.work;
}

TEST(agents_share_a_flow_field_and_each_keeps_its_own_dstar)
{
    assert_int_equal(work_of_crowd(NAV_ALGORITHM_FLOW, 3), work_of_crowd(NAV_ALGORITHM_FLOW, 1));
    assert_int_equal(work_of_crowd(NAV_ALGORITHM_DSTAR, 3),
                     3 * work_of_crowd(NAV_ALGORITHM_DSTAR, 1));
}

TEST(every_algorithm_keeps_to_its_limits_and_gives_a_partial_path)
{
    for (size_t i = 0; i < COUNT_OF(OPTIMAL); i++) {
        arena in;
        open_walled(&in);
        in.def.max_work = 1;
        assert_int_equal(plan(&in, OPTIMAL[i]).status, NAV_SEARCH_OUT_OF_WORK);
        in.def.max_work = 0;
        in.def.max_cost = nav_path_length(plan(&in, OPTIMAL[i]).path);
        assert_int_equal(plan(&in, OPTIMAL[i]).status, NAV_SEARCH_FOUND);
        in.def.max_cost -= 0.01;
        assert_int_equal(plan(&in, OPTIMAL[i]).status, NAV_SEARCH_UNREACHABLE);
        in.def.partial = true;
        in.def.max_cost = 10;
        nav_path path = plan(&in, OPTIMAL[i]).path;
        assert_near(nav_distance(path.moves[path.count - 1].to.position, centre(12, 5)), 0, 0);
        arena_close(&in);
    }
}

TEST(an_edit_in_the_middle_of_a_search_never_gives_a_route_through_a_wall)
{
    for (size_t i = 0; i < COUNT_OF(OPTIMAL); i++) {
        arena in;
        open_walled(&in);
        uint64_t whole = plan(&in, OPTIMAL[i]).expanded;
        in.def.field = NULL;
        nav_search_begin(in.search, in.graph, &in.def);
        assert_int_equal(nav_search_advance(in.search, whole - 1), NAV_SEARCH_RUNNING);
        nav_world_paint(in.world, (nav_cell){30, 0, 56}, (nav_cell){30, 0, 59}, '@');
        assert_int_equal(nav_search_advance(in.search, UINT64_MAX), NAV_SEARCH_UNREACHABLE);
        arena_close(&in);
    }
}

static nav_link_verdict verdict_on(const char *fills, nav_vec3 to, bool backward)
{
    arena in;
    arena_open(&in, terrain_create("0 0 0 stone; 6 0 0 stone"), 1);
    nav_link link = nav_link_defaults(NAV_LINK_JUMP);
    link.from = (nav_vec3){0.5, 1, 0.5};
    link.to = to;
    link.relative = true;
    assert_int_equal(nav_world_add_link(in.world, &link), NAV_OK);
    terrain_fill(in.world, fills);
    nav_link_check check;
    assert_int_equal(nav_graph_check_link(in.graph, 1, backward, &check), NAV_ERROR_ARGUMENT);
    assert_int_equal(nav_graph_check_link(in.graph, 0, backward, &check), NAV_OK);
    arena_close(&in);
    return check.verdict;
}

TEST(a_refused_link_says_why)
{
    const char *aside = "9 0 9 stone";
    const nav_vec3 across = {6, 0, 0};
    assert_int_equal(verdict_on(aside, (nav_vec3){6.9, 0, 0}, false), NAV_LINK_USABLE);
    assert_int_equal(verdict_on(aside, (nav_vec3){7.6, 0, 0}, false), NAV_LINK_NO_END);
    assert_int_equal(verdict_on(aside, (nav_vec3){0.1, 0, 0}, false), NAV_LINK_GOES_NOWHERE);
    assert_int_equal(verdict_on(aside, across, true), NAV_LINK_ONE_WAY);
    assert_int_equal(verdict_on("0 0 0 air", across, false), NAV_LINK_NO_START);
    assert_int_equal(verdict_on("3 3 0 stone", across, false), NAV_LINK_OBSTRUCTED);
    assert_int_equal(verdict_on("3 2 0 lava", across, false), NAV_LINK_HARMFUL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_agree_on_grids_that_are_longer_than_a_word_and_being_edited),
        cmocka_unit_test(all_agree_among_links_and_moving_obstacles_and_threats),
        cmocka_unit_test(all_agree_on_blocks_that_are_being_edited),
        cmocka_unit_test(paths_over_open_ground_keep_to_the_straight_line),
        cmocka_unit_test(dstar_repairs_its_plan_for_a_wall_and_for_an_obstacle),
        cmocka_unit_test(dstar_soon_sees_that_it_is_walled_in),
        cmocka_unit_test(a_flow_field_serves_every_start_and_can_be_read),
        cmocka_unit_test(agents_share_a_flow_field_and_each_keeps_its_own_dstar),
        cmocka_unit_test(every_algorithm_keeps_to_its_limits_and_gives_a_partial_path),
        cmocka_unit_test(an_edit_in_the_middle_of_a_search_never_gives_a_route_through_a_wall),
        cmocka_unit_test(a_refused_link_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
