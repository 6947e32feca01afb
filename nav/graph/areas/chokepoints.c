/* Finding the chokepoints: each is an unbroken stretch of the border between two areas. */
#include "nav/graph/areas/atlas.h"

/* In cells along a chokepoint. One that is short has a single gate, in its middle. */
enum { GATE_SPACING = 14, SHORT_CHOKEPOINT = 2 };

/* A step from a cell into an area with a higher number. */
typedef struct {
    node_id from, to;
    uint32_t walk;  /* the last that came by, or 0 */
    uint32_t depth; /* in steps from where that began */
} crossing;

typedef struct {
    const nav_graph *graph;
    atlas *map;
    ARRAY(crossing) crossings;
    index_table by_start; /* by `from` and the area of `to` */
    ARRAY(uint32_t) walked;
    uint32_t walks;
} border;

static uint64_t crossing_key(node_id from, uint32_t into)
{
    return (uint64_t)into << 32 | from;
}

static bool note_crossing(border *line, node_id a, node_id b)
{
    const nav_allocator *allocator = &line->graph->allocator;
    const uint32_t *area_of = line->map->area_of;
    if (area_of[a] == area_of[b] || area_of[a] == NAV_NO_AREA || area_of[b] == NAV_NO_AREA)
        return true;
    crossing step = area_of[a] < area_of[b] ? (crossing){a, .to = b} : (crossing){b, .to = a};
    uint64_t key = crossing_key(step.from, area_of[step.to]);
    return table_find(&line->by_start, key) != NO_INDEX ||
           (table_insert(allocator, &line->by_start, key, line->crossings.count) &&
            ARRAY_PUSH(allocator, &line->crossings, step));
}

/* Lists the crossings of one chokepoint, from the nearest to `first`. Returns the furthest. */
static uint32_t walk_along(border *line, uint32_t first)
{
    const uint32_t *area_of = line->map->area_of;
    crossing *crossings = line->crossings.items;
    crossings[first].walk = ++line->walks;
    crossings[first].depth = 0;
    line->walked.items[0] = first;
    line->walked.count = 1;
    for (uint32_t i = 0; i < line->walked.count; i++) {
        const crossing *here = &crossings[line->walked.items[i]];
        cell_range around = grid_around(line->graph, grid_cell_of(line->graph, here->from));
        FOR_CELLS (cell, around) {
            node_id node = grid_node_of(line->graph, cell.x, cell.z);
            uint32_t next = table_find(&line->by_start, crossing_key(node, area_of[here->to]));
            if (next == NO_INDEX || area_of[node] != area_of[here->from] ||
                crossings[next].walk == line->walks)
                continue;
            crossings[next].walk = line->walks;
            crossings[next].depth = here->depth + 1;
            line->walked.items[line->walked.count++] = next;
        }
    }
    return line->walked.items[line->walked.count - 1];
}

static nav_vec3 position_of(const border *line, const crossing *step)
{
    return graph_stance(line->graph, step->from).position;
}

static bool add_chokepoint(border *line, uint32_t any, node_list *gates)
{
    const nav_allocator *allocator = &line->graph->allocator;
    atlas *map = line->map;
    uint32_t start = walk_along(line, any);
    const crossing *first = &line->crossings.items[start];
    const crossing *last = &line->crossings.items[walk_along(line, start)];
    nav_chokepoint found = {{map->area_of[first->from], map->area_of[first->to]},
                            .width =
                                nav_distance(position_of(line, first), position_of(line, last)) + 1,
                            .cell_count = line->walked.count};
    bool is_short = last->depth <= SHORT_CHOKEPOINT;
    uint32_t gaps = (last->depth + GATE_SPACING - 1) / GATE_SPACING;
    uint32_t placed = 0;
    bool room = true;
    for (uint32_t i = 0; i < line->walked.count; i++) {
        const crossing *step = &line->crossings.items[line->walked.items[i]];
        if (step->depth == last->depth / 2)
            found.middle = position_of(line, step);
        if (is_short ? !placed && step->depth == last->depth / 2
                     : step->depth == placed * last->depth / gaps) {
            placed++;
            room &=
                ARRAY_PUSH(allocator, gates, step->from) && ARRAY_PUSH(allocator, gates, step->to);
        }
        room &=
            ARRAY_PUSH(allocator, &map->chokepoint_cells, grid_cell_of(line->graph, step->from));
    }
    return room && ARRAY_PUSH(allocator, &map->chokepoints, found);
}

bool chokepoints_find(const nav_graph *graph, atlas *map, node_list *gates)
{
    border line = {graph, .map = map};
    bool room = true;
    uint32_t columns = (uint32_t)graph->who.world->grid.columns, count = grid_cell_count(graph);
    for (node_id node = 0; room && node < count; node++) {
        bool at_east_edge = grid_cell_of(graph, node + 1).x == 0;
        room = (at_east_edge || note_crossing(&line, node, node + 1)) &&
               (node + columns >= count || note_crossing(&line, node, node + columns));
    }
    room = room && ARRAY_RESERVE(&graph->allocator, &line.walked, line.crossings.count);
    for (uint32_t i = 0; room && i < line.crossings.count; i++)
        room = line.crossings.items[i].walk || add_chokepoint(&line, i, gates);

    const nav_cell *cells = map->chokepoint_cells.items;
    for (uint32_t i = 0; room && i < map->chokepoints.count; i++) {
        map->chokepoints.items[i].cells = cells;
        cells += map->chokepoints.items[i].cell_count;
    }
    memory_free(&graph->allocator, line.crossings.items);
    memory_free(&graph->allocator, line.by_start.slots);
    memory_free(&graph->allocator, line.walked.items);
    return room;
}
