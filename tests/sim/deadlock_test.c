#include "sim/oracle/joint_search.h"
#include "sim/oracle/oracles.h"
#include "tests/support/check.h"
#include "tests/support/program.h"
#include "tests/support/query.h"
#include "tests/support/scenarios.h"

#include <stdlib.h>

#define GRID(...) "'world': {'rows': [" __VA_ARGS__ "]}"
#define CORRIDOR GRID("'.......'")
#define WITH_A_BAY GRID("'.......', '@@@@@.@'")
#define AGENT(id, at, to, more)                                                                    \
    "{'id': '" id "', 'at': [" at "], 'goals': [{'to': [" to "]}]" more "}"
#define SWAP(more) AGENT("a", "0,0", "6,0", more) "," AGENT("b", "6,0", "0,0", more)

static scenario open_in(simulator *sim, const char *world, const char *agents)
{
    char *json = text_format("{%s, 'agents': [%s]}", world, agents);
    scenario source = scenario_from_json(json);
    free(json);
    problem why;
    if (!simulator_load(sim, &source, &why))
        fail_msg("%s", why.text);
    return source;
}

/* ---- The search ---- */

/* From where the agents start, with no run. */
static joint_result solve(const char *world, const char *agents, joint_duty duty)
{
    simulator *sim = simulator_create();
    scenario source = open_in(sim, world, agents);
    joint_body bodies[JOINT_BODY_LIMIT];
    for (size_t i = 0; i < source.agents.count; i++) {
        const scenario_agent *agent = &source.agents.items[i];
        trial in;
        problem why;
        assert_true(
            trial_open(&in, sim, scenario_body_to_nav(&source, agent->body), NULL, NULL, &why));
        roadmap_def def = {&in, .from = agent->at,
                           .goal = {agent->goals.items[0].to, .distance = 0.1}};
        bodies[i] = (joint_body){roadmap_build(&def), duty};
    }
    joint_result result = joint_search(bodies, source.agents.count);
    for (size_t i = 0; i < source.agents.count; i++)
        roadmap_free(&bodies[i].map);
    scenario_free(&source);
    simulator_destroy(sim);
    return result;
}

#define assert_outcome(world, agents, expected)                                                    \
    assert_int_equal(solve(world, agents, OWES_STAY).outcome, expected)

TEST(two_swap_ends_only_where_one_fits_into_a_bay)
{
    assert_outcome(CORRIDOR, SWAP(""), JOINT_IMPOSSIBLE);
    joint_result swapped = solve(WITH_A_BAY, SWAP(""), OWES_STAY);
    assert_int_equal(swapped.outcome, JOINT_SOLVED);
    assert_true(swapped.ticks >= 14 * 5); /* six cells each, and into the bay and out */

    const char *wide = AGENT("a", "1,0", "5,0", ", 'radius': 0.7, 'radius_z': 0.3") "," AGENT(
        "b", "5,0", "1,0", ", 'radius': 0.7, 'radius_z': 0.3");
    assert_outcome(GRID("'.......', '@@@.@@@'"), wide, JOINT_IMPOSSIBLE);
}

TEST(a_goal_can_be_shared_only_by_visits)
{
    const char *three = AGENT("a", "0,0", "3,0", "") "," AGENT("b", "1,0", "3,0",
                                                               "") "," AGENT("c", "2,0", "3,0", "");
    assert_int_equal(solve(CORRIDOR, three, OWES_STAY).outcome, JOINT_IMPOSSIBLE);
    assert_int_equal(solve(CORRIDOR, three, OWES_VISIT).outcome, JOINT_SOLVED);
    assert_int_equal(solve(GRID("'.....'"), three, OWES_VISIT).outcome, JOINT_IMPOSSIBLE);
}

/* Any two of them could. */
TEST(three_on_a_ring_can_turn_it_but_not_change_their_order)
{
#define RING GRID("'...', '.@.', '...'")
    assert_outcome(RING,
                   AGENT("a", "0,0", "1,0", "") "," AGENT("b", "1,0", "2,0",
                                                          "") "," AGENT("c", "2,0", "0,0", ""),
                   JOINT_SOLVED);
    assert_outcome(RING,
                   AGENT("a", "0,0", "1,0", "") "," AGENT("b", "1,0", "0,0",
                                                          "") "," AGENT("c", "2,0", "2,0", ""),
                   JOINT_IMPOSSIBLE);
}

