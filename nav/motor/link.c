/* Crossing a link: the body is carried to one point of its trajectory on each tick. */
#include "nav/motor/shared.h"

/* However few its ticks, a trajectory is also checked in this many pieces. */
enum { FINE_STEPS = 64, STEP_LIMIT = 1 << 16 };
enum { TURNS_LIMIT = 8 }; /* on and back again, with no step made either way */

/* Moves `feet` up, across and down to `to`, or as far as the first thing in the way. */
static nav_hit carry_sweep(const world_view *view, const nav_body_def *def, nav_vec3 *feet,
                           nav_vec3 to)
{
    double top = greater(feet->y, to.y);
    world_view aloft = *view;
    if (is_over_grid(view->world, top)) {
        aloft.terrain = false;
        nav_hit landing = to.y > 0 ? (nav_hit){0} : view_overlap(view, body_box(def, to));
        if (landing.kind != NAV_HIT_NOTHING)
            return landing;
    }
    const nav_vec3 corners[] = {vec_at_height(*feet, top), vec_at_height(to, top), to};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        nav_vec3 travel = vec_sub(corners[i], *feet);
        nav_hit hit = vec_length(travel) > 0 ? view_sweep(&aloft, body_box(def, *feet), travel)
                                             : (nav_hit){0};
        if (hit.kind != NAV_HIT_NOTHING) {
            *feet = vec_advance(*feet, travel, hit.fraction);
            return hit;
        }
        *feet = corners[i];
    }
    return (nav_hit){0};
}

nav_hit carry_step(const world_view *view, const nav_body_def *def, nav_body *body, nav_vec3 to)
{
    nav_vec3 feet = body->position;
    nav_hit hit = vec_in_world(to) ? carry_sweep(view, def, &feet, to) : (nav_hit){0};
    nav_body before = *body;
    *body = motor_for(view->world->kind)->place(view, def, feet);
    body->vitals = before.vitals;
    body->heading = before.heading;
    body->position = feet;
    body->grounded &= !is_over_grid(view->world, feet.y);
    body->bumped = hit.kind != NAV_HIT_NOTHING;
    return hit;
}

typedef struct {
    nav_vec3 from, to;
    bool jumps;
    double arc_height;
    uint32_t steps;
} trajectory;

static trajectory trajectory_of(const nav_world *world, const nav_body_def *def, const leg *crossed)
{
    nav_link link = link_of(world, crossed->move);
    bool jumps = crossed->move.kind == NAV_MOVE_LINK_JUMP;

    if (link.foreign && def->speed > 0)
        link.duration = nav_distance(link.from, link.to) / def->speed;

    /* A jump of one step would never leave the ground. */
    double steps = clamp(link.duration * def->tick_rate + 0.999999, jumps ? 2 : 1, STEP_LIMIT);
    return (trajectory){crossed->from.position, crossed->move.to.position, jumps, link.arc_height,
                        (uint32_t)steps};
}

/* The level part is at the top, so that the way down is the way up in reverse. */
static nav_vec3 climb_point(const trajectory *way, double share)
{
    double rise = way->to.y - way->from.y;
    nav_vec3 across = vec_level(way->from, way->to);
    double level = vec_length(across);
    double come = share * (level + fabs(rise));
    double up = clamp(come, 0, greater(rise, 0));
    double along = clamp(come - up, 0, level);
    double y = rise > 0 ? lesser(way->from.y + up, way->to.y) : way->from.y - (come - along);
    return vec_at_height(vec_advance(way->from, vec_unit(across), along), y);
}

static nav_vec3 point_at(const trajectory *way, uint32_t step)
{
    if (step == 0 || step >= way->steps)
        return step ? way->to : way->from;
    double share = (double)step / way->steps;
    if (!way->jumps)
        return climb_point(way, share);
    nav_vec3 point = vec_advance(way->from, vec_sub(way->to, way->from), share);
    return vec_at_height(point, point.y + 4 * way->arc_height * share * (1 - share));
}

leg link_leg(const mover *who, uint32_t index, nav_stance from, nav_stance to)
{
    bool jumps = who->world->links.items[index].kind == NAV_LINK_JUMP;
    leg crossed = {from, {to, jumps ? NAV_MOVE_LINK_JUMP : NAV_MOVE_LINK_CLIMB, .style = index}};
    crossed.move.cost =
        (nav_cost)trajectory_of(who->world, &who->body, &crossed).steps * NAV_COST_PER_TICK;
    return crossed;
}

