/* Where in the level a trip failed. */
#ifndef SIM_SOAK_PLACE_H
#define SIM_SOAK_PLACE_H

#include "sim/run/result.h"
#include "sim/soak/trips.h"

/* Where the trouble began, which for a fall is not where the body ended. */
nav_vec3 place_of_incident(const text *replay_bytes, const agent_result *agent);

/* For a trip that `who` has no route for: the end that it lacks, or if it has both, the place on
 * the route of `guide` beyond which it offers none. */
nav_vec3 place_of_refusal(const traveller *who, const traveller *guide, trip refused);

#endif
