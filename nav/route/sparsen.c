/* Sparse waypoints: as few as the validator will pass. */
#include "nav/route/route.h"

enum { FAILURE_LIMIT = 6 }; /* in a row */

static bool can_join(const route_context *context, uint32_t first, uint32_t last,
                     nav_move *shortcut)
{
    const nav_move *path = context->route->stages[NAV_STAGE_PATH].items;
    return shortcut_is_valid(context, first, last, path[first].to.position, path[last].to.position,
                             shortcut);
}

static uint32_t next_to_try(uint32_t first, uint32_t last, uint32_t limit)
{
    last += 1 + (last - first) / 4;
    return last < limit ? last : limit;
}

/* Tries ever further, and goes on past a few failures, since a tree that is in the way of one line
 * is often beside the next. Of each few it tries the furthest first, which mostly spares it the
 * rest. Then it closes in on the last that works. */
static uint32_t reach_from(const route_context *context, uint32_t first, nav_move *move)
{
    const move_list *path = &context->route->stages[NAV_STAGE_PATH];
    uint32_t limit = first;
    while (limit + 1 < path->count && move_can_be_skipped(context, limit + 1))
        limit++;

    uint32_t best = first + 1;
    *move = path->items[best];
    for (uint32_t last = best, failures = 0; last < limit && failures < FAILURE_LIMIT;) {
        uint32_t ends[FAILURE_LIMIT], count = 0;
        while (last < limit && failures + count < FAILURE_LIMIT)
            ends[count++] = last = next_to_try(first, last, limit);
        uint32_t good = count;
        while (good > 0 && !can_join(context, first, ends[good - 1], move))
            good--;
        best = good ? ends[good - 1] : best;
        failures = good ? count - good : FAILURE_LIMIT;
    }
    uint32_t failed = next_to_try(first, best, limit);
    while (best + 1 < failed) {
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
