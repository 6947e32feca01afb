/* Platforms move, so a ride on one is tried as a whole run, from one landing to another. */
#ifndef SIM_AUDIT_RIDES_H
#define SIM_AUDIT_RIDES_H

#include "sim/audit/auditor.h"

/* The places that it starts at and goes to. */
size_t rides_stop_count(const scenario_obstacle *platform);
nav_vec3 rides_stop(const scenario_obstacle *platform, size_t index);

/* If the place is a landing, adds an edge for each other landing of its platform that an agent has
 * a route to. */
void rides_try(auditor *self, visit *made);

/* Whether both are landings of one platform. */
bool rides_join(const auditor *self, place from, place to);

#endif
