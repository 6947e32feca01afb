/* Where the API ends: what it refuses, what it lacks, and what the run holds a script to. What it
 * provides is tried by scenarios/scripts/. */
#include "tests/support/check.h"
#include "tests/support/program.h"
#include "tests/support/scenarios.h"

#include <stdlib.h>

/* A corridor with a wall of dirt across it, at x = 4. */
#define WORLD                                                                                      \
    "'world': {'fill': [{'from': [0,0,0], 'to': [8,0,0], 'block': 'bedrock'},"                     \
    "{'from': [4,1,-3], 'to': [4,3,3], 'block': 'dirt'}]},"                                        \
    "'entities': [{'id': 'cow', 'at': [2.5,1,0.5], 'health': 2}, {'id': 'ox', 'at': [5.5,1,0.5]}]"

/* `keys` are the agent's, and start with a comma. */
static const char *scripted(const char *source, const char *keys)
{
    scratch_file("bot.lua", source);
    char *json = text_format(
        "{" WORLD ", 'agents': [{'id': 'bot', 'at': [0.5,1,0.5], 'script': 'bot.lua'%s}]}", keys);
    const char *path = scratch_json("a.json", json);
    free(json);
    return path;
}

static void assert_runs(const char *source, const char *keys)
{
    assert_exits(WAYPROOF("run", scripted(source, keys)), 0);
}

static void assert_fails(const char *source, const char *words)
{
    program_result result = WAYPROOF("run", scripted(source, ""));
    assert_exits(result, 1);
    assert_contains(result.out, words);
}

static program_result check(const char *source)
{
    return WAYPROOF("check", scratch_file("bot.lua", source));
}

static void assert_check_finds(const char *source, const char *words)
{
    program_result result = check(source);
    assert_int_not_equal(result.status, 0);
    assert_contains(result.err, words);
}

TEST(an_option_is_never_passed_over)
{
    assert_fails("\nhexis.navigate.to{x = 1, y = 1, z = 0, allow_drop = false}",
                 "bot.lua:2: hexis.navigate.to: the option \"allow_drop\" is unknown; did you mean "
                 "\"allow_drops\"?");
    assert_fails("hexis.navigate.near{x = 1, y = 1, z = 0, allow_drops = false}",
                 "it takes min_range, range");
    assert_fails("hexis.navigate.near{x = 1, y = 1, z = 0, distance = 2}",
                 "\"distance\" is unknown");
    assert_fails("hexis.navigate.to{x = 1, y = 1, z = 0, exact = 1}", "must be true or false");
    assert_fails("hexis.combat.engage{entity = 'cow', style = 'wild'}", "cannot be \"wild\"");
    assert_fails("hexis.movement.set_forward(true)", "needs hexis.movement.take_control");
    assert_runs("hexis.navigate.near(hexis.world.scan_blocks{names = 'dirt'}[1]) "
                "hexis.navigate.near(hexis.world.get_entity('cow'))",
                "");
}

TEST(a_script_may_keep_notes_on_the_blocks_that_it_mines)
{
    assert_runs("local mining = hexis.mining "
                "local chosen = mining.mine_nearest{targets = {{x = 4, y = 2, z = 0, worth = 3}}} "
                "assert(mining.mine_block(chosen.target).success) "
                "assert(mining.break_block{x = 4, y = 1, z = 0, worth = 1})",
                "");
}

TEST(a_walk_to_a_block_can_be_stopped_and_needs_no_targets)
{
    assert_runs("local find = hexis.mining.find_nearest_reachable "
                "assert(find{targets = {}, async = true}.failure_reason == 'not_found') "
                "hexis.events.after(0.05, hexis.mining.stop) "
                "assert(find{targets = {{x = 4, y = 3, z = 2}}}.failure_reason == 'stopped')",
                "");
}

TEST(an_opponent_may_be_given_by_its_position)
{
    assert_runs(
        "local there = {entity = {x = 2, y = 1, z = 0}} "
        "assert(hexis.combat.engage(there) == 'killed' and not hexis.combat.is_alive('cow')) "
        "assert(hexis.combat.engage(there) == 'lost')",
        "");
}

