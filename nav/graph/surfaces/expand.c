#include "nav/graph/surfaces/expand.h"

/* A plane this near to an axis says no more than the others do, and its slope could overflow. */
#define NEGLIGIBLE 1e-30

/* Solves the plane for y, or if it is vertical for x, and adds it to the side that it faces. */
static inline void add_plane(expanded_shape *to, const shape_plane *plane, double floor,
                             const double radii[BOX_WIDTHS])
{
    nav_vec3 normal = plane->normal;
    double along = fabs(normal.y != 0 ? normal.y : normal.x);
    double growth = fabs(normal.x) + fabs(normal.z); /* of the limit, by unit of radius */
    if (along < NEGLIGIBLE * growth)
        return;
    boundary *side = normal.y > 0   ? &to->top
                     : normal.y < 0 ? &to->under
                     : normal.x > 0 ? &to->east
                                    : &to->west;
    NAV_ASSERT(side->count < (normal.y != 0 ? 5 : 2));
    linear *made = &side->planes[side->count++];
    double base = normal.y > 0 ? floor : normal.y < 0 ? -floor : 0, scale = 1 / along;
    for (int width = 0; width < BOX_WIDTHS; width++)
        made->at[width] = base + (plane->limit + growth * radii[width]) * scale;
    made->per_x = -normal.x * scale;
    made->per_z = -normal.z * scale;
}

void shape_expand(const convex_shape *shape, const double radii[BOX_WIDTHS], expanded_shape *made)
{
    nav_box bounds = shape->bounds;
    nav_vec3 size = vec_sub(bounds.max, bounds.min);
    made->top.count = made->under.count = made->east.count = made->west.count = 0;
    for (int width = 0; width < BOX_WIDTHS; width++) {
        made->top.most[width] = bounds.max.y;
        made->under.most[width] = -bounds.min.y;
        made->east.most[width] = size.x + radii[width];
        made->west.most[width] = radii[width];
        made->north[width] = -radii[width];
        made->south[width] = size.z + radii[width];
    }
    for (int i = 0; i < 2; i++)
        made->east.planes[i] = made->west.planes[i] = (linear){.at = {INFINITY, INFINITY}};

    shape_plane planes[SHAPE_PLANE_LIMIT];
    int count = shape_planes(shape, box_of_point(bounds.min), planes);
    for (int i = 0; i < count; i++)
        add_plane(made, &planes[i], bounds.min.y, radii);

    /* The face comes first among the planes of the top. */
    bool has_face = shape->normal.y > CONTACT && made->top.count;
    linear *lowest = &made->lowest_top;
    *lowest = has_face ? made->top.planes[0] : (linear){.at = {-INFINITY, -INFINITY}};
    for (int width = 0; width < BOX_WIDTHS; width++)
        lowest->at[width] -= 2 * radii[width] * (fabs(lowest->per_x) + fabs(lowest->per_z));
}
