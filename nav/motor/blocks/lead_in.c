/* Lead-ins. A body never settles exactly on its stance, and a tight move can hang on the
 * difference. A few ticks of fixed keys give the controller other states to take over from. */
#include "nav/motor/blocks/moves.h"

static const nav_vec3 headings[] = {{0, 0, 0}, {1, 0, 0},  {-1, 0, 0}, {0, 0, 1},  {0, 0, -1},
                                    {1, 0, 1}, {-1, 0, 1}, {1, 0, -1}, {-1, 0, -1}};

/* The gentlest come first. */
static const struct {
    uint32_t ticks;
    bool sneak, jump;
} key_presses[] = {{1, true, false},  {2, true, false}, {1, false, false}, {4, true, false},
                   {2, false, false}, {8, true, false}, {4, false, false}, {1, true, true},
                   {2, false, true},  {4, true, true},  {8, false, false}, {8, false, true}};

bool lead_in_steer(const leg_progress *progress, nav_controls *controls)
{
    uint32_t press = (progress->lead_in - 1) / COUNT_OF(headings);
    if (progress->ticks > key_presses[press].ticks)
        return false;
    nav_vec3 heading = headings[(progress->lead_in - 1) % COUNT_OF(headings)];
    *controls = (nav_controls){heading.x, heading.z, .forward = heading.x != 0 || heading.z != 0,
                               .sneak = key_presses[press].sneak, .jump = key_presses[press].jump};
    return true;
}

static const uint32_t style_counts[NAV_MOVE_KIND_COUNT] = {
    [NAV_MOVE_JUMP] = JUMP_STYLES, [NAV_MOVE_DROP] = DROP_STYLES,
    [NAV_MOVE_GAP] = GAP_STYLES,   [NAV_MOVE_CLIMB] = CLIMB_STYLES,
    [NAV_MOVE_SWIM] = SWIM_STYLES, [NAV_MOVE_SHORTCUT] = WALK_WITH_HURDLES + 1};

bool block_find_style(const mover *who, leg *tried, const nav_body *body, uint32_t lead_in)
{
    leg styled = *tried;
    nav_move_kind kind = tried->move.kind;
    uint32_t count = kind < NAV_MOVE_KIND_COUNT && style_counts[kind] ? style_counts[kind] : 1;
    for (uint32_t i = 0; i < count; i++) {
        styled.move.style = (tried->move.style + i) % count;
        if (block_can_finish(who, &styled, body, (leg_progress){.lead_in = lead_in})) {
            *tried = styled;
            return true;
        }
    }
    return false;
}

uint32_t block_find_lead_in(const mover *who, leg *tried, const nav_body *body)
{
    for (uint32_t lead_in = 1; lead_in <= COUNT_OF(key_presses) * COUNT_OF(headings); lead_in++) {
        if (block_find_style(who, tried, body, lead_in))
            return lead_in;
    }
    return NO_LEAD_IN;
}
