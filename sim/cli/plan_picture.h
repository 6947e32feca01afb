/* A picture of a plan that no body has walked. */
#ifndef SIM_CLI_PLAN_PICTURE_H
#define SIM_CLI_PLAN_PICTURE_H

#include "sim/cli/planning.h"

/* Plans the trip, and draws the route and all that the search explored. */
bool plan_picture_write(planning_setup *setup, nav_vec3 from, nav_vec3 to, const char *path,
                        problem *why);

#endif
