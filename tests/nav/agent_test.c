/* The crowd's API, used as a game would use it. */
#include "replay/base/memory.h"
#include "tests/support/check.h"
#include "tests/support/ledger.h"
#include "tests/support/terrain.h"

#include <stdlib.h>

typedef struct {
    nav_world *world;
    nav_graph *graph;
    nav_crowd *crowd;
    nav_body_def def;
    nav_agent agent;
    nav_body body;
    nav_agent_state state;
    uint32_t events[NAV_EVENT_KIND_COUNT];
    nav_event last;
} game;

/* False when memory runs out. */
static bool game_begin(game *self, nav_model model, nav_vec3 from, nav_goal goal)
{
    nav_graph_def graph_def = nav_graph_defaults(self->world);
    graph_def.model = model;
    nav_crowd_def crowd_def = nav_crowd_defaults(self->world);
    self->graph = nav_graph_create(&graph_def);
    self->crowd = nav_crowd_create(&crowd_def);
    self->def = graph_def.body;
    self->body = nav_body_at(self->world, &self->def, from);
    nav_agent_def agent_def = nav_agent_defaults(self->graph);
    return self->graph && self->crowd &&
           nav_agent_add(self->crowd, &agent_def, &self->body, &self->agent) == NAV_OK &&
           nav_agent_go(self->crowd, self->agent, &goal) == NAV_OK;
}

/* Returns the ticks played, or -1 when memory runs out. */
static int game_play(game *self, int ticks)
{
    int tick = 0;
    for (; tick < ticks && !nav_status_is_final(self->state.status); tick++) {
        nav_agent_set_body(self->crowd, self->agent, &self->body);
        if (nav_crowd_tick(self->crowd) != NAV_OK)
            return -1;
        uint32_t count;
        for (const nav_event *event = nav_crowd_events(self->crowd, &count); count--; event++) {
            self->events[event->kind]++;
            self->last = *event;
        }
        nav_agent_read(self->crowd, self->agent, &self->state);
        nav_body_step(self->world, &self->def, (nav_solid){0}, &self->body, self->state.controls);
    }
    return tick;
}

static void game_end(game *self)
{
    nav_crowd_destroy(self->crowd);
    nav_graph_destroy(self->graph);
    nav_world_destroy(self->world);
}

static nav_goal goal_at(nav_goal_kind kind, const nav_vec3 *targets, uint32_t count)
{
    nav_goal goal = nav_goal_defaults(kind);
    goal.targets = targets;
    goal.target_count = count;
    return goal;
}

static bool begin_counted(game *self, ledger *book)
{
    static const nav_box cube = {.max = {1, 1, 1}};
    static const nav_vec3 target = {7.5, 2, 1.5};
    nav_block_id stone;
    *self = (game){.world = nav_world_create_blocks(&(nav_allocator){counted_resize, book})};
    return self->world &&
           nav_world_add_block(self->world, &(nav_block_def){"stone", .boxes = &cube, 1}, &stone) ==
               NAV_OK &&
           nav_world_fill(self->world, (nav_cell){0, 0, 0}, (nav_cell){7, 0, 1}, stone) == NAV_OK &&
           nav_world_fill(self->world, (nav_cell){5, 1, 0}, (nav_cell){7, 1, 1}, stone) == NAV_OK &&
           game_begin(self, nav_model_full(), (nav_vec3){0.5, 1, 0.5},
                      goal_at(NAV_GOAL_TO, &target, 1));
}

TEST(a_steady_tick_allocates_nothing)
{
    ledger book = {.allowed = SIZE_MAX};
    game played;
    assert_true(begin_counted(&played, &book));
    game_play(&played, 1);
    size_t calls = book.calls;
    assert_in_range(game_play(&played, 200), 20, 100);
    assert_int_equal(played.state.status, NAV_STATUS_ARRIVED);
    assert_int_equal(book.calls, calls);
    game_end(&played);
}

TEST(running_out_of_memory_anywhere_is_reported_and_leaks_nothing)
{
    for (size_t allowed = 0;; allowed++) {
        ledger book = {.allowed = allowed};
        game played;
        bool finished = begin_counted(&played, &book) && game_play(&played, 200) >= 0;
        game_end(&played);
        assert_int_equal(book.live, 0);
        assert_int_equal(finished, book.calls <= allowed);
        if (finished)
            return;
    }
}

