/* Routes that act, under the rules of a made-up game that knows nav.h alone: any block within 4 of
 * the eyes can be worked on, a shut door opens to air, and nothing has consequences. */
#include "replay/base/memory.h"
#include "tests/support/check.h"
#include "tests/support/ledger.h"

#include "nav/nav.h"

enum { ROCK = 1, EARTH, DOOR, DIG_TICKS = 6, LONGEST_TRIP = 2000 };

typedef struct {
    nav_world *world;
    nav_graph *graph;
    nav_crowd *crowd;
    nav_body_def def;
    nav_agent agent;
    nav_body body;
    nav_agent_state state;
    nav_edit foreseen;
    bool is_deaf; /* to every action */
    uint32_t held, done[NAV_ACTION_KIND_COUNT];
    nav_event last;
} game;

static uint32_t least_ticks(void *user, nav_world *world, const nav_body_def *def,
                            nav_action_kind kind, nav_block_id block)
{
    (void)user, (void)world, (void)def;
    if (kind == NAV_ACTION_USE)
        return block == DOOR ? 1 : NAV_NEVER;
    return block == EARTH ? DIG_TICKS : NAV_NEVER;
}

static nav_outcome foresee(void *user, nav_world *world, nav_blocks blocks, const nav_body_def *def,
                           const nav_body *body, nav_action action)
{
    game *self = user;
    nav_cell cell = action.cell;
    nav_block_id there = blocks.at(blocks.context, cell);
    bool places = action.kind == NAV_ACTION_PLACE;
    uint32_t ticks = !places            ? least_ticks(user, world, def, action.kind, there)
                     : there == NAV_AIR ? 1
                                        : NAV_NEVER;
    nav_vec3 centre = {cell.x + 0.5, cell.y + 0.5, cell.z + 0.5};
    self->foreseen = (nav_edit){cell, places ? EARTH : NAV_AIR};
    return (nav_outcome){ticks != NAV_NEVER &&
                             nav_distance(nav_body_eye(def, body->position), centre) <= 4,
                         ticks, .edits = &self->foreseen, 1};
}

static bool fill(const game *self, nav_cell from, nav_cell to, nav_block_id block)
{
    return nav_world_fill(self->world, from, to, block) == NAV_OK;
}

/* A passage with a door, a plug of earth, a pit four long and a step of three. Like all that
 * follow, false when memory runs out. */
static bool build_world(game *self, ledger *book)
{
    static const nav_box cube = {.max = {1, 1, 1}};
    static const char *const names[] = {"rock", "earth", "door"};
    *self = (game){.world = nav_world_create_blocks(&(nav_allocator){counted_resize, book})};
    bool built = self->world != NULL;
    for (size_t i = 0; built && i < COUNT_OF(names); i++)
        built = nav_world_add_block(self->world, &(nav_block_def){names[i], .boxes = &cube, 1},
                                    &(nav_block_id){0}) == NAV_OK;
    return built && fill(self, (nav_cell){-1, 0, 0}, (nav_cell){14, 6, 2}, ROCK) &&
           fill(self, (nav_cell){0, 1, 1}, (nav_cell){11, 2, 1}, NAV_AIR) &&
           fill(self, (nav_cell){2, 1, 1}, (nav_cell){2, 1, 1}, DOOR) &&
           fill(self, (nav_cell){4, 1, 1}, (nav_cell){4, 2, 1}, EARTH) &&
           fill(self, (nav_cell){6, 0, 1}, (nav_cell){9, 0, 1}, NAV_AIR) &&
           fill(self, (nav_cell){12, 1, 1}, (nav_cell){12, 6, 1}, NAV_AIR) &&
           fill(self, (nav_cell){13, 4, 1}, (nav_cell){14, 6, 1}, NAV_AIR);
}

static const nav_vec3 START = {0.5, 1, 1.5}, GOAL = {14.5, 4, 1.5};

static bool set_off(game *self, nav_hands hands, bool has_rules)
{
    if (has_rules)
        assert_int_equal(
            nav_world_set_rules(self->world, &(nav_rules){self, least_ticks, .foresee = foresee}),
            NAV_OK);
    nav_graph_def graph_def = nav_graph_defaults(self->world);
    graph_def.body.hands = hands;
    graph_def.model.max_gap = 0;
    nav_crowd_def crowd_def = nav_crowd_defaults(self->world);
    self->graph = nav_graph_create(&graph_def);
    self->crowd = nav_crowd_create(&crowd_def);
    self->def = graph_def.body;
    self->body = nav_body_at(self->world, &self->def, START);
    nav_agent_def agent_def = nav_agent_defaults(self->graph);
    nav_goal goal = nav_goal_defaults(NAV_GOAL_TO);
    goal.targets = &GOAL;
    goal.target_count = 1;
    return self->graph && self->crowd &&
           nav_agent_add(self->crowd, &agent_def, &self->body, &self->agent) == NAV_OK &&
           nav_agent_go(self->crowd, self->agent, &goal) == NAV_OK;
}

