#include "nav/agent/traffic/swath.h"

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
    return (swath){box_between_heights(body_box(&who->body, from), lesser(from.y, to.y), top),
                   vec_level(from, to)};
}

static nav_vec3 middle_of(swath ground)
{
    return vec_scale(vec_add(vec_add(ground.box.min, ground.box.max), ground.travel), 0.5);
}

static double breadth_along(swath ground, nav_vec3 normal)
{
    nav_vec3 size = vec_sub(ground.box.max, ground.box.min);
    return (size.x - CONTACT) * fabs(normal.x) + (size.z - CONTACT) * fabs(normal.z) +
           fabs(vec_dot(ground.travel, normal));
}

static bool lie_side_by_side(swath a, swath b, nav_vec3 direction)
{
    nav_vec3 normal = vec_across(direction);
    double apart = fabs(vec_dot(vec_sub(middle_of(a), middle_of(b)), normal));
    return apart > 0 && 2 * apart >= breadth_along(a, normal) + breadth_along(b, normal);
}

/* From above each is a hexagon, so a line that parts them runs along an axis or a travel. */
bool swaths_meet(swath a, swath b)
{
    return boxes_meet(swath_bounds(a), swath_bounds(b)) && !lie_side_by_side(a, b, a.travel) &&
           !lie_side_by_side(a, b, b.travel);
}
