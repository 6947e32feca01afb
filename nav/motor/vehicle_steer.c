/* The controller of a vehicle. Left to itself it brakes straight on, turns on the spot, and drives
 * straight to rest at its aim. The follower may let it do better: see `run_on` and `turn_pace`. */
#include "nav/motor/shared.h"

#define TRIM 0.02 /* how far a correction of its course may move the end of its run-out */
#define WIDEST_SWING 0.25
#define NEAR_TICKS 3.0 /* before it must brake */

static nav_vec3 way_to(const steering *now, nav_vec3 aim)
{
    return vec_unit(vec_level(now->body->position, aim));
}

static bool is_lined_up(const steering *now, nav_vec3 way)
{
    const nav_body *body = now->body;
    return vehicle_can_face(now->def, body, way) &&
           vehicle_run_out(now->def, body->pace) * nav_distance(body->heading, way) <= TRIM;
}

nav_controls vehicle_steer_to(const steering *now, nav_vec3 aim, double room)
{
    const nav_body_def *def = now->def;
    leg_progress *progress = now->progress;
    nav_vec3 way = way_to(now, aim);
    double distance = level_distance(now->body->position, aim), top = constant_top_speed(def);
    bool swings = progress->turn_pace > 0;
    if (progress->halts || distance < CONTACT ||
        (!swings && vehicle_rolls(def, now->body) && !is_lined_up(now, way)))
        return (nav_controls){0};

    /* One that runs on through its aim passes that as closely as it can. */
    double pace = vehicle_braking_pace(def, lesser(distance + progress->run_on, room));
    pace = lesser(pace, distance);
    if (vehicle_can_face(def, now->body, way))
        progress->turn_pace = 0;
    else
        pace = lesser(pace, progress->turn_pace);
    return (nav_controls){way.x, way.z, .throttle = pace < top ? pace / top : 0,
                          .forward = pace > 0};
}

/* To brake, turn about and get under way brings it no nearer for a time, and is no stall. Nor is
 * it one to brush past something. */
static double note_progress(const steering *now)
{
    leg_progress *progress = now->progress;
    uint32_t idle_ticks = progress->idle_ticks;
    double left = leg_note_progress(now, PROGRESS, constant_top_speed(now->def)).level;
    bool is_stopped = now->body->bumped && !vehicle_rolls(now->def, now->body);
    if (progress->idle_ticks == 0)
        progress->handling_ticks = 0;
    else if (!is_stopped &&
             progress->handling_ticks++ < 2 * nav_path_handling_ticks((nav_path){0}, now->def))
        progress->idle_ticks = idle_ticks;
    return left;
}

leg_verdict vehicle_watch(const steering *now)
{
    const nav_body *body = now->body;
    leg_progress *progress = now->progress;
    progress->run_on = 0;
    double left = note_progress(now);
    bool rolls = vehicle_rolls(now->def, body);
    if (progress->halts)
        return rolls ? LEG_UNDER_WAY : LEG_DONE;
    bool is_near_enough = left < now->def->tolerance && body->pace == 0 && progress->ticks > 1;
    if (!rolls && (left < CONTACT || is_near_enough))
        return LEG_DONE;
    if (progress->idle_ticks > PATIENCE_TICKS)
        return LEG_STALLED;
    bool brakes_soon =
        rolls &&
        vehicle_braking_pace(now->def, greater(left - NEAR_TICKS * body->pace, 0)) < body->pace;
    return brakes_soon && is_walking(now->leg->move.kind) ? LEG_NEAR : LEG_UNDER_WAY;
}

/* ---- Rehearsing ---- */

double vehicle_swing_limit(const nav_body_def *def)
{
    return lesser(WIDEST_SWING, lesser(def->radius, body_radius_z(def)));
}

static bool has_safe_run_out(const mover *who, const nav_body *body, sweep_test *test,
                             const void *context)
{
    nav_vec3 travel = vec_scale(body->heading, vehicle_run_out(&who->body, body->pace));
    nav_vec3 end = vec_add(body->position, travel);
    end.y = motor_walk_height(who, body->position, travel);
    return motor_can_walk(who, body->position, end) &&
           !(test && test(context, motor_box(who, body), vec_sub(end, body->position)).kind);
}

bool vehicle_lines_up(const mover *who, const leg *tried, nav_body *body, leg_progress *progress,
                      sweep_test *test, const void *context)
{
    const nav_body_def *def = &who->body;
    steering now = {&who->view, def, tried, progress, body};
    nav_vec3 start = body->position, end = tried->move.to.position;
    nav_vec3 across = vec_across(way_to(&now, end));
    if (progress->halts)
        return !vehicle_rolls(def, body) || has_safe_run_out(who, body, test, context);

    double tick_limit = nav_path_handling_ticks((nav_path){0}, def);
    for (uint32_t tick = 0; progress->turn_pace > 0 ||
                            (vehicle_rolls(def, body) && !is_lined_up(&now, way_to(&now, end)));
         tick++) {
        motor_step(&who->view, def, body, vehicle_steer_to(&now, end, INFINITY));
        double swing = fabs(vec_dot(vec_level(start, body->position), across));
        if (tick > tick_limit || body->bumped || !body->grounded ||
            swing > vehicle_swing_limit(def) || !has_safe_run_out(who, body, test, context))
            return false;
    }
    /* Nor may it have to come back for the end. */
    nav_vec3 left = vec_level(body->position, end);
    return vec_dot(left, vec_level(start, end)) >= 0 &&
           vehicle_run_out(def, body->pace) <= vec_length(left) + CONTACT;
}

nav_vec3 vehicle_resting_place(const mover *who, const world_view *view, const nav_body *body)
{
    nav_vec3 end = body->position;
    if (!vehicle_rolls(&who->body, body))
        return end;
    nav_vec3 travel = vec_scale(body->heading, vehicle_run_out(&who->body, body->pace));
    if (motor_follows_slopes(who)) {
        who->motor->follow_ground(view, &who->body, body->position, travel, &end);
        return end;
    }
    return vec_advance(end, travel, view_sweep(view, motor_box(who, body), travel).fraction);
}
