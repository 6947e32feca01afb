/* Obstacles, the budget and pursuit through the crowd's API, in every kind of world. */
#include "nav/base/geometry.h"
#include "tests/support/check.h"
#include "tests/support/grids.h"
#include "tests/support/levels.h"
#include "tests/support/terrain.h"

enum { SIDE = 40, WALKER_LIMIT = 12, PATIENCE = 4000 };

typedef struct {
    nav_agent handle;
    nav_body body;
    nav_agent_state state;
    int routes[NAV_REASON_COUNT]; /* taken, by reason */
    int turned_away;
} walker;

/* A level square of ground, whose walkers pass through each other. */
typedef struct {
    nav_world *world;
    double floor;
    nav_body_def def;
    nav_graph *graph;
    nav_crowd *crowd;
    uint64_t budget;
    walker walkers[WALKER_LIMIT];
    uint32_t count;
} yard;

static yard yard_open(nav_world_kind kind, uint64_t budget, uint32_t max_requests)
{
    yard self = {kind == NAV_WORLD_GRID     ? grid_create_open(SIDE, SIDE)
                 : kind == NAV_WORLD_BLOCKS ? terrain_create("0 0 0 39 0 39 stone")
                                            : LEVEL(SLAB(0, -1, 0, SIDE, 0, SIDE)),
                 kind == NAV_WORLD_BLOCKS, .budget = budget};
    nav_graph_def graph_def = nav_graph_defaults(self.world);
    graph_def.body.speed = kind == NAV_WORLD_BLOCKS ? 0 : 4;
    self.def = graph_def.body;
    self.graph = nav_graph_create(&graph_def);
    nav_crowd_def def = nav_crowd_defaults(self.world);
    def.budget = budget;
    def.max_requests = max_requests;
    self.crowd = nav_crowd_create(&def);
    assert_non_null(self.crowd);
    return self;
}

static void yard_close(yard *self)
{
    nav_crowd_destroy(self->crowd);
    nav_graph_destroy(self->graph);
    nav_world_destroy(self->world);
}

static nav_vec3 cell(const yard *self, int x, int z)
{
    return vec(x + 0.5, self->floor, z + 0.5);
}

static nav_box cells(const yard *self, int west, int north, int east, int south)
{
    return (nav_box){vec(west, self->floor, north), vec(east + 1, self->floor + 3, south + 1)};
}

static nav_solid add_obstacle(yard *self, nav_box box, uint32_t tag)
{
    nav_solid solid;
    assert_int_equal(nav_solid_add(self->world, NAV_SOLID_OBSTACLE, box, tag, &solid), NAV_OK);
    return solid;
}

static walker *add_walker(yard *self, nav_algorithm algorithm, nav_vec3 from, nav_goal goal)
{
    nav_agent_def def = nav_agent_defaults(self->graph);
    def.algorithm = algorithm;
    def.tag = self->count;
    walker *who = &self->walkers[self->count++];
    who->body = nav_body_at(self->world, &self->def, from);
    assert_int_equal(nav_agent_add(self->crowd, &def, &who->body, &who->handle), NAV_OK);
    assert_int_equal(nav_agent_go(self->crowd, who->handle, &goal), NAV_OK);
    return who;
}

static walker *add_trip(yard *self, nav_algorithm algorithm, nav_vec3 from, nav_vec3 to)
{
    nav_goal goal = nav_goal_defaults(NAV_GOAL_TO);
    goal.targets = &to;
    goal.target_count = 1;
    return add_walker(self, algorithm, from, goal);
}

/* No body may touch an obstacle, and the work must add up and keep to the budget. */
static void tick(yard *self)
{
    for (walker *who = self->walkers; who < self->walkers + self->count; who++)
        nav_agent_set_body(self->crowd, who->handle, &who->body);
    assert_int_equal(nav_crowd_tick(self->crowd), NAV_OK);
    nav_crowd_stats stats = nav_crowd_statistics(self->crowd);
    assert_in_range(stats.tick_work, 0, self->budget);
    assert_int_equal(stats.work, stats.expanded + stats.rebuilt);
    uint32_t count;
    for (const nav_event *event = nav_crowd_events(self->crowd, &count); count--; event++) {
        self->walkers[event->tag].routes[event->reason] += event->kind == NAV_EVENT_ROUTE;
        self->walkers[event->tag].turned_away += event->reason == NAV_REASON_NO_REQUEST;
    }
    for (walker *who = self->walkers; who < self->walkers + self->count; who++) {
        nav_agent_read(self->crowd, who->handle, &who->state);
        nav_hit bump =
            nav_body_step(self->world, &self->def, (nav_solid){0}, &who->body, who->state.controls);
        assert_int_not_equal(bump.kind, NAV_HIT_OBSTACLE);
    }
}

