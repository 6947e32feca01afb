#include "replay/draw/layers.h"
#include "tests/support/check.h"
#include "tests/support/stories.h"

#include <stdlib.h>

static const view_request small = {.width = 480, .height = 320};

static const char SWAMP[] =
    "{'world': {'rows': ['....@...', '.SS.@...', '........'], 'costs': {'S': 4}},"
    " 'agents': [{'id': 'unit', 'at': [0,0], 'goals': [{'to': [7,0]}]}]}";

static const char IN_A_HOUSE[] =
    "{'world': {'fill': [{'from': [0,0,0], 'to': [90,9,90], 'block': 'stone'},"
    "                    {'from': [40,1,40], 'to': [47,3,47], 'block': 'air'}]},"
    " 'agents': [{'id': 'bot', 'at': [44.5,1,44.5], 'goals': [{'to': [47.5,1,47.5]}]}]}";

/* Whether the pixel has the hue, however it is lit. */
static bool has_hue(color pixel, color hue)
{
    double light = (pixel & 0xff) / (double)(hue & 0xff);
    for (int shift = 8; shift <= 16; shift += 8)
        if (fabs((pixel >> shift & 0xff) - light * (hue >> shift & 0xff)) > 4)
            return false;
    return light > 0.7;
}

/* How much of its outline is filled with its own colour. */
static double share_of_agent(story *shown)
{
    canvas image = {0};
    shown->view.layers = 0;
    scene_draw(shown->scene, &shown->view, &image);
    int count = 0, within = 0;
    render_pass pass;
    pass_begin(&pass, shown->scene, &shown->view);
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++)
            if (camera_sees_at(&pass.eye, pass_actor_box(&pass, 0), x, y)) {
                within++;
                count += has_hue(image.pixels[y * image.width + x], HUE_SKY);
            }
    canvas_free(&image);
    return count / fmax(within, 1);
}

static bool look_alike(scene *first, const view *first_view, scene *second, const view *second_view)
{
    canvas a = {0}, b = {0};
    scene_draw(first, first_view, &a);
    scene_draw(second, second_view, &b);
    bool same = memcmp(a.pixels, b.pixels, sizeof(color) * (size_t)a.width * (size_t)a.height) == 0;
    canvas_free(&a);
    canvas_free(&b);
    return same;
}

static pick pick_at(const story *shown, nav_vec3 point)
{
    screen_point at = story_pixel(shown, point);
    return scene_pick(shown->scene, &shown->view, (int)at.x, (int)at.y);
}

static void assert_picks_cell(const story *shown, nav_vec3 point, nav_cell expected)
{
    pick found = pick_at(shown, point);
    assert_int_equal(found.kind, PICK_CELL);
    assert_memory_equal(&found.cell, &expected, sizeof expected);
}

TEST(it_turns_to_what_bars_an_unreachable_goal)
{
    story shown = story_open(
        "{'world': {'fill': [{'from': [0,0,0], 'to': [90,0,4], 'block': 'stone'},"
        "                    {'from': [78,1,0], 'to': [90,4,4], 'block': 'stone'},"
        "                    {'from': [78,1,2], 'to': [89,2,2], 'block': 'air'},"
        "                    {'from': [84,1,2], 'to': [84,2,2], 'block': 'glass'}]},"
        " 'agents': [{'id': 'bot', 'at': [0.5,1,2.5], 'goals': [{'to': [88.5,1,2.5]}]}]}",
        (view_request){0});
    assert_true(shown.view.pose.span < 25);
    assert_near(shown.view.pose.target.x, 85, 3);
    assert_picks_cell(&shown, (nav_vec3){83.5, 1, 2.5}, (nav_cell){83, 0, 2});
    story_close(&shown);
}

TEST(it_opens_on_the_failure_with_the_agent_and_the_cause_in_sight)
{
    story shown = story_open(STUCK_IN_A_TUNNEL, (view_request){0});
    incident failure;
    assert_true(explain_first_failure(shown.recording, &failure));
    assert_int_equal(shown.view.tick, failure.tick);
    assert_int_equal(shown.view.agent, failure.actor);
    assert_picks_cell(&shown, (nav_vec3){6.5, 3.7, 2}, (nav_cell){6, 3, 1});
    assert_true(share_of_agent(&shown) > 0.6);
    shown.view.cutaway = false;
    assert_true(share_of_agent(&shown) < 0.05);
    story_close(&shown);
}

