/* The body tries what the planner promises. */
#ifndef SIM_AUDIT_PROMISES_H
#define SIM_AUDIT_PROMISES_H

#include "sim/audit/auditor.h"

/* Adds an edge for each move that the planner offers, and each short trip that it would make. */
void promises_try(const auditor *self, visit *made);

/* Finds one of those trips that crosses a hole in a navmesh. */
bool promises_find_detour(const auditor *self, place from, place *to);

#endif
