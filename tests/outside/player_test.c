/* Outside pathfinders on blocks: whose physics applies, what they are told, and their keys. */
#include "replay/base/memory.h"
#include "replay/base/text.h"
#include "tests/support/check.h"
#include "tests/support/program.h"
#include "tests/support/query.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DECLARES_NONE "0"
#define DECLARES_PRISMARINE "2"

static const char *player(const char *way, const char *physics)
{
    static char name[512];
    const char *folder = getenv("WAYPROOF_BUILD");
    snprintf(name, sizeof name, "plugin:%s/tests/outside/player.so", folder ? folder : "build");
    setenv("TEST_PLUGIN", way, 1);
    setenv("TEST_PHYSICS", physics, 1);
    return name;
}

/* A child that says this of itself, and gives this answer to every question. */
#define CHILD(hello, answer)                                                                       \
    "exec:sed -un 's/^{\"id\": 1,.*/{\"id\": 1, \"version\": 1, \"name\": \"sed\", "               \
    "\"worlds\": [\"blocks\"], \"offers\": [\"controls\"]" hello "}/p; t; "                        \
    "s/^\\({\"id\": [0-9]*\\),.*/\\1" answer "}/p'"

/* `world_keys` end with a comma, and `fills` start with one. */
static const char *lane(const char *world_keys, const char *fills)
{
    char *json = text_format(
        "{'world': {%s 'fill': [{'from': [0, 0, 0], 'to': [9, 0, 0], 'block': 'stone'}%s]},"
        "'agents': [{'id': 'bot', 'at': [0.5, 1, 0.5], 'goals': [{'to': [4.5, 1, 0.5]}]}]}",
        world_keys, fills);
    const char *path = scratch_json("lane.json", json);
    free(json);
    return path;
}

TEST(the_option_wins_over_the_file_and_the_file_over_the_adapter)
{
    assert_contains(WAYPROOF("run", lane("", ""), "--model", player("left", DECLARES_NONE)).err,
                    "physics 1;");
    const char *model = player("left", DECLARES_PRISMARINE);
    assert_contains(WAYPROOF("run", lane("", ""), "--model", model).err, "physics 2;");
    assert_contains(WAYPROOF("run", lane("", ""), "--model", model, "--physics", "java").err,
                    "physics 1;");
    const char *named = lane("'physics': 'java',", "");
    assert_contains(WAYPROOF("run", named, "--model", model).err, "physics 1;");
    assert_contains(WAYPROOF("run", named, "--model", model, "--physics", "prismarine").err,
                    "physics 2;");
    assert_string_equal(string_at(WAYPROOF("adapter", model, "--json").out, "physics"),
                        "prismarine");
}

TEST(two_that_disagree_need_the_option)
{
    const char *model = player("left", DECLARES_PRISMARINE);
    const char *rival = CHILD(", \"physics\": \"java\"", "");
    program_result soaked = WAYPROOF("soak", lane("", ""), "--model", model, "--against", rival);
    assert_exits(soaked, 2);
    assert_contains(soaked.err, "choose one with --physics");
}

TEST(a_saved_trip_has_the_physics_that_it_ran_under)
{
    static const char *const declared[][2] = {{DECLARES_PRISMARINE, "prismarine"},
                                              {DECLARES_NONE, "java"}};
    for (size_t i = 0; i < COUNT_OF(declared); i++) {
        program_result soaked =
            WAYPROOF("soak", lane("", ""), "--model", player("idle", declared[i][0]), "--trips",
                     "1", "--out", scratch_path("trips"), "--json");
        assert_exits(soaked, 1);
        const char *saved = contents_of(string_at(soaked.out, "failures.0.scenario"));
        assert_string_equal(string_at(saved, "world.physics"), declared[i][1]);
        assert_exits(WAYPROOF("verify", string_at(soaked.out, "failures.0.replay")), 0);
    }
}

TEST(a_soak_starts_it_only_where_it_can_stand)
{
    const char *roofed =
        lane("", ", {'from': [2, 2, 0], 'to': [9, 2, 0], 'block': 'oak_slab[type=top]'}");
    program_result soaked = WAYPROOF("soak", roofed, "--model", player("idle", DECLARES_NONE),
                                     "--trips", "12", "--out", scratch_path("roofed"));
    assert_contains(soaked.err, "pose 0,");
    assert_null(strstr(soaked.err, "pose 1,"));
}

