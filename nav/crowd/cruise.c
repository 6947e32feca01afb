#include "nav/crowd/member.h"

#define LEAST_RESERVED_TICKS 3.0 /* of its speed, however soon its motor can stop it */

enum { CALM_STEPS = 2 }; /* so that an agent in thick traffic does not keep leaving it */
/* Of steps with nobody in its way: how often it tries to get back onto its route, if it must stop
 * to do so, and after how many it plans another. */
enum { STEPS_BETWEEN_TRIES = 6, LONE_STEPS = 2 * STEPS_BETWEEN_TRIES };

void cruise_note_route(member *self)
{
    self->cruise.scouted = self->cruise.step_until = self->cruise.lone_steps = 0;
}

void cruise_note_step(member *self, bool was_calm)
{
    self->cruise.calm_steps = was_calm ? self->cruise.calm_steps + 1 : 0;
    self->cruise.lone_steps = was_calm ? self->cruise.lone_steps + 1 : 0;
}

bool cruise_is_worth_a_try(const member *self)
{
    return self->cruise.lone_steps > 0 && self->cruise.lone_steps % STEPS_BETWEEN_TRIES == 0;
}

void cruise_postpone(member *self, uint32_t path_index)
{
    if (path_index > self->cruise.step_until)
        self->cruise.step_until = path_index;
}

/* How much it reserves beyond what it needs to stop. Those that yield look further, to have room
 * to do so. */
static double look_ahead(const member *self)
{
    return self->stride.length * (yields(self) ? 2 : 0.5);
}

typedef struct {
    step steps[STEP_LIMIT];
    uint32_t count;
} stretch;

/* The route from `from`, by way of `first` to `waypoint` and on: as far as it needs to stop, and
 * `extra` more. */
static stretch lay_out(const member *self, nav_vec3 from, nav_move first, uint32_t waypoint,
                       double extra)
{
    const mover *who = mover_of(self);
    nav_path route = route_waypoints(self->agent.route);
    double left =
        extra + greater(LEAST_RESERVED_TICKS * who->top_speed, motor_stopping_distance(who, 0));
    stretch ahead = {.count = 0};
    for (uint32_t i = 0; i < STEP_LIMIT && waypoint + i < route.count && left > 0; i++) {
        nav_move move = i ? route.moves[waypoint + i] : first;
        nav_vec3 span = vec_sub(move.to.position, from);
        double whole = vec_length(span);
        if (whole > left && is_walking(move.kind))
            move.to.position = vec_advance(from, span, left / whole);
        ahead.steps[ahead.count++] = (step){.way = {{from, NAV_MODE_GROUND}, move},
                                            .ground = swept_by_move(who, from, move)};
        from = move.to.position;
        left -= whole;
    }
    return ahead;
}

/* A body that does not yield and is not going anywhere is the follower's to wait for. */
static bool holds(const member *other, swept_box ground)
{
    return reservation_meets(other, ground) ||
           (yields(other) && swept_boxes_meet(body_ground(other), ground));
}

static member *find_holder(const member *self, const stretch *ahead)
{
    member *holder = NULL;
    for (uint32_t i = 0; i < ahead->count && !holder; i++)
        holder = find_member(self->crowd, self, ahead->steps[i].ground, holds);
    return holder;
}

/* Somebody parked in a corridor is best gone round from before its mouth. */
static bool sees_one_parked_in_corridor(member *self)
{
    cruise_state *own = &self->cruise;
    nav_path path = path_of(self);
    uint32_t near = path_index_cruising(self);
    own->scouted = own->scouted > near ? own->scouted : near;
    while (own->scouted + 1 < path.count && own->scouted < near + 2 * subgoal_lead(self) / 3) {
        swept_box ahead = swept_at(mover_of(self), path.moves[++own->scouted].to.position);
        if (find_member(self->crowd, self, ahead, is_parked_in_corridor)) {
            own->step_until = own->scouted;
            return true;
        }
    }
    return false;
}

