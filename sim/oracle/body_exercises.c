/* What any character controller must do. */
#include "replay/base/vector.h"
#include "sim/judge/footing.h"
#include "sim/judge/judge.h"
#include "sim/judge/stepper.h"
#include "sim/oracle/attempt.h"
#include "sim/oracle/exercises.h"
#include "sim/run/label.h"

#include <stdlib.h>
#include <string.h>

#define NEAR_ENOUGH 0.15 /* for the widest skin */

enum { RESTORED_TICKS = 12, CHARGE_SECONDS = 4 };

static nav_controls toward(nav_vec3 from, nav_vec3 to)
{
    return (nav_controls){to.x - from.x, to.z - from.z, .forward = true};
}

static nav_body hold(const trial *in, nav_body body, nav_controls controls, double seconds)
{
    for (int tick = 0; tick < seconds * in->body.tick_rate; tick++)
        judge_step(in->world, &in->body, (nav_solid){0}, &body, controls);
    return body;
}

static nav_body placed_at(const trial *in, nav_vec3 feet)
{
    return nav_body_at(in->world, &in->body, feet);
}

static bool rests_at(const trial *in, nav_body body, nav_vec3 place, const char *hint, problem *why)
{
    if (nav_distance(body.position, place) > NEAR_ENOUGH)
        return FAIL(why, "it should be at %s, and is at %s; %s", point_label(place).text,
                    point_label(body.position).text, hint);
    return body.grounded || FAIL(why, "it rests on the floor at %s, and is not \"grounded\"",
                                 word_point(in->world, place).text);
}

static bool stands(fixture *given, problem *why)
{
    const trial *in = &given->in;
    return rests_at(in, hold(in, placed_at(in, given->start), (nav_controls){0}, 1), given->start,
                    "\"at\" is the centre of the feet", why);
}

static bool falls(fixture *given, problem *why)
{
    const trial *in = &given->in;
    nav_body lifted = placed_at(in, vec3_raised(given->start, 2));
    return rests_at(in, hold(in, lifted, (nav_controls){0}, 2), given->start,
                    "gravity is the adapter's to apply", why);
}

static bool keeps_pace(fixture *given, problem *why)
{
    const trial *in = &given->in;
    nav_controls ahead = toward(given->start, given->far);
    nav_body under_way = hold(in, placed_at(in, given->start), ahead, 1);
    nav_vec3 gone = vec3_subtract(hold(in, under_way, ahead, 1).position, under_way.position);
    nav_vec3 asked = vec3_scale(nav_controls_facing(ahead), in->body.speed);
    return nav_distance(gone, asked) <= in->body.speed / 4 ||
           FAIL(why, "asked to go %s in a second, it went %s; \"move\" is the travel of one tick",
                point_label(asked).text, point_label(gone).text);
}

/* It walks toward +x, from well short of the face. */
static bool stops_at(const fixture *given, double face, const char *what, problem *why)
{
    const trial *in = &given->in;
    nav_vec3 from = {face - 1.5, given->start.y, given->start.z};
    nav_body body = hold(in, placed_at(in, from), (nav_controls){1, 0, .forward = true}, 2);
    double gap = face - in->body.radius - body.position.x;
    if (gap < 0 && (judge_inside(in->world, &in->body, &body).kind || body.position.x > face))
        return FAIL(why, "it walks into %s at x = %g, as far as %s", what, face,
                    point_label(body.position).text);
    return gap <= NEAR_ENOUGH ||
           FAIL(why, "it stops %.2f short of %s; the \"radius\" in \"body\" is %g", gap, what,
                in->body.radius);
}

static bool stops_at_wall(fixture *given, problem *why)
{
    return stops_at(given, nav_world_surfaces(given->in.world)->colliders[1].box.min.x, "a wall",
                    why);
}

static bool stops_at_obstacle(fixture *given, problem *why)
{
    nav_box box = box_moved((nav_box){{0, 0, -1}, {1, 2, 1}}, given->near);
    nav_solid solid;
    if (nav_solid_add(given->in.world, NAV_SOLID_OBSTACLE, box, 0, &solid) != NAV_OK)
        out_of_memory();
    bool stops = stops_at(given, box.min.x, "one of the question's \"obstacles\"", why);
    nav_solid_remove(given->in.world, solid);
    return stops;
}

static bool walks_route(fixture *given, problem *why)
{
    const trial *in = &given->in;
    nav_search_result plan = trial_search(
        in, &in->against,
        trial_query(in, NAV_ALGORITHM_ASTAR, given->start, &given->far, PILOT_GOAL_DISTANCE));
    label span = word_span(in->world, given->start, given->far);
    if (plan.status != NAV_SEARCH_FOUND)
        return FAIL(why, "full has no route %s to try it on", span.text);
    attempt made = attempt_path(in, &in->against, plan.path, given->start);
    return made.arrived ||
           FAIL(why, "steered %s, it ends at %s", span.text, word_point(in->world, made.end).text);
}

