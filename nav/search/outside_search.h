/* Searches on an outside pathfinder's graph: ours over its moves, or its own. */
#ifndef NAV_SEARCH_OUTSIDE_SEARCH_H
#define NAV_SEARCH_OUTSIDE_SEARCH_H

#include "nav/search/search.h"

/* It asks for the whole route at once, and builds the path itself: it has no `trace`. */
extern const search_method asking_method;

/* Readies the targets of a search on such a graph, and returns the method that serves it. */
const search_method *outside_search_prepare(nav_search *search);

#endif
