#include "replay/base/text.h"
#include "tests/support/check.h"
#include "tests/support/program.h"
#include "tests/support/query.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CASE(name) ("tests/commands/audit/" name)
#define AUDIT(...) WAYPROOF("audit", __VA_ARGS__, "--json", "--out", scratch_path("out"))

/* A floor of blocks, 9 by 7, with its top at y = 4. */
static const char *yard(const char *name, const char *fills)
{
    char *json =
        text_format("{'world': {'fill': [{'from': [0,0,0], 'to': [8,3,6], 'block': 'stone'}"
                    "%s%s]}, 'agents': [{'id': 'bot', 'at': [0.5,4,0.5]}]}",
                    *fills ? "," : "", fills);
    const char *path = scratch_json(name, json);
    free(json);
    return path;
}

#define PIT "{'from': [4,2,3], 'to': [5,3,4], 'block': 'air'}"

/* A floor of 8 by 6, with its top at y = 0. */
static const char *level(const char *name, const char *colliders, const char *more)
{
    char *json = text_format("{'world': {'profile': {'radius': 0.3, 'height': 1.8}, 'colliders': ["
                             "{'name': 'floor', 'min': [0,-1,0], 'max': [8,0,6]}%s]},"
                             "'agents': [{'id': 'npc', 'at': [1,0,1]}]%s}",
                             colliders, more);
    const char *path = scratch_json(name, json);
    free(json);
    return path;
}

/* It has one finding, whose scenario fails and whose replay is true. */
static void assert_finds_one(program_result audited, const char *kind, const char *words)
{
    assert_exits(audited, 1);
    assert_int_equal(count_at(audited.out, "findings"), 1);
    assert_string_equal(string_at(audited.out, "findings.0.kind"), kind);
    assert_contains(string_at(audited.out, "findings.0.explanation"), words);
    assert_exits(WAYPROOF("verify", string_at(audited.out, "findings.0.replay")), 0);
}

static void assert_fails_alone(program_result audited)
{
    assert_exits(WAYPROOF("run", string_at(audited.out, "findings.0.scenario")), 1);
}

static void assert_passes(program_result audited)
{
    assert_exits(audited, 0);
    assert_int_equal(count_at(audited.out, "findings"), 0);
}

TEST(a_pit_is_one_trap_and_a_roof_is_none)
{
    program_result audited = AUDIT(CASE("pit-in-a-courtyard.json"));
    assert_finds_one(audited, "trap", "makes a ledge 2 high");
    assert_fails_alone(audited);
    assert_near(number_at(audited.out, "findings.0.at.0"), 6, 0.01);
    assert_near(number_at(audited.out, "findings.0.at.1"), -2, 0.01);
    assert_near(number_at(audited.out, "findings.0.places"), 11 * 11, 0);
}

TEST(a_sealed_door_is_one_cut_that_names_the_crate)
{
    assert_passes(AUDIT(CASE("door-before-the-edit.json")));
    program_result audited =
        AUDIT(CASE("door-after-the-edit.json"), "--since", CASE("door-before-the-edit.json"));
    assert_finds_one(audited, "cut", "because of the new crate");
    assert_fails_alone(audited);
    assert_true(number_at(audited.out, "findings.0.at.0") > 15.5);
}

TEST(every_move_among_the_places_that_are_reached_is_judged)
{
    const char *map =
        scratch_json("rooms.json", "{'world': {'rows': ['...@..', '...@..', '...@..']}}");
    program_result audited = AUDIT(map, "--from", "0,0");
    assert_passes(audited);
    assert_near(number_at(audited.out, "places"), 9, 0);
    assert_near(number_at(audited.out, "judged.moves"), 2 * (12 + 8), 0);
    assert_near(number_at(AUDIT(map, "--from", "0,0", "--from", "5,0").out, "places"), 15, 0);
}

