#include "nav/world/probe.h"

/* In radii. */
#define PROBE_SHARE (1.0 / 16)
#define CAPSULE_FOOTPRINT 0.5

surface_walker probe_of(const surface_walker *who)
{
    NAV_ASSERT(!who->is_probe);
    surface_walker probe = *who;
    probe.radius *= PROBE_SHARE;
    probe.is_probe = true;
    probe.is_capsule = false;
    return probe;
}

static double sign_of(double value)
{
    return (value > 0) - (value < 0);
}

nav_vec3 probe_side(const surface_walker *who, nav_vec3 travel)
{
    if (who->is_capsule)
        return vec_scale(vec_across(vec_unit(travel)), who->radius * CAPSULE_FOOTPRINT);
    return vec_scale(vec(sign_of(-travel.z), 0, sign_of(travel.x)),
                     who->radius * (1 - PROBE_SHARE));
}

ground_contact probe_ground(const surface_walker *who, nav_vec3 feet, nav_vec3 offset)
{
    /* Beside a capsule's lowest point, the ground can be a little higher than that. */
    double up = who->is_capsule ? who->radius * CAPSULE_FOOTPRINT / 2 : 0;
    surface_walker probe = probe_of(who);
    return box_find_ground(&probe, vec_add(feet, offset), up, 2 * walker_greatest_lift(who));
}

walk_result probe_along(const surface_walker *who, nav_vec3 feet, nav_vec3 offset, nav_vec3 travel)
{
    ground_contact under = probe_ground(who, feet, offset);
    if (!under.shape)
        return (walk_result){.why = NAV_REJECTION_UNSUPPORTED};
    surface_walker probe = probe_of(who);
    return box_walk(&probe, vec_at_height(vec_add(feet, offset), under.ground.height), travel);
}

walk_result probe_walk(const surface_walker *who, nav_vec3 feet, nav_vec3 travel, bool sides)
{
    walk_result walked = walker_walk(who, feet, travel);
    nav_vec3 side = probe_side(who, travel);
    const nav_vec3 offsets[] = {vec(0, 0, 0), side, vec_scale(side, -1)};
    for (int i = 0; walked.done && i < (sides ? 3 : 1); i++) {
        walk_result probed = probe_along(who, feet, offsets[i], travel);
        if (!probed.done)
            return probed;
        /* The body may have climbed by its edge, while the probe went under. */
        if (probed.feet.y < walked.feet.y - SAME_FLOOR &&
            probed.feet.y < probe_ground(who, walked.feet, offsets[i]).ground.height - SAME_FLOOR)
            return (walk_result){.why = NAV_REJECTION_UNSUPPORTED};
    }
    return walked;
}

nav_vec3 probe_heading(int index)
{
    static const nav_vec3 headings[PROBE_HEADINGS] = {{1, 0, 1},  {-1, 0, 1}, {-1, 0, -1},
                                                      {1, 0, -1}, {1, 0, 0},  {0, 0, 1},
                                                      {-1, 0, 0}, {0, 0, -1}};
    return headings[index];
}

walk_result probe_round(const surface_walker *who, nav_vec3 ground, walk_result rest, unsigned sure)
{
    surface_walker probe = probe_of(who);
    double highest = ground.y;
    for (int i = 0; rest.done && i < (who->is_capsule ? PROBE_HEADINGS : PROBE_HEADINGS / 2); i++) {
        if (sure >> i & 1)
            continue;
        walk_result probed = box_walk(&probe, ground, probe_side(who, probe_heading(i)));
        if (!probed.done)
            return probed;
        highest = greater(highest, probed.feet.y);
    }
    /* It could never have stepped onto a post that stands between the probes. */
    if (rest.done &&
        rest.feet.y > highest + who->step + STEP_SLACK + (who->is_capsule ? who->radius : 0))
        return (walk_result){.why = NAV_REJECTION_RISER};
    return rest;
}

walk_result probe_stand(const surface_walker *who, nav_vec3 ground)
{
    return probe_round(who, ground, walker_rest(who, ground, walker_greatest_lift(who)), 0);
}

typedef struct {
    const surface_set *surfaces;
    nav_box sole, square; /* the second is as wide as the spacing */
    double cost;
} cost_search;

static bool fits_between_samples(const surface_set *surfaces, const convex_shape *shape)
{
    nav_vec3 size = vec_sub(shape->bounds.max, shape->bounds.min);
    return lesser(size.x, size.z) < surfaces->def.profile.spacing;
}

static bool note_cost(void *context, const convex_shape *shape)
{
    cost_search *search = context;
    double cost = surfaces_cost(search->surfaces, shape);
    if (cost == 1 || (search->cost != 1 && cost <= search->cost) || shape->grade != FACE_WALKABLE)
        return true;
    bool spreads = cost > 1 && fits_between_samples(search->surfaces, shape);
    if (shape_sweep(shape, spreads ? search->square : search->sole, vec(0, 0, 0), &(interval){0}))
        search->cost = cost;
    return true;
}

double probe_cost(const surface_walker *who, nav_vec3 feet)
{
    double ground = probe_ground(who, feet, vec(0, 0, 0)).ground.height;
    const surface_set *surfaces = &who->view->world->surfaces;
    nav_box centre = box_of_point(vec_at_height(feet, ground));
    double half_sole = who->radius * PROBE_SHARE;
    cost_search search = {
        surfaces, box_grow(centre, half_sole, SAME_FLOOR),
        box_grow(centre, greater(half_sole, surfaces->def.profile.spacing / 2), SAME_FLOOR), 1};
    if (ground > -INFINITY)
        view_visit_surfaces(who->view, NULL, search.square, vec(0, 0, 0), note_cost, &search);
    return search.cost;
}
