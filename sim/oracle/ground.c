#include "sim/oracle/ground.h"

#include "replay/base/vector.h"
#include "sim/judge/footing.h"

#include <math.h>

#define CLEARANCE 1e-3

static double cost_of(const nav_surfaces_def *level, nav_hit hit)
{
    if (hit.kind == NAV_HIT_COLLIDER)
        return level->colliders[hit.tag].cost > 0 ? level->colliders[hit.tag].cost : 1;
    if (hit.kind != NAV_HIT_TRIANGLE || level->triangles[hit.tag].obstacle)
        return 0;
    return level->triangles[hit.tag].cost > 0 ? level->triangles[hit.tag].cost : 1;
}

static double grade_of(const nav_surfaces_def *level, nav_hit hit)
{
    if (hit.kind == NAV_HIT_COLLIDER) {
        const nav_collider *ramp = &level->colliders[hit.tag];
        nav_vec3 size = vec3_subtract(ramp->box.max, ramp->box.min);
        double run = ramp->slope_axis == NAV_SLOPE_X ? size.x : size.z;
        return ramp->slope_rise == 0 ? 0 : fabs(ramp->slope_rise) / run;
    }
    const nav_vec3 *corners = level->triangles[hit.tag].corners;
    nav_vec3 normal =
        vec3_cross(vec3_subtract(corners[1], corners[0]), vec3_subtract(corners[2], corners[0]));
    return normal.y == 0 ? INFINITY : level_distance(normal, (nav_vec3){0}) / fabs(normal.y);
}

static ground drop_line(const trial *self, nav_vec3 place, double lift)
{
    const nav_surfaces_def *level = nav_world_surfaces(self->world);
    double length = lift + level->profile.step_height + self->body.height;
    nav_vec3 top = vec3_raised(place, lift);
    nav_hit hit = nav_body_sight(self->world, &self->body, top, vec3_raised(top, -length));
    double cost = hit.fraction > 0 ? cost_of(level, hit) : 0;
    return cost > 0 ? (ground){top.y - hit.fraction * length, cost, grade_of(level, hit)}
                    : (ground){.height = place.y};
}

ground ground_under(const trial *self, nav_vec3 feet)
{
    return drop_line(self, feet, CLEARANCE);
}

ground ground_after(const trial *self, ground last, nav_vec3 place)
{
    double step = nav_world_surfaces(self->world)->profile.step_height;
    return drop_line(self, (nav_vec3){place.x, last.height, place.z},
                     fmin(step + CLEARANCE, self->body.height));
}
