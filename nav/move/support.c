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

nav_vec3 support_side(const treader *who, nav_vec3 travel)
{
    return vec_scale(vec(sign_of(-travel.z), 0, sign_of(travel.x)),
                     who->radius * (1 - PROBE_SHARE));
}

tread support_line(const treader *who, nav_vec3 feet, nav_vec3 offset, nav_vec3 travel)
{
    treader probe = probe_of(who);
    ground_survey under =
        tread_survey(&probe, vec_add(feet, offset), 0, 2 * tread_greatest_lift(who));
    if (!under.shape)
        return (tread){.why = NAV_REJECTION_UNSUPPORTED};
    return tread_along(&probe, vec_at_height(vec_add(feet, offset), under.ground.height), travel);
}

tread support_walk(const treader *who, nav_vec3 feet, nav_vec3 travel, bool sides)
{
    tread walked = tread_along(who, feet, travel);
    nav_vec3 side = support_side(who, travel);
    const nav_vec3 offsets[] = {vec(0, 0, 0), side, vec_scale(side, -1)};
    for (int i = 0; walked.done && i < (sides ? 3 : 1); i++) {
        tread probed = support_line(who, feet, offsets[i], travel);
        if (!probed.done)
            return probed;
    }
    return walked;
}
