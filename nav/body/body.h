/* One physics step, in any view of a world. */
#ifndef NAV_BODY_BODY_H
#define NAV_BODY_BODY_H

#include "nav/world/view.h"

#define STEP_HEIGHT 0.6
#define AIR_FRICTION 0.91
#define SNEAK_STRENGTH 0.3
#define SPRINT_STRENGTH 1.3
#define GAME_TOP_SPEED 5.612 /* sprinting, in blocks a second */

bool body_def_is_valid(const nav_body_def *def, nav_world_kind kind);

static inline double body_radius_z(const nav_body_def *def)
{
    return def->radius_z > 0 ? def->radius_z : def->radius;
}

static inline nav_box body_box(const nav_body_def *def, nav_vec3 feet)
{
    double radius_z = body_radius_z(def);
    return (nav_box){vec(feet.x - def->radius, feet.y, feet.z - radius_z),
                     vec(feet.x + def->radius, feet.y + def->height, feet.z + radius_z)};
}

/* The truth, as far as it concerns this body. */
static inline world_view body_view(const nav_world *world, const nav_body_def *def, nav_solid self)
{
    world_view view = view_of_truth(world, self);
    view.from_air = def->flying;
    view.layers = def->collision_mask;
    return view;
}

/* On level ground, a tick. */
static inline double body_top_speed(const nav_body_def *def)
{
    return (def->speed > 0 ? def->speed : GAME_TOP_SPEED) / def->tick_rate;
}

static inline bool body_supported(const nav_body *body)
{
    return body->grounded || body->climbing || body->wet;
}

/* Of length 1, or 0. */
static inline nav_vec3 controls_heading(nav_controls controls)
{
    nav_vec3 heading = vec(controls.heading_x, 0, controls.heading_z);
    return vec_in_world(heading) ? vec_unit(heading) : vec(0, 0, 0);
}

nav_body body_at(const world_view *view, const nav_body_def *def, nav_vec3 position);
nav_hit body_step(const world_view *view, const nav_body_def *def, nav_body *body,
                  nav_controls controls);

/* As nav_body_harm, for a box that a planner may have widened to be safe. */
nav_hit body_harm(const world_view *view, nav_box box, bool grounded);

/* A grid's walls have no height, so feet that a link has lifted pass over them. */
static inline bool is_over_grid(const nav_world *world, double feet_height)
{
    return world->kind == NAV_WORLD_GRID && feet_height > 0;
}

/* Moves `feet` up, across and down to `to`, or as far as the first thing in the way. */
nav_hit carry_sweep(const world_view *view, const nav_body_def *def, nav_vec3 *feet, nav_vec3 to);

/* The motor of a link. It leaves the body at rest. */
nav_hit carry_step(const world_view *view, const nav_body_def *def, nav_body *body, nav_vec3 to);

/* The constant-speed motors: on a grid, and on surfaces. */
nav_vec3 glide_travel(const nav_body_def *def, nav_controls controls);
nav_body stride_body_at(const world_view *view, const nav_body_def *def, nav_vec3 position);
nav_hit stride_step(const world_view *view, const nav_body_def *def, nav_body *body,
                    nav_controls controls);

/* As stride_step and then nav_solid_move, but quicker. */
nav_hit stride_step_solid(nav_world *world, const nav_body_def *def, nav_solid self, nav_body *body,
                          nav_controls controls);
nav_hit glide_step(const world_view *view, const nav_body_def *def, nav_body *body,
                   nav_controls controls);

#endif
