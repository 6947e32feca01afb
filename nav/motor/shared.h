/* What the motors share with one another. Nothing above them includes it. */
#ifndef NAV_MOTOR_SHARED_H
#define NAV_MOTOR_SHARED_H

#include "nav/base/angle.h"
#include "nav/motor/motor.h"

#define HARM_MARGIN 0.1 /* how far planners keep a box from what would harm it */
#define SAME_HEIGHT 0.1 /* a body that ends a leg this near its height is on the right floor */
#define PROGRESS 0.03   /* less than this is not getting anywhere */

enum { PATIENCE_TICKS = 16 }; /* of getting nowhere, before a leg has stalled */

extern const motor block_motor, grid_motor, surface_motor;

const motor *motor_for(nav_world_kind kind);

/* The `box` of a motor whose body has one posture. */
nav_box upright_box(const nav_body_def *def, const nav_body *body);

/* As nav_controls_facing. */
static inline nav_vec3 controls_facing(const nav_controls *controls)
{
    if (controls->has_yaw) {
        rotation turned = rotation_by(controls->yaw / 360);
        return vec(-turned.sine, 0, turned.cosine);
    }
    nav_vec3 heading = vec(controls->heading_x, 0, controls->heading_z);
    return vec_in_world(heading) ? vec_unit(heading) : vec(0, 0, 0);
}

/* The way that the keys push a body which faces `facing`: longer than 1 for two keys. */
static inline nav_vec3 controls_push(const nav_controls *controls, nav_vec3 facing)
{
    return vec_advance(vec_scale(facing, controls->forward - controls->back), vec_across(facing),
                       controls->right - controls->left);
}

static inline double leg_rise(const leg *measured)
{
    return measured->move.to.position.y - measured->from.position.y;
}

static inline nav_vec3 leg_span(const leg *measured)
{
    return vec_level(measured->from.position, measured->move.to.position);
}

static inline bool leg_is_diagonal(const leg *measured)
{
    return leg_span(measured).x != 0 && leg_span(measured).z != 0;
}

static inline nav_move_kind level_kind(const leg *walked)
{
    return leg_is_diagonal(walked) ? NAV_MOVE_DIAGONAL : NAV_MOVE_WALK;
}

/* Whether it goes beyond the cells next to its start. */
static inline bool leg_is_long(const leg *measured)
{
    return greater(fabs(leg_span(measured).x), fabs(leg_span(measured).z)) > 1.5;
}

/* How far a body is from the end of its leg. */
typedef struct {
    double level, height;
} leg_gap;

/* Measures that, and counts the ticks since it last shrank by `gain`. Time in the air does not
 * count. */
static inline leg_gap leg_note_progress(const steering *now, double gain, double top_speed)
{
    leg_progress *progress = now->progress;
    const nav_body *body = now->body;
    nav_vec3 end = now->leg->move.to.position;
    leg_gap gap = {level_distance(body->position, end), fabs(body->position.y - end.y)};

    bool first = progress->ticks++ == 0;
    if (first || gap.level < progress->best_level - lesser(gain, top_speed / 2)) {
        progress->best_level = gap.level;
        progress->best_height = gap.height;
        progress->idle_ticks = 0;
    } else if (gap.height < progress->best_height - gain) {
        progress->best_height = gap.height;
        progress->idle_ticks = 0;
    } else if (body->wet && body->velocity.y < -0.1 && !progress->has_plunged) {
        progress->best_height = gap.height; /* a plunge, which it must then come back from */
    } else if (body_supported(body)) {
        progress->idle_ticks++;
    }
    progress->has_plunged |= body->wet && body->velocity.y > 0 && gap.height > 0.5;
    return gap;
}

/* ---- link.c ---- */

/* A grid's walls have no height, so feet that a link has lifted pass over them. */
static inline bool is_over_grid(const nav_world *world, double feet_height)
{
    return world->kind == NAV_WORLD_GRID && feet_height > 0;
}

/* The step of a body that is carried. It leaves the body at rest. */
nav_hit carry_step(const world_view *view, const nav_body_def *def, nav_body *body, nav_vec3 to);

/* A body that is stopped on the way goes back as it came, so that it is never left in the air. The
 * leg has then stalled. */
nav_controls link_steer(const steering *now);
leg_verdict link_watch(const steering *now);

/* ---- constant_speed.c: for bodies off blocks. Steering and watching pass a vehicle on. ---- */

#define CONSTANT_SPEED_BUMP_HEIGHT 0.6

bool constant_speed_accepts(const nav_body_def *def);
double constant_top_speed(const nav_body_def *def);
double constant_speed_pace(const nav_body_def *def, const nav_controls *controls);
nav_vec3 constant_speed_travel(const nav_body_def *def, const nav_controls *controls);
nav_controls constant_speed_steer_to(const steering *now, nav_vec3 aim);
nav_controls constant_speed_steer(const steering *now);
leg_verdict constant_speed_watch(const steering *now);

/* What the controls ask of this tick. It turns a vehicle, and changes its pace. */
static inline nav_vec3 level_travel(const nav_body_def *def, nav_body *body,
                                    const nav_controls *controls)
{
    return is_vehicle(def) ? vehicle_drive(def, body, controls)
                           : constant_speed_travel(def, controls);
}

/* Ends a step. A vehicle loses the speed that something has kept it from using. */
static inline void note_travel(nav_body *body, nav_vec3 moved, nav_hit hit)
{
    body->velocity = moved;
    body->bumped = hit.kind != NAV_HIT_NOTHING;
    if (body->bumped)
        body->pace = lesser(body->pace, vec_length(vec_at_height(moved, 0)));
}

/* ---- vehicle_steer.c ---- */

/* It must be able to stop within `room` as well. */
nav_controls vehicle_steer_to(const steering *now, nav_vec3 aim, double room);
leg_verdict vehicle_watch(const steering *now);

/* ---- cell_shortcut.c: for worlds that are made of cells ---- */

/* The test of NAV_SMOOTHING_SAMPLED, which forgets that the body has a width. */
bool cells_are_open(const mover *who, const leg *shortcut, bool needs_floor);

/* Moves `feet` a short, level `step` along the ground. False if it cannot. */
typedef bool ground_follower(void *context, nav_vec3 *feet, nav_vec3 step);

/* Whether the shortcut crosses no dearer ground than `limits` allow. `follow` is NULL for a way
 * that is known to be level and clear. */
bool cells_are_affordable(const mover *who, const shortcut_limits *limits, const leg *shortcut,
                          ground_follower *follow, void *context);

#endif
