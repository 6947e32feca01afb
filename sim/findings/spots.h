/* Failures that lie together in a level, and so are told of as one. */
#ifndef SIM_FINDINGS_SPOTS_H
#define SIM_FINDINGS_SPOTS_H

#include "sim/scenario/scenario.h"

/* It owns all that it points to, but for what is const. */
typedef struct {
    const char *kind; /* "trap", "stuck" */
    nav_vec3 at;      /* one of its places */
    scenario_points places;
    double traffic; /* the share of the level's trips that it would catch */
    char *explanation;
    char *scenario, *replay; /* paths; either may be NULL */
    const char *standing;    /* "known" or "old", if it does not fail the command; or NULL */
    const char *cause;       /* "too-high", where that is what tells it from others; or NULL */
} spot;

typedef LIST(spot) spot_list;

void spot_free(spot *self);

/* Leaves it empty. */
void spots_free(spot_list *spots);

/* Numbers the points by group, from 0 in the order of their first points, and returns how many
 * groups there are. Points within `reach` of each other are in one group; so may be clusters that
 * are a little farther apart. `reach` is above 0, and `groups` has room for a number for each. It
 * takes the time of a sort, however many coincide. */
size_t spots_group(scenario_points points, double reach, uint32_t *groups);

/* The `reach` within which two failures of this body are at one spot. */
double spots_reach(const nav_body_def *body);

#endif
