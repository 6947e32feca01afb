/* A grid in brief, for telling whether a route exists. A patch is the cells of one small square
 * that are joined within it. Like the atlas, it belongs to a graph and is dropped by any edit. */
#ifndef NAV_GRAPH_AREAS_PATCHES_H
#define NAV_GRAPH_AREAS_PATCHES_H

#include "nav/base/heap.h"
#include "nav/graph/areas/sheet.h"
#include "nav/graph/areas/split.h"

typedef struct {
    sheet cells;
    nav_cell corner; /* of its square */
    cell_range extent;
    uint32_t island;       /* the same for patches that the terrain joins */
    uint32_t first_border; /* they run up to the next patch's first */
} patch;

/* Where a patch shares cells with one of the next square. */
typedef struct {
    uint32_t patch;
    compass_point way;
} patch_border;

/* What a check has learnt of a patch that a threat or a solid may touch. */
typedef struct {
    sheet reached[2]; /* from each end */
    bool has_moves;
    sheet_moves moves;
} patch_detail;

typedef struct {
    bool is_inspected;
    bool is_taken[2]; /* by the flood from each end: reached, or with a detail, waiting its turn */
    uint32_t detail;  /* NO_INDEX if the patch is clear */
} patch_note;

struct patchwork {
    int32_t columns, rows;   /* of squares */
    uint32_t *first_patches; /* by square, and one more for the end */
    ARRAY(patch) patches;    /* with one more, for the end of the borders */
    ARRAY(patch_border) borders;

    /* For a check, which leaves them empty. */
    patch_note *notes; /* by patch */
    ARRAY(uint32_t) inspected;
    ARRAY(patch_detail) details;
    min_heap queues[2];
};

/* The graph must have no links. NULL when memory runs out. */
patchwork *patchwork_of(nav_graph *graph);
void patchwork_destroy(const nav_allocator *allocator, patchwork *work);

/* One that holds the cell, in which the body must fit. */
uint32_t patch_at(const patchwork *work, nav_cell cell);

/* Where the cell is in that patch's square. */
static inline nav_cell cell_in_sheet(nav_cell cell)
{
    return (nav_cell){cell.x % SHEET_LAST, 0, cell.z % SHEET_LAST};
}

#endif
