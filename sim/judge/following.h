/* Whether a follower has kept up.
 *
 * Nobody can be in range of a moving quarry at every moment. So a follower is with its quarry while
 * it is in range of somewhere that the quarry has been in the last two seconds. It has kept up if
 * it is with it at the end, and was for half of the time. Its first walk there counts as with it.
 */
#ifndef SIM_JUDGE_FOLLOWING_H
#define SIM_JUDGE_FOLLOWING_H

#include "nav/nav.h"

enum { FOLLOWING_TRAIL_SECONDS = 2, FOLLOWING_TRAIL_POINTS = 20 };

typedef struct {
    double distance, tick_rate;
    nav_vec3 trail[FOLLOWING_TRAIL_POINTS]; /* the quarry's, as a ring */
    uint64_t trail_count;
    nav_vec3 last_feet;
    uint32_t ticks, ticks_with, ticks_behind;
    bool is_with;
} following;

following following_begin(double distance, double tick_rate);

/* Call it on each tick, with where the two are. */
void following_watch(following *self, nav_vec3 feet, nav_vec3 quarry);

bool following_kept_up(const following *self);

#endif
