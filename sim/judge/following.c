/* Whether a follower has kept up.
 *
 * Nobody can be in range of a moving quarry at every moment. So a follower is with its quarry while
 * it is in range of somewhere that the quarry has been within the lag, and could be in range again
 * within the lag. It has kept up if it is with it at the end, and was for half of the time. Its
 * first walk there counts as with it. */
#include "sim/judge/judge.h"

#define GAME_SPRINT 5.612 /* blocks a second */

following following_begin(const nav_body_def *follower, double distance)
{
    double handling = nav_path_handling_ticks((nav_path){0}, follower) / follower->tick_rate;
    return (following){.distance = distance,
                       .speed = follower->speed > 0 ? follower->speed : GAME_SPRINT,
                       .tick_rate = follower->tick_rate,
                       .lag = FOLLOWING_LAG_SECONDS + handling};
}

static void extend_trail(following *self, nav_vec3 quarry)
{
    double due = self->ticks / self->tick_rate * FOLLOWING_TRAIL_POINTS / self->lag;
    while ((double)self->trail_count < FOLLOWING_TRAIL_POINTS + due)
        self->trail[self->trail_count++ % FOLLOWING_TRAIL_POINTS] = quarry;
}

void following_watch(following *self, const nav_body *follower, nav_vec3 quarry)
{
    nav_vec3 feet = follower->position;
    extend_trail(self, quarry);
    double reach = self->distance + JUDGE_ROUNDING;
    double gap = nav_distance(feet, quarry);
    bool could_close = gap <= reach + self->speed * self->lag;
    self->is_with = gap <= reach;
    for (int i = 0; i < FOLLOWING_TRAIL_POINTS && could_close && !self->is_with; i++)
        self->is_with = nav_distance(feet, self->trail[i]) <= reach;

    bool is_on_its_way =
        self->ticks_with == 0 && (self->ticks == 0 || nav_distance(feet, self->last.position) > 0 ||
                                  judge_is_under_way(&self->last, follower));
    self->ticks_with += self->is_with;
    self->ticks_behind += !self->is_with && !is_on_its_way;
    self->last = *follower;
    self->ticks++;
}

bool following_kept_up(const following *self)
{
    return self->is_with && self->ticks_behind <= self->ticks / 2;
}
