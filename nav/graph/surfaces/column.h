/* Standing the body on the storeys of one column, by the rules of tread.h. Beyond those, a planner
 * wants ground under the footprint's corners that joins the ground under its centre. */
#ifndef NAV_GRAPH_SURFACES_COLUMN_H
#define NAV_GRAPH_SURFACES_COLUMN_H

#include "nav/graph/surfaces/connections.h"

/* The height at which a box in the column would rest on a shape. */
typedef struct {
    const swept_shape *of;
    double top;
} column_span;

typedef ARRAY(column_span) span_list;

/* Zero it, but for these three. Release it by freeing both lists. */
typedef struct {
    const bake_sweep *sweep;
    box_walker probe;
    double lift; /* see walker_greatest_lift */

    span_list probed; /* all that the probe meets */
    span_list near;   /* what the body meets about one storey */
} bake_column;

/* Takes in the column that the sweep has come to. False when memory runs out. */
bool column_enter(bake_column *column);

typedef struct {
    bool stands;
    nav_rejection why; /* if not */
    bake_footing footing;
} column_sample;

/* Tries the highest ground that is no higher than `height`. False if there is none. */
bool column_try_below(bake_column *column, double height, column_sample *sample);

#endif
