#include "replay/base/file.h"
#include "replay/base/memory.h"
#include "replay/draw/theme.h"
#include "tests/support/check.h"
#include "tests/support/program.h"
#include "tests/support/stories.h"

#include <stb_image.h>
#include <stdlib.h>

/* The pixels are red, green, blue and alpha; for an animation, frame after frame. */
typedef struct {
    int width, height, frames;
    uint8_t *pixels;
} decoded;

static decoded decode(const char *path)
{
    text file = {0};
    problem why;
    assert_true(file_read(path, SIZE_MAX, &file, &why));
    decoded image = {.frames = 1};
    const uint8_t *bytes = (uint8_t *)file.bytes;
    int channels, *delays = NULL;
    image.pixels = path_has_extension(path, ".gif")
                       ? stbi_load_gif_from_memory(bytes, (int)file.size, &delays, &image.width,
                                                   &image.height, &image.frames, &channels, 4)
                       : stbi_load_from_memory(bytes, (int)file.size, &image.width, &image.height,
                                               &channels, 4);
    assert_non_null(image.pixels);
    free(delays);
    free(file.bytes);
    return image;
}

static int count_near(decoded image, int frame, color hue)
{
    size_t size = (size_t)image.width * (size_t)image.height;
    int count = 0;
    for (size_t at = 0; at < size; at++) {
        const uint8_t *pixel = &image.pixels[4 * ((size_t)frame * size + at)];
        count += abs(pixel[0] - (int)(hue >> 16)) + abs(pixel[1] - (int)(hue >> 8 & 0xff)) +
                     abs(pixel[2] - (int)(hue & 0xff)) <
                 24;
    }
    return count;
}

TEST(a_scenario_is_run_first_and_draws_as_its_replay_does)
{
    const char *first = scratch_path("first.png"), *second = scratch_path("second.png");
    assert_exits(
        WAYPROOF("view", story_record(STUCK_IN_A_TUNNEL), "--png", first, "--size", "500x300"), 0);
    assert_exits(WAYPROOF("view", scratch_path("story.json"), "--png", second, "--size", "500x300"),
                 0);
    decoded recorded = decode(first), run = decode(second);
    assert_int_equal(recorded.width, 500);
    assert_int_equal(recorded.height, 300);
    assert_memory_equal(recorded.pixels, run.pixels, (size_t)500 * 300 * 4);
    assert_true(count_near(recorded, 0, HUE_VERMILION) > 500);
    free(recorded.pixels);
    free(run.pixels);
}

TEST(a_gif_plays_up_to_the_failure)
{
    const char *gif = scratch_path("story.gif");
    assert_exits(
        WAYPROOF("view", story_record(STUCK_IN_A_TUNNEL), "--gif", gif, "--size", "400x300"), 0);
    decoded film = decode(gif);
    assert_in_range(film.frames, 20, 241);
    assert_true(count_near(film, film.frames - 1, HUE_VERMILION) >
                count_near(film, 0, HUE_VERMILION) + 100);
    free(film.pixels);
}

TEST(path_draws_its_plan)
{
    const char *map =
        scratch_json("map.json", "{'world': {'rows': ['..@..', '..@..', '....@', '...@.']}}");
    const char *png = scratch_path("plan.png");
    const char *const goals[] = {"4,0", "4,3"};
    for (size_t i = 0; i < COUNT_OF(goals); i++) {
        assert_exits(WAYPROOF("path", map, "--from", "0,0", "--to", goals[i], "--png", png), 0);
        decoded plan = decode(png);
        assert_int_equal(count_near(plan, 0, HUE_YELLOW) > 1000, i == 0);
        free(plan.pixels);
    }
}

TEST(with_no_display_it_says_what_to_do)
{
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("SDL_VIDEODRIVER");
    program_result result = WAYPROOF("view", "my run.replay");
    assert_exits(result, 2);
    assert_contains(result.err, "wayproof view 'my run.replay' --png");
}

