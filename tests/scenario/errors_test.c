#include "tests/support/check.h"
#include "tests/support/program.h"
#include "tests/support/scenarios.h"

typedef struct {
    const char *json, *message;
} mistake;

static void assert_refused(const mistake *mistakes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        scenario read;
        problem why;
        if (scenario_read(scratch_json("a.json", mistakes[i].json), &read, &why))
            fail_msg("this was accepted: %s", mistakes[i].json);
        assert_contains(why.text, scratch_path("a.json"));
        assert_contains(why.text, mistakes[i].message);
        assert_null(read.name);
    }
}

#define TOP(keys) "{'world': {}, " keys "}"
#define WORLD(keys) "{'world': {" keys "}}"
#define FILL(keys) WORLD("'fill': [{" keys "}]")
#define AGENT(keys) TOP("'agents': [{'id': 'bot', 'at': [0, 0, 0], " keys "}]")
#define ON_GRID(keys)                                                                              \
    "{'world': {'rows': ['.']}, 'agents': [{'id': 'bot', 'at': [0, 0], " keys "}]}"
#define GOAL(keys) AGENT("'goals': [{" keys "}]")
#define MODEL(keys) AGENT("'model': {" keys "}")
#define CAST(keys)                                                                                 \
    TOP("'agents': [{'id': 'bot', 'at': [0, 0, 0]}], "                                             \
        "'obstacles': [{'id': 'door', 'at': [0, 0, 0], 'size': [1, 2, 1]}], " keys)
#define EVENT(keys) CAST("'events': [{'time': 1, " keys "}]")
#define EXPECT(keys) CAST("'expect': [{" keys "}]")

TEST(a_slip_gets_its_line_its_key_and_the_nearest_word)
{
    static const mistake mistakes[] = {

        {GOAL("'to': [1, 1, 1],\n\n'distnace': 1"),
         "a.json:3: agents[0].goals[0]: unknown key \"distnace\"; did you mean \"distance\"?"},
        {"{'World': {}}", "a.json:1: unknown key \"World\"; did you mean \"world\"?"},
        {WORLD("'zzz': 1"),
         "choose from file, physics, bounds, costs, diagonals, step_costs, rows, fill"},
        {FILL("'at': [0, 0, 0],\n'block': 'oak_stars'"), "a.json:2: world.fill[0].block: "},
        {FILL("'at': [0, 0, 0], 'block': 'oak_stars'"), "oak_stairs"},
        {AGENT("'algorithm': 'dijsktra'"), "did you mean \"dijkstra\"?"},
        {AGENT("'model': 'legasy'"), "did you mean \"legacy\"?"},
        {MODEL("'treat_as': {'azalia': 'air'}"), "azalea"},
        {EXPECT("'agent': 'bot', 'status': 'arived'"), "did you mean \"arrived\"?"},
        {EXPECT("\n'agent': 'bott', 'within': 1"),
         "a.json:2: expect[0].agent: unknown agent \"bott\"; did you mean \"bot\"?"},
        {EVENT("'enable': 'dor'"), "did you mean \"door\"?"},
        {TOP("'places': {'home': [0, 0, 0]}, 'agents': [{'id': 'a', 'at': 'hom'}]"),
         "unknown place \"hom\"; did you mean \"home\"?"},
    };
    assert_refused(mistakes, COUNT_OF(mistakes));
}