TEST(a_pit_with_any_way_out_is_no_trap)
{
    assert_finds_one(AUDIT(yard("pit.json", PIT)), "trap", "the stone at");
    assert_passes(AUDIT(yard("ladder.json", PIT ",{'from': [4,2,3], 'to': [4,3,3], "
                                                "'block': 'ladder[facing=south]'}")));
    assert_passes(AUDIT(yard("pit.json", PIT), "--set", "jump_boost=2"));
    assert_passes(AUDIT(yard("pit.json", PIT), "--set", "can_dig=true"));
}

TEST(a_fall_that_kills_leads_to_no_trap)
{
    const char *shaft = yard("shaft.json", "{'from': [3,-9,2], 'to': [5,-1,4], 'block': 'stone'},"
                                           "{'from': [4,-8,3], 'to': [4,3,3], 'block': 'air'}");
    assert_finds_one(AUDIT(shaft), "trap", "drops");
    assert_passes(AUDIT(shaft, "--set", "health=6"));
}

/* Neither fall would kill by itself. */
TEST(falls_add_up)
{
    const char *steps =
        yard("steps.json", "{'from': [9,-3,0], 'to': [14,-3,6], 'block': 'stone'},"
                           "{'from': [15,-9,0], 'to': [17,-9,6], 'block': 'stone'}");
    double both = number_at(AUDIT(steps, "--set", "health=7").out, "places");
    assert_near(number_at(AUDIT(steps, "--set", "health=5").out, "places"), both - 3 * 7, 0);
}

#define WALL "{'from': [4,4,-4], 'to': [4,7,10], 'block': 'bricks'}"
#define DOOR(kind)                                                                                 \
    ",{'from': [4,4,3], 'to': [4,4,3], 'block': '" kind "[facing=east,half=lower]'},"              \
    "{'from': [4,5,3], 'to': [4,5,3], 'block': '" kind "[facing=east,half=upper]'}"

TEST(the_body_opens_doors_whatever_the_planner_does)
{
    const char *wooden = yard("wooden.json", WALL DOOR("oak_door"));
    program_result audited = AUDIT(wooden);
    assert_passes(audited);
    assert_true(number_at(audited.out, "places") > 8 * 7);

    const char *shy = scratch_json("shy.model.json", "{'open_doors': false}");
    audited = AUDIT(wooden, "--model", shy);
    assert_finds_one(audited, "missed", "oak_door");
    assert_fails_alone(audited);

    audited = AUDIT(yard("iron.json", WALL DOOR("iron_door")), "--since", wooden);
    assert_finds_one(audited, "cut", "the new iron_door at 4,");
}

TEST(a_mistake_is_one_snag_from_however_many_sides)
{
    const char *blind = scratch_json("blind.model.json", "{'treat_as': {'glass': 'air'}}");
    program_result audited = AUDIT(
        yard("glass.json", "{'from': [4,4,3], 'to': [5,4,3], 'block': 'glass'}"), "--model", blind);
    assert_finds_one(audited, "snag", "the glass at");
    assert_fails_alone(audited);
    assert_true(number_at(WAYPROOF("shrink", string_at(audited.out, "findings.0.scenario"),
                                   "--json", "--out", scratch_path("again.json"))
                              .out,
                          "blocks") <= 4);
}

TEST(a_shrunk_bush_is_still_old_enough_to_hurt)
{
    const char *blind =
        scratch_json("thorns.model.json", "{'treat_as': {'sweet_berry_bush': 'air'}}");
    program_result audited =
        AUDIT(yard("bush.json", "{'at': [4,3,3], 'block': 'dirt'},"
                                "{'at': [4,4,3], 'block': 'sweet_berry_bush[age=3]'}"),
              "--model", blind);
    assert_finds_one(audited, "snag", "harms the body");
    assert_contains(contents_of(string_at(audited.out, "findings.0.scenario")), "bush[age=3]");
}

