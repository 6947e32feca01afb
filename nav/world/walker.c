#include "nav/world/box_walker.h"
#include "nav/world/capsule_walker.h"

#define STEEPEST_LIFT 4.0 /* as a gradient: 76 degrees */

surface_walker walker_of(const world_view *view, double radius, double height)
{
    NAV_ASSERT(view->world->kind == NAV_WORLD_SURFACES);
    const nav_profile *profile = &view->world->surfaces.def.profile;
    bool is_capsule = profile->shape == NAV_BODY_CAPSULE;
    return (surface_walker){view, radius, is_capsule ? greater(height, 2 * radius) : height,
                            profile->step_height, .is_capsule = is_capsule};
}

double walker_greatest_lift(const surface_walker *who)
{
    double gradient = who->view->world->surfaces.steepest_gradient;
    return who->step + SQRT_2 * who->radius * lesser(gradient, STEEPEST_LIFT);
}

surface_walker walker_near(const surface_walker *who, nav_box feet, shape_cache *near)
{
    NAV_ASSERT(near != who->near);
    double reach = who->is_capsule ? capsule_reach(who) : who->radius;
    near->region = box_grow(feet, reach + STEP_SLACK, 2 * (who->step + STEP_SLACK));
    near->region.max.y += greater(who->height - who->step, 0) + (who->is_capsule ? who->radius : 0);
    near->count = 0;
    if (!view_visit_surfaces(who->view, who->near, near->region, vec(0, 0, 0), cache_add, near))
        near->region.min.x = INFINITY;
    surface_walker quicker = *who;
    quicker.near = near;
    return quicker;
}

nav_rejection walker_rejection(const surface_walker *who, double feet, const convex_shape *shape,
                               double bottom)
{
    if (shape->grade == FACE_FORBIDDEN)
        return NAV_REJECTION_OBSTACLE;
    if (bottom + who->height > feet + STEP_SLACK)
        return NAV_REJECTION_CEILING;
    if (shape->grade == FACE_STEEP && shape->normal.y > STEP_SLACK)
        return NAV_REJECTION_STEEP;
    bool is_low = shape->bounds.max.y <= feet + greater(who->height, 2 * who->step);
    return is_low ? NAV_REJECTION_RISER : NAV_REJECTION_WALL;
}

double walker_floor(const surface_walker *who, nav_vec3 feet, double up, double down)
{
    return who->is_capsule ? capsule_find_floor(who, (floor_query){feet, up, .down = down}).height
                           : box_find_ground(who, feet, up, down).ground.height;
}

walk_result walker_rest(const surface_walker *who, nav_vec3 feet, double lift)
{
    return (who->is_capsule ? capsule_rest : box_rest)(who, feet, lift);
}

walk_result walker_walk(const surface_walker *who, nav_vec3 feet, nav_vec3 travel)
{
    NAV_ASSERT(travel.y == 0);
    return (who->is_capsule ? capsule_walk : box_walk)(who, feet, travel);
}
