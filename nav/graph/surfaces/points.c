/* Sorting a bake's points into rows and islands. */
#include "nav/graph/surfaces/bake.h"

shared_bake *bake_allocate(const nav_world *world)
{
    shared_bake *bake = memory_zeroed(&world->allocator, sizeof *bake);
    if (bake)
        *bake = (shared_bake){.spacing = world->surfaces.def.profile.spacing, .holders = 1};
    return bake;
}

/* Until they are numbered, a point's island is an earlier point of it, or itself for the first. */
static uint32_t first_of_island(nav_bake_point *points, uint32_t index)
{
    while (points[index].island != index) {
        points[index].island = points[points[index].island].island;
        index = points[index].island;
    }
    return index;
}

/* Returns how many earlier points it is connected to. */
static uint32_t join_to_earlier(nav_bake_point *points, uint32_t index)
{
    uint32_t ours = index, count = 0;
    points[index].island = index;
    for (int direction = BAKE_WEST; direction < NAV_BAKE_DIRECTIONS; direction++) {
        uint32_t other = points[index].neighbours[direction];
        count += other < index;
        if (other >= index || points[other].island == ours)
            continue;
        uint32_t theirs = first_of_island(points, other), first = ours < theirs ? ours : theirs;
        points[ours].island = points[theirs].island = first;
        ours = first;
    }
    return count;
}

static bool list_rows(const nav_allocator *allocator, shared_bake *bake)
{
    const nav_bake_point *points = bake->points.items;
    bool room = true;
    for (uint32_t i = 0; room && i < bake->points.count; i++) {
        if (i == 0 || points[i].position.z != points[i - 1].position.z)
            room = ARRAY_PUSH(allocator, &bake->rows, ((bake_row){points[i].position.z, i}));
    }
    return room;
}

nav_error bake_install(nav_world *world, shared_bake *bake)
{
    if (!list_rows(&world->allocator, bake))
        return NAV_ERROR_MEMORY;
    nav_bake *report = &bake->report;
    nav_bake_point *points = bake->points.items;
    report->points = points;
    report->point_count = bake->points.count;
    for (uint32_t i = 0; i < report->point_count; i++)
        report->connection_count += join_to_earlier(points, i);
    for (uint32_t i = 0; i < report->point_count; i++)
        points[i].island =
            points[i].island == i ? report->island_count++ : points[points[i].island].island;
    bake_let_go(&world->allocator, world->surfaces.bake);
    world->surfaces.bake = bake;
    return NAV_OK;
}
