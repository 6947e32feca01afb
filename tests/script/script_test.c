/* Scripts as users run them: their files, their endings, and what a replay keeps. */
#include "sim/findings/shrink/shrink.h"
#include "tests/support/check.h"
#include "tests/support/program.h"
#include "tests/support/scenarios.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define GRID "'world': {'rows': ['......T.', '..@.....']}, 'places': {'east': [5, 0]}"
#define BOT "'agents': [{'id': 'bot', 'at': [0, 0], 'script': 'bots/bot.lua'}]"

/* `keys` start with a comma. */
static const char *scripted(const char *source, const char *keys)
{
    scratch_file("bots/bot.lua", source);
    char *json = text_format("{" GRID "," BOT "%s}", keys);
    const char *path = scratch_json("a.json", json);
    free(json);
    return path;
}

static void assert_fails(const char *source, const char *words)
{
    program_result result = WAYPROOF("run", scripted(source, ""));
    assert_exits(result, 1);
    assert_contains(result.out, words);
}

static void assert_ends(const char *source, const char *expected)
{
    char *keys = text_format(", 'max_time': 5, 'expect': [{'agent': 'bot', %s}]", expected);
    assert_exits(WAYPROOF("run", scripted(source, keys)), 0);
    free(keys);
}

TEST(an_agent_ends_as_its_last_trip_did)
{
    assert_ends("", "'status': 'stopped', 'within': 0");
    assert_ends("hexis.navigate.to('east') hexis.wait(2)", "'status': 'arrived', 'not_before': 3");
    assert_ends("hexis.navigate.to('east') hexis.navigate.to{x = 2.5, z = 1.5}",
                "'status': 'unreachable'");
    assert_ends("hexis.navigate.start_async('east') hexis.script.stop() error('late')",
                "'status': 'stopped', 'max_distance': 0.5");
    assert_ends(
        "function hexis.main() hexis.navigate.to_nearest{targets = {{x = 99, z = 0}, 'east'}} end",
        "'status': 'arrived', 'target': 1");
    assert_ends("while true do hexis.wait(1) end", "'status': 'timeout'");
    assert_ends("hexis.running() while true do hexis.navigate.to('east') end",
                "'status': 'timeout'");
}

TEST(a_failure_names_its_line)
{
    assert_fails("hexis.wait(1)\nassert(hexis.player.x > 3, 'still home')",
                 "bot: bots/bot.lua:2: still home");
    assert_fails("\nhexis.navigate.to('eats')",
                 "bot.lua:2: unknown place \"eats\"; did you mean \"east\"?");
    assert_fails("hexis.navigate.to{1, 0, 1}", "bot.lua:1: a position needs a number as z");
    assert_fails("hexis.navigate.to{x = 0/0, z = 1}", "bot.lua:1: a position's x must be from");
    assert_fails("hexis.navigate.to{x = 1, z = 1, distance = -1}", "\"distance\" must be a number");
    assert_fails("hexis.navigate.to_entity{entity = 'bot'}", "cannot go after itself");
    assert_fails("hexis.navigate.to_entity{entity = 'cow'}", "no entity or agent of that id");
    assert_fails("\n\nhexis.wait(99) assert(false)", "bot.lua:3: the script was still here");
    assert_fails("while hexis.running() do hexis.wait(7) end\nassert(false)",
                 "bot.lua:2: assertion");
    assert_fails("error('\\27[2J')", "\\x1b[2J");
}

TEST(a_grid_has_blocks_too)
{
    assert_ends(
        "local tree = hexis.world.scan_blocks{names = 'T'}[1] "
        "assert(tree.x == 6 and tree.is_solid and hexis.world.get_block(-1, 0, 0).name == '@') "
        "assert(select(2, hexis.mining.break_block(tree)) == 'unreachable') "
        "assert(select(2, hexis.mining.break_block(2, 0, 1)) == 'unbreakable') "
        "assert(hexis.mining.mine_nearest{targets = {tree}}.success) "
        "assert(hexis.mining.break_block(tree) and hexis.world.is_block_air(tree)) "
        "hexis.navigate.to{x = 6.5, z = 0.5, distance = 0.1}",
        "'status': 'arrived'");
}