TEST(the_cutaway_shows_a_buried_agent_from_every_side)
{
    story shown = story_open(IN_A_HOUSE, small);
    shown.view.pose.span = 3;
    shown.view.follows = true;
    for (int yaw = 0; yaw < 360; yaw += 50)
        for (int pitch = 10; pitch <= 90; pitch += 20) {
            shown.view.pose.yaw = yaw;
            shown.view.pose.pitch = pitch;
            /* It stands in a corner, whose wall may hide up to half of it. */
            double share = share_of_agent(&shown);
            if (share < 0.4)
                fail_msg("%g of the agent shows at yaw %d, pitch %d", share, yaw, pitch);
        }
    story_close(&shown);
}

TEST(a_check_that_fails_still_shows_where_the_agent_stuck)
{
    story shown = story_open(
        "{'world': {'fill': [{'from': [0,0,0], 'to': [1,0,0], 'block': 'stone'},"
        "                    {'from': [0,1,-1], 'to': [0,3,-1], 'block': 'stone'},"
        "                    {'from': [0,1,1], 'to': [0,3,1], 'block': 'stone'},"
        "                    {'at': [1,1,0], 'block': 'stone'}, {'at': [0,3,0], 'block': "
        "'stone'}]},"
        " 'agents': [{'id': 'bot', 'at': [0.5,1,0.5], 'model': 'legacy', 'goals': [{'to': "
        "[1.5,2,0.5]}]}],"
        " 'expect': [{'route': {'from': [0.5,1,0.5], 'to': [1.5,2,0.5], 'reachable': false}}]}",
        small);
    render_pass pass;
    pass_begin(&pass, shown.scene, &shown.view);
    assert_int_equal(pass.headline->actor, REPLAY_NO_ACTOR);
    assert_non_null(pass.ongoing);
    assert_int_equal(pass.ongoing->hit.cell.y, 3);
    story_close(&shown);
}

TEST(a_slice_leaves_out_what_is_above_it)
{
    story shown = story_open(STUCK_IN_A_TUNNEL,
                             (view_request){480, 320, .top_down = true, .no_cutaway = true});
    assert_picks_cell(&shown, (nav_vec3){12.5, 1, 1.5}, (nav_cell){12, 5, 1});
    shown.view.has_slice = true;
    shown.view.slice = 2;
    assert_picks_cell(&shown, (nav_vec3){12.5, 1, 1.5}, (nav_cell){12, 1, 1});
    shown.view.tick = 0;
    assert_picks_cell(&shown, (nav_vec3){12.5, 1, 1.5}, (nav_cell){12, 0, 1});
    story_close(&shown);
}

TEST(seeking_to_a_tick_draws_what_playing_to_it_draws)
{
    story played = story_open(STUCK_IN_A_TUNNEL, small);
    scene *sought = scene_create(played.recording);
    canvas image = {0};
    nav_random random = {5};
    view elsewhere = played.view;
    for (played.view.tick = 0; played.view.tick <= played.recording->last_tick;
         played.view.tick += 3) {
        elsewhere.tick = nav_random_below(&random, played.recording->last_tick + 1);
        elsewhere.agent = (int32_t)nav_random_below(&random, 2);
        scene_draw(sought, &elsewhere, &image);
        assert_true(look_alike(played.scene, &played.view, sought, &played.view));
    }
    canvas_free(&image);
    scene_destroy(sought);
    story_close(&played);
}

