/* A vehicle is a body off blocks that has a turn rate or an acceleration. It moves the way that it
 * faces, has no reverse gear, and may turn on the spot. Include this through motor.h.
 *
 * Its controller keeps one rule: the ground that it would cross if it braked straight on, its
 * run-out, is safe. So it can be told to halt at any time. On a straight leg that ends at rest this
 * needs no test. It carries speed through a bend only where a rehearsal has shown that it holds. */
#ifndef NAV_MOTOR_VEHICLE_H
#define NAV_MOTOR_VEHICLE_H

#include "nav/motor/mover.h"

static inline bool is_vehicle(const nav_body_def *def)
{
    return def->turn_rate > 0 || def->acceleration > 0;
}

/* As nav_body_drive. */
nav_vec3 vehicle_drive(const nav_body_def *def, nav_body *body, const nav_controls *controls);

/* How far it goes on while it brakes from `pace`. 0 for any body that stops at once. */
double vehicle_run_out(const nav_body_def *def, double pace);

static inline bool vehicle_rolls(const nav_body_def *def, const nav_body *body)
{
    return body->pace > 0 && vehicle_run_out(def, body->pace) > CONTACT;
}

/* The most that it may go on this tick, to be at rest within `distance`. */
double vehicle_braking_pace(const nav_body_def *def, double distance);

/* Whether it would face the level, unit vector `way` after one tick. */
bool vehicle_can_face(const nav_body_def *def, const nav_body *body, nav_vec3 way);

/* The greatest pace at which turning from one way to the other takes it no more than `swing` wide.
 */
double vehicle_bend_pace(const nav_body_def *def, nav_vec3 way, nav_vec3 next_way, double swing);

/* These three are never too low, and are 0 for other bodies. The last is what starting and stopping
 * add to the time that `length` takes at top speed. */
double vehicle_turn_ticks(const nav_body_def *def, nav_vec3 way, nav_vec3 next_way);
double vehicle_half_turn_ticks(const nav_body_def *def);
double vehicle_lost_ticks(const nav_body_def *def, double length);

#endif
