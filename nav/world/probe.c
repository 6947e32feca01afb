#include "nav/world/probe.h"

#define PROBE_SHARE (1.0 / 16)

box_walker probe_of(const box_walker *who)
{
    NAV_ASSERT(!who->is_probe);
    return (box_walker){who->view, who->radius * PROBE_SHARE, who->height, who->step, true,
                        who->near};
}

static double sign_of(double value)
{
    return (value > 0) - (value < 0);
}

nav_vec3 probe_side(const box_walker *who, nav_vec3 travel)
{
    return vec_scale(vec(sign_of(-travel.z), 0, sign_of(travel.x)),
                     who->radius * (1 - PROBE_SHARE));
}

walk_result probe_along(const box_walker *who, nav_vec3 feet, nav_vec3 offset, nav_vec3 travel)
{
    box_walker probe = probe_of(who);
    ground_contact under =
        walker_find_ground(&probe, vec_add(feet, offset), 0, 2 * walker_greatest_lift(who));
    if (!under.shape)
        return (walk_result){.why = NAV_REJECTION_UNSUPPORTED};
    return walker_walk(&probe, vec_at_height(vec_add(feet, offset), under.ground.height), travel);
}

walk_result probe_walk(const box_walker *who, nav_vec3 feet, nav_vec3 travel, bool sides)
{
    walk_result walked = walker_walk(who, feet, travel);
    nav_vec3 side = probe_side(who, travel);
    const nav_vec3 offsets[] = {vec(0, 0, 0), side, vec_scale(side, -1)};
    for (int i = 0; walked.done && i < (sides ? 3 : 1); i++) {
        walk_result probed = probe_along(who, feet, offsets[i], travel);
        if (!probed.done)
            return probed;
    }
    return walked;
}
