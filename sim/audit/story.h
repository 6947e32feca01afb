/* A trap, a miss, a cut, a leak or a ride that fails, as a scenario. An agent called "bot" has a
 * goal that it cannot reach, and one called "body" shows what raw controls can do there. */
#ifndef SIM_AUDIT_STORY_H
#define SIM_AUDIT_STORY_H

#include "sim/audit/flaws.h"
#include "sim/run/barrier.h"

/* Adds the agents to a scenario that has none. */
void story_cast(const auditor *by, const flaw *found, scenario *shown);

enum { STORY_AGENT_LIMIT = 2 };

/* What must stay the same as a story's world is made smaller. No part depends on where it is. */
typedef struct {
    size_t count;
    struct story_part {
        nav_status status;
        nav_vec3 way; /* to its goal; or with inputs to where it ended, unless it fell */
        bool has_footing;
        barrier_kind barrier;
        double size;
        label culprit;
    } parts[STORY_AGENT_LIMIT];
} story_outcome;

/* Runs it in the simulator's world. False if it cannot be run, or does not fail. */
bool story_tell(simulator *sim, const scenario *shown, story_outcome *outcome);

bool story_outcomes_agree(const story_outcome *a, const story_outcome *b);

#endif
