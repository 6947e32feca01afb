/* The block game's physics step, and what a controller needs to know of it. Rollouts ask these
 * things on every tick, so the small ones are inline. */
#ifndef NAV_MOTOR_BLOCKS_BODY_H
#define NAV_MOTOR_BLOCKS_BODY_H

#include "nav/motor/shared.h"

#define STEP_HEIGHT 0.6
#define AIR_FRICTION 0.91
#define SNEAK_STRENGTH 0.3
#define SPRINT_STRENGTH 1.3
#define GAME_TOP_SPEED 5.612 /* sprinting, in blocks a second */
#define GRAVITY 0.08
#define DRAG ((double)0.98F)
#define NEGLIGIBLE_SPEED 0.003
#define KEY_STRENGTH 0.98
#define WALK_SPEED 0.1
#define GROUND_GRIP 0.1627714
#define AIR_PUSH 0.02
#define SLOWING 0.4
#define WATER_FRICTION 0.8

/* How the coming step answers the controls, level with the ground. */
typedef struct {
    double push;        /* added to the velocity by `forward` */
    double sprint_push; /* and by `forward` with `sprint` */
    double friction;    /* the share of the velocity that is left after the step */
} traction;

/* `hit`, which is zeroed or NULL, gets what stops the body sideways, or else overhead. */
void momentum_step(const world_view *view, const nav_body_def *def, nav_body *body,
                   const nav_controls *controls, nav_hit *hit);

/* The part of a step that moves the body by its velocity, sliding along shapes and stepping up.
 * Returns traits as nearby_gather does, for all of its way. */
uint32_t momentum_move(const world_view *view, const nav_body_def *def, nav_body *body, bool sneak,
                       nav_hit *hit);

nav_body momentum_place(const world_view *view, const nav_body_def *def, nav_vec3 position);

static inline double momentum_top_speed(const nav_body_def *def)
{
    return (def->speed > 0 ? def->speed : GAME_TOP_SPEED) / def->tick_rate;
}

/* How high a jump from firm ground lifts the feet. */
double momentum_jump_height(const nav_body_def *def);

static ALWAYS_INLINE bool momentum_is_wet(const world_view *view, const nav_body_def *def,
                                          nav_vec3 feet)
{
    double trim = lesser(0.401, def->height / 2);
    return view_spans(view, box_grow(body_box(def, feet), -0.001, -trim), NAV_BLOCK_WATER);
}

/* Sets `wet` and `climbing` from where the body is. */
static ALWAYS_INLINE void momentum_sense(const world_view *view, const nav_body_def *def,
                                         nav_body *body)
{
    body->wet = momentum_is_wet(view, def, body->position);
    body->climbing = view_has(view, body->position, NAV_BLOCK_CLIMBABLE);
}

static inline double unless_negligible(double speed)
{
    return fabs(speed) < NEGLIGIBLE_SPEED ? 0 : speed;
}

/* The velocity that the coming step starts from: tiny parts count as none. */
static inline nav_vec3 momentum_velocity(const nav_body *body)
{
    nav_vec3 v = body->velocity;
    return vec(unless_negligible(v.x), unless_negligible(v.y), unless_negligible(v.z));
}

/* The vertical velocity after one more tick of free fall. */
static inline double momentum_fall(double velocity)
{
    return (velocity - GRAVITY) * DRAG;
}

static ALWAYS_INLINE traction traction_on(const nav_body_def *def, double slipperiness)
{
    double friction = slipperiness * AIR_FRICTION;
    double speed = def->speed > 0 ? WALK_SPEED * def->speed / GAME_TOP_SPEED : WALK_SPEED;
    double push = KEY_STRENGTH * speed * (GROUND_GRIP / (friction * friction * friction));
    return (traction){push, push * SPRINT_STRENGTH, friction};
}

/* Before any slowing. */
static ALWAYS_INLINE traction bare_traction(const world_view *view, const nav_body_def *def,
                                            const nav_body *body)
{
    const double air = KEY_STRENGTH * AIR_PUSH;
    if (body->wet)
        return (traction){air, air, WATER_FRICTION};
    if (!body->grounded)
        return (traction){air, air * SPRINT_STRENGTH, AIR_FRICTION};
    if (!(view->traits & BLOCK_SLIPPERY))
        return traction_on(def, USUAL_SLIPPERINESS);
    nav_cell under = cell_of(body->position);
    under.y--;
    return traction_on(def, view_block(view, under)->def.slipperiness);
}

static ALWAYS_INLINE double momentum_slowing(const world_view *view, const nav_body *body)
{
    return view_has_below(view, body->position, 1, NAV_BLOCK_SLOWING) ? SLOWING : 1;
}

#endif
