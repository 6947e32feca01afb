/* A worker that looks into suspicions, since they may crash or hang whoever does. It lives from one
 * to the next, so that an outside pathfinder need not be started for each. */
#ifndef SIM_FINDINGS_EXAMINER_H
#define SIM_FINDINGS_EXAMINER_H

#include "sim/findings/experiment.h"
#include "sim/findings/fault.h"

/* The builds on trial. It borrows them. */
typedef struct {
    const scenario_model *model, *against;
    bool has_other;
    const scenario_model *other; /* an older build of `model`, or a newer */
} examined_builds;

/* To begin, set `builds`. */
typedef struct {
    examined_builds builds;
    process *worker;
} examiner;

typedef enum {
    EXAMINE_VERDICT, /* only whether it fails, and how */
    EXAMINE_QUICKLY, /* and what it needs */
    EXAMINE_THOROUGHLY,
    EXAMINE_AND_SHRINK,
    EXAMINE_HISTORY /* for one that does not fail by itself, and has earlier worlds */
} examination;

typedef enum {
    EXAMINED_ERROR, /* the check cannot be made */
    EXAMINED_DEATH, /* of the examiner */
    EXAMINED_PASS,
    EXAMINED_FALSE_ALARM, /* the pilot recovers, given the time */
    EXAMINED_FAILURE
} examined_outcome;

/* The question, and then its answer. It holds no pointer. */
typedef struct {
    examination asked;
    verdict verdict;   /* as it was seen; and then as it is */
    bool is_apart;     /* as in `experiment` */
    bool skips_shared; /* one that the other build fails too is of no interest */

    examined_outcome outcome;
    fault fault;
    bool other_passes;
    bool arrives; /* the agent of a shrunk scenario does, in the end */
    problem why;  /* of an error */
} dossier;

/* `shown` is replaced by a plainer or a smaller scenario, if it fails. */
void examiner_ask(examiner *self, dossier *about, scenario *shown);

/* The next question starts another. */
void examiner_stop(examiner *self);

bool builds_are_outside(const examined_builds *self);

#endif
