#include "nav/route/route.h"

nav_route *nav_route_create(const nav_allocator *allocator)
{
    return pool_create(allocator, sizeof(nav_route));
}

void nav_route_destroy(nav_route *route)
{
    pool_destroy(route);
}

static void drop_packed(nav_route *route)
{
    memory_free(&route->allocator, route->packed.items);
    route->packed.items = NULL;
    route->packed.count = route->packed.capacity = 0;
}

bool route_pack(nav_route *route)
{
    move_list *path = &route->stages[NAV_STAGE_PATH];
    for (uint32_t i = 0; i < path->count; i++) {
        const nav_move *move = &path->items[i];
        if (is_action(move->kind) || (uint64_t)move->cost > UINT32_MAX || move->style > UINT16_MAX)
            return true;
    }
    if (!ARRAY_RESERVE(&route->allocator, &route->packed, path->count))
        return false;
    for (uint32_t i = 0; i < path->count; i++) {
        const nav_move *move = &path->items[i];
        route->packed.items[route->packed.count++] =
            (packed_move){move->to.position, (uint32_t)move->cost, (uint16_t)move->style,
                          (uint8_t)move->kind, (uint8_t)move->to.mode};
    }
    memory_free(&route->allocator, path->items);
    *path = (move_list){0};
    return true;
}

static void unpack(nav_route *route)
{
    move_list *path = &route->stages[NAV_STAGE_PATH];
    if (!ARRAY_RESERVE(&route->allocator, path, route->packed.count))
        return;
    for (path->count = 0; path->count < route->packed.count; path->count++)
        path->items[path->count] = route_path_move(route, path->count);
    drop_packed(route);
}

/* It leaves the later stages empty. The path may be one of those. */
static bool set_first_stage(nav_route *route, nav_path path)
{
    if (!ARRAY_ASSIGN(&route->allocator, &route->stages[NAV_STAGE_PATH], path.moves, path.count))
        return false;
    drop_packed(route);
    route->stages[NAV_STAGE_SPARSE].count = route->stages[NAV_STAGE_WIDENED].count = 0;
    route->obstacles_met = 0;
    route->has_actions = path_next_action(path, 0) < path.count;
    return true;
}

bool route_repeat_stage(nav_route *route, nav_stage stage)
{
    const move_list *before = &route->stages[stage - 1];
    return ARRAY_ASSIGN(&route->allocator, &route->stages[stage], before->items, before->count);
}

bool route_set_path(nav_route *route, nav_path path)
{
    if (!set_first_stage(route, path) ||
        !ARRAY_RESERVE(&route->allocator, &route->origins, path.count))
        return false;
    for (uint32_t i = 0; i < path.count; i++)
        route->origins.items[i] = i;
    return route_repeat_stage(route, NAV_STAGE_SPARSE) &&
           route_repeat_stage(route, NAV_STAGE_WIDENED);
}

bool route_smooth(const route_context *context, nav_path path)
{
    const nav_graph *graph = context->graph;
    nav_smoothing smoothing = graph->mover.model.smoothing;
    bool built = path.count > 2 && smoothing != NAV_SMOOTHING_NONE
                     ? set_first_stage(context->route, path) && route_sparsen(context) &&
                           route_widen(context)
                     : route_set_path(context->route, path);
    bool bends = graph->kind->cuts_corners && smoothing == NAV_SMOOTHING_SWEPT;
    return built && (!bends || route_bend(context));
}

bool path_is_valid(nav_path path)
{
    for (uint32_t i = 0; i < path.count; i++) {
        const nav_move *move = &path.moves[i];
        if (!vec_in_world(move->to.position) ||
            (is_action(move->kind) && !action_is_valid(move->action)))
            return false;
    }
    return true;
}

nav_error nav_route_build_with_caution(nav_route *route, nav_graph *graph, nav_path path,
                                       nav_caution caution)
{
    if (!path_is_valid(path) || !caution_is_valid(&caution))
        return NAV_ERROR_ARGUMENT;
    graph_refresh(graph);
    bool built = route_smooth(&(route_context){route, graph, NULL, .caution = caution}, path);
    return built ? NAV_OK : NAV_ERROR_MEMORY;
}

nav_error nav_route_build(nav_route *route, nav_graph *graph, nav_path path)
{
    return nav_route_build_with_caution(route, graph, path, nav_caution_defaults());
}

nav_path nav_route_stage(const nav_route *route, nav_stage stage)
{
    if (stage >= NAV_STAGE_COUNT)
        return (nav_path){0};
    if (stage == NAV_STAGE_PATH && route->packed.count)
        unpack((nav_route *)route);
    return (nav_path){route->stages[stage].items, route->stages[stage].count};
}
