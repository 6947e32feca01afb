#include "tests/support/check.h"
#include "tests/support/program.h"
#include "tests/support/scenarios.h"

#include <stdlib.h>

TEST(what_is_left_out_has_its_default)
{
    scenario read = scenario_from_json(
        "{'world': {}, 'entities': [{'id': 'cow', 'at': [0, 0, 0], 'path': [[1, 0, 0]]}],"
        " 'agents': [{'id': 'bot', 'at': [0, 0, 0], 'goals': [{'to': [1, 0, 0]},"
        "   {'to_nearest': [[1, 0, 0]]}, {'to_entity': 'cow'}, {'follow': 'cow', 'for': 4}]}]}");
    assert_string_equal(read.name, "a");
    assert_true(read.seed == 1 && read.tick_rate == 20 && read.max_time == 60 && !read.check.given);
    assert_int_equal(read.entities.items[0].behavior, SCENARIO_BEHAVIOR_PATROL);

    const scenario_agent *bot = &read.agents.items[0];
    assert_true(bot->avoid_agents && bot->auto_repath && !bot->model && !bot->select_model);
    assert_true(bot->repath_delay == 0.5 && bot->blocked_timeout == 5);
    assert_near(scenario_body_to_nav(&read, bot->body).height, 1.8, 0);

    nav_goal to = scenario_goal_to_nav(&bot->goals.items[0]);
    assert_true(to.kind == NAV_GOAL_TO && to.distance == 0.5 && !to.partial);
    assert_position(to.targets[0], 1, 0, 0);
    nav_goal nearest = scenario_goal_to_nav(&bot->goals.items[1]);
    assert_true(nearest.distance == 2.5 && nearest.validate && !nearest.require_sight);
    assert_int_equal(nearest.select_max_work, 1000 * NAV_WORK_PER_MILLISECOND);
    assert_int_equal(nearest.validate_max_work, 5000);
    nav_goal chase = scenario_goal_to_nav(&bot->goals.items[2]);
    assert_true(chase.kind == NAV_GOAL_PURSUE && chase.distance == 3 && chase.require_sight);
    assert_true(chase.duration == 10 && chase.repath_interval == 0.5);
    nav_goal follow = scenario_goal_to_nav(&bot->goals.items[3]);
    assert_true(follow.kind == NAV_GOAL_FOLLOW && follow.distance == 3 && follow.duration == 4);
    scenario_free(&read);
}

TEST(positions_come_in_every_form)
{
    scenario read = scenario_from_json(
        "{'agents': [{'id': 'a', 'at': 'home'}, {'id': 'b', 'at': [2, 0]},"
        "            {'id': 'c', 'at': {'z': 0.25, 'y': 0, 'x': 1}}],"
        " 'expect': [{'agent': '*', 'avoids': {'min': [1, 0], 'max': [2, 1]}}],"
        " 'world': {'rows': ['...', '...'], 'fill': [{'at': 'home', 'block': '.'}]},"
        " 'places': {'corner': [0, 1], 'home': 'corner'}}");
    assert_position(read.agents.items[0].at, 0.5, 0, 1.5);
    assert_position(read.agents.items[1].at, 2.5, 0, 0.5);
    assert_position(read.agents.items[2].at, 1, 0, 0.25);
    assert_int_equal(read.world.fills.items[0].to.z, 1);
    assert_position(read.expectations.items[0].avoids.items[0].min, 1, -1, 0);
    assert_position(read.expectations.items[0].avoids.items[0].max, 3, 1, 2);
    scenario_free(&read);
}

TEST(extends_overrides_keys_and_merges_places)
{
    scratch_json("base/slow.model.json", "{'max_gap': 0}");
    scratch_json("base/root.json",
                 "{'name': 'root', 'seed': 7, 'max_time': 5, 'world': {'file': 'yard.schem'},"
                 " 'places': {'start': [1, 1, 1], 'end': [2, 2, 2]},"
                 " 'agents': [{'id': 'bot', 'at': 'start', 'model': 'slow.model.json',"
                 "             'goals': [{'to': 'end'}]}],"
                 " 'expect': [{'agent': 'bot', 'within': 1}, {'agent': 'bot', 'within': 2}]}");
    scratch_json("base/middle.json", "{'extends': 'root.json', 'max_time': 6}");
    scenario read =
        scenario_from_json("{'extends': 'base/middle.json', 'places': {'end': [9, 9, 9]},"
                           " 'expect': [{'agent': 'bot', 'status': ['stuck', 'fell']}]}");
    assert_string_equal(read.name, "a");
    assert_true(read.seed == 7 && read.max_time == 6);
    assert_string_equal(read.world.file, scratch_path("base/yard.schem"));
    assert_string_equal(scenario_model_name(read.agents.items[0].model), "slow");
    assert_position(read.agents.items[0].at, 1, 1, 1);
    assert_position(read.agents.items[0].goals.items[0].to, 9, 9, 9);
    assert_int_equal(read.expectations.count, 1);
    assert_int_equal(read.expectations.items[0].statuses,
                     1 << NAV_STATUS_STUCK | 1 << NAV_STATUS_FELL);
    scenario_free(&read);
}

