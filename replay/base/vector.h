/* Arithmetic on libnav's points and boxes. */
#ifndef REPLAY_BASE_VECTOR_H
#define REPLAY_BASE_VECTOR_H

#include "nav/nav.h"

#include <math.h>

static inline nav_vec3 vec3_add(nav_vec3 a, nav_vec3 b)
{
    return (nav_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline nav_vec3 vec3_subtract(nav_vec3 a, nav_vec3 b)
{
    return (nav_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline nav_vec3 vec3_scale(nav_vec3 vector, double factor)
{
    return (nav_vec3){vector.x * factor, vector.y * factor, vector.z * factor};
}

static inline nav_vec3 vec3_raised(nav_vec3 point, double height)
{
    return (nav_vec3){point.x, point.y + height, point.z};
}

static inline double vec3_dot(nav_vec3 a, nav_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline nav_vec3 vec3_cross(nav_vec3 a, nav_vec3 b)
{
    return (nav_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* The lowest. */
static inline nav_vec3 cell_corner(nav_cell cell)
{
    return (nav_vec3){cell.x, cell.y, cell.z};
}

/* Corners are inclusive. */
static inline nav_box box_of_cells(nav_cell min, nav_cell max)
{
    return (nav_box){cell_corner(min), vec3_add(cell_corner(max), (nav_vec3){1, 1, 1})};
}

/* Bits 1, 2 and 4 choose the high side of x, y and z. */
static inline nav_vec3 box_corner(nav_box box, unsigned bits)
{
    return (nav_vec3){bits & 1 ? box.max.x : box.min.x, bits & 2 ? box.max.y : box.min.y,
                      bits & 4 ? box.max.z : box.min.z};
}

static inline nav_vec3 box_centre(nav_box box)
{
    return vec3_scale(vec3_add(box.min, box.max), 0.5);
}

static inline nav_box box_moved(nav_box box, nav_vec3 offset)
{
    return (nav_box){vec3_add(box.min, offset), vec3_add(box.max, offset)};
}

static inline nav_box box_grown(nav_box box, double margin)
{
    nav_vec3 corner = {margin, margin, margin};
    return (nav_box){vec3_subtract(box.min, corner), vec3_add(box.max, corner)};
}

/* Not by fmin and fmax: gcc 12 for aarch64 crashes as it vectorises nested loops of those. */
static inline void range_include(double *min, double *max, double value)
{
    *min = value < *min ? value : *min;
    *max = value > *max ? value : *max;
}

static inline nav_box box_including(nav_box box, nav_vec3 point)
{
    range_include(&box.min.x, &box.max.x, point.x);
    range_include(&box.min.y, &box.max.y, point.y);
    range_include(&box.min.z, &box.max.z, point.z);
    return box;
}

/* Inside out if they do not meet. */
static inline nav_box box_shared(nav_box a, nav_box b)
{
    return (nav_box){{fmax(a.min.x, b.min.x), fmax(a.min.y, b.min.y), fmax(a.min.z, b.min.z)},
                     {fmin(a.max.x, b.max.x), fmin(a.max.y, b.max.y), fmin(a.max.z, b.max.z)}};
}

/* Bounds are inclusive. */
static inline bool box_holds(nav_box box, nav_vec3 point)
{
    return point.x >= box.min.x && point.x <= box.max.x && point.y >= box.min.y &&
           point.y <= box.max.y && point.z >= box.min.z && point.z <= box.max.z;
}

/* A face, an edge or a corner is enough. */
static inline bool boxes_touch(nav_box a, nav_box b)
{
    nav_box shared = box_shared(a, b);
    return box_holds(shared, shared.min);
}

#endif
