/* Which kind of move joins two neighbouring stances, if any does. */
#include "nav/motor/blocks/moves.h"

static bool floats(const mover *who, nav_stance stance)
{
    return !who->model.require_floor && stance.mode == NAV_MODE_GROUND &&
           !view_supports(&who->view, stance_box(who, stance.position));
}

static bool admit(mover *who, leg *tried)
{
    nav_stance from = tried->from;
    nav_stance to = tried->move.to;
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
    /* A rollout might scrape round a corner, which is no way to plan. */
    if (diagonal && !leg_is_open(who, tried))
        return false;
    if (floats(who, from) || floats(who, to)) {
        tried->move = move_on_trust(who, from, to);
        return fabs(rise) <= 1 && leg_is_open(who, tried);
    }
    if (rise < -1.5)
        return drop_admit(who, tried);
    if (leg_has_mode(tried, NAV_MODE_CLIMB))
        return climb_admit(who, tried);
    if (leg_has_mode(tried, NAV_MODE_SWIM))
        return swim_admit(who, tried);
    if (vec_length(leg_span(tried)) == 0)
        return false;
    return walk_admit(who, tried) || (rise < -CONTACT && drop_admit(who, tried)) ||
           (rise >= -lesser(1, who->model.max_drop) && jump_admit(who, tried));
}

bool block_admit(mover *who, nav_stance from, nav_stance to, bool is_gap, nav_move *move)
{
    leg tried = {from, {.to = to}};
    bool admitted = is_gap ? gap_admit(who, &tried) : admit(who, &tried);
    *move = tried.move;
    NAV_ASSERT(!admitted || move->cost >= move_least_cost(who, from.position, to.position, is_gap));
    return admitted;
}
