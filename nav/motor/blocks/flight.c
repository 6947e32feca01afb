/* What is clear of a move's straight way, and not of the body as it really goes: over
 * the arc of a jump, behind its run-up, or downstream. */
#include "nav/motor/blocks/moves.h"

/* As the physics moves a body, which can catch a corner that the straight way misses. */
static nav_hit sweep_by_axes(const void *context, nav_box box, nav_vec3 travel)
{
    const world_view *solids = context;
    bool z_first = is_java(solids) && fabs(travel.x) < fabs(travel.z);
    nav_vec3 along_x = {travel.x, 0, 0}, along_z = {0, 0, travel.z};
    const nav_vec3 parts[] = {
        {0, travel.y, 0}, z_first ? along_z : along_x, z_first ? along_x : along_z};
    nav_hit hit = {0};
    for (size_t i = 0; i < COUNT_OF(parts) && hit.kind == NAV_HIT_NOTHING; i++) {
        hit = view_sweep(solids, box, parts[i]);
        box = box_shift(box, parts[i]);
    }
    return hit;
}

static bool goes_straight(const world_view *terrain, const nav_body_def *def, const leg *made)
{
    return is_walking(made->move.kind) && leg_rise(made) == 0 && made->move.style == 0 &&
           !view_spans(terrain, leg_box(def, made), NAV_BLOCK_WATER);
}

static nav_hit fly(const world_view *terrain, const nav_body_def *def, const leg *made,
                   nav_body body, sweep_test *test, const void *context)
{
    leg_progress progress = {0};
    steering now = {terrain, def, made, &progress, &body};
    nav_hit hit = {0};
    /* A cobweb takes all its momentum, so from there it goes straight. */
    while (hit.kind == NAV_HIT_NOTHING && !body.webbed && block_watch(&now) < LEG_DONE) {
        nav_vec3 before = body.position;
        nav_box box = pose_box(def, body.pose, before);
        motor_step(terrain, def, &body, block_steer(&now));
        hit = test(context, box, vec_sub(body.position, before));
    }
    return hit;
}

nav_hit block_sweep_flight(const world_view *solids, const nav_body_def *def, const leg *made)
{
    world_view terrain = {solids->world, solids->types, solids->traits, .edits = solids->edits,
                          .terrain = true};
    if (goes_straight(&terrain, def, made) || view_fits(solids, leg_reach(def, made)))
        return (nav_hit){0};
    nav_body body = block_body_place(&terrain, def, made->from.position);

    /* A swimmer that stands on a solid does not sink, as this copy would. That is no matter, unless
     * sinking is what makes a fall safe. */
    if (body.wet && !body.grounded && -leg_rise(made) <= SAFE_FALL &&
        view_supports(solids, body_box(def, body.position)))
        return (nav_hit){0};
    return fly(&terrain, def, made, body, sweep_by_axes, solids);
}

nav_hit block_test_flight(const mover *who, const leg *made, sweep_test *test, const void *context)
{
    if (goes_straight(&who->view, &who->body, made) ||
        test(context, leg_reach(&who->body, made), vec(0, 0, 0)).kind == NAV_HIT_NOTHING)
        return (nav_hit){0};
    return fly(&who->view, &who->body, made, motor_place(who, made->from.position), test, context);
}
