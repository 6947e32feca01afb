#include "sim/oracle/sliced_search.h"

enum { SLICE_BITS = 7 };

nav_search_result sliced_search(nav_search *search, nav_graph *graph, const nav_search_def *query,
                                nav_random *slices)
{
    if (nav_search_begin(search, graph, query) != NAV_OK)
        return (nav_search_result){.status = NAV_SEARCH_UNREACHABLE, .target = -1};
    uint32_t largest = 1U << nav_random_below(slices, SLICE_BITS);
    while (nav_search_advance(search, 1 + nav_random_below(slices, largest)) == NAV_SEARCH_RUNNING)
        continue;
    return nav_search_finish(search);
}