TEST(a_missing_call_fails_by_its_full_name)
{
    assert_fails("\nhexis.gui.click(1)", "bot.lua:2: hexis.gui.click is not provided");
    assert_fails("local go = hexis.navigate\ngo.fly()", "bot.lua:2: hexis.navigate.fly is not");
    assert_fails("hexis.quit()", "hexis.quit is not provided");
    assert_fails("local _ = hexis.gui\nclick()", "attempt to call a nil value (global 'click')");
    assert_runs(
        "assert(not hexis.gui and not hexis.player.fly) "
        "assert(select(2, pcall(function() hexis.player.fly() end)):find('hexis.player.fly'))"
        "hexis.gui = {click = print} hexis.gui.click() "
        "hexis.hud.show() hexis.chat.command('/hub') hexis.world.highlight.clear()",
        "");
}

TEST(check_reports_the_missing_calls_that_it_can_see)
{
    assert_check_finds("\nif false then hexis.gui.click(1) end",
                       "bot.lua:2: hexis.gui.click is not provided");
    assert_check_finds("local a, b = hexis.world, hexis.navigate\na.get_block(1) b.fly{}",
                       "bot.lua:2: hexis.navigate.fly is not provided");
    assert_check_finds("print('' .. hexis.a.b())\nhexis.player.c 'x'",
                       "bot.lua:2, is hexis.player.c");
    scratch_file("menu.lua", "return function() hexis.gui.close() end");
    assert_check_finds("require('menu')", "menu.lua:1: hexis.gui.close is not provided");
}

TEST(check_gives_the_benefit_of_the_doubt)
{
    static const char *const sources[] = {
        "function hexis.main() hexis.script{} hexis.hud.anything() hexis.wait(1) end hexis.main()",
        "if hexis.gui then hexis.gui.close() end",
        "if hexis.player.fly then hexis.player.fly() end",
        "function hexis.player.fly() end hexis.player.fly()",
        "hexis.gui = {close = print} hexis.gui.close()",
        "local me = hexis.player me.fly = print hexis.player.fly()",
        "local me = hexis.player for _, me in ipairs{} do me.fly() end",
        "other.hexis.gui.close() -- hexis.gui.close()\nprint('hexis.gui.close()')",
        "require('help' .. 'er')",
        "local name = hexis.player.name:upper()"};
    scratch_file("another-bot.lua", "hexis.gui.open()");
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        assert_exits(check(sources[i]), 0);
}

TEST(a_script_digs_by_the_games_rules_and_its_routes_only_if_they_may)
{
    assert_runs("assert(not hexis.navigate.to{x = 7.5, y = 1, z = 0.5}) "
                "assert(select(2, hexis.mining.break_block(1, 0, 0)) == 'unbreakable') "
                "hexis.timer.start() assert(hexis.mining.break_block(4, 2, 0)) "
                "assert(hexis.timer.elapsed() == 0.75 + 0.5)",
                ", 'latency': 0.5");
    assert_runs("assert(hexis.navigate.to{x = 7.5, y = 1, z = 0.5})", ", 'can_dig': true");
    assert_runs("for _ = 1, 3 do "
                "assert(select(2, hexis.mining.break_block(4, 1, 0)) == 'unreachable') end",
                ", 'height': 6");
}

TEST(a_kill_is_in_the_replay)
{
    const char *replay = scratch_path("a.replay");
    const char *path = scripted("assert(hexis.combat.hunt{type = 'cow', timeout = 5000}) "
                                "hexis.navigate.to{x = 3.5, y = 1, z = 0.5} "
                                "assert(not hexis.combat.attack('ox'), 'through a wall')",
                                "");
    assert_exits(WAYPROOF("run", path, "--record", replay), 0);
    assert_exits(WAYPROOF("verify", replay), 0);
    assert_contains(WAYPROOF("dump", replay).out, "lost 1 health to bot");
    assert_contains(WAYPROOF("dump", replay).out, "was killed by bot");
}

TEST(a_scripts_globals_are_its_own)
{
    assert_runs("pairs, type, math, select, require = nil "
                "assert(core == nil and hexis.navigate.near{x = 4, y = 1, z = 0})",
                "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_option_is_never_passed_over),
        cmocka_unit_test(a_script_may_keep_notes_on_the_blocks_that_it_mines),
        cmocka_unit_test(a_walk_to_a_block_can_be_stopped_and_needs_no_targets),
        cmocka_unit_test(an_opponent_may_be_given_by_its_position),
        cmocka_unit_test(a_missing_call_fails_by_its_full_name),
        cmocka_unit_test(check_reports_the_missing_calls_that_it_can_see),
        cmocka_unit_test(check_gives_the_benefit_of_the_doubt),
        cmocka_unit_test(a_script_digs_by_the_games_rules_and_its_routes_only_if_they_may),
        cmocka_unit_test(a_kill_is_in_the_replay),
        cmocka_unit_test(a_scripts_globals_are_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
