/* A scenario's threats, put into a world without a run. */
#ifndef SIM_ORACLE_OVERLAY_H
#define SIM_ORACLE_OVERLAY_H

#include "sim/scenario/scenario.h"

typedef struct {
    nav_world *world;
    const scenario_threats *threats;
    nav_threat *handles;
    size_t steps;
} threat_overlay;

/* Puts those that start enabled where they start. */
threat_overlay threat_overlay_begin(nav_world *world, const scenario_threats *threats);

/* Moves each to the next point of its path, and lets a second pass. False if none had one. */
bool threat_overlay_step(threat_overlay *self);

/* Leaves no threat and no mark in the world. */
void threat_overlay_end(threat_overlay *self);

#endif
