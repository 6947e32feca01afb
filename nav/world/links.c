/* The links of a world. Each graph decides for itself which of them its body can take. */
#include "nav/world/world.h"

nav_link nav_link_defaults(nav_link_kind kind)
{
    return (nav_link){.size = sizeof(nav_link), .kind = kind, .arc_height = 1, .duration = 1};
}

static bool link_is_valid(const nav_link *link)
{
    return link->kind <= NAV_LINK_CLIMB && vec_in_world(link->from) && vec_in_world(link->to) &&
           in_range(link->arc_height, 0, NAV_LINK_SPAN_LIMIT) && link->duration > 0 &&
           link->duration <= NAV_LINK_DURATION_LIMIT &&
           nav_distance(link->from, link->to) <= NAV_LINK_SPAN_LIMIT;
}

nav_error nav_world_add_link(nav_world *world, const nav_link *link)
{
    if (link->size != sizeof *link)
        return NAV_ERROR_ARGUMENT;
    nav_link placed = *link;
    placed.to = link->relative ? vec_add(link->from, link->to) : link->to;
    placed.relative = false;
    if (!link_is_valid(&placed))
        return NAV_ERROR_ARGUMENT;
    if (world->links.count == NAV_LINK_LIMIT)
        return NAV_ERROR_LIMIT;
    if (!ARRAY_PUSH(&world->pool, &world->links, placed))
        return NAV_ERROR_MEMORY;
    world_note_edit(world, cells_between(cell_of(placed.from), cell_of(placed.to)));
    return NAV_OK;
}

const nav_link *nav_world_links(const nav_world *world, uint32_t *count)
{
    *count = world->links.count;
    return world->links.items;
}