void cruise_reserve(member *self)
{
    NAV_ASSERT(!is_stepping(self));
    bool can_stop = agent_can_stop(&self->agent);
    reservation_set_barrier(self, (nav_hit){0});
    if (!is_on_route(self)) {
        if (can_stop)
            reservation_keep(self, 0);
        return;
    }
    if (self->reservation.count && self->cruise.waypoint == self->agent.follower.waypoint &&
        level_distance(self->reservation.steps[0].way.from.position, feet_of(self)) <
            look_ahead(self) / 2)
        return; /* what it has will do */
    bool may_step = yields(self) && self->home.exists;
    if (may_step && self->crowd->traffic.any_in_corridor && sees_one_parked_in_corridor(self) &&
        stepping_begin(self))
        return;

    uint32_t waypoint = self->cruise.waypoint = self->agent.follower.waypoint;
    nav_move first = route_waypoints(self->agent.route).moves[waypoint];
    first.kind = waypoint ? first.kind : NAV_MOVE_WALK;
    stretch ahead = lay_out(self, feet_of(self), first, waypoint, look_ahead(self));
    const member *holder = can_stop ? find_holder(self, &ahead) : NULL;

    reservation_keep(self, 0);
    for (uint32_t i = 0; !holder && i < ahead.count; i++)
        reservation_add(self, ahead.steps[i]);
    reservation_set_heading(self, ahead.steps[0].ground.travel);
    reservation_publish(self);
    if (!holder)
        jam_note_move(self);
    else if (!(may_step && yields(holder) && stepping_begin(self)))
        reservation_set_holder(self, holder);
}

static bool can_cut_to(const member *self, uint32_t first, uint32_t waypoint, nav_move *move)
{
    world_view view;
    nav_route *route = self->agent.route;
    route_context context = {route, graph_of(self), unyielding_solids(self, &view),
                             unyielding_caution(self), self->agent.limits};
    nav_stance here = last_stop(self).stance;
    return move->kind == NAV_MOVE_SHORTCUT && here.mode == NAV_MODE_GROUND &&
           shortcut_is_valid(&context, first, route->origins.items[waypoint], here.position,
                             move->to.position, move);
}

static void resume(member *self, uint32_t waypoint, nav_move move)
{
    follower_resume(&self->agent.follower, &self->agent.body, waypoint, move);
    stepping_end(self);
}

void cruise_resume_if_clear(member *self)
{
    NAV_ASSERT(is_stepping(self) && is_on_route(self));
    nav_path route = route_waypoints(self->agent.route);
    nav_stance here = last_stop(self).stance;
    nav_move stay = {here, .kind = NAV_MOVE_WALK};
    if (is_home(self, here.position)) {
        resume(self, route.count - 1, stay);
        return;
    }

    uint32_t nearest = path_index_stepping(self);
    uint32_t waypoint = 0;
    while (waypoint + 1 < route.count && self->agent.route->origins.items[waypoint] <= nearest)
        waypoint++;
    follower_set_waypoint(&self->agent.follower, waypoint);
    if (self->cruise.calm_steps < CALM_STEPS || waypoint == 0 || nearest <= self->cruise.step_until)
        return;

    nav_move move = route.moves[waypoint];
    stretch ahead = lay_out(self, here.position, move, waypoint, 2 * look_ahead(self));
    self->cruise.calm_steps = CALM_STEPS - 1;
    if (find_holder(self, &ahead))
        return;
    bool is_at_start = same_place(here.position, route.moves[waypoint - 1].to.position);
    if (is_at_start || can_cut_to(self, nearest, waypoint, &move)) {
        resume(self, waypoint - is_at_start, is_at_start ? stay : move);
        cruise_reserve(self);
    } else if (self->cruise.lone_steps >= LONE_STEPS && self->agent.orders.may_plan) {
        traffic_withdraw(self);
        trip_want_route(&self->agent, NAV_REASON_DISPLACED);
    }
}
