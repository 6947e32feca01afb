/* What a pathfinder that steers is told of the crowd. */
#include "tests/support/check.h"
#include "tests/support/program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static program_result run_crowd(void)
{
    char model[512];
    const char *folder = getenv("WAYPROOF_BUILD");
    snprintf(model, sizeof model, "plugin:%s/tests/outside/plain.so", folder ? folder : "build");
    setenv("TEST_PLUGIN", "controls", 1);
    const char *scenario = scratch_json(
        "crowd.json", "{'world': {'rows': ['....', '....', '....']}, 'agents': ["
                      "{'id': 'idle', 'at': [3,2], 'radius': 0.4, 'avoid_agents': false},"
                      "{'id': 'near', 'at': [0,0], 'radius': 0.2, 'goals': [{'to': [1,0]}]},"
                      "{'id': 'far', 'at': [0,1], 'goals': [{'to': [2,1]}]}]}");
    program_result ran =
        WAYPROOF("run", scenario, "--model", model, "--record", scratch_path("crowd.replay"));
    assert_exits(ran, 0);
    return ran;
}

TEST(it_hears_of_every_agent_once_a_tick)
{
    setenv("TEST_HEEDS_AGENTS", "1", 1);
    const char *heard = run_crowd().err;
    unsetenv("TEST_HEEDS_AGENTS");
    assert_contains(heard, "world 1 tick 0: 0 other ghost at 3.5 going 0, radius 0.4;\n"
                           "world 1 tick 0: 1 mine at 0.5 going 0, radius 0.2;\n"
                           "world 1 tick 0: 2 mine at 0.5 going 0, radius 0.3;\n"
                           "world 1 tick 1: 0 other");
    assert_contains(heard, "world 1 tick 12: 1 mine at 1 going 0, radius 0.2;\n"
                           "world 1 tick 12: 2 mine at 1.7 going 0.1, radius 0.3;");
    assert_exits(WAYPROOF("verify", scratch_path("crowd.replay")), 0);
}

TEST(one_that_does_not_heed_agents_hears_nothing)
{
    assert_null(strstr(run_crowd().err, "tick"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_hears_of_every_agent_once_a_tick),
        cmocka_unit_test(one_that_does_not_heed_agents_hears_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
