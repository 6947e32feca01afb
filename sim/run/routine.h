/* What a scenario has laid down in advance, as layers of its replay. */
#ifndef SIM_RUN_ROUTINE_H
#define SIM_RUN_ROUTINE_H

#include "replay/format/recorder.h"
#include "sim/scenario/scenario.h"

/* The boxes that set events off, and the courses of obstacles and patrols. */
void record_routine(recorder *to, const scenario *source);

#endif
