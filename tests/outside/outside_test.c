/* Outside pathfinders as a user meets them: at each depth, and in each way of misbehaving. */
#include "replay/base/memory.h"
#include "replay/base/text.h"
#include "tests/support/check.h"
#include "tests/support/program.h"
#include "tests/support/query.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* Each of these two is good until its next call. */

static const char *plugin_built(const char *build, const char *way)
{
    static char name[512];
    const char *folder = getenv("WAYPROOF_BUILD");
    snprintf(name, sizeof name, "plugin:%s/tests/outside/%s.so", folder ? folder : "build", build);
    setenv("TEST_PLUGIN", way, 1);
    return name;
}

static const char *child(const char *way)
{
    static char name[512];
    snprintf(name, sizeof name, "exec:tests/outside/child %s '%s'", way, scratch_path("ids"));
    return name;
}

static const char *plugin(const char *way)
{
    return plugin_built("covered", way);
}

static bool is_running(long id)
{
    char path[64], state = 'Z';
    snprintf(path, sizeof path, "/proc/%ld/stat", id);
    FILE *status = fopen(path, "r");
    if (status) {
        state = fscanf(status, "%*d %*s %c", &state) == 1 ? state : 'Z';
        fclose(status);
    }
    return state != 'Z';
}

/* A process that has been killed may take a moment to go. */
static void assert_no_child_is_left(void)
{
    char *cursor = (char *)contents_of(scratch_path("ids"));
    assert_true(*cursor);
    for (long id; (id = strtol(cursor, &cursor, 10)) > 0;) {
        for (int tries = 0; is_running(id) && tries < 500; tries++)
            nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
        assert_false(is_running(id));
    }
    remove(scratch_path("ids"));
}

static const char *bend(void)
{
    return scratch_json("bend.json", "{'world': {'rows': ['.....', '...@.', '.@@@.', '.....']},"
                                     "'agents': [{'id': 'bot', 'at': [0, 0], 'goals': "
                                     "[{'to': [4, 3]}]}]}");
}

static const char *blind_alley(void)
{
    return scratch_json("alley.json", "{'world': {'rows': ['..@..', '..@..', '.....']},"
                                      "'agents': [{'id': 'bot', 'at': [0, 0], 'goals': "
                                      "[{'to': [4, 0]}]}]}");
}

static const char *status_under(const char *scenario, const char *model)
{
    return string_at(WAYPROOF("run", scenario, "--model", model, "--json").out,
                     "scenarios.0.agents.0.status");
}

TEST(our_searches_run_on_its_moves)
{
    static const char *const algorithms[] = {"astar", "dijkstra", "bfs",  "bidirectional",
                                             "jps",   "dstar",    "flow", "areas"};
    for (size_t i = 0; i < COUNT_OF(algorithms); i++) {
        program_result plan =
            WAYPROOF("path", blind_alley(), "--from", "0,0", "--to", "4,0", "--algorithm",
                     algorithms[i], "--model", plugin("moves"), "--json");
        assert_near(number_at(plan.out, "queries.0.length"), 8, 0); /* it has no diagonals */
    }
    assert_string_equal(status_under(blind_alley(), plugin("moves")), "arrived");
}

TEST(it_is_told_of_edits_and_threats)
{
    const char *walled = scratch_json(
        "walled.json", "{'world': {'rows': ['.........', '.........', '.........']},"
                       "'events': [{'time': 0.2, 'fill': [{'from': [6, 0], 'to': [6, 1], "
                       "'block': '@'}]}], 'agents': [{'id': 'bot', 'at': [0, 0], 'goals': "
                       "[{'to': [8, 0]}]}], 'expect': [{'agent': 'bot', 'status': 'arrived', "
                       "'max_recoveries': 0}]}");
    assert_exits(WAYPROOF("run", walled, "--model", plugin("moves")), 0);

    /* Our own search ignores this threat, so only the plugin can have kept away from it. */
    const char *guarded = scratch_json(
        "guarded.json", "{'world': {'rows': ['.......', '.......']}, 'threats': [{'id': 't', "
                        "'at': [3, 0], 'radius': 0.5}], 'agents': [{'id': 'bot', 'at': [0, 0], "
                        "'avoid_threats': false, 'goals': [{'to': [6, 0]}]}]}");
    assert_string_equal(status_under(guarded, "full"), "arrived");
    assert_string_equal(status_under(guarded, plugin("moves")), "unreachable");
}

