#include "replay/base/version.h"
#include "replay/format/compare.h"
#include "replay/format/container.h"
#include "replay/format/layout.h"
#include "replay/format/player.h"
#include "replay/format/recorder.h"
#include "tests/support/check.h"
#include "tests/support/program.h"
#include "tests/support/scenarios.h"

#include <stdlib.h>

enum { ACTORS = 3, LONG_RUN = 300, SHORT_RUN = 131, SIDE = 20, HEADER_SIZE = 12 };
static const double STEP = 1.0 / 4096;

static const replay_actor CAST[ACTORS] = {{REPLAY_ACTOR_AGENT, "bot", .size = {0.6, 1.8, 0.6}},
                                          {REPLAY_ACTOR_OBSTACLE, "door", .size = {1, 2, 0.25}},
                                          {REPLAY_ACTOR_THREAT, "tower", {8, 0, 8}, .memory = 2.5}};
static const nav_move MOVES[] = {{{{0.5, 1, 0.5}, NAV_MODE_GROUND}, .kind = NAV_MOVE_NONE},
                                 {{{-1.5, 2.25, 0.5}, NAV_MODE_CLIMB},
                                  NAV_MOVE_TOWER,
                                  3,
                                  786432,
                                  {NAV_ACTION_PLACE, {-2, 1, 0}, 1}}};
static const nav_stance STANCES[] = {{{1.5, 1, 0.5}, NAV_MODE_SWIM},
                                     {{2.5, 1, 0.5}, NAV_MODE_GROUND}};
static const nav_vec3 PLACES[] = {{8.5, 1, -8.5}, {31999999.5, 64, 0}};

/* How a sample run departs from the usual one. */
typedef struct {
    uint32_t last_tick;
    bool on_grid;
    uint32_t nudge_tick; /* from which the door is moved by `nudge`, and the hash differs */
    double nudge;
} variation;

static replay_state state_at(uint32_t actor, uint32_t tick)
{
    if (actor > 0)
        return (replay_state){.absent = tick % 50 > 40, .body.position = {actor, 1, -29999999.5}};
    return (replay_state){
        .body = {.position = {tick * 0.2158, tick % 7 * 0.42, tick == 90 ? 5000 : -0.3},
                 .velocity = {0.1178, -0.0784 * (tick % 3), 0},
                 .grounded = tick % 7 == 0,
                 .wet = tick > 100,
                 .sprinting = tick % 5 == 1,
                 .pose = tick % NAV_POSE_COUNT,
                 .vitals = {tick / 64.0, .breath = (int32_t)tick}},
        .agent = {
            .status = tick % NAV_STATUS_COUNT,
            .move = tick % NAV_MOVE_KIND_COUNT,
            .controls = {3, -4, 0.5, .jump = tick % 2, .back = tick % 3, .left = tick % 4,
                         .right = tick % 5, .pitch = 45 - tick / 4.0,
                         .action = {1 + tick % 3, {-29999999, (int32_t)tick / 16, 4}, NAV_AIR}},
            .waypoint = tick / 9,
            .recoveries = tick / 100,
            .target = (int32_t)(tick / 200) - 1}};
}

static nav_world *sample_world(bool on_grid)
{
    if (!on_grid)
        return nav_world_create_blocks(NULL);
    uint8_t cells[SIDE * SIDE];
    memset(cells, '.', sizeof cells);
    nav_grid_def grid = nav_grid_defaults();
    grid.columns = grid.rows = SIDE;
    grid.cells = cells;
    return nav_world_create_grid(&grid);
}

/* Edits overlap, cross sections, and bring new blocks with them. */
static replay_edit make_edit(nav_world *world, uint32_t tick)
{
    static const nav_box slab = {{0, 0, 0}, {1, 0.5, 1}};
    static const char *const states[] = {"type=bottom", "type=top", "type=double"};
    const int32_t at = (int32_t)tick % SIDE;
    replay_edit edit = {
        .from = {at, 0, 3}, .to = {SIDE - 1 - at / 2, 0, at}, .value = (uint8_t) ".@T"[tick % 3]};
    if (nav_world_grid(world)) {
        nav_world_paint(world, edit.from, edit.to, (uint8_t)edit.value);
        return edit;
    }
    nav_block_def block = {"oak_slab", states[tick % 3], &slab, 1,    NAV_BLOCK_SLOWING, 0.8,
                           5,          NAV_WEST,         9,     0.25, NAV_BLOCK_HATCH};
    assert_int_equal(nav_world_add_block(world, &block, &edit.value), NAV_OK);
    nav_world_fill(world, edit.from, edit.to, edit.value);
    return edit;
}

