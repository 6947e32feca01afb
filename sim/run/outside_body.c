#include "sim/run/outside_body.h"

#include "replay/base/vector.h"
#include "sim/judge/footing.h"
#include "sim/judge/judge.h"
#include "sim/judge/stepper.h"
#include "sim/scenario/external.h"

#include <math.h>
#include <stdlib.h>

#define GRAVITY 9.8

/* Beyond where a tick should take a body, for its snapping and probing. */
#define SOLID_MARGIN 0.5

typedef struct {
    nav_hit *hits;
    uint32_t count;
} solid_list;

static double length_of(nav_vec3 vector)
{
    return nav_distance(vector, (nav_vec3){0});
}

/* How far a tick can take it: by its controls, its speed, its fall and a step up or down. */
static double reach_of(const nav_world *world, const nav_body_def *def, const nav_body *body)
{
    return (def->speed + GRAVITY / def->tick_rate) / def->tick_rate + length_of(body->velocity) +
           judge_step_height(world, def);
}

static solid_list solids_within(const nav_world *world, nav_box region, nav_solid self)
{
    solid_list near = {.count = nav_solids_near(world, region, self, NULL, 0)};
    near.hits = allocate(near.count, sizeof *near.hits);
    nav_solids_near(world, region, self, near.hits, near.count);
    return near;
}

/* Of two bodies at once, the one with the lower tag: the order of the list is no part of a run. */
static nav_hit body_at(solid_list near, nav_box region)
{
    nav_hit found = {0};
    for (uint32_t i = 0; i < near.count; i++)
        if (near.hits[i].kind == NAV_HIT_BODY && boxes_touch(near.hits[i].box, region) &&
            (!found.kind || near.hits[i].tag < found.tag))
            found = near.hits[i];
    return found;
}

/* Which of our shapes is at the contact that their physics reports. */
static nav_hit shape_at(const nav_world *world, const nav_body_def *def, solid_list near,
                        const stepped *said)
{
    double size = length_of(said->hit_normal);
    nav_vec3 out = vec3_scale(said->hit_normal, size > 0 ? def->tolerance / size : 0);
    nav_hit hit =
        nav_body_sight(world, def, vec3_add(said->hit_at, out), vec3_subtract(said->hit_at, out));
    return hit.kind
               ? hit
               : body_at(near, box_grown((nav_box){said->hit_at, said->hit_at}, def->tolerance));
}

/* For an adapter that reports no contact, or one on an edge that a line misses. */
static nav_hit shape_ahead(const nav_world *world, const nav_body_def *def, solid_list near,
                           nav_vec3 feet, nav_vec3 move)
{
    nav_vec3 probe = vec3_scale(move, 3 * def->tolerance / length_of(move));
    nav_body_def core = judge_core(world, def, &feet);
    nav_hit hit = nav_body_sweep(world, &core, NAV_POSE_STANDING, feet, probe);
    return hit.kind ? hit : body_at(near, nav_body_box(&core, vec3_add(feet, probe)));
}

static nav_hit what_stopped(const nav_world *world, const nav_body_def *def, solid_list near,
                            const stepping *asked, const stepped *said)
{
    nav_hit hit = said->has_hit ? shape_at(world, def, near, said) : (nav_hit){0};
    double wanted = length_of(asked->move);
    bool was_held_back = said->has_hit || level_distance(asked->at, said->at) < wanted / 2;
    return hit.kind || !was_held_back || wanted == 0
               ? hit
               : shape_ahead(world, def, near, said->at, asked->move);
}

static void take_step(nav_body *body, const stepped *said)
{
    double drop = fmax(body->position.y - said->at.y, 0);
    body->fall = body->grounded ? (said->grounded ? 0 : drop) : body->fall + drop;
    body->position = said->at;
    body->velocity = said->velocity;
    body->grounded = said->grounded;
    stepper_give_state(body, said->state.size ? said->state.bytes : NULL);
}

/* After misbehaviour, which ends whatever is under way, the body stays where it is. */
static nav_hit step(nav_world *world, const nav_body_def *def, nav_solid self, nav_body *body,
                    nav_controls controls)
{
    double reach = reach_of(world, def, body);
    solid_list near =
        solids_within(world, box_grown(judge_box(def, body), reach + SOLID_MARGIN), self);
    stepping asked = {.at = body->position,
                      .velocity = body->velocity,
                      .grounded = body->grounded,
                      .state = stepper_state_of(body),
                      .move = nav_body_drive(def, body, controls),
                      .jump = controls.jump,
                      .solids = near.hits,
                      .solid_count = near.count,
                      /* An engine may also throw it clear of something that it is inside. */
                      .limit = reach + def->height + 2 * def->radius + 1};
    const outside_answer *said =
        pathfinder_ask(pathfinder_of_bodies(),
                       (question){world, def, question_of_step(&asked), read_step, .step = &asked});
    nav_hit hit = {0};
    if (said) {
        hit = what_stopped(world, def, near, &asked, &said->step);
        take_step(body, &said->step);
        body->bumped = said->step.has_hit || hit.kind;
        if (body->bumped)
            body->pace = fmin(body->pace, level_distance(asked.at, body->position));
        if (self.generation)
            nav_solid_move(world, self, judge_box(def, body));
    }
    free(near.hits);
    return hit;
}

bool outside_body_use(const char *source, problem *why)
{
    if (!source)
        return true;
    pathfinder *opened = pathfinder_open(source, why);
    if (!opened)
        return FAIL_WITHIN(why, "the body");
    if (!pathfinder_offers(opened, OFFER_STEP))
        return FAIL(why, "%s does not offer \"step\", so it cannot be a body", opened->hello.name);
    if (!(opened->hello.worlds >> NAV_WORLD_SURFACES & 1))
        return FAIL(why, "the body %s does not list \"surfaces\" among its worlds",
                    opened->hello.name);
    pathfinder_set_of_bodies(opened);
    external_note_body();
    stepper_install(
        (stepper){step, opened->hello.declares_shape && opened->hello.shape == NAV_BODY_CAPSULE});
    return true;
}

bool outside_body_serves(nav_world_kind kind, problem *why)
{
    return !pathfinder_of_bodies() || kind == NAV_WORLD_SURFACES ||
           FAIL(why, "--body steps bodies only on surfaces, and this world's kind is \"%s\"",
                world_names[kind]);
}

void outside_body_write(json_writer *json)
{
    if (pathfinder_of_bodies())
        json_write_string(json, "body", pathfinder_of_bodies()->hello.name);
}

void outside_body_describe(text *out)
{
    if (!pathfinder_of_bodies())
        return;
    text_add(out, "the bodies were stepped by ");
    text_add_printable(out, pathfinder_of_bodies()->hello.name);
    text_add(out, "\n");
}
