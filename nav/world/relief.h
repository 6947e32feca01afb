/* The heights at which an upright box meets a shape, as a function of where it stands. It says what
 * shape_span_at does, in a few products, for a shape that is to be asked about many places. */
#ifndef NAV_WORLD_RELIEF_H
#define NAV_WORLD_RELIEF_H

#include "nav/world/shape.h"

/* A relief serves two boxes, of these widths. */
typedef enum { BOX_OF_BODY, BOX_OF_PROBE, BOX_WIDTHS } box_width;

/* A linear function of a place, measured from the least corner of the shape's bounds. */
typedef struct {
    double at[BOX_WIDTHS];
    double per_x, per_z;
} tilt;

/* The least of a constant and some tilts. There is at most one for the face, and two for the sides
 * as seen along each level axis. */
typedef struct {
    double most[BOX_WIDTHS];
    int count;
    tilt tilts[5];
} envelope;

/* `under` and `west` are negated, so that each is a least. */
typedef struct {
    envelope top, under;
    envelope east, west; /* of z alone: how far that way the box can stand, and be over the shape */
    double north[BOX_WIDTHS], south[BOX_WIDTHS];
} relief;

void relief_init(relief *made, const convex_shape *shape, const double radii[BOX_WIDTHS]);

static inline double envelope_at(const envelope *of, box_width width, double x, double z)
{
    double least = of->most[width];
    for (const tilt *each = of->tilts; each < of->tilts + of->count; each++)
        least = lesser(least, each->at[width] + each->per_x * x + each->per_z * z);
    return least;
}

/* Between these, both left out. */
typedef struct {
    double west, east;
} level_range;

static inline bool range_holds(level_range range, double x)
{
    return (x > range.west) & (x < range.east);
}

/* Where along a line of `z` the box is over or under the shape. It may be inside out. */
static inline level_range relief_across(const relief *of, box_width width, double z)
{
    if (z <= of->north[width] || z >= of->south[width])
        return (level_range){INFINITY, -INFINITY};
    return (level_range){-envelope_at(&of->west, width, 0, z), envelope_at(&of->east, width, 0, z)};
}

/* A level way, from a place. */
typedef struct {
    double x, z, by_x, by_z;
} relief_way;

/* The part of the way for which the box is over or under the shape. False if there is none. */
bool relief_passage(const relief *of, box_width width, relief_way way, passage *during);

/* For a box that starts on top, where it leaves the shape, or that sinks below `lowest`. */
double relief_leave(const relief *of, box_width width, relief_way way, double lowest);

typedef struct {
    double low, high;
} height_range;

/* Holds all its values on a part of the way. */
height_range envelope_over(const envelope *of, box_width width, relief_way way, passage part);

#endif