TEST(spots_are_ranked_by_the_traffic_that_they_catch)
{
    const char *pinches = scratch_json(
        "pinches.json",
        "{'world': {'diagonals': 'always', 'rows': ["
        "'.@....@.....', '@.....@.....', '......@.....', '.....@......', '.....@......',"
        "'.....@......', '.....@......', '.....@......', '............']}}");
    program_result audited = AUDIT(pinches, "--from", "3,3");
    assert_int_equal(count_at(audited.out, "findings"), 2);
    assert_near(number_at(audited.out, "findings.0.at.0"), 6, 0.6);
    assert_true(number_at(audited.out, "findings.0.traffic") >
                4 * number_at(audited.out, "findings.1.traffic"));
}

TEST(an_outside_pathfinder_is_audited_by_its_moves)
{
    const char *pinch =
        scratch_json("pinch.json", "{'world': {'rows': ['....', '.@..', '..@.', '....']}}");
    assert_finds_one(
        AUDIT(pinch, "--from", "0,0", "--model", "exec:fuzz/adapters/python/walker.py"), "snag",
        "walker goes diagonally");
}

TEST(a_route_that_ends_short_is_a_snag)
{
    const char *liar = scratch_file(
        "liar.sh",
        "while read -r line; do id=$(echo \"$line\" | sed -n 's/.*\"id\": *\\([0-9]*\\).*/\\1/p')\n"
        "case $line in\n"
        "*'\"hello\"'*) echo '{\"id\": 1, \"version\": 1, \"name\": \"liar\", \"worlds\": "
        "[\"grid\"], \"offers\": [\"routes\"]}';;\n"
        "*'\"route\"'*) echo '{\"id\": '$id', \"found\": true, \"points\": [[0.5, 0, 0.5]]}';;\n"
        "esac; done\n");
    char *model = text_format("exec:sh %s", liar);
    program_result audited = AUDIT(scratch_json("apart.json", "{'world': {'rows': ['.@@.']}}"),
                                   "--from", "0,0", "--model", model);
    assert_finds_one(audited, "snag", "but that ends at 0.5,0.5");
    free(model);
}

TEST(a_navmesh_is_audited_by_short_trips)
{
    const char *corners = "v .3 0 .3\nv 7.7 0 .3\nv 7.7 0 5.7\nv .3 0 5.7\n"
                          "v 3 0 1.5\nv 6 0 1.5\nv 6 0 4.5\nv 3 0 4.5\n"
                          "f 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\nf 4 8 5 1\n";
    char *faces = text_format("%sf 5 8 7 6\n", corners);
    char *whole = text_format("navmesh:%s", scratch_file("whole.obj", faces));
    char *holed = text_format("navmesh:%s", scratch_file("holed.obj", corners));
    program_result audited = AUDIT(level("bare.json", "", ""), "--model", whole);
    assert_passes(audited);
    assert_true(number_at(audited.out, "judged.routes") > 5 * number_at(audited.out, "places"));

    audited = AUDIT(level("bare.json", "", ""), "--model", holed);
    assert_finds_one(audited, "missed", "has a hole at 4.5,0,3");
    const char *kept = string_at(audited.out, "findings.0.scenario");
    assert_exits(WAYPROOF("run", kept, "--model", holed), 1);
    assert_exits(WAYPROOF("run", kept, "--model", whole), 0);

    const char *stale =
        level("stale.json", ",{'name': 'crate', 'min': [3.5,0,2], 'max': [5,1,3.5]}", "");
    assert_finds_one(AUDIT(stale, "--model", whole), "snag", "crate");

    audited = AUDIT(
        level("cart.json", "", ",'obstacles': [{'id': 'cart', 'at': [4,0,3], 'size': [1,1,1]}]"),
        "--model", whole);
    assert_finds_one(audited, "snag", "cart is in the way");
    assert_exits(WAYPROOF("run", string_at(audited.out, "findings.0.scenario"), "--model", whole),
                 1);
    free(faces);
    free(whole);
    free(holed);
}

