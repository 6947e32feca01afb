#include "nav/agent/course.h"

#define TURNED_ASIDE 0.1 /* a solid that moves the end of a course less than this does no harm */

enum { TICK_LIMIT = 100 };

typedef struct {
    nav_box bounds;
    nav_vec3 end;
    bool harmed;
    nav_hit crossing;
} course;

world_view course_surroundings(const follow_context *context)
{
    world_view view = context->who->view;
    world_view solids = view_of_solids(view.world, context->self);
    view.obstacles = solids.obstacles;
    view.known = solids.known;
    view.self = solids.self;
    return view;
}

typedef struct {
    uint32_t own_id;
    nav_hit found;
} crossing_query;

static bool note_crossing(void *context, const indexed_box *other)
{
    crossing_query *query = context;
    if (other->id != query->own_id)
        query->found = (nav_hit){NAV_HIT_BODY, other->box, .tag = other->tag};
    return other->id == query->own_id;
}

nav_hit course_crossing(const follow_context *context, nav_box box)
{
    crossing_query query = {.own_id = context->self.index};
    if (context->courses && context->self.generation)
        box_index_visit(context->courses, box, vec(0, 0, 0), note_crossing, &query);
    return query.found;
}

/* Runs copies of the follower and the body in `view`, halting as soon as they can after one tick.
 */
static course rehearse(follower walker, const follow_context *context, const world_view *view)
{
    const mover *who = context->who;
    nav_body body = *context->body;
    follow_context ghost = {who, &body, .solids = NULL};
    course run = {.bounds = motor_box(who, &body)};
    for (int tick = 0; tick < TICK_LIMIT; tick++) {
        nav_box before = motor_box(who, &body);
        motor_step(view, &who->body, &body, follower_steer(&walker, &ghost));
        nav_box after = motor_box(who, &body);
        run.bounds = box_union(run.bounds, after);
        run.harmed |= body_harm(view, after, body.grounded).kind != NAV_HIT_NOTHING;
        if (run.crossing.kind == NAV_HIT_NOTHING)
            run.crossing = course_crossing(context, box_union(before, after));
        if (follower_settle(&walker, &ghost) && body_supported(&body))
            break;
        follower_pause(&walker, &ghost);
    }
    run.end = body.position;
    return run;
}

/* On plain level ground, which is where most ticks are spent, a formula bounds the course. */
static bool bound_plain_walk(follower walker, const follow_context *context, nav_box *bounds)
{
    const mover *who = context->who;
    steering now = {&who->view, &who->body, &walker.current, &walker.progress, context->body};
    return walker.active && who->motor->bound_stop(who, &now, bounds);
}

bool course_bounds(const follower *walker, const follow_context *context, nav_box *bounds)
{
    if (body_supported(context->body) && (!walker->active || walker->verdict >= LEG_DONE))
        return false;
    if (!bound_plain_walk(*walker, context, bounds))
        *bounds = rehearse(*walker, context, &context->who->view).bounds;
    return true;
}

follow_result course_check(const follower *walker, const follow_context *context, nav_hit *barrier)
{
    if (!context->courses)
        return FOLLOW_GOING;
    world_view solids = view_of_solids(context->who->world, context->self);
    nav_box bounds;
    if (bound_plain_walk(*walker, context, &bounds) && view_fits(&solids, bounds) &&
        course_crossing(context, bounds).kind == NAV_HIT_NOTHING)
        return FOLLOW_GOING;

    course alone = rehearse(*walker, context, &context->who->view);
    *barrier = alone.crossing;
    if (barrier->kind != NAV_HIT_NOTHING)
        return FOLLOW_CROSSED;

    nav_hit near = view_overlap(&solids, alone.bounds);
    if (near.kind == NAV_HIT_NOTHING)
        return FOLLOW_GOING;
    world_view all = course_surroundings(context);
    course among = rehearse(*walker, context, &all);
    if (among.harmed <= alone.harmed && nav_distance(among.end, alone.end) < TURNED_ASIDE)
        return FOLLOW_GOING;
    *barrier = near;
    return FOLLOW_BARRED;
}
