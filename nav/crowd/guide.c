#include "nav/crowd/guide.h"

#include "nav/search/relax.h"

/* A coarse guide overestimates, or the tolls would spread it over the whole jam. */
#define COARSE_HEURISTIC_WEIGHT 1.5

void guide_restart(guide *map, nav_graph *graph, coarse_graph *coarse, nav_vec3 focus)
{
    map->graph = graph;
    map->coarse = coarse;
    map->goal = NO_NODE;
    map->focus = focus;
    map->records.count = map->open.count = 0;
    table_clear(&map->by_place);
}

static nav_vec3 position_of(const guide *map, uint32_t place)
{
    return map->coarse ? map->coarse->junctions.items[place].position
                       : graph_stance(map->graph, place).position;
}

static nav_cost estimate(const guide *map, nav_vec3 position)
{
    const mover *who = &map->graph->mover;
    return (nav_cost)(least_level_cost(who, position, map->focus) * who->least_multiplier *
                      (map->coarse ? COARSE_HEURISTIC_WEIGHT : 1));
}

static guide_record *record_of(const guide *map, uint32_t place)
{
    uint32_t index = table_find(&map->by_place, place);
    return index == NO_INDEX ? NULL : &map->records.items[index];
}

static bool improves(const guide_record *record, nav_cost cost)
{
    return !record || (cost < record->cost && !record->closed);
}

typedef struct {
    guide *map;
    guide_costs *costs;

    /* The place that ways are being offered to go by. */
    uint32_t record; /* NO_INDEX at a goal */
    nav_vec3 position;
    float length;

    node_id node; /* that it is to cover */
    corner_set near;
    guide_reading reading; /* there, so far */
    nav_cost margin;       /* of priority past that reading's cost, up to which it goes on */
    uint32_t record_limit;
    uint64_t work;
} guide_run;

static bool improves_on(void *run, uint32_t place, nav_cost cost)
{
    return improves(record_of(((const guide_run *)run)->map, place), cost);
}

static bool offer(void *context, uint32_t place, uint32_t next_node, nav_cost cost)
{
    (void)next_node;
    const guide_run *run = context;
    guide *map = run->map;
    const nav_allocator *allocator = &map->allocator;
    nav_vec3 position = position_of(map, place);
    uint32_t index = table_find(&map->by_place, place);
    if (index == NO_INDEX) {
        index = map->records.count;
        nav_vec3 heading = vec_unit(vec_level(position, run->position));
        guide_record fresh = {place,
                              .toll = run->costs->toll_at(run->costs->context, place, heading)};
        if (!ARRAY_PUSH(allocator, &map->records, fresh) ||
            !table_insert(allocator, &map->by_place, place, index))
            return graph_allocated(map->graph, false);
    }
    guide_record *record = &map->records.items[index];
    record->parent = run->record;
    record->cost = cost;
    record->length = run->length + (float)nav_distance(position, run->position);
    heap_entry entry = {cost + estimate(map, position), .item = index};
    return graph_allocated(map->graph, heap_push(allocator, &map->open, entry));
}

static corner_set places_near(const guide *map, node_id node)
{
    return map->coarse ? coarse_corners(map->coarse, node) : (corner_set){{node}, 1};
}

void guide_add_goal(guide *map, guide_costs *costs, node_id node)
{
    corner_set near = places_near(map, node);
    guide_run goal = {map, costs, NO_INDEX, .position = graph_stance(map->graph, node).position};
    map->goal = node;
    for (const uint32_t *place = near.places; place < near.places + near.count; place++) {
        if (table_find(&map->by_place, *place) == NO_INDEX)
            offer(
                &goal, *place, node,
                (nav_cost)level_cost(&map->graph->mover, position_of(map, *place), goal.position));
    }
}

/* ---- Reading ---- */

static node_id node_of(const guide *map, uint32_t place)
{
    return map->coarse ? map->coarse->junctions.items[place].node : place;
}

guide_reading guide_read_place(const guide *map, uint32_t place)
{
    const guide_record *record = record_of(map, place);
    if (!record)
        return (guide_reading){.next = NO_NODE};
    guide_reading way = {true, record->cost, record->toll, record->length, NO_NODE};
    if (record->parent != NO_INDEX)
        way.next = node_of(map, map->records.items[record->parent].place);
    else if (record->cost > 0)
        way.next = map->goal;
    return way;
}

