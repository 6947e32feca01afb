#include "nav/world/bake_points.h"

#define OVERLAP_SHARE 1.75 /* of the radius: at this spacing it still covers a sample's probe */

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

double bake_gentle_rise(const box_walker *body, double spacing)
{
    return spacing <= OVERLAP_SHARE * body->radius ? lesser(body->step, body->height / 2) : -1;
}
