/* The faults that a folder of scenarios shows, which a hunt is to accept. */
#ifndef SIM_FINDINGS_KNOWN_H
#define SIM_FINDINGS_KNOWN_H

#include "sim/findings/examiner.h"

typedef struct {
    scenario source; /* with the models on trial */
    verdict verdict; /* of no kind, if it now passes */
    fault fault;
} known_fault;

/* To begin, set the first three to those of the hunt. */
typedef struct {
    scenario_check_kind oracle;
    nav_physics physics;  /* on blocks */
    scenario_shape shape; /* on surfaces */
    LIST(known_fault) faults;
} known_faults;

/* Runs each scenario that is for this oracle and physics, in the order of their names. */
bool known_load(known_faults *self, const char *folder, examiner *by, problem *why);

/* The first that still fails and explains `seen`; or NULL. */
const known_fault *known_explaining(const known_faults *self, const fault *seen);

void known_free(known_faults *self);

#endif
