/* The true body, steered by the follower along a path that it may not leave. */
#ifndef SIM_ORACLE_ATTEMPT_H
#define SIM_ORACLE_ATTEMPT_H

#include "sim/oracle/trial.h"

typedef struct {
    bool arrived; /* it ended unharmed, within the tolerances of the last stance */
    nav_vec3 start, end;
    double highest;    /* y of the feet */
    uint32_t waypoint; /* the last that it headed for */
    nav_hit bump;      /* what last stopped it */
    nav_hit harm;
} attempt;

/* How a trip went with an outside pathfinder at the controls. */
typedef struct {
    attempt made;
    bool refused; /* it found no route, and did not set off */
    nav_stance from;
    nav_move move; /* the last that it was at; of kind NONE if it showed no route */
} piloted_trip;

/* The usual distance of a goal. */
#define PILOT_GOAL_DISTANCE 0.5

piloted_trip attempt_trip(const trial *self, const planner *by, nav_vec3 from, nav_vec3 to);

/* The body sets off at rest from `start`, which is at or near the path's first stance. */
attempt attempt_path(const trial *self, const planner *by, nav_path path, nav_vec3 start);
attempt attempt_move(const trial *self, const planner *by, nav_stance from, nav_move move,
                     nav_vec3 start);

#endif
