#include "nav/search/guide.h"

#include "nav/search/relax.h"

enum { FIRST_SLOTS = 256 };

const guide_reading UNKNOWN_WAY = {.next = NO_NODE};

guide *guide_create(const nav_allocator *allocator, nav_graph *graph, nav_vec3 focus, double greed)
{
    guide *map = pool_create(allocator, sizeof *map);
    if (map)
        *map = (guide){map->allocator, graph, focus, .greed = greed};
    return map;
}

/* For one more reading. False when memory runs out. */
static bool make_room(guide *map)
{
    uint32_t count = map->readings.count;
    if (count >= map->mask / 2) {
        uint32_t size = map->slots ? 2 * (map->mask + 1) : FIRST_SLOTS;
        uint32_t *slots = memory_zeroed(&map->allocator, size * sizeof *slots);
        if (!slots)
            return false;
        memory_free(&map->allocator, map->slots);
        map->slots = slots;
        map->mask = size - 1;
        for (uint32_t i = 0; i < count; i++)
            *guide_slot(map, map->readings.items[i].node) = i + 1;
    }
    return ARRAY_RESERVE(&map->allocator, &map->readings, count + 1);
}

static nav_cost estimate(const guide *map, nav_vec3 position)
{
    const mover *who = &map->graph->mover;
    return (nav_cost)(least_level_cost(who, position, map->focus) * who->least_multiplier *
                      map->greed);
}

typedef struct {
    guide *map;
    guide_costs *costs;
    nav_vec3 position; /* of the node that ways are being offered to go by */
    double length;

    node_id node;    /* that it is to cover */
    nav_cost margin; /* of priority past that node's cost, up to which it goes on */
    uint32_t node_limit;
    uint64_t work;
} guide_run;

static inline bool improves(void *run, node_id node, nav_cost cost)
{
    const guide_reading *way = guide_read(((const guide_run *)run)->map, node);
    return !way->known || (cost < way->cost && !way->closed);
}

static bool offer(void *context, node_id node, node_id next, nav_cost cost)
{
    const guide_run *run = context;
    guide *map = run->map;
    if (!graph_allocated(map->graph, make_room(map)))
        return false;
    nav_vec3 position = graph_stance(map->graph, node).position;
    uint32_t *slot = guide_slot(map, node);
    if (!*slot) {
        nav_vec3 heading = vec_unit(vec_level(position, run->position));
        nav_cost toll = run->costs->toll_at(run->costs->context, position, heading);
        map->readings.items[map->readings.count] = (guide_reading){
            .node = node, .toll = toll < INT32_MAX ? (int32_t)toll : INT32_MAX, .known = true};
        *slot = ++map->readings.count;
    }
    guide_reading *way = &map->readings.items[*slot - 1];
    way->next = next;
    way->cost = cost;
    way->length = run->length + nav_distance(position, run->position);
    heap_entry entry = {cost + estimate(map, position), .item = *slot - 1};
    return graph_allocated(map->graph, heap_push(&map->allocator, &map->open, entry));
}

void guide_add_goal(guide *map, guide_costs *costs, node_id node)
{
    guide_run goal = {map, costs, .position = graph_stance(map->graph, node).position};
    if (!guide_read(map, node)->known)
        offer(&goal, node, NO_NODE, 0);
}

static bool expand(void *context, open_entry entry)
{
    guide_run *run = context;
    guide_reading *from = &run->map->readings.items[entry.item];
    run->position = graph_stance(run->map->graph, from->node).position;
    run->length = from->length;
    NAV_ASSERT(!from->closed);
    from->closed = true;
    run->work++;
    relax_edges((relaxer){improves, offer, run, .direction = GRAPH_BACKWARD}, &run->costs->edges,
                from->node, from->cost + from->toll);
    return !run->map->graph->mover.out_of_memory;
}

static bool is_stale(void *context, open_entry entry)
{
    return ((const guide_run *)context)->map->readings.items[entry.item].closed;
}

static bool is_done(void *context, open_entry best)
{
    const guide_run *run = context;
    const guide_reading *way = guide_read(run->map, run->node);
    return run->map->readings.count > run->node_limit ||
           (way->known && best.priority > way->cost + run->margin);
}

guide_outcome guide_advance(guide *map, guide_costs *costs, node_id node, nav_cost slack,
                            uint32_t node_limit, uint64_t *budget)
{
    guide_run run = {map, costs, .node = node, .node_limit = node_limit,
                     .margin = estimate(map, graph_stance(map->graph, node).position) + slack};
    best_first search = {HEAP_LIST(&map->open), is_stale, is_done, expand, &run};
    nav_search_status status = best_first_run(search, NAV_COST_UNLIMITED, &run.work, *budget);
    *budget -= run.work;
    if (status == NAV_SEARCH_RUNNING || map->graph->mover.out_of_memory)
        return GUIDE_UNFINISHED;
    return guide_read(map, node)->known ? GUIDE_COVERS : GUIDE_EXHAUSTED;
}
