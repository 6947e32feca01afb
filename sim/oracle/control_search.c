/* A search over raw controls. What it finds was simulated and so is sure; what it does not find may
 * yet be possible.
 *
 * A node is a body that something holds up. An edge is a gesture: controls that are held until
 * the body is held up again, somewhere else. Bodies that are alike to within a grain are taken for
 * one. */
#include "replay/base/vector.h"
#include "sim/judge/footing.h"
#include "sim/judge/judge.h"
#include "sim/judge/stepper.h"
#include "sim/oracle/attempt.h"

#include <math.h>
#include <stdlib.h>

enum {
    CONFINED_NODE_LIMIT = 160,
    FREE_NODE_LIMIT = 6000,
    SEEN_SLOTS = 1 << 15, /* more than either search can fill */
    STRIDE_TICKS = 3,
    SLOW_STRIDE_TICKS = 12, /* for a body that crouches, crawls, swims or wades */
    GESTURE_TICK_LIMIT = 60
};

#define SLOW_SPEED 0.13 /* a tick: a walk leaves 0.118 after friction, and a sprint 0.153 */
#define CREEPING_SPEED 0.02

/* A gesture is left out where it would do the same as another. */
typedef enum {
    USE_ANYWHERE,
    USE_MOVING,  /* with a heading */
    USE_DRY,     /* the same, and not afloat */
    USE_JAVA,    /* the same, under the game's own physics */
    USE_SWIMMING /* with a heading, in water, under the game's own physics */
} gesture_use;

typedef struct {
    gesture_use use;
    bool sprint, sneak;
    bool jump;
    bool from_edge; /* it jumps on the last tick that it has a floor */
    bool strafes;   /* two keys at half a right angle push a fiftieth harder than one */
    int push_ticks; /* after which it lets go of every key; 0 for never */
    double pitch;
} gesture;

static const gesture gestures[] = {
    {.use = USE_ANYWHERE},
    {USE_MOVING, .push_ticks = STRIDE_TICKS},
    {USE_MOVING, .sprint = true},
    {USE_ANYWHERE, .sneak = true}, /* which also sinks, in water and in scaffolding */
    {USE_ANYWHERE, .jump = true},
    {USE_DRY, .jump = true, .push_ticks = 7},
    {USE_MOVING, .jump = true, .sprint = true},
    {USE_DRY, .jump = true, .sprint = true, .push_ticks = 4},
    {USE_DRY, .from_edge = true},
    {USE_DRY, .from_edge = true, .sprint = true},
    {USE_JAVA, .from_edge = true, .sprint = true, .strafes = true},
    {USE_SWIMMING, .sprint = true, .sneak = true, .pitch = 60},
    {USE_SWIMMING, .sprint = true, .pitch = -60},
};