static nav_hit sweep_steps(const world_view *view, const nav_body_def *def, const trajectory *way)
{
    nav_vec3 feet = way->from;
    for (uint32_t step = 1; step <= way->steps; step++) {
        nav_hit hit = carry_sweep(view, def, &feet, point_at(way, step));
        if (hit.kind != NAV_HIT_NOTHING) {
            hit.fraction = (double)(step - 1) / way->steps;
            return hit;
        }
    }
    return (nav_hit){0};
}

nav_hit link_sweep(const world_view *view, const nav_body_def *def, const leg *crossed)
{
    if (!is_carried(crossed->move.kind)) {
        world_view obstacles = *view;
        obstacles.terrain = false;
        obstacles.self = NULL;
        nav_hit hit = view_overlap(&obstacles, body_box(def, crossed->move.to.position));
        bool rides = crossed->move.kind == NAV_MOVE_RIDE && hit.kind == NAV_HIT_NOTHING;
        return rides ? ride_sweep(&obstacles, def, crossed) : hit;
    }
    trajectory way = trajectory_of(view->world, def, crossed);
    world_view all = *view;
    all.skips_platforms = false; /* a body that is carried steps onto nothing */
    nav_hit hit = sweep_steps(&all, def, &way);
    if (hit.kind != NAV_HIT_NOTHING || way.steps >= FINE_STEPS)
        return hit;
    way.steps = FINE_STEPS;
    return sweep_steps(&all, def, &way);
}

nav_hit link_harm(const mover *who, const leg *crossed)
{
    trajectory way = trajectory_of(who->world, &who->body, crossed);
    nav_hit harm = {0};
    for (uint32_t step = 1; step < way.steps && harm.kind == NAV_HIT_NOTHING; step++) {
        nav_box box = body_box(&who->body, point_at(&way, step));
        harm = body_harm(&who->view, box, true);
        harm.fraction = (double)step / way.steps;
    }
    return harm;
}

nav_hit link_test(const mover *who, const leg *crossed, sweep_test *test, const void *context)
{
    nav_hit hit = {0};
    if (!is_carried(crossed->move.kind))
        return hit;
    trajectory way = trajectory_of(who->world, &who->body, crossed);
    for (uint32_t step = 0; step < way.steps && hit.kind == NAV_HIT_NOTHING; step++) {
        nav_vec3 feet = point_at(&way, step);
        hit = test(context, stance_box(who, feet), vec_sub(point_at(&way, step + 1), feet));
    }
    return hit;
}

static bool is_on_trajectory(const steering *now, const trajectory *way)
{
    return nav_distance(now->body->position, point_at(way, now->progress->link_step)) < CONTACT;
}

static uint32_t nearest_step(const trajectory *way, nav_vec3 feet)
{
    uint32_t nearest = 0;
    for (uint32_t step = 1; step <= way->steps; step++) {
        if (nav_distance(feet, point_at(way, step)) < nav_distance(feet, point_at(way, nearest)))
            nearest = step;
    }
    return nearest;
}

leg_verdict link_watch(const steering *now)
{
    leg_progress *progress = now->progress;
    trajectory way = trajectory_of(now->view->world, now->def, now->leg);
    uint32_t last_step = progress->turned_back ? 0 : way.steps;
    bool on_track = is_on_trajectory(now, &way);
    progress->landed |= progress->link_step == last_step && on_track;

    /* One that has been put down where it can go neither on nor back is better off walking. */
    progress->idle_ticks = on_track || !now->body->grounded ? 0 : progress->idle_ticks + 1;
    if (!progress->landed && progress->idle_ticks > TURNS_LIMIT)
        return LEG_STALLED;
    return !progress->landed ? LEG_UNDER_WAY : progress->turned_back ? LEG_STALLED : LEG_DONE;
}

nav_controls link_steer(const steering *now)
{
    leg_progress *progress = now->progress;
    if (progress->landed)
        return (nav_controls){0};
    trajectory way = trajectory_of(now->view->world, now->def, now->leg);
    bool on_track = is_on_trajectory(now, &way);
    if (progress->launched && !on_track) {
        progress->turned_back = !progress->turned_back;
        progress->landed = progress->turned_back && progress->link_step == 0;
        progress->link_step = nearest_step(&way, now->body->position); /* it may have been pushed */
    }

    /* A body comes to rest a little off its stance, and the first step then only lines it up. */
    if (progress->launched || on_track) {
        if (!progress->turned_back)
            progress->link_step += progress->link_step < way.steps;
        else
            progress->link_step -= progress->link_step > 0;
    }
    progress->launched = true;
    nav_vec3 heading = vec_level(way.from, way.to);
    return (nav_controls){heading.x, heading.z, .carried = true,
                          .carry_to = point_at(&way, progress->link_step)};
}
