/* Sight by shadows, against a great many plain rays. */
#include "replay/base/vector.h"
#include "sim/blocks/sight.h"
#include "tests/support/check.h"

#include <stdlib.h>

enum { SIDE = 4, CELLS = SIDE * SIDE * SIDE, RAYS = 4000 };

typedef struct {
    nav_box box;
    int cell;
} outline;

typedef LIST(outline) outline_list;

static nav_cell nth_cell(int index)
{
    return (nav_cell){index % SIDE, index / SIDE % SIDE, index / SIDE / SIDE};
}

static nav_world *any_world(nav_random *random)
{
    static const char *const blocks[] = {
        "stone", "stone",       "stone",    "oak_stairs", "oak_slab",
        "poppy", "short_grass", "oak_door", "dirt_path",  "oak_fence[east=true]"};
    nav_world *world = nav_world_create_blocks(NULL);
    for (int i = 0; i < CELLS; i++) {
        nav_block_id id;
        problem why;
        assert_true(
            block_add_named(world, blocks[nav_random_below(random, COUNT_OF(blocks))], &id, &why));
        if (nav_random_below(random, 2))
            nav_world_fill(world, nth_cell(i), nth_cell(i), id);
    }
    return world;
}

static outline_list outlines_of(block_draft *blocks)
{
    outline_list all = {0};
    for (int i = 0; i < CELLS; i++) {
        const block_fit *fit = &draft_at(blocks, nth_cell(i))->fit;
        for (size_t j = 0; j < fit->outline_count; j++)
            *LIST_ADD(&all) = (outline){box_moved(fit->outline[j], cell_corner(nth_cell(i))), i};
    }
    return all;
}

static void narrow(double min, double max, double way, double *enter, double *leave)
{
    double near = (way > 0 ? min : max) / way, far = (way > 0 ? max : min) / way;
    *enter = near > *enter ? near : *enter;
    *leave = far < *leave ? far : *leave;
}

/* The cell that a ray meets first, or -1. */
static int cast(const outline_list *all, nav_vec3 eye, nav_vec3 way)
{
    int first = -1;
    double nearest = HAND_REACH / sqrt(vec3_dot(way, way));
    for (size_t i = 0; i < all->count; i++) {
        nav_box box = box_moved(all->items[i].box, vec3_scale(eye, -1));
        double enter = 0, leave = nearest;
        narrow(box.min.x, box.max.x, way.x, &enter, &leave);
        narrow(box.min.y, box.max.y, way.y, &enter, &leave);
        narrow(box.min.z, box.max.z, way.z, &enter, &leave);
        if (enter < leave) {
            nearest = enter;
            first = all->items[i].cell;
        }
    }
    return first;
}

static nav_vec3 any_point(nav_random *random, nav_cell cell)
{
    double x = nav_random_unit(random), y = nav_random_unit(random), z = nav_random_unit(random);
    return vec3_add(cell_corner(cell), (nav_vec3){x, y, z});
}

static bool is_met(const outline_list *all, nav_vec3 eye, int cell, nav_random *random)
{
    for (int ray = 0; ray < RAYS; ray++)
        if (cast(all, eye, vec3_subtract(any_point(random, nth_cell(cell)), eye)) == cell)
            return true;
    return false;
}

TEST(a_block_is_in_sight_if_some_ray_meets_it)
{
    nav_random random = {1};
    int met = 0, hidden = 0, glimpsed = 0;
    for (int round = 0; round < 12; round++) {
        nav_world *world = any_world(&random);
        block_draft blocks = {.catalog.world = world};
        draft_begin(&blocks, nav_world_blocks(world));
        outline_list all = outlines_of(&blocks);
        /* From the middle of a cell, many edges line up. */
        nav_vec3 eye =
            round % 2 ? any_point(&random, (nav_cell){-1, 1, 1}) : (nav_vec3){-0.5, 1.5, 1.5};
        for (int cell = 0; cell < CELLS; cell++) {
            if (is_empty(draft_at(&blocks, nth_cell(cell))))
                continue;
            bool is_seen = sight_of_block(&blocks, eye, nth_cell(cell), ALL_FACES) == SIGHT_CLEAR;
            bool was_met = is_met(&all, eye, cell, &random);
            assert_true(is_seen || !was_met);
            met += was_met;
            hidden += !is_seen;
            glimpsed += is_seen && !was_met;
        }
        free(all.items);
        draft_free(&blocks);
        nav_world_destroy(world);
    }
    /* The rays can miss a sliver. */
    assert_true(met > 100 && hidden > 100 && glimpsed < 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_block_is_in_sight_if_some_ray_meets_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
