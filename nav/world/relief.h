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
    double most;
    int count;
    tilt tilts[5];
} envelope;

typedef struct {
    double at[BOX_WIDTHS], per_z;
} flank_side;

/* How far east or west the box can stand and be over the shape: the least of a constant, and two
 * tilts in z for its sides. One that is not needed is infinite. */
typedef struct {
    double most[BOX_WIDTHS];
    flank_side sides[2];
} flank;

/* `under` and `west` are negated, so that each is a least. */
typedef struct {
    envelope top;
    tilt trough; /* no part of the top that is under the box is lower */
    flank east, west;
    double north[BOX_WIDTHS], south[BOX_WIDTHS];
    envelope under;
} relief;

void relief_init(relief *made, const convex_shape *shape, const double radii[BOX_WIDTHS]);

static inline double tilt_at(const tilt *of, box_width width, double x, double z)
{
    return of->at[width] + of->per_x * x + of->per_z * z;
}

static inline double envelope_at(const envelope *of, box_width width, double x, double z)
{
    double least = of->most;
    for (const tilt *each = of->tilts; each < of->tilts + of->count; each++)
        least = lesser(least, tilt_at(each, width, x, z));
    return least;
}

static inline double flank_at(const flank *of, box_width width, double z)
{
    return lesser(of->most[width], lesser(of->sides[0].at[width] + of->sides[0].per_z * z,
                                          of->sides[1].at[width] + of->sides[1].per_z * z));
}

/* Between these, both left out. */
typedef struct {
    double west, east;
} level_range;

/* Positive just if it holds `x`. */
static inline double depth_in(level_range range, double x)
{
    return lesser(x - range.west, range.east - x);
}

/* Where along a line of `z` the box is over or under the shape. It may be inside out. */
static inline level_range relief_across(const relief *of, box_width width, double z)
{
    bool is_within = lesser(z - of->north[width], of->south[width] - z) > 0;
    return (level_range){-flank_at(&of->west, width, z),
                         is_within ? flank_at(&of->east, width, z) : -INFINITY};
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
