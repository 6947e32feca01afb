/* The controls of a body off blocks, and the controller of one that is no vehicle. */
#include "nav/motor/shared.h"

bool constant_speed_accepts(const nav_body_def *def)
{
    return def->speed > 0 && in_range(def->tick_rate, 1e-3, 1e6);
}

double constant_top_speed(const nav_body_def *def)
{
    return def->speed / def->tick_rate;
}

double constant_speed_pace(const nav_body_def *def, const nav_controls *controls)
{
    double throttle = controls->throttle > 0 ? lesser(controls->throttle, 1) : 1;
    return controls->forward ? throttle * constant_top_speed(def) : 0;
}

nav_vec3 constant_speed_travel(const nav_body_def *def, const nav_controls *controls)
{
    return vec_scale(controls_facing(controls), constant_speed_pace(def, controls));
}

nav_controls constant_speed_steer_to(const steering *now, nav_vec3 aim)
{
    if (is_vehicle(now->def))
        return vehicle_steer_to(now, aim, INFINITY);
    nav_vec3 offset = vec_level(now->body->position, aim);
    double distance = vec_length(offset);
    if (distance < CONTACT)
        return (nav_controls){0};
    double share = distance / constant_top_speed(now->def);
    return (nav_controls){offset.x, offset.z, .throttle = share < 1 ? share : 0, .forward = true};
}

nav_controls constant_speed_steer(const steering *now)
{
    return constant_speed_steer_to(now, now->leg->move.to.position);
}

leg_verdict constant_speed_watch(const steering *now)
{
    if (is_vehicle(now->def))
        return vehicle_watch(now);
    if (leg_note_progress(now, PROGRESS, constant_top_speed(now->def)).level < CONTACT)
        return LEG_DONE;
    return now->progress->idle_ticks > PATIENCE_TICKS ? LEG_STALLED : LEG_UNDER_WAY;
}
