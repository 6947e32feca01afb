#include "nav/move/support.h"

#define PROBE_SHARE (1.0 / 16)

treader probe_of(const treader *who)
{
    return (treader){who->view, who->radius * PROBE_SHARE, who->height, who->step, true, who->near};
}

static double sign_of(double value)
{
    return (value > 0) - (value < 0);
}

/* From the feet to where a probe is just inside the footprint's corner or side. */
static nav_vec3 rim_toward(const treader *who, double x, double z)
{
    return vec_scale(vec(sign_of(x), 0, sign_of(z)), who->radius * (1 - PROBE_SHARE));
}

/* The ground under a point of a resting body's footprint. */
static ground_survey feel(const treader *who, nav_vec3 feet, nav_vec3 offset)
{
    treader probe = probe_of(who);
    return tread_survey(&probe, vec_add(feet, offset), 0, 2 * tread_greatest_lift(who));
}

tread support_stand(const treader *who, nav_vec3 ground)
{
    tread rest = tread_rest(who, ground, tread_greatest_lift(who));
    treader probe = probe_of(who);
    double highest = ground.y;
    for (int corner = 0; rest.done && corner < 4; corner++) {
        nav_vec3 offset = rim_toward(who, corner & 1 ? 1 : -1, corner & 2 ? 1 : -1);
        ground_survey under = feel(who, rest.feet, offset);
        double height = under.ground.height;
        highest = greater(highest, height);
        if (fabs(height - ground.y) <= who->step + STEP_SLACK && tread_is_firm(who, &under))
            continue;
        /* So great a difference may be a slope or a stair, which the probe can follow. */
        tread traced = tread_along(&probe, ground, offset);
        if (!traced.done)
            return traced;
    }
    if (rest.done && rest.feet.y > highest + who->step + STEP_SLACK) {
        /* Between the probes there is either a ridge, or a post that it could never step onto. */
        const convex_shape *perch = tread_survey(who, rest.feet, 0, 0).shape;
        if (perch && perch->normal.y == 1)
            return (tread){.why = NAV_REJECTION_RISER};
    }
    return rest;
}

tread support_line(const treader *who, nav_vec3 feet, nav_vec3 offset, nav_vec3 travel)
{
    ground_survey under = feel(who, feet, offset);
    if (!under.shape)
        return (tread){.why = NAV_REJECTION_UNSUPPORTED};
    treader probe = probe_of(who);
    return tread_along(&probe, vec_at_height(vec_add(feet, offset), under.ground.height), travel);
}

bool support_spans(const treader *who, const convex_shape *first, const convex_shape *last,
                   nav_vec3 ground, nav_vec3 travel)
{
    if (first == last)
        return true;
    nav_box shaft = box_grow(box_of_point(ground), who->radius * PROBE_SHARE, who->step);
    passage leaving, entering;
    return shape_passage(first, shaft, travel, &leaving) &&
           shape_passage(last, shaft, travel, &entering) && entering.enter < leaving.leave;
}

tread support_walk(const treader *who, nav_vec3 feet, nav_vec3 travel, bool sides)
{
    tread walked = tread_along(who, feet, travel);
    nav_vec3 side = rim_toward(who, -travel.z, travel.x);
    const nav_vec3 offsets[] = {vec(0, 0, 0), side, vec_scale(side, -1)};
    for (int i = 0; walked.done && i < (sides ? 3 : 1); i++) {
        tread probed = support_line(who, feet, offsets[i], travel);
        if (!probed.done)
            return probed;
    }
    return walked;
}
