/* Following a route among others, behind a reservation that is renewed as the body goes. */
#include "nav/crowd/traffic.h"

#define BRAKING_TICKS 3.0

enum { CALM_STEPS = 2 }; /* so that an agent in thick traffic does not keep leaving it */

static double braking_distance(const agent *self)
{
    return BRAKING_TICKS * mover_of(self)->top_speed;
}

/* How much it reserves beyond what it needs to stop. Those that yield look further, to have room
 * to do so. */
static double foresight(const agent *self)
{
    return self->traffic.stride.length * (self->traffic.yields ? 2 : 0.5);
}

/* The route, from `from` by way of `first` to `waypoint` and on, as far as `length`. */
static uint32_t lay_out(const agent *self, nav_vec3 from, nav_move first, uint32_t waypoint,
                        double length, step stretch[STEP_LIMIT])
{
    nav_path route = nav_route_stage(self->route, NAV_STAGE_WIDENED);
    uint32_t count = 0;
    for (; count < STEP_LIMIT && waypoint + count < route.count && length > 0; count++) {
        nav_move move = count ? route.moves[waypoint + count] : first;
        nav_vec3 span = vec_sub(move.to.position, from);
        double whole = vec_length(span);
        if (whole > length && is_walking(move.kind))
            move.to.position = vec_advance(from, span, length / whole);
        stretch[count] = (step){.way = {{from, NAV_MODE_GROUND}, move},
                                .ground = swath_of_move(mover_of(self), from, move)};
        from = move.to.position;
        length -= whole;
    }
    return count;
}

/* A body that does not yield and is not going anywhere is the follower's to wait for. */
static bool holds(agent *other, swath ground, void *context)
{
    (void)context;
    const traffic_state *theirs = &other->traffic;
    return has_reserved(other, ground) ||
           (theirs->yields && swaths_meet(swath_at(mover_of(other), other->body.position), ground));
}

static agent *find_holder(nav_crowd *crowd, const agent *self, const step *stretch, uint32_t count)
{
    agent *holder = NULL;
    for (uint32_t i = 0; i < count && !holder; i++)
        holder = claims_find(crowd, self, stretch[i].ground, holds, NULL);
    return holder;
}

static bool reservation_will_do(const agent *self)
{
    const traffic_state *own = &self->traffic;
    return own->step_count && own->cue == self->walker.waypoint &&
           level_distance(own->steps[0].way.from.position, self->body.position) <
               foresight(self) / 2;
}

static bool plugs(agent *other, swath ground, void *context)
{
    (void)context;
    const traffic_state *theirs = &other->traffic;
    return is_parked(other) && theirs->has_home && theirs->home_exits <= 2 &&
           swaths_meet(berth_ground(other), ground);
}

/* Somebody parked in a passage is best gone round from before its mouth. */
static bool sees_plugged_passage(nav_crowd *crowd, agent *self)
{
    traffic_state *own = &self->traffic;
    nav_path path = nav_route_stage(self->route, NAV_STAGE_PATH);
    uint32_t near = progress_in_path(self);
    own->scouted = own->scouted > near ? own->scouted : near;
    while (own->scouted + 1 < path.count && own->scouted < near + 2 * beacon_lead(self) / 3) {
        nav_vec3 ahead = path.moves[++own->scouted].to.position;
        if (claims_find(crowd, self, swath_at(mover_of(self), ahead), plugs, NULL)) {
            own->trouble_at = own->scouted;
            return true;
        }
    }
    return false;
}

void cruise_reserve(nav_crowd *crowd, agent *self)
{
    traffic_state *own = &self->traffic;
    bool can_stop = follower_can_stop(&self->walker, &self->body);
    own->held = (nav_hit){0};
    if (!agent_is_busy(self) || !self->job.has_route) {
        own->step_count = can_stop ? 0 : own->step_count;
        return;
    }
    if (reservation_will_do(self))
        return;
    bool may_step = own->yields && own->has_home;
    if (may_step && crowd->traffic.has_plugs && sees_plugged_passage(crowd, self) &&
        steps_join(crowd, self))
        return;

    step stretch[STEP_LIMIT];
    uint32_t waypoint = self->walker.waypoint;
    nav_move first = nav_route_stage(self->route, NAV_STAGE_WIDENED).moves[waypoint];
    first.kind = waypoint ? first.kind : NAV_MOVE_WALK;
    uint32_t count = lay_out(self, self->body.position, first, waypoint,
                             foresight(self) + braking_distance(self), stretch);
    const agent *holder = can_stop ? find_holder(crowd, self, stretch, count) : NULL;
    own->step_count = holder ? 0 : count;
    own->cue = waypoint;
    own->heading = vec_unit(stretch[0].ground.travel);
    own->moved_at = holder ? own->moved_at : crowd->traffic.tick;
    memory_move(own->steps, stretch, own->step_count * sizeof *stretch);
    claims_update(crowd, self);
    if (holder && !(may_step && holder->traffic.yields && steps_join(crowd, self)))
        note_held_by(self, holder);
}

static bool can_cut_to(nav_crowd *crowd, const agent *self, uint32_t first, uint32_t waypoint,
                       nav_move *move)
{
    world_view view;
    route_context job = {self->route, self->def.graph, firm_solids(crowd, self, &view),
                         firm_caution(self)};
    berth here = berth_of(self);
    return move->kind == NAV_MOVE_SHORTCUT && here.stance.mode == NAV_MODE_GROUND &&
           shortcut_is_valid(&job, first, self->route->origins.items[waypoint],
                             here.stance.position, move->to.position, move);
}

static void resume(agent *self, uint32_t waypoint, nav_move move)
{
    follow_context context = agent_following(self);
    follower_resume(&self->walker, &context, waypoint, move);
    self->traffic.stepping = false;
    self->traffic.step_count = 0;
    self->traffic.held = (nav_hit){0};
}

void cruise_resume_if_clear(nav_crowd *crowd, agent *self)
{
    traffic_state *own = &self->traffic;
    nav_path route = nav_route_stage(self->route, NAV_STAGE_WIDENED);
    berth here = berth_of(self);
    nav_move stay = {here.stance, .kind = NAV_MOVE_WALK};
    if (is_home(self, here)) {
        resume(self, route.count - 1, stay);
        return;
    }

    uint32_t nearest = progress_to_beacon(self);
    uint32_t waypoint = 0;
    while (waypoint + 1 < route.count && self->route->origins.items[waypoint] <= nearest)
        waypoint++;
    self->walker.waypoint = waypoint;
    if (own->calm_steps < CALM_STEPS || waypoint == 0 || nearest <= own->trouble_at)
        return;

    step stretch[STEP_LIMIT];
    nav_move move = route.moves[waypoint];
    uint32_t count = lay_out(self, here.stance.position, move, waypoint,
                             2 * foresight(self) + braking_distance(self), stretch);
    own->calm_steps = CALM_STEPS - 1;
    if (find_holder(crowd, self, stretch, count))
        return;
    if (same_place(here.stance.position, route.moves[waypoint - 1].to.position))
        resume(self, waypoint - 1, stay);
    else if (can_cut_to(crowd, self, nearest, waypoint, &move))
        resume(self, waypoint, move);
    else
        return;
    cruise_reserve(crowd, self);
}
