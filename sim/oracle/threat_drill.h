/* A scenario's threats, put into a world without a run. */
#ifndef SIM_ORACLE_THREAT_DRILL_H
#define SIM_ORACLE_THREAT_DRILL_H

#include "sim/scenario/scenario.h"

typedef struct {
    nav_world *world;
    const scenario_threats *threats;
    nav_threat *handles;
    size_t steps;
} threat_drill;

/* Puts those that start enabled where they start. */
threat_drill threat_drill_begin(nav_world *world, const scenario_threats *threats);

/* Moves each to the next point of its path, and lets a second pass. False if none had one. */
bool threat_drill_step(threat_drill *self);

/* Leaves no threat and no mark in the world. */
void threat_drill_end(threat_drill *self);

#endif
