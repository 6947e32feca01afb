/* The search that the cost check judges. It has a file to itself so that a test can link a faulty
 * one in its place. */
#ifndef SIM_ORACLE_SLICED_SEARCH_H
#define SIM_ORACLE_SLICED_SEARCH_H

#include "nav/nav.h"

/* nav_search_run, in slices of random size. */
nav_search_result sliced_search(nav_search *search, nav_graph *graph, const nav_search_def *query,
                                nav_random *slices);

#endif
