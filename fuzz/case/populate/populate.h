/* The scenarios of the pipeline check. To fuzz a new feature, add it to the table in populate.c. */
#ifndef FUZZ_CASE_POPULATE_POPULATE_H
#define FUZZ_CASE_POPULATE_POPULATE_H

#include "fuzz/case/scene.h"

/* An agent that makes the scene's trip, and the features of its elements. */
scenario scene_populate(const scene *in);

#endif
