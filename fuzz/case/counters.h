/* Coverage that the code's edges do not show. One expander serves every shape, so a new shape
 * under a jump runs no new line; here it counts all the same. */
#ifndef FUZZ_CASE_COUNTERS_H
#define FUZZ_CASE_COUNTERS_H

#include "sim/oracle/signs.h"
#include "sim/oracle/trial.h"
#include "sim/run/result.h"

void count_move(const trial *in, nav_stance from, nav_move move, bool arrived);
void count_sign(sign topic, int64_t circumstance, int64_t degree);
void count_feature(uint32_t feature); /* of an outside pathfinder's own code */
void count_verdict(const verdict *found);
void count_run(const scenario *source, const run_result *result);

#endif
