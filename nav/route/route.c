#include "nav/route/route.h"

nav_route *nav_route_create(const nav_allocator *allocator)
{
    return pool_create(allocator, sizeof(nav_route));
}

void nav_route_destroy(nav_route *route)
{
    pool_destroy(route);
}

bool route_set_path(nav_route *route, nav_path path)
{
    for (size_t i = 0; i < COUNT_OF(route->stages); i++) {
        if (!ARRAY_ASSIGN(&route->allocator, &route->stages[i], path.moves, path.count))
            return false;
        path.moves = route->stages[i].items; /* it may have been one of the stages that follow */
    }
    if (!ARRAY_RESERVE(&route->allocator, &route->origins, path.count))
        return false;
    for (uint32_t i = 0; i < path.count; i++)
        route->origins.items[i] = i;
    route->obstacles_met = 0;
    route->has_actions = path_next_action(path, 0) < path.count;
    return true;
}

bool route_smooth(const route_context *context)
{
    const nav_graph *graph = context->graph;
    nav_smoothing smoothing = graph->mover.model.smoothing;
    if (context->route->stages[NAV_STAGE_PATH].count > 2 && smoothing != NAV_SMOOTHING_NONE) {
        route_sparsen(context);
        route_widen(context);
    }
    return !(graph->kind->cuts_corners && smoothing == NAV_SMOOTHING_SWEPT) || route_bend(context);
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
    bool built = route_set_path(route, path) &&
                 route_smooth(&(route_context){route, graph, NULL, .caution = caution});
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
    return (nav_path){route->stages[stage].items, route->stages[stage].count};
}