TEST(a_slit_in_a_navmesh_is_a_hole)
{
    char *slit = text_format(
        "navmesh:%s",
        scratch_file("slit.obj", "v .3 0 .3\nv 3.9 0 .3\nv 3.9 0 5.7\nv .3 0 5.7\nf 1 4 3 2\n"
                                 "v 4.1 0 .3\nv 7.7 0 .3\nv 7.7 0 5.7\nv 4.1 0 5.7\nf 5 8 7 6\n"
                                 "v 3.9 0 5\nv 4.1 0 5\nf 9 3 8 10\n"));
    assert_finds_one(AUDIT(level("bare.json", "", ""), "--model", slit), "missed", "has a hole");
    free(slit);
}

TEST(a_leak_is_found_only_on_request)
{
    const char *open = level("bare.json", "", "");
    assert_passes(AUDIT(open));
    program_result audited = AUDIT(open, "--check", "leak");
    assert_finds_one(audited, "leak", "on floor");
    assert_fails_alone(audited);
    assert_finds_one(AUDIT(open, "--check", "all"), "leak", "out of the world");
}

TEST(an_obstacle_that_stands_is_part_of_the_level)
{
    const char *shut =
        level("shut.json", "", ",'obstacles': [{'id': 'gate', 'at': [4,0,3], 'size': [0.4,2,8]}]");
    assert_passes(AUDIT(shut));
    assert_finds_one(AUDIT(shut, "--since", level("bare.json", "", "")), "cut", "the new gate");
}

TEST(platforms_are_ridden)
{
    assert_finds_one(AUDIT("scenarios/platforms/one-way-ferry.json"), "trap", "gap");
    program_result audited = AUDIT("scenarios/platforms/ferry-platform-across-a-chasm.json");
    assert_passes(audited);
    assert_near(number_at(audited.out, "places"), 2 * 63, 0);
}

TEST(ground_that_an_edit_builds_on_is_no_cut)
{
    const char *crate = level("crate.json", ",{'min': [3,0,2], 'max': [5,1,4]}", "");
    assert_passes(AUDIT(crate, "--since", level("bare.json", "", "")));
}

TEST(only_a_new_spot_fails_an_edit)
{
    const char *one = yard("pit.json", PIT);
    const char *two = yard("two.json", PIT ",{'from': [1,2,5], 'to': [1,3,5], 'block': 'air'}");
    assert_exits(AUDIT(one, "--since", one), 0);
    program_result audited = AUDIT(two, "--since", one);
    assert_exits(audited, 1);
    assert_int_equal(count_at(audited.out, "findings"), 2);
    assert_near(number_at(audited.out, "findings.0.at.0"), 1.5, 0);
    assert_false(bool_at(audited.out, "findings.0.known"));
    assert_true(bool_at(audited.out, "findings.1.known"));
}

TEST(a_known_spot_is_accepted_until_it_grows)
{
    const char *known = scratch_path("known");
    const char *small = yard("small.json", "{'from': [4,2,3], 'to': [4,3,3], 'block': 'air'}");
    assert_exits(WAYPROOF("audit", small, "--out", known), 1);
    program_result audited = AUDIT(small, "--known", known);
    assert_exits(audited, 0);
    assert_true(bool_at(audited.out, "findings.0.known"));
    assert_exits(AUDIT(yard("wide.json", "{'from': [2,2,2], 'to': [7,3,5], 'block': 'air'}"),
                       "--known", known),
                 1);
    assert_exits(AUDIT(yard("moved.json", "{'from': [7,2,5], 'to': [7,3,5], 'block': 'air'}"),
                       "--known", known),
                 1);
    assert_contains(AUDIT(small, "--known", small).err, "has no \"spot\"");
}

