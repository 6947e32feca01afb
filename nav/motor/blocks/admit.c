/* Which kind of move joins two neighbouring stances, if any does, and in which pose. */
#include "nav/motor/blocks/moves.h"

#define DEEPEST_STEP_DOWN 1.5 /* to a ladder or water; any deeper is a drop */

static bool floats(const mover *who, nav_stance stance)
{
    return !who->model.require_floor && stance.mode == NAV_MODE_GROUND &&
           !view_supports(&who->view, stance_box(who, stance.position));
}

static bool admit_in_pose(mover *who, leg *tried, nav_pose pose)
{
    double rise = leg_rise(tried);
    tried->move.style = style_of(pose, 0);
    if (rise < -DEEPEST_STEP_DOWN)
        return drop_admit(who, tried);
    if (leg_has_mode(tried, NAV_MODE_CLIMB))
        return climb_admit(who, tried);
    if (leg_has_mode(tried, NAV_MODE_SWIM))
        return swim_admit(who, tried);
    if (vec_length(leg_span(tried)) == 0) {
        nav_vec3 from = tried->from.position;
        return who->model.climb && is_on_scaffolding(&who->view, &who->body, from) &&
               climb_admit(who, tried);
    }
    return walk_admit(who, tried) || (rise < -CONTACT && drop_admit(who, tried)) ||
           (rise >= -lesser(1, who->model.max_drop) && jump_admit(who, tried));
}

static bool is_submerged(const mover *who, nav_vec3 feet)
{
    if (!view_has(&who->view, feet, NAV_BLOCK_WATER))
        return false;
    nav_body body = motor_place(who, feet);
    return cannot_breathe(&who->view, &who->body, &body);
}

/* For a leg whose way is too low to stand in. Only a dive lays a body flat. */
static bool admit_stooping(mover *who, leg *tried)
{
    nav_vec3 from = tried->from.position;
    nav_pose at_end = stance_pose(who, tried->move.to.position);
    bool may_be_crouched = leg_is_open(who, tried, NAV_POSE_CROUCHING) ||
                           (at_end == NAV_POSE_CROUCHING && !leg_is_diagonal(tried));
    if (may_be_crouched && admit_in_pose(who, tried, NAV_POSE_CROUCHING))
        return true;
    return (stance_pose(who, from) == NAV_POSE_SWIMMING || is_submerged(who, from)) &&
           (leg_is_open(who, tried, NAV_POSE_SWIMMING) ||
            (at_end == NAV_POSE_SWIMMING && !leg_is_diagonal(tried))) &&
           admit_in_pose(who, tried, NAV_POSE_SWIMMING);
}

static bool admit(mover *who, leg *tried)
{
    nav_stance from = tried->from, to = tried->move.to;
    double rise = leg_rise(tried);
    bool on_land = from.mode == NAV_MODE_GROUND && to.mode == NAV_MODE_GROUND;
    bool diagonal = leg_is_diagonal(tried);

    if (diagonal && who->model.diagonals == NAV_DIAGONALS_NONE)
        return false;
    if (diagonal && who->model.diagonals == NAV_DIAGONALS_UNCHECKED && on_land &&
        fabs(rise) <= STEP_HEIGHT) {
        tried->move = move_on_trust(who, from, to);
        return true;
    }
    if (on_land && walk_admit_on_open_floor(who, tried))
        return true;
    bool is_open = leg_is_open(who, tried, NAV_POSE_STANDING);
    if (floats(who, from) || floats(who, to)) {
        tried->move = move_on_trust(who, from, to);
        return fabs(rise) <= 1 && is_open;
    }
    if (is_java(&who->view)) {
        /* A sprint under water is twice as fast. */
        if (is_open && who->model.swim && fabs(rise) <= 1 && vec_length(leg_span(tried)) > 0 &&
            is_submerged(who, from.position) && is_submerged(who, to.position) &&
            admit_in_pose(who, tried, NAV_POSE_SWIMMING))
            return true;
        if (!is_open && who->model.crouch && admit_stooping(who, tried))
            return true;
    }
    if (!is_open && diagonal && on_land && bent_walk_admit(who, tried))
        return true;
    if (!is_open && stance_pose(who, to.position) != NAV_POSE_STANDING)
        return false;
    tried->move.style = style_of(NAV_POSE_STANDING, 0);

    /* A straight rollout might scrape round a corner, which is no way to plan. */
    return is_open || !diagonal ? admit_in_pose(who, tried, NAV_POSE_STANDING)
                                : on_land && bent_leap_admit(who, tried, NAV_MOVE_JUMP);
}

bool block_admit(mover *who, nav_stance from, nav_stance to, candidate_kind by, nav_move *move)
{
    leg tried = {from, {.to = to}};
    bool admitted = by == BY_GAP
                        ? gap_admit(who, &tried)
                        : (by == BY_NEIGHBOUR || !leg_is_long(&tried)) && admit(who, &tried);
    if (!admitted && by == BY_LIFT) {
        tried.move = (nav_move){.to = to};
        admitted = lift_admit(who, &tried);
    }
    *move = tried.move;
    NAV_ASSERT(!admitted || move->cost >= move_least_cost(who, from.position, to.position, by));
    return admitted;
}