/* Beside a row of cauldrons, with a child that gives this answer, in which \2 is the goal. */
static bool is_sent_off_centre(const char *hello, const char *answer)
{
    char *model = text_format(
        "exec:tee '%s' | sed -un 's/^{\"id\": 1,.*/{\"id\": 1, \"version\": 1, \"name\": \"sed\", "
        "\"worlds\": [\"blocks\"], \"offers\": [\"routes\"]%s}/p; t; "
        "s/^\\({\"id\": [0-9]*\\),.*\"to\": \\([^]]*]\\), \"dist.*/\\1, \"found\": true, %s}/p'",
        scratch_path("asked"), hello, answer);
    const char *rims = lane("", ", {'from': [1, 0, 1], 'to': [8, 0, 1], 'block': 'stone'},"
                                "{'from': [1, 1, 1], 'to': [8, 1, 1], 'block': 'cauldron'}");
    WAYPROOF("soak", rims, "--model", model, "--trips", "12", "--jobs", "1", "--out",
             scratch_path("rims"));
    free(model);
    size_t goals = 0, centres = 0;
    for (const char *at = contents_of(scratch_path("asked")); (at = strstr(at, "\"route\""));) {
        at = strstr(at, "\"to\": [") + strlen("\"to\": [");
        char *end;
        double x = strtod(at, &end), z = strtod(strchr(end + 1, ',') + 1, NULL);
        goals++;
        centres += x - floor(x) == 0.5 && z - floor(z) == 0.5;
    }
    assert_true(goals >= 12);
    return centres < goals;
}

TEST(a_soak_keeps_to_centres_for_one_that_thinks_in_cells)
{
    const char *straight = "\"points\": [\\2]", *by_centre = "\"points\": [[3.5, 1, 0.5], \\2]";
    assert_true(is_sent_off_centre("", straight));
    assert_false(is_sent_off_centre("", by_centre));
    assert_false(is_sent_off_centre(", \"cells\": true", straight));
    assert_true(is_sent_off_centre(", \"cells\": false", by_centre));
}

TEST(it_walks_backward_and_sideways)
{
    static const char *const keys[] = {"back", "left", "right"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        assert_exits(WAYPROOF("run", lane("", ""), "--model", player(keys[i], DECLARES_NONE)), 0);
        assert_exits(WAYPROOF("run", lane("", ""), "--model", player(keys[i], DECLARES_PRISMARINE)),
                     0);
    }
}

TEST(it_is_told_of_the_body_and_the_blocks)
{
    const char *shown = lane("", ", {'at': [0, 2, 0], 'block': 'oak_slab[type=top]'},"
                                 "{'at': [0, 9, 0], 'block': 'water[level=3]'}, {'at': [1, 9, 0], "
                                 "'block': 'ladder[facing=south]'},"
                                 "{'at': [2, 9, 0], 'block': 'bamboo'}, {'at': [3, 9, 0], 'block': "
                                 "'bubble_column[drag=false]'}");
    const char *model = player("left", DECLARES_NONE);
    const char *told = WAYPROOF("run", shown, "--model", model, "--set", "health=7", "--set",
                                "effects={\"speed\": 2, \"water_breathing\": 1}")
                           .err;
    assert_contains(told, "health 7, invulnerable 0, speed 2, water_breathing 1");
    assert_contains(told, "pose 1, health 7, air 300");
    assert_contains(told, "water: 1 0, level 3, facing 0, in place");
    assert_contains(told, "ladder: 2 100000, level 0, facing 2, in place");
    assert_contains(told, "bubble_column: 1 800,");
    assert_contains(told, "shifted");

    const char *stalk = lane("'physics': 'prismarine',", ", {'at': [2, 9, 0], 'block': 'bamboo'}");
    told = WAYPROOF("run", stalk, "--model", model).err;
    assert_contains(told, "bamboo: ");
    assert_null(strstr(told, "shifted"));
}

static void assert_refused(const char *model, const char *words)
{
    program_result result = WAYPROOF("run", lane("", ""), "--model", model);
    assert_exits(result, 2);
    assert_contains(result.err, words);
}

TEST(what_makes_no_sense_is_refused)
{
    assert_refused(player("nan", DECLARES_NONE), "\"yaw\" must be a number");
    assert_refused(player("backflip", DECLARES_NONE), "\"pitch\" must be from -90 to 90");
    assert_refused(player("left", "9"), "is not one of java, prismarine");
    assert_refused(CHILD(", \"physics\": \"bedrock\"", ""), "\"bedrock\" is not one of");
    assert_refused(CHILD("", ", \"yaw\": 0, \"heading\": [1, 0]"), "not both");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_option_wins_over_the_file_and_the_file_over_the_adapter),
        cmocka_unit_test(two_that_disagree_need_the_option),
        cmocka_unit_test(a_saved_trip_has_the_physics_that_it_ran_under),
        cmocka_unit_test(a_soak_starts_it_only_where_it_can_stand),
        cmocka_unit_test(a_soak_keeps_to_centres_for_one_that_thinks_in_cells),
        cmocka_unit_test(it_walks_backward_and_sideways),
        cmocka_unit_test(it_is_told_of_the_body_and_the_blocks),
        cmocka_unit_test(what_makes_no_sense_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
