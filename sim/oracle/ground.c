#include "sim/oracle/ground.h"

#include "replay/base/vector.h"

#define CLEARANCE 1e-3

static double cost_of(const nav_surfaces_def *level, nav_hit hit)
{
    if (hit.kind == NAV_HIT_COLLIDER)
        return level->colliders[hit.tag].cost > 0 ? level->colliders[hit.tag].cost : 1;
    if (hit.kind != NAV_HIT_TRIANGLE || level->triangles[hit.tag].obstacle)
        return 0;
    return level->triangles[hit.tag].cost > 0 ? level->triangles[hit.tag].cost : 1;
}

static ground drop_line(const trial *self, nav_vec3 place, double lift)
{
    const nav_surfaces_def *level = nav_world_surfaces(self->world);
    double length = lift + level->profile.step_height + self->body.height;
    nav_vec3 top = vec3_raised(place, lift);
    nav_hit hit = nav_body_sight(self->world, &self->body, top, vec3_raised(top, -length));
    double cost = hit.fraction > 0 ? cost_of(level, hit) : 0;
    return (ground){cost > 0 ? top.y - hit.fraction * length : place.y, cost};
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
