/* From a scenario's description of a world to a nav_world, and back. */
#ifndef SIM_SCENARIO_WORLD_H
#define SIM_SCENARIO_WORLD_H

#include "sim/scenario/scenario.h"

/* Reads the file, crops it and applies the fills. The caller destroys the result. Warnings about
 * the file go to stderr. */
nav_world *scenario_world_build(const scenario_world *world, problem *why);

/* False if some pattern picks out no part of its mesh. It reads those meshes again. */
bool scenario_patterns_match(const scenario_world *world, problem *why);

/* From its lowest cell to its highest. */
nav_box scenario_fill_span(const scenario_fill *fill);

/* Whether each of its cells has that block or letter already. Outside a grid, none does. */
bool scenario_fill_is_there(const scenario_fill *fill, const nav_world *world);

/* Finds a cell of a block world's fill that has another block. Of its properties, only those that
 * the fill writes out count. */
bool scenario_fill_differs(const scenario_fill *fill, const nav_world *world, nav_cell *at);

bool scenario_fills_apply(const scenario_fills *fills, nav_world *world, problem *why);

/* Appends a short list of fills that rebuilds the blocks from `min` to `max`, inclusive, in an
 * empty world. They do not overlap, and none is of air. */
void scenario_fills_capture(const nav_world *world, nav_cell min, nav_cell max,
                            scenario_fills *fills);

/* Makes `description` stand alone, with no file: it becomes the blocks of `world` from `min` to
 * `max`, the rows of the whole grid, or the shapes that meet those cells. Blocks have their physics
 * given. */
void scenario_world_capture(const nav_world *world, nav_cell min, nav_cell max,
                            scenario_world *description);

/* Gives `built`, the surface world that `world` describes, other volumes. It then has no bake. */
bool scenario_volumes_apply(nav_world *built, scenario_world world, scenario_volumes volumes,
                            problem *why);

#endif
