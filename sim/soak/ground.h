/* The places at which a traveller's trips may start. The caller frees each list's `items`. */
#ifndef SIM_SOAK_GROUND_H
#define SIM_SOAK_GROUND_H

#include "sim/soak/trips.h"

scenario_points ground_everywhere(const traveller *who);

/* Those that it can get to from `origin`: through doors, but with no digging or building. */
bool ground_reached(const traveller *who, nav_vec3 origin, scenario_points *places, problem *why);

#endif
