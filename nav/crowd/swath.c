#include "nav/crowd/swath.h"

swath swath_of_move(const mover *who, nav_vec3 from, nav_move move)
{
    nav_vec3 to = move.to.position;
    double lift = 0;
    if (move.kind == NAV_MOVE_LINK_JUMP)
        lift = who->world->links.items[move.style].arc_height;
    else if (move.kind == NAV_MOVE_JUMP || move.kind == NAV_MOVE_GAP ||
             (move.kind == NAV_MOVE_CLIMB && level_distance(from, to) > 0.25))
        lift = who->jump_height;
    double top = greater(from.y, to.y) + lift + who->body.height;
    return (swath){box_between_heights(stance_box(who, from), lesser(from.y, to.y), top),
                   vec_level(from, to)};
}