TEST(agents_from_adds_an_agent_for_each_row)
{
    scratch_file("trips.scen", "version 1\n0\tm.map\t4\t1\t0\t0\t3\t0\t3\n"
                               "0\tm.map\t4\t1\t1\t0\t2\t0\t1\n0\tm.map\t4\t1\t2\t0\t1\t0\t1\n");
    scenario read = scenario_from_json(
        "{'world': {'rows': ['....']}, 'expect': [{'agent': 'agent-1', 'within': 3}],"
        " 'agents_from': {'file': 'trips.scen', 'count': 2, 'radius': 0.2, 'model': 'legacy'},"
        " 'agents': [{'id': 'own', 'at': [3, 0]}]}");
    assert_int_equal(read.agents.count, 3);
    const scenario_agent *last = &read.agents.items[2];
    assert_string_equal(last->id, "agent-1");
    assert_true(last->body.radius == 0.2 && last->avoid_agents);
    assert_string_equal(scenario_model_name(last->model), "legacy");
    assert_position(last->at, 1.5, 0, 0.5);
    assert_position(last->goals.items[0].to, 2.5, 0, 0.5);
    scenario_free(&read);
}

static char *rewritten(const void *bytes, size_t size)
{
    scenario read;
    problem why;
    if (!scenario_parse("a.json", bytes, size, &read, &why))
        fail_msg("%s", why.text);
    text out = {0};
    scenario_write(&read, NULL, &out);
    scenario_free(&read);
    return out.bytes;
}

TEST(files_as_people_save_them_read_alike)
{
    static const char clean[] =
        "{\"seed\": 64, \"world\": {\"fill\": [{\"at\": [1, 2, 3], \"block\": \"stone\"}]}}";
    static const char *const saved[] = {
        "\xEF\xBB\xBF{\"seed\": 64,\r\n\"world\": {\"fill\": [{\"at\": [1, 2, 3],\r\n"
        "\"block\": \"stone\"}]}}\r\n",
        "// mine\n{\"$schema\": \"x\", \"seed\": 64.0, /* a block */ \"world\": {\"fill\": [\n"
        "{\"block\": \"stone\", \"at\": {\"x\": 1.0, \"y\": 2, \"z\": 3e0},},]},}",
    };
    char *expected = rewritten(clean, strlen(clean));
    for (size_t i = 0; i < COUNT_OF(saved); i++) {
        char *actual = rewritten(saved[i], strlen(saved[i]));
        assert_string_equal(actual, expected);
        free(actual);
    }
    char wide[2 * sizeof clean] = "\xFF\xFE";
    for (size_t i = 0; clean[i]; i++)
        wide[2 + 2 * i] = clean[i];
    char *actual = rewritten(wide, sizeof wide);
    assert_string_equal(actual, expected);
    free(actual);
    free(expected);
}

TEST(text_in_memory_opens_no_file)
{
    const char *path = scratch_json("real.json", "{}");
    static const char *const forms[] = {
        "{\"extends\": \"%s\", \"world\": {}}",
        "{\"world\": {}, \"agents_from\": {\"file\": \"%s\"}}",
        "{\"world\": {}, \"check\": {\"kind\": \"pipeline\", \"model\": \"%s\"}}",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        char *json = text_format(forms[i], path);
        scenario read;
        problem why;
        assert_false(scenario_parse("a.json", json, strlen(json), &read, &why));
        assert_contains(why.text, "must stand alone");
        free(json);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_left_out_has_its_default),
        cmocka_unit_test(positions_come_in_every_form),
        cmocka_unit_test(extends_overrides_keys_and_merges_places),
        cmocka_unit_test(agents_from_adds_an_agent_for_each_row),
        cmocka_unit_test(files_as_people_save_them_read_alike),
        cmocka_unit_test(text_in_memory_opens_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
