#include "tests/support/terrain.h"

#include "replay/base/memory.h"
#include "sim/blocks/blocks.h"
#include "tests/support/check.h"

#include <stdio.h>
#include <stdlib.h>

static void fill(nav_world *world, nav_cell from, nav_cell to, const char *block)
{
    nav_block_id id;
    problem why;
    if (!block_add_named(world, block, &id, &why))
        fail_msg("%s", why.text);
    assert_int_equal(nav_world_fill(world, from, to, id), NAV_OK);
}

void terrain_fill(nav_world *world, const char *fills)
{
    while (*fills) {
        int32_t numbers[6] = {0};
        size_t count = 0;
        for (char *end; count < COUNT_OF(numbers); fills = end) {
            numbers[count] = (int32_t)strtol(fills, &end, 10);
            if (end == fills)
                break;
            count++;
        }
        assert_true(count == 3 || count == 6);
        fills += strspn(fills, " ");
        size_t length = strcspn(fills, ";");
        char block[128];
        snprintf(block, sizeof block, "%.*s", (int)length, fills);
        fills += length + (fills[length] == ';');
        const int32_t *to = count == 6 ? numbers + 3 : numbers;
        fill(world, (nav_cell){numbers[0], numbers[1], numbers[2]}, (nav_cell){to[0], to[1], to[2]},
             block);
    }
}

nav_world *terrain_create(const char *fills)
{
    nav_world *world = must(nav_world_create_blocks(NULL));
    terrain_fill(world, fills);
    return world;
}

void terrain_scatter(nav_world *world, nav_cell corner, nav_random *random)
{
    static const char *const blocks[] = {
        "stone", "stone",  "air",  "air", "oak_slab", "oak_stairs",  "oak_fence",
        "water", "ladder", "lava", "ice", "azalea",   "white_carpet"};
    nav_cell cell = corner;
    cell.x += (int32_t)nav_random_below(random, 6);
    cell.y += (int32_t)nav_random_below(random, 4);
    cell.z += (int32_t)nav_random_below(random, 6);
    fill(world, cell, cell, blocks[nav_random_below(random, COUNT_OF(blocks))]);
}

nav_world *terrain_random(nav_cell corner, uint64_t seed)
{
    nav_world *world = terrain_create("");
    fill(world, corner, (nav_cell){corner.x + 5, corner.y, corner.z + 5}, "stone");
    nav_random random = {seed};
    for (int i = 0; i < 16; i++)
        terrain_scatter(world, corner, &random);
    return world;
}

nav_search_result terrain_plan(nav_search *search, nav_graph *graph, nav_vec3 from, nav_vec3 to)
{
    nav_search_def def = nav_search_defaults();
    def.from = from;
    def.targets = &to;
    def.target_count = 1;
    def.distance = 0.1;
    return nav_search_run(search, graph, &def);
}
