/* Finding the chokepoints: each is an unbroken stretch of the border between two areas. */
#include "nav/graph/areas/area_map.h"

/* In cells along a chokepoint. One that is short has a single portal, in its middle. */
enum { PORTAL_SPACING = 14, SHORT_CHOKEPOINT = 2 };

/* A step from a cell into an area with a higher number. */
typedef struct {
    node_id from, to;
    uint32_t walk;  /* the number of the last walk_along that came by, or 0 */
    uint32_t depth; /* in steps from where that began */
} transition;

typedef struct {
    const nav_graph *graph;
    area_map *map;
    ARRAY(transition) transitions;
    index_table by_start;   /* by `from` and the area of `to` */
    ARRAY(uint32_t) walked; /* the transitions of the last walk */
    uint32_t walks;
} border_scan;

static uint64_t transition_key(node_id from, uint32_t into)
{
    return (uint64_t)into << 32 | from;
}

static bool note_transition(border_scan *scan, node_id a, node_id b)
{
    const nav_allocator *allocator = &scan->map->allocator;
    const uint32_t *area_of = scan->map->area_of;
    if (area_of[a] == area_of[b] || area_of[a] == NAV_NO_AREA || area_of[b] == NAV_NO_AREA)
        return true;
    transition step = area_of[a] < area_of[b] ? (transition){a, .to = b} : (transition){b, .to = a};
    uint64_t key = transition_key(step.from, area_of[step.to]);
    return table_find(&scan->by_start, key) != NO_INDEX ||
           (table_insert(allocator, &scan->by_start, key, scan->transitions.count) &&
            ARRAY_PUSH(allocator, &scan->transitions, step));
}

/* Lists the transitions of one chokepoint, from the nearest to `first`. Returns the furthest. */
static uint32_t walk_along(border_scan *scan, uint32_t first)
{
    const uint32_t *area_of = scan->map->area_of;
    transition *transitions = scan->transitions.items;
    transitions[first].walk = ++scan->walks;
    transitions[first].depth = 0;
    scan->walked.items[0] = first;
    scan->walked.count = 1;
    for (uint32_t i = 0; i < scan->walked.count; i++) {
        const transition *here = &transitions[scan->walked.items[i]];
        cell_range around = grid_around(scan->graph, grid_cell_of(scan->graph, here->from));
        FOR_CELLS (cell, around) {
            node_id node = grid_node_of(scan->graph, cell.x, cell.z);
            uint32_t next = table_find(&scan->by_start, transition_key(node, area_of[here->to]));
            if (next == NO_INDEX || area_of[node] != area_of[here->from] ||
                transitions[next].walk == scan->walks)
                continue;
            transitions[next].walk = scan->walks;
            transitions[next].depth = here->depth + 1;
            scan->walked.items[scan->walked.count++] = next;
        }
    }
    return scan->walked.items[scan->walked.count - 1];
}

static nav_vec3 position_of(const border_scan *scan, const transition *step)
{
    return graph_stance(scan->graph, step->from).position;
}

static bool add_chokepoint(border_scan *scan, uint32_t any, node_list *portals)
{
    const nav_allocator *allocator = &scan->map->allocator;
    area_map *map = scan->map;
    uint32_t start = walk_along(scan, any);
    const transition *first = &scan->transitions.items[start];
    const transition *last = &scan->transitions.items[walk_along(scan, start)];
    nav_chokepoint found = {{map->area_of[first->from], map->area_of[first->to]},
                            .width =
                                nav_distance(position_of(scan, first), position_of(scan, last)) + 1,
                            .cell_count = scan->walked.count};
    bool is_short = last->depth <= SHORT_CHOKEPOINT;
    uint32_t gaps = (last->depth + PORTAL_SPACING - 1) / PORTAL_SPACING;
    uint32_t placed = 0;
    bool room = true;
    for (uint32_t i = 0; i < scan->walked.count; i++) {
        const transition *step = &scan->transitions.items[scan->walked.items[i]];
        if (step->depth == last->depth / 2)
            found.middle = position_of(scan, step);
        if (is_short ? !placed && step->depth == last->depth / 2
                     : step->depth == placed * last->depth / gaps) {
            placed++;
            room &= ARRAY_PUSH(allocator, portals, step->from) &&
                    ARRAY_PUSH(allocator, portals, step->to);
        }
        room &=
            ARRAY_PUSH(allocator, &map->chokepoint_cells, grid_cell_of(scan->graph, step->from));
    }
    return room && ARRAY_PUSH(allocator, &map->chokepoints, found);
}

bool chokepoints_find(const nav_graph *graph, area_map *map, node_list *portals)
{
    border_scan scan = {graph, .map = map};
    bool room = true;
    uint32_t columns = (uint32_t)graph->mover.world->grid.columns, count = grid_cell_count(graph);
    for (node_id node = 0; room && node < count; node++) {
        bool at_east_edge = grid_cell_of(graph, node + 1).x == 0;
        room = (at_east_edge || note_transition(&scan, node, node + 1)) &&
               (node + columns >= count || note_transition(&scan, node, node + columns));
    }
    room = room && ARRAY_RESERVE(&map->allocator, &scan.walked, scan.transitions.count);
    for (uint32_t i = 0; room && i < scan.transitions.count; i++)
        room = scan.transitions.items[i].walk || add_chokepoint(&scan, i, portals);

    const nav_cell *cells = map->chokepoint_cells.items;
    for (uint32_t i = 0; room && i < map->chokepoints.count; i++) {
        map->chokepoints.items[i].cells = cells;
        cells += map->chokepoints.items[i].cell_count;
    }
    memory_free(&map->allocator, scan.transitions.items);
    memory_free(&map->allocator, scan.by_start.slots);
    memory_free(&map->allocator, scan.walked.items);
    return room;
}
