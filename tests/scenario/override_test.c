#include "sim/scenario/override.h"
#include "tests/support/check.h"
#include "tests/support/program.h"
#include "tests/support/scenarios.h"

static const char sample[] =
    "{'world': {}, 'places': {'home': [1, 2, 3]},"
    " 'agents': [{'id': 'a', 'at': 'home', 'select_model': 'legacy', 'goals': [{'wait': 1}]},"
    "            {'id': 'b', 'at': 'home', 'model': 'legacy', 'height': 1}],"
    " 'check': {'kind': 'phantom', 'model': 'legacy', 'from': 'home', 'to': 'home'}}";

TEST(overrides_reach_every_agent_and_the_check)
{
    scenario read = scenario_from_json(sample);
    const char *settings[] = {"radius=.25", "algorithm=dijkstra", "avoid_agents=false",
                              "at=4,5,6",   "jump_boost=2",       "goals=[{\"to\": \"home\"}]"};
    scenario_overrides overrides = {.model = scratch_json("dry.model.json", "{'swim': false}"),
                                    .against = "legacy",
                                    .settings = settings,
                                    .setting_count = COUNT_OF(settings)};
    problem why;
    assert_true(scenario_override(&read, &overrides, &why));
    for (size_t i = 0; i < 2; i++) {
        const scenario_agent *agent = &read.agents.items[i];
        assert_string_equal(scenario_model_name(agent->model), "dry");
        assert_null(agent->select_model);
        assert_true(agent->body.radius == 0.25 && !agent->avoid_agents);
        assert_int_equal(agent->algorithm, NAV_ALGORITHM_DIJKSTRA);
        assert_position(agent->at, 4, 5, 6);
        assert_position(agent->goals.items[0].to, 1, 2, 3);
    }
    assert_near(read.agents.items[1].body.height, 1, 0);
    assert_string_equal(scenario_model_name(read.check.model), "dry");
    assert_string_equal(scenario_model_name(read.check.against), "legacy");
    assert_true(read.check.body.radius == 0.25 && read.check.body.jump_boost == 2);
    scenario_free(&read);
}

TEST(traffic_and_the_limits_are_set_on_the_scenario_itself)
{
    scenario made = scenario_defaults(NAV_WORLD_GRID);
    const char *settings[] = {"traffic=reservations", "budget=50", "max_requests=2",
                              "obstacle_slots=3"};
    scenario_overrides overrides = {.settings = settings, .setting_count = COUNT_OF(settings)};
    problem why;
    assert_true(scenario_override_world(&made, &overrides, &why));
    assert_int_equal(made.traffic, NAV_TRAFFIC_RESERVATIONS);
    assert_true(made.budget == 50 && made.max_requests == 2 && made.obstacle_slots == 3);
    scenario_free(&made);
}

TEST(a_bad_setting_is_refused_even_with_no_agent)
{
    static const char *const cases[][2] = {
        {"radius", "--set radius: write KEY=VALUE"},
        {"raduis=1", "--set raduis=1: unknown key \"raduis\"; did you mean \"radius\"?"},
        {"radius=wide", "expected a number"},
        {"radius=nan", "expected a number"},
        {"radius=99", "out of range"},
        {"traffic=reservation", "did you mean \"reservations\"?"},
        {"max_requests=0", "out of range"},
        {"id=x", "cannot all have one id"},
        {"script=a.lua", "a.lua: No such file"},
        {"model={\"swim\": }", "expected a JSON value"},
        {"goals=[{\"to_entity\": \"cow\"}]", "unknown agent or entity"},
    };
    scenario empty = scenario_defaults(NAV_WORLD_BLOCKS);
    problem why;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scenario_overrides overrides = {.settings = cases[i], .setting_count = 1};
        assert_false(scenario_override(&empty, &overrides, &why));
        assert_contains(why.text, cases[i][1]);
    }
    assert_false(scenario_override(&empty, &(scenario_overrides){.against = "ful"}, &why));
    assert_string_equal(why.text, "--against: unknown model \"ful\"; did you mean \"full\"?");
    scenario_free(&empty);
}

TEST(the_planning_agent_is_the_first_or_a_plain_one)
{
    scenario worlds[] = {scenario_from_json(sample), scenario_defaults(NAV_WORLD_GRID)};
    scenario_overrides overrides = {.settings = (const char *[]){"speed=3"}, .setting_count = 1};
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        scenario_agent agent;
        problem why;
        assert_true(scenario_planning_agent(&worlds[i], &overrides, &agent, &why));
        assert_true(agent.body.speed == 3 && agent.auto_repath && agent.goals.count == 0);
        assert_int_equal(agent.select_model != NULL, i == 0);
        scenario_agent_free(&agent);
        scenario_free(&worlds[i]);
    }
}

TEST(positions_are_read_from_arguments)
{
    scenario blocks = scenario_from_json(sample);
    scenario grid = scenario_defaults(NAV_WORLD_GRID);
    nav_vec3 at;
    problem why;
    assert_true(scenario_parse_position(&blocks, "-1.5, 64 ,+2", &at, &why));
    assert_position(at, -1.5, 64, 2);
    assert_true(scenario_parse_position(&blocks, "home", &at, &why));
    assert_position(at, 1, 2, 3);
    assert_true(scenario_parse_position(&grid, "3,4", &at, &why));
    assert_position(at, 3.5, 0, 4.5);
    static const char *const bad[][2] = {
        {"", "unknown place"},     {"1,2", "write x,y,z"},     {"1,2,3,4", "write x,y,z"},
        {"1,2,x", "write x,y,z"},  {"1,inf,3", "write x,y,z"}, {"1e99,0,0", "out of range"},
        {"hom", "mean \"home\"?"},
    };
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_false(scenario_parse_position(&blocks, bad[i][0], &at, &why));
        assert_contains(why.text, bad[i][1]);
    }
    scenario_free(&blocks);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overrides_reach_every_agent_and_the_check),
        cmocka_unit_test(traffic_and_the_limits_are_set_on_the_scenario_itself),
        cmocka_unit_test(a_bad_setting_is_refused_even_with_no_agent),
        cmocka_unit_test(the_planning_agent_is_the_first_or_a_plain_one),
        cmocka_unit_test(positions_are_read_from_arguments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
