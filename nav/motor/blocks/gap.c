/* Leaping a gap, to land level, higher or lower. */
#include "nav/motor/blocks/moves.h"

static const struct {
    double run_up; /* past the middle of the block, for a body of the usual width */
    bool sprint;
} styles[GAP_STYLES] = {{0, true},    {0.3, true},  {0.7, true},
                        {0.3, false}, {0.55, true}, {0.7, false}};

bool gap_admit(mover *who, leg *tried)
{
    if (leg_rise(tried) > lesser(who->jump_height, mover_ledge_limit(who)) + CONTACT ||
        !rollout_admit(who, tried, NAV_MOVE_GAP, COUNT_OF(styles)))
        return false;
    tried->move.cost += GAP_RISK_COST;
    return true;
}

nav_controls gap_steer(const steering *now)
{
    uint32_t style = now->leg->move.style % COUNT_OF(styles);
    double run_up = styles[style].run_up * (0.5 + now->def->radius) / 0.8;

    /* The edge of a block is further from its middle on a slant. */
    nav_vec3 direction = vec_unit(leg_span(now->leg));
    double slant = greater(0.5, greater(fabs(direction.x), fabs(direction.z)));
    return steer_leap(now, run_up / slant, styles[style].sprint);
}
