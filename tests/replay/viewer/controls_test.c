#include "replay/draw/layers.h"
#include "replay/viewer/controls.h"
#include "tests/support/check.h"
#include "tests/support/stories.h"

static story shown;
static controls state;

static int open_story(void **unused)
{
    (void)unused;
    shown = story_open(STUCK_IN_A_TUNNEL, (view_request){0});
    shown.view.interactive = true;
    state = (controls){.view = shown.view};
    return 0;
}

static int close_story(void **unused)
{
    (void)unused;
    story_close(&shown);
    return 0;
}

static void send(input event)
{
    state = controls_apply(state, shown.scene, event);
    shown.view = state.view;
}

static void press(int key)
{
    send((input){INPUT_KEY, .key = key});
}

static void wait_for(double seconds)
{
    send((input){INPUT_TIME, .amount = seconds});
}

static void drag(screen_point from, int across, int down, bool shifted)
{
    int x = (int)from.x, y = (int)from.y;
    send((input){INPUT_PRESS, .x = x, .y = y, .shifted = shifted});
    send((input){INPUT_MOTION, .x = x + across, .y = y + down});
    send((input){INPUT_RELEASE, .x = x + across, .y = y + down});
}

static layout panels(void)
{
    render_pass pass;
    pass_begin(&pass, shown.scene, &state.view);
    return pass.panels;
}

static screen_point within(rectangle area)
{
    return screen_overlay(area.x, area.y + area.height / 2.0);
}

TEST(playing_keeps_time_however_it_is_sliced_and_stops_at_the_end)
{
    press(KEY_HOME);
    wait_for(1);
    assert_int_equal(state.view.tick, 0);
    press(' ');
    for (int i = 0; i < 64; i++)
        wait_for(1.0 / 128);
    assert_int_equal(state.view.tick, 10);
    press(KEY_UP);
    wait_for(0.25);
    assert_int_equal(state.view.tick, 20);
    wait_for(1e9);
    assert_int_equal(state.view.tick, shown.recording->last_tick);
    assert_false(state.view.playing);
    press(' ');
    assert_int_equal(state.view.tick, 0);
}

TEST(steps_pause_and_stay_within_the_replay)
{
    press(KEY_HOME);
    press(KEY_LEFT);
    assert_int_equal(state.view.tick, 0);
    press(' ');
    send((input){INPUT_KEY, KEY_RIGHT, .shifted = true});
    press(KEY_LEFT);
    assert_int_equal(state.view.tick, 19);
    assert_false(state.view.playing);
    press(KEY_END);
    press(KEY_RIGHT);
    assert_int_equal(state.view.tick, shown.recording->last_tick);
}

TEST(next_event_stops_at_each_of_the_agent_s_events)
{
    uint32_t failure = state.view.tick;
    press(KEY_HOME);
    for (size_t i = 0; i < shown.recording->events.count; i++) {
        const replay_event *event = &shown.recording->events.items[i];
        if (event->actor == 1 || event->tick == state.view.tick)
            continue;
        press('n');
        assert_int_equal(state.view.tick, event->tick);
    }
    assert_true(state.view.tick >= failure);
    press('P');
    assert_in_range(state.view.tick, 1, shown.recording->last_tick - 1);
    press('r');
    assert_int_equal(state.view.tick, failure);
}

TEST(the_scrub_bar_follows_the_pointer_even_off_the_bar)
{
    rectangle bar = panels().timeline;
    drag(within(bar), bar.width / 2, -300, false);
    assert_near(state.view.tick, shown.recording->last_tick / 2.0, 0.6);
    drag(within(bar), 5000, 0, false);
    assert_int_equal(state.view.tick, shown.recording->last_tick);
    drag(within(panels().play_button), 0, 0, false);
    assert_true(state.view.playing);
}

TEST(a_click_selects_and_a_drag_orbits)
{
    drag(story_pixel(&shown, (nav_vec3){12.5, 2, 1.5}), 1, 1, false);
    assert_true(state.view.has_cell);
    assert_memory_equal(&state.view.cell, (&(nav_cell){12, 1, 1}), sizeof(nav_cell));

    screen_point other = story_pixel(&shown, (nav_vec3){15.5, 2, 1.5});
    camera_pose before = state.view.pose;
    drag(other, 20, 0, false);
    assert_int_equal(state.view.agent, 0);
    assert_true(state.view.pose.yaw > before.yaw);
    drag(story_pixel(&shown, (nav_vec3){15.5, 2, 1.5}), 0, 0, false);
    assert_int_equal(state.view.agent, 1);
    press(KEY_TAB);
    assert_int_equal(state.view.agent, 0);
    drag(other, 0, -9000, false);
    assert_near(state.view.pose.pitch, VIEW_LEAST_PITCH, 0);
}

TEST(the_world_stays_under_the_pointer_through_pan_and_zoom)
{
    nav_vec3 point = {3, 2, 1};
    screen_point before = story_pixel(&shown, point);
    drag(before, 60, -25, true);
    double span = state.view.pose.span;
    send((input){INPUT_WHEEL, .amount = 3});
    assert_true(state.view.pose.span < span);
    screen_point after = story_pixel(&shown, point);
    assert_near(after.x, before.x + 60.0, 1);
    assert_near(after.y, before.y - 25.0, 1);
}

TEST(following_keeps_the_agent_in_the_middle)
{
    state.view.follows = false;
    press('f');
    press(KEY_HOME);
    assert_near(scene_camera(shown.scene, &state.view).target.x, 10.5, 0.5);
    press('f');
    press(KEY_END);
    assert_near(scene_camera(shown.scene, &state.view).target.x, 10.5, 0.5);
    press('f');
    assert_near(scene_camera(shown.scene, &state.view).target.x, 6.5, 0.5);
}

TEST(keys_and_the_legend_switch_things)
{
    uint32_t layers = state.view.layers;
    int32_t second = layer_in_legend(shown.scene, 1);
    press('2');
    assert_int_equal(state.view.layers, layers ^ 1u << second);
    drag(within(panels().chips[second]), 0, 0, false);
    assert_int_equal(state.view.layers, layers);

    press('h');
    int32_t slice = state.view.slice;
    press(KEY_PAGE_DOWN);
    assert_true(state.view.has_slice && state.view.slice == slice - 1);
    press('t');
    press('c');
    assert_true(state.view.top_down && !state.view.cutaway);
    press('?');
    assert_true(state.view.shows_help);
    press(KEY_ESCAPE);
    assert_false(state.view.shows_help || state.wants_to_quit);
    press(KEY_ESCAPE);
    assert_true(state.wants_to_quit);
}

#define WITH_STORY(test) cmocka_unit_test_setup_teardown(test, open_story, close_story)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_STORY(playing_keeps_time_however_it_is_sliced_and_stops_at_the_end),
        WITH_STORY(steps_pause_and_stay_within_the_replay),
        WITH_STORY(next_event_stops_at_each_of_the_agent_s_events),
        WITH_STORY(the_scrub_bar_follows_the_pointer_even_off_the_bar),
        WITH_STORY(a_click_selects_and_a_drag_orbits),
        WITH_STORY(the_world_stays_under_the_pointer_through_pan_and_zoom),
        WITH_STORY(following_keeps_the_agent_in_the_middle),
        WITH_STORY(keys_and_the_legend_switch_things),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
