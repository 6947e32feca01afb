/* The parts of the motor on surfaces. Each is as its namesake in `motor`. */
#ifndef NAV_MOTOR_SURFACES_BODY_H
#define NAV_MOTOR_SURFACES_BODY_H

#include "nav/motor/shared.h"
#include "nav/world/probe.h"

nav_body surface_place(const world_view *view, const nav_body_def *def, nav_vec3 position);
nav_hit surface_step(const world_view *view, const nav_body_def *def, nav_body *body,
                     const nav_controls *controls);
nav_hit surface_step_solid(nav_world *world, const nav_body_def *def, nav_solid self,
                           nav_body *body, const nav_controls *controls);
bool surface_allows_shortcut(const mover *who, const world_view *solids,
                             const shortcut_limits *limits, leg *shortcut);

#endif
