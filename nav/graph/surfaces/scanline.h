/* A scanline goes over the bake's columns, row by row. It keeps active just the shapes that are
 * over or under the body's footprint. */
#ifndef NAV_GRAPH_SURFACES_SCANLINE_H
#define NAV_GRAPH_SURFACES_SCANLINE_H

#include "nav/graph/surfaces/expand.h"
#include "nav/world/walker.h"

/* Along one axis: the samples lie at `first`, `first` + 1 and so on, times the spacing. */
typedef struct {
    double first;
    int32_t count;
} sample_line;

/* The lines of a row along which probes stand. */
typedef enum { LINE_NORTH, LINE_SOUTH, LINE_MIDDLE, PROBE_LINES } probe_line;

/* A shape that the row under way crosses. Places are measured as in `expanded`. */
typedef struct {
    const convex_shape *shape;
    double x; /* of its least corner, in the world */
    double z[PROBE_LINES];
    interval probed[PROBE_LINES]; /* where a probe meets it */
    double low, high;             /* the heights of its bounds */
    face_grade grade;
    bool bears_probe; /* a probe can stand on it with nothing else beneath */
    int32_t last_row, last_column;
    uint32_t next; /* that begins in the same column, plus one */
    expanded_shape expanded;
} active_shape;

/* The height at which a box in the current column would rest on a shape. */
typedef struct {
    const active_shape *of;
    double top;
} shape_top;

typedef struct {
    const nav_allocator *pool; /* its arrays go when this is destroyed */
    const surface_walker *body;
    surface_walker probe;
    double lift; /* see walker_greatest_lift */
    double spacing;
    double radii[BOX_WIDTHS];
    double probe_offset; /* from the middle of the footprint to a probe that is just inside it */
    sample_line columns, rows;
    double per_length; /* 1 / spacing */

    /* Lists of the shapes that begin in each row or column. A link is an index plus one. */
    uint32_t *by_row, *next_in_row, *by_column;
    const convex_shape *shapes; /* the tree's */
    uint32_t *active;           /* by shape: a link into `in_row`, or 0 */

    int32_t row, column;
    nav_vec3 at;                           /* of the column */
    ARRAY(active_shape) in_row;            /* and in the row before */
    ARRAY(const active_shape *) in_column; /* in the tree's order */
    ARRAY(shape_top) tops[BOX_WIDTHS];     /* scratch, with room for all of `in_column` */
} scanline;

/* These two are false when memory runs out. */
bool scanline_begin(scanline *scan, const nav_allocator *pool, const surface_walker *body,
                    sample_line columns, sample_line rows);
bool scanline_next_row(scanline *scan);

/* Goes on to the row's next column that has any shapes. False if there is none. */
bool scanline_next_column(scanline *scan);

static inline double scanline_x(const scanline *scan, int32_t column)
{
    return (scan->columns.first + column) * scan->spacing;
}

/* NULL if the body meets the shape nowhere between this row and the one before. */
static inline const active_shape *scanline_find(const scanline *scan, const convex_shape *shape)
{
    uint32_t link = scan->active[shape - scan->shapes];
    return link ? &scan->in_row.items[link - 1] : NULL;
}

#endif
