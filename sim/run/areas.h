#ifndef SIM_RUN_AREAS_H
#define SIM_RUN_AREAS_H

#include "replay/format/recorder.h"

/* Records a layer for each area and one for the chokepoints. It does nothing but on a grid. */
void record_areas(recorder *writer, const nav_world *world, nav_graph *graph);

#endif
