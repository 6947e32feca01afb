/* What could be reached before an edit, and cannot now. */
#ifndef SIM_AUDIT_CUTS_H
#define SIM_AUDIT_CUTS_H

#include "sim/audit/changes.h"
#include "sim/audit/flaws.h"

typedef struct {
    const survey *survey;
    const regions *standing;
} surveyed_level;

/* Appends a flaw for each piece of ground that is still there, and is cut off. Ground that the edit
 * has built on or dug away is no loss. A start that could be walked to from an earlier one counts
 * as such ground, and not as a start. */
void cuts_find(surveyed_level before, surveyed_level after, const level_changes *changes,
               flaw_list *flaws);

#endif
