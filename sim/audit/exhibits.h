/* Gives each flaw its sentence, a shrunk scenario, and a replay in its real surroundings. */
#ifndef SIM_AUDIT_EXHIBITS_H
#define SIM_AUDIT_EXHIBITS_H

#include "sim/audit/flaws.h"

/* The files are saved in `folder`, beside whatever that holds. One that cannot be is counted as an
 * error of the survey's. A flaw whose agent arrives in its scenario is removed. */
bool exhibits_make(survey *done, flaw_list *flaws, const char *folder, problem *why);

#endif
