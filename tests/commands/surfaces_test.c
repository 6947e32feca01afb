/* `bake` and its cache, and the other commands on surface worlds. */
#include "replay/base/file.h"
#include "replay/base/memory.h"
#include "sim/run/bake_cache.h"
#include "tests/support/check.h"
#include "tests/support/program.h"
#include "tests/support/query.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

#define FLOOR "{'min': [0,-1,0], 'max': [4,0,4]}"
#define TWO_FLOORS "'colliders': [" FLOOR ", {'min': [6,-1,0], 'max': [8,0,4]}]"

/* Of the default profile's points it has 7 by 7. */
static const char *square(void)
{
    return scratch_file("level/square.obj", "v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nf 1 2 3 4\n");
}

static const char *bake_into(const char *world, const char *cache)
{
    program_result baked = WAYPROOF("bake", world, "--json", "--cache", cache);
    assert_exits(baked, 0);
    return baked.out;
}

static size_t count_files(const char *pattern)
{
    glob_t found = {0};
    glob(scratch_path(pattern), 0, NULL, &found);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

TEST(bake_counts_points_and_islands_and_says_why_a_link_is_refused)
{
    const char *world =
        scratch_json("a.json", "{'world': {" TWO_FLOORS
                               ", 'links': [{'kind': 'jump', 'from': [3.5,0,2], 'to': [6.5,0,2]},"
                               " {'kind': 'jump', 'from': [3.5,0,2], 'to': [20,0,2]}]}}");
    program_result baked = WAYPROOF("bake", world, "--json", "--png", scratch_path("a.png"));
    assert_exits(baked, 1);
    assert_near(number_at(baked.out, "points"), 49 + 21, 0);
    assert_near(number_at(baked.out, "connections"), 156 + 56, 0);
    assert_near(number_at(baked.out, "islands"), 2, 0);
    assert_near(number_at(baked.out, "largest_islands.1.points"), 21, 0);
    assert_true(number_at(baked.out, "rejected_points.unsupported") > 0);
    assert_int_equal(count_at(baked.out, "refused_links"), 1);
    assert_string_equal(string_at(baked.out, "refused_links.0.reason"),
                        nav_link_verdict_name(NAV_LINK_NO_END));
    assert_contains(contents_of(scratch_path("a.png")), "PNG");
    assert_contains(WAYPROOF("bake", world).out,
                    "70 points, 212 connections, 2 islands, 2 links (1 refused)");
}

TEST(bake_serves_grids_and_blocks_too)
{
    const char *grid = bake_into(scratch_json("a.json", "{'world': {'rows': ['..@.']}}"), "off");
    assert_near(number_at(grid, "points"), 3, 0);
    assert_near(number_at(grid, "islands"), 2, 0);
    const char *blocks = bake_into(
        scratch_json("a.json",
                     "{'world': {'fill': [{'from': [0,0,0], 'to': [2,0,1], 'block': 'stone'}]}}"),
        "off");
    assert_near(number_at(blocks, "points"), 6, 0);
    assert_near(number_at(blocks, "islands"), 1, 0);
}

TEST(an_empty_bake_gives_its_reason)
{
    static const char *const cases[][2] = {
        {"{'world': {'colliders': []}}", "no colliders and no triangles"},
        {"{'world': {'colliders': [" FLOOR "], 'profile': {'collision_mask': 2}}}",
         "collision_mask"},
        {"{'world': {'colliders': [" FLOOR "], 'profile': {'radius': 3}}}", "wide enough"},
        {"{'world': {'colliders': [" FLOOR "], 'volumes': [{'min': [0,5,0], 'max': [4,6,4]}]}}",
         "volumes"},
        {"{'world': {'colliders': [{'min': [0,0,0], 'max': [4,9,9], 'slope_rise': 9}]}}",
         "steeper"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        program_result baked = WAYPROOF("bake", scratch_json("a.json", cases[i][0]));
        assert_exits(baked, 1);
        assert_contains(baked.out, cases[i][1]);
    }
    program_result vast = WAYPROOF(
        "bake",
        scratch_json("a.json", "{'world': {'colliders': [{'min': [0,0,0], 'max': [1e5,1,1e5]}]}}"));
    assert_exits(vast, 2);
    assert_contains(vast.err, "too large to bake");
}

TEST(the_cache_is_reused_while_it_is_fresh_and_whole)
{
    const char *cache = scratch_path("cache");
    const char *first = bake_into(square(), cache);
    assert_string_equal(string_at(first, "cache"), "saved");
    assert_string_equal(string_at(bake_into(square(), cache), "cache"), "reused");

    const char *file = string_at(first, "cache_file");
    text bytes = {0};
    problem why;
    assert_true(file_read(file, SIZE_MAX, &bytes, &why));
    bytes.bytes[bytes.size / 2] ^= 1;
    for (size_t size = bytes.size; size > 0; size /= 16) {
        assert_true(file_write(file, bytes.bytes, size, &why));
        const char *again = bake_into(square(), cache);
        assert_string_equal(string_at(again, "cache"), "repaired");
        assert_near(number_at(again, "points"), 49, 0);
    }
    free(bytes.bytes);

    const char *edited = bake_into(
        scratch_file("level/square.obj", "v 0 0 0\nv 0 0 4\nv 2 0 4\nv 2 0 0\nf 1 2 3 4"), cache);
    assert_near(number_at(edited, "points"), 21, 0);
    assert_int_equal(count_files("cache/*"), 2);
    assert_int_equal(rename(file, string_at(edited, "cache_file")), 0);
    assert_string_equal(string_at(bake_into(scratch_path("level/square.obj"), cache), "cache"),
                        "repaired");
    assert_int_equal(count_files("level/*"), 1);
}

TEST(the_cache_can_be_moved_or_lost_and_stays_small)
{
    setenv("XDG_CACHE_HOME", scratch_path("home"), 1);
    setenv(BAKE_CACHE_VARIABLE, "", 1);
    assert_exits(WAYPROOF("soak", square(), "--trips", "1", "--cache", "off"), 0);
    assert_int_equal(count_files("home/wayproof/*"), 0);
    assert_exits(WAYPROOF("soak", square(), "--trips", "5"), 0);
    assert_int_equal(count_files("home/wayproof/*"), 1);
    setenv(BAKE_CACHE_VARIABLE, "off", 1);

    assert_string_equal(string_at(bake_into(square(), scratch_file("plain", "")), "cache"),
                        "unsaved");

    const char *bystander = scratch_file("full/notes.bake", "");
    for (int i = 0; i < BAKE_CACHE_FILE_LIMIT + 5; i++) {
        char name[40];
        snprintf(name, sizeof name, "full/%016d.bake", i);
        scratch_file(name, "");
    }
    assert_true(file_exists(string_at(bake_into(square(), scratch_path("full")), "cache_file")));
    assert_true(file_exists(bystander));
    assert_int_equal(count_files("full/*"), BAKE_CACHE_FILE_LIMIT + 1);
}

TEST(lengths_on_surfaces_are_ratios_and_reachability_must_agree)
{
    const char *table = scratch_file(
        "a.tsv",
        "sx sy sz gx gy gz reachable length\n1 0 1 3 0 1 1 1\n1 0 1 3 0 1 1 2\n1 0 1 3 0 1 1 4\n");
    program_result planned = WAYPROOF("path", square(), "--queries", table, "--json");
    assert_exits(planned, 0);
    assert_near(number_at(planned.out, "length_ratio.median"),
                number_at(planned.out, "queries.1.length") / 2, 0);
    assert_near(number_at(planned.out, "length_ratio.p95"),
                number_at(planned.out, "queries.0.length"), 0);
    assert_exits(WAYPROOF("path", square(), "--queries",
                          scratch_file("a.tsv", "sx sy sz gx gy gz reachable\n1 0 1 3 0 1 0\n")),
                 1);
}

TEST(a_replay_holds_its_mesh_and_links)
{
    const char *mesh = square();
    const char *source = scratch_json(
        "a.json",
        "{'world': {'file': 'level/square.obj', 'colliders': [{'min': [6,-1,0], 'max': [8,0,4]}],"
        "  'links': [{'kind': 'jump', 'from': [3.5,0,2], 'to': [6.5,0,2]}]},"
        " 'agents': [{'id': 'bot', 'at': [1,0,1], 'goals': [{'to': [7,0,3]}]}]}");
    const char *replay = scratch_path("a.replay");
    assert_exits(WAYPROOF("run", source, "--record", replay), 0);
    assert_int_equal(remove(mesh), 0);
    assert_exits(WAYPROOF("verify", replay), 0);
    assert_contains(WAYPROOF("dump", replay).out, "\"surfaces\"");
}

TEST(shrinking_leaves_the_shapes_that_matter_and_no_file)
{
    square();
    const char *source = scratch_json(
        "a.json",
        "{'world': {'file': 'level/square.obj', 'colliders': [{'min': [6,-1,0], 'max': [8,0,4]},"
        "  {'min': [9,-1,0], 'max': [11,0,4]}, {'min': [0,2,0], 'max': [1,3,1]}]},"
        " 'agents': [{'id': 'bot', 'at': [1,0,3], 'goals': [{'to': [1,0,2]}]}],"
        " 'expect': [{'agent': 'bot', 'status': 'unreachable'}]}");
    program_result shrunk =
        WAYPROOF("shrink", source, "--out", scratch_path("small.json"), "--json");
    assert_exits(shrunk, 0);
    assert_near(number_at(shrunk.out, "blocks"), 1, 0);
    assert_int_equal(count_at(contents_of(scratch_path("small.json")), "world.meshes.0.triangles"),
                     1);
    assert_exits(WAYPROOF("run", scratch_path("small.json")), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bake_counts_points_and_islands_and_says_why_a_link_is_refused),
        cmocka_unit_test(bake_serves_grids_and_blocks_too),
        cmocka_unit_test(an_empty_bake_gives_its_reason),
        cmocka_unit_test(the_cache_is_reused_while_it_is_fresh_and_whole),
        cmocka_unit_test(the_cache_can_be_moved_or_lost_and_stays_small),
        cmocka_unit_test(lengths_on_surfaces_are_ratios_and_reachability_must_agree),
        cmocka_unit_test(a_replay_holds_its_mesh_and_links),
        cmocka_unit_test(shrinking_leaves_the_shapes_that_matter_and_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
