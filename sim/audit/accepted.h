/* Spots that do not fail an audit: those that the user knows of, and those from before an edit. */
#ifndef SIM_AUDIT_ACCEPTED_H
#define SIM_AUDIT_ACCEPTED_H

#include "sim/audit/flaws.h"

/* Appends a flaw for each scenario in a folder, or for the one file, that has the key "spot". Its
 * one place is where the spot was. */
bool accepted_load(const char *path, flaw_list *accepted, problem *why);

/* Gives `standing` to each flaw that has none, and is at one of `accepted`, has no kind that that
 * lacks, and is not twice as large. */
void accepted_apply(const flaw_list *accepted, const char *standing, double reach,
                    flaw_list *flaws);

#endif
