/* Agents among each other, driven as a game would drive them. */
#include "nav/graph/swept_box.h"
#include "tests/support/check.h"
#include "tests/support/ledger.h"
#include "tests/support/levels.h"

#include <string.h>

enum { SEEDS = 24, SIDE = 16, MOST_AGENTS = 24, KINDS = 3 };

typedef struct {
    nav_body_def def;
    nav_body body;
    nav_solid solid;
    nav_agent handle;
    nav_agent_state state;
    nav_vec3 goal;
    bool gone;
} member;

typedef struct {
    nav_world *world;
    nav_crowd *crowd;
    nav_graph *graphs[KINDS];
    nav_body_def bodies[KINDS];
    member members[MOST_AGENTS];
    uint32_t count;
    uint64_t budget;
    bool starved; /* of memory */
} throng;

/* Two rooms, and a gate between them that is two cells wide. */
static nav_world *rooms_on_a_grid(nav_allocator allocator)
{
    uint8_t cells[SIDE][SIDE];
    memset(cells, '.', sizeof cells);
    for (int row = 0; row < SIDE; row++)
        cells[row][SIDE / 2] = row == 7 || row == 8 ? '.' : '@';
    nav_grid_def grid = nav_grid_defaults();
    grid.allocator = allocator;
    grid.columns = grid.rows = SIDE;
    grid.cells = (const uint8_t *)cells;
    return nav_world_create_grid(&grid);
}

/* The same with a wider gate, for bodies that are four spacings wide. */
static nav_world *rooms_on_surfaces(nav_allocator allocator)
{
    nav_surfaces_def def = LEVEL_DEF(SLAB(0, -1, 0, SIDE, 0, SIDE), SLAB(8, 0, 0, 9, 2, 6),
                                     SLAB(8, 0, 10, 9, 2, SIDE));
    def.allocator = allocator;
    def.profile.spacing = 0.25;
    def.profile.radius = 0.45;
    return nav_world_create_surfaces(&def);
}

/* It takes over the world, which may be NULL. */
static throng throng_open(nav_world *world, nav_traffic traffic, uint64_t budget)
{
    static const double radii[KINDS] = {0.3, 0.45, 0.9}, speeds[KINDS] = {4, 7, 2.5};
    throng self = {world, .budget = budget};
    self.starved = !self.world;
    for (int kind = 0; kind < KINDS && !self.starved; kind++) {
        nav_graph_def def = nav_graph_defaults(self.world);
        def.body.radius = nav_world_surfaces(world) ? lesser(radii[kind], 0.45) : radii[kind];
        def.body.speed = speeds[kind];
        self.bodies[kind] = def.body;
        self.graphs[kind] = nav_graph_create(&def);
        self.starved = !self.graphs[kind];
    }
    nav_crowd_def def = nav_crowd_defaults(self.world);
    def.traffic = traffic;
    def.budget = budget;
    self.crowd = self.starved ? NULL : nav_crowd_create(&def);
    self.starved = !self.crowd;
    return self;
}

static void throng_close(throng *self)
{
    nav_crowd_destroy(self->crowd);
    for (int kind = 0; kind < KINDS; kind++)
        nav_graph_destroy(self->graphs[kind]);
    nav_world_destroy(self->world);
}

static void throng_add(throng *self, uint32_t kind, nav_vec3 from, nav_vec3 to)
{
    if (self->starved)
        return;
    member *who = &self->members[self->count];
    *who = (member){self->bodies[kind], nav_body_at(self->world, &self->bodies[kind], from),
                    .goal = to};
    nav_agent_def def = nav_agent_defaults(self->graphs[kind]);
    def.tag = self->count++;
    nav_goal goal = nav_goal_defaults(NAV_GOAL_TO);
    goal.targets = &to;
    goal.target_count = 1;
    self->starved = nav_solid_add(self->world, NAV_SOLID_BODY, nav_body_box(&who->def, from),
                                  def.tag, &who->solid) != NAV_OK;
    def.solid = who->solid;
    self->starved = self->starved ||
                    nav_agent_add(self->crowd, &def, &who->body, &who->handle) != NAV_OK ||
                    nav_agent_go(self->crowd, who->handle, &goal) != NAV_OK;
}

