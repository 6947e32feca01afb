/* The scenarios of the pipeline check. To fuzz a new feature, add it to the table in cast.c. */
#ifndef FUZZ_CASE_CAST_H
#define FUZZ_CASE_CAST_H

#include "fuzz/case/scene.h"

/* An agent that makes the scene's trip, and the props whose features are switched on. */
scenario cast_scenario(const scene *in);

#endif
