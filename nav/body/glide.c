/* The constant-speed motor: no momentum, and a slide along whatever it meets. */
#include "nav/body/body.h"

nav_vec3 glide_travel(const nav_body_def *def, nav_controls controls)
{
    double throttle = controls.throttle > 0 ? lesser(controls.throttle, 1) : 1;
    double distance = controls.forward ? throttle * body_top_speed(def) : 0;
    return vec_scale(controls_heading(controls), distance);
}

nav_hit glide_step(const world_view *view, const nav_body_def *def, nav_body *body,
                   nav_controls controls)
{
    nav_vec3 wanted = glide_travel(def, controls);
    nav_box box = body_box(def, body->position);
    nav_hit hit = controls.forward ? view_sweep(view, box, wanted) : (nav_hit){0};

    nav_vec3 moved = wanted;
    body->bumped = hit.kind != NAV_HIT_NOTHING;
    if (body->bumped) {
        nav_vec3 rest = vec_scale(wanted, 1 - hit.fraction);
        moved = vec_scale(wanted, hit.fraction);
        moved.x += view_clip(view, box_shift(box, moved), AXIS_X, rest.x, NULL);
        moved.z += view_clip(view, box_shift(box, moved), AXIS_Z, rest.z, NULL);
    }
    body->position = vec_add(body->position, moved);
    body->velocity = moved;
    body->grounded = true;
    return hit;
}
