/* The motor of a link: it carries the body to a given place, in any kind of world. */
#include "nav/body/body.h"

nav_hit carry_sweep(const world_view *view, const nav_body_def *def, nav_vec3 *feet, nav_vec3 to)
{
    double top = greater(feet->y, to.y);
    world_view aloft = *view;
    if (is_over_grid(view->world, top)) {
        aloft.terrain = false;
        nav_hit landing = to.y > 0 ? (nav_hit){0} : view_overlap(view, body_box(def, to));
        if (landing.kind != NAV_HIT_NOTHING)
            return landing;
    }
    const nav_vec3 corners[] = {vec_at_height(*feet, top), vec_at_height(to, top), to};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        nav_vec3 travel = vec_sub(corners[i], *feet);
        nav_hit hit = vec_length(travel) > 0 ? view_sweep(&aloft, body_box(def, *feet), travel)
                                             : (nav_hit){0};
        if (hit.kind != NAV_HIT_NOTHING) {
            *feet = vec_advance(*feet, travel, hit.fraction);
            return hit;
        }
        *feet = corners[i];
    }
    return (nav_hit){0};
}

nav_hit carry_step(const world_view *view, const nav_body_def *def, nav_body *body, nav_vec3 to)
{
    nav_vec3 feet = body->position;
    nav_hit hit = vec_in_world(to) ? carry_sweep(view, def, &feet, to) : (nav_hit){0};
    *body = body_at(view, def, feet);
    body->position = feet;
    body->grounded &= !is_over_grid(view->world, feet.y);
    body->bumped = hit.kind != NAV_HIT_NOTHING;
    return hit;
}