TEST(require_stays_in_the_scripts_folder)
{
    scratch_file("outside.lua", "return 1");
    scratch_file("bots/a/init.lua", "hexis.wait(0.1) return {}");
    scratch_file("bots/a/broken.lua", "\nlocal x = nil .. 1");
    scratch_file("bots/loop.lua", "return require('loop')");
    assert_int_equal(symlink("../outside.lua", scratch_path("bots/link.lua")), 0);
    assert_ends("assert(require 'a' == require('a.init'))", "'status': 'stopped'");
    assert_fails("\nrequire('a/broken')", "bots/a/broken.lua:2: attempt to concatenate");
    assert_fails("require('loop')", "requires itself");
    assert_fails("require('../outside')", "must be within the script's folder");
    assert_fails("require('..' .. '/outside')", "must be within the script's folder");
    assert_fails("require('link')", "there is no link.lua within");
    assert_fails("require('li' .. 'nk')", "there is no link.lua within");
    char *absolute = text_format("require('%s')", scratch_path("outside"));
    assert_fails(absolute, "must be within the script's folder");
    free(absolute);
}

TEST(only_the_modules_that_may_be_needed_are_kept)
{
    scratch_file("bots/used.lua", "");
    scratch_file("bots/unused.lua", "");
    scenario read =
        scenario_from_file(scripted("-- require x\nlocal s = 'require' require 'used'", ""));
    assert_int_equal(read.agents.items[0].script.modules.count, 1);
    scenario_free(&read);
}

TEST(a_replay_holds_its_scripts_and_their_log)
{
    const char *replay = scratch_path("a.replay");
    const char *module = scratch_file("bots/kinds/oak.lua", "return 'chêne'");
    const char *path = scripted(
        "\xEF\xBB\xBFhexis.log.warn(require('kinds.' .. 'oak'), math.random(99), '\\27')\r\n"
        "hexis.navigate.to('east') hexis.mining.break_block(6, 0, 0) print('done')",
        "");
    assert_exits(WAYPROOF("run", path, "--record", replay), 0);
    assert_int_equal(remove(module) | remove(scratch_path("bots/bot.lua")) | remove(path), 0);
    assert_exits(WAYPROOF("verify", replay), 0);
    assert_contains(WAYPROOF("dump", replay).out, "\"event\": \"log\", \"text\": \"warn: chêne ");
    assert_contains(WAYPROOF("explain", replay).out, "0.00 s  bot  warn: chêne ");
    assert_contains(WAYPROOF("explain", replay).out, " \\x1b\n");
    assert_contains(WAYPROOF("explain", replay, "--json").out, "\"info: done\"");
}

TEST(the_log_is_bounded)
{
    const char *replay = scratch_path("a.replay");
    const char *path = scripted("print(('x'):rep(5000)) for i = 1, 20000 do print(i) end", "");
    assert_exits(WAYPROOF("run", path, "--record", replay), 0);
    assert_contains(WAYPROOF("explain", replay).out, "The last 20 of 10001 lines");
}

TEST(shrink_carries_the_script)
{
    const char *small = scratch_path("elsewhere.json");
    scratch_file("bots/go.lua", "return function() return hexis.navigate.to('east') end");
    const char *path = scripted("assert(not require('go')(), 'it got there')", "");
    assert_exits(WAYPROOF("shrink", path, "--out", small), 0);
    assert_int_equal(remove(scratch_path("bots/go.lua")) | remove(scratch_path("bots/bot.lua")), 0);
    assert_contains(WAYPROOF("run", small).out, "bots/bot.lua:1: it got there");
    assert_null(strchr(contents_of(small), '@'));
}

static bool has_the_culprit(void *user __attribute__((unused)), const scenario *candidate)
{
    return candidate->agents.count > 0 && strstr(candidate->agents.items[0].script.text, "culprit");
}

TEST(a_finding_loses_the_lines_that_it_does_not_need)
{
    scenario found =
        scenario_from_file(scripted("a()\nb()\nculprit()\nc()", ", 'check': {'kind': 'pipeline'}"));
    problem why;
    assert_true(shrink_scenario(&found, (shrink_test){.still_fails = has_the_culprit}, &why));
    assert_string_equal(found.agents.items[0].script.text, "culprit()\n");
    scenario_free(&found);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_agent_ends_as_its_last_trip_did),
        cmocka_unit_test(a_failure_names_its_line),
        cmocka_unit_test(a_grid_has_blocks_too),
        cmocka_unit_test(require_stays_in_the_scripts_folder),
        cmocka_unit_test(only_the_modules_that_may_be_needed_are_kept),
        cmocka_unit_test(a_replay_holds_its_scripts_and_their_log),
        cmocka_unit_test(the_log_is_bounded),
        cmocka_unit_test(shrink_carries_the_script),
        cmocka_unit_test(a_finding_loses_the_lines_that_it_does_not_need),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
