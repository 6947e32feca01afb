/* A vehicle keeps its speed through a gentle bend. It cuts no corner, since a route bends where
 * something is in the way: it drives through the waypoint, and swings a little wide as it turns. */
#include "nav/agent/follower.h"

#define GENTLE 0.64   /* the cosine of the sharpest bend, which is about 50 degrees */
#define STRAIGHT 1e-8 /* in radians. Any more may catch on a corner that the route only touches */
#define COST_SPACING 0.5 /* at which the ground is priced */

/* Of the pace that a bend allows in the open. */
static const double SHARES[] = {1, 0.75, 0.5, 0.25};

static leg leg_to(const follow_context *context, uint32_t index)
{
    return (leg){context->route.moves[index ? index - 1 : 0].to, context->route.moves[index]};
}

static nav_vec3 span_of(const leg *measured)
{
    return vec_level(measured->from.position, measured->move.to.position);
}

/* Whether one walk follows another at the waypoint, and nothing calls for a stop there. The first
 * stance is only a place to leave from, unless the path is the caller's own. */
static bool may_drive_on(const follower *self, const follow_context *context)
{
    const nav_move *moves = context->route.moves;
    uint32_t index = self->waypoint;
    return index + 1 < context->route.count &&
           (index == 0 ? !context->is_fixed_path : is_walking(moves[index].kind)) &&
           is_walking(moves[index + 1].kind) && self->verdict <= LEG_DONE &&
           context->body->grounded && !context->is_wary && context->held.kind == NAV_HIT_NOTHING;
}

/* Whether the body has no need to turn for the leg. */
static bool lies_dead_ahead(const follow_context *context, const leg *next)
{
    const nav_body *body = context->body;
    nav_vec3 way = vec_unit(vec_level(body->position, next->move.to.position));
    return nav_distance(body->heading, way) <= STRAIGHT &&
           nav_distance(body->heading, vec_unit(span_of(next))) <= STRAIGHT;
}

/* ---- Turning onto the next leg ---- */

static nav_hit test_run_out(const void *context, nav_box box, nav_vec3 travel)
{
    return stopping_barrier(context, box, travel);
}

static double dearest_ground(const mover *who, nav_vec3 from, nav_vec3 to)
{
    int32_t pieces = floor_int(level_distance(from, to) / COST_SPACING) + 1;
    double dearest = 0;
    for (int32_t i = 1; i <= pieces; i++) {
        nav_vec3 place = vec_advance(from, vec_sub(to, from), (double)i / pieces);
        dearest = greater(dearest, ground_multiplier(who, place));
    }
    return dearest;
}

/* The line from beside a leg's start is not the one that was planned. Other bodies will move on. */
static bool is_as_good_from(const follow_context *context, const leg *next, nav_vec3 from)
{
    const mover *who = context->who;
    nav_vec3 to = next->move.to.position;
    world_view obstacles = context->solids ? *context->solids : (world_view){0};
    obstacles.self = NULL;
    return motor_can_walk(who, from, to) &&
           !(obstacles.obstacles &&
             solid_along_ground(who, &obstacles, from, vec_level(from, to)).kind) &&
           !(context->caution && caution_forbids(context->caution, who, from, to)) &&
           dearest_ground(who, from, to) <= dearest_ground(who, next->from.position, to);
}

/* To come back from a swing it turns too far, and must undo that later. On a short leg, that can
 * take a slow turner longer than a stop would. */
static bool saves_time(const mover *who, const nav_body *before, const nav_body *after,
                       nav_vec3 end)
{
    nav_vec3 way = vec_unit(vec_level(before->position, end));
    double lost = 2 * (vehicle_turn_ticks(&who->body, way, after->heading) - 1);
    double lead = level_distance(before->position, after->position) +
                  2 * vehicle_run_out(&who->body, after->pace);
    return lost <= lead / who->top_speed;
}

static bool can_turn_at(const follow_context *context, const leg *next, const nav_body *start,
                        double pace)
{
    nav_body body = *start;
    leg_progress progress = {.turn_pace = pace};
    return vehicle_lines_up(context->who, next, &body, &progress, test_run_out, context) &&
           saves_time(context->who, start, &body, next->move.to.position) &&
           is_as_good_from(context, next, body.position);
}

