/* Why a body failed at a move. The causes are few and owe nothing to the model's code, so they
 * group the findings of any planner. */
#ifndef SIM_ORACLE_DIAGNOSIS_H
#define SIM_ORACLE_DIAGNOSIS_H

#include "sim/oracle/attempt.h"

/* The verdict is HARMFUL, CLIPPING or UNWALKABLE, with its cause and the sentence "legacy jumps
 * from A to B; the stone at C leaves no room to rise". It names the move's own ends. */
verdict diagnose(const trial *self, const planner *by, nav_stance from, nav_move move,
                 const attempt *failed);

/* Whether the move says that the straight line is clear: a shortcut, or on a grid an outside
 * pathfinder's diagonal. */
bool diagnose_promises_line(const trial *self, nav_move move);

/* The block, if any, that juts into such a move, level, on which the body bumped. A body that
 * scrapes past it arrives, but the straight line was still a false promise. */
nav_hit diagnose_scrape(const trial *self, nav_stance from, nav_move move, const attempt *made);

#endif