/* No body may ever need the physics to keep it from another. Returns whether any is still busy. */
static bool throng_tick(throng *self)
{
    for (member *who = self->members; who < self->members + self->count; who++)
        nav_agent_set_body(self->crowd, who->handle, &who->body);
    self->starved = self->starved || nav_crowd_tick(self->crowd) != NAV_OK;
    if (self->starved)
        return false;
    assert_true(nav_crowd_statistics(self->crowd).tick_work <= self->budget);
    bool busy = false;
    for (member *who = self->members; who < self->members + self->count; who++) {
        if (who->gone)
            continue;
        nav_agent_read(self->crowd, who->handle, &who->state);
        nav_hit bump =
            nav_body_step(self->world, &who->def, who->solid, &who->body, who->state.controls);
        assert_int_equal(bump.kind, NAV_HIT_NOTHING);
        busy |= !nav_status_is_final(who->state.status) || who->state.aside;
    }
    return busy;
}

static void throng_play(throng *self, int ticks)
{
    while (ticks-- > 0 && !self->starved && throng_tick(self))
        continue;
}

static bool has_room(const throng *self, uint32_t kind, nav_vec3 at, bool as_goal)
{
    nav_box box = nav_body_box(&self->bodies[kind], at);
    bool room = nav_world_overlap(self->world, box).kind == NAV_HIT_NOTHING;
    for (const member *who = self->members; who < self->members + self->count; who++)
        room &= !boxes_meet(box, nav_body_box(&who->def, as_goal ? who->goal : who->body.position));
    return room;
}

static nav_vec3 any_place(const throng *self, nav_random *random, uint32_t kind, bool as_goal)
{
    for (;;) {
        nav_vec3 at = {nav_random_below(random, SIDE - 1) + 0.5, 0,
                       nav_random_below(random, SIDE - 1) + 0.5};
        at = kind == KINDS - 1 ? vec_add(at, vec(0.5, 0, 0.5)) : at;
        if (has_room(self, kind, at, as_goal))
            return at;
    }
}

static void throng_scatter(throng *self, uint64_t seed, uint32_t count)
{
    nav_random random = {seed};
    for (uint32_t i = 0; i < count && !self->starved; i++) {
        uint32_t kind = i % 8 == 0 ? KINDS - 1 : nav_random_below(&random, KINDS - 1);
        nav_vec3 from = any_place(self, &random, kind, false);
        throng_add(self, kind, from, any_place(self, &random, kind, true));
    }
}

static void assert_all_home(const throng *self)
{
    for (const member *who = self->members; who < self->members + self->count; who++) {
        if (who->gone)
            continue;
        assert_int_equal(who->state.status, NAV_STATUS_ARRIVED);
        assert_true(nav_distance(who->body.position, who->goal) <= 0.5 + 1e-6);
    }
}

TEST(mixed_sizes_and_speeds_all_get_home_without_touching)
{
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        nav_world *world = (seed % 2 ? rooms_on_a_grid : rooms_on_surfaces)((nav_allocator){0});
        throng crowd = throng_open(world, NAV_TRAFFIC_PRIORITY,
                                   seed % 3   ? 20000
                                   : seed % 2 ? 40
                                              : 400);
        throng_scatter(&crowd, seed, MOST_AGENTS);
        throng_play(&crowd, 6000);
        assert_all_home(&crowd);
        throng_close(&crowd);
    }
}

static bool is_in_the_group(const throng *self, const member *who)
{
    for (const member *other = self->members; other < self->members + self->count; other++) {
        if (other->state.status == NAV_STATUS_ARRIVED &&
            nav_distance(other->body.position, who->body.position) < 1.2)
            return true;
    }
    return false;
}

TEST(agents_gather_with_few_stops_and_reversals)
{
    enum { GATHERING = 20, ROUNDS = 8 };
    int stops = 0, reversals = 0;
    for (uint64_t seed = 1; seed <= ROUNDS; seed++) {
        nav_surfaces_def level = LEVEL_DEF(SLAB(0, -1, 0, 30, 0, SIDE));
        level.profile.spacing = 0.3;
        throng crowd = throng_open(nav_world_create_surfaces(&level), NAV_TRAFFIC_PRIORITY, 20000);
        nav_random random = {seed};
        for (int i = 0; i < GATHERING; i++) {
            int row = i / 5;
            nav_vec3 from = {3 + row * 1.2, 0, 5.6 + i % 5 * 1.2 + nav_random_unit(&random) / 5};
            throng_add(&crowd, 0, from, vec(24, 0, 8));
        }
        nav_vec3 headings[GATHERING] = {0};
        bool was_moving[GATHERING] = {0}, has_joined[GATHERING] = {0};
        for (int tick = 0; throng_tick(&crowd); tick++) {
            assert_true(tick < 300);
            for (int i = 0; i < GATHERING; i++) {
                nav_vec3 velocity = crowd.members[i].body.velocity;
                bool moves = vec_length(velocity) > 0.002;
                has_joined[i] |= is_in_the_group(&crowd, &crowd.members[i]);
                stops += !has_joined[i] && was_moving[i] && !moves;
                reversals += !has_joined[i] && moves && vec_dot(velocity, headings[i]) < 0;
                headings[i] = moves ? velocity : headings[i];
                was_moving[i] = moves;
            }
        }
        throng_close(&crowd);
    }
    assert_in_range(stops, 0, 3 * GATHERING * ROUNDS);
    assert_in_range(reversals, 0, GATHERING * ROUNDS);
}

