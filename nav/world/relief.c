#include "nav/world/relief.h"

/* A plane this near to an axis says no more than the others do, and its tilt could overflow. */
#define NEGLIGIBLE 1e-30

/* The plane, solved for the axis on which its normal has the part `along`. False if it cannot be.
 */
static inline bool solve(const shape_plane *plane, double along, double base,
                         const double radii[BOX_WIDTHS], tilt *made)
{
    double girth = fabs(plane->normal.x) + fabs(plane->normal.z);
    if (fabs(along) < NEGLIGIBLE * girth)
        return false;
    double scale = 1 / fabs(along);
    for (int width = 0; width < BOX_WIDTHS; width++)
        made->at[width] = base + (plane->limit + girth * radii[width]) * scale;
    made->per_x = -plane->normal.x * scale;
    made->per_z = -plane->normal.z * scale;
    return true;
}

static inline void add_plane(relief *to, const shape_plane *plane, double base,
                             const double radii[BOX_WIDTHS])
{
    nav_vec3 normal = plane->normal;
    tilt made;
    if (normal.y != 0) {
        envelope *lids = normal.y > 0 ? &to->top : &to->under;
        if (solve(plane, normal.y, normal.y > 0 ? base : -base, radii, &made))
            lids->tilts[lids->count++] = made;
    } else if (solve(plane, normal.x, 0, radii, &made)) {
        flank *side = normal.x > 0 ? &to->east : &to->west;
        side->sides[1] = side->sides[0];
        side->sides[0] = (flank_side){{made.at[BOX_OF_BODY], made.at[BOX_OF_PROBE]}, made.per_z};
    }
}

void relief_init(relief *made, const convex_shape *shape, const double radii[BOX_WIDTHS])
{
    nav_box bounds = shape->bounds;
    nav_vec3 size = vec_sub(bounds.max, bounds.min);
    made->top.most = bounds.max.y;
    made->under.most = -bounds.min.y;
    made->top.count = made->under.count = 0;
    for (int width = 0; width < BOX_WIDTHS; width++) {
        made->east.most[width] = size.x + radii[width];
        made->west.most[width] = radii[width];
        made->north[width] = -radii[width];
        made->south[width] = size.z + radii[width];
    }
    for (int i = 0; i < 2; i++)
        made->east.sides[i] = made->west.sides[i] = (flank_side){{INFINITY, INFINITY}, 0};

    shape_plane planes[SHAPE_PLANE_LIMIT];
    int count = shape_planes(shape, box_of_point(bounds.min), planes);
    for (int i = 0; i < count; i++)
        add_plane(made, &planes[i], bounds.min.y, radii);

    /* The face comes first among the lids. */
    made->trough = (tilt){.at = {-INFINITY, -INFINITY}};
    if (shape->normal.y > CONTACT && made->top.count) {
        made->trough = made->top.tilts[0];
        for (int width = 0; width < BOX_WIDTHS; width++)
            made->trough.at[width] -=
                2 * radii[width] * (fabs(made->trough.per_x) + fabs(made->trough.per_z));
    }
}

/* Keeps the part of the way on which `room` + `gain` * share is positive. */
static ALWAYS_INLINE void keep_room(passage *during, double room, double gain)
{
    if (room + gain <= 0)
        during->leave = room > 0 ? lesser(during->leave, room / -gain) : 0;
    else if (room < 0)
        during->enter = greater(during->enter, -room / gain);
}

static ALWAYS_INLINE void keep_beside(passage *during, const flank *of, box_width width,
                                      relief_way way)
{
    keep_room(during, of->most[width] - way.x, -way.by_x);
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++)
        keep_room(during, of->sides[i].at[width] + of->sides[i].per_z * way.z - way.x,
                  of->sides[i].per_z * way.by_z - way.by_x);
}

static ALWAYS_INLINE passage passage_over(const relief *of, box_width width, relief_way way)
{
    passage during = {0, 1};
    keep_room(&during, way.z - of->north[width], way.by_z);
    keep_room(&during, of->south[width] - way.z, -way.by_z);
    keep_beside(&during, &of->east, width, way);
    keep_beside(&during, &of->west, width, (relief_way){-way.x, way.z, -way.by_x, way.by_z});
    return during;
}

bool relief_passage(const relief *of, box_width width, relief_way way, passage *during)
{
    *during = passage_over(of, width, way);
    return during->enter < during->leave;
}

double relief_leave(const relief *of, box_width width, relief_way way, double lowest)
{
    passage during = passage_over(of, width, way);
    if (-of->under.most >= lowest)
        return during.leave;
    for (const tilt *each = of->top.tilts; each < of->top.tilts + of->top.count; each++)
        keep_room(&during, tilt_at(each, width, way.x, way.z) - lowest,
                  each->per_x * way.by_x + each->per_z * way.by_z);
    return during.leave;
}

height_range envelope_over(const envelope *of, box_width width, relief_way way, passage part)
{
    height_range range = {of->most, of->most};
    for (const tilt *each = of->tilts; each < of->tilts + of->count; each++) {
        double start = tilt_at(each, width, way.x, way.z);
        double gain = each->per_x * way.by_x + each->per_z * way.by_z;
        double first = start + gain * part.enter, last = start + gain * part.leave;
        range.low = lesser(range.low, lesser(first, last));
        range.high = lesser(range.high, greater(first, last));
    }
    return range;
}
