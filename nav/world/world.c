/* What every kind of world has: a lifetime, and a history of edits. */
#include "nav/world/world.h"

nav_world *world_allocate(const nav_allocator *allocator, nav_world_kind kind)
{
    nav_allocator chosen = allocator_or_default(allocator);
    nav_world *world = memory_zeroed(&chosen, sizeof *world);
    if (world) {
        world->allocator = chosen;
        world->kind = kind;
    }
    return world;
}

void nav_world_destroy(nav_world *world)
{
    if (!world)
        return;
    nav_allocator allocator = world->allocator;
    for (uint32_t i = 0; i < world->palette.count; i++)
        block_type_destroy(&allocator, &world->palette.items[i]);
    for (uint32_t i = 0; i < world->sections.count; i++)
        memory_free(&allocator, world->sections.items[i].cells);
    memory_free(&allocator, world->palette.items);
    memory_free(&allocator, world->palette_by_name.slots);
    memory_free(&allocator, world->sections.items);
    memory_free(&allocator, world->sections_by_place.slots);
    memory_free(&allocator, world->solids.items);
    solid_map_release(&world->whereabouts, &allocator);
    memory_free(&allocator, world->links.items);
    threat_map_release(&world->threats, &allocator);
    memory_free(&allocator, world->terrain);
    grid_bits_release(&world->bits, &allocator);
    surfaces_release(&allocator, &world->surfaces);
    memory_free(&allocator, world);
}

nav_world_kind nav_world_kind_of(const nav_world *world)
{
    return world->kind;
}

nav_box nav_world_bounds(const nav_world *world)
{
    return world->bounds;
}

uint64_t nav_world_revision(const nav_world *world)
{
    return world->revision;
}

void world_note_edit(nav_world *world, cell_range cells)
{
    world->edits[world->revision++ % EDITS_REMEMBERED] = cells;
}

nav_box world_edits_since(const nav_world *world, uint64_t revision)
{
    const double far = 2.0 * NAV_COORDINATE_LIMIT;
    if (world->revision - revision > EDITS_REMEMBERED)
        return (nav_box){vec(-far, -far, -far), vec(far, far, far)};
    nav_box edited = {vec(far, far, far), vec(-far, -far, -far)};
    for (; revision < world->revision; revision++)
        edited = box_union(edited, box_of_cells(world->edits[revision % EDITS_REMEMBERED]));
    return edited;
}
