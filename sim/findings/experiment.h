/* Putting a scenario's check to the test, in whichever way its fault calls for. */
#ifndef SIM_FINDINGS_EXPERIMENT_H
#define SIM_FINDINGS_EXPERIMENT_H

#include "sim/judge/verdict.h"
#include "sim/run/simulator.h"
#include "sim/workers/process.h"

/* It borrows what it points to. */
typedef struct {
    simulator *sim; /* left with any world in it */
    bool is_hasty;  /* as in `trial` */
    bool is_apart;  /* each try has a process of its own, as it does if it has earlier worlds */

    /* If there is another build, a failure counts only where that passes. */
    bool has_other;
    const scenario_model *other;

    uint32_t effort;      /* of one shrinking, in tries of a small case; 0 is no limit */
    bool spares_controls; /* as in `trial`: the kinds of the physics check are then only a guess */
} experiment;

/* False if the check cannot be made. It pays no heed to the other build. */
bool experiment_judge(const experiment *self, const scenario *source, verdict *found, problem *why);

/* True if there is no other build. */
bool experiment_other_passes(const experiment *self, const scenario *source);

/* Whether it fails with the kind and the cause of `sought`, and the other build passes. */
bool experiment_fails_like(const experiment *self, const scenario *source, const verdict *sought);

/* The verdict on a world that ended a worker so. */
verdict verdict_of_death(process_end end);

#endif
