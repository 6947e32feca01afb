/* The scenarios of the pipeline check. To fuzz a new feature, add it to the table in populate.c. */
#ifndef FUZZ_CASE_POPULATE_POPULATE_H
#define FUZZ_CASE_POPULATE_POPULATE_H

#include "fuzz/case/scene.h"

/* An agent that makes the scene's trip, and the features of its elements. */
scenario scene_populate(const scene *in);

/* The feature of an element that stands for one more agent of a tight crowd. */
enum { FEATURE_MEMBER = 26 };

static inline bool case_has_crowd(const fuzz_case *source)
{
    return source->header.element_count > 0 && source->header.elements[0].feature == FEATURE_MEMBER;
}

#endif
