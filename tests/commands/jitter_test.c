#include "sim/run/prepare.h"
#include "sim/run/simulator.h"
#include "tests/support/check.h"
#include "tests/support/program.h"
#include "tests/support/query.h"

#include <math.h>

enum { SEEDS = 50 };

static scenario jittered(const char *file, uint64_t seed)
{
    scenario source;
    problem why;
    simulator *sim = simulator_create();
    if (!scenario_read(file, &source, &why) || !simulator_load(sim, &source, &why))
        fail_msg("%s", why.text);
    source.seed = seed;
    jitter_apply(&source, sim->world);
    simulator_destroy(sim);
    return source;
}

/* A strip from x = 3 to 6, with a gap on one side, a wall on the other, and floor beyond both. */
TEST(a_start_stays_on_its_side_of_walls_and_gaps_and_out_of_other_agents)
{
    const char *file =
        scratch_json("strip.json",
                     "{'jitter': {'position': 4}, 'world': {'fill': ["
                     "{'from': [0,0,0], 'to': [9,0,0], 'block': 'stone'},"
                     "{'at': [2,0,0], 'block': 'air'}, {'at': [6,1,0], 'block': 'stone'}]},"
                     "'agents': [{'id': 'a', 'at': [3.5,1,0.5]}, {'id': 'b', 'at': [5.5,1,0.5]}]}");
    int moved = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        scenario source = jittered(file, seed);
        nav_vec3 a = source.agents.items[0].at, b = source.agents.items[1].at;
        assert_true(fmin(a.x, b.x) >= 2.7 && fmax(a.x, b.x) <= 5.7);
        assert_true(fmin(a.z, b.z) >= -0.3 && fmax(a.z, b.z) <= 1.3);
        assert_true(fabs(a.x - b.x) >= 0.6 || fabs(a.z - b.z) >= 0.6);
        moved += a.x != 3.5;
        scenario_free(&source);
    }
    assert_true(moved > SEEDS / 2);
}

TEST(times_vary_within_their_bounds)
{
    const char *file = scratch_json(
        "times.json", "{'jitter': {'start_time': 1, 'event_time': 2}, 'world': {'rows': ['...']},"
                      "'agents': [{'id': 'a', 'at': [0,0], 'goals': [{'to': [2,0]}]}],"
                      "'events': [{'time': 1, 'teleport': 'a', 'to': [1,0]}]}");
    double earliest = 1, latest = 1, longest_wait = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        scenario source = jittered(file, seed);
        const scenario_agent *agent = source.agents.items;
        earliest = fmin(earliest, source.events.items[0].time);
        latest = fmax(latest, source.events.items[0].time);
        longest_wait = fmax(longest_wait, agent->start_time);
        assert_near(agent->at.x, 0.5, 0);
        scenario_free(&source);
    }
    assert_near(earliest, 0, 0);
    assert_true(latest > 2.5 && latest <= 3);
    assert_true(longest_wait > 0.75 && longest_wait <= 1);
}

TEST(a_seed_repeats_its_run_of_a_sweep_alone_and_in_a_replay)
{
    const char *file = scratch_json(
        "sweep.json", "{'jitter': {'position': 1, 'start_time': 1},"
                      "'world': {'rows': ['.....', '.....']}, 'agents': ["
                      "{'id': 'a', 'at': [1,0], 'goals': [{'to': [4,0]}]},"
                      "{'id': 'b', 'at': [1,1], 'inputs': [{'ticks': 3, 'forward': true}]}]}");
    const char *replay = scratch_path("third.replay");
    const char *sweep = WAYPROOF("run", file, "--seeds", "3", "--json").out;
    const char *third = WAYPROOF("run", file, "--seed", "3", "--json", "--record", replay).out;
    assert_string_not_equal(string_at(sweep, "scenarios.1.hash"),
                            string_at(sweep, "scenarios.2.hash"));
    assert_string_equal(string_at(third, "scenarios.0.hash"), string_at(sweep, "scenarios.2.hash"));
    assert_exits(WAYPROOF("verify", replay), 0);
}

TEST(a_start_time_puts_off_goals_inputs_and_scripts_by_just_that_long)
{
    scratch_file("idle.lua", "local nothing");
    const char *file = scratch_json(
        "late.json",
        "{'world': {'rows': ['.....', '.....', '.....']}, 'agents': ["
        "{'id': 'a', 'at': [0,0], 'goals': [{'to': [4,0]}]},"
        "{'id': 'b', 'at': [0,1], 'inputs': [{'ticks': 3, 'heading': [1,0], 'forward': true}]},"
        "{'id': 'c', 'at': [0,2], 'script': 'idle.lua'}]}");
    const char *early = WAYPROOF("run", file, "--json").out;
    const char *late = WAYPROOF("run", file, "--json", "--set", "start_time=2").out;
    const char *times[] = {"scenarios.0.agents.0.time", "scenarios.0.agents.1.time",
                           "scenarios.0.agents.2.time"};
    for (size_t i = 0; i < COUNT_OF(times); i++)
        assert_near(number_at(late, times[i]), number_at(early, times[i]) + 2, 1e-9);
    const char *walked = "scenarios.0.agents.1.distance";
    assert_near(number_at(late, walked), number_at(early, walked), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_start_stays_on_its_side_of_walls_and_gaps_and_out_of_other_agents),
        cmocka_unit_test(times_vary_within_their_bounds),
        cmocka_unit_test(a_start_time_puts_off_goals_inputs_and_scripts_by_just_that_long),
        cmocka_unit_test(a_seed_repeats_its_run_of_a_sweep_alone_and_in_a_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
