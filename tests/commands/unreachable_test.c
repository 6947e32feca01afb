/* What each command says of a goal that has no route. */
#include "replay/base/text.h"
#include "tests/support/check.h"
#include "tests/support/program.h"
#include "tests/support/query.h"

#include <stdlib.h>

/* Two rooms, and a crate in the door between them. */
#define ROOMS                                                                                      \
    "'world': {'profile': {'radius': 0.35, 'height': 1.8, 'spacing': 0.5}, 'colliders': ["         \
    "{'min': [0, -1, 0], 'max': [12, 0, 12]}, {'min': [5.5, 0, 0], 'max': [6.5, 3, 7.2]},"         \
    "{'min': [5.5, 0, 8.8], 'max': [6.5, 3, 12]},"                                                 \
    "{'name': 'crate', 'min': [5.5, 0, 7.6], 'max': [6.5, 1, 8.4]}]}"
#define TRIP(world, from, goal)                                                                    \
    "{" world ", 'agents': [{'id': 'a', 'at': " from ", 'goals': [" goal "]}]}"
#define CRATE                                                                                      \
    "the nearest that can be reached is 5,0,2, 5 from the goal; at 5,0,8, crate at 6,0.5,8 is in " \
    "the way"

static const char *explanation_of(const char *json)
{
    program_result result = WAYPROOF("run", scratch_json("a.json", json));
    assert_exits(result, 1);
    return result.out;
}

TEST(it_names_the_crate_in_the_door_and_not_the_nearest_wall)
{
    const char *level = scratch_json("door.json", TRIP(ROOMS, "[2, 0, 2]", "{'to': [10, 0, 2]}"));
    const char *replay = scratch_path("door.replay");
    assert_contains(WAYPROOF("run", level, "--record", replay).out, CRATE);
    const char *json = WAYPROOF("explain", replay, "--json").out;
    assert_contains(string_at(json, "incidents.0.explanation"), CRATE);
    assert_string_equal(string_at(json, "incidents.0.cause"), "impasse");
    assert_near(number_at(json, "incidents.0.impasse.from.2"), 8, 0);
    assert_exits(WAYPROOF("view", replay, "--png", scratch_path("door.png")), 0);

    assert_contains(WAYPROOF("path", level, "--from", "2,0,2", "--to", "10,0,2").out, CRATE);
    json = WAYPROOF("path", level, "--from", "2,0,2", "--to", "10,0,2", "--json").out;
    assert_contains(string_at(json, "queries.0.explanation"), CRATE);
    assert_near(number_at(json, "queries.0.impasse.nearest.2"), 2, 0);
}

TEST(expectations_of_plans_say_the_same)
{
    assert_contains(
        explanation_of("{" ROOMS ", 'expect': [{'route': {'from': [2, 0, 2], 'to': [10, 0, 2]}}]}"),
        CRATE);
    const char *replay = scratch_path("plans.replay");
    const char *level = scratch_json(
        "plans.json", "{" ROOMS ", 'expect': [{'connected': [[2, 0, 2], [10, 0, 2]]}]}");
    assert_contains(WAYPROOF("run", level, "--record", replay).out, CRATE);
    assert_exits(WAYPROOF("view", replay, "--png", scratch_path("plans.png")), 0);
}

TEST(a_goal_may_be_no_place_to_be)
{
    assert_contains(explanation_of(TRIP(ROOMS, "[2, 0, 2]", "{'to': [6, 1.5, 2]}")),
                    "the goal is inside the collider at 6,1.5,3.6");
    assert_contains(
        explanation_of(TRIP(ROOMS, "[2, 0, 2]", "{'to': [3, 4, 2]}")),
        "the goal is in mid-air, 4 above the ground; the nearest that can be reached is 3,0,2");
}

#define DOOR(kind, at)                                                                             \
    "{'at': [" at ", 1, 5], 'block': '" kind "_door[facing=east,half=lower]'},"                    \
    "{'at': [" at ", 2, 5], 'block': '" kind "_door[facing=east,half=upper]'}"
#define HOUSE                                                                                      \
    "'world': {'fill': [{'from': [0, 0, -2], 'to': [12, 0, 6], 'block': 'stone'},"                 \
    "{'from': [2, 1, 0], 'to': [12, 3, 6], 'block': 'stone'},"                                     \
    "{'from': [3, 1, 1], 'to': [6, 2, 5], 'block': 'air'},"                                        \
    "{'from': [8, 1, 1], 'to': [11, 2, 5], 'block': 'air'}," DOOR("oak", "2") "," DOOR("iron",     \
                                                                                       "7") "]}"

TEST(it_looks_past_a_door_that_opens_to_the_one_that_does_not)
{
    assert_contains(
        explanation_of(TRIP(HOUSE, "[0.5, 1, 0.5]", "{'to': [11.5, 1, 1.5]}")),
        "is 11.5,1,-0.5, 2 from the goal; at 6.5,1,5.5, the iron_door at 7,1,5 is in the way");
}

#define CORRIDOR "'world': {'rows': ['.........']}"

TEST(a_route_that_the_agent_may_not_take_is_told_of)
{
    assert_contains(explanation_of(TRIP(CORRIDOR, "[0, 0]", "{'to': [8, 0], 'max_cost': 3}")),
                    "there is one of length 8, if");
}

TEST(a_navmesh_is_compared_with_full)
{
    char *model = text_format(
        "navmesh:%s", scratch_file("nav.obj", "v 1 0 1\nv 1 0 4\nv 4 0 4\nv 4 0 1\nf 1 2 3 4\nv 1 "
                                              "0 8\nv 1 0 11\nv 4 0 11\nv 4 0 8\nf 5 6 7 8"));
    const char *level = scratch_json("rooms.json", "{" ROOMS "}");
    assert_contains(
        WAYPROOF("path", level, "--from", "2,0,2", "--to", "2,0,10", "--model", model).out,
        "; full has a route, of length 7.5");
    assert_contains(
        WAYPROOF("path", level, "--from", "2,0,2", "--to", "10,0,2", "--model", model).out,
        "; full has none either; the nearest that can be reached is 5,0,2");
    assert_contains(
        WAYPROOF("soak", level, "--trips", "8", "--model", model, "--out", scratch_path("soak"))
            .out,
        "has no route; full has a route, of length");
    free(model);
}

/* Only a run that is recorded works the explanation out. */
TEST(it_changes_nothing_in_the_run)
{
    const char *scenario = "scenarios/levels/one-ogre-does-not-shut-the-door.json";
    const char *replay = scratch_path("ogre.replay");
    const char *plain = WAYPROOF("run", scenario, "--json").out;
    const char *recorded = WAYPROOF("run", scenario, "--json", "--record", replay).out;
    assert_contains(WAYPROOF("explain", replay).out, "leaves too narrow a way");
    assert_string_equal(string_at(plain, "scenarios.0.hash"),
                        string_at(recorded, "scenarios.0.hash"));
    assert_near(number_at(plain, "scenarios.0.stats.work"),
                number_at(recorded, "scenarios.0.stats.work"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_names_the_crate_in_the_door_and_not_the_nearest_wall),
        cmocka_unit_test(expectations_of_plans_say_the_same),
        cmocka_unit_test(a_goal_may_be_no_place_to_be),
        cmocka_unit_test(it_looks_past_a_door_that_opens_to_the_one_that_does_not),
        cmocka_unit_test(a_route_that_the_agent_may_not_take_is_told_of),
        cmocka_unit_test(a_navmesh_is_compared_with_full),
        cmocka_unit_test(it_changes_nothing_in_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