static void record_plans(recorder *writer)
{
    recorder_goal(writer, &(replay_goal){.kind = REPLAY_GOAL_NEAREST,
                                         .targets = PLACES,
                                         .target_count = 2,
                                         .distance = 2.5});
    recorder_route(writer, &(replay_route){.stages = {{MOVES, 2}, {MOVES, 1}, {MOVES + 1, 1}},
                                           .explored = STANCES,
                                           .explored_count = 2});
    recorder_reservation(writer,
                         &(replay_reservation){.places = PLACES, .place_count = 1, .waits_for = 1});
    nav_event detail = {
        .kind = NAV_EVENT_STALLED,
        .reason = NAV_REASON_NO_PROGRESS,
        .from = MOVES[0].to,
        .move = MOVES[1],
        .hit = {.kind = NAV_HIT_OBSTACLE, .box = {{0.1, 0, 0}, {1, 2, 3}}, .tag = 1}};
    recorder_event(writer, &(replay_event){.detail = detail});
}

static bool has_edit(uint32_t tick)
{
    return tick % 13 == 0;
}

static text record_sample(variation how)
{
    text bytes = {0};
    problem why;
    nav_world *world = sample_world(how.on_grid);
    make_edit(world, 1);
    recorder *writer = recorder_open(
        &(recorder_def){"sample", 20, world, CAST, ACTORS, "{\0}", 3, .memory = &bytes}, &why);
    recorder_layer(writer, &(replay_layer){REPLAY_LAYER_ONLY_AGAINST, "only full", STANCES, 2,
                                           &(replay_connection){1, 0, NAV_MOVE_SWIM}, 1});
    for (uint32_t tick = 0; tick <= how.last_tick; tick++) {
        if (has_edit(tick)) {
            replay_edit edit = make_edit(world, tick);
            recorder_edit(writer, &edit);
        }
        if (tick % 125 == 5)
            record_plans(writer);
        replay_state states[ACTORS] = {state_at(0, tick), state_at(1, tick), state_at(2, tick)};
        const bool nudged = how.nudge > 0 && tick >= how.nudge_tick;
        states[1].body.position.x += nudged ? how.nudge : 0;
        recorder_frame(writer, states, UINT64_MAX - tick / 64 - nudged);
    }
    recorder_event(
        writer,
        &(replay_event){.actor = REPLAY_NO_ACTOR, .type = REPLAY_EVENT_FAILURE, .message = "late"});
    assert_true(recorder_close(writer, &why));
    nav_world_destroy(world);
    return bytes;
}

/* Takes over `bytes`. */
static replay *parse(text bytes)
{
    problem why;
    replay *recording = replay_parse(bytes.bytes, bytes.size, "a.replay", &why);
    free(bytes.bytes);
    if (!recording)
        fail_msg("%s", why.text);
    return recording;
}

static void assert_state(const replay_state *seen, replay_state wanted)
{
    assert_near(nav_distance(seen->body.position, wanted.body.position), 0, STEP);
    assert_near(nav_distance(seen->body.velocity, wanted.body.velocity), 0, STEP);
    assert_near(seen->agent.controls.heading_z, wanted.agent.controls.heading_z / 5, 1.0 / 512);
    assert_near(seen->agent.controls.throttle, wanted.agent.controls.throttle, 0);
    assert_int_equal(seen->absent, wanted.absent);
    assert_int_equal(seen->body.grounded, wanted.body.grounded);
    assert_int_equal(seen->body.wet, wanted.body.wet);
    assert_int_equal(seen->agent.controls.jump, wanted.agent.controls.jump);
    assert_int_equal(seen->agent.controls.back, wanted.agent.controls.back);
    assert_int_equal(seen->agent.controls.left, wanted.agent.controls.left);
    assert_int_equal(seen->agent.controls.right, wanted.agent.controls.right);
    assert_near(seen->agent.controls.pitch, wanted.agent.controls.pitch, 0);
    assert_int_equal(seen->agent.controls.action.kind, wanted.agent.controls.action.kind);
    assert_memory_equal(&seen->agent.controls.action.cell, &wanted.agent.controls.action.cell,
                        sizeof(nav_cell));
    assert_int_equal(seen->body.sprinting, wanted.body.sprinting);
    assert_int_equal(seen->body.pose, wanted.body.pose);
    assert_near(seen->body.vitals.damage, wanted.body.vitals.damage, 0);
    assert_int_equal(seen->body.vitals.breath, wanted.body.vitals.breath);
    assert_int_equal(seen->agent.status, wanted.agent.status);
    assert_int_equal(seen->agent.move, wanted.agent.move);
    assert_int_equal(seen->agent.waypoint, wanted.agent.waypoint);
    assert_int_equal(seen->agent.recoveries, wanted.agent.recoveries);
    assert_int_equal(seen->agent.target, wanted.agent.target);
}

