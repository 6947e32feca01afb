/* A second model that walks the same trips, so that two arrival rates can be compared. */
#ifndef SIM_SOAK_RIVAL_H
#define SIM_SOAK_RIVAL_H

#include "sim/run/result.h"
#include "sim/soak/trips.h"

typedef struct {
    bool walks;
    scenario_model *model;
    const char *name;
    traveller chooser; /* who draws the trips: `full`, for an outside pathfinder */
} rivalry;

/* `against` names the rival. If it is NULL there is none, but for an outside pathfinder `full`.
 * Call rivalry_close whether or not this succeeds. */
bool rivalry_open(rivalry *self, const traveller *who, const char *against, problem *why);
void rivalry_close(rivalry *self);

double rivalry_time_allowed(const rivalry *self, const traveller *who, trip planned);

/* Runs the scenario's one agent under the rival's model. */
bool rivalry_walk(const rivalry *self, simulator *sim, const scenario *made, run_result *result,
                  problem *why);

#endif
