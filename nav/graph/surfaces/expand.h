/* A shape expanded by an upright box (their Minkowski sum), so that the box can be taken for a
 * point. It says what shape_span_at does in a few products, for a shape that the bake asks about
 * many places. Those are measured from the least corner of the shape's bounds. */
#ifndef NAV_GRAPH_SURFACES_EXPAND_H
#define NAV_GRAPH_SURFACES_EXPAND_H

#include "nav/world/shape.h"

/* One expansion serves two boxes, of these widths. */
typedef enum { BOX_OF_BODY, BOX_OF_PROBE, BOX_WIDTHS } box_width;

/* A linear function of x and z. */
typedef struct {
    double at[BOX_WIDTHS];
    double per_x, per_z;
} linear;

/* One side of the expanded shape: the least of a constant and some linear functions. There is at
 * most one of those for the face, and two for the edges as seen along each level axis. */
typedef struct {
    double most[BOX_WIDTHS];
    int count;
    linear planes[5];
} boundary;

typedef struct {
    boundary top, under; /* heights; `under` is negated, so that it too is a least */
    boundary east, west; /* x as a function of z alone; `west` is negated */
    double north[BOX_WIDTHS], south[BOX_WIDTHS];
    linear lowest_top; /* no part of the shape's top that is under the box is lower */
} expanded_shape;

void shape_expand(const convex_shape *shape, const double radii[BOX_WIDTHS], expanded_shape *made);

static inline double linear_at(const linear *of, box_width width, double x, double z)
{
    return of->at[width] + of->per_x * x + of->per_z * z;
}

static inline double boundary_at(const boundary *of, box_width width, double x, double z)
{
    double least = of->most[width];
    for (const linear *each = of->planes; each < of->planes + of->count; each++)
        least = lesser(least, linear_at(each, width, x, z));
    return least;
}

/* The same for `east` or `west`, which always have two planes. */
static inline double side_at(const boundary *of, box_width width, double z)
{
    return lesser(of->most[width], lesser(of->planes[0].at[width] + of->planes[0].per_z * z,
                                          of->planes[1].at[width] + of->planes[1].per_z * z));
}

/* Where along a line of `z` the box is over or under the shape. It may be inside out. */
static inline interval expanded_across(const expanded_shape *of, box_width width, double z)
{
    bool is_within = lesser(z - of->north[width], of->south[width] - z) > 0;
    return (interval){-side_at(&of->west, width, z),
                      is_within ? side_at(&of->east, width, z) : -INFINITY};
}

/* Positive just if `x` is strictly within the range. */
static inline double depth_in(interval range, double x)
{
    return lesser(x - range.min, range.max - x);
}

#endif