TEST(every_kind_of_record_comes_back)
{
    replay *recording = parse(record_sample((variation){.last_tick = LONG_RUN}));
    assert_false(recording->damaged);
    assert_string_equal(recording->name, "sample");
    assert_int_equal(recording->last_tick, LONG_RUN);
    assert_memory_equal(recording->scenario, "{\0}", 4);
    assert_int_equal(recording->actors.items[2].kind, REPLAY_ACTOR_THREAT);
    assert_position(recording->actors.items[1].size, 1, 2, 0.25);

    nav_block_def block = nav_world_block_def(
        recording->world, nav_world_block_at(recording->world, (nav_cell){19, 0, 1}));
    assert_string_equal(block.state, "type=top");
    assert_position(block.boxes[0].max, 1, 0.5, 1);
    assert_int_equal(block.traits, NAV_BLOCK_SLOWING);
    assert_true(block.level == 5 && block.facing == NAV_WEST && block.sturdy_sides == 9);
    assert_true(block.shift == 0.25 && block.prismarine_differs == NAV_BLOCK_HATCH);
    assert_string_equal(recording->recorded_by, WAYPROOF_FULL_VERSION);
    assert_string_equal(recording->layers.items[0].label, "only full");
    assert_int_equal(recording->layers.items[0].connections[0].from, 1);
    assert_int_equal(recording->layers.items[0].connections[0].to, 0);

    assert_null(replay_goal_at(recording, 0, 4));
    assert_null(replay_route_at(recording, 1, LONG_RUN));
    assert_position(replay_goal_at(recording, 0, 5)->targets[1], 31999999.5, 64, 0);
    assert_int_equal(replay_reservation_at(recording, 0, 129)->waits_for, 1);
    const replay_route *route = replay_route_at(recording, 0, 254);
    assert_int_equal(route->tick, 130);
    assert_position(route->stages[NAV_STAGE_WIDENED].moves[0].to.position, -1.5, 2.25, 0.5);
    assert_int_equal(route->stages[NAV_STAGE_PATH].moves[1].cost, MOVES[1].cost);
    const nav_action planned = route->stages[NAV_STAGE_PATH].moves[1].action;
    assert_true(planned.kind == NAV_ACTION_PLACE && planned.cell.x == -2 && planned.block == 1);
    assert_int_equal(route->explored[0].mode, NAV_MODE_SWIM);

    assert_int_equal(recording->events.count, 4);
    assert_int_equal(recording->events.items[0].detail.reason, NAV_REASON_NO_PROGRESS);
    assert_position(recording->events.items[0].detail.hit.box.min, 0.1, 0, 0);
    assert_string_equal(recording->events.items[3].message, "late");
    assert_int_equal(recording->events.items[3].tick, LONG_RUN);
    replay_close(recording);
}

static void assert_world_at(const nav_world *seen, bool on_grid, uint32_t tick)
{
    nav_world *played = sample_world(on_grid);
    make_edit(played, 1);
    for (uint32_t earlier = 0; earlier <= tick; earlier++)
        if (has_edit(earlier))
            make_edit(played, earlier);
    if (on_grid)
        assert_memory_equal(nav_world_grid(seen)->cells, nav_world_grid(played)->cells,
                            (size_t)SIDE * SIDE);
    for (int32_t i = 0; !on_grid && i < SIDE * SIDE; i++) {
        nav_cell cell = {i % SIDE, 0, i / SIDE};
        assert_int_equal(nav_world_block_at(seen, cell), nav_world_block_at(played, cell));
    }
    nav_world_destroy(played);
}

TEST(seeking_equals_playing)
{
    for (int on_grid = 0; on_grid < 2; on_grid++) {
        replay *recording =
            parse(record_sample((variation){.last_tick = LONG_RUN, .on_grid = on_grid}));
        player *playback = player_create(recording);
        nav_random random = {7};
        for (uint32_t i = 0; i <= 2 * LONG_RUN; i++) {
            uint32_t tick = i <= LONG_RUN ? LONG_RUN - i : nav_random_below(&random, LONG_RUN + 1);
            replay_frame frame = player_frame(playback, tick);
            assert_int_equal(frame.hash, UINT64_MAX - tick / 64);
            for (uint32_t actor = 0; actor < ACTORS; actor++)
                assert_state(&frame.states[actor], state_at(actor, tick));
            assert_world_at(player_world(playback, tick), on_grid, tick);
        }
        assert_int_equal(player_frame(playback, UINT32_MAX).tick, LONG_RUN);
        player_destroy(playback);
        replay_close(recording);
    }
}

