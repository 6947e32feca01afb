/* Sparse waypoints: as few as the validator will pass. */
#include "nav/route/route.h"

static bool can_join(const route_context *context, uint32_t first, uint32_t last,
                     nav_move *shortcut)
{
    const nav_move *path = context->route->stages[NAV_STAGE_PATH].items;
    return shortcut_is_valid(context, first, last, path[first].to.position, path[last].to.position,
                             shortcut);
}

/* Tries ever further, and goes on past a failure or two, since a tree that is in the way of one
 * line is often beside the next. Then it closes in on the last that works. */
static uint32_t reach_from(const route_context *context, uint32_t first, nav_move *move)
{
    const move_list *path = &context->route->stages[NAV_STAGE_PATH];
    uint32_t limit = first;
    while (limit + 1 < path->count && move_can_be_skipped(context, limit + 1))
        limit++;

    uint32_t best = first + 1;
    uint32_t failed = limit + 1;
    *move = path->items[best];
    int failures = 0;
    for (uint32_t last = best; last < limit && failures < 6;) {
        last += 1 + (last - first) / 4;
        last = last < limit ? last : limit;
        if (can_join(context, first, last, move)) {
            best = last;
            failed = limit + 1;
            failures = 0;
        } else if (failures++ == 0) {
            failed = last;
        }
    }
    while (best + 1 < failed && best < limit) {
        uint32_t middle = best + (failed - best) / 2;
        if (can_join(context, first, middle, move))
            best = middle;
        else
            failed = middle;
    }
    return best;
}

/* Returns whether it left out any waypoint. */
static bool leave_out_needless(const route_context *context)
{
    move_list *sparse = &context->route->stages[NAV_STAGE_SPARSE];
    uint32_t *origins = context->route->origins.items;
    uint32_t kept = 1;
    for (uint32_t i = 1; i < sparse->count; i++) {
        if (i + 1 < sparse->count &&
            can_join(context, origins[kept - 1], origins[i + 1], &sparse->items[i + 1]))
            continue;
        sparse->items[kept] = sparse->items[i];
        origins[kept++] = origins[i];
    }
    bool shorter = kept < sparse->count;
    sparse->count = kept;
    return shorter;
}

bool route_sparsen(const route_context *context)
{
    nav_route *route = context->route;
    const move_list *path = &route->stages[NAV_STAGE_PATH];
    move_list *sparse = &route->stages[NAV_STAGE_SPARSE];
    nav_move move = path->items[0];
    route->origins.count = 0;
    for (uint32_t origin = 0;; origin = reach_from(context, origin, &move)) {
        if (!ARRAY_PUSH(&route->allocator, &route->origins, origin) ||
            !ARRAY_PUSH(&route->allocator, sparse, move))
            return false;
        if (origin + 1 == path->count)
            break;
    }
    while (leave_out_needless(context))
        continue;
    return true;
}
