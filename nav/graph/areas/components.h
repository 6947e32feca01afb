/* A summary of a grid, for telling whether a route exists. A component is the cells of one sector
 * that are joined within it. The map of them belongs to a graph, and is dropped by any edit. */
#ifndef NAV_GRAPH_AREAS_COMPONENTS_H
#define NAV_GRAPH_AREAS_COMPONENTS_H

#include "nav/base/heap.h"
#include "nav/graph/areas/bitboard.h"
#include "nav/graph/areas/split.h"

typedef struct {
    bitboard cells;
    nav_cell corner; /* of its sector */
    cell_range extent;
    uint32_t first_border; /* they run up to the next component's first */
} component;

/* Where a component shares cells with one of the next sector. */
typedef struct {
    uint32_t component;
    compass_point way;
} component_border;

/* What a check has learnt of a component that a threat or a solid may touch. */
typedef struct {
    bitboard reached[2]; /* from each end */
    bool has_moves;
    move_boards moves;
} component_detail;

typedef struct {
    bool is_inspected;
    bool is_taken[2]; /* by the flood from each end: reached; or if it has a detail, queued */
    uint32_t detail;  /* NO_INDEX if the component is clear */
} component_note;

struct component_map {
    nav_allocator allocator;     /* it is a pool */
    int32_t columns, rows;       /* of sectors */
    uint32_t *first_components;  /* by sector, and one more for the end */
    ARRAY(component) components; /* with one more, for the end of the borders */
    ARRAY(component_border) borders;
    uint32_t *islands; /* by component: those that the terrain joins have the same `root_of` */

    /* For a check, which leaves them empty. */
    component_note *notes; /* by component */
    ARRAY(uint32_t) inspected;
    ARRAY(component_detail) details;
    min_heap queues[2];
};

/* The graph must have no links. NULL when memory runs out. */
component_map *component_map_of(nav_graph *graph);

/* Whether some way from `start` to one of `goals` meets neither `solids`, which may be NULL, nor
 * what `caution` forbids. The graph must be a grid's, with no links. If memory runs out it says so
 * through the graph. */
bool grid_connects(nav_graph *graph, const world_view *solids, const nav_caution *caution,
                   node_id start, const node_list *goals);

/* What is laid over the terrain for one such check. */
typedef struct {
    nav_graph *graph;
    const world_view *solids; /* may be NULL */
    const nav_caution *caution;
} barriers;

/* False only if they bar no move within the component. */
bool barriers_touch(const barriers *over, const component *where);

/* Just the moves that they do not bar. */
move_boards barriers_leave(const barriers *over, const component *where);

#endif