/* Returns the ticks that it took. */
static int play_out(yard *self, const walker *who, nav_status ending)
{
    int ticks = 0;
    for (; ticks < PATIENCE && !nav_status_is_final(who->state.status); ticks++)
        tick(self);
    assert_string_equal(nav_status_name(who->state.status), nav_status_name(ending));
    return ticks;
}

TEST(only_the_route_that_an_obstacle_shuts_or_opens_is_requested_again)
{
    for (nav_world_kind kind = 0; kind <= NAV_WORLD_SURFACES; kind++) {
        for (nav_algorithm algorithm = 0; algorithm < NAV_ALGORITHM_COUNT; algorithm++) {
            yard at = yard_open(kind, 20000, 0);
            walker *affected = add_trip(&at, algorithm, cell(&at, 1, 10), cell(&at, 25, 10));
            walker *other = add_trip(&at, algorithm, cell(&at, 1, 30), cell(&at, 25, 30));
            tick(&at);
            nav_solid wall = add_obstacle(&at, cells(&at, 20, 2, 20, 18), 1);
            for (int ticks = 0; ticks < 15; ticks++)
                tick(&at);
            assert_int_equal(affected->routes[NAV_REASON_OBSTRUCTED], 1);
            nav_solid_remove(at.world, wall);
            play_out(&at, affected, NAV_STATUS_ARRIVED);
            play_out(&at, other, NAV_STATUS_ARRIVED);
            assert_int_equal(affected->routes[NAV_REASON_REOPENED], 1);
            assert_int_equal(affected->state.repaths, 2);
            assert_int_equal(other->state.repaths, 0);
            yard_close(&at);
        }
    }
}

TEST(the_live_check_halts_an_agent_long_before_the_obstacle_is_published)
{
    for (nav_world_kind kind = 0; kind <= NAV_WORLD_SURFACES; kind++) {
        yard at = yard_open(kind, 1, 0);
        walker *who = add_trip(&at, NAV_ALGORITHM_ASTAR, cell(&at, 1, 1), cell(&at, 9, 1));
        while (who->body.position.x < 3)
            tick(&at);
        for (uint32_t i = 0; i < 200; i++)
            add_obstacle(&at, cells(&at, 30, 30, 30, 30), i);
        add_obstacle(&at, cells(&at, 5, 0, 5, 3), 200);
        for (int ticks = 0; ticks < 15; ticks++)
            tick(&at);
        assert_in_range(nav_crowd_statistics(at.crowd).rebuilt, 7, 15);
        assert_int_not_equal(who->state.status, NAV_STATUS_MOVING);
        assert_near(who->body.position.x, 4.1, 0.6);
        play_out(&at, who, NAV_STATUS_ARRIVED);
        yard_close(&at);
    }
}

TEST(obstacles_that_never_stop_starve_neither_the_rebuild_nor_a_search)
{
    enum { CARTS = 20 };
    for (nav_world_kind kind = 0; kind <= NAV_WORLD_SURFACES; kind++) {
        yard at = yard_open(kind, 3, 0);
        nav_solid carts[CARTS];
        for (uint32_t i = 0; i < CARTS; i++)
            carts[i] = add_obstacle(&at, cells(&at, (int)i, 30, (int)i, 30), i);
        add_obstacle(&at, cells(&at, 4, 0, 4, 2), CARTS);
        walker *who = add_trip(&at, NAV_ALGORITHM_ASTAR, cell(&at, 1, 1), cell(&at, 7, 1));
        for (int ticks = 0; ticks < 400 && who->state.status != NAV_STATUS_ARRIVED; ticks++) {
            for (int i = 0; i < CARTS; i++)
                nav_solid_move(at.world, carts[i],
                               box_shift(cells(&at, i, 30, i, 30), vec(0, 0, ticks / 100.0)));
            tick(&at);
        }
        assert_int_equal(who->state.status, NAV_STATUS_ARRIVED);
        assert_int_equal(who->state.repaths, 0); /* so its one plan knew of the wall */
        nav_crowd_stats stats = nav_crowd_statistics(at.crowd);
        assert_true(stats.rebuilt > UINT64_C(3) * CARTS && stats.yields > 20);
        assert_int_equal(stats.completed, 1);
        assert_int_equal(stats.rejected, 0);
        yard_close(&at);
    }
}

