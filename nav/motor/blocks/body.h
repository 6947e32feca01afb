/* The body on blocks, under either physics, and what a controller needs to know of it. */
#ifndef NAV_MOTOR_BLOCKS_BODY_H
#define NAV_MOTOR_BLOCKS_BODY_H

#include "nav/motor/shared.h"

#define STEP_HEIGHT 0.6
#define AIR_FRICTION 0.91
#define GAME_TOP_SPEED 5.612 /* sprinting, in blocks a second */
#define GRAVITY 0.08
#define DRAG ((double)0.98F)

/* `hit`, which is zeroed or NULL, gets what stops the body sideways, or else overhead. */
void block_body_step(const world_view *view, const nav_body_def *def, nav_body *body,
                     const nav_controls *controls, nav_hit *hit);

nav_body block_body_place(const world_view *view, const nav_body_def *def, nav_vec3 position);

/* How high a jump from firm ground lifts the feet. */
double block_body_jump_height(const nav_body_def *def);

/* Its speed on foot, as a share of the usual body's. */
static inline double block_body_pace(const nav_body_def *def)
{
    double pace = def->speed > 0 ? def->speed / GAME_TOP_SPEED : 1;
    return greater(0, pace * (1 + (double)0.2F * def->effects.speed) *
                          (1 - (double)0.15F * def->effects.slowness));
}

/* On level ground, a tick. Never quite 0, since times are reckoned from it. */
static inline double block_body_top_speed(const nav_body_def *def)
{
    return greater(block_body_pace(def), 1e-6) * GAME_TOP_SPEED / NAV_BLOCK_TICK_RATE;
}

/* Whether the world's physics has poses, and the rest of what only the game does. */
static inline bool is_java(const world_view *view)
{
    return view->world->physics == NAV_PHYSICS_JAVA;
}

/* The tallest that fits with the feet there, or NAV_POSE_COUNT. */
nav_pose tallest_pose(const world_view *view, const nav_body_def *def, nav_vec3 feet);

/* What the body's `fall` would take from it, where it is. */
double landing_damage(const world_view *view, const nav_body_def *def, const nav_body *body);

/* Of length 1, or 0. */
nav_vec3 block_flow_in(const world_view *view, nav_cell cell);

bool cannot_breathe(const world_view *view, const nav_body_def *def, const nav_body *body);

static inline double gravity_on(const nav_body_def *def, double vertical_speed)
{
    return def->effects.slow_falling && vertical_speed <= 0 ? 0.01 : GRAVITY;
}

/* The vertical speed after one more tick in the air. */
static inline double speed_after_fall(const nav_body_def *def, double speed)
{
    int32_t levitation = def->effects.levitation;
    return (levitation ? speed + (0.05 * levitation - speed) * 0.2
                       : speed - gravity_on(def, speed)) *
           DRAG;
}

/* The share of its level velocity by which the coming step moves it. */
double block_body_reach(const nav_body *body);

/* How the coming step answers the keys, level with the ground. */
typedef struct {
    nav_vec3 velocity;  /* that it starts from, with `current` */
    nav_vec3 current;   /* what a flowing fluid adds on each tick */
    double push;        /* added to the velocity by one key */
    double sprint_push; /* and by `forward` in a sprint */
    double
        friction; /* the share of the velocity that is left after the step, if it does not sprint */
    double sneak_share; /* of a push, that is left to a body that is slow */
    bool is_slow;       /* on this tick, whatever is pressed */
    bool sneak_lags;    /* `sneak` makes it slow on the next tick, and not on this one */
} traction;

/* Whether `forward` alone would sprint on the coming tick: it does so already, or this is a double
 * tap. */
static inline bool forward_sprints(const world_view *view, const nav_body *body)
{
    return is_java(view) &&
           (body->sprinting || (!body->memory.was_forward && body->memory.tap_ticks > 1));
}

traction block_body_traction(const world_view *view, const nav_body_def *def, const nav_body *body);

#endif
