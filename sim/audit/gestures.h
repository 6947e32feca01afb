/* The body explores by raw controls. No planner's moves have a part in it. */
#ifndef SIM_AUDIT_GESTURES_H
#define SIM_AUDIT_GESTURES_H

#include "sim/audit/auditor.h"

enum { HEADING_COUNT = 8 };

/* Level, and one spacing long in x, in z or in both. */
nav_vec3 heading_of(const auditor *self, size_t index);

/* Adds an edge for each other place that a gesture takes the body to, unharmed. */
void gestures_explore(const auditor *self, visit *made);

/* The part of that which needs a door, a gate or a trapdoor to be used first. */
void gestures_use_doors(const auditor *self, visit *made);

/* Gives the agent the inputs of a gesture that goes from one place to the other; or, if `to` is
 * NULL, out of the world. False if there is none. */
bool gestures_record(const auditor *self, place from, const place *to, scenario_agent *agent);

#endif
