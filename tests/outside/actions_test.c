/* Outside pathfinders that use, dig and place: at each depth, by the protocol and as plugins. */
#include "replay/base/memory.h"
#include "replay/base/text.h"
#include "tests/support/check.h"
#include "tests/support/program.h"
#include "tests/support/query.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HANDS "'can_dig': true, 'inventory': {'cobblestone': 2, 'iron_shovel': 1},"

/* A child that offers this, and gives this answer to every question. */
#define CHILD(offer, answer)                                                                       \
    "exec:sed -un 's/^{\"id\": 1,.*/{\"id\": 1, \"version\": 1, \"name\": \"sed\", "               \
    "\"worlds\": [\"blocks\", \"grid\"], \"offers\": [\"" offer "\"]}/p; t; "                      \
    "s/^\\({\"id\": [0-9]*\\),.*/\\1, " answer "}/p'"

/* Each of these two is good until its next call. */

static const char *plugin(const char *way)
{
    static char name[512];
    const char *folder = getenv("WAYPROOF_BUILD");
    snprintf(name, sizeof name, "plugin:%s/tests/outside/tunneller.so", folder ? folder : "build");
    setenv("TEST_PLUGIN", way, 1);
    return name;
}

static const char *script(const char *depth)
{
    static char name[512];
    snprintf(name, sizeof name, "exec:python3 tests/outside/tunneller.py %s", depth);
    return name;
}

/* A door at x = 2, a wall at 4, and a pit at 6 and 7. Both sorts of `keys` end with a comma. */
static const char *course(const char *wall, const char *keys, const char *agent_keys)
{
    char *json = text_format(
        "{%s 'world': {'fill': [{'from': [0, -1, 0], 'to': [9, 0, 0], 'block': 'stone'},"
        "{'at': [2, 1, 0], 'block': 'oak_door[facing=east,half=lower]'},"
        "{'at': [2, 2, 0], 'block': 'oak_door[facing=east,half=upper]'},"
        "{'from': [4, 1, 0], 'to': [4, 2, 0], 'block': '%s'},"
        "{'from': [6, 0, 0], 'to': [7, 0, 0], 'block': 'air'}]},"
        "'agents': [{%s 'id': 'bot', 'at': [0.5, 1, 0.5], 'goals': [{'to': [9.5, 1, 0.5]}]}]}",
        keys, wall, agent_keys);
    const char *path = scratch_json("course.json", json);
    free(json);
    return path;
}

static const char *status_under(const char *scenario, const char *model)
{
    return string_at(WAYPROOF("run", scenario, "--model", model, "--json").out,
                     "scenarios.0.agents.0.status");
}

static void assert_gets_through(const char *scenario, const char *model)
{
    const char *replay = scratch_path("course.replay");
    assert_exits(WAYPROOF("run", scenario, "--model", model, "--record", replay), 0);
    assert_exits(WAYPROOF("verify", replay), 0);
}

TEST(it_acts_at_each_depth)
{
    static const char *const depths[] = {"moves", "routes", "controls"};
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        assert_gets_through(course("dirt", "", HANDS), plugin(depths[i]));
        assert_gets_through(course("dirt", "", HANDS "'latency': 0.3,"), script(depths[i]));
        assert_exits(WAYPROOF("run", course("dirt", "", ""), "--model", plugin(depths[i])), 1);
    }
}

TEST(it_is_told_of_its_hands_and_of_what_they_do)
{
    const char *late = course("dirt", "", HANDS "'latency': 0.1,");
    const char *told = WAYPROOF("run", late, "--model", plugin("controls")).err;
    assert_contains(told, "dirt: hardness 0.5, 8 ticks; can_dig 1, latency 0.1, 2 items");
    assert_contains(told, "1 at 2,1 done; 2 cobblestone 1 iron_shovel\n");
    assert_contains(told, "2 at 4,2 done;");
    assert_contains(told, "3 at 6,0 done; 1 cobblestone 1 iron_shovel\n");
    assert_contains(told, "3 at 7,0 done; 1 iron_shovel\n");

    told = WAYPROOF("run", course("dirt", "", ""), "--model", plugin("controls")).err;
    assert_contains(told, "dirt: hardness 0.5, -1 ticks; can_dig 0, latency 0, 0 items");
    assert_contains(told, "2 at 4,2 cannot_dig;");
}

TEST(each_trip_begins_with_the_world_and_the_inventory_as_they_were)
{
    const char *rows = scratch_file("trips.tsv", "sx\tsy\tsz\tgx\tgy\tgz\n"
                                                 "0.5\t1\t0.5\t9.5\t1\t0.5\n"
                                                 "0.5\t1\t0.5\t9.5\t1\t0.5\n");
    program_result soaked = WAYPROOF("soak", course("dirt", "", HANDS), "--queries", rows, "--jobs",
                                     "1", "--model", plugin("controls"));
    assert_exits(soaked, 0);
    const char *first = strstr(soaked.err, "3 at 6,0 done; 1 cobblestone");
    assert_non_null(first);
    assert_contains(first + 1, "2 at 4,1 done; 2 cobblestone");
}

TEST(a_long_dig_is_no_stall)
{
    const char *slow = course("stone", "", HANDS "'stuck_timeout': 1, 'latency': 0.5,");
    assert_string_equal(status_under(slow, plugin("controls")), "arrived");
}

TEST(work_that_leads_nowhere_is_one)
{
    assert_string_equal(status_under(course("bedrock", "", HANDS), plugin("controls")), "stuck");
    assert_string_equal(status_under(course("stone", "", HANDS), plugin("fidgets")), "stuck");
    assert_string_equal(status_under(course("dirt", "", HANDS), plugin("swings")), "stuck");
}