TEST(its_routes_are_walked_as_given)
{
    const char *open = scratch_json("open.json", "{'world': {'rows': ['.....', '.....', '.....']},"
                                                 "'agents': [{'id': 'bot', 'at': [0, 0], 'goals': "
                                                 "[{'to': [4, 2], 'distance': 0.01}]}]}");
    program_result walked = WAYPROOF("run", open, "--model", plugin("routes"), "--json");
    assert_exits(walked, 0);
    assert_near(number_at(walked.out, "scenarios.0.agents.0.distance"), 6, 0.02);
    assert_string_equal(status_under(blind_alley(), plugin("routes")), "stuck");
}

TEST(it_chooses_among_targets_or_is_asked_about_each)
{
    const char *three = scratch_json(
        "three.json", "{'world': {'rows': ['............']}, 'agents': [{'id': 'bot', 'at': [0, 0],"
                      "'goals': [{'to_nearest': [[8, 0], [4, 0], [11, 0]], 'distance': 0.5}]}]}");
    const char *path = "scenarios.0.agents.0.target";
    assert_near(number_at(WAYPROOF("run", three, "--model", plugin("nearest"), "--json").out, path),
                2, 0);
    assert_near(number_at(WAYPROOF("run", three, "--model", plugin("routes"), "--json").out, path),
                1, 0);
}

TEST(its_controls_are_judged_by_the_body)
{
    const char *lane = scratch_json("lane.json", "{'world': {'rows': ['.......']}, 'agents': [{"
                                                 "'id': 'bot', 'at': [0, 0], 'goals': "
                                                 "[{'to': [6, 0]}]}]}");
    program_result steered = WAYPROOF("run", lane, "--model", plugin("controls"), "--json");
    assert_exits(steered, 0);
    assert_near(number_at(steered.out, "scenarios.0.agents.0.time"), 5.5 / 2, 0.11);
    assert_string_equal(status_under(lane, plugin("boast")), "stuck");
    assert_string_equal(status_under(blind_alley(), plugin("controls")), "stuck");
    program_result planned =
        WAYPROOF("path", lane, "--from", "0,0", "--to", "1,0", "--model", plugin("controls"));
    assert_exits(planned, 2);
    assert_contains(planned.err, "offers only controls");
}

TEST(a_replay_verifies_without_it)
{
    static const char *const ways[] = {"moves", "routes", "controls"};
    const char *replay = scratch_path("outside.replay");
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        WAYPROOF("run", blind_alley(), "--model", plugin(ways[i]), "--record", replay);
        setenv("TEST_PLUGIN", "crash", 1);
        assert_exits(WAYPROOF("verify", replay), 0);
        assert_exits(WAYPROOF("view", replay, "--png", scratch_path("outside.png")), 0);
    }
}

static const char *fuzz(const char *check, const char *model, const char *against)
{
    program_result result =
        WAYPROOF("fuzz", "--check", check, "--model", model, "--against", against, "--runs", "200",
                 "--until", "any", "--patience", "2", "--out", scratch_path("findings"), "--json");
    assert_exits(result, 1);
    return result.out;
}

TEST(its_findings_are_regression_tests)
{
    const char *report = fuzz("physics", plugin("controls"), "full");
    const char *finding = string_at(report, "findings.0.scenario");
    assert_contains(contents_of(finding), "\"model\": \"external\"");
    assert_null(strstr(contents_of(finding), ".so"));
    assert_exits(WAYPROOF("run", finding, "--model", plugin("controls")), 1);
    assert_exits(WAYPROOF("run", finding, "--model", "full"), 0);
    assert_exits(WAYPROOF("run", finding), 2);
    assert_exits(WAYPROOF("check", finding), 0);
    assert_exits(WAYPROOF("verify", string_at(report, "findings.0.replay")), 0);
}