#define YARD "'............', '............', '............', '............', '............',"
#define TRUCKS                                                                                     \
    AGENT("a", "0,0", "11,6", "")                                                                  \
    "," AGENT("b", "1,0", "11,6", "") "," AGENT("c", "2,0", "11,6", "") "," AGENT("d", "3,0",      \
                                                                                  "11,6", "")

TEST(a_large_space_is_solved_by_groups_or_else_gives_no_answer)
{
    const char *depot = GRID(YARD "'...@@@@@@@@@', '............'");
    assert_int_equal(solve(depot, TRUCKS, OWES_VISIT).outcome, JOINT_SOLVED);
    assert_outcome(GRID(YARD YARD "'............'"), TRUCKS, JOINT_TOO_LARGE);
}

#define STONE(from, to) "{'from': [" from "], 'to': [" to "], 'block': 'stone'}"
#define SLAB(min, max) "{'min': [" min "], 'max': [" max "]}"

TEST(nobody_leaps_over_another_or_passes_within_a_hair)
{
    const char *swap = AGENT("a", "0,1,0", "4,1,0", "") "," AGENT("b", "4,1,0", "0,1,0", "");
    const char *broad = AGENT("a", "0,1,0", "4,1,0", ", 'radius': 0.45") "," AGENT(
        "b", "4,1,0", "0,1,0", ", 'radius': 0.45");
    const char *causeway = "'world': {'fill': [" STONE("0,0,0", "4,0,0") "]}";
    const char *bay =
        "'world': {'fill': [" STONE("0,0,0", "4,0,0") "," STONE("2,0,1", "2,0,1") "]}";
    assert_outcome(causeway, swap, JOINT_IMPOSSIBLE);
    assert_outcome(bay, swap, JOINT_SOLVED);
    assert_outcome(bay, broad, JOINT_IMPOSSIBLE);
}

TEST(on_surfaces_they_may_start_and_end_between_the_samples)
{
    const char *swap =
        AGENT("a", "0.3,0,0", "3.7,0,0", "") "," AGENT("b", "3.7,0,0", "0.3,0,0", "");
#define PLANK SLAB("0,-1,-0.25", "4,0,0.25")
    assert_outcome("'world': {'colliders': [" PLANK "]}", swap, JOINT_IMPOSSIBLE);
    assert_outcome("'world': {'colliders': [" PLANK "," SLAB("1.75,-1,0", "2.25,0,0.75") "]}", swap,
                   JOINT_SOLVED);
}

/* ---- The verdict on a run. Small engines are sure to jam ---- */

#define SMALL_ENGINE(kind) "'traffic': 'reservations', 'check': {'kind': '" kind "'}, "
#define JAMS SMALL_ENGINE("pipeline")

static judged_tally tally;

static verdict judge(const char *world, const char *agents)
{
    simulator *sim = simulator_create();
    scenario source = open_in(sim, world, agents);
    verdict found = {0};
    run_result result;
    problem why;
    tally = (judged_tally){0};
    assert_true(
        pipeline_judge(sim, &source, (pipeline_options){.tally = &tally}, &found, &result, &why));
    run_result_free(&result);
    scenario_free(&source);
    simulator_destroy(sim);
    return found;
}

#define assert_passes(found, crowds_judged)                                                        \
    do {                                                                                           \
        assert_string_equal((found).explanation, "");                                              \
        assert_int_equal(tally.crowds, crowds_judged);                                             \
    } while (0)

