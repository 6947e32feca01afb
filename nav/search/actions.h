/* A search's second stage. Once a method has answered for the world as it is, this looks for a
 * cheaper route, or the only one, by opening, digging and building. */
#ifndef NAV_SEARCH_ACTIONS_H
#define NAV_SEARCH_ACTIONS_H

#include "nav/search/method.h"

/* Whether the body could open, dig or place anything in this world. */
bool actions_are_possible(const nav_search *search);

/* Whether there could be such a route. `search->status` is the method's answer. */
bool actions_may_help(nav_search *search);

/* As in search_method. With NAV_SEARCH_FOUND the search has the new path, target and outcome. With
 * any other status they are as they were. */
nav_search_status actions_begin(nav_search *search);
nav_search_status actions_advance(nav_search *search, uint64_t until);

/* Replaces the path of a search that has found no target, if doors alone lead nearer to one. To get
 * part of the way is not worth digging or building for. */
void actions_get_nearer(nav_search *search);

#endif
