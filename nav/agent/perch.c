/* Getting down from an obstacle or another body. A drop or a shove can leave an agent on top of
 * one, where the graph has no stance to plan from. */
#include "nav/agent/course.h"
#include "nav/crowd/traffic.h"

#define LONGEST_SECONDS 8.0
#define FOOTHOLD 0.01

enum { TICK_LIMIT = 400, SPARE_TICKS = 10 };

/* A body that is still grounded after these is held up by something that only the host knows of. */
enum { DOUBTED_TICKS = 2 };

/* The solid that holds the body up, if no ground, water or ladder does. */
static nav_hit perch_under(const agent *self, const nav_body *body)
{
    const mover *who = &self->def.graph->who;
    nav_hit under = {0};
    if (!body->grounded || body->wet || body->climbing || !who->motor->falls)
        return under;
    world_view solids = view_of_solids(who->world, self->def.solid);
    nav_box box = motor_box(who, body);
    view_clip(&solids, box, AXIS_Y, -FOOTHOLD, &under);
    return under.kind == NAV_HIT_NOTHING || view_supports(&who->view, box) ? (nav_hit){0} : under;
}

/* A body with momentum still counts as grounded on the tick on which it leaves an edge. */
static bool is_down(const mover *who, const nav_body *body)
{
    return body->wet || body->climbing ||
           (body->grounded && view_supports(&who->view, motor_box(who, body)));
}

/* It counts as grounded for a tick after it has been shoved off an edge, or a head has left it. */
static bool stands_on_nothing(const agent *self)
{
    const mover *who = &self->def.graph->who;
    const nav_body *body = &self->body;
    if (!who->motor->falls || !body->grounded || body->wet || body->climbing)
        return false;
    world_view truth = body_view(who->world, &who->body, self->def.solid);
    return !view_supports(&truth, motor_box(who, body));
}

bool agent_has_footing(const agent *self)
{
    return perch_under(self, &self->body).kind == NAV_HIT_NOTHING &&
           (!stands_on_nothing(self) || self->job.ticks_on_nothing > DOUBTED_TICKS);
}

static nav_controls keys_for(nav_vec3 heading, const nav_body *body)
{
    return (nav_controls){heading.x, heading.z, .forward = body->grounded};
}

/* Whether a body that has just come down can stop there, and plan its way on. */
static bool can_stay(const agent *self, const nav_body *body)
{
    nav_stance here = body_stance(body), stance;
    leg halt = {here, {here, .kind = NAV_MOVE_WALK}};
    return leg_is_feasible(&self->def.graph->who, &halt, body) &&
           nav_graph_locate(self->def.graph, body->position, &stance);
}

/* Rehearses walking off that way. It has no ticks left unless it gets safely down. */
static perch try_heading(const nav_crowd *crowd, const agent *self, nav_vec3 heading,
                         nav_vec3 *landing)
{
    const mover *who = &self->def.graph->who;
    follow_context context = agent_following(self);
    context.courses = agent_courses(crowd, self);
    world_view view = course_surroundings(&context);
    nav_body body = self->body;
    perch down = {true, heading, .course = motor_box(who, &body)};
    uint32_t limit = (uint32_t)lesser(agent_ticks(self, LONGEST_SECONDS), TICK_LIMIT);
    for (uint32_t ticks = 1; ticks <= limit; ticks++) {
        motor_step(&view, &who->body, &body, keys_for(heading, &body));
        nav_box box = motor_box(who, &body);
        down.course = box_union(down.course, box);
        if (body.bumped || body.fall > greater(who->model.max_drop, SAFE_FALL) ||
            seems_harmful(who, body.position, body.grounded) ||
            course_crossing(&context, box).kind != NAV_HIT_NOTHING)
            break;
        if (is_down(who, &body)) {
            *landing = body.position;
            down.ticks_left = can_stay(self, &body) ? ticks + SPARE_TICKS : 0;
            break;
        }
    }
    return down;
}

static void choose_heading(const nav_crowd *crowd, agent *self)
{
    static const nav_vec3 headings[] = {{1, 0, 0}, {-1, 0, 0},  {0, 0, 1},  {0, 0, -1},
                                        {1, 0, 1}, {-1, 0, -1}, {1, 0, -1}, {-1, 0, 1}};
    double shortest = INFINITY;
    for (size_t i = 0; i < COUNT_OF(headings); i++) {
        nav_vec3 landing;
        perch down = try_heading(crowd, self, headings[i], &landing);
        if (!down.ticks_left)
            continue;
        double way = level_distance(self->body.position, landing) +
                     nav_distance(landing, agent_destination(self));
        if (way < shortest) {
            shortest = way;
            self->job.perch = down;
        }
    }
}

bool perch_think(nav_crowd *crowd, agent *self)
{
    errand *job = &self->job;
    bool wants_route = job->wanted != NAV_REASON_NONE;
    job->ticks_on_nothing = wants_route && stands_on_nothing(self) ? job->ticks_on_nothing + 1 : 0;
    if (!wants_route)
        return job->perch.active &= !self->traffic.stepping;
    job->perch = (perch){.active = perch_under(self, &self->body).kind != NAV_HIT_NOTHING};
    if (!job->perch.active)
        return false;
    traffic_withdraw(self);
    planner_cancel(crowd, self);
    job->wanted = NAV_REASON_NONE;
    self->walker = (follower){0};
    choose_heading(crowd, self);
    return true;
}

nav_controls perch_act(nav_crowd *crowd, agent *self)
{
    perch *down = &self->job.perch;
    nav_hit under = perch_under(self, &self->body);
    nav_vec3 landing;
    if (down->ticks_left > 0 && under.kind != NAV_HIT_NOTHING &&
        !try_heading(crowd, self, down->heading, &landing).ticks_left)
        down->ticks_left = 0; /* what it stands on has moved */
    if (is_down(&self->def.graph->who, &self->body)) {
        follow_context context = agent_following(self);
        down->active = false;
        follower_pause(&self->walker, &context);
        agent_want_route(crowd, self, self->job.plans ? NAV_REASON_DISPLACED : NAV_REASON_NEW_GOAL);
        return follower_steer(&self->walker, &context);
    }
    if (down->ticks_left > 0) {
        down->ticks_left--;
        self->state.status = NAV_STATUS_MOVING;
        return keys_for(down->heading, &self->body);
    }
    if (under.kind != NAV_HIT_NOTHING)
        agent_wait_for_way(crowd, self, under); /* which has it look again in a while */
    return (nav_controls){0};
}
