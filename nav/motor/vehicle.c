/* The physics of a vehicle, and the distances and times that follow from it. */
#include "nav/motor/shared.h"

/* It plans to brake a little more gently than it can, so that it can make up for a small error. */
#define BRAKING_SHARE 0.95

#define ROUNDING 1e-9

/* The most that its pace changes in a tick. */
static double gain_of(const nav_body_def *def)
{
    return def->acceleration > 0 ? def->acceleration / (def->tick_rate * def->tick_rate) : INFINITY;
}

/* The most that it turns in a tick, in turns. */
static double turn_of(const nav_body_def *def)
{
    return def->turn_rate > 0 ? def->turn_rate / 360 / def->tick_rate : INFINITY;
}

/* Positive toward vec_across(way). 0 if either is zero. */
static double turns_between(nav_vec3 way, nav_vec3 next_way)
{
    return turns_of(vec_dot(vec_across(way), next_way), vec_dot(way, next_way));
}

bool vehicle_can_face(const nav_body_def *def, const nav_body *body, nav_vec3 way)
{
    return fabs(turns_between(body->heading, way)) <= turn_of(def) + ROUNDING;
}

static nav_vec3 turn_toward(const nav_body_def *def, const nav_body *body, nav_vec3 way)
{
    if (vehicle_can_face(def, body, way))
        return way;
    nav_vec3 heading = body->heading;
    rotation turn = rotation_by(turns_between(heading, way) < 0 ? -turn_of(def) : turn_of(def));
    return vec_unit(vec_advance(vec_scale(heading, turn.cosine), vec_across(heading), turn.sine));
}

nav_vec3 vehicle_drive(const nav_body_def *def, nav_body *body, const nav_controls *controls)
{
    nav_vec3 way = controls_facing(controls);
    double wanted = 0;
    if (vec_length(way) > 0) {
        body->heading = turn_toward(def, body, way);
        wanted = constant_speed_pace(def, controls);
    }
    double gain = gain_of(def) * (1 + ROUNDING);
    bool gets_there = fabs(wanted - body->pace) <= gain;
    body->pace = gets_there ? wanted : body->pace + (wanted > body->pace ? 1 : -1) * gain_of(def);
    return vec_scale(body->heading, body->pace);
}

nav_vec3 nav_body_drive(const nav_body_def *def, nav_body *body, nav_controls controls)
{
    return level_travel(def, body, &controls);
}

/* ---- Distances ---- */

double vehicle_run_out(const nav_body_def *def, double pace)
{
    double gain = gain_of(def);
    if (pace <= gain)
        return 0;
    double ticks = floor(pace / gain);
    return ticks * pace - gain * ticks * (ticks + 1) / 2;
}

/* The inverse of a tick's travel plus its run-out. */
double vehicle_braking_pace(const nav_body_def *def, double distance)
{
    double gain = BRAKING_SHARE * gain_of(def);
    if (distance <= gain)
        return distance;
    double ticks = floor((sqrt(1 + 8 * distance / gain) - 1) / 2);
    return distance / (ticks + 1) + gain * ticks / 2;
}

/* On a circle of radius r it swings wide by r * (1 - cosine). */
double vehicle_bend_pace(const nav_body_def *def, nav_vec3 way, nav_vec3 next_way, double swing)
{
    double bend = 1 - vec_dot(way, next_way), top = constant_top_speed(def);
    return bend > 0 ? lesser(top, turn_of(def) * RADIANS_PER_TURN * swing / bend) : top;
}

/* ---- Times ---- */

double vehicle_turn_ticks(const nav_body_def *def, nav_vec3 way, nav_vec3 next_way)
{
    return ceil(fabs(turns_between(way, next_way)) / turn_of(def));
}

double vehicle_half_turn_ticks(const nav_body_def *def)
{
    return ceil(0.5 / turn_of(def));
}

double vehicle_lost_ticks(const nav_body_def *def, double length)
{
    if (def->acceleration == 0)
        return 0;
    double gain = BRAKING_SHARE * gain_of(def), top = constant_top_speed(def);
    bool reaches_top = length >= top * top / gain;
    return 1 + (reaches_top ? top / gain : 2 * sqrt(length / gain) - length / top);
}

double motor_ticks_from_rest(const mover *who, double length)
{
    double ticks = length / who->top_speed;
    return is_vehicle(&who->body) ? ceil(ticks + vehicle_lost_ticks(&who->body, length)) +
                                        vehicle_half_turn_ticks(&who->body)
                                  : ticks;
}

/* At worst it begins at top speed the wrong way, and stops to turn at every bend. */
double nav_path_handling_ticks(nav_path path, const nav_body_def *def)
{
    if (!is_vehicle(def))
        return 0;
    double about = vehicle_half_turn_ticks(def), stop = vehicle_lost_ticks(def, INFINITY);
    double ticks = about + 2 * stop, straight = 0;
    nav_vec3 way = {0};
    for (uint32_t i = 1; i < path.count; i++) {
        nav_vec3 span = vec_level(path.moves[i - 1].to.position, path.moves[i].to.position);
        bool crosses = is_link(path.moves[i].kind);
        if (crosses || nav_distance(way, vec_unit(span)) > CONTACT) {
            ticks += crosses ? about : vehicle_turn_ticks(def, way, vec_unit(span));
            ticks += straight > 0 ? 1 + vehicle_lost_ticks(def, straight) : 0;
            straight = 0;
        }
        way = crosses ? vec(0, 0, 0) : vec_unit(span);
        straight += crosses ? 0 : vec_length(span);
    }
    return ticks;
}