/* Some routes of a real level may well be more than its physics can do. */
static bool walks_routes(fixture *given, problem *why)
{
    size_t count = given->level->trip_count, arrived = 0;
    for (size_t i = 0; i < count && 2 * arrived < count; i++) {
        fixture one = {given->in, given->level->trips[i].from, .far = given->level->trips[i].to};
        arrived += walks_route(&one, why);
    }
    return 2 * arrived >= count || FAIL_WITHIN(why, "it walks only %zu of %zu", arrived, count);
}

/* From the start of each trip it heads straight for the end, whatever is between. */
static bool keeps_out_of_level(fixture *given, problem *why)
{
    const trial *in = &given->in;
    for (size_t i = 0; i < given->level->trip_count; i++) {
        nav_body body = placed_at(in, given->level->trips[i].from);
        nav_controls ahead = toward(body.position, given->level->trips[i].to);
        for (int tick = 0; tick < CHARGE_SECONDS * in->body.tick_rate; tick++) {
            judge_step(in->world, &in->body, (nav_solid){0}, &body, ahead);
            if (judge_inside(in->world, &in->body, &body).kind)
                return FAIL(why, "it walks into the level at %s", point_label(body.position).text);
        }
    }
    return true;
}

/* It need only come down, since the ground may be a slope that it slides on. */
static bool falls_in_level(fixture *given, problem *why)
{
    const trial *in = &given->in;
    for (size_t i = 0; i < given->level->trip_count; i++) {
        nav_vec3 above = vec3_raised(given->level->trips[i].from, 1);
        if (!nav_body_overlap(in->world, &in->body, above).kind)
            return hold(in, placed_at(in, above), (nav_controls){0}, 2).position.y <
                       above.y - 0.5 ||
                   FAIL(why, "it hangs in the air at %s; gravity is the adapter's to apply",
                        point_label(above).text);
    }
    return true;
}

static bool are_alike(const nav_body *a, const nav_body *b)
{
    const char *first = stepper_state_of(a), *second = stepper_state_of(b);
    return nav_distance(a->position, b->position) == 0 &&
           nav_distance(a->velocity, b->velocity) == 0 && a->grounded == b->grounded &&
           strcmp(first ? first : "", second ? second : "") == 0;
}

/* It sets off, stops and sets off again; and then each of those ticks is repeated, last first. */
static bool can_be_restored(fixture *given, problem *why)
{
    const trial *in = &given->in;
    nav_body bodies[RESTORED_TICKS + 1] = {placed_at(in, given->start)};
    nav_controls controls[RESTORED_TICKS];
    for (int tick = 0; tick < RESTORED_TICKS; tick++) {
        controls[tick] = tick % 6 < 4 ? toward(given->start, given->far) : (nav_controls){0};
        bodies[tick + 1] = bodies[tick];
        judge_step(in->world, &in->body, (nav_solid){0}, &bodies[tick + 1], controls[tick]);
    }
    for (int tick = RESTORED_TICKS; tick-- > 0;) {
        nav_body again = bodies[tick];
        judge_step(in->world, &in->body, (nav_solid){0}, &again, controls[tick]);
        if (!are_alike(&again, &bodies[tick + 1]))
            return FAIL(why,
                        "asked again for the step from %s, it answers otherwise; all that it keeps "
                        "between ticks must be in \"state\"",
                        point_label(bodies[tick].position).text);
    }
    return true;
}

#define OF_BODIES (1U << OFFER_STEP)

const exercise body_exercises[] = {
    {"a body that stands still", stands, OF_BODIES, .settings = SETTING_YARD},
    {"a fall to the floor", falls, OF_BODIES, .settings = SETTING_YARD},
    {"a walk at its speed", keeps_pace, OF_BODIES, .settings = SETTING_YARD},
    {"a stop at a wall", stops_at_wall, OF_BODIES, .settings = SETTING_YARD},
    {"a stop at an obstacle", stops_at_obstacle, OF_BODIES, .settings = SETTING_YARD},
    {"a walk along a route", walks_route, OF_BODIES, .settings = SETTING_YARD},
    {"a fall to the ground", falls_in_level, OF_BODIES, .settings = SETTING_LEVEL},
    {"no walk into the level", keeps_out_of_level, OF_BODIES, .settings = SETTING_LEVEL},
    {"walks along routes", walks_routes, OF_BODIES, .settings = SETTING_LEVEL},
    {"the same step from a restored state", can_be_restored, OF_BODIES,
     .settings = SETTING_YARD | SETTING_LEVEL},
    {0}};