TEST(its_two_searches_are_compared)
{
    const char *report = fuzz("reachability", plugin("nearest"), plugin("nearest"));
    assert_string_equal(string_at(report, "findings.0.cause"), "route-dearer");
    const char *finding = string_at(report, "findings.0.scenario");
    assert_exits(WAYPROOF("run", finding, "--model", plugin("nearest")), 1);
    assert_exits(WAYPROOF("verify", string_at(report, "findings.0.replay")), 0);
}

TEST(it_can_be_the_model_to_compare_with)
{
    const char *report = fuzz("reachability", "full", plugin("routes"));
    const char *finding = string_at(report, "findings.0.scenario");
    assert_string_equal(string_at(report, "findings.0.kind"), "missed");
    assert_exits(WAYPROOF("run", finding, "--against", plugin("routes")), 1);
    assert_exits(WAYPROOF("run", finding, "--model", "full"), 2);
}

TEST(a_failure_under_it_shrinks)
{
    const char *small = scratch_path("small.json");
    program_result shrunk =
        WAYPROOF("shrink", blind_alley(), "--model", plugin("routes"), "--out", small, "--json");
    assert_exits(shrunk, 0);
    assert_in_range(number_at(shrunk.out, "blocks"), 0, 1);
    assert_exits(WAYPROOF("run", small, "--model", plugin("routes")), 1);
}

TEST(a_soak_sets_it_beside_ours)
{
    program_result soaked = WAYPROOF("soak", bend(), "--model", plugin("controls"), "--trips", "12",
                                     "--out", scratch_path("soak"), "--json");
    assert_exits(soaked, 1);
    assert_near(number_at(soaked.out, "against.arrived"), 12, 0);
    assert_in_range(number_at(soaked.out, "arrived"), 1, 11);
    assert_exits(WAYPROOF("run", string_at(soaked.out, "failures.0.scenario"), "--model",
                          plugin("controls")),
                 1);
}

static const char *field(void)
{
    return scratch_json("field.json", "{'world': {'rows': ['..........', '..........']}}");
}

#define SOAK_FIELD(way, ...)                                                                       \
    WAYPROOF("soak", field(), "--model", plugin(way), "--trips", "12", "--out", scratch_path(way), \
             __VA_ARGS__)

TEST(a_declined_trip_fails_a_soak_unless_that_is_allowed)
{
    program_result soaked = SOAK_FIELD("west-only", "--json");
    assert_exits(soaked, 1);
    int declined = count_at(soaked.out, "failures");
    assert_in_range(declined, 1, 11);
    assert_string_equal(string_at(soaked.out, "failures.0.status"), "declined");
    assert_near(number_at(soaked.out, "judged.declined"), declined, 0);
    assert_near(number_at(soaked.out, "judged.routes"), 12 - declined, 0);
    assert_near(number_at(soaked.out, "against.arrived"), 12, 0);
    const char *kept = string_at(soaked.out, "failures.0.scenario");
    assert_exits(WAYPROOF("run", kept, "--model", plugin("west-only")), 1);
    assert_exits(WAYPROOF("run", kept, "--model", "full"), 0);

    soaked = SOAK_FIELD("west-only", "--json", "--allow-declined");
    assert_exits(soaked, 0);
    assert_near(number_at(soaked.out, "arrived"), 12, 0);
    assert_true(number_at(soaked.out, "judged.declined") >= declined);
}

TEST(one_models_errors_do_not_lower_its_rivals_rate)
{
    program_result soaked = SOAK_FIELD("west-or-crash", "--against", "full");
    assert_exits(soaked, 2);
    assert_contains(soaked.out, "100.0% arrive with full");

    soaked =
        WAYPROOF("soak", field(), "--against", plugin("west-or-crash"), "--trips", "12", "--json");
    assert_exits(soaked, 2);
    assert_near(number_at(soaked.out, "arrived"), 12, 0);
    assert_in_range(number_at(soaked.out, "against.errors"), 1, 11);
    assert_near(number_at(soaked.out, "judged.errors"), number_at(soaked.out, "against.errors"), 0);
}

