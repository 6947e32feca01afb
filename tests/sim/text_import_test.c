#include "sim/import/grid_map.h"
#include "sim/import/query_table.h"
#include "tests/support/check.h"
#include "tests/support/world_files.h"

#include <stdlib.h>

#define MAP_HEADER "type octile\nheight 2\nwidth 3\nmap\n"
#define TABLE_HEADER "sx\tsy\tsz\tgx\tgy\tgz\n"

TEST(maps_read_as_people_save_them)
{
    static const char *const maps[] = {
        MAP_HEADER ".@T\nGS.\n",
        "\xEF\xBB\xBFtype octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.@T\r\nGS.",
        "My level\n\nTYPE octile\nWidth\t3.0\nHeight 2 \nMap\n\n.@T  \n\nGS.\n\n",
    };
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        nav_grid_def grid;
        problem why;
        assert_true(grid_map_load_bytes("a.map", maps[i], strlen(maps[i]), &grid, &why));
        assert_int_equal(grid.columns, 3);
        assert_int_equal(grid.rows, 2);
        assert_memory_equal(grid.cells, ".@TGS.", 6);
        grid_map_free(&grid);
    }
}

TEST(faults_in_a_map_name_their_line)
{
    static const char *const faults[][2] = {
        {MAP_HEADER "...\n..\n", "a.map:6: this row has 2 cells, but the width is 3"},
        {MAP_HEADER "...\n", "ends after 1 rows"},
        {MAP_HEADER "...\n...\n...\n", "a.map:7: the map has more rows"},
        {MAP_HEADER ". .\n...\n", "a.map:5: column 1"},
        {"height 99999\n", "from 1 to 16384"},
        {"height 2\nmap\n", "before the width"},
        {"...\n", "not a Moving AI map"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        text file = {(char *)faults[i][0], strlen(faults[i][0]), 0};
        assert_world_refused("a.map", &file, faults[i][1]);
    }
}

TEST(a_crop_walls_a_map_in)
{
    char map[] = MAP_HEADER "...\n...\n";
    text file = {map, strlen(map), 0};
    loaded_world loaded = load_world_file("a.MAP", &file, &(cell_range){{1, 0, 1}, {9, 0, 9}});
    assert_memory_equal(nav_world_grid(loaded.world)->cells, "@@@@..", 6);
    loaded_world_free(&loaded);
}

static query only_row(const char *contents)
{
    query_table table;
    problem why;
    if (!query_table_load_bytes("q", contents, strlen(contents), &table, &why))
        fail_msg("%s", why.text);
    assert_int_equal(table.count, 1);
    query row = table.items[0];
    free(table.items);
    return row;
}

static void assert_trip(query row, nav_vec3 from, nav_vec3 to)
{
    assert_near(nav_distance(row.from, from), 0, 0);
    assert_near(nav_distance(row.to, to), 0, 0);
}

TEST(tables_read_as_people_save_them)
{
    static const char *const tables[] = {
        "sx\tsy\tsz\tgx\tgy\tgz\n1.5\t2\t3\t4\t5\t-6\n",
        "Trips, by day\n\nSX,SY,SZ,GX,GY,GZ\n,,,,,\n1.5,2.0,3,4,5,-6,,\n",
        "sep=;\nsx;sy;sz;gx;gy;gz\n1,5;2;3;4;5;\xE2\x88\x92\x36",
        "# sx sy  sz gx gy gz\n# one trip\n  1.5 2  3\t4 5 -6\n",
        "\"note\",\"gx\",gy,gz,sx,sy,sz\n\"a, \"\"b\"\"\",\"4\",5,-6,1.5,2,3\n",
        "\"Trip\nname\"\tother\tsx\tsy\tsz\tgx\tgy\tgz\n\"a\n\n# b\"\t\t1.5\t2\t3\t4\t5\t-6",
        "\"Yard\" trips\nnote,sx,sy,sz,gx,gy,gz\n# see,\"this\n5\",1.5,2,3,4,5,-6\n",
        "note sx sy sz gx gy gz\n\"a b\"  1.5 2 3 4 5 -6\n",
    };
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        query row = only_row(tables[i]);
        assert_trip(row, (nav_vec3){1.5, 2, 3}, (nav_vec3){4, 5, -6});
        assert_false(row.has_reachable || row.has_length);
    }
}