static double seconds_until_stuck(const char *agent_keys)
{
    const char *idle = CHILD("controls", "\"forward\": false");
    program_result result =
        WAYPROOF("run", course("dirt", "", agent_keys), "--model", idle, "--json");
    return number_at(result.out, "scenarios.0.agents.0.time");
}

TEST(the_time_until_it_is_stuck_can_be_set)
{
    assert_near(seconds_until_stuck(""), 8, 0.11);
    assert_near(seconds_until_stuck("'stuck_timeout': 2,"), 2, 0.11);
}

TEST(a_check_has_a_time_of_its_own)
{
#define CHECK                                                                                      \
    "'kind': 'unfollowed', 'model': 'external', 'from': [0.5, 1, 0.5], 'to': [1.5, 1, 0.5]"
    const char *usual = "'check': {" CHECK "},",
               *longer = "'check': {" CHECK ", 'stuck_timeout': 12},";
    assert_exits(WAYPROOF("run", course("dirt", usual, HANDS), "--model", plugin("dozes")), 1);
    assert_exits(WAYPROOF("run", course("dirt", longer, HANDS), "--model", plugin("dozes")), 0);
    assert_exits(WAYPROOF("run", course("dirt", usual, HANDS), "--model", plugin("dozes"), "--set",
                          "stuck_timeout=12"),
                 0);
}

TEST(only_the_edits_of_others_release_it_from_its_route)
{
    assert_string_equal(status_under(course("dirt", "", HANDS), plugin("quits")), "stuck");
    const char *walled = course(
        "dirt", "'events': [{'time': 0.5, 'fill': [{'at': [8, 1, 0], 'block': 'bedrock'}]}],",
        HANDS);
    assert_string_equal(status_under(walled, plugin("quits")), "unreachable");
}

TEST(the_exchange_in_the_docs_is_what_passes)
{
    char *page = copy_text(strstr(contents_of("docs/protocol.md"), "## A whole exchange"));
    char *scenario = strstr(page, "```json") + strlen("```json"), *rest = strstr(scenario, "```");
    *rest++ = '\0';
    char *model = text_format("exec:tee '%s' | %s | tee '%s'", scratch_path("asked"),
                              script("controls") + strlen("exec:"), scratch_path("said"));
    assert_exits(WAYPROOF("run", scratch_file("page.json", scenario), "--model", model), 0);

    text asked = {0}, said = {0};
    for (char *line; (line = text_next_line(&rest));)
        if (line[0] == '>' || line[0] == '<')
            text_printf(line[0] == '>' ? &asked : &said, "%s\n", line + 2);
    assert_string_equal(contents_of(scratch_path("asked")), text_string(&asked));
    assert_string_equal(contents_of(scratch_path("said")), text_string(&said));
    free(asked.bytes);
    free(said.bytes);
    free(model);
    free(page);
}

static void assert_refused(const char *scenario, const char *model, const char *words)
{
    program_result result = WAYPROOF("run", scenario, "--model", model);
    assert_exits(result, 2);
    assert_contains(result.err, words);
}

TEST(a_malformed_action_is_misbehaviour)
{
    static const char *const faults[][2] = {
        {CHILD("controls", "\"dig\": [1.5, 1, 0]"), "three whole numbers"},
        {CHILD("controls", "\"use\": [0, 1e9, 0]"), "its y within 4096"},
        {CHILD("controls", "\"use\": [2, 1, 0], \"dig\": [2, 1, 0]"), "one action at most"},
        {CHILD("controls", "\"place\": [1, 1, 0]"), "must be an object"},
        {CHILD("controls", "\"place\": {\"at\": [1, 1, 0], \"block\": \"dirtt\"}"), "\"dirt\""},
        {CHILD("controls", "\"place\": {\"at\": [1, 1, 0], \"block\": \"air\"}"), "air cannot"},
        {CHILD("moves", "\"moves\": [{\"to\": [1, 1, 0], \"dig\": [true]}]"), "in \"dig\""},
        {CHILD("routes", "\"found\": true, \"points\": [{\"dig\": [1, 1, 0]}]"), "a point's"}};
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        assert_refused(course("dirt", "", HANDS), faults[i][0], faults[i][1]);
    assert_refused(course("dirt", "", HANDS), plugin("trails off"), "`add` after `act`");
    const char *grid =
        scratch_json("grid.json", "{'world': {'rows': ['...']}, 'agents': [{'id': "
                                  "'bot', 'at': [0, 0], 'goals': [{'to': [2, 0]}]}]}");
    assert_refused(grid, CHILD("controls", "\"dig\": [1, 0, 0]"), "only on blocks");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_acts_at_each_depth),
        cmocka_unit_test(it_is_told_of_its_hands_and_of_what_they_do),
        cmocka_unit_test(each_trip_begins_with_the_world_and_the_inventory_as_they_were),
        cmocka_unit_test(a_long_dig_is_no_stall),
        cmocka_unit_test(work_that_leads_nowhere_is_one),
        cmocka_unit_test(the_time_until_it_is_stuck_can_be_set),
        cmocka_unit_test(a_check_has_a_time_of_its_own),
        cmocka_unit_test(only_the_edits_of_others_release_it_from_its_route),
        cmocka_unit_test(the_exchange_in_the_docs_is_what_passes),
        cmocka_unit_test(a_malformed_action_is_misbehaviour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
