/* Turns and mirrors a scenario, or moves its points in any other way. See also scenario_shift. */
#ifndef SIM_SCENARIO_MOVE_H
#define SIM_SCENARIO_MOVE_H

#include "sim/blocks/orientation.h"
#include "sim/scenario/scenario.h"

typedef struct {
    nav_vec3 (*of)(const void *context, nav_vec3 point);
    const void *context;
} point_map;

/* Moves all that has a position, but for a grid's rows and what a script says. A cell goes where
 * its centre does, and a fill or a box where its corners do. */
void scenario_map_points(scenario *self, point_map map);

/* About the vertical line at 0,0, but that a grid then moves back to start there. Block states,
 * ramps, sizes and velocities follow; models do not. False, with no change, if there is something
 * that cannot: a file, a placed mesh, a turned volume, a script or raw inputs. */
bool scenario_orient(scenario *self, orientation way);

#endif
