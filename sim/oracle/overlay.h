/* A scenario's obstacles and threats, put into a world for some searches and without a run. */
#ifndef SIM_ORACLE_OVERLAY_H
#define SIM_ORACLE_OVERLAY_H

#include "sim/scenario/scenario.h"

/* To begin, set `world`. */
typedef struct {
    nav_world *world;
    LIST(nav_solid) solids;
    scenario_obstacles obstacles; /* borrowed */
    scenario_threats threats;     /* the same */
    nav_threat *handles;
    size_t steps;
} overlay;

/* Each puts those that start enabled where they start. Call it once at most. */
void overlay_add_obstacles(overlay *self, scenario_obstacles obstacles);
void overlay_add_threats(overlay *self, scenario_threats threats);

/* Moves each to the next point of its path, and lets a second pass. False if none had one. */
bool overlay_step(overlay *self);

/* Leaves none of them in the world, and no mark of a threat. */
void overlay_remove(overlay *self);

#endif
