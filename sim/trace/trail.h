/* A logged track, tick by tick, and the places at which it stalled. */
#ifndef SIM_TRACE_TRAIL_H
#define SIM_TRACE_TRAIL_H

#include "sim/trace/log.h"

typedef struct {
    uint32_t first_tick, last_tick;
    nav_vec3 rest;    /* where the body stood */
    nav_vec3 heading; /* the level unit vector along which it came, or zero if it never moved */
    nav_hit pressed;  /* the shape that it stood against; its kind may be NAV_HIT_NOTHING */
    nav_hit overhead; /* what cut its jumps short, if it tried any */
} trail_stall;

typedef struct {
    const char *id; /* borrowed from the track */
    uint32_t first_tick, last_tick;
    nav_vec3 *positions; /* one for each of those ticks */
    LIST(trail_stall) stalls;
} trail;

/* The tick that is nearest to a time of the log. */
double trail_tick_at(double time, double tick_rate);

/* Goes in straight lines between the samples. Their ticks must fit in an int32_t. */
trail trail_of(const trace_track *track, double tick_rate);
void trail_free(trail *walked);

nav_vec3 trail_at(const trail *walked, uint32_t tick);

/* Finds where the body got nowhere for `seconds` or more. Waiting to set off is no stall, and nor
 * is standing free of any shape after its last step. */
void trail_find_stalls(trail *walked, const nav_world *world, const nav_body_def *body,
                       double seconds);

/* The stall that it never got out of, or NULL. */
const trail_stall *trail_final_stall(const trail *walked);

/* The body's box, less what rounding in a log may have added to it. */
nav_box trail_body_box(const nav_body_def *body, nav_vec3 position);

#endif
