/* The agents of a tight crowd, whose goals put them in each other's way. */
#include "fuzz/case/populate/builder.h"
#include "replay/base/vector.h"
#include "sim/judge/footing.h"
#include "sim/judge/judge.h"

/* Three times what it takes to undo a knot with one agent moving at a time. A vehicle may have to
 * stop and turn for each move. */
static double time_for_crowd(const nav_body_def *body)
{
    enum { SECONDS = 180, MOVES = 100 };
    return SECONDS + ceil(MOVES * nav_path_handling_ticks((nav_path){0}, body) / body->tick_rate);
}

static bool has_room(const builder *self, scenario_body body, nav_vec3 at)
{
    const scenario *made = &self->made;
    nav_body_def def = scenario_body_to_nav(made, body);
    nav_box box = box_grown(nav_body_box(&def, at), 0.001);
    for (size_t i = 0; i < made->agents.count; i++) {
        nav_body_def other = scenario_body_to_nav(made, made->agents.items[i].body);
        if (judge_overlap(box, nav_body_box(&other, made->agents.items[i].at)))
            return false;
    }
    return footing_at(self->scene->trial.world, &def, at);
}

/* A level is baked for nothing wider than its profile. What the user has set stays as it is, and an
 * outside pathfinder may serve no other body. */
static scenario_body body_of(const builder *self, element given)
{
    const subject *of = self->scene->subject;
    const nav_body_def *usual = &self->scene->trial.body;
    scenario_body body = self->scene->body;
    int choice = subject_is_outside(of) ? -1 : given.time % 8;
    if (choice == 0 && of->agent.body.radius == 0)
        body.radius = 0.6 * usual->radius;
    if (choice == 1 && of->agent.body.radius == 0 && of->kind != NAV_WORLD_SURFACES)
        body.radius = fmax(usual->radius, 0.45);
    if (choice == 2 && of->agent.body.speed == 0 && usual->speed > 0)
        body.speed = usual->speed / 2;
    return body;
}

static void go_to(scenario_agent *agent, nav_vec3 to)
{
    scenario_add_goal(agent, SCENARIO_GOAL_TO)->to = to;
}

void add_member(builder *self, element given)
{
    scenario_body body = body_of(self, given);
    const scenario_agent *other =
        &self->made.agents.items[given.time / 8 % self->made.agents.count];
    bool has_place = other->goals.count > 0 && other->goals.items[0].kind == SCENARIO_GOAL_TO;
    nav_vec3 at = place(self, given.at), own = place(self, given.to);
    nav_vec3 others_start = other->at, others_goal = has_place ? other->goals.items[0].to : own;
    int errand = given.variety % 8;
    if (errand < 2 && has_room(self, body, others_goal))
        at = others_goal;
    if (!has_room(self, body, at))
        at = own;
    if (!has_room(self, body, at))
        return;

    scenario_agent *agent = add_agent(self, at);
    agent->body = body;
    agent->start_time = given.variety >= 224 ? time_of(self, given) : 0;
    self->made.max_time = fmax(self->made.max_time, time_for_crowd(&self->scene->trial.body));
    /* It swaps places, shares a goal, is home already, or has a goal of its own. */
    go_to(agent, errand < 2 ? others_start : errand < 4 ? others_goal : errand == 4 ? at : own);
    if (given.variety / 8 % 4 != 0)
        return;
    if (given.variety & 32)
        scenario_add_goal(agent, SCENARIO_GOAL_WAIT)->duration = 1;
    go_to(agent, given.variety & 64 ? at : own);
}
