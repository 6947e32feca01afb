/* A scenario's obstacles and threats, put into a world for some searches and without a run. */
#ifndef SIM_ORACLE_OVERLAY_H
#define SIM_ORACLE_OVERLAY_H

#include "sim/scenario/scenario.h"

/* To begin, set `world`. */
typedef struct {
    nav_world *world;
    LIST(nav_solid) solids;
    scenario_threats threats; /* borrowed */
    nav_threat *handles;
    size_t steps;
} overlay;

void overlay_add_obstacle(overlay *self, const scenario_obstacle *obstacle, nav_vec3 at);

/* Puts those that start enabled where they start. Call it once at most. */
void overlay_add_threats(overlay *self, scenario_threats threats);

/* Moves each threat to the next point of its path, and lets a second pass. False if none had one.
 */
bool overlay_step(overlay *self);

/* Leaves none of them in the world, and no mark of a threat. */
void overlay_remove(overlay *self);

#endif
