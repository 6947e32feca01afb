#include "nav/route/route.h"

bool route_subdivide(nav_route *fine, const nav_route *route, const mover *who, double spacing)
{
    nav_path corners = route_waypoints(route);
    move_list *moves = &fine->stages[NAV_STAGE_PATH];
    moves->count = fine->origins.count = 0;
    for (uint32_t i = 0; i < corners.count; i++) {
        nav_move move = corners.moves[i];
        nav_vec3 feet = corners.moves[i ? i - 1 : 0].to.position;
        nav_vec3 span = vec_level(feet, move.to.position);
        int32_t pieces = is_walking(move.kind) ? floor_int(vec_length(span) / spacing + 0.5) : 1;
        if (!ARRAY_RESERVE(&fine->allocator, moves, moves->count + (size_t)pieces + 1))
            return false;
        for (int32_t left = pieces; left > 1; left--) {
            nav_vec3 piece = vec_scale(span, 1.0 / pieces);
            feet = vec_at_height(vec_add(feet, piece), motor_walk_height(who, feet, piece));
            moves->items[moves->count++] =
                (nav_move){{feet, NAV_MODE_GROUND}, .kind = NAV_MOVE_WALK};
        }
        moves->items[moves->count++] = move;
        if (!ARRAY_PUSH(&fine->allocator, &fine->origins, moves->count - 1))
            return false;
    }
    return true;
}
