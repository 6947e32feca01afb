/* The surface worlds' part of world.h, and what their files add to a scenario. Private to this
 * folder. */
#ifndef SIM_SCENARIO_SURFACES_H
#define SIM_SCENARIO_SURFACES_H

#include "sim/scenario/scenario.h"

/* The world is not yet baked. */
nav_world *surfaces_build(const scenario_world *world, problem *why);

/* Of the shapes, it keeps those that meet `region`. */
void surfaces_capture(const nav_surfaces_def *geometry, nav_box region,
                      scenario_world *description);

/* These add the places, or the obstacles, that the world's mesh files name. Of several with one
 * name the first counts, and the scenario's own come before them all. */
bool surfaces_add_places(scenario *self, problem *why);
bool surfaces_add_obstacles(scenario *self, problem *why);

#endif
