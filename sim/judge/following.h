/* Whether a follower has kept up.
 *
 * Nobody can be in range of a moving quarry at every moment. So a follower is with its quarry while
 * it is in range of somewhere that the quarry has been within the lag, and could be in range again
 * within the lag. It has kept up if it is with it at the end, and was for half of the time. Its
 * first walk there counts as with it. */
#ifndef SIM_JUDGE_FOLLOWING_H
#define SIM_JUDGE_FOLLOWING_H

#include "nav/nav.h"

#define FOLLOWING_LAG_SECONDS 1.5
enum { FOLLOWING_TRAIL_POINTS = 15 };

typedef struct {
    double distance, speed, tick_rate;
    nav_vec3 trail[FOLLOWING_TRAIL_POINTS]; /* the quarry's, as a ring */
    uint64_t trail_count;
    nav_vec3 last_feet;
    uint32_t ticks, ticks_with, ticks_behind;
    bool is_with;
} following;

following following_begin(const nav_body_def *follower, double distance);

/* Call it on each tick, with where the two are. */
void following_watch(following *self, nav_vec3 feet, nav_vec3 quarry);

bool following_kept_up(const following *self);

#endif
