/* Where one agent has been told not to go, whatever its model allows. */
#ifndef NAV_GRAPH_LIMITS_H
#define NAV_GRAPH_LIMITS_H

#include "nav/motor/motor.h"

/* Zeroed, there are none. A copy borrows the table, until a cell is next set. */
typedef struct {
    double max_drop;   /* of one move; 0 is no limit */
    index_table cells; /* by cell_key: 1 for one that the feet keep out of, or 0 */
    uint32_t cell_count;
} route_limits;

static inline bool limits_apply(const route_limits *limits)
{
    return limits->max_drop > 0 || limits->cell_count > 0;
}

/* False when memory runs out. */
bool limits_set_cell(route_limits *limits, const nav_allocator *allocator, nav_cell cell,
                     bool avoided);

/* Of the straight way between two places. A body may always leave the cell that it is in. */
bool limits_bar_move(const route_limits *limits, nav_vec3 from, nav_vec3 to);

/* Whether a body that cut a corner there might stray into an avoided cell. */
bool limits_are_near(const route_limits *limits, nav_vec3 feet);

#endif
