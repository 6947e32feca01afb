/* A survey is quick at each place, so nothing that it suggests is taken on trust. */
#ifndef SIM_AUDIT_DOUBTS_H
#define SIM_AUDIT_DOUBTS_H

#include "sim/audit/flaws.h"

/* Spreads the survey, and then tries hard to get out of each trap, and asks the planner for a route
 * to each place that it seems to miss and back. What that finds is surveyed in turn, until all that
 * are left have stood the test. It sets `standing`, and appends those flaws. */
bool doubts_settle_reach(survey *done, regions *standing, flaw_list *flaws, problem *why);

#endif
