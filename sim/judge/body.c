/* Steps the true body, and says what it is inside and what harms it. */
#include "replay/base/memory.h"
#include "replay/base/vector.h"
#include "sim/judge/judge.h"
#include "sim/judge/stepper.h"

#include <math.h>

/* A box that is smaller each way by this share of a capsule's radius fits in it. */
#define CAPSULE_TO_BOX 0.43

enum {
    FALL_DEPTH = 16,   /* below the lowest solid */
    FALL_SECONDS = 600 /* ample from the greatest height */
};

nav_reason judge_death(const nav_body_def *def, const nav_body *body)
{
    if (!nav_body_is_dead(def, body))
        return NAV_REASON_NONE;
    bool has_landed = body->grounded && body->fall > 0 && !body->wet;
    return has_landed ? NAV_REASON_FATAL_FALL : NAV_REASON_DROWNED;
}

nav_box judge_box(const nav_body_def *def, const nav_body *body)
{
    return nav_pose_box(def, body->pose, body->position);
}

nav_body_def judge_stature(const nav_body_def *def, const nav_body *body)
{
    nav_body_def posed = *def;
    if (body->pose != NAV_POSE_STANDING)
        posed.height = nav_pose_box(def, body->pose, (nav_vec3){0}).max.y;
    return posed;
}

static bool has_capsules(const nav_world *world)
{
    const nav_surfaces_def *level = nav_world_surfaces(world);
    return level && level->profile.shape == NAV_BODY_CAPSULE;
}

nav_body_def judge_core(const nav_world *world, const nav_body_def *def, nav_vec3 *feet)
{
    double thinnest = fmin(def->radius, def->height / 2);
    double skin = fmin(def->tolerance, thinnest / 2);
    /* An engine that has only capsules may yet be put in a world of boxes. */
    if (stepper_in_use() && stepper_in_use()->is_capsule && !has_capsules(world))
        skin += thinnest * CAPSULE_TO_BOX;
    nav_body_def core = *def;
    core.radius -= skin;
    core.height -= 2 * skin;
    feet->y += skin;
    return core;
}

static nav_hit advance(nav_world *world, const nav_body_def *def, nav_solid self, nav_body *body,
                       nav_controls controls)
{
    const stepper *theirs = nav_world_surfaces(world) ? stepper_in_use() : NULL;
    if (theirs && !controls.carried)
        return theirs->step(world, def, self, body, controls);
    /* It may rest a hair into the floor, which would stop it at the very start of a link. */
    if (theirs && !judge_inside(world, def, body).kind)
        nav_body_push_out(world, def, (nav_solid){0}, body);
    return nav_body_step(world, def, self, body, controls);
}

step_outcome judge_step(nav_world *world, const nav_body_def *def, nav_solid self, nav_body *body,
                        nav_controls controls)
{
    step_outcome outcome = {.bump = advance(world, def, self, body, controls)};
    outcome.harm = nav_body_harm(world, def, body);
    outcome.death = judge_death(def, body);
    return outcome;
}

bool judge_is_under_way(const nav_body *before, const nav_body *after)
{
    return nav_distance(before->heading, after->heading) > JUDGE_ROUNDING ||
           (after->pace > before->pace && !after->bumped);
}

static bool mounts(nav_physics physics, const nav_body_def *def, double height)
{
    nav_world *yard = must(nav_world_create_blocks(NULL));
    const double far = 2 * NAV_BODY_SIZE_LIMIT;
    const nav_box floor = {{-far, -1, -far}, {far, 0, far}};
    const nav_box ledge = {{def->radius, 0, -far}, {far, height, far}};
    nav_solid unused;
    if (nav_world_set_physics(yard, physics) != NAV_OK ||
        nav_solid_add(yard, NAV_SOLID_OBSTACLE, floor, 0, &unused) != NAV_OK ||
        nav_solid_add(yard, NAV_SOLID_OBSTACLE, ledge, 1, &unused) != NAV_OK)
        out_of_memory();

    nav_body body = nav_body_at(yard, def, (nav_vec3){0});
    body.velocity.x = 0.1;
    nav_body_step(yard, def, (nav_solid){0}, &body, (nav_controls){0});
    nav_world_destroy(yard);
    return body.position.y > 0;
}

