#include "nav/search/outside_search.h"

#include "nav/graph/outside/graph.h"

/* The lists that a trip points to. */
typedef struct {
    ARRAY(nav_vec3) targets;
    ARRAY(int32_t) numbers; /* of each target, in the search's own list */
    box_array obstacles;
    nav_vec3 shunned[2 * SHUNNED_LIMIT];
    move_array moves;
} trip_lists;

static bool describe_trip(const nav_search *search, trip_lists *lists, nav_trip *trip)
{
    bool room = true;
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
    room = room &&
           outside_list_solids(search->graph, overlay_solids(over, search->graph->who.world, &view),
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
                       .shunned_count = over->shunned_count};
    return room;
}

/* A pathfinder that thinks in cells stops at the centre of the target's. */
static void add_last_walk(const nav_search *search, move_array *moves)
{
    const mover *who = &search->graph->who;
    search_target target = search->targets.list.items[search->target];
    nav_stance last = moves->items[moves->count - 1].to;
    if (nav_distance(last.position, target.position) <= search->def.distance + CONTACT)
        return;
    target_set alone = search->targets;
    alone.list.items = &target;
    alone.list.count = 1;
    nav_vec3 end;
    if (targets_match(&alone, who, last, &end) == 0 && !same_place(end, last.position))
        moves->items[moves->count++] =
            (nav_move){{end, NAV_MODE_GROUND},
                       NAV_MOVE_WALK,
                       .cost = (nav_cost)level_cost(who, last.position, end)};
}

static nav_search_status ask(nav_search *search, trip_lists *lists)
{
    const nav_pathfinder *pathfinder = search->graph->pathfinder;
    nav_trip trip;
    if (!describe_trip(search, lists, &trip))
        return NAV_SEARCH_OUT_OF_MEMORY;
    nav_way way = pathfinder->route(pathfinder->user, &trip);
    move_array *moves = &lists->moves;
    if (!outside_path(search->graph, trip.from, way, moves))
        return NAV_SEARCH_OUT_OF_MEMORY;

    bool found = way.target >= 0 && (uint32_t)way.target < trip.target_count &&
                 nav_path_cost((nav_path){moves->items, moves->count}) <= search->cost_limit;
    search->target = found ? lists->numbers.items[way.target] : -1;
    search->met_solid = trip.obstacle_count > 0;
    if (found)
        add_last_walk(search, moves);
    if (!ARRAY_ASSIGN(&search->allocator, &search->path, moves->items, moves->count))
        return NAV_SEARCH_OUT_OF_MEMORY;
    return found ? NAV_SEARCH_FOUND : NAV_SEARCH_UNREACHABLE;
}

/* However long the pathfinder takes, its answer is one unit of work. */
static nav_search_status advance(nav_search *search, uint64_t until)
{
    if (search->expanded >= until)
        return NAV_SEARCH_RUNNING;
    search->expanded++;
    trip_lists lists = {0};
    nav_search_status status = ask(search, &lists);
    memory_free(&search->allocator, lists.targets.items);
    memory_free(&search->allocator, lists.numbers.items);
    memory_free(&search->allocator, lists.obstacles.items);
    memory_free(&search->allocator, lists.moves.items);
    return status;
}

/* Where a body can start from is for the pathfinder to say. */
static bool set_out(nav_search *search)
{
    search->method = &asking_method;
    search->start = outside_node(search->graph, search->def.from);
    search->entry = (nav_move){{search->def.from, NAV_MODE_GROUND}, .kind = NAV_MOVE_WALK};
    search->path.count = 0;
    search->status = search->start == NO_NODE ? NAV_SEARCH_OUT_OF_MEMORY : NAV_SEARCH_RUNNING;
    return true;
}

const search_method asking_method = {.set_out = set_out, .advance = advance};

/* The targets were surveyed for our stances, and the pathfinder may believe in others. */
static void open_target(const target_set *targets, search_target *target)
{
    target->between_stances = target->open && (target->between_stances || target->snapped);
    target->snapped = false;
    target->open = true;
    target->reach = target->between_stances ? 1 : targets->distance;
    target->ends = box_grow(box_of_point(target->position), target->reach + CONTACT,
                            targets->distance + CONTACT);
}

const search_method *outside_search_prepare(nav_search *search)
{
    target_set *targets = &search->targets;
    targets->all_listed = false;
    for (uint32_t i = 0; i < targets->list.count; i++)
        open_target(targets, &targets->list.items[i]);
    bool asks = search->graph->pathfinder->route && targets->list.count;
    return asks ? &asking_method : &best_first_method;
}