TEST(bad_requests_are_refused_by_name_and_write_nothing)
{
    static const struct {
        const char *option, *value, *complaint;
    } cases[] = {
        {"--tick", "99999", "ends at tick"},    {"--agent", "nobody", "no agent \"nobody\""},
        {"--layers", "trial", "no layer"},      {"--size", "640", "800x600"},
        {"--size", "99999x600", "800x600"},     {"--pitch", "0", "the least is 5"},
        {"--model", "full", "need a scenario"},
    };
    const char *recorded = story_record(STUCK_IN_A_TUNNEL), *png = scratch_path("refused.png");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        program_result result =
            WAYPROOF("view", recorded, "--png", png, cases[i].option, cases[i].value);
        assert_exits(result, 2);
        assert_contains(result.err, cases[i].complaint);
        assert_false(file_exists(png));
    }
    program_result result = WAYPROOF("view", recorded, "--png", scratch_path("no/folder.png"));
    assert_exits(result, 2);
    assert_contains(result.err, "no/folder.png");
}

static void copy_story(const char *json, const char *name)
{
    assert_int_equal(rename(story_record(json), scratch_file(name, "")), 0);
}

static const char OPEN_GRID[] =
    "{'world': {'rows': ['....']}, 'agents': [{'id': 'a', 'at': [0, 0]}]}";

/* The part below the banner, which names the spot. */
static bool shows(const char *folder, const char *spot, const char *name)
{
    enum { WIDTH = 400, HEIGHT = 300, BANNER = 30 };
    const char *first = scratch_path("first.png"), *second = scratch_path("second.png");
    assert_exits(WAYPROOF("view", scratch_path(name), "--png", first, "--size", "400x300"), 0);
    assert_exits(WAYPROOF("view", folder, "--png", second, "--size", "400x300",
                          spot ? "--spot" : NULL, spot),
                 0);
    decoded alone = decode(first), listed = decode(second);
    size_t banner = (size_t)4 * WIDTH * BANNER, rest = (size_t)4 * WIDTH * (HEIGHT - BANNER);
    assert_memory_not_equal(alone.pixels, listed.pixels, banner);
    bool is_same = memcmp(alone.pixels + banner, listed.pixels + banner, rest) == 0;
    free(alone.pixels);
    free(listed.pixels);
    return is_same;
}

TEST(a_folder_is_played_by_its_list_or_else_by_name)
{
    const char *folder = scratch_path("out");
    copy_story(OPEN_GRID, "out/a.replay");
    copy_story(STUCK_IN_A_TUNNEL, "out/b.replay");
    assert_true(shows(folder, NULL, "out/a.replay"));
    scratch_file("out/spots.txt", "1 snag: b.replay\n3 trap: a.replay\n");
    assert_true(shows(folder, NULL, "out/b.replay"));
    assert_true(shows(folder, "3", "out/a.replay"));
}

static void assert_refused(const char *path, const char *spot, const char *complaint)
{
    program_result result = WAYPROOF("view", scratch_path(path), "--png",
                                     scratch_path("refused.png"), spot ? "--spot" : NULL, spot);
    assert_exits(result, 2);
    assert_contains(result.err, complaint);
}

TEST(a_spot_that_is_not_there_is_refused)
{
    scratch_file("bare/notes.txt", "");
    assert_refused("bare", NULL, "no replays");
    scratch_file("bare/spots.txt", "# none\n");
    assert_refused("bare", NULL, "no spots");
    scratch_file("bare/spots.txt", "2 trap: gone.replay\n");
    assert_refused("bare", NULL, "gone.replay");
    assert_refused("bare", "1", "no replay has the number 1");
    assert_refused("bare/notes.txt", "1", "--spot needs the folder");
}

TEST(a_save_is_a_world_whatever_else_it_holds)
{
    copy_story(OPEN_GRID, "save/a.replay");
    scratch_file("save/region/r.0.0.mca", "not a region");
    assert_refused("save", NULL, "r.0.0.mca");
    assert_true(shows(scratch_path("save"), "1", "save/a.replay"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scenario_is_run_first_and_draws_as_its_replay_does),
        cmocka_unit_test(a_gif_plays_up_to_the_failure),
        cmocka_unit_test(path_draws_its_plan),
        cmocka_unit_test(with_no_display_it_says_what_to_do),
        cmocka_unit_test(bad_requests_are_refused_by_name_and_write_nothing),
        cmocka_unit_test(a_folder_is_played_by_its_list_or_else_by_name),
        cmocka_unit_test(a_spot_that_is_not_there_is_refused),
        cmocka_unit_test(a_save_is_a_world_whatever_else_it_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