double judge_step_height(const nav_world *world, const nav_body_def *def)
{
    if (nav_world_kind_of(world) != NAV_WORLD_BLOCKS)
        return nav_world_surfaces(world) ? nav_world_surfaces(world)->profile.step_height : 0;
    int thousandths = 0;
    for (int more = 1024; more > 0; more /= 2)
        thousandths +=
            mounts(nav_world_physics(world), def, (thousandths + more) / 1000.0) ? more : 0;
    return thousandths / 1000.0;
}

double judge_fall_line(const nav_world *world)
{
    return nav_world_bounds(world).min.y - FALL_DEPTH;
}

landing judge_landing(nav_world *world, const nav_body_def *def, nav_body body)
{
    landing end = {body, .harm = nav_body_harm(world, def, &body)};
    double fall_line = judge_fall_line(world);
    for (int tick = 0; tick < FALL_SECONDS * def->tick_rate && !nav_body_supported(&end.body) &&
                       !end.harm.kind && !end.falls_out;
         tick++) {
        end.harm = judge_step(world, def, (nav_solid){0}, &end.body, (nav_controls){0}).harm;
        end.falls_out = end.body.position.y <= fall_line;
    }
    end.death = judge_death(def, &end.body);
    return end;
}

nav_hit judge_inside(const nav_world *world, const nav_body_def *def, const nav_body *body)
{
    if (def->tolerance > 0) {
        nav_vec3 feet = body->position;
        nav_body_def core = judge_core(world, def, &feet);
        return nav_body_intrusion(world, &core, feet);
    }
    /* One that has come up through scaffolding fits where a body that is set down would not. */
    if (body->pose != NAV_POSE_STANDING && !nav_world_overlap(world, judge_box(def, body)).kind)
        return (nav_hit){0};
    nav_hit hit = nav_body_intrusion(world, def, body->position);
    if (hit.kind || nav_world_kind_of(world) != NAV_WORLD_BLOCKS)
        return hit;
    /* Some pose fits here, and the body may yet be in a taller one. */
    hit = nav_world_overlap(world, judge_box(def, body));
    return hit.kind && body->pose < nav_body_at(world, def, body->position).pose ? hit
                                                                                 : (nav_hit){0};
}

bool judge_overlap(nav_box a, nav_box b)
{
    return a.min.x < b.max.x - JUDGE_ROUNDING && b.min.x < a.max.x - JUDGE_ROUNDING &&
           a.min.y < b.max.y - JUDGE_ROUNDING && b.min.y < a.max.y - JUDGE_ROUNDING &&
           a.min.z < b.max.z - JUDGE_ROUNDING && b.min.z < a.max.z - JUDGE_ROUNDING;
}

static bool capsules_overlap(const nav_body_def *a, nav_vec3 at_a, const nav_body_def *b,
                             nav_vec3 at_b)
{
    double a_over_b = (at_a.y + a->radius) - (at_b.y + b->height - b->radius);
    double b_over_a = (at_b.y + b->radius) - (at_a.y + a->height - a->radius);
    at_b.y = at_a.y + fmax(fmax(a_over_b, b_over_a), 0); /* the gap between their axes */
    return nav_distance(at_a, at_b) < a->radius + b->radius - JUDGE_ROUNDING;
}

bool judge_bodies_overlap(const nav_world *world, const nav_body_def *first_def,
                          const nav_body *first, const nav_body_def *second_def,
                          const nav_body *second)
{
    nav_vec3 at_a = first->position, at_b = second->position;
    nav_body_def a = judge_core(world, first_def, &at_a), b = judge_core(world, second_def, &at_b);
    return has_capsules(world) ? capsules_overlap(&a, at_a, &b, at_b)
                               : judge_overlap(nav_pose_box(&a, first->pose, at_a),
                                               nav_pose_box(&b, second->pose, at_b));
}

nav_hit judge_solid_at(const nav_world *world, const nav_body_def *def, nav_vec3 point)
{
    nav_body_def speck = *def;
    speck.radius = speck.radius_z = 1e-5;
    speck.height = 2e-5;
    /* A point on a face belongs to the cell that it is the low corner of. */
    nav_vec3 within = vec3_add(point, (nav_vec3){1e-4, 9e-5, 1e-4});
    if (nav_world_grid(world))
        within.y = 0; /* a body that is off the floor passes over walls */
    return nav_body_overlap(world, &speck, within);
}
