#include "nav/crowd/guide.h"

#include "nav/graph/surfaces/bake.h"

#define HASTE                                                                                      \
    1.5 /* a coarse guide overestimates, or the tolls would spread it over the whole jam */

void guide_destroy(const nav_allocator *allocator, guide *map)
{
    if (!map)
        return;
    memory_free(allocator, map->records.items);
    memory_free(allocator, map->by_place.slots);
    memory_free(allocator, map->open.items);
    memory_free(allocator, map);
}

void guide_restart(guide *map, nav_graph *graph, lattice *coarse, nav_vec3 focus)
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
    const mover *who = &map->graph->who;
    return (nav_cost)(least_level_cost(who, position, map->focus) * who->least_multiplier *
                      (map->coarse ? HASTE : 1));
}

static guide_record *spot_of(const guide *map, uint32_t place)
{
    uint32_t index = table_find(&map->by_place, place);
    return index == NO_INDEX ? NULL : &map->records.items[index];
}

static bool improves(const guide_record *spot, nav_cost cost)
{
    return !spot || (cost < spot->cost && !spot->closed);
}

/* `spot` is what it has for the place so far, or NULL. */
static void offer(guide *map, const guide_costs *terms, guide_record *spot, guide_record way,
                  nav_vec3 onward)
{
    nav_graph *graph = map->graph;
    nav_vec3 position = position_of(map, way.place);
    uint32_t index = spot ? (uint32_t)(spot - map->records.items) : map->records.count;
    way.length += (float)nav_distance(position, onward);
    way.toll =
        spot ? spot->toll
             : terms->toll_at(terms->context, way.place, vec_unit(vec_level(position, onward)));
    if (spot)
        *spot = way;
    graph_allocated(graph,
                    (spot || (ARRAY_PUSH(&graph->allocator, &map->records, way) &&
                              table_insert(&graph->allocator, &map->by_place, way.place, index))) &&
                        heap_push(&graph->allocator, &map->open,
                                  (heap_entry){way.cost + estimate(map, position), index}));
}

static corner_set places_near(const guide *map, node_id node)
{
    return map->coarse ? lattice_corners(map->coarse, node) : (corner_set){{node}, 1};
}

void guide_add_goal(guide *map, const guide_costs *terms, node_id node)
{
    corner_set near = places_near(map, node);
    const uint32_t *places = near.places;
    nav_vec3 goal = graph_stance(map->graph, node).position;
    map->goal = node;
    for (uint32_t i = 0; i < near.count; i++) {
        nav_cost cost = (nav_cost)level_cost(&map->graph->who, position_of(map, places[i]), goal);
        if (!spot_of(map, places[i]))
            offer(map, terms, NULL, (guide_record){places[i], NO_INDEX, .cost = cost}, goal);
    }
}

static void expand_node(guide *map, guide_costs *terms, uint32_t index)
{
    guide_record from = map->records.items[index];
    nav_vec3 here = position_of(map, from.place);
    edge_list edges = graph_predecessors(map->graph, from.place);
    for (uint32_t i = 0; i < edges.count; i++) {
        const graph_edge *edge = &edges.items[i];
        guide_record *spot = spot_of(map, edge->to);
        if (!improves(spot, from.cost + from.toll + edge->cost))
            continue;
        nav_cost weight = overlay_cost(&terms->costs, from.place, *edge, GRAPH_BACKWARD);
        nav_cost cost = from.cost + from.toll + weight;
        if (weight != COST_BARRED && improves(spot, cost))
            offer(map, terms, spot, (guide_record){edge->to, index, cost, .length = from.length},
                  here);
    }
}

static void expand_junction(guide *map, const guide_costs *terms, uint32_t index)
{
    guide_record from = map->records.items[index];
    nav_vec3 here = position_of(map, from.place);
    for (int direction = 0; direction < NAV_BAKE_DIRECTIONS; direction++) {
        uint32_t place = lattice_beyond(map->coarse, from.place, direction);
        if (place == NO_INDEX)
            continue;
        guide_record *spot = spot_of(map, place);
        nav_cost cost = from.cost + from.toll + map->coarse->costs[direction % 2];
        if (direction % 2 && improves(spot, cost))
            cost += terms->toll_past(terms->context, from.place, direction);
        if (improves(spot, cost))
            offer(map, terms, spot, (guide_record){place, index, cost, .length = from.length},
                  here);
    }
}

