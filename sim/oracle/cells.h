/* Whether an outside pathfinder thinks in cells, and so can be sent only to their centres. */
#ifndef SIM_ORACLE_CELLS_H
#define SIM_ORACLE_CELLS_H

#include "sim/scenario/scenario.h"

bool is_at_cell_centre(nav_vec3 place);

/* For an external model on blocks. It goes by what the pathfinder declares; failing that, the
 * pathfinder is sent to the corner of a cell on an open floor, and thinks in cells unless it shows
 * otherwise there. */
bool thinks_in_cells(const scenario_model *model, nav_physics physics);

#endif