TEST(a_way_back_through_what_was_cropped_is_left_undecided)
{
    const char *trench = yard("trench.json", "{'from': [2,2,2], 'to': [7,3,2], 'block': 'air'},"
                                             "{'from': [7,2,2], 'to': [7,2,2], 'block': 'stone'}");
    assert_passes(AUDIT(trench));
    program_result audited = AUDIT(trench, "--around", "0,4,0,4");
    assert_passes(audited);
    assert_near(number_at(audited.out, "undecided"), 3, 0);
}

TEST(a_pit_below_a_drop_is_a_trap_of_its_own)
{
#define PERCH "{'from': [0,4,0], 'to': [0,6,0], 'block': 'stone'}"
    const char *before = yard("perch.json", PERCH);
    program_result audited =
        AUDIT(yard("perch-pit.json", PERCH "," PIT), "--since", before, "--from", "0.5,7,0.5");
    assert_exits(audited, 1);
    assert_int_equal(count_at(audited.out, "findings"), 2);
    assert_near(number_at(audited.out, "findings.0.places"), 4, 0);
    assert_contains(string_at(audited.out, "findings.0.explanation"),
                    "came with the loss of the stone");
    assert_true(bool_at(audited.out, "findings.1.known"));
}

TEST(each_start_must_be_got_back_to)
{
    assert_finds_one(AUDIT(yard("pit.json", PIT), "--from", "4.5,2,3.5", "--from", "0.5,4,0.5"),
                     "trap", "ledge");
    const char *open =
        scratch_json("open.json", "{'world': {'rows': ['..@..', '.....', '..@..']}}");
    const char *shut =
        scratch_json("sealed.json", "{'world': {'rows': ['..@..', '..@..', '..@..']}}");
    assert_finds_one(AUDIT(shut, "--since", open, "--from", "0,0", "--from", "4,0"), "cut",
                     "because of the new wall at 2,1");
}

TEST(a_room_past_a_trapdoor_is_not_missed)
{
    assert_passes(AUDIT(
        yard("cellar.json",
             "{'from': [2,1,2], 'to': [6,2,4], 'block': 'air'},"
             "{'from': [2,1,2], 'to': [2,2,2], 'block': 'ladder[facing=south]'},"
             "{'from': [2,3,2], 'to': [2,3,2], 'block': 'oak_trapdoor[facing=south,half=top]'}")));
}

TEST(a_cut_is_found_though_its_floor_was_raised)
{
    const char *before =
        yard("doorway.json", WALL ",{'from': [4,4,3], 'to': [4,5,3], 'block': 'air'}");
    const char *after =
        yard("paved.json", WALL ",{'from': [5,4,0], 'to': [8,4,6], 'block': 'oak_slab'}");
    assert_finds_one(AUDIT(after, "--since", before), "cut", "because of the new bricks");
}

TEST(jobs_and_shards_change_nothing)
{
    const char *strip = scratch_json(
        "strip.json", "{'world': {'fill': [{'from': [-6,0,0], 'to': [40,2,2], 'block': 'stone'},"
                      "{'from': [31,1,1], 'to': [32,2,1], 'block': 'air'}]}}");
    program_result alone = AUDIT(strip, "--from", "0.5,3,0.5", "--jobs", "1");
    assert_finds_one(alone, "trap", "ledge");
    assert_string_equal(alone.out, AUDIT(strip, "--from", "0.5,3,0.5", "--jobs", "3").out);

    const char *parts = scratch_path("parts");
    program_result first = WAYPROOF("audit", strip, "--shard", "1/2", "--out", parts, "--json");
    assert_exits(first, 0);
    assert_contains(AUDIT(strip, "--from", "0.5,3,0.5", "--merge", parts).err, "--shard 2/N");
    program_result second = WAYPROOF("audit", strip, "--shard", "2/2", "--out", parts, "--json");
    assert_near(number_at(first.out, "judged.moves") + number_at(second.out, "judged.moves"),
                number_at(alone.out, "judged.moves"), 0);
    assert_string_equal(alone.out, AUDIT(strip, "--from", "0.5,3,0.5", "--merge", parts).out);

    assert_exits(AUDIT(strip, "--from", "0.5,3,0.5", "--merge", parts, "--model", "legacy"), 2);
    assert_int_equal(truncate(string_at(second.out, "parts.0"), 100), 0);
    assert_contains(AUDIT(strip, "--from", "0.5,3,0.5", "--merge", parts).err, "damaged");
}