TEST(a_quoted_line_break_starts_no_row)
{
    query row =
        only_row("sx,sy,sz,gx,gy,gz,\"a\r\nnote\"\r\n1,2,3,4,5,6,\"was\r\n7,8,9,7,8,9,\"\r\n");
    assert_trip(row, (nav_vec3){1, 2, 3}, (nav_vec3){4, 5, 6});
    assert_int_equal(row.line, 3);
}

TEST(published_answers_are_kept)
{
    query row = only_row("sx sy sz gx gy gz reachable length\n0 0 0 1 1 1 TRUE 2.5\n");
    assert_true(row.has_reachable && row.reachable && row.has_length);
    assert_near(row.length, 2.5, 0);
    row = only_row("sx sy sz gx gy gz reachable length\n0 0 0 1 1 1 0 -1.000\n");
    assert_true(row.has_reachable && !row.reachable && !row.has_length);

    row = only_row("version 1.0\r\n\r\n3 my maps/a.map 9 9 1 2 3 4 2.83");
    assert_trip(row, (nav_vec3){1.5, 0, 2.5}, (nav_vec3){3.5, 0, 4.5});
    assert_near(row.length, 2.83, 0);
    assert_int_equal(row.line, 3);
    assert_false(only_row("version 1\n0\ta.map\t9\t9\t1\t2\t3\t4\t0\n").reachable);
    assert_true(only_row("version 1\n0\ta.map\t9\t9\t1\t2\t1\t2\t0\n").reachable);
}

TEST(faults_in_a_table_name_their_line)
{
    static const char *const faults[][2] = {
        {TABLE_HEADER "1\t2\t3\t4\t5\n", "q:2: gz is empty"},
        {TABLE_HEADER "1\t2\tnan\t4\t5\t6\n", "sz is \"nan\", which is not a number"},
        {TABLE_HEADER "#VALUE!\t2\t3\t4\t5\t6\n", "not a number"},
        {TABLE_HEADER "1,234\t2\t3\t4\t5\t6\n", "ambiguous"},
        {TABLE_HEADER "1e9\t2\t3\t4\t5\t6\n", "past the limit"},
        {"sx,sy,sz,gx,gy,gz\n1,5,2,3,4,5,6\n", "7 fields, and the header has 6"},
        {"sx,sy,sz,gx,gy,gz,n\n1,2,3,4,5,6,\"a\nb\"\n1,2,x,4,5,6\n", "q:4: sz is \"x\""},
        {"sx,sy,sz,gx,gy,gz,n\n1,2,3,4,5,6,\"a\n1,2,3,4,5,6,b\n", "q:2: field 7 opens a quote"},
        {"sx,sy,sz,gx,gy,gz,n\n1,2,3,4,5,6,\"a\n1,2,3,4,5,6,\"b\"\n", "q:2: field 7 opens a quote"},
        {"sx,sy,sz,gx,gy,gz,\"n\n1,2,3,4,5,6,a\n", "q:1: field 7 opens a quote"},
        {"sx sz gx gz\n", "lacks the column \"sy\""},
        {"sx sy sz gx gy gz sx\n", "\"sx\" twice"},
        {TABLE_HEADER, "no rows"},
        {"1 2 3 4 5 6\n", "neither the header"},
        {"version 1\n0 a.map 9 9 1 2 3 4\n", "q:2: a .scen row has 9 fields"},
        {"version 1\n0 a.map 9 9 1 2.5 3 4 1\n", "not a cell"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        query_table table;
        problem why;
        assert_false(query_table_load_bytes("q", faults[i][0], strlen(faults[i][0]), &table, &why));
        assert_contains(why.text, faults[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maps_read_as_people_save_them),
        cmocka_unit_test(faults_in_a_map_name_their_line),
        cmocka_unit_test(a_crop_walls_a_map_in),
        cmocka_unit_test(tables_read_as_people_save_them),
        cmocka_unit_test(a_quoted_line_break_starts_no_row),
        cmocka_unit_test(published_answers_are_kept),
        cmocka_unit_test(faults_in_a_table_name_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
