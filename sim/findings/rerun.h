/* Running something again, which determinism makes as good as having watched the first time. */
#ifndef SIM_FINDINGS_RERUN_H
#define SIM_FINDINGS_RERUN_H

#include "replay/format/compare.h"
#include "sim/run/run.h"

/* Runs it for its replay, which the caller closes. `agent` is run_options.planner. The replay's
 * bytes are put in `bytes`, unless that is NULL. */
replay *run_recorded(simulator *sim, const scenario *source, const scenario_agent *agent,
                     text *bytes, problem *why);

/* Repeats, recorded, a run that has just failed in this simulator, so that runs which pass pay
 * nothing for a replay. The replay goes to each place that `options` names, if any. If some agent
 * stalled or ended badly, a sentence or two about it is appended to `explanation`. */
bool rerun_failure(simulator *sim, const scenario *source, run_options options, text *explanation,
                   problem *why);

typedef struct {
    replay *recorded; /* the caller closes it, whether or not the call succeeds */
    bool differs;
    replay_difference difference; /* the recorded value is the first; it borrows from `recorded` */
} verification;

/* Simulates the scenario that a replay holds, in the world that it holds, and compares the two. */
bool rerun_replay(const char *path, verification *outcome, problem *why);

#endif
