#include "nav/world/relief.h"

/* A plane this near to an axis says no more than the others do, and its tilt could overflow. */
#define NEGLIGIBLE 1e-30

static void envelope_init(envelope *made, double most, const double widening[BOX_WIDTHS])
{
    for (int width = 0; width < BOX_WIDTHS; width++)
        made->most[width] = most + widening[width];
    made->count = 0;
}

/* Solves the plane for the axis on which its normal has the part `along`. */
static inline void add_tilt(envelope *to, const shape_plane *plane, double along, double base,
                            double x, const double radii[BOX_WIDTHS])
{
    double girth = fabs(plane->normal.x) + fabs(plane->normal.z), scale = 1 / fabs(along);
    if (fabs(along) < NEGLIGIBLE * girth)
        return;
    tilt *made = &to->tilts[to->count++];
    for (int width = 0; width < BOX_WIDTHS; width++)
        made->at[width] = base + (plane->limit + girth * radii[width]) * scale;
    made->per_x = -x * scale;
    made->per_z = -plane->normal.z * scale;
}

void relief_init(relief *made, const convex_shape *shape, const double radii[BOX_WIDTHS])
{
    static const double none[BOX_WIDTHS];
    nav_box bounds = shape->bounds;
    envelope_init(&made->top, bounds.max.y, none);
    envelope_init(&made->under, -bounds.min.y, none);
    envelope_init(&made->east, bounds.max.x - bounds.min.x, radii);
    envelope_init(&made->west, 0, radii);
    for (int width = 0; width < BOX_WIDTHS; width++) {
        made->north[width] = -radii[width];
        made->south[width] = bounds.max.z - bounds.min.z + radii[width];
    }

    shape_plane planes[SHAPE_PLANE_LIMIT];
    int count = shape_planes(shape, box_of_point(bounds.min), planes);
    for (const shape_plane *plane = planes; plane < planes + count; plane++) {
        nav_vec3 normal = plane->normal;
        if (normal.y == 0)
            add_tilt(normal.x > 0 ? &made->east : &made->west, plane, normal.x, 0, 0, radii);
        else
            add_tilt(normal.y > 0 ? &made->top : &made->under, plane, normal.y,
                     normal.y > 0 ? bounds.min.y : -bounds.min.y, normal.x, radii);
    }
}

/* Keeps the part of the way on which `room` + `gain` * share is positive. */
static ALWAYS_INLINE void keep_room(passage *during, double room, double gain, bool starts_within)
{
    if (room + gain <= 0)
        during->leave = starts_within || room > 0 ? lesser(during->leave, -room / gain) : 0;
    else if (!starts_within && room < 0)
        during->enter = greater(during->enter, -room / gain);
}

static ALWAYS_INLINE void keep_beside(passage *during, const envelope *side, box_width width,
                                      relief_way way, bool starts_within)
{
    keep_room(during, side->most[width] - way.x, -way.by_x, starts_within);
    for (const tilt *each = side->tilts; each < side->tilts + side->count; each++)
        keep_room(during, each->at[width] + each->per_z * way.z - way.x,
                  each->per_z * way.by_z - way.by_x, starts_within);
}

static ALWAYS_INLINE passage passage_over(const relief *of, box_width width, relief_way way,
                                          bool starts_within)
{
    passage during = {0, 1};
    keep_room(&during, way.z - of->north[width], way.by_z, starts_within);
    keep_room(&during, of->south[width] - way.z, -way.by_z, starts_within);
    keep_beside(&during, &of->east, width, way, starts_within);
    keep_beside(&during, &of->west, width, (relief_way){-way.x, way.z, -way.by_x, way.by_z},
                starts_within);
    return during;
}

bool relief_passage(const relief *of, box_width width, relief_way way, passage *during)
{
    *during = passage_over(of, width, way, false);
    return during->enter < during->leave;
}

double relief_leave(const relief *of, box_width width, relief_way way, double lowest)
{
    passage during = passage_over(of, width, way, true);
    if (-of->under.most[width] >= lowest)
        return during.leave;
    for (const tilt *each = of->top.tilts; each < of->top.tilts + of->top.count; each++)
        keep_room(&during, each->at[width] + each->per_x * way.x + each->per_z * way.z - lowest,
                  each->per_x * way.by_x + each->per_z * way.by_z, false);
    return during.leave;
}

height_range envelope_over(const envelope *of, box_width width, relief_way way, passage part)
{
    height_range range = {of->most[width], of->most[width]};
    for (const tilt *each = of->tilts; each < of->tilts + of->count; each++) {
        double start = each->at[width] + each->per_x * way.x + each->per_z * way.z;
        double gain = each->per_x * way.by_x + each->per_z * way.by_z;
        double first = start + gain * part.enter, last = start + gain * part.leave;
        range.low = lesser(range.low, lesser(first, last));
        range.high = lesser(range.high, greater(first, last));
    }
    return range;
}