TEST(a_removed_agents_handle_is_stale_even_when_its_slot_is_reused)
{
    game played;
    assert_true(begin_counted(&played, &(ledger){.allowed = SIZE_MAX}));
    assert_int_equal(nav_agent_remove(played.crowd, played.agent), NAV_OK);
    nav_agent_def def = nav_agent_defaults(played.graph);
    nav_agent other;
    assert_int_equal(nav_agent_add(played.crowd, &def, &played.body, &other), NAV_OK);
    assert_int_equal(other.index, played.agent.index);
    assert_int_equal(nav_agent_read(played.crowd, played.agent, &played.state), NAV_ERROR_STALE);
    assert_int_equal(nav_agent_read(played.crowd, (nav_agent){0}, &played.state), NAV_ERROR_STALE);
    game_end(&played);
}

TEST(it_keeps_its_speed_through_turns)
{
    const nav_vec3 target = {18.5, 1, 2.5};
    game played = {.world = terrain_create("0 0 0 20 0 20 stone; 10 1 0 10 3 14 stone")};
    assert_true(game_begin(&played, nav_model_full(), (nav_vec3){2.5, 1, 2.5},
                           goal_at(NAV_GOAL_TO, &target, 1)));
    int ticks = game_play(&played, 400);
    nav_path route =
        nav_route_stage(nav_agent_route(played.crowd, played.agent), NAV_STAGE_WIDENED);
    assert_int_equal(played.state.status, NAV_STATUS_ARRIVED);
    assert_true(ticks <= nav_path_length(route) / 0.2806 + 2);
    game_end(&played);
}

/* Legacy believes in the diagonal between two pillars that touch. */
#define PINCH "0 0 0 5 0 5 stone; 2 1 3 2 3 5 stone; 3 1 1 3 3 2 stone"

static game play_pinch(const char *fills)
{
    static const nav_vec3 target = {3.5, 1, 3.5};
    game played = {.world = terrain_create(fills)};
    assert_true(game_begin(&played, nav_model_legacy(), (nav_vec3){2.5, 1, 2.5},
                           goal_at(NAV_GOAL_TO, &target, 1)));
    game_play(&played, 1000);
    return played;
}

TEST(it_backs_off_shuns_a_failed_move_and_goes_round)
{
    game played = play_pinch(PINCH);
    assert_int_equal(played.state.status, NAV_STATUS_ARRIVED);
    assert_int_equal(played.state.recoveries, 1);
    assert_int_equal(played.events[NAV_EVENT_BACKED_OFF], 1);
    assert_int_equal(played.events[NAV_EVENT_SHUNNED], 1);
    game_end(&played);
}

TEST(with_no_way_round_it_gives_up_and_names_the_move)
{
    game played = play_pinch(PINCH "; 3 1 0 3 3 0 stone");
    assert_int_equal(played.state.status, NAV_STATUS_STUCK);
    assert_int_equal(played.last.reason, NAV_REASON_NO_OTHER_WAY);
    assert_int_equal(played.last.move.kind, NAV_MOVE_DIAGONAL);
    assert_near(played.last.move.to.position.x, 3.5, 0);
    game_end(&played);
}

TEST(to_touch_a_block_it_stands_where_it_sees_an_exposed_face)
{
    /* The nearer log is buried, and the other shows only its far side. */
    const nav_vec3 logs[] = {{2.5, 0, 2.5}, {8.5, 1, 2.5}};
    game played = {.world = terrain_create("0 -1 0 12 0 6 stone; 2 0 2 oak_log; 2 1 2 stone; "
                                           "7 1 1 8 3 3 stone; 8 1 2 oak_log")};
    nav_goal goal = goal_at(NAV_GOAL_NEAREST, logs, 2);
    goal.require_sight = true;
    assert_true(game_begin(&played, nav_model_full(), (nav_vec3){0.5, 1, 2.5}, goal));
    game_play(&played, 400);
    assert_int_equal(played.state.status, NAV_STATUS_ARRIVED);
    assert_int_equal(played.state.target, 1);
    assert_true(played.state.standing.x > 9);
    game_end(&played);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_tick_allocates_nothing),
        cmocka_unit_test(running_out_of_memory_anywhere_is_reported_and_leaks_nothing),
        cmocka_unit_test(a_removed_agents_handle_is_stale_even_when_its_slot_is_reused),
        cmocka_unit_test(it_keeps_its_speed_through_turns),
        cmocka_unit_test(it_backs_off_shuns_a_failed_move_and_goes_round),
        cmocka_unit_test(with_no_way_round_it_gives_up_and_names_the_move),
        cmocka_unit_test(to_touch_a_block_it_stands_where_it_sees_an_exposed_face),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
