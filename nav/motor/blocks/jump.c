/* Jumping onto a ledge, or over something thin. */
#include "nav/motor/blocks/moves.h"

static const struct {
    double run_up;
    bool sprint;
} styles[JUMP_STYLES] = {{0, false}, {0, true}, {0.3, false}, {0.3, true}, {0.6, true}};

bool jump_admit(mover *who, leg *tried)
{
    double rise = leg_rise(tried);
    if (rise > mover_ledge_limit(who) + CONTACT)
        return false;
    if (rise <= who->jump_height)
        return rollout_admit(who, tried, NAV_MOVE_JUMP, COUNT_OF(styles));

    /* The model believes in more than the body can do, so there is no trying it. */
    tried->move = move_on_trust(who, tried->from, tried->move.to);
    return !who->model.headroom || leg_is_open(who, tried);
}

nav_controls jump_steer(const steering *now)
{
    uint32_t style = now->leg->move.style % COUNT_OF(styles);
    return steer_leap(now, styles[style].run_up, styles[style].sprint);
}