TEST(its_word_that_it_gets_there_is_not_taken)
{
    const char *asked = scratch_json(
        "asked.json",
        "{'world': {'rows': ['......']}, 'expect': [{'route': {'from': [0,0], 'to': [5,0]}}]}");
    assert_contains(WAYPROOF("run", asked, "--model", plugin("stays")).out, "but that ends at 0.5");
    assert_exits(
        WAYPROOF("path", asked, "--from", "0,0", "--to", "5,0", "--model", plugin("stays")), 1);
    program_result found =
        WAYPROOF("fuzz", "--check", "pipeline", "--model", plugin("boast"), "--runs", "2000",
                 "--until", "false_arrival", "--out", scratch_path("boasts"));
    assert_contains(found.out, "false_arrival said-by-the-pathfinder");
}

static program_result run_two_that_swap(const char *rows)
{
    char *json = text_format("{'world': {'rows': [%s]}, 'check': {'kind': 'deadlock'}, 'agents': ["
                             "{'id': 'a', 'at': [0,0], 'goals': [{'to': [6,0]}]},"
                             "{'id': 'b', 'at': [3,0], 'goals': [{'to': [0,0]}]}]}",
                             rows);
    const char *path = scratch_json("swap.json", json);
    free(json);
    return WAYPROOF("run", path, "--model", plugin("heeds"));
}

TEST(its_jam_is_a_deadlock_only_if_it_could_make_each_trip_alone)
{
    assert_contains(run_two_that_swap("'.......', '.......'").out, "deadlock: ");
    assert_null(strstr(run_two_that_swap("'.....@.', '.......'").out, "deadlock: "));
}

TEST(agents_that_we_steer_for_it_make_way_as_ours_do)
{
    assert_exits(WAYPROOF("run", "scenarios/crowds/head-on-in-the-open.json",
                          "scenarios/crowds/trucks-meet-in-a-dead-end-lane.json", "--model",
                          plugin("moves")),
                 0);
}

/* This one cuts the corner of a wall, which making way must not hide. */
TEST(a_route_that_cannot_be_walked_fails_in_company_too)
{
    const char *path =
        scratch_json("corner.json", "{'world': {'rows': ['....', '.@@@', '....']}, 'agents': ["
                                    "{'id': 'a', 'at': [3,0], 'goals': [{'to': [3,2]}]},"
                                    "{'id': 'b', 'at': [1,0], 'goals': [{'to': [0,0]}]}]}");
    assert_string_not_equal(status_under(path, "exec:fuzz/adapters/python/walker.py"), "arrived");
}

static bool is_given_company(const char *way)
{
    return strstr(WAYPROOF("fuzz", "--check", "pipeline", "--model", plugin(way), "--runs", "20",
                           "--until", "deadlock", "--out", scratch_path(way))
                      .out,
                  " for deadlock; ");
}

TEST(it_has_company_if_we_steer_or_it_heeds_bodies)
{
    assert_true(is_given_company("moves"));
    assert_true(is_given_company("heeds"));
    assert_false(is_given_company("controls"));
}

static void assert_judges_nothing(program_result ran)
{
    assert_exits(ran, 2);
    assert_contains(ran.err, "nothing was judged");
    assert_near(number_at(ran.out, "judged.moves") + number_at(ran.out, "judged.routes"), 0, 0);
    assert_true(number_at(ran.out, "judged.declined") > 0);
}

TEST(one_that_promises_nothing_does_not_pass)
{
    static const char *const ways[] = {"no-moves", "no-routes", "no-controls"};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        assert_judges_nothing(SOAK_FIELD(ways[i], "--json", "--allow-declined"));
        assert_judges_nothing(WAYPROOF("fuzz", "--check", "physics", "--model", plugin(ways[i]),
                                       "--runs", "40", "--out", scratch_path("none"), "--json"));
    }
    assert_judges_nothing(WAYPROOF("fuzz", "--check", "pipeline", "--model", plugin("no-routes"),
                                   "--runs", "40", "--out", scratch_path("none"), "--json"));
    assert_judges_nothing(WAYPROOF("fuzz", "--model", plugin("no-routes"), "--against",
                                   plugin("no-routes"), "--runs", "40", "--out",
                                   scratch_path("none"), "--json"));
}

static int corpus_size(const char *build)
{
    const char *folder = scratch_path(build);
    assert_exits(WAYPROOF("fuzz", "--check", "physics", "--model", plugin_built(build, "moves"),
                          "--set", "radius=0.3", "--runs", "400", "--corpus", folder, "--out",
                          scratch_path("none")),
                 0);
    int count = 0;
    DIR *listing = must(opendir(folder));
    while (readdir(listing))
        count++;
    closedir(listing);
    return count;
}

