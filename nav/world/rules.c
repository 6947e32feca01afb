/* The caller's rules for what hands do to blocks. */
#include "nav/world/world.h"

nav_error nav_world_set_rules(nav_world *world, const nav_rules *rules)
{
    if (world->kind != NAV_WORLD_BLOCKS || nav_world_rules(world) || !rules->least_ticks ||
        !rules->foresee)
        return NAV_ERROR_ARGUMENT;
    world->rules = *rules;
    return NAV_OK;
}

const nav_rules *nav_world_rules(const nav_world *world)
{
    return world->rules.foresee ? &world->rules : NULL;
}

static nav_block_id block_at(const void *world, nav_cell cell)
{
    return nav_world_block_at(world, cell);
}

nav_blocks nav_world_blocks(const nav_world *world)
{
    return (nav_blocks){world, block_at};
}
