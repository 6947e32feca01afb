/* Finding a bake's points, and sorting them into islands. */
#include "nav/graph/surfaces/bake.h"

nav_vec3 bake_direction(int direction)
{
    static const nav_vec3 directions[NAV_BAKE_DIRECTIONS] = {{1, 0, 0},  {1, 0, 1},  {0, 0, 1},
                                                             {-1, 0, 1}, {-1, 0, 0}, {-1, 0, -1},
                                                             {0, 0, -1}, {1, 0, -1}};
    return directions[direction];
}

static uint32_t first_row_from(const shared_bake *bake, double z)
{
    uint32_t low = 0;
    for (uint32_t high = bake->rows.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (bake->rows.items[middle].z < z)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static uint32_t first_point_from(const shared_bake *bake, uint32_t low, uint32_t high, double x)
{
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (bake->points.items[middle].position.x < x)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bake_scan bake_scan_of(const shared_bake *bake, nav_box box)
{
    return (bake_scan){bake, box, .row = first_row_from(bake, box.min.z)};
}

uint32_t bake_scan_next(bake_scan *scan)
{
    const shared_bake *bake = scan->bake;
    for (;;) {
        while (scan->next < scan->end &&
               bake->points.items[scan->next].position.x <= scan->box.max.x) {
            if (box_holds(scan->box, bake->points.items[scan->next++].position))
                return scan->next - 1;
        }
        if (scan->row == bake->rows.count || bake->rows.items[scan->row].z > scan->box.max.z)
            return NAV_NO_POINT;
        uint32_t first = bake->rows.items[scan->row++].first;
        scan->end =
            scan->row < bake->rows.count ? bake->rows.items[scan->row].first : bake->points.count;
        scan->next = first_point_from(bake, first, scan->end, scan->box.min.x);
    }
}

uint32_t bake_point_at(const shared_bake *bake, nav_vec3 place, double reach)
{
    bake_scan scan = bake_scan_of(bake, box_grow(box_of_point(place), bake->spacing / 4, reach));
    return bake_scan_next(&scan);
}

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
