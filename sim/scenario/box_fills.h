/* From boxes of block states to fills. */
#ifndef SIM_SCENARIO_BOX_FILLS_H
#define SIM_SCENARIO_BOX_FILLS_H

#include "sim/blocks/box.h"
#include "sim/scenario/scenario.h"

/* Appends the fills that turn `before` into `after`, within a span. A `before` of NULL is air. They
 * do not overlap. */
void scenario_fills_between(const block_box *before, const block_box *after, cell_span within,
                            scenario_fills *fills);

#endif
