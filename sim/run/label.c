#include "sim/run/label.h"

#include <math.h>
#include <stdio.h>

static double to_thousandths(double value)
{
    return round(value * 1000) / 1000 + 0.0; /* the sum turns -0 into 0 */
}

label point_label(nav_vec3 point)
{
    label made;
    snprintf(made.text, sizeof made.text, "%.12g,%.12g,%.12g", to_thousandths(point.x),
             to_thousandths(point.y), to_thousandths(point.z));
    return made;
}

label hit_label(const nav_world *world, nav_hit hit)
{
    label made = {"an obstacle"};
    if (hit.kind == NAV_HIT_BLOCK)
        snprintf(made.text, sizeof made.text, "%s at %d,%d,%d",
                 nav_world_block_def(world, hit.block).name, hit.cell.x, hit.cell.y, hit.cell.z);
    if (hit.kind == NAV_HIT_WALL)
        snprintf(made.text, sizeof made.text, "the wall at %d,%d", hit.cell.x, hit.cell.z);
    if (hit.kind == NAV_HIT_COLLIDER || hit.kind == NAV_HIT_TRIANGLE)
        snprintf(made.text, sizeof made.text, "%s %u",
                 hit.kind == NAV_HIT_COLLIDER ? "collider" : "triangle", hit.tag);
    return made;
}