/* Closes the story, and returns how many of these layers its legend has. */
static int draw_each_layer(story shown, uint32_t layers)
{
    shown.view.layers = 0;
    canvas bare = {0}, marked = {0};
    shown.view.interactive = true; /* so that the legend keeps its size */
    scene_draw(shown.scene, &shown.view, &bare);
    render_pass pass;
    pass_begin(&pass, shown.scene, &shown.view);
    size_t above_legend = sizeof(color) * (size_t)bare.width * (size_t)pass.panels.legend.y;
    int count = 0;
    for (int place = 0; layer_in_legend(shown.scene, place) >= 0; place++) {
        int32_t index = layer_in_legend(shown.scene, place);
        shown.view.layers = layers & 1u << index;
        if (!shown.view.layers)
            continue;
        count++;
        scene_draw(shown.scene, &shown.view, &marked);
        if (memcmp(bare.pixels, marked.pixels, above_legend) == 0)
            fail_msg("%s draws nothing", layer_table[index].name);
    }
    canvas_free(&bare);
    canvas_free(&marked);
    story_close(&shown);
    return count;
}

TEST(each_layer_in_the_legend_draws_something)
{
    assert_true(draw_each_layer(story_open(STUCK_IN_A_TUNNEL, small), UINT32_MAX) >= 9);
}

TEST(it_opens_where_a_jam_began_whoever_is_chosen)
{
    story shown = story_open("{'traffic': 'reservations', 'world': {'rows': "
                             "['..................................................']},"
                             " 'agents': [{'id': 'back', 'at': [0,0], 'goals': [{'to': [49,0]}]},"
                             "            {'id': 'a', 'at': [30,0], 'goals': [{'to': [48,0]}]},"
                             "            {'id': 'b', 'at': [49,0], 'goals': [{'to': [1,0]}]}]}",
                             (view_request){.width = 480, .height = 320, .agent = "back"});
    assert_in_range(shown.view.tick, 45, 50);
    assert_near(shown.view.pose.target.x, 40, 1);
    assert_true(shown.view.pose.span < 15);
    uint32_t wanted;
    problem why;
    assert_true(layers_parse("jam", &wanted, &why));
    assert_int_equal(draw_each_layer(shown, wanted), 1);
}

TEST(planned_held_and_refused_actions_are_drawn)
{
    story shown =
        story_open("{'world': {'fill': [{'from': [0,0,0], 'to': [4,4,0], 'block': 'bedrock'},"
                   "                    {'from': [1,1,0], 'to': [3,2,0], 'block': 'air'},"
                   "                    {'from': [2,1,0], 'to': [2,2,0], 'block': 'dirt'}]},"
                   " 'agents': [{'id': 'bot', 'at': [1.5,1,0.5], 'can_dig': true, 'goals': [{'to': "
                   "[3.5,1,0.5]}]},"
                   "            {'id': 'other', 'at': [0.5,5,0.5], 'inputs': [{'ticks': 1, 'use': "
                   "[1,4,0]}]}]}",
                   (view_request){.width = 480, .height = 320, .agent = "bot"});
    shown.view.tick = 10;
    uint32_t wanted;
    problem why;
    assert_true(layers_parse("planned,actions,refusals", &wanted, &why));
    assert_int_equal(draw_each_layer(shown, wanted), 3);
}

TEST(marks_go_with_the_roof_that_they_lie_on)
{
    story shown =
        story_open(STUCK_IN_A_TUNNEL, (view_request){.top_down = true, .layers = "walkable"});
    canvas image = {0};
    screen_point over_wall = story_pixel(&shown, (nav_vec3){9.3, 6, 0.3});
    for (int cuts = 0; cuts < 2; cuts++) {
        shown.view.cutaway = cuts;
        scene_draw(shown.scene, &shown.view, &image);
        color pixel = image.pixels[(int)over_wall.y * image.width + (int)over_wall.x];
        assert_int_equal((pixel >> 8 & 0xff) > (pixel >> 16) + 30, !cuts);
    }
    canvas_free(&image);
    story_close(&shown);
}