TEST(an_agent_at_a_shut_door_searches_no_more_until_something_changes)
{
    for (nav_world_kind kind = 0; kind <= NAV_WORLD_SURFACES; kind++) {
        yard at = yard_open(kind, 20000, 0);
        add_obstacle(&at, cells(&at, 4, -1, 4, SIDE), 0);
        walker *who = add_trip(&at, NAV_ALGORITHM_ASTAR, cell(&at, 1, 1), cell(&at, 7, 1));
        assert_in_range(play_out(&at, who, NAV_STATUS_BLOCKED), 100, 120);
        nav_crowd_stats stats = nav_crowd_statistics(at.crowd);
        assert_int_equal(stats.rejected, 1);  /* the way round */
        assert_int_equal(stats.completed, 1); /* the way through */
        assert_int_equal(stats.rebuilt, 1);
        assert_int_equal(stats.yields, 0);
        yard_close(&at);
    }
}

TEST(a_near_goal_does_not_wait_for_vast_searches_that_hold_every_slot)
{
    for (nav_world_kind kind = 0; kind <= NAV_WORLD_SURFACES; kind++) {
        yard at = yard_open(kind, 50, 0);
        while (at.count < WALKER_LIMIT - 1)
            add_trip(&at, NAV_ALGORITHM_DIJKSTRA, cell(&at, 0, 0), cell(&at, 39, 39));
        walker *near = add_trip(&at, NAV_ALGORITHM_ASTAR, cell(&at, 5, 5), cell(&at, 8, 5));
        play_out(&at, near, NAV_STATUS_ARRIVED);
        assert_int_equal(nav_crowd_statistics(at.crowd).completed, 1);
        for (walker *who = at.walkers; who < near; who++) {
            play_out(&at, who, NAV_STATUS_ARRIVED);
            assert_int_equal(who->state.repaths, 0);
        }
        yard_close(&at);
    }
}

TEST(requests_past_the_cap_are_turned_away_and_then_served_in_order)
{
    for (nav_world_kind kind = 0; kind <= NAV_WORLD_SURFACES; kind++) {
        yard at = yard_open(kind, 20000, 2);
        for (int i = 0; i < 5; i++)
            add_trip(&at, NAV_ALGORITHM_ASTAR, cell(&at, 1, i), cell(&at, 6 + 3 * i, i));
        for (int i = 0; i < 5; i++) {
            play_out(&at, &at.walkers[i], NAV_STATUS_ARRIVED);
            assert_int_equal(at.walkers[i].turned_away, i >= 2);
            for (int later = i + 3; later < 5; later++)
                assert_near(at.walkers[later].body.position.x, 1.5, 0);
        }
        assert_int_equal(nav_crowd_statistics(at.crowd).rejected, 3);
        yard_close(&at);
    }
}

/* The quarry walks east along row 2 at 3 a second. Returns the ticks until it is caught. */
static int chase(yard *at, walker *who)
{
    int ticks = 0;
    for (; !nav_status_is_final(who->state.status); ticks++) {
        nav_agent_set_quarry(at->crowd, who->handle,
                             vec_add(cell(at, 2, 2), vec(0.15 * ticks, 0, 0)), at->def.height);
        tick(at);
    }
    assert_int_equal(who->state.status, NAV_STATUS_ARRIVED);
    return ticks;
}

TEST(a_pursuer_cuts_the_quarry_off_and_searches_only_if_the_way_is_shut_or_unsafe)
{
    nav_goal goal = nav_goal_defaults(NAV_GOAL_PURSUE);
    goal.distance = 1;
    for (nav_world_kind kind = 0; kind <= NAV_WORLD_SURFACES; kind++) {
        for (int hindrance = 0; hindrance < 3; hindrance++) {
            yard at = yard_open(kind, 20000, 0);
            nav_threat_def tower = nav_threat_defaults();
            tower.position = cell(&at, 11, 11);
            tower.radius = 1.5;
            if (hindrance == 1)
                add_obstacle(&at, cells(&at, 9, 11, 12, 11), 0);
            if (hindrance == 2)
                nav_threat_add(at.world, &tower, &(nav_threat){0});
            int ticks = chase(&at, add_walker(&at, NAV_ALGORITHM_ASTAR, cell(&at, 11, 15), goal));
            assert_in_range(ticks, 40, hindrance ? 100 : 65);
            assert_int_equal(nav_crowd_statistics(at.crowd).expanded > 0, hindrance > 0);
            yard_close(&at);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_route_that_an_obstacle_shuts_or_opens_is_requested_again),
        cmocka_unit_test(the_live_check_halts_an_agent_long_before_the_obstacle_is_published),
        cmocka_unit_test(obstacles_that_never_stop_starve_neither_the_rebuild_nor_a_search),
        cmocka_unit_test(an_agent_at_a_shut_door_searches_no_more_until_something_changes),
        cmocka_unit_test(a_near_goal_does_not_wait_for_vast_searches_that_hold_every_slot),
        cmocka_unit_test(requests_past_the_cap_are_turned_away_and_then_served_in_order),
        cmocka_unit_test(
            a_pursuer_cuts_the_quarry_off_and_searches_only_if_the_way_is_shut_or_unsafe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
