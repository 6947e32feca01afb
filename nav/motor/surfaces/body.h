/* The parts of the motor on surfaces. */
#ifndef NAV_MOTOR_SURFACES_BODY_H
#define NAV_MOTOR_SURFACES_BODY_H

#include "nav/motor/shared.h"
#include "nav/world/probe.h"

/* Each of these is as its namesake in `motor`. */
nav_body surface_place(const world_view *view, const nav_body_def *def, nav_vec3 position);
nav_hit surface_step(const world_view *view, const nav_body_def *def, nav_body *body,
                     const nav_controls *controls);
nav_hit surface_step_solid(nav_world *world, const nav_body_def *def, nav_solid self,
                           nav_body *body, const nav_controls *controls);
bool surface_try_walk(const mover *who, nav_vec3 from, nav_vec3 travel, nav_vec3 *end);
bool surface_allows_shortcut(const mover *who, const world_view *solids,
                             const shortcut_limits *limits, leg *shortcut);

bool ride_can_board(const mover *who, uint32_t index, uint32_t stop, nav_vec3 feet);
bool ride_admit(const mover *who, leg *ridden);

/* The controller of NAV_MOVE_RIDE. */
nav_controls ride_steer(const steering *now);
leg_verdict ride_watch(const steering *now);

/* Each moves it along a level travel, and down by up to `drop` if nothing then holds it. Returns
 * what stopped it. */
nav_hit box_move(const surface_walker *who, const nav_body_def *def, nav_body *body,
                 nav_vec3 wanted, double drop);
nav_hit capsule_move(const surface_walker *who, nav_body *body, nav_vec3 wanted, double drop);

#endif
