#include "sim/import/transform.h"

#include "replay/base/elementary.h"
#include "replay/base/vector.h"

transform transform_identity(void)
{
    return (transform){.x.x = 1, .y.y = 1, .z.z = 1};
}

static nav_vec3 transform_direction(const transform *self, nav_vec3 direction)
{
    return vec3_add(vec3_add(vec3_scale(self->x, direction.x), vec3_scale(self->y, direction.y)),
                    vec3_scale(self->z, direction.z));
}

nav_vec3 transform_point(const transform *self, nav_vec3 point)
{
    return vec3_add(transform_direction(self, point), self->origin);
}

transform transform_compose(const transform *outer, const transform *inner)
{
    return (transform){transform_direction(outer, inner->x), transform_direction(outer, inner->y),
                       transform_direction(outer, inner->z), transform_point(outer, inner->origin)};
}

static transform placed(transform turn, nav_vec3 position, nav_vec3 scale)
{
    return (transform){vec3_scale(turn.x, scale.x), vec3_scale(turn.y, scale.y),
                       vec3_scale(turn.z, scale.z), position};
}

transform transform_from_angles(nav_vec3 position, nav_vec3 degrees, nav_vec3 scale)
{
    angle x = angle_of_degrees(degrees.x), y = angle_of_degrees(degrees.y),
          z = angle_of_degrees(degrees.z);
    transform about_x = {.x.x = 1, .y = {0, x.cosine, x.sine}, .z = {0, -x.sine, x.cosine}};
    transform about_y = {.x = {y.cosine, 0, -y.sine}, .y.y = 1, .z = {y.sine, 0, y.cosine}};
    transform about_z = {.x = {z.cosine, z.sine, 0}, .y = {-z.sine, z.cosine, 0}, .z.z = 1};
    transform first_two = transform_compose(&about_y, &about_x);
    return placed(transform_compose(&about_z, &first_two), position, scale);
}

transform transform_from_quaternion(nav_vec3 position, const double turn[4], nav_vec3 scale)
{
    double x = turn[0], y = turn[1], z = turn[2], w = turn[3];
    double norm = x * x + y * y + z * z + w * w;
    if (norm == 0)
        return placed(transform_identity(), position, scale);

    /* Dividing last keeps a quarter turn exact, however its components were rounded. */
    transform axes = {
        .x = {1 - 2 * (y * y + z * z) / norm, 2 * (x * y + z * w) / norm,
              2 * (x * z - y * w) / norm},
        .y = {2 * (x * y - z * w) / norm, 1 - 2 * (x * x + z * z) / norm,
              2 * (y * z + x * w) / norm},
        .z = {2 * (x * z + y * w) / norm, 2 * (y * z - x * w) / norm,
              1 - 2 * (x * x + y * y) / norm},
    };
    return placed(axes, position, scale);
}

nav_box box_turned(nav_box box, nav_vec3 degrees)
{
    if (degrees.x == 0 && degrees.y == 0 && degrees.z == 0)
        return box;
    nav_vec3 centre = box_centre(box);
    transform turn = transform_from_angles(centre, degrees, vec3_subtract(box.max, centre));
    nav_box enclosing = {centre, centre};
    for (int corner = 0; corner < 8; corner++) {
        nav_vec3 signs = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1};
        enclosing = box_including(enclosing, transform_point(&turn, signs));
    }
    return enclosing;
}
