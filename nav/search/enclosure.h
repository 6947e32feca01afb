/* A goal that is shut off in a wide world is seen soonest from its own side. So now and then a long
 * search floods backward from where it may end. If that runs out, it need not explore the rest. */
#ifndef NAV_SEARCH_ENCLOSURE_H
#define NAV_SEARCH_ENCLOSURE_H

#include "nav/graph/graph.h"

/* Zero it. A pool frees its memory. */
typedef struct {
    bool is_shut;   /* by the latest look */
    nav_box bounds; /* of its stances, if it is */
    node_list nodes;
    index_table by_node;
} enclosure;

/* The work at which the search is to look next. */
uint64_t enclosure_next_look(const nav_search *search);

/* Sets the search's `goal_side`. A `partial` search is shut off from all that is nearer to its
 * targets than `nearest`. False when memory runs out. */
bool enclosure_look(nav_search *search, double nearest);

#endif
