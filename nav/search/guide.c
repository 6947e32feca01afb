#include "nav/search/guide.h"

#include "nav/search/relax.h"

void guide_restart(guide *map, nav_graph *graph, nav_vec3 focus, double greed)
{
    map->greed = greed;
    map->graph = graph;
    map->focus = focus;
    map->readings.count = map->open.count = 0;
    table_clear(&map->by_node);
}

guide_reading guide_read(const guide *map, node_id node)
{
    uint32_t index = table_find(&map->by_node, node);
    return index == NO_INDEX ? (guide_reading){.next = NO_NODE} : map->readings.items[index];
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

static bool improves(void *run, node_id node, nav_cost cost)
{
    guide_reading way = guide_read(((const guide_run *)run)->map, node);
    return !way.known || (cost < way.cost && !way.closed);
}

static bool offer(void *context, node_id node, node_id next, nav_cost cost)
{
    const guide_run *run = context;
    guide *map = run->map;
    const nav_allocator *allocator = &map->allocator;
    nav_vec3 position = graph_stance(map->graph, node).position;
    uint32_t index = table_find(&map->by_node, node);
    if (index == NO_INDEX) {
        index = map->readings.count;
        nav_vec3 heading = vec_unit(vec_level(position, run->position));
        guide_reading fresh = {true, .node = node,
                               .toll = run->costs->toll_at(run->costs->context, node, heading)};
        if (!ARRAY_PUSH(allocator, &map->readings, fresh) ||
            !table_insert(allocator, &map->by_node, node, index))
            return graph_allocated(map->graph, false);
    }
    guide_reading *way = &map->readings.items[index];
    way->next = next;
    way->cost = cost;
    way->length = run->length + nav_distance(position, run->position);
    heap_entry entry = {cost + estimate(map, position), .item = index};
    return graph_allocated(map->graph, heap_push(allocator, &map->open, entry));
}

void guide_add_goal(guide *map, guide_costs *costs, node_id node)
{
    guide_run goal = {map, costs, .position = graph_stance(map->graph, node).position};
    if (!guide_read(map, node).known)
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
    guide_reading way = guide_read(run->map, run->node);
    return run->map->readings.count > run->node_limit ||
           (way.known && best.priority > way.cost + run->margin);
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
    return guide_read(map, node).known ? GUIDE_COVERS : GUIDE_EXHAUSTED;
}