/* For a node of a coarse guide that is no junction: by a walk to another, and `onward` from there.
 */
static guide_reading walk_to(const guide *map, node_id from, node_id to, guide_reading onward)
{
    nav_vec3 start = map->coarse->points[from].position, end = map->coarse->points[to].position;
    nav_cost cost = (nav_cost)level_cost(&map->graph->mover, start, end);
    return (guide_reading){onward.known, cost + onward.cost + onward.toll, 0,
                           nav_distance(start, end) + onward.length, to == from ? NO_NODE : to};
}

static guide_reading read_near(const guide *map, node_id node, const corner_set *near)
{
    if (near->count == 1 && node_of(map, near->places[0]) == node)
        return guide_read_place(map, near->places[0]);
    if (map->goal != NO_NODE && coarse_is_short_walk(map->coarse, node, map->goal))
        return walk_to(map, node, map->goal, (guide_reading){.known = true});
    guide_reading best = {.next = NO_NODE};
    for (const uint32_t *place = near->places; place < near->places + near->count; place++) {
        guide_reading way = walk_to(map, node, node_of(map, *place), guide_read_place(map, *place));
        if (way.known && (!best.known || way.cost < best.cost))
            best = way;
    }
    return best;
}

guide_reading guide_read(const guide *map, node_id node)
{
    if (!map->coarse || node == NO_NODE)
        return guide_read_place(map, node);
    corner_set near = coarse_corners(map->coarse, node);
    return read_near(map, node, &near);
}

/* ---- Searching ---- */

static void expand_junction(guide_run *run, uint32_t from, nav_cost so_far)
{
    coarse_graph *coarse = run->map->coarse;
    for (int direction = 0; direction < COARSE_DIRECTIONS; direction++) {
        uint32_t place = coarse_beyond(coarse, from, direction);
        if (place == NO_INDEX)
            continue;
        const guide_record *record = record_of(run->map, place);
        nav_cost cost = so_far + coarse->costs[direction % 2];
        if (direction % 2 && improves(record, cost))
            cost += run->costs->toll_past(run->costs->context, from, direction);
        if (improves(record, cost))
            offer(run, place, from, cost);
    }
}

static bool expand(void *context, open_entry entry)
{
    guide_run *run = context;
    guide_record *from = &run->map->records.items[entry.item];
    run->record = entry.item;
    run->position = position_of(run->map, from->place);
    run->length = from->length;
    NAV_ASSERT(!from->closed);
    from->closed = true;
    run->work++;
    if (run->map->coarse)
        expand_junction(run, from->place, from->cost + from->toll);
    else
        relax_edges((relaxer){improves_on, offer, run, .direction = GRAPH_BACKWARD},
                    &run->costs->edges, from->place, from->cost + from->toll);
    run->reading = read_near(run->map, run->node, &run->near);
    return !run->map->graph->mover.out_of_memory;
}

static bool is_stale(void *context, open_entry entry)
{
    return ((const guide_run *)context)->map->records.items[entry.item].closed;
}

static bool is_done(void *context, open_entry best)
{
    const guide_run *run = context;
    return !run->near.count || run->map->records.count > run->record_limit ||
           (run->reading.known && best.priority > run->reading.cost + run->margin);
}

guide_outcome guide_advance(guide *map, guide_costs *costs, node_id node, nav_cost slack,
                            uint32_t record_limit, uint64_t *budget)
{
    guide_run run = {map, costs, .node = node, places_near(map, node),
                     .record_limit = record_limit};
    run.reading = read_near(map, node, &run.near);
    run.margin = estimate(map, graph_stance(map->graph, node).position) + slack;
    best_first search = {HEAP_LIST(&map->open), is_stale, is_done, expand, &run};
    nav_search_status status = best_first_run(search, NAV_COST_UNLIMITED, &run.work, *budget);
    *budget -= run.work;
    if (status == NAV_SEARCH_RUNNING || map->graph->mover.out_of_memory)
        return GUIDE_UNFINISHED;
    return run.reading.known ? GUIDE_COVERS : GUIDE_EXHAUSTED;
}
