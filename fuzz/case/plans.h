/* What lies between the corners of a large world. */
#ifndef FUZZ_CASE_PLANS_H
#define FUZZ_CASE_PLANS_H

#include "fuzz/case/layout.h"

/* Builds a field, pockets, a maze or rooms over `span`, which starts at 0. A way is left all round
 * each copy of the case. The case's `choice` seeds it. */
void plan_build(layout_plan plan, const palette *from, const fuzz_case *source, cell_span span,
                block_box *made);

#endif
