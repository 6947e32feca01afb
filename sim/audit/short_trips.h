/* One trip from the place of a visit: the planner is asked for a route, and the body tries that. */
#ifndef SIM_AUDIT_SHORT_TRIPS_H
#define SIM_AUDIT_SHORT_TRIPS_H

#include "sim/audit/auditor.h"
#include "sim/oracle/attempt.h"

#define LEAST_TRIP 1.25 /* on surfaces: well over a goal's distance */

typedef enum {
    TRIP_ASKED,
    TRIP_WALKED_IF_SHORT, /* the parts of a long route are short trips of their own */
    TRIP_WALKED
} trip_effort;

/* Adds an edge, unless the planner has no route, and then it is false. */
bool short_trip_try(const auditor *self, place to, trip_effort effort, visit *made);

/* Adds an edge if `full` has a route, of whatever kind, and the body does it. */
bool short_trip_borrow(const auditor *self, place to, visit *made);

/* Of the planner's route; infinite if it has none. A pilot's is taken for straight. */
double short_trip_length(const auditor *self, place from, place to);

/* Whether the body could walk straight, where a navmesh's route of that length goes far round. */
bool short_trip_crosses_hole(const auditor *self, nav_vec3 from, nav_vec3 to, double length);

/* The edge of a promise that the body has tried. It ended on the leg between those two points. */
visit_edge edge_of_attempt(const auditor *self, place to, const attempt *tried, nav_vec3 leg_from,
                           nav_vec3 leg_to);

#endif