/* ---- Reading ---- */

static node_id node_of(const guide *map, uint32_t place)
{
    return map->coarse ? map->coarse->junctions.items[place].node : place;
}

guide_reading guide_read_place(const guide *map, uint32_t place)
{
    const guide_record *spot = spot_of(map, place);
    if (!spot)
        return (guide_reading){.next = NO_NODE};
    guide_reading way = {true, spot->cost, spot->toll, spot->length, NO_NODE};
    if (spot->parent != NO_INDEX)
        way.next = node_of(map, map->records.items[spot->parent].place);
    else if (spot->cost > 0)
        way.next = map->goal;
    return way;
}

/* A node, and the places by which the guide may know it. */
typedef struct {
    node_id node;
    nav_vec3 position;
    corner_set near;
    bool is_a_place, is_by_beacon;
} vicinity;

static vicinity locate(const guide *map, node_id node)
{
    corner_set near = places_near(map, node);
    return (vicinity){node, graph_stance(map->graph, node).position, near,
                      .is_a_place = near.count == 1 && node_of(map, near.places[0]) == node,
                      .is_by_beacon = map->coarse && map->goal != NO_NODE &&
                                      lattice_is_short_walk(map->coarse, node, map->goal)};
}

static guide_reading walk_to(const guide *map, const vicinity *from, node_id node,
                             guide_reading onward)
{
    nav_vec3 to = map->coarse->points[node].position;
    nav_cost cost = (nav_cost)level_cost(&map->graph->who, from->position, to);
    return (guide_reading){onward.known, cost + onward.cost + onward.toll, 0,
                           nav_distance(from->position, to) + onward.length,
                           node == from->node ? NO_NODE : node};
}

static guide_reading read_at(const guide *map, const vicinity *at)
{
    if (at->is_a_place)
        return guide_read_place(map, at->near.places[0]);
    if (at->is_by_beacon)
        return walk_to(map, at, map->goal, (guide_reading){.known = true});
    guide_reading best = {.next = NO_NODE};
    for (uint32_t i = 0; i < at->near.count; i++) {
        guide_reading way = walk_to(map, at, node_of(map, at->near.places[i]),
                                    guide_read_place(map, at->near.places[i]));
        if (way.known && (!best.known || way.cost < best.cost))
            best = way;
    }
    return best;
}

guide_reading guide_read(const guide *map, node_id node)
{
    if (!map->coarse || node == NO_NODE)
        return guide_read_place(map, node);
    uint32_t place = lattice_find(map->coarse, node);
    if (place != NO_INDEX)
        return guide_read_place(map, place);
    vicinity at = locate(map, node);
    return read_at(map, &at);
}

/* ---- Spreading ---- */

static bool has_open(guide *map)
{
    while (map->open.count && map->records.items[map->open.items[0].item].closed)
        heap_pop(&map->open);
    return map->open.count > 0;
}

guide_outcome guide_advance(guide *map, guide_costs *terms, node_id node, nav_cost slack,
                            uint32_t spot_limit, uint64_t *budget)
{
    vicinity at = locate(map, node);
    nav_cost margin = estimate(map, at.position) + slack;
    for (; !map->graph->who.out_of_memory; --*budget) {
        guide_reading way = read_at(map, &at);
        bool can_go_on = at.near.count && has_open(map) && map->records.count <= spot_limit;
        if (!can_go_on)
            return way.known ? GUIDE_COVERS : GUIDE_EXHAUSTED;
        if (way.known && map->open.items[0].key > way.cost + margin)
            return GUIDE_COVERS;
        if (!*budget)
            break;
        uint32_t index = heap_pop(&map->open).item;
        map->records.items[index].closed = true;
        if (map->coarse)
            expand_junction(map, terms, index);
        else
            expand_node(map, terms, index);
    }
    return GUIDE_UNFINISHED;
}