TEST(its_own_code_guides_the_fuzzer)
{
    assert_contains(WAYPROOF("adapter", plugin("moves")).out, "offers moves, coverage\n");
    assert_contains(WAYPROOF("adapter", plugin_built("plain", "moves")).out, "offers moves\n");
    static const char *const builds[] = {"covered", "trace-pc", "trace-pc-guard"};
    int unguided = corpus_size("plain");
    for (size_t i = 0; i < COUNT_OF(builds); i++)
        assert_in_range(corpus_size(builds[i]), unguided + 15, 1000);
}

typedef struct {
    const char *way, *message;
} misdeed;

static void assert_is_an_error(const char *model, misdeed done)
{
    bool waits = strstr(done.message, "no answer in");
    program_result result =
        WAYPROOF("run", bend(), "--model", model, "--patience", waits ? "0.2" : "30");
    assert_exits(result, 2);
    assert_contains(result.err, done.message);
    assert_contains(result.err, "it was asked: {\"type\": ");
    assert_null(strchr(result.err, '\033'));
    assert_in_range(strlen(result.err), 1, 20000);
}

TEST(a_child_that_misbehaves_is_an_error_and_is_gone)
{
    static const misdeed misdeeds[] = {
        {"crash", "rogue ended (signal 11)"},
        {"crash", "its stderr ends: my last \\x1"},
        {"quit", "ended (exit status 0)"},
        {"hang", "no answer in 0.2 s"},
        {"deaf", "no answer in 0.2 s"},
        {"mute", "no answer in 0.2 s"},
        {"flood", "more than 16 MiB"},
        {"noise", "more than 16 MiB"},
        {"garbage", "it answered: Exception in thread"},
        {"shape", "must be three numbers"},
        {"typo", "\"pionts\" is not one of"},
        {"far", "must be within"},
        {"error", "reports an error (no mesh)"},
        {"newer", "it speaks version 2"},
    };
    for (size_t i = 0; i < COUNT_OF(misdeeds); i++) {
        assert_is_an_error(child(misdeeds[i].way), misdeeds[i]);
        assert_no_child_is_left();
    }
    assert_is_an_error("exec:./no-such-program", (misdeed){"", "exit status 127"});
}

TEST(a_plugin_that_misbehaves_is_an_error)
{
    static const misdeed misdeeds[] = {
        {"crash", "trial ended (signal 6)"}, {"quit", "ended (exit status 0)"},
        {"hang", "no answer in 0.2 s"},      {"flood", "more than 16 MiB"},
        {"nan", "must be three numbers"},    {"error", "reports an error (no mesh)"},
        {"newer", "a plugin of version 2"},
    };
    for (size_t i = 0; i < COUNT_OF(misdeeds); i++)
        assert_is_an_error(plugin(misdeeds[i].way), misdeeds[i]);
    assert_is_an_error("plugin:README.md", (misdeed){"", "README.md"});
}

TEST(every_command_outlives_it)
{
    const char *model = child("crash"), *out = scratch_path("crashed");
    assert_exits(WAYPROOF("path", bend(), "--from", "0,0", "--to", "4,3", "--model", model), 2);
    assert_exits(WAYPROOF("shrink", bend(), "--out", out, "--model", model), 2);
    program_result soaked =
        WAYPROOF("soak", bend(), "--trips", "3", "--out", out, "--model", model, "--json");
    assert_exits(soaked, 2);
    assert_near(number_at(soaked.out, "errors"), 3, 0);
    assert_true(file_exists(scratch_path("crashed/seed-1-trip-3.json")));
    assert_exits(WAYPROOF("fuzz", "--model", child("newer"), "--out", out), 2);
    assert_no_child_is_left();
}