/* 0 if the bend is not gentle. */
static double open_pace(const mover *who, const nav_body *body, nav_vec3 way)
{
    return vec_dot(body->heading, way) < GENTLE
               ? 0
               : vehicle_bend_pace(&who->body, body->heading, way, vehicle_swing_limit(&who->body));
}

/* The pace at which a body in that state can turn onto the leg, or 0. */
static double find_turn_pace(const follow_context *context, const leg *next, const nav_body *body)
{
    nav_vec3 way = vec_unit(vec_level(body->position, next->move.to.position));
    double pace = body->pace > 0 ? open_pace(context->who, body, way) : 0;
    for (size_t i = 0; pace > 0 && i < COUNT_OF(SHARES); i++) {
        if (can_turn_at(context, next, body, SHARES[i] * pace))
            return SHARES[i] * pace;
    }
    return 0;
}

bool bend_is_reached(const follower *self, const follow_context *context)
{
    if (!may_drive_on(self, context))
        return false;
    if (self->waypoint == 0)
        return true;
    leg last = leg_to(context, self->waypoint);
    nav_vec3 beyond = vec_level(last.move.to.position, context->body->position);
    return vec_dot(beyond, vec_unit(span_of(&last))) > -CONTACT;
}

bool bend_find_turn(const follow_context *context, const leg *next, leg_progress *progress)
{
    const nav_body *body = context->body;
    if (lies_dead_ahead(context, next))
        return true;
    progress->turn_pace = find_turn_pace(context, next, body);
    return progress->turn_pace > 0 || (!vehicle_rolls(&context->who->body, body) &&
                                       is_as_good_from(context, next, body->position));
}

/* ---- Coming up to the waypoint ---- */

static bool can_run_on(follower self, const follow_context *context, const leg *next, double run_on)
{
    const mover *who = context->who;
    nav_body body = *context->body;
    nav_vec3 end = self.current.move.to.position;
    while (vec_dot(vec_level(body.position, end), context->body->heading) > CONTACT) {
        self.progress.run_on = run_on;
        motor_step(&who->view, &who->body, &body, follower_steer(&self, who, &body));
        if (follower_watch(&self, who, &body) || body.bumped)
            return false;
    }
    leg_progress halt = {.halts = true};
    return vehicle_lines_up(who, next, &body, &halt, test_run_out, context) &&
           find_turn_pace(context, next, &body) > 0;
}

static double find_run_on(const follower *self, const follow_context *context, const leg *next)
{
    const nav_body_def *def = &context->who->body;
    double pace = lesser(open_pace(context->who, context->body, vec_unit(span_of(next))),
                         vehicle_braking_pace(def, vec_length(span_of(next)) / 2));
    for (size_t i = 0; i < COUNT_OF(SHARES); i++) {
        double run_on = vehicle_run_out(def, SHARES[i] * pace);
        if (run_on > 0 && can_run_on(*self, context, next, run_on + SHARES[i] * pace))
            return run_on + SHARES[i] * pace;
    }
    return 0;
}

/* Of the route past the waypoint, as far as that could matter. */
static double measure_straight(const follower *self, const follow_context *context)
{
    double length = 0, enough = 2 * motor_stopping_distance(context->who, 1);
    for (uint32_t i = self->waypoint + 1; i < context->route.count && length < enough; i++) {
        leg next = leg_to(context, i);
        if (!is_walking(next.move.kind) || !lies_dead_ahead(context, &next))
            break;
        length += vec_length(span_of(&next));
    }
    return length;
}

void bend_approach(follower *self, const follow_context *context)
{
    if (self->paused || !may_drive_on(self, context))
        return;
    self->progress.run_on = measure_straight(self, context);
    if (self->progress.run_on > 0 || (self->verdict != LEG_NEAR && !self->bend.is_judged))
        return;
    leg next = leg_to(context, self->waypoint + 1);
    if (!self->bend.is_judged && self->progress.turn_pace == 0)
        self->bend = (bend_plan){true, find_run_on(self, context, &next)};

    /* Something may since have come into the way round the bend. */
    nav_vec3 ahead = vec_scale(vec_unit(span_of(&next)), self->bend.run_on);
    if (self->bend.run_on > 0 &&
        !stopping_barrier(context, stance_box(context->who, next.from.position), ahead).kind)
        self->progress.run_on = self->bend.run_on;
}
