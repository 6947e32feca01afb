/* The plain moves of a level: `full` must join two neighbouring points that have easy ground
 * between them. */
#include "replay/base/vector.h"
#include "sim/judge/footing.h"
#include "sim/oracle/attempt.h"
#include "sim/oracle/ground.h"
#include "sim/oracle/oracles.h"
#include "sim/run/label.h"

#include <stdlib.h>

#define EASY_SHARE 0.9  /* of the profile's slope, or of its step */
#define ROOM_SHARE 0.25 /* of the radius */
#define ROUNDING 1e-6
#define RADIANS_A_DEGREE (M_PI / 180)

enum { SAMPLES_A_RADIUS = 16 }; /* which finds any crack that the bake does not bridge */
enum { RIM_SPACINGS = 12, RIM_PAIRS = 16 };

/* The rise for each unit of length. Two terms of the tangent fall a little short of it, and have
 * the same bits everywhere. */
static double easy_grade(const nav_profile *profile)
{
    double angle = profile->max_slope * RADIANS_A_DEGREE;
    return EASY_SHARE * (angle + angle * angle * angle / 3);
}

/* Unbroken, and either a gentle slope all the way, or within one step and with one riser. It may
 * have led under the ground at its `end`, which is then a riser too. */
static bool is_easy_line(const trial *self, ground first, ground end, nav_vec3 from, nav_vec3 to)
{
    const nav_profile *profile = &nav_world_surfaces(self->world)->profile;
    double length = level_distance(from, to);
    int samples = (int)(SAMPLES_A_RADIUS * length / self->body.radius) + 1;
    double steepest = easy_grade(profile) * length / samples;
    ground last = ground_after(self, first, from);
    double lowest = fmin(first.height, last.height), highest = fmax(first.height, last.height);
    int risers = highest - lowest > self->body.radius * easy_grade(profile);
    for (int i = 1; i <= samples && last.cost > 0; i++) {
        ground next = ground_after(
            self, last, vec3_add(from, vec3_scale(vec3_subtract(to, from), 1.0 * i / samples)));
        if (next.grade > easy_grade(profile)) /* even if the line only goes across it */
            return false;
        risers += fabs(next.height - last.height) > steepest;
        lowest = fmin(lowest, next.height);
        highest = fmax(highest, next.height);
        last = next;
    }
    risers += fabs(end.height - last.height) > self->body.radius * easy_grade(profile);
    lowest = fmin(lowest, end.height);
    highest = fmax(highest, end.height);
    return last.cost > 0 &&
           (risers == 0 || (risers == 1 && highest - lowest <= EASY_SHARE * profile->step_height));
}

/* A body can hang by its edge on a ledge that is too high for any route to count on. */
static bool stands_on(const trial *self, nav_vec3 feet, ground under)
{
    return under.cost > 0 &&
           feet.y - under.height <= nav_world_surfaces(self->world)->profile.step_height / 2;
}

/* Under the body's centre and under both of its sides. */
static bool is_easy_ground(const trial *self, nav_vec3 from, nav_vec3 to)
{
    ground first = ground_under(self, from), end = ground_under(self, to);
    nav_vec3 across = {to.z - from.z, 0, from.x - to.x};
    bool is_easy = stands_on(self, from, first) && stands_on(self, to, end);
    for (int side = -1; side <= 1 && is_easy; side++) {
        nav_vec3 shift = vec3_scale(across, side * self->body.radius / level_distance(from, to));
        is_easy = is_easy_line(self, first, end, vec3_add(from, shift), vec3_add(to, shift));
    }
    return is_easy;
}

/* A bake keeps a little further from walls than the body must, and may want room to lift it by a
 * whole step. */
