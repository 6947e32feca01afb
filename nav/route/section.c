/* A route that has actions is followed a section at a time, since each changes the world for the
 * moves after it. */
#include "nav/route/route.h"

uint32_t path_next_action(nav_path path, uint32_t after)
{
    uint32_t index = after + 1;
    while (index < path.count && !is_action(path.moves[index].kind))
        index++;
    return index;
}

static void copy_stage(nav_route *to, const nav_route *from, nav_stage stage, uint32_t first,
                       uint32_t end)
{
    move_list *moves = &to->stages[stage];
    NAV_ASSERT(first < end && end - first <= moves->capacity);
    moves->count = end - first;
    memory_move(moves->items, from->stages[stage].items + first, moves->count * sizeof(nav_move));
    moves->items[0] = (nav_move){.to = moves->items[0].to};
}

void route_copy_section(nav_route *section, const nav_route *whole, uint32_t first)
{
    uint32_t end = path_next_action(route_waypoints(whole), first);
    const uint32_t *origins = whole->origins.items;
    copy_stage(section, whole, NAV_STAGE_PATH, origins[first], origins[end - 1] + 1);
    copy_stage(section, whole, NAV_STAGE_SPARSE, first, end);
    copy_stage(section, whole, NAV_STAGE_WIDENED, first, end);
    for (uint32_t i = first; i < end; i++)
        section->origins.items[i - first] = origins[i] - origins[first];
    section->obstacles_met = whole->obstacles_met;
    section->has_actions = false;
}
