#include "nav/agent/agent.h"

#define LONGEST_SECONDS 8.0
#define UNDERFOOT 0.01
#define CREEP 0.25 /* in radii: the run-out of a vehicle */

enum { TICK_LIMIT = 400, SPARE_TICKS = 10 };

/* A body that is still grounded after these is held up by something that only the host knows of. */
enum { DOUBTED_TICKS = 2 };

/* The host's physics may keep a body a little above what it stands on, or a little into it. This is
 * its box, set down exactly. */
static nav_box settled_box(const agent *self, const nav_body *body)
{
    const mover *who = agent_mover(self);
    nav_box box = motor_box(who, body);
    double slack = who->body.tolerance;
    if (slack == 0)
        return box;
    world_view truth = body_view(who->world, &who->body, self->def.solid);
    box = box_shift(box, vec(0, slack, 0));
    return box_shift(box, vec(0, view_clip(&truth, box, AXIS_Y, -2 * slack, NULL), 0));
}

/* The solid that holds the body up, if no ground, water or ladder does. */
static nav_hit solid_under(const agent *self, const nav_body *body)
{
    const mover *who = agent_mover(self);
    nav_hit under = {0};
    if (!body->grounded || body->wet || body->climbing || !who->motor->falls)
        return under;
    world_view solids = view_of_solids(who->world, self->def.solid);
    nav_box box = settled_box(self, body);
    view_clip(&solids, box, AXIS_Y, -UNDERFOOT, &under);
    return under.kind == NAV_HIT_NOTHING || view_supports(&who->view, box) ? (nav_hit){0} : under;
}

/* A body with momentum still counts as grounded on the tick on which it leaves an edge. */
static bool is_down(const agent *self, const nav_body *body)
{
    return body->wet || body->climbing ||
           (body->grounded && view_supports(&agent_mover(self)->view, settled_box(self, body)));
}

/* It counts as grounded for a tick after it has been shoved off an edge, or a head has left it. */
static bool stands_on_nothing(const agent *self)
{
    const mover *who = agent_mover(self);
    const nav_body *body = &self->body;
    if (!who->motor->falls || !body->grounded || body->wet || body->climbing)
        return false;
    world_view truth = body_view(who->world, &who->body, self->def.solid);
    return !view_supports(&truth, settled_box(self, body));
}

bool dismount_is_needless(const agent *self)
{
    return solid_under(self, &self->body).kind == NAV_HIT_NOTHING &&
           (!stands_on_nothing(self) || self->dismount.ticks_on_nothing > DOUBTED_TICKS);
}

/* A vehicle turns first, and then creeps, since what it stands on may move off at any time. */
static nav_controls keys_for(const mover *who, nav_vec3 heading, const nav_body *body)
{
    nav_controls keys = {heading.x, heading.z, .forward = body->grounded};
    if (is_vehicle(&who->body))
        keys.forward &= vehicle_can_face(&who->body, body, vec_unit(heading));
    if (who->top_run_out > 0)
        keys.throttle =
            lesser(vehicle_braking_pace(&who->body, CREEP * who->body.radius) / who->top_speed, 1);
    return keys;
}

/* Rehearses walking off that way. It has no ticks left unless it gets safely down. */
static way_down try_heading(const agent *self, nav_vec3 heading)
{
    const mover *who = agent_mover(self);
    follow_context context = agent_following(self);
    world_view view = follow_surroundings(&context);
    nav_body body = self->body;
    way_down down = {heading, .bounds = motor_box(who, &body)};
    uint32_t limit = (uint32_t)lesser(agent_ticks(self, LONGEST_SECONDS), TICK_LIMIT);
    for (uint32_t ticks = 1; ticks <= limit; ticks++) {
        motor_step(&view, &who->body, &body, keys_for(who, heading, &body));
        nav_box box = motor_box(who, &body);
        down.bounds = box_union(down.bounds, box);
        if (body.bumped || body.fall > greater(who->model.max_drop, SAFE_FALL) ||
            seems_harmful(who, body.position, body.grounded) ||
            stopping_zone_at(&context, box).kind != NAV_HIT_NOTHING)
            break;
        if (is_down(self, &body)) {
            down.landing = body.position;
            nav_stance stance; /* from which it can plan its way on */
            if (motor_can_halt(who, &body) &&
                nav_graph_locate(self->def.graph, down.landing, &stance))
                down.ticks_left = ticks + SPARE_TICKS;
            break;
        }
    }
    return down;
}

/* The safe way down that leaves it least to go, if there is any. */
static way_down find_way_down(const agent *self)
{
    static const nav_vec3 headings[] = {{1, 0, 0}, {-1, 0, 0},  {0, 0, 1},  {0, 0, -1},
                                        {1, 0, 1}, {-1, 0, -1}, {1, 0, -1}, {-1, 0, 1}};
    way_down best = {0};
    double shortest = INFINITY;
    for (size_t i = 0; i < COUNT_OF(headings); i++) {
        way_down down = try_heading(self, headings[i]);
        double way = level_distance(self->body.position, down.landing) +
                     nav_distance(down.landing, trip_destination(self));
        if (down.ticks_left && way < shortest) {
            shortest = way;
            best = down;
        }
    }
    return best;
}

bool dismount_think(agent *self)
{
    dismount_state *dismount = &self->dismount;
    bool wants_route = self->trip.wanted != NAV_REASON_NONE;
    dismount->ticks_on_nothing =
        wants_route && stands_on_nothing(self) ? dismount->ticks_on_nothing + 1 : 0;
    if (!wants_route)
        return dismount->active &= !self->orders.stepping;

    dismount->way = (way_down){0};
    dismount->active = solid_under(self, &self->body).kind != NAV_HIT_NOTHING;
    if (!dismount->active)
        return false;
    self->commons->notify(self, AGENT_DISPLACED);
    trip_stop_planning(self);
    self->follower = (follower){0};
    dismount->way = find_way_down(self);
    return true;
}

nav_controls dismount_steer(agent *self)
{
    const mover *who = agent_mover(self);
    way_down *down = &self->dismount.way;
    nav_hit under = solid_under(self, &self->body);
    if (down->ticks_left > 0 && under.kind != NAV_HIT_NOTHING &&
        !try_heading(self, down->heading).ticks_left)
        down->ticks_left = 0; /* what it stands on has moved */

    if (is_down(self, &self->body)) {
        self->dismount.active = false;
        follower_pause(&self->follower, who, &self->body);
        trip_want_route(self, self->planner.plans ? NAV_REASON_DISPLACED : NAV_REASON_NEW_GOAL);
        return follower_steer(&self->follower, who, &self->body);
    }
    if (down->ticks_left > 0) {
        down->ticks_left--;
        self->state.status = NAV_STATUS_MOVING;
        return keys_for(who, down->heading, &self->body);
    }
    if (under.kind != NAV_HIT_NOTHING)
        waiting_for(self, under); /* which has it look again in a while */
    return (nav_controls){0};
}
