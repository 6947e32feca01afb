/* The judge takes nobody's word. What this folder says of a body is read from that body and the
 * true world, and owes nothing to a model, a route or a status. */
#ifndef SIM_JUDGE_JUDGE_H
#define SIM_JUDGE_JUDGE_H

#include "nav/nav.h"

/* ---- Stepping the body ---- */

/* Bounds are inclusive, and a length that passes one by no more than this is within it. */
#define JUDGE_ROUNDING 1e-6

typedef struct {
    nav_hit bump;     /* what stopped it */
    nav_hit harm;     /* the block that harms it where it now is */
    nav_reason death; /* as judge_death */
} step_outcome;

/* Advances the body a tick, as nav_body_step does; or by the stepper, if there is one. */
step_outcome judge_step(nav_world *world, const nav_body_def *def, nav_solid self, nav_body *body,
                        nav_controls controls);

/* What a body has just died of: NAV_REASON_FATAL_FALL, of `body->fall`, or NAV_REASON_DROWNED.
 * While it lives, NAV_REASON_NONE. */
nav_reason judge_death(const nav_body_def *def, const nav_body *body);

/* The box of the body in its present pose. */
nav_box judge_box(const nav_body_def *def, const nav_body *body);

/* A body that stands as tall as this one now is, for the queries that take no pose. */
nav_body_def judge_stature(const nav_body_def *def, const nav_body *body);

/* The part of a body that must be clear of all solids: the whole of one of ours. An engine lets its
 * own sink in a little, so of those it is a smaller body, to whose feet `feet` is raised. */
nav_body_def judge_core(const nav_world *world, const nav_body_def *def, nav_vec3 *feet);

/* The highest ledge that the body mounts without a jump. On blocks that is found by trying. */
double judge_step_height(const nav_world *world, const nav_body_def *def);

/* A body at or below this height has fallen out of the world. */
double judge_fall_line(const nav_world *world);

typedef struct {
    nav_body body; /* as it lands, is harmed or has fallen */
    nav_hit harm;
    nav_reason death;
    bool falls_out;
} landing;

/* What becomes of a body if no key is pressed from now until something holds it. */
landing judge_landing(nav_world *world, const nav_body_def *def, nav_body body);

/* The solid that a body is inside, in its present pose, if any. */
nav_hit judge_inside(const nav_world *world, const nav_body_def *def, const nav_body *body);

/* Whether two boxes are in each other, and do not merely touch. */
bool judge_overlap(nav_box a, nav_box b);

/* The same for two bodies, by their shape. */
bool judge_bodies_overlap(const nav_world *world, const nav_body_def *first_def,
                          const nav_body *first, const nav_body_def *second_def,
                          const nav_body *second);

/* The solid that holds a point, of those that the body meets. A point on its top is not in it. */
nav_hit judge_solid_at(const nav_world *world, const nav_body_def *def, nav_vec3 point);

/* ---- Whether a body that is said to have arrived has done so ---- */

typedef struct {
    nav_vec3 target; /* feet, or a point in a block */
    double distance;
    bool needs_sight;
    const nav_body_def *quarry; /* NULL for a body like the one that arrives */
    const nav_pose *pose;       /* NULL for the tallest that fits there */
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

/* Whether a vehicle has turned or gathered speed, which it may do in one place for some time. */
bool judge_is_under_way(const nav_body *before, const nav_body *after);

/* ---- Whether a follower has kept up ---- */

#define FOLLOWING_LAG_SECONDS 1.5
enum { FOLLOWING_TRAIL_POINTS = 15 };

typedef struct {
    double distance, speed, tick_rate;
    double lag; /* in seconds; a vehicle has the time to turn about and start as well */
    nav_vec3 trail[FOLLOWING_TRAIL_POINTS]; /* the quarry's, as a ring */
    uint64_t trail_count;
    nav_body last;
    uint32_t ticks, ticks_with, ticks_behind;
    bool is_with;
} following;

following following_begin(const nav_body_def *follower, double distance);

/* Call it on each tick, with where the two are. */
void following_watch(following *self, const nav_body *follower, nav_vec3 quarry);

bool following_kept_up(const following *self);

#endif
