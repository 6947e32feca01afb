/* Whether a body that is said to have arrived has done so. */
#ifndef SIM_JUDGE_ARRIVAL_H
#define SIM_JUDGE_ARRIVAL_H

#include "nav/nav.h"

typedef struct {
    nav_vec3 target; /* feet, or a point in a block */
    double distance;
    bool needs_sight;
    double target_height; /* of whoever would stand there */
} destination;

typedef enum {
    ARRIVAL_TRUE,
    ARRIVAL_OUT_OF_RANGE,
    ARRIVAL_IN_THE_AIR,
    ARRIVAL_OUT_OF_SIGHT,
    ARRIVAL_KIND_COUNT
} arrival_kind;

/* Ask before the body or the world moves on. */
arrival_kind judge_arrival(const nav_world *world, const nav_body_def *def, const nav_body *body,
                           destination to);

/* Its range alone. On surfaces, judge_arrival also accepts the sample nearest to the target. */
bool arrival_is_in_range(const nav_body *body, destination to);

/* Whether an outside pathfinder's route leads to its goal at all. One that thinks in cells stops at
 * a centre, and leaves the rest to the follower. */
bool route_leads_to(nav_path route, nav_vec3 goal);

/* "out of range" */
const char *arrival_name(arrival_kind kind);

#endif
