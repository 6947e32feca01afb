/* Crossing a link: a point of its trajectory on each tick. The move's style is the link's index. */
#ifndef NAV_MOVE_LINK_H
#define NAV_MOVE_LINK_H

#include "nav/move/move.h"

static inline bool is_link(nav_move_kind kind)
{
    return kind == NAV_MOVE_LINK_JUMP || kind == NAV_MOVE_LINK_CLIMB;
}

/* The leg by which the world's link of this index would take the body between two stances. */
leg link_leg(const mover *who, uint32_t index, nav_stance from, nav_stance to);

/* The first thing in the way of the whole trajectory. */
nav_hit link_sweep(const world_view *view, const nav_body_def *def, const leg *crossed);

/* The first block along the trajectory that would harm the body. */
nav_hit link_harm(const mover *who, const leg *crossed);

/* A body that is stopped on the way goes back as it came, so that it is never left in the air. The
 * leg has then stalled. */
nav_controls link_steer(const steering *now);
leg_verdict link_watch(const steering *now);

/* The first of the view's solids that the body meets as it really does the move, from rest. */
nav_hit flight_sweep(const world_view *solids, const nav_body_def *def, const leg *made);

/* The first solid in the way of any kind of move. */
static inline nav_hit move_sweep(const world_view *solids, const nav_body_def *def, const leg *made)
{
    if (is_link(made->move.kind))
        return link_sweep(solids, def, made);
    nav_hit hit = leg_sweep(solids, def, made->from.position, made->move.to.position);
    bool is_level_walk =
        is_walking(made->move.kind) && made->from.position.y == made->move.to.position.y;
    return hit.kind != NAV_HIT_NOTHING || is_level_walk ? hit : flight_sweep(solids, def, made);
}

#endif