TEST(values_must_have_their_type_and_range)
{
    static const mistake mistakes[] = {
        {"[]", "expected an object, found a list"},
        {TOP("'version': 2"), "version 2 is not supported"},
        {TOP("'max_time': '60'"), "max_time: expected a number, found the string \"60\""},
        {TOP("'max_time': 0"), "it must be above 0"},
        {TOP("'tick_rate': 10"), "20 ticks a second only"},
        {TOP("'seed': -1"), "a seed is"},
        {TOP("'seed': 9007199254740993"), "in quotes"},
        {TOP("'seed': '18446744073709551616'"), "a seed is"},
        {TOP("'name': ''"), "cannot be empty"},
        {TOP("'agents': {}"), "expected a list"},
        {AGENT("'jump_boost': 1.5"), "1.5 is not a whole number"},
        {WORLD("'physics': 'prismarin'"), "did you mean \"prismarine\"?"},
        {WORLD("'rows': ['.'], 'physics': 'java'"), "is for a block world"},
        {AGENT("'effects': {'sped': 1}"), "did you mean \"speed\"?"},
        {AGENT("'effects': {'speed': 256}"), "at most 255"},
        {AGENT("'health': 0"), "above 0"},
        {AGENT("'velocity': [0, 33, 0]"), "at most 32"},
        {AGENT("'inputs': [{'ticks': 1, 'pitch': 91}]"), "at most 90"},
        {AGENT("'inputs': [{'ticks': 1, 'yaw': 0, 'heading': [1, 0]}]"), "not both"},
        {ON_GRID("'effects': {}"), "effects: this key applies to block worlds only"},
        {ON_GRID("'health': 5"), "health: this key applies to block"},
        {ON_GRID("'invulnerable': true"), "invulnerable: this key applies to block"},
        {ON_GRID("'velocity': [1, 0, 0]"), "velocity: this key applies to block"},
        {ON_GRID("'inputs': [{'ticks': 1, 'left': true}]"), "left: this key applies to block"},
        {AGENT("'radius': -1"), "-1 is out of range"},
        {AGENT("'height': 1e-4"), "at least 0.001"},
        {AGENT("'avoid_agents': 1"), "expected true or false"},
        {AGENT("'inputs': [{'ticks': 1, 'heading': [1, 0, 0]}]"), "two numbers"},
        {GOAL("'to': [1, 1]"), "expected [x, y, z], found a list of 2"},
        {GOAL("'to': {'x': 1, 'y': 1}"), "the key \"z\" is missing"},
        {GOAL("'to': [1e30, 1, 1]"), "out of range"},
        {GOAL("'to': [1, 5000, 1]"), "y is 5000"},
        {GOAL("'to_nearest': []"), "needs at least 1"},
        {MODEL("'max_gap': 9"), "at most 8"},
        {MODEL("'costs': {'ice': 0}"), "model.costs.ice: 0 is out of range"},
        {MODEL("'costs': {'snow[layers=2]': 2}"), "has a state"},
        {MODEL("'costs': {'ice': 2, 'minecraft:ice': 3}"), "\"ice\" is given twice"},
        {MODEL("'extends': 'legacy', 'offsets': [[0, 0, 0]]"), "goes nowhere"},
        {EXPECT("'agent': 'bot', 'status': 'moving'"), "unknown value"},
        {EXPECT("'agent': 'bot', 'status': []"), "could never hold"},
        {EXPECT("'agent': 'bot', 'avoids': {'min': [1, 0, 0], 'max': [0, 0, 0]}"),
         "no greater than"},
    };
    assert_refused(mistakes, COUNT_OF(mistakes));
}

TEST(keys_must_go_together)
{
    static const mistake mistakes[] = {
        {"{}", "the key \"world\" is missing"},
        {TOP("'agents': [{'id': 'a'}]"), "the key \"at\" is missing"},
        {GOAL(""), "needs one of the keys to, to_nearest, to_entity, follow, wait"},
        {GOAL("'to': [0, 0, 0], 'wait': 1"), "\"wait\" does not go with \"to\""},
        {GOAL("'to_nearest': [[0, 0, 0]], 'partial': true"), "does not go with"},
        {GOAL("'follow': 'x'"), "the key \"for\" is missing"},
        {AGENT("'goals': [{'wait': 1}], 'inputs': [{'ticks': 1}]"), "only one of"},
        {MODEL("'offsets': [[1, 0, 0]]"), "extends \"legacy\""},
        {TOP("'entities': [{'id': 'e', 'at': [0, 0, 0], 'behavior': 'patrol'}]"), "needs a"},
        {EVENT("'rebake': []"), "only a world of colliders or meshes"},
        {EVENT("'teleport': 'bot'"), "the key \"to\" is missing"},
        {EXPECT("'agent': 'bot'"), "expects nothing"},
        {EXPECT("'agent': 'bot', 'tolerance': 1"), "applies to \"positions\""},
        {EXPECT("'connected': [[0, 0, 0], [1, 0, 0]], 'within': 1"), "does not go with"},
        {TOP("'check': {'kind': 'phantom'}"), "needs \"from\" and \"to\""},
    };
    assert_refused(mistakes, COUNT_OF(mistakes));
}

TEST(ids_must_be_unique_and_exist)
{
    static const mistake mistakes[] = {
        {CAST("'entities': [\n{'id': 'door', 'at': [0, 0, 0]}]"),
         "a.json:2: entities[0].id: duplicate id \"door\", first given at"},
        {TOP("'agents': [{'id': '*', 'at': [0, 0, 0]}]"), "cannot be an id"},
        {GOAL("'to_entity': 'zombie'"), "unknown agent or entity \"zombie\""},
        {GOAL("'to_entity': 'bot'"), "cannot go after itself"},
        {EVENT("'disable': 'bot'"), "\"bot\" is an agent, and this takes an obstacle"},
        {EXPECT("'agent': 'door', 'within': 1"), "\"door\" is an obstacle"},
        {TOP("'expect': [{'agent': '*', 'within': 1}]"), "there are none"},
    };
    assert_refused(mistakes, COUNT_OF(mistakes));
}

