#include "nav/crowd/member.h"

#define LEAST_RESERVED_TICKS 3.0 /* of its speed, however soon its motor can stop it */

/* So that an agent in thick traffic does not keep leaving it. */
enum { CALM_STEPS = 5, CALM_STEPS_IN_THE_OPEN = 2 };
/* Of steps with nobody in its way: how often it tries to get back onto its route, if it must stop
 * to do so, and after how many it plans another. */
enum { STEPS_BETWEEN_TRIES = 6, LONE_STEPS = 2 * STEPS_BETWEEN_TRIES };

void cruise_note_route(member *self)
{
    self->cruise.lone_steps = 0;
}

void cruise_note_step(member *self, bool was_calm)
{
    self->cruise.calm_steps = was_calm ? self->cruise.calm_steps + 1 : 0;
    self->cruise.lone_steps = was_calm ? self->cruise.lone_steps + 1 : 0;
}

bool cruise_is_worth_a_try(const member *self)
{
    return !is_in_the_open(self) && self->cruise.lone_steps > 0 &&
           self->cruise.lone_steps % STEPS_BETWEEN_TRIES == 0;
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
    double run_out = motor_coasts(who)
                         ? motor_stopping_distance(who, 0)
                         : who->top_speed + vehicle_run_out(&who->body, self->agent.body.pace);
    double left = extra + greater(LEAST_RESERVED_TICKS * who->top_speed, run_out);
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

/* A body that does not yield and is not going anywhere is the follower's to wait for. One that is
 * coming up behind may have reserved the ground under it, and must not hold it up. */
static member *find_holder(const member *self, const stretch *ahead)
{
    for (const step *next = ahead->steps; next < ahead->steps + ahead->count; next++) {
        FOR_MEMBERS_NEAR (other, self->crowd, next->ground) {
            bool follows = !yields(self) && reservation_meets(other, body_ground(self)) &&
                           vec_dot(other->reservation.heading, next->ground.travel) > 0;
            if (other != self && !follows &&
                (reservation_meets(other, next->ground) ||
                 (yields(other) && swept_boxes_meet(body_ground(other), next->ground))))
                return other;
        }
    }
    return NULL;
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

static bool can_cut_to(const member *self, uint32_t waypoint, nav_move *move)
{
    world_view view;
    nav_route *route = route_of(self);
    route_context context = {route, graph_of(self), unyielding_solids(self, &view),
                             unyielding_caution(self), self->agent.limits};
    nav_stance here = body_stance(&self->agent.body);
    return (move->kind == NAV_MOVE_SHORTCUT || is_in_the_open(self)) &&
           here.mode == NAV_MODE_GROUND &&
           shortcut_is_valid(&context, path_index_cruising(self), route->origins.items[waypoint],
                             here.position, move->to.position, move) &&
           (!self->reservation.count ||
            leg_is_feasible(mover_of(self), &(leg){here, *move}, &self->agent.body));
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
    if (is_home(self, here.position) && !self->reservation.count) {
        resume(self, route.count - 1, stay);
        return;
    }

    uint32_t waypoint = self->agent.follower.waypoint;
    bool is_past = is_in_the_open(self) ? self->cruise.calm_steps >= CALM_STEPS_IN_THE_OPEN
                                        : self->cruise.calm_steps >= CALM_STEPS &&
                                              path_index_guided(self) > self->guidance.trouble;
    if (!is_past || waypoint == 0)
        return;
    nav_move move = route.moves[waypoint];
    stretch ahead = lay_out(self, feet_of(self), move, waypoint, 2 * look_ahead(self));
    self->cruise.calm_steps--;
    if (find_holder(self, &ahead))
        return;
    bool is_at_start = same_place(feet_of(self), route.moves[waypoint - 1].to.position);
    if (is_at_start || can_cut_to(self, waypoint, &move)) {
        resume(self, waypoint - is_at_start, is_at_start ? stay : move);
        cruise_reserve(self);
    } else if (self->cruise.lone_steps >= LONE_STEPS && !is_in_the_open(self)) {
        traffic_withdraw(self);
        trip_want_route(&self->agent, NAV_REASON_DISPLACED);
    }
}
