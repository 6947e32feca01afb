/* Getting down from an obstacle or another body. A drop or a shove can leave an agent on top of
 * one, where the graph has no stance to plan from. */
#include "nav/agent/agent.h"

#define LONGEST_SECONDS 8.0
#define FOOTHOLD 0.01
#define COAST_TICKS 2.2 /* it slides on for this many ticks' worth of its speed */

enum { TICK_LIMIT = 400, SPARE_TICKS = 10 };

/* The world as the agent believes it, with the solids that it knows of. */
static world_view surroundings(const agent *self)
{
    const mover *who = &self->def.graph->who;
    world_view view = who->view, solids = view_of_solids(who->world, self->def.solid);
    view.obstacles = solids.obstacles;
    view.known = solids.known;
    view.self = solids.self;
    return view;
}

/* The solid that holds the body up, if no ground, water or ladder does. */
static nav_hit perch_under(const agent *self, const nav_body *body)
{
    const mover *who = &self->def.graph->who;
    nav_hit under = {0};
    if (!body->grounded || body->wet || body->climbing || who->world->kind == NAV_WORLD_GRID)
        return under;
    world_view solids = view_of_solids(who->world, self->def.solid);
    nav_box box = body_box(&who->body, body->position);
    view_clip(&solids, box, AXIS_Y, -FOOTHOLD, &under);
    return under.kind == NAV_HIT_NOTHING || view_supports(&who->view, box) ? (nav_hit){0} : under;
}

/* A body with momentum still counts as grounded on the tick on which it leaves an edge. */
static bool is_down(const mover *who, const nav_body *body)
{
    return body->wet || body->climbing ||
           (body->grounded && view_supports(&who->view, body_box(&who->body, body->position)));
}

static nav_controls keys_for(nav_vec3 heading, const nav_body *body)
{
    return (nav_controls){heading.x, heading.z, .forward = body->grounded};
}

/* Rehearses walking off that way. Returns the ticks until it is safely down, or 0. */
static uint32_t try_heading(const agent *self, nav_vec3 heading, nav_vec3 *landing)
{
    const mover *who = &self->def.graph->who;
    world_view view = surroundings(self);
    nav_body body = self->body;
    uint32_t limit = (uint32_t)lesser(agent_ticks(self, LONGEST_SECONDS), TICK_LIMIT);
    for (uint32_t ticks = 1; ticks <= limit; ticks++) {
        body_step(&view, &who->body, &body, keys_for(heading, &body));
        if (body.bumped || body.fall > greater(who->model.max_drop, SAFE_FALL) ||
            seems_harmful(who, body.position, body.grounded))
            return 0;
        if (is_down(who, &body)) {
            nav_stance stance;
            *landing = body.position;
            bool stays = !body.grounded ||
                         view_supports(&view, body_box(&who->body,
                                                       vec_advance(body.position,
                                                                   vec_at_height(body.velocity, 0),
                                                                   COAST_TICKS)));
            return stays && nav_graph_locate(self->def.graph, body.position, &stance) ? ticks : 0;
        }
    }
    return 0;
}

static void choose_heading(agent *self)
{
    static const nav_vec3 headings[] = {{1, 0, 0}, {-1, 0, 0},  {0, 0, 1},  {0, 0, -1},
                                        {1, 0, 1}, {-1, 0, -1}, {1, 0, -1}, {-1, 0, 1}};
    perch *down = &self->job.perch;
    double shortest = INFINITY;
    for (size_t i = 0; i < COUNT_OF(headings); i++) {
        nav_vec3 landing;
        uint32_t ticks = try_heading(self, headings[i], &landing);
        if (!ticks)
            continue;
        double way = level_distance(self->body.position, landing) +
                     nav_distance(landing, agent_destination(self));
        if (way < shortest) {
            shortest = way;
            down->heading = headings[i];
            down->ticks_left = ticks + SPARE_TICKS;
        }
    }
}

bool perch_think(nav_crowd *crowd, agent *self)
{
    errand *job = &self->job;
    if (job->wanted == NAV_REASON_NONE || self->traffic.stepping)
        return job->perch.active &= !self->traffic.stepping;
    job->perch = (perch){.active = perch_under(self, &self->body).kind != NAV_HIT_NOTHING};
    if (!job->perch.active)
        return false;
    planner_cancel(crowd, self);
    job->wanted = NAV_REASON_NONE;
    self->walker = (follower){0};
    choose_heading(self);
    return true;
}

nav_controls perch_act(nav_crowd *crowd, agent *self)
{
    perch *down = &self->job.perch;
    nav_hit under = perch_under(self, &self->body);
    nav_vec3 landing;
    if (down->ticks_left > 0 && under.kind != NAV_HIT_NOTHING &&
        !try_heading(self, down->heading, &landing))
        down->ticks_left = 0; /* what it stands on has moved */
    if (is_down(&self->def.graph->who, &self->body)) {
        down->active = false;
        agent_want_route(crowd, self, self->job.plans ? NAV_REASON_DISPLACED : NAV_REASON_NEW_GOAL);
    } else if (down->ticks_left > 0) {
        down->ticks_left--;
        self->state.status = NAV_STATUS_MOVING;
        return keys_for(down->heading, &self->body);
    } else if (under.kind != NAV_HIT_NOTHING) {
        agent_wait_for_way(crowd, self, under); /* which has it look again in a while */
    }
    return (nav_controls){0};
}