TEST(to_the_fuzzer_misbehaviour_is_a_finding)
{
    static const misdeed misdeeds[] = {{"hang", "pathfinder-hang"},
                                       {"flood", "pathfinder-flood"},
                                       {"garbage", "pathfinder-malformed-answer"}};
    for (size_t i = 0; i < COUNT_OF(misdeeds); i++) {
        const char *report = fuzz("physics", child(misdeeds[i].way), "full");
        assert_string_equal(string_at(report, "findings.0.cause"), misdeeds[i].message);
        assert_no_child_is_left();
    }
    static const char *const checks[] = {"physics", "reachability", "pipeline"};
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        program_result result =
            WAYPROOF("fuzz", "--check", checks[i], "--model", plugin("crash-by-swamp"), "--runs",
                     "500", "--until", "crash", "--out", scratch_path(checks[i]), "--json");
        assert_contains(result.out, "trial ended (signal 6); it was asked");
        char *finding = text_format("%s/crash-pathfinder-signal-6.json", scratch_path(checks[i]));
        assert_exits(WAYPROOF("run", finding, "--model", plugin("crash-by-swamp")), 1);
        free(finding);
    }
}

TEST(it_does_not_outlive_a_worker_that_is_killed)
{
    assert_exits(WAYPROOF("run", bend(), "--model", child("hang"), "--timeout", "1"), 2);
    assert_no_child_is_left();
}

TEST(the_adapter_command_says_what_is_wrong)
{
    assert_exits(WAYPROOF("adapter", plugin("moves")), 0);
    assert_exits(WAYPROOF("adapter", plugin("controls")), 0);
    assert_exits(WAYPROOF("adapter", "legacy"), 2);
    program_result fickle = WAYPROOF("adapter", child("fickle"));
    assert_exits(fickle, 1);
    assert_contains(fickle.out, "FAIL  the same answers when asked again");
    assert_contains(fickle.out, "FAIL  grid: a route across a floor");
    program_result blind = WAYPROOF("adapter", plugin("nearest"));
    assert_contains(blind.out, "FAIL  grid: no route to an island");
    assert_contains(blind.out, "through a wall that a \"terrain\" message built");
    assert_contains(WAYPROOF("adapter", child("typo")).out, "\"pionts\" is not one of");
    assert_contains(WAYPROOF("adapter", child("chatter")).out, "must have the question's \"id\"");
    assert_false(bool_at(WAYPROOF("adapter", child("newer"), "--json").out, "ok"));
    assert_no_child_is_left();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(our_searches_run_on_its_moves),
        cmocka_unit_test(it_is_told_of_edits_and_threats),
        cmocka_unit_test(its_routes_are_walked_as_given),
        cmocka_unit_test(it_chooses_among_targets_or_is_asked_about_each),
        cmocka_unit_test(its_controls_are_judged_by_the_body),
        cmocka_unit_test(a_replay_verifies_without_it),
        cmocka_unit_test(its_findings_are_regression_tests),
        cmocka_unit_test(its_two_searches_are_compared),
        cmocka_unit_test(it_can_be_the_model_to_compare_with),
        cmocka_unit_test(a_failure_under_it_shrinks),
        cmocka_unit_test(a_soak_sets_it_beside_ours),
        cmocka_unit_test(a_declined_trip_fails_a_soak_unless_that_is_allowed),
        cmocka_unit_test(one_models_errors_do_not_lower_its_rivals_rate),
        cmocka_unit_test(its_word_that_it_gets_there_is_not_taken),
        cmocka_unit_test(its_jam_is_a_deadlock_only_if_it_could_make_each_trip_alone),
        cmocka_unit_test(agents_that_we_steer_for_it_make_way_as_ours_do),
        cmocka_unit_test(a_route_that_cannot_be_walked_fails_in_company_too),
        cmocka_unit_test(it_has_company_if_we_steer_or_it_heeds_bodies),
        cmocka_unit_test(one_that_promises_nothing_does_not_pass),
        cmocka_unit_test(its_own_code_guides_the_fuzzer),
        cmocka_unit_test(a_child_that_misbehaves_is_an_error_and_is_gone),
        cmocka_unit_test(a_plugin_that_misbehaves_is_an_error),
        cmocka_unit_test(every_command_outlives_it),
        cmocka_unit_test(to_the_fuzzer_misbehaviour_is_a_finding),
        cmocka_unit_test(it_does_not_outlive_a_worker_that_is_killed),
        cmocka_unit_test(the_adapter_command_says_what_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