static bool has_room(const trial *self, nav_vec3 from, nav_vec3 to)
{
    nav_vec3 start = {from.x, fmax(from.y, to.y), from.z};
    nav_box upper = box_grown(nav_body_box(&self->body, start), ROOM_SHARE * self->body.radius);
    upper.max.y += nav_world_surfaces(self->world)->profile.step_height;
    upper.min.y = fmin(from.y, to.y) + self->body.height / 2;
    return !nav_world_sweep(self->world, upper, (nav_vec3){to.x - from.x, 0, to.z - from.z}).kind;
}

static bool walks_freely(const trial *self, nav_stance from, nav_stance to)
{
    trial uncounted = *self;
    uncounted.tally = NULL;
    attempt made = attempt_move(&uncounted, &self->model, from,
                                (nav_move){to, .kind = NAV_MOVE_WALK}, from.position);
    return made.arrived && !made.bump.kind;
}

static double greatest_rise(const nav_profile *profile)
{
    return fmax(profile->spacing * easy_grade(profile), profile->step_height);
}

static bool are_neighbours(const trial *self, nav_vec3 a, nav_vec3 b)
{
    const nav_profile *profile = &nav_world_surfaces(self->world)->profile;
    return (a.x == b.x || a.z == b.z) && fabs(level_distance(a, b) - profile->spacing) < ROUNDING &&
           fabs(a.y - b.y) <= greatest_rise(profile);
}

/* The body has the last word, so that a slip in these rules is no finding. */
static verdict judge_walk(const trial *self, nav_stance from, nav_stance to)
{
    nav_search_def query =
        trial_query(self, NAV_ALGORITHM_ASTAR, from.position, &to.position, TRIAL_SAME_PLACE);
    if (!has_room(self, from.position, to.position) ||
        !is_easy_ground(self, from.position, to.position) ||
        trial_search(self, &self->model, query).status != NAV_SEARCH_UNREACHABLE ||
        !walks_freely(self, from, to) || !walks_freely(self, to, from))
        return (verdict){0};
    verdict found = verdict_of(FINDING_MISSED, "overlooked walk");
    verdict_say(&found, "a plain walk takes the body %s and back, but %s finds no way",
                word_span(self->world, from.position, to.position).text, self->model.name);
    return verdict_about(found, from.position, to.position);
}

static void list_near(const trial *self, nav_vec3 centre, int spacings, stance_list *near)
{
    const nav_profile *profile = &nav_world_surfaces(self->world)->profile;
    double range = spacings * profile->spacing + greatest_rise(profile);
    list_stances(self->model.graph, box_grown((nav_box){centre, centre}, range), near);
}

verdict plain_walks_judge(const trial *self, nav_stance from)
{
    verdict found = {0};
    stance_list near = {0};
    list_near(self, from.position, 1, &near);
    for (size_t i = 0; i < near.count && !found.kind; i++)
        if (are_neighbours(self, from.position, near.items[i].position))
            found = judge_walk(self, from, near.items[i]);
    free(near.items);
    return found;
}

static bool is_listed(stance_list stances, nav_stance sought)
{
    for (size_t i = 0; i < stances.count; i++)
        if (same_stance(stances.items[i], sought))
            return true;
    return false;
}

verdict plain_walks_survey(const trial *self, stance_list reached, nav_vec3 centre)
{
    stance_list near = {0}, inside = {0}, outside = {0};
    list_near(self, centre, RIM_SPACINGS, &near);
    for (size_t i = 0; i < near.count; i++) {
        stance_list *side = is_listed(reached, near.items[i]) ? &inside : &outside;
        *LIST_ADD(side) = near.items[i];
    }

    verdict found = {0};
    int pairs = 0;
    for (size_t i = 0; i < inside.count * outside.count && pairs < RIM_PAIRS && !found.kind; i++) {
        nav_stance from = inside.items[i / outside.count], to = outside.items[i % outside.count];
        if (are_neighbours(self, from.position, to.position)) {
            found = judge_walk(self, from, to);
            pairs++;
        }
    }
    free(near.items);
    free(inside.items);
    free(outside.items);
    return found;
}
