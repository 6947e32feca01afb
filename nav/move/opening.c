/* Openings. A body never settles exactly on its stance, and a tight move can hang on the
 * difference. A few ticks of fixed keys give the controller other states to take over from. */
#include "nav/move/kinds.h"

static const nav_vec3 headings[] = {{0, 0, 0}, {1, 0, 0},  {-1, 0, 0}, {0, 0, 1},  {0, 0, -1},
                                    {1, 0, 1}, {-1, 0, 1}, {1, 0, -1}, {-1, 0, -1}};

/* The gentlest come first. */
static const struct {
    uint32_t ticks;
    bool sneak, jump;
} gestures[] = {{1, true, false},  {2, true, false}, {1, false, false}, {4, true, false},
                {2, false, false}, {8, true, false}, {4, false, false}, {1, true, true},
                {2, false, true},  {4, true, true},  {8, false, false}, {8, false, true}};

bool opening_steer(const leg_progress *progress, nav_controls *controls)
{
    uint32_t gesture = (progress->opening - 1) / COUNT_OF(headings);
    if (progress->ticks > gestures[gesture].ticks)
        return false;
    nav_vec3 heading = headings[(progress->opening - 1) % COUNT_OF(headings)];
    *controls = (nav_controls){heading.x, heading.z, .forward = heading.x != 0 || heading.z != 0,
                               .sneak = gestures[gesture].sneak, .jump = gestures[gesture].jump};
    return true;
}

bool leg_find_style(const mover *who, leg *tried, const nav_body *body, uint32_t opening)
{
    leg styled = *tried;
    uint32_t count = move_style_count(tried->move.kind);
    for (uint32_t i = 0; i < count; i++) {
        styled.move.style = (tried->move.style + i) % count;
        if (leg_is_feasible_after(who, &styled, body, (leg_progress){.opening = opening})) {
            *tried = styled;
            return true;
        }
    }
    return false;
}

uint32_t leg_find_opening(const mover *who, leg *tried, const nav_body *body)
{
    for (uint32_t opening = 1; opening <= COUNT_OF(gestures) * COUNT_OF(headings); opening++) {
        if (leg_find_style(who, tried, body, opening))
            return opening;
    }
    return NO_OPENING;
}