TEST(worlds_must_be_whole_and_of_a_sane_size)
{
    static const mistake mistakes[] = {
        {FILL("'from': [0, 0, 0], 'block': 'stone'"), "both \"from\" and \"to\""},
        {FILL("'at': [0.5, 0, 0], 'block': 'stone'"), "not a whole number"},
        {FILL("'from': [0, 0, 0], 'to': [1000000, 0, 1000000], 'block': 'stone'"), "too large"},
        {WORLD("'rows': ['.'], 'fill': [{'from': [0, 0], 'to': [99999, 99999], 'block': '@'}]"),
         "too large"},
        {WORLD("'bounds': {'min': [0, 1, 0], 'max': [0, 0, 0]}"), "no greater than"},
        {WORLD("'rows': ['..',\n'.']"), "a.json:2: world.rows[1]: this row has 1 cells"},
        {WORLD("'rows': ['.#']"), "unknown terrain \"#\""},
        {WORLD("'rows': ['.'], 'file': 'a.map'"), "not both"},
        {WORLD("'rows': ['.'], 'costs': {'@': 2}"), "always wall"},
        {WORLD("'rows': ['.'], 'costs': {'swamp': 2}"), "one terrain letter"},
        {WORLD("'rows': ['.'], 'fill': [{'at': [0, 0], 'block': 'stone'}]"), "terrain letter"},
        {"{'world': {'rows': ['.']}, 'places': {'a': [1, 2, 0]}}", "floor is at y = 0"},
        {WORLD("'diagonals': 'none'"), "is for a grid"},
    };
    assert_refused(mistakes, COUNT_OF(mistakes));
}

#define UNIT(keys) "{'world': {'rows': ['.W']}, 'agents': [{'id': 'a', 'at': [0, 0], " keys "}]}"
#define THREAT(keys) TOP("'threats': [{'id': 'tower', 'at': [0, 0, 0]" keys "}]")

TEST(threats_and_unit_shapes_are_checked)
{
    static const mistake mistakes[] = {
        {THREAT(""), "\"radius\""},
        {THREAT(", 'radius': 0"), "threats[0].radius"},
        {THREAT(", 'radius': 1, 'memory': -1"), "threats[0].memory"},
        {THREAT(", 'radius': 1, 'against': 'grund'"), "did you mean \"ground\"?"},
        {CAST("'threats': [{'id': 'door', 'at': [0, 0, 0], 'radius': 1}]"), "duplicate id"},
        {AGENT("'active_threats': 'forbd'"), "did you mean \"forbid\"?"},
        {AGENT("'flying': true"), "grid worlds only"},
        {AGENT("'radius_z': 1"), "grid worlds only"},
        {AGENT("'terrain': {'W': 1}"), "grid worlds only"},
        {AGENT("'turn_rate': 90"), "grid and surface worlds only"},
        {AGENT("'acceleration': 2"), "grid and surface worlds only"},
        {UNIT("'turn_rate': 0"), "agents[0].turn_rate: 0 is out of range"},
        {UNIT("'acceleration': -1"), "agents[0].acceleration: -1 is out of range"},
        {UNIT("'terrain': {'W': -1}"), "agents[0].terrain.W: -1 is out of range"},
        {UNIT("'terrain': {'water': 1}"), "one terrain letter"},
        {UNIT("'terrain': {'@': 1}"), "always wall"},
    };
    assert_refused(mistakes, COUNT_OF(mistakes));
}

TEST(what_a_file_may_not_say_is_refused)
{
    static const mistake mistakes[] = {
        {WORLD("'links': [{'kind': 'jump', 'from': [0, 0, 0]}]"), "either \"to\" or \"offset\""},
        {AGENT("'model': 'exec:true'"), "a file cannot start a process"},
        {AGENT("'select_model': 'plugin:a.so'"), "a file cannot start a process"},
        {AGENT("'model': {'extends': 'external'}"), "cannot extend an outside"},
    };
    assert_refused(mistakes, COUNT_OF(mistakes));
}

TEST(a_fault_in_a_named_file_names_both)
{
    scratch_json("back.json", "{'extends': './a.json'}");
    scratch_json("loop.model.json", "{'extends': 'loop.model.json'}");
    scratch_json("bad.model.json", "{\n'swim': 'no'}");
    scratch_file("high.tsv", "sx\tsy\tsz\tgx\tgy\tgz\n0\t5\t0\t1\t0\t0\n");
    scratch_file("one.scen", "version 1\n0\tm.map\t4\t1\t0\t0\t3\t0\t3\n");
    static const mistake mistakes[] = {
        {"{'extends': 'a.json'}", "a cycle"},
        {"{'extends': 'back.json'}", "a cycle"},
        {"{'extends': 'gone.json'}", "gone.json: No such file"},
        {"{'extends': '.'}", "not a plain file"},
        {AGENT("'model': 'loop.model.json'"), "a cycle"},
        {AGENT("'model': 'bad.model.json'"), "bad.model.json:2: swim: expected true or false"},
        {TOP("'agents_from': {'file': 'one.scen', 'count': 2}"), "ends at row 1"},
        {"{'world': {'rows': ['.']}, 'agents_from': {'file': 'high.tsv'}}", "high.tsv:2"},
    };
    assert_refused(mistakes, COUNT_OF(mistakes));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slip_gets_its_line_its_key_and_the_nearest_word),
        cmocka_unit_test(values_must_have_their_type_and_range),
        cmocka_unit_test(keys_must_go_together),
        cmocka_unit_test(ids_must_be_unique_and_exist),
        cmocka_unit_test(worlds_must_be_whole_and_of_a_sane_size),
        cmocka_unit_test(threats_and_unit_shapes_are_checked),
        cmocka_unit_test(what_a_file_may_not_say_is_refused),
        cmocka_unit_test(a_fault_in_a_named_file_names_both),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