/* Gives how many frames survived. They must be the original's, and the damage must be owned up. */
static uint32_t frames_left(const replay *whole, const char *bytes, size_t size)
{
    problem why;
    replay *part = replay_parse(bytes, size, "a.replay", &why);
    assert_contains(part ? part->warning.text : why.text, "a.replay: ");
    if (!part)
        return 0;
    replay_difference difference;
    assert_true(part->damaged);
    assert_false(replay_compare(whole, part, &difference));
    assert_int_equal(part->routes.count, (part->last_tick + 120) / 125);
    uint32_t count = part->last_tick + 1;
    replay_close(part);
    return count;
}

TEST(a_cut_or_a_flipped_bit_anywhere_loses_only_what_follows)
{
    const variation how = {.last_tick = SHORT_RUN, .on_grid = true};
    replay *whole = parse(record_sample(how));
    text bytes = record_sample(how);
    uint32_t before = 0;
    for (size_t size = 0; size < bytes.size; size++) {
        uint32_t left = frames_left(whole, bytes.bytes, size);
        assert_in_range(left, before, SHORT_RUN + 1);
        before = left;
        unsigned char *byte = (unsigned char *)bytes.bytes + size;
        *byte ^= (unsigned char)(1 << size % 8);
        assert_int_equal(frames_left(whole, bytes.bytes, bytes.size), left);
        *byte ^= (unsigned char)(1 << size % 8);
    }
    assert_int_equal(before, SHORT_RUN + 1);
    free(bytes.bytes);
    replay_close(whole);
}

TEST(a_run_that_is_still_going_can_be_opened)
{
    problem why;
    nav_world *world = sample_world(true);
    const char *path = scratch_path("unfinished.replay");
    recorder *writer = recorder_open(&(recorder_def){"", 20, world, CAST, 1, .path = path}, &why);
    for (uint32_t tick = 0; tick < 200; tick++)
        recorder_frame(writer, &(replay_state){0}, tick);
    replay *recording = replay_open(path, &why);
    assert_int_equal(recording->last_tick, 128);
    assert_contains(recording->warning.text, "cut short");
    assert_true(recorder_close(writer, &why));
    replay_close(recording);

    writer = recorder_open(&(recorder_def){"", 20, world, CAST, 1, .path = "/dev/full"}, &why);
    assert_false(recorder_close(writer, &why));
    assert_contains(why.text, "/dev/full: ");
    nav_world_destroy(world);
}

TEST(a_newer_version_is_refused_by_name)
{
    problem why;
    text bytes = record_sample((variation){0});
    bytes.bytes[MAGIC_SIZE] = REPLAY_VERSION + 1;
    assert_null(replay_parse(bytes.bytes, bytes.size, "a.replay", &why));
    assert_contains(why.text, "format version 4, and this wayproof reads up to version 3");
    assert_null(replay_parse("{}", 2, "a.json", &why));
    assert_contains(why.text, "a.json: this is not a replay");
    free(bytes.bytes);
}

/* Packs the sample again with good checksums, after `tamper` has had each chunk's contents. */
static text repack(text original, void (*tamper)(uint32_t kind, text *contents, nav_random *random),
                   nav_random *random)
{
    text out = {0};
    text contents = {0};
    text_append(&out, original.bytes, HEADER_SIZE);
    cursor in = {(uint8_t *)original.bytes + HEADER_SIZE, original.size - HEADER_SIZE, false};
    ZSTD_CCtx *compressor = ZSTD_createCCtx();
    for (chunk found; chunk_read(&in, &found);) {
        chunk_unpack(&found, &contents);
        tamper(found.kind, &contents, random);
        chunk_write(&out, compressor, found, &contents);
    }
    ZSTD_freeCCtx(compressor);
    free(contents.bytes);
    return out;
}

static void add_unknown_record(uint32_t kind, text *contents, nav_random *random)
{
    if (kind == CHUNK_RECORDS)
        text_append(contents, (uint8_t[]){99, 1, (uint8_t)nav_random_next(random)}, 3);
}

TEST(records_of_a_later_release_are_passed_over)
{
    text bytes = record_sample((variation){.last_tick = LONG_RUN});
    replay *recording = parse(repack(bytes, add_unknown_record, &(nav_random){0}));
    assert_int_equal(recording->last_tick, LONG_RUN);
    assert_int_equal(recording->routes.count, 3);
    replay_close(recording);
    free(bytes.bytes);
}