static bool carry_out(game *self, nav_action action)
{
    self->held = action.kind ? self->held + 1 : 0;
    if (!action.kind || self->is_deaf)
        return true;
    nav_outcome outcome =
        foresee(self, self->world, nav_world_blocks(self->world), &self->def, &self->body, action);
    assert_true(outcome.allowed);
    if (self->held < outcome.ticks)
        return true;
    self->done[action.kind]++;
    self->body.vitals.blocks += action.kind == NAV_ACTION_PLACE;
    bool filled = fill(self, action.cell, action.cell, outcome.edits->block);
    assert_int_equal(nav_body_overlap(self->world, &self->def, self->body.position).kind,
                     NAV_HIT_NOTHING);
    return filled;
}

static bool play(game *self)
{
    for (int tick = 0; !nav_status_is_final(self->state.status); tick++) {
        assert_true(tick < LONGEST_TRIP);
        nav_agent_set_body(self->crowd, self->agent, &self->body);
        if (nav_crowd_tick(self->crowd) != NAV_OK || nav_graph_error(self->graph) != NAV_OK)
            return false;
        uint32_t count;
        const nav_event *events = nav_crowd_events(self->crowd, &count);
        self->last = count ? events[count - 1] : self->last;
        nav_agent_read(self->crowd, self->agent, &self->state);
        if (!carry_out(self, self->state.controls.action))
            return false;
        nav_body_step(self->world, &self->def, (nav_solid){0}, &self->body, self->state.controls);
    }
    return true;
}

static void game_end(game *self)
{
    nav_crowd_destroy(self->crowd);
    nav_graph_destroy(self->graph);
    nav_world_destroy(self->world);
}

static const nav_hands ENOUGH = {.can_dig = true, .blocks = 6};

static nav_status ending_with(nav_hands hands, bool has_rules)
{
    game played;
    ledger book = {.allowed = SIZE_MAX};
    assert_true(build_world(&played, &book) && set_off(&played, hands, has_rules) && play(&played));
    game_end(&played);
    return played.state.status;
}

TEST(one_plan_opens_digs_bridges_and_towers)
{
    game played;
    ledger book = {.allowed = SIZE_MAX};
    assert_true(build_world(&played, &book) && set_off(&played, ENOUGH, true) && play(&played));
    assert_int_equal(played.state.status, NAV_STATUS_ARRIVED);
    assert_int_equal(played.state.repaths, 0);
    assert_int_equal(played.done[NAV_ACTION_USE], 1);
    assert_int_equal(played.done[NAV_ACTION_DIG], 2);
    assert_in_range(played.done[NAV_ACTION_PLACE], 5, 6);
    game_end(&played);
}

TEST(it_plans_only_with_what_it_has)
{
    assert_int_equal(ending_with(ENOUGH, false), NAV_STATUS_UNREACHABLE);
    assert_int_equal(ending_with((nav_hands){.blocks = 6}, true), NAV_STATUS_UNREACHABLE);
    assert_int_equal(ending_with((nav_hands){true, .blocks = 2}, true), NAV_STATUS_UNREACHABLE);
}

TEST(a_world_that_never_answers_leaves_it_stuck_on_that_action)
{
    game played;
    ledger book = {.allowed = SIZE_MAX};
    assert_true(build_world(&played, &book) && set_off(&played, ENOUGH, true));
    played.is_deaf = true;
    assert_true(play(&played));
    assert_int_equal(played.state.status, NAV_STATUS_STUCK);
    assert_int_equal(played.last.move.kind, NAV_MOVE_USE);
    assert_int_equal(played.last.move.action.cell.x, 2);
    game_end(&played);
}

TEST(a_rewind_undoes_a_trip)
{
    game played;
    ledger book = {.allowed = SIZE_MAX};
    assert_true(build_world(&played, &book) && set_off(&played, ENOUGH, true));
    nav_block_id before[NAV_SECTION_CELLS], after[NAV_SECTION_CELLS];
    nav_world_read_section(played.world, (nav_cell){0}, before);
    nav_mark mark = nav_world_mark(played.world);
    assert_true(play(&played) && fill(&played, (nav_cell){0, 40, 0}, (nav_cell){0, 40, 0}, ROCK));
    assert_int_equal(nav_world_rewind(played.world, mark), NAV_OK);

    nav_world_read_section(played.world, (nav_cell){0}, after);
    assert_memory_equal(before, after, sizeof before);
    assert_near(nav_world_bounds(played.world).max.y, 7, 0);
    assert_int_equal(nav_world_rewind(played.world, mark), NAV_ERROR_ARGUMENT);
    game_end(&played);
}

TEST(running_out_of_memory_anywhere_is_reported_and_leaks_nothing)
{
    for (size_t allowed = 0;; allowed++) {
        ledger book = {.allowed = allowed};
        game played;
        bool finished =
            build_world(&played, &book) && set_off(&played, ENOUGH, true) && play(&played);
        game_end(&played);
        assert_int_equal(book.live, 0);
        assert_int_equal(finished, book.calls <= allowed);
        if (finished)
            return;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_plan_opens_digs_bridges_and_towers),
        cmocka_unit_test(it_plans_only_with_what_it_has),
        cmocka_unit_test(a_world_that_never_answers_leaves_it_stuck_on_that_action),
        cmocka_unit_test(a_rewind_undoes_a_trip),
        cmocka_unit_test(running_out_of_memory_anywhere_is_reported_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
