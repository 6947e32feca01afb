/* Finds the one trip that shows each snag and each miss. */
#ifndef SIM_AUDIT_CONFIRM_H
#define SIM_AUDIT_CONFIRM_H

#include "sim/audit/flaws.h"

/* A snag is kept only if the physics check, with all its patience, fails some promise of it; or if
 * an obstacle or a platform has a part in it. A miss is kept only if some trip shows what the
 * planner lacks. */
bool flaws_confirm(survey *done, flaw_list *flaws, problem *why);

#endif