static void scribble(uint32_t kind, text *contents, nav_random *random)
{
    if (kind == CHUNK_INDEX || nav_random_below(random, 3) > 0)
        return;
    uint32_t at = nav_random_below(random, (uint32_t)contents->size);
    contents->bytes[at] = (char)nav_random_next(random);
}

TEST(forged_contents_keep_the_readers_promises)
{
    text bytes = record_sample((variation){.last_tick = SHORT_RUN});
    nav_random random = {1};
    for (int round = 0; round < 400; round++) {
        problem why;
        text forged = repack(bytes, scribble, &random);
        replay *recording = replay_parse_within(forged.bytes, forged.size, "", 1 << 24, &why);
        free(forged.bytes);
        if (!recording)
            continue;
        for (size_t i = 0; i < recording->events.count; i++) {
            assert_in_range(recording->events.items[i].actor + 1, 0, recording->actors.count);
            assert_in_range(recording->events.items[i].tick, 0, recording->last_tick);
        }
        player *playback = player_create(recording);
        assert_non_null(player_world(playback, recording->last_tick));
        assert_int_equal(player_frame(playback, SHORT_RUN).tick, recording->last_tick);
        player_destroy(playback);
        replay_close(recording);
    }
    free(bytes.bytes);
}

static void assert_differs(variation other, const char *sentence)
{
    replay *first = parse(record_sample((variation){.last_tick = LONG_RUN}));
    replay *second = parse(record_sample(other));
    replay_difference difference;
    text said = {0};
    assert_true(replay_compare(first, second, &difference));
    replay_difference_describe(&difference, "A", "B", &said);
    assert_contains(said.bytes, sentence);
    free(said.bytes);
    replay_close(first);
    replay_close(second);
}

TEST(a_comparison_names_the_first_tick_and_field)
{
    assert_differs((variation){LONG_RUN, false, 140, 0.25},
                   "tick 140: door's position.x is 1 in A and 1.25 in B");
    assert_differs((variation){LONG_RUN, false, 17, 1e-15},
                   "tick 17: the hash is ffffffffffffffff");
    assert_differs((variation){.last_tick = 200},
                   "tick 201: the last_tick is 300 in A and 200 in B");
    assert_differs((variation){.on_grid = true}, "tick 0: the world is blocks in A and grid in B");
}

TEST(versions_that_hash_differently_are_compared_by_the_rest)
{
    replay *a = parse(record_sample((variation){.last_tick = LONG_RUN}));
    replay *b = parse(record_sample((variation){LONG_RUN, false, 0, 1e-15}));
    replay_difference found;
    assert_true(replay_compare(a, b, &found));
    assert_string_equal(found.field, "hash");
    b->recorded_by = WAYPROOF_VERSION "+another";
    assert_false(replay_compare(a, b, &found));
    replay_close(a);
    replay_close(b);
}

TEST(every_member_of_an_enum_has_a_code_of_its_own)
{
    const struct {
        const code_table *table;
        unsigned count;
    } enums[] = {{&MOVE_CODES, NAV_MOVE_KIND_COUNT},  {&STAGE_CODES, NAV_STAGE_COUNT},
                 {&PHYSICS_CODES, NAV_PHYSICS_COUNT}, {&POSE_CODES, NAV_POSE_COUNT},
                 {&STATUS_CODES, NAV_STATUS_COUNT},   {&EVENT_CODES, NAV_EVENT_KIND_COUNT},
                 {&REASON_CODES, NAV_REASON_COUNT}};
    for (size_t i = 0; i < COUNT_OF(enums); i++) {
        for (unsigned member = 0; member < enums[i].count; member++) {
            unsigned back = 0;
            assert_true(member_of(enums[i].table, code_of(enums[i].table, member), &back));
            assert_int_equal(back, member);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_record_comes_back),
        cmocka_unit_test(seeking_equals_playing),
        cmocka_unit_test(a_cut_or_a_flipped_bit_anywhere_loses_only_what_follows),
        cmocka_unit_test(a_run_that_is_still_going_can_be_opened),
        cmocka_unit_test(a_newer_version_is_refused_by_name),
        cmocka_unit_test(records_of_a_later_release_are_passed_over),
        cmocka_unit_test(forged_contents_keep_the_readers_promises),
        cmocka_unit_test(a_comparison_names_the_first_tick_and_field),
        cmocka_unit_test(versions_that_hash_differently_are_compared_by_the_rest),
        cmocka_unit_test(every_member_of_an_enum_has_a_code_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
