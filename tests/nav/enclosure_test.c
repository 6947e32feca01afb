/* A goal that is shut off is seen from its own side, and one that is not never seems so. */
#include "replay/base/memory.h"
#include "sim/blocks/rules.h"
#include "tests/support/check.h"
#include "tests/support/terrain.h"

/* The first has too many stances for any test to explore. */
#define WIDE_FLOOR "0 0 0 600 0 600 stone; "
#define FLOOR "0 0 0 30 0 30 stone; "
#define HUT "10 1 10 14 4 14 stone; 11 1 11 13 3 13 air"

enum { FIRST_LOOK = 1 << 14, LITTLE_WORK = 3 };

typedef struct {
    nav_search_status status;
    uint64_t expanded;
    nav_vec3 end;
} answer;

static answer ask(const char *fills, nav_vec3 to, uint64_t max_work, bool partial)
{
    nav_world *world = terrain_create(fills);
    rules_attach(world);
    nav_graph_def graph_def = nav_graph_defaults(world);
    nav_graph *graph = must(nav_graph_create(&graph_def));
    nav_search *search = must(nav_search_create(NULL));
    nav_search_def def = nav_search_defaults();
    def.from = (nav_vec3){0.5, 1, 0.5};
    def.targets = &to;
    def.target_count = 1;
    def.max_work = max_work;
    def.partial = partial;
    nav_search_begin(search, graph, &def);
    while (nav_search_advance(search, 1000) == NAV_SEARCH_RUNNING)
        continue;
    nav_search_result result = nav_search_finish(search);
    answer made = {result.status, result.expanded,
                   result.path.moves[result.path.count - 1].to.position};
    nav_search_destroy(search);
    nav_graph_destroy(graph);
    nav_world_destroy(world);
    return made;
}

static const nav_vec3 IN_HUT = {12.5, 1, 12.5};

TEST(a_block_in_the_air_is_seen_at_the_first_look)
{
    answer made = ask(WIDE_FLOOR "5 20 5 stone", (nav_vec3){5.5, 21, 5.5}, 0, false);
    assert_int_equal(made.status, NAV_SEARCH_UNREACHABLE);
    assert_int_equal(made.expanded, FIRST_LOOK);
}

TEST(a_search_looks_before_it_gives_up)
{
    assert_int_equal(ask(FLOOR HUT, IN_HUT, LITTLE_WORK, false).status, NAV_SEARCH_UNREACHABLE);
}

TEST(a_way_in_that_is_no_way_out_counts)
{
    /* A pit that is too deep to jump out of, a hole in a roof, and a leap down onto a pillar. */
    const char *pit = FLOOR "11 -4 11 13 0 13 stone; 12 -3 12 12 0 12 air";
    const char *hole = FLOOR HUT "; 12 4 12 air; 12 1 9 12 4 9 ladder[facing=north]";
    const char *pillar = FLOOR "33 -2 12 stone";
    assert_int_equal(ask(pit, (nav_vec3){12.5, -3, 12.5}, LITTLE_WORK, false).status,
                     NAV_SEARCH_OUT_OF_WORK);
    assert_int_equal(ask(hole, IN_HUT, LITTLE_WORK, false).status, NAV_SEARCH_OUT_OF_WORK);
    assert_int_equal(ask(pillar, (nav_vec3){33.5, -1, 12.5}, LITTLE_WORK, false).status,
                     NAV_SEARCH_OUT_OF_WORK);
}

TEST(a_door_is_still_tried)
{
    const char *fills = WIDE_FLOOR HUT "; 14 1 12 oak_door[facing=east,half=lower]"
                                       "; 14 2 12 oak_door[facing=east,half=upper]";
    answer made = ask(fills, IN_HUT, 0, false);
    assert_int_equal(made.status, NAV_SEARCH_FOUND);
    assert_in_range(made.expanded, FIRST_LOOK, 2 * FIRST_LOOK);
}

TEST(a_partial_search_ends_once_nothing_nearer_can_be_reached)
{
    answer made = ask(FLOOR HUT, IN_HUT, 300, true);
    assert_int_equal(made.status, NAV_SEARCH_UNREACHABLE);
    assert_true(nav_distance(made.end, IN_HUT) == 3);
    assert_int_equal(ask(FLOOR HUT, IN_HUT, 10, true).status, NAV_SEARCH_OUT_OF_WORK);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_block_in_the_air_is_seen_at_the_first_look),
        cmocka_unit_test(a_search_looks_before_it_gives_up),
        cmocka_unit_test(a_way_in_that_is_no_way_out_counts),
        cmocka_unit_test(a_door_is_still_tried),
        cmocka_unit_test(a_partial_search_ends_once_nothing_nearer_can_be_reached),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