static void remove_agents_in(nav_world *world)
{
    throng crowd = throng_open(world, NAV_TRAFFIC_PRIORITY, 20000);
    throng_scatter(&crowd, 99, MOST_AGENTS);
    for (member *who = crowd.members; who < crowd.members + crowd.count; who += 2) {
        throng_play(&crowd, 7);
        assert_int_equal(nav_solid_remove(crowd.world, who->solid), NAV_OK);
        assert_int_equal(nav_agent_remove(crowd.crowd, who->handle), NAV_OK);
        who->gone = true;
        nav_reservation held;
        assert_int_equal(nav_agent_reservation(crowd.crowd, who->handle, &held), NAV_ERROR_STALE);
    }
    throng_play(&crowd, 6000);
    assert_all_home(&crowd);
    throng_close(&crowd);
}

TEST(agents_can_be_removed_in_the_thick_of_it)
{
    remove_agents_in(rooms_on_a_grid((nav_allocator){0}));
    remove_agents_in(rooms_on_surfaces((nav_allocator){0}));
}

TEST(an_agent_may_outlive_its_solid)
{
    for (int ticks = 1; ticks < 60; ticks++) {
        throng crowd =
            throng_open(rooms_on_a_grid((nav_allocator){0}), NAV_TRAFFIC_PRIORITY, 20000);
        throng_scatter(&crowd, 97, MOST_AGENTS);
        throng_play(&crowd, ticks);
        for (member *who = crowd.members; who < crowd.members + crowd.count; who += 2) {
            assert_int_equal(nav_solid_remove(crowd.world, who->solid), NAV_OK);
            who->gone = true;
        }
        throng_play(&crowd, 6000);
        assert_all_home(&crowd);
        throng_close(&crowd);
    }
}

TEST(a_given_path_may_name_a_link_that_the_world_lacks)
{
    throng crowd = throng_open(rooms_on_a_grid((nav_allocator){0}), NAV_TRAFFIC_PRIORITY, 20000);
    throng_add(&crowd, 0, vec(1.5, 0, 1.5), vec(4.5, 0, 1.5));
    throng_add(&crowd, 0, vec(1.5, 0, 5.5), vec(4.5, 0, 5.5));
    const member *first = &crowd.members[0];
    nav_move moves[] = {{.to.position = first->body.position},
                        {.to.position = first->goal, .kind = NAV_MOVE_LINK_JUMP}};
    assert_int_equal(nav_agent_follow(crowd.crowd, first->handle, (nav_path){moves, 2}), NAV_OK);
    throng_play(&crowd, 200);
    assert_all_home(&crowd);
    throng_close(&crowd);
}

TEST(graphs_can_be_replaced_in_the_thick_of_it)
{
    throng crowd = throng_open(rooms_on_surfaces((nav_allocator){0}), NAV_TRAFFIC_PRIORITY, 20000);
    throng_scatter(&crowd, 98, MOST_AGENTS);
    for (int kind = 0; kind < KINDS; kind++) {
        throng_play(&crowd, 15);
        nav_graph_def def = nav_graph_defaults(crowd.world);
        def.body = crowd.bodies[kind];
        nav_graph *graph = nav_graph_create(&def);
        assert_int_equal(nav_crowd_replace_graph(crowd.crowd, crowd.graphs[kind], graph), NAV_OK);
        nav_graph_destroy(crowd.graphs[kind]);
        crowd.graphs[kind] = graph;
    }
    throng_play(&crowd, 6000);
    assert_all_home(&crowd);
    throng_close(&crowd);
}

