/* What could be reached before an edit, and cannot now. */
#ifndef SIM_AUDIT_CUTS_H
#define SIM_AUDIT_CUTS_H

#include "sim/audit/flaws.h"

typedef struct {
    const survey *survey;
    const regions *standing;
} surveyed_level;

/* Appends a flaw for each piece of ground that is still there, and is cut off. Ground that the edit
 * has built on or dug away is no loss. */
void cuts_find(surveyed_level before, surveyed_level after, flaw_list *flaws);

#endif