static const double compass[][2] = {{0, 0}, {1, 0},  {-1, 0}, {0, 1},  {0, -1},
                                    {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
static const double half_winds[][2] = {{2, 1},   {1, 2},   {-1, 2}, {-2, 1},
                                       {-2, -1}, {-1, -2}, {1, -2}, {2, -1}};

typedef struct {
    nav_body body;
    char *state;  /* the stepper's, or NULL */
    double rank;  /* the lowest is expanded first */
    size_t start; /* that it came from, of those of a roam */
    bool expanded;
    bool is_first; /* at its place, whatever the speed and the pose */
} node;

typedef struct {
    const trial *trial;
    double grain;
    nav_box limits;      /* of the feet */
    const nav_vec3 *aim; /* NULL to explore */
    nav_vec3 origin;     /* of the move whose cells confine the body */
    LIST(node) nodes;
    uint64_t *seen;
    const roam *roam; /* if it explores */
    uint64_t gestures;
    bool arrived;
} search;

/* Whether the body's box touches the column of `point` as it goes straight along the move. */
static bool is_on_the_way(const search *self, nav_vec3 point)
{
    double along_x = self->aim->x - self->origin.x, along_z = self->aim->z - self->origin.z;
    double to_x = floor(point.x) + 0.5 - self->origin.x;
    double to_z = floor(point.z) + 0.5 - self->origin.z;
    double reach = (0.5 + self->trial->body.radius) * (fabs(along_x) + fabs(along_z));
    return fabs(along_x * to_z - along_z * to_x) <= reach;
}

static bool has_momentum(const search *self)
{
    return nav_world_kind_of(self->trial->world) == NAV_WORLD_BLOCKS;
}

/* A body that has just left a ledge is still grounded, so its footing is looked at afresh. */
static bool can_stay(const search *self, const nav_body *body)
{
    return footing_reached(body, *self->aim) &&
           (!has_momentum(self) || level_distance(body->velocity, (nav_vec3){0}) <= SLOW_SPEED) &&
           footing_at(self->trial->world, &self->trial->body, body->position);
}

static bool is_in_whirlpool(const trial *in, const nav_body *body)
{
    nav_box box = nav_pose_box(&in->body, body->pose, body->position);
    nav_cell low = nav_cell_at(box.min), high = nav_cell_at(box.max);
    for (int32_t y = low.y; y <= high.y; y++)
        for (int32_t z = low.z; z <= high.z; z++)
            for (int32_t x = low.x; x <= high.x; x++) {
                nav_block_id id = nav_world_block_at(in->world, (nav_cell){x, y, z});
                if (nav_world_block_def(in->world, id).traits & NAV_BLOCK_WHIRLPOOL)
                    return true;
            }
    return false;
}

/* False if the body strays, is harmed or dies. One that explores keeps out of whirlpools as well,
 * since a model that does so has not overlooked them. */
static bool step(search *self, nav_body *body, nav_controls controls)
{
    const trial *in = self->trial;
    step_outcome outcome = judge_step(in->world, &in->body, (nav_solid){0}, body, controls);
    if (!box_holds(self->limits, body->position) ||
        (self->aim && !is_on_the_way(self, body->position)) || outcome.harm.kind || outcome.death)
        return false;
    if (!self->aim && body->wet && is_in_whirlpool(in, body))
        return false;
    self->arrived |= self->aim && can_stay(self, body);
    return true;
}

/* Leaves the body where one more tick would take it off its floor. False if it meets no edge. */
static bool run_to_edge(search *self, nav_body *body, nav_controls controls)
{
    for (int tick = 0; tick < 2 * STRIDE_TICKS && body->grounded && !body->bumped; tick++) {
        nav_body ahead = *body;
        if (!step(self, &ahead, controls))
            return false;
        if (!ahead.grounded)
            return true;
        *body = ahead;
    }
    return false;
}

/* The body faces to the right of its way, and holds `left` as well. */
static nav_controls strafing(nav_controls straight)
{
    nav_controls turned = straight;
    turned.heading_x -= straight.heading_z;
    turned.heading_z += straight.heading_x;
    turned.left = straight.forward;
    return turned;
}

/* Whether a slow body is still on its way out of the grain in which it began. */
static bool is_creeping(const search *self, nav_vec3 start, nav_vec3 last, nav_vec3 now)
{
    return has_momentum(self) && nav_distance(last, now) > CREEPING_SPEED &&
           floor(start.x / self->grain) == floor(now.x / self->grain) &&
           floor(start.y / self->grain) == floor(now.y / self->grain) &&
           floor(start.z / self->grain) == floor(now.z / self->grain);
}

static bool perform(search *self, gesture how, const double heading[2], nav_body *body)
{
    const nav_vec3 start = body->position;
    self->gestures++;
    nav_controls controls = {
        heading[0],           heading[1],         .forward = heading[0] != 0 || heading[1] != 0,
        .sprint = how.sprint, .sneak = how.sneak, .pitch = how.pitch};
    if (how.from_edge && !run_to_edge(self, body, how.strafes ? strafing(controls) : controls))
        return false;
    controls.jump = how.jump || how.from_edge;
    for (int tick = 1; tick <= GESTURE_TICK_LIMIT; tick++) {
        nav_vec3 last = body->position;
        /* A sprint jump throws the body the way that it faces. */
        if (!step(self, body, how.strafes && tick > 1 ? strafing(controls) : controls))
            return false;
        if (tick >= STRIDE_TICKS && tick > how.push_ticks && nav_body_supported(body) &&
            (tick >= SLOW_STRIDE_TICKS || how.push_ticks ||
             !is_creeping(self, start, last, body->position)))
            return true;
        /* On land a held key would jump again; in water and on ladders it means "up". */
        controls.jump &= body->wet || body->climbing;
        if (tick == how.push_ticks)
            controls = (nav_controls){0};
    }
    return false;
}

static bool is_new(search *self, const double *features, size_t count)
{
    nav_random hash = {0};
    for (size_t i = 0; i < count; i++) {
        hash.state ^= (uint64_t)(int64_t)features[i];
        hash.state = nav_random_next(&hash);
    }
    uint64_t key = hash.state | 1;
    size_t slot = (hash.state >> 1) % SEEN_SLOTS;
    while (self->seen[slot] && self->seen[slot] != key)
        slot = (slot + 1) % SEEN_SLOTS;
    bool was_empty = !self->seen[slot];
    self->seen[slot] = key;
    return was_empty;
}

static nav_vec3 coarse_velocity(const nav_body *body)
{
    return (nav_vec3){trunc(body->velocity.x / SLOW_SPEED), 0,
                      trunc(body->velocity.z / SLOW_SPEED)};
}

static void visit(search *self, nav_body body, size_t start)
{
    enum { OF_PLACE = 4 };
    const double features[] = {floor(body.position.x / self->grain),
                               floor(body.position.z / self->grain),
                               floor(body.position.y * (body.grounded ? 32 : 1 / self->grain)),
                               body.grounded,
                               coarse_velocity(&body).x,
                               coarse_velocity(&body).z,
                               body.pose,
                               body.sprinting};
    if (self->nodes.count < SEEN_SLOTS / 4 && is_new(self, features, COUNT_OF(features))) {
        double rank = self->aim ? nav_distance(body.position, *self->aim) : 0;
        const char *state = stepper_state_of(&body);
        *LIST_ADD(&self->nodes) = (node){body, state ? copy_text(state) : NULL, rank, start,
                                         .is_first = is_new(self, features, OF_PLACE)};
        self->arrived |= self->roam && self->roam->meet(self->roam->user, start, &body);
    }
}

/* Where others have been before it, a body tries only what its speed or its pose might do better.
 */
static bool has_advantage(const node *from, gesture how, const double heading[2])
{
    const nav_body *body = &from->body;
    nav_vec3 speed = coarse_velocity(body);
    if (from->is_first)
        return true;
    if (body->pose != NAV_POSE_STANDING)
        return body->pose == NAV_POSE_CROUCHING ? how.sneak : how.sprint;
    if (speed.x != 0 || speed.z != 0 || body->sprinting)
        return how.sprint && body->velocity.x * heading[0] + body->velocity.z * heading[1] > 0;
    return true;
}

static bool is_of_use(const search *self, gesture how, const nav_body *body,
                      const double heading[2])
{
    bool is_java = nav_world_physics(self->trial->world) == NAV_PHYSICS_JAVA;
    bool is_afloat = body->wet && !body->grounded;
    if (how.use == USE_ANYWHERE || (heading[0] == 0 && heading[1] == 0))
        return how.use == USE_ANYWHERE;
    if (how.use == USE_SWIMMING)
        return is_java && body->wet;
    return how.use == USE_MOVING || (!is_afloat && (how.use == USE_DRY || is_java));
}

static void try_heading(search *self, const node *from, const double heading[2])
{
    for (size_t i = 0; i < (has_momentum(self) ? COUNT_OF(gestures) : 1) && !self->arrived; i++) {
        nav_body body = from->body;
        stepper_give_state(&body, from->state);
        if (is_of_use(self, gestures[i], &body, heading) &&
            (!has_momentum(self) || has_advantage(from, gestures[i], heading)) &&
            perform(self, gestures[i], heading, &body))
            visit(self, body, from->start);
    }
}

static void expand(search *self, size_t index)
{
    self->nodes.items[index].expanded = true;
    const node from = self->nodes.items[index];
    if (self->aim) {
        nav_vec3 way = vec3_subtract(*self->aim, from.body.position);
        try_heading(self, &from, (const double[]){way.x, way.z});
    }
    for (size_t i = 0; i < COUNT_OF(compass); i++)
        try_heading(self, &from, compass[i]);
    /* A body with one gesture can afford more headings, by which it threads slanting gaps. */
    for (size_t i = 0; self->roam && !has_momentum(self) && i < COUNT_OF(half_winds); i++)
        try_heading(self, &from, half_winds[i]);
}

static void search_begin(search *self, const nav_vec3 *starts, size_t count)
{
    self->seen = allocate(SEEN_SLOTS, sizeof *self->seen);
    for (size_t i = 0; i < count; i++)
        visit(self, nav_body_at(self->trial->world, &self->trial->body, starts[i]), i);
}

static void search_end(search *self)
{
    for (size_t i = 0; i < self->nodes.count; i++)
        free(self->nodes.items[i].state);
    free(self->seen);
    free(self->nodes.items);
}

/* The count of nodes if all have been expanded. */
static size_t most_promising(const search *self)
{
    size_t best = self->nodes.count;
    for (size_t i = 0; i < self->nodes.count; i++) {
        const node *each = &self->nodes.items[i];
        if (!each->expanded &&
            (best == self->nodes.count || each->rank < self->nodes.items[best].rank))
            best = i;
    }
    return best;
}

/* A move that stays on its feet does not span the cells that a jump would need. */
static nav_box cells_spanned(nav_stance from, nav_move move, double step)
{
    nav_vec3 a = from.position, b = move.to.position;
    bool leaves_ground = move.kind == NAV_MOVE_JUMP || move.kind == NAV_MOVE_GAP ||
                         b.y - a.y > step || from.mode != NAV_MODE_GROUND ||
                         move.to.mode != NAV_MODE_GROUND;
    double headroom = leaves_ground ? INFINITY : step;
    return (nav_box){
        {ceil(fmin(a.x, b.x)) - 1, fmin(a.y, b.y) - step, ceil(fmin(a.z, b.z)) - 1},
        {floor(fmax(a.x, b.x)) + 1, fmax(a.y, b.y) + headroom, floor(fmax(a.z, b.z)) + 1}};
}

/* A vehicle can creep and turn on the spot, so it can get wherever a plain body can. */
static trial without_handling(const trial *self)
{
    trial plain = *self;
    plain.body.turn_rate = plain.body.acceleration = 0;
    return plain;
}

bool controls_can_do(const trial *self, nav_vec3 start, nav_stance from, nav_move move)
{
    nav_vec3 end = move.to.position;
    if (!footing_settle(self->world, &self->body, &end))
        return false;
    double step = judge_step_height(self->world, &self->body);
    trial plain = without_handling(self);
    search confined = {&plain, 0.125, cells_spanned(from, move, step), &move.to.position,
                       .origin = from.position};
    search_begin(&confined, &start, 1);
    int limit = CONFINED_NODE_LIMIT * (has_momentum(&confined) ? 2 : 1); /* most try few gestures */
    for (int count = 0; count < limit && !confined.arrived; count++) {
        size_t next = most_promising(&confined);
        if (next == confined.nodes.count)
            break;
        expand(&confined, next);
    }
    search_end(&confined);
    return confined.arrived;
}

roam_tally controls_roam(const trial *self, roam asked)
{
    trial plain = without_handling(self);
    search roaming = {&plain, asked.grain,
                      .limits = {{-INFINITY, nav_world_bounds(self->world).min.y - 1, -INFINITY},
                                 {INFINITY, INFINITY, INFINITY}},
                      .roam = &asked};
    search_begin(&roaming, asked.starts.items, asked.starts.count);
    size_t next = 0;
    while (next < roaming.nodes.count && next < asked.limit && !roaming.arrived)
        expand(&roaming, next++);
    search_end(&roaming);
    return (roam_tally){roaming.gestures, next == roaming.nodes.count};
}

static bool note_place(void *places, size_t start, const nav_body *body)
{
    (void)start;
    if (body->grounded)
        *LIST_ADD((scenario_points *)places) = body->position;
    return false;
}

void controls_explore(const trial *self, nav_vec3 start, scenario_points *places)
{
    places->count = 0;
    controls_roam(self, (roam){{&start, .count = 1}, 0.5, FREE_NODE_LIMIT, note_place, places});
}