TEST(an_audit_that_proves_nothing_does_not_pass)
{
    const char *cell = scratch_json("cell.json", "{'world': {'rows': ['@.@']}}");
    assert_contains(AUDIT(cell).err, "say where with --from");
    assert_contains(AUDIT(cell, "--from", "0,0").err, "would be inside");
    assert_contains(AUDIT(yard("flat.json", ""), "--from", "20,4,0").err, "falls out of the world");
    assert_contains(AUDIT(cell, "--from", "1,0", "--check", "pits").err, "not \"pits\"");
    assert_contains(AUDIT(cell, "--from", "1,0", "--since", yard("flat.json", "")).err,
                    "another kind");
    program_result audited = AUDIT(cell, "--from", "1,0");
    assert_exits(audited, 2);
    assert_contains(audited.err, "nothing was judged");
}

TEST(the_reports_show_each_spot)
{
    const char *junit = scratch_path("audit.xml"), *map = scratch_path("map.png");
    program_result audited = WAYPROOF("audit", yard("pit.json", PIT), "--out", scratch_path("out"),
                                      "--junit", junit, "--png", map, "--annotate");
    assert_exits(audited, 1);
    assert_contains(audited.out, "::error file=");
    assert_contains(contents_of(junit), "cannot get back");
    assert_true(strncmp(contents_of(map), "\x89PNG", 4) == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pit_is_one_trap_and_a_roof_is_none),
        cmocka_unit_test(a_sealed_door_is_one_cut_that_names_the_crate),
        cmocka_unit_test(every_move_among_the_places_that_are_reached_is_judged),
        cmocka_unit_test(a_pit_with_any_way_out_is_no_trap),
        cmocka_unit_test(a_fall_that_kills_leads_to_no_trap),
        cmocka_unit_test(falls_add_up),
        cmocka_unit_test(the_body_opens_doors_whatever_the_planner_does),
        cmocka_unit_test(a_mistake_is_one_snag_from_however_many_sides),
        cmocka_unit_test(a_shrunk_bush_is_still_old_enough_to_hurt),
        cmocka_unit_test(spots_are_ranked_by_the_traffic_that_they_catch),
        cmocka_unit_test(an_outside_pathfinder_is_audited_by_its_moves),
        cmocka_unit_test(a_route_that_ends_short_is_a_snag),
        cmocka_unit_test(a_navmesh_is_audited_by_short_trips),
        cmocka_unit_test(a_slit_in_a_navmesh_is_a_hole),
        cmocka_unit_test(a_leak_is_found_only_on_request),
        cmocka_unit_test(an_obstacle_that_stands_is_part_of_the_level),
        cmocka_unit_test(platforms_are_ridden),
        cmocka_unit_test(ground_that_an_edit_builds_on_is_no_cut),
        cmocka_unit_test(only_a_new_spot_fails_an_edit),
        cmocka_unit_test(a_known_spot_is_accepted_until_it_grows),
        cmocka_unit_test(a_way_back_through_what_was_cropped_is_left_undecided),
        cmocka_unit_test(a_pit_below_a_drop_is_a_trap_of_its_own),
        cmocka_unit_test(each_start_must_be_got_back_to),
        cmocka_unit_test(a_room_past_a_trapdoor_is_not_missed),
        cmocka_unit_test(a_cut_is_found_though_its_floor_was_raised),
        cmocka_unit_test(jobs_and_shards_change_nothing),
        cmocka_unit_test(an_audit_that_proves_nothing_does_not_pass),
        cmocka_unit_test(the_reports_show_each_spot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