TEST(a_jam_is_a_deadlock_only_if_it_could_be_undone)
{
    verdict found = judge(JAMS WITH_A_BAY, SWAP(""));
    assert_int_equal(found.kind, FINDING_DEADLOCK);
    assert_contains(found.explanation, "a and b can both get home");
    assert_contains(found.explanation, "ends blocked at ");
    assert_passes(judge(JAMS CORRIDOR, SWAP("")), 1);
    assert_passes(judge(WITH_A_BAY, SWAP("")), 1);
    assert_passes(judge(SMALL_ENGINE("stranded") WITH_A_BAY, SWAP("")), 0);
}

TEST(one_that_moves_for_nobody_is_a_wall)
{
#define PASSER AGENT("a", "0,0", "6,0", "") ","
    assert_int_equal(judge(JAMS WITH_A_BAY, PASSER AGENT("b", "3,0", "3,0", "")).kind,
                     FINDING_DEADLOCK);
    assert_passes(judge(JAMS WITH_A_BAY, PASSER "{'id': 'b', 'at': [3,0]}"), 1);
    assert_passes(judge(JAMS WITH_A_BAY, PASSER AGENT("b", "3,0", "3,0", ", 'auto_repath': false")),
                  1);
    assert_passes(judge(JAMS WITH_A_BAY
                        ", 'obstacles': [{'id': 'crate', 'at': [5,1], 'size': [1,1,1]}]",
                        SWAP("")),
                  1);
}

TEST(they_must_have_had_time_since_the_last_change)
{
#define PATIENT SWAP(", 'blocked_timeout': 0")
    assert_string_equal(judge(JAMS WITH_A_BAY ", 'max_time': 30", PATIENT).cause, "timeout");
    assert_passes(judge(JAMS WITH_A_BAY ", 'max_time': 8", PATIENT), 0);
#define BAY_OPENS(time)                                                                            \
    JAMS GRID("'.......', '@@@@@@@'") ", 'events': [{'time': " time                                \
                                      ", 'fill': [{'at': [5,1], 'block': '.'}]}]"
    assert_int_equal(judge(BAY_OPENS("0.1"), SWAP("")).kind, FINDING_DEADLOCK);
    assert_passes(judge(BAY_OPENS("4"), SWAP("")), 0);
}

/* ---- The fuzzer ---- */

TEST(the_fuzzer_soon_shrinks_a_small_engines_deadlock_to_two_agents)
{
    static const char *const worlds[] = {"grid", "blocks", "surfaces"}, *const seeds[] = {"1", "2"};
    for (size_t i = 0; i < COUNT_OF(worlds) * COUNT_OF(seeds); i++) {
        const char *world = worlds[i % COUNT_OF(worlds)];
        program_result found = WAYPROOF(
            "fuzz", "--check", "pipeline", "--world", world, "--set", "traffic=reservations",
            "--runs", "1000", "--until", "deadlock", "--seed", seeds[i / COUNT_OF(worlds)],
            "--overlooked", "0", "--out", scratch_path(world), "--json");
        assert_exits(found, 1);
        assert_string_equal(string_at(found.out, "findings.0.kind"), "deadlock");
        assert_true(number_at(found.out, "judged.crowds") > 0);
        program_result again =
            WAYPROOF("run", string_at(found.out, "findings.0.scenario"), "--json");
        assert_exits(again, 1);
        assert_contains(again.out, "deadlock: ");
        assert_int_equal(count_at(again.out, "scenarios.0.agents"), 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_swap_ends_only_where_one_fits_into_a_bay),
        cmocka_unit_test(a_goal_can_be_shared_only_by_visits),
        cmocka_unit_test(three_on_a_ring_can_turn_it_but_not_change_their_order),
        cmocka_unit_test(a_large_space_is_solved_by_groups_or_else_gives_no_answer),
        cmocka_unit_test(nobody_leaps_over_another_or_passes_within_a_hair),
        cmocka_unit_test(on_surfaces_they_may_start_and_end_between_the_samples),
        cmocka_unit_test(a_jam_is_a_deadlock_only_if_it_could_be_undone),
        cmocka_unit_test(one_that_moves_for_nobody_is_a_wall),
        cmocka_unit_test(they_must_have_had_time_since_the_last_change),
        cmocka_unit_test(the_fuzzer_soon_shrinks_a_small_engines_deadlock_to_two_agents),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