TEST(lists_of_layers_choose_or_change)
{
    uint32_t usual, trail, explored, chosen;
    problem why;
    assert_true(layers_parse(NULL, &usual, &why));
    assert_true(layers_parse("trail", &trail, &why));
    assert_true(layers_parse("explored", &explored, &why));
    assert_int_equal(usual & (trail | explored), trail);
    assert_true(layers_parse("+explored,-trail", &chosen, &why));
    assert_int_equal(chosen, (usual | explored) & ~trail);
    assert_true(layers_parse("-all,trail", &chosen, &why));
    assert_int_equal(chosen, trail);
    assert_false(layers_parse("trail,trails", &chosen, &why));
    assert_contains(why.text, "\"trails\"");
}

TEST(a_grid_is_seen_from_above_with_walls_and_costs_told_apart)
{
    story shown = story_open(SWAMP, small);
    assert_true(shown.view.top_down);
    shown.view.layers = 0;
    canvas image = {0};
    scene_draw(shown.scene, &shown.view, &image);
    const nav_vec3 open_swamp_wall[] = {{0.5, 0, 1.5}, {1.5, 0, 1.5}, {4.5, 0, 1.5}};
    uint32_t lighter = 0xff;
    for (size_t i = 0; i < COUNT_OF(open_swamp_wall); i++) {
        screen_point at = story_pixel(&shown, open_swamp_wall[i]);
        uint32_t green = image.pixels[(int)at.y * image.width + (int)at.x] >> 8 & 0xff;
        assert_true(green + 20 < lighter);
        lighter = green;
        assert_picks_cell(&shown, open_swamp_wall[i], nav_cell_at(open_swamp_wall[i]));
    }
    shown.view.top_down = false;
    assert_picks_cell(&shown, (nav_vec3){4.5, 0.6, 0.1}, (nav_cell){4, 0, 0});
    canvas_free(&image);
    story_close(&shown);
}

TEST(every_pixel_is_drawn_at_any_size_and_scale)
{
    enum { UNDRAWN = 0x12fe34 };
    const char *const scenarios[] = {STUCK_IN_A_TUNNEL, SWAMP, "{'world': {'fill': []}}"};
    nav_random random = {6};
    for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
        story shown = story_open(scenarios[i], small);
        view *seen = &shown.view;
        for (int trial = 0; trial < 12; trial++) {
            seen->width = 1 + (int)nav_random_below(&random, 900);
            seen->height = 1 + (int)nav_random_below(&random, 300);
            seen->ui_scale = 0.5 * (1 + nav_random_below(&random, 8));
            seen->pose.span = trial % 2 ? VIEW_LEAST_SPAN : VIEW_MOST_SPAN;
            seen->shows_help = seen->interactive = trial % 3 == 0;
            seen->layers = UINT32_MAX;
            canvas image = {0};
            canvas_resize(&image, seen->width, seen->height);
            canvas_clear(&image, UNDRAWN, UNDRAWN);
            (trial % 4 ? scene_draw : scene_draw_finely)(shown.scene, seen, &image);
            for (int at = 0; at < image.width * image.height; at++)
                if (image.pixels[at] == UNDRAWN)
                    fail_msg("pixel %d of %dx%d was left", at, image.width, image.height);
            canvas_free(&image);
        }
        story_close(&shown);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_turns_to_what_bars_an_unreachable_goal),
        cmocka_unit_test(it_opens_on_the_failure_with_the_agent_and_the_cause_in_sight),
        cmocka_unit_test(the_cutaway_shows_a_buried_agent_from_every_side),
        cmocka_unit_test(a_check_that_fails_still_shows_where_the_agent_stuck),
        cmocka_unit_test(a_slice_leaves_out_what_is_above_it),
        cmocka_unit_test(seeking_to_a_tick_draws_what_playing_to_it_draws),
        cmocka_unit_test(each_layer_in_the_legend_draws_something),
        cmocka_unit_test(it_opens_where_a_jam_began_whoever_is_chosen),
        cmocka_unit_test(planned_held_and_refused_actions_are_drawn),
        cmocka_unit_test(marks_go_with_the_roof_that_they_lie_on),
        cmocka_unit_test(lists_of_layers_choose_or_change),
        cmocka_unit_test(a_grid_is_seen_from_above_with_walls_and_costs_told_apart),
        cmocka_unit_test(every_pixel_is_drawn_at_any_size_and_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
