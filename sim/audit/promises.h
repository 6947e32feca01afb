/* The body tries what the planner promises. */
#ifndef SIM_AUDIT_PROMISES_H
#define SIM_AUDIT_PROMISES_H

#include "sim/audit/auditor.h"

/* Adds an edge for each move that the planner offers, and for each short trip that it has a route
 * for. */
void promises_try(const auditor *self, visit *made);

/* The same for one trip, however long its route. */
void promises_try_trip(const auditor *self, place to, visit *made);

/* The length of the planner's route, which is infinite if it has none. A pilot's is taken for
 * straight. */
double promises_route_length(const auditor *self, place from, place to);

/* Finds a short trip that the body could walk straight, and that a navmesh takes a long way round.
 */
bool promises_find_detour(const auditor *self, place from, place *to);

/* Adds an edge if `full` has a route, of whatever kind, and the body does it. */
bool promises_borrow_route(const auditor *self, place to, visit *made);

#endif
