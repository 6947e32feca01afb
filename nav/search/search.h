/* What agents need of a search beyond nav.h. */
#ifndef NAV_SEARCH_SEARCH_H
#define NAV_SEARCH_SEARCH_H

#include "nav/search/targets.h"

/* As nav_search_begin. `seen` is for sight. */
nav_error search_begin(nav_search *search, nav_graph *graph, const nav_search_def *def,
                       const overlay *over, figure seen);

typedef struct {
    uint64_t work;
    int32_t target; /* that it has found, or -1 */
    const overlay *over;
    nav_move entry; /* from the definition's `from` to the first stance; or NAV_MOVE_NONE */
} search_progress;

search_progress search_so_far(const nav_search *search);

/* Whether it was told to use no actions, though the body could open, dig or place something. */
bool search_has_left_out_actions(const nav_search *search);

/* Whether a solid of the overlay may have cost it a move, or made it start from another stance. */
bool search_met_solid(const nav_search *search);

/* Gives up the target that Dijkstra found, so that it can go on to the next best. */
void search_reject_target(nav_search *search);

/* Whether it has been to the place, allowing for a model that misjudges a floor's height. */
bool search_has_reached(nav_search *search, nav_vec3 position);

#endif