TEST(a_reservation_says_what_is_held_and_who_is_waited_for)
{
    throng crowd =
        throng_open(rooms_on_a_grid((nav_allocator){0}), NAV_TRAFFIC_RESERVATIONS, 20000);
    throng_add(&crowd, KINDS - 1, vec(5, 0, 8), vec(14, 0, 8));
    throng_add(&crowd, KINDS - 1, vec(12, 0, 8), vec(2, 0, 8));
    throng_play(&crowd, 3);
    nav_reservation held;
    assert_int_equal(nav_agent_reservation(crowd.crowd, crowd.members[0].handle, &held), NAV_OK);
    assert_true(held.place_count > 0);
    assert_true(held.places[held.place_count - 1].x > crowd.members[0].body.position.x);
    assert_int_equal(held.waits_for.kind, NAV_HIT_NOTHING);

    while (crowd.members[0].state.status != NAV_STATUS_WAITING)
        assert_true(throng_tick(&crowd));
    nav_agent_reservation(crowd.crowd, crowd.members[0].handle, &held);
    assert_int_equal(held.waits_for.kind, NAV_HIT_BODY);
    assert_int_equal(held.waits_for.tag, 1);
    throng_close(&crowd);
}

/* They have to plan together: one must back out to the bay. */
static nav_world *lane_with_a_bay(nav_allocator allocator)
{
    static const char cells[] = "@.@@@@@"
                                ".......";
    nav_grid_def grid = nav_grid_defaults();
    grid.allocator = allocator;
    grid.columns = 7;
    grid.rows = 2;
    grid.cells = (const uint8_t *)cells;
    return nav_world_create_grid(&grid);
}

static void starve_two_in(nav_world *(*rooms)(nav_allocator), uint32_t kind, const nav_vec3 *trips)
{
    bool starved = true;
    for (size_t allowed = 0; starved; allowed++) {
        ledger book = {.allowed = allowed};
        throng crowd =
            throng_open(rooms((nav_allocator){counted_resize, &book}), NAV_TRAFFIC_PRIORITY, 20000);
        throng_add(&crowd, kind, trips[0], trips[1]);
        throng_add(&crowd, kind, trips[2], trips[3]);
        throng_play(&crowd, 1000);
        starved = crowd.starved;
        assert_int_equal(starved, book.calls > allowed);
        if (!starved)
            assert_all_home(&crowd);
        throng_close(&crowd);
        assert_int_equal(book.live, 0);
    }
}

TEST(running_out_of_memory_anywhere_is_reported_and_leaks_nothing)
{
    const nav_vec3 through_the_gate[] = {{5, 0, 8}, {14, 0, 8}, {12, 0, 8}, {2, 0, 8}};
    const nav_vec3 swap[] = {{3.5, 0, 1.5}, {6.5, 0, 1.5}, {5.5, 0, 1.5}, {5.5, 0, 1.5}};
    starve_two_in(rooms_on_a_grid, KINDS - 1, through_the_gate);
    starve_two_in(rooms_on_surfaces, KINDS - 1, through_the_gate);
    starve_two_in(lane_with_a_bay, 0, swap);
}

static swept_box any_swept_box(nav_random *random)
{
    double values[6];
    for (size_t i = 0; i < COUNT_OF(values); i++)
        values[i] = nav_random_below(random, 9) / 2.0;
    nav_vec3 corner = {values[0], 0, values[1]};
    return (swept_box){{corner, vec_add(corner, vec(0.5 + values[2] / 4, 1, 0.5 + values[3] / 4))},
                       {values[4] - 2, 0, values[5] - 2}};
}

TEST(swept_boxes_meet_when_one_is_in_the_way_of_the_other)
{
    enum { SAMPLES = 512 };
    nav_random random = {7};
    for (int round = 0; round < 2000; round++) {
        swept_box a = any_swept_box(&random), b = any_swept_box(&random);
        bool sampled = false;
        for (int i = 0; i <= SAMPLES && !sampled; i++) {
            nav_box box = box_shift(a.box, vec_scale(a.travel, (double)i / SAMPLES));
            interval during;
            sampled = box_sweep(b.box, b.travel, box, &during);
        }
        assert_int_equal(swept_boxes_meet(a, b), sampled);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mixed_sizes_and_speeds_all_get_home_without_touching),
        cmocka_unit_test(agents_gather_with_few_stops_and_reversals),
        cmocka_unit_test(agents_can_be_removed_in_the_thick_of_it),
        cmocka_unit_test(an_agent_may_outlive_its_solid),
        cmocka_unit_test(a_given_path_may_name_a_link_that_the_world_lacks),
        cmocka_unit_test(graphs_can_be_replaced_in_the_thick_of_it),
        cmocka_unit_test(a_reservation_says_what_is_held_and_who_is_waited_for),
        cmocka_unit_test(running_out_of_memory_anywhere_is_reported_and_leaks_nothing),
        cmocka_unit_test(swept_boxes_meet_when_one_is_in_the_way_of_the_other)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
