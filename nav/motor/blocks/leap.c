/* Leaps: a jump onto a ledge or over something thin, and one across a gap. */
#include "nav/motor/blocks/moves.h"

typedef struct {
    double run_up; /* past the middle of the block, for a body of the usual width */
    bool sprint;
} leap_style;

static const leap_style jumps[JUMP_STYLES] = {
    {0, false}, {0, true}, {0.3, false}, {0.3, true}, {0.6, true}};
static const leap_style gaps[GAP_STYLES] = {{0, true},    {0.3, true},  {0.7, true},
                                            {0.3, false}, {0.55, true}, {0.7, false}};

bool jump_admit(mover *who, leg *tried)
{
    double rise = leg_rise(tried);
    if (rise > mover_ledge_limit(who) + CONTACT)
        return false;
    if (rise <= who->jump_height)
        return rollout_admit(who, tried, NAV_MOVE_JUMP, JUMP_STYLES);

    /* The model believes in more than the body can do, so there is no trying it. */
    tried->move = move_on_trust(who, tried->from, tried->move.to);
    return !who->model.headroom || leg_is_open(who, tried);
}

bool gap_admit(mover *who, leg *tried)
{
    if (leg_rise(tried) > lesser(who->jump_height, mover_ledge_limit(who)) + CONTACT ||
        !rollout_admit(who, tried, NAV_MOVE_GAP, GAP_STYLES))
        return false;
    tried->move.cost += GAP_RISK_COST;
    return true;
}

nav_controls leap_steer(const steering *now)
{
    const nav_move *move = &now->leg->move;
    leap_style style = jumps[move->style % JUMP_STYLES];
    if (move->kind == NAV_MOVE_GAP) {
        /* The edge of a block is further from its middle on a slant. */
        nav_vec3 direction = vec_unit(leg_span(now->leg));
        double slant = greater(0.5, greater(fabs(direction.x), fabs(direction.z)));
        style = gaps[move->style % GAP_STYLES];
        style.run_up = style.run_up * (0.5 + now->def->radius) / 0.8 / slant;
    }
    return steer_leap(now, style.run_up, style.sprint);
}
