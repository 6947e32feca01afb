/* Spots that do not fail an audit: those that the user knows of, and those from before an edit. */
#ifndef SIM_AUDIT_ACCEPTED_H
#define SIM_AUDIT_ACCEPTED_H

#include "sim/audit/flaws.h"

typedef struct {
    unsigned kinds; /* as a flaw's */
    nav_vec3 at;
    size_t place_count;
} known_spot;

typedef LIST(known_spot) known_spots;

/* Appends the `spot` of each scenario in a folder, or of the one file. */
bool accepted_load(const char *path, known_spots *known, problem *why);

/* These give a standing to each flaw that has none, and has no kind that it did not have. One is
 * "known" if it takes in the place of a known spot, and has hardly grown. One is "old" if nearly
 * all of its places were those of flaws before. */
void accepted_mark_known(known_spots known, double spacing, flaw_list *flaws);
void accepted_mark_old(const flaw_list *before, double spacing, flaw_list *flaws);

#endif
