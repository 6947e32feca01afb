/* The index of solids against a plain list, and the obstacles' slots. */
#include "nav/base/geometry.h"
#include "tests/support/check.h"

enum { SOLIDS = 400 };

typedef struct {
    nav_box box;
    nav_solid handle;
    bool present;
} listed_solid;

static double around(nav_random *random, double reach)
{
    return reach * (2 * nav_random_unit(random) - 1);
}

/* Mostly the size of a body, and now and then of a street. Half lie on whole coordinates. */
static nav_box random_box(nav_random *random, double offset)
{
    double most = nav_random_below(random, 40) ? 2 : 70;
    nav_vec3 min = vec(offset + around(random, 40), around(random, 2), around(random, 40));
    nav_vec3 size = vec(fabs(around(random, most)), 2, fabs(around(random, most)));
    if (nav_random_below(random, 2))
        return box_of_cells((cell_range){cell_of(min), cell_of(vec_add(min, size))});
    return (nav_box){min, vec_add(min, size)};
}

/* The earliest, and of those the one with the lowest tag. */
static nav_hit sweep_list(const listed_solid *list, nav_box box, nav_vec3 travel)
{
    nav_hit first = {.fraction = 1};
    for (uint32_t tag = 0; tag < SOLIDS; tag++) {
        interval during;
        if (list[tag].present && box_sweep(box, travel, list[tag].box, &during) &&
            (first.kind == NAV_HIT_NOTHING || during.min < first.fraction))
            first = (nav_hit){NAV_HIT_OBSTACLE, .fraction = during.min, .tag = tag};
    }
    return first;
}

static void change_one(nav_world *world, listed_solid *list, nav_random *random, double offset)
{
    uint32_t tag = nav_random_below(random, SOLIDS);
    listed_solid *solid = &list[tag];
    solid->box = random_box(random, offset);
    bool stays = !solid->present || nav_random_below(random, 3);
    nav_error error =
        !solid->present ? nav_solid_add(world, NAV_SOLID_OBSTACLE, solid->box, tag, &solid->handle)
        : stays         ? nav_solid_move(world, solid->handle, solid->box)
                        : nav_solid_remove(world, solid->handle);
    assert_int_equal(error, NAV_OK);
    solid->present = stays;
}

TEST(queries_answer_as_a_list_in_order_of_tags_would_whatever_the_history)
{
    static const double offsets[] = {0, NAV_COORDINATE_LIMIT - 200};
    for (size_t i = 0; i < 2; i++) {
        nav_world *world = nav_world_create_blocks(NULL);
        listed_solid list[SOLIDS] = {0};
        nav_random random = {i};
        int hits = 0;
        for (int round = 0; round < 6000; round++) {
            change_one(world, list, &random, offsets[i]);
            nav_box box = random_box(&random, offsets[i]);
            double reach = round % 3 == 0 ? 0 : round % 3 == 1 ? 1.5 : 30;
            nav_vec3 travel = vec(around(&random, reach), 0, around(&random, reach));
            nav_hit wanted = sweep_list(list, box, travel);
            nav_hit found =
                reach > 0 ? nav_world_sweep(world, box, travel) : nav_world_overlap(world, box);
            assert_int_equal(found.kind, wanted.kind);
            assert_int_equal(found.tag, wanted.tag);
            hits += found.kind != NAV_HIT_NOTHING;
        }
        assert_in_range(hits, 1000, 5900);
        nav_world_destroy(world);
    }
}

TEST(a_sweep_finds_the_first_of_more_solids_than_one_batch_holds)
{
    nav_world *world = nav_world_create_blocks(NULL);
    nav_solid solid;
    for (uint32_t tag = 0; tag < 100; tag++)
        nav_solid_add(world, NAV_SOLID_OBSTACLE, box_of_cell((nav_cell){(int32_t)tag, 0, 0}), tag,
                      &solid);
    assert_int_equal(nav_world_sight(world, vec(150, 0.5, 0.5), vec(-9, 0.5, 0.5)).tag, 99);
    nav_world_destroy(world);
}

TEST(slots_go_to_the_obstacles_that_have_waited_longest)
{
    nav_world *world = nav_world_create_blocks(NULL);
    assert_int_equal(nav_world_set_obstacle_slots(world, 2), NAV_OK);
    nav_solid body, crates[5];
    nav_solid_add(world, NAV_SOLID_BODY, box_of_cell((nav_cell){9, 0, 0}), 9, &body);
    for (int32_t i = 0; i < 5; i++) {
        nav_solid_add(world, NAV_SOLID_OBSTACLE, box_of_cell((nav_cell){i, 0, 0}), 0, &crates[i]);
        assert_int_equal(nav_solid_has_slot(world, crates[i]), i < 2);
    }
    assert_false(nav_solid_has_slot(world, body));
    assert_int_equal(nav_world_overlap(world, box_of_cell((nav_cell){4, 0, 0})).kind,
                     NAV_HIT_OBSTACLE);

    nav_solid_remove(world, crates[2]);
    nav_solid_remove(world, crates[0]);
    assert_false(nav_solid_has_slot(world, crates[0]));
    assert_true(nav_solid_has_slot(world, crates[3]));
    assert_false(nav_solid_has_slot(world, crates[4]));
    assert_int_equal(nav_world_set_obstacle_slots(world, 1), NAV_ERROR_LIMIT);
    assert_int_equal(nav_world_set_obstacle_slots(world, 0), NAV_OK);
    assert_true(nav_solid_has_slot(world, crates[4]));
    nav_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_answer_as_a_list_in_order_of_tags_would_whatever_the_history),
        cmocka_unit_test(a_sweep_finds_the_first_of_more_solids_than_one_batch_holds),
        cmocka_unit_test(slots_go_to_the_obstacles_that_have_waited_longest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
