/* Asking an outside pathfinder for the whole route at once. */
#include "nav/graph/outside/graph.h"
#include "nav/search/method.h"

/* The lists that a trip points to. */
typedef struct {
    ARRAY(nav_vec3) targets;
    ARRAY(int32_t) numbers; /* of each target, in the search's own list */
    box_array obstacles;
    nav_vec3 shunned[2 * SHUNNED_LIMIT];
} trip_lists;

static bool describe_trip(const nav_search *search, trip_lists *lists, nav_trip *trip)
{
    bool room = true;
    lists->targets.count = lists->numbers.count = 0;
    for (uint32_t i = 0; room && i < search->targets.list.count; i++) {
        const search_target *target = &search->targets.list.items[i];
        room =
            !target->open || (ARRAY_PUSH(&search->allocator, &lists->targets, target->position) &&
                              ARRAY_PUSH(&search->allocator, &lists->numbers, (int32_t)i));
    }
    const overlay *over = &search->over;
    for (size_t i = 0; i < over->shunned_count; i++) {
        lists->shunned[2 * i] = over->shunned[i].from;
        lists->shunned[2 * i + 1] = over->shunned[i].to;
    }
    world_view view;
    room = room && outside_list_solids(search->graph, &search->allocator,
                                       overlay_solids(over, search->graph->mover.world, &view),
                                       &lists->obstacles);
    *trip = (nav_trip){.from = search->def.from,
                       .targets = lists->targets.items,
                       .target_count = lists->targets.count,
                       .distance = search->def.distance,
                       .require_sight = search->def.require_sight,
                       .partial = search->def.partial,
                       .choosing = search->def.algorithm == NAV_ALGORITHM_DIJKSTRA ||
                                   lists->targets.count > 1,
                       .avoid_threats = over->caution.active == NAV_THREATS_FORBIDDEN,
                       .obstacles = lists->obstacles.items,
                       .obstacle_count = lists->obstacles.count,
                       .shunned = lists->shunned,
                       .shunned_count = over->shunned_count,
                       .blocks_used = search->def.vitals.blocks};
    return room;
}

/* A pathfinder that thinks in cells stops at the centre of the target's. */
static void add_last_walk(nav_search *search)
{
    const search_target *target = &search->targets.list.items[search->target];
    nav_stance last = search->path.items[search->path.count - 1].to;
    nav_vec3 end;
    if (nav_distance(last.position, target->position) > search->def.distance + CONTACT &&
        targets_serves(&search->targets, last, target, &end))
        search_add_last_walk(search, end);
}

/* However long the pathfinder takes, its answer is one unit of work. */
static nav_search_status advance(nav_search *search, uint64_t until)
{
    if (search->expanded >= until)
        return NAV_SEARCH_RUNNING;
    search->expanded++;
    trip_lists *lists = search->state;
    const nav_pathfinder *pathfinder = search->graph->pathfinder;
    nav_trip trip;
    if (!describe_trip(search, lists, &trip))
        return NAV_SEARCH_OUT_OF_MEMORY;
    nav_way way = pathfinder->route(pathfinder->user, &trip);
    move_list *path = &search->path;
    if (!outside_path(search->graph, &search->allocator, trip.from, way, path))
        return NAV_SEARCH_OUT_OF_MEMORY;

    bool found = way.target >= 0 && (uint32_t)way.target < trip.target_count &&
                 nav_path_cost((nav_path){path->items, path->count}) <= search->cost_limit;
    search->target = found ? lists->numbers.items[way.target] : -1;
    search->met_solid = trip.obstacle_count > 0;
    if (found)
        add_last_walk(search);
    return found ? NAV_SEARCH_FOUND : NAV_SEARCH_UNREACHABLE;
}

/* Where a body can start from is for the pathfinder to say. */
static nav_search_status begin(nav_search *search)
{
    search->start = outside_node(search->graph, search->def.from);
    search->entry = (nav_move){{search->def.from, NAV_MODE_GROUND}, .kind = NAV_MOVE_WALK};
    search->path.count = 0;
    return running_if(search->start != NO_NODE);
}

static bool serves(const nav_search *search)
{
    return search->graph->pathfinder && search->graph->pathfinder->route;
}

const search_method whole_route_method = {.algorithms = UINT32_MAX,
                                          .serves = serves,
                                          .state_size = sizeof(trip_lists),
                                          .begin = begin,
                                          .advance = advance,
                                          .makes_own_path = true};
