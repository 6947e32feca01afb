/* Shrinking for a hunt, which has its own way of making each try. */
#ifndef SIM_FINDINGS_SHRINK_FAILURE_H
#define SIM_FINDINGS_SHRINK_FAILURE_H

#include "sim/findings/experiment.h"

/* For a scenario whose `check` gives `found`, which is brought up to date. It ends small, with the
 * same cause. */
bool shrink_finding(const experiment *by, scenario *self, verdict *found, problem *why);

/* Gives it the kind of its finding, and an agent that fails there. */
void finding_present(simulator *sim, scenario *self, const verdict *found);

#endif
