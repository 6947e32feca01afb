/* A sweep over the bake's columns, row by row, which keeps at hand just the shapes that are over or
 * under the body's footprint. */
#ifndef NAV_GRAPH_SURFACES_SWEEP_H
#define NAV_GRAPH_SURFACES_SWEEP_H

#include "nav/world/relief.h"
#include "nav/world/walker.h"

/* Along one axis: the samples lie at `first`, `first` + 1 and so on, times the spacing. */
typedef struct {
    double first;
    int32_t count;
} sample_line;

/* The lines of a row along which probes stand. */
typedef enum { LINE_NORTH, LINE_SOUTH, LINE_MIDDLE, PROBE_LINES } probe_line;

/* A shape that the row under way crosses. Places are measured as in its relief. */
typedef struct {
    const convex_shape *shape;
    double x; /* of its corner */
    double z[PROBE_LINES];
    level_range probed[PROBE_LINES]; /* where a probe meets it */
    double low, high;                /* its bounds */
    face_grade grade;
    bool is_firm; /* a probe can stand on it with nothing else beneath */
    int32_t last_row, last_column;
    uint32_t next; /* that begins in the same column, plus one */
    relief relief;
} swept_shape;

typedef struct {
    const box_walker *body;
    double spacing;
    double radii[BOX_WIDTHS];
    double rim; /* from the middle of the footprint to a probe that is just inside it */
    sample_line columns, rows;
    double per_length; /* samples */

    /* Lists of the shapes that begin in each row or column. A link is an index plus one. */
    uint32_t *by_row, *next_in_row, *by_column;
    const convex_shape *shapes; /* the tree's */
    uint32_t *places;           /* by shape: a link into `in_row`, or 0 */

    int32_t row, column;
    nav_vec3 at;                          /* of the column */
    ARRAY(swept_shape) in_row;            /* and in the row before */
    ARRAY(const swept_shape *) in_column; /* in no order */
} bake_sweep;

/* These two are false when memory runs out. The sweep must be released either way. */
bool sweep_begin(bake_sweep *sweep, const box_walker *body, sample_line columns, sample_line rows);
bool sweep_next_row(bake_sweep *sweep);

/* Goes on to the row's next column that has any shapes. False if there is none. */
bool sweep_next_column(bake_sweep *sweep);

void sweep_release(bake_sweep *sweep);

static inline double sweep_x(const bake_sweep *sweep, int32_t column)
{
    return (sweep->columns.first + column) * sweep->spacing;
}

/* NULL if the body meets the shape nowhere between this row and the one before. */
static inline const swept_shape *sweep_find(const bake_sweep *sweep, const convex_shape *shape)
{
    uint32_t link = sweep->places[shape - sweep->shapes];
    return link ? &sweep->in_row.items[link - 1] : NULL;
}

#endif
