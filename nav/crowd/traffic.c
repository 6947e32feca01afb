/* The traffic's tick, and what it makes of what happens to an agent. */
#include "nav/crowd/member.h"

void traffic_remove(member *self)
{
    if (solid_of(self))
        solid_of(self)->yields = false;
    box_index_remove(&self->crowd->traffic.claims, index_of(self));
    knot_untie(self);
    guidance_end(self);
    nav_route_destroy(self->track.subdivided);
}

/* ---- What happens to an agent ---- */

void traffic_withdraw(member *self)
{
    stepping_end(self);
    self->agent.state.aside = false;
}

void traffic_note_goal(member *self)
{
    priority_note_goal(self);
    home_give_up(self);
    jam_note_goal(self);
    self->agent.state.aside = false;
}

void traffic_note_graph(member *self)
{
    traffic_withdraw(self);
    if (self->home.exists)
        home_set(self, self->home.stance);

    const mover *who = mover_of(self);
    double width = 2 * greater(who->body.radius, body_radius_z(&who->body));
    double spacing = graph_spacing(graph_of(self));
    uint32_t edges = (uint32_t)clamp((width - CONTACT) / spacing + 1, 1, STRIDE_EDGE_LIMIT);
    double length = edges * spacing;
    self->stride =
        (stride_measure){edges, (uint32_t)lesser(motor_ticks_from_rest(who, length) + 1, 1e6),
                         length, (nav_cost)level_cost(who, vec(0, 0, 0), vec(length, 0, 0))};
}

static void note_route(member *self)
{
    track_note_route(self);
    home_set(self, route_path_move(route_of(self), path_count(self) - 1).to);
    cruise_note_route(self);
    priority_note_route(self);
    jam_note_route(self);
    if (is_stepping(self)) {
        follower_set_waypoint(&self->agent.follower, 0);
        guidance_begin(self);
    } else {
        reservation_keep(self, 0);
    }
}

void traffic_notify(agent *sender, agent_notice notice)
{
    member *self = (member *)sender;
    if (notice == AGENT_DISPLACED) {
        traffic_withdraw(self);
    } else if (notice == AGENT_BARRED) {
        reservation_keep(self, 0);
    } else if (notice == AGENT_LINGERS) {
        priority_go_to_the_back(self);
    } else if (notice == AGENT_SET_OFF && solid_of(self)) {
        note_route(self);
    } else if (notice == AGENT_FINISHED && solid_of(self)) {
        priority_give_up(self);
        home_note_finish(self);
        guidance_begin(self);
    }
}

/* ---- What does not yield ---- */

nav_caution unyielding_caution(const member *self)
{
    nav_caution caution = self->agent.def.caution;
    bool is_inside = self->agent.danger.escaping ||
                     (has_arrived(self) &&
                      caution_bars(&caution, mover_of(self), body_ground(self).box, vec(0, 0, 0)));
    return is_inside ? caution_relaxed(caution) : caution;
}

overlay unyielding_overlay(const member *self)
{
    overlay over = agent_overlay(&self->agent);
    over.obstacles = over.skips_yielding = true;
    over.self = self->crowd->traffic.any_unyielding ? self->agent.def.solid : (nav_solid){0};
    over.caution = unyielding_caution(self);
    return over;
}

const world_view *unyielding_solids(const member *self, world_view *view)
{
    const nav_world *world = self->crowd->def.world;
    if (!self->crowd->traffic.any_unyielding && !world->solid_map.registered.boxes.count)
        return NULL;
    overlay over = unyielding_overlay(self);
    return overlay_solids(&over, world, view);
}

/* ---- The tick ---- */

/* An outside pathfinder that steers makes way for itself. */
static bool is_willing_to_yield(const member *self)
{
    const agent *own = &self->agent;
    const nav_pathfinder *pathfinder = own->def.graph->pathfinder;
    return self->crowd->def.traffic == NAV_TRAFFIC_PRIORITY && own->def.auto_repath &&
           !own->trip.is_fixed_path && !own->hands.is_at_work &&
           !(pathfinder && pathfinder->steer) &&
           (is_busy(self)
                ? own->orders.may_plan && !(self->track.is_on_trial && own->trip.has_route)
                : has_arrived(self));
}

static void review_members(nav_crowd *crowd)
{
    uint32_t yielding = 0;
    FOR_MEMBERS (self, crowd) {
        solid_slot *body = solid_of(self);
        self->agent.orders.yields = body && is_willing_to_yield(self);
        if (!body) {
            knot_untie(self);
            box_index_remove(&crowd->traffic.claims, index_of(self));
            continue;
        }
        graph_refresh(graph_of(self));
        body->yields = yields(self);
        yielding += yields(self);
        if (is_stepping(self)) {
            stepping_review(self);
            home_review(self);
            jam_review(self);
        }
        reservation_publish(self);
    }
    crowd->traffic.any_unyielding = crowd->def.world->solid_map.bodies.boxes.count > yielding;
}

/* Those who go short are first on the next tick. */
static uint64_t prepare_guides(nav_crowd *crowd, uint64_t budget)
{
    uint32_t first = crowd->traffic.next_to_guide;
    uint64_t work = 0;
    crowd->traffic.is_short_of_work = false;
    for (uint32_t i = 0; i < crowd->members.count; i++) {
        member *self = &crowd->members.items[(first + i) % crowd->members.count];
        if (!is_stepping(self))
            continue;
        work += (self->knot ? knot_advance : guidance_prepare)(self, budget - work);
        bool is_unready = self->knot || !self->guidance.guided;
        if (work == budget && is_unready && !crowd->traffic.is_short_of_work) {
            crowd->traffic.is_short_of_work = true;
            crowd->traffic.next_to_guide = index_of(self);
        }
    }
    NAV_ASSERT(work <= budget);
    return work;
}

uint64_t traffic_tick(nav_crowd *crowd, uint64_t budget)
{
    index_list *queue = &crowd->traffic.queue;
    uint32_t count = crowd->members.count;
    crowd->tick++;
    if (count < 2)
        return 0;
    if (!box_index_reserve(&crowd->traffic.claims, &crowd->commons.allocator, count) ||
        !ARRAY_RESERVE(&crowd->commons.allocator, queue, count)) {
        crowd->commons.out_of_memory = true;
        return 0;
    }

    review_members(crowd);
    priority_sort(crowd, queue);
    for (uint32_t i = 0; i < count; i++) {
        member *self = &crowd->members.items[queue->items[i]];
        if (!is_stepping(self) && solid_of(self))
            cruise_reserve(self);
    }
    uint64_t work = prepare_guides(crowd, budget);
    for (uint32_t i = 0; i < count; i++) {
        member *self = &crowd->members.items[queue->items[i]];
        (self->knot ? knot_decide : push_decide)(self);
    }
    FOR_MEMBERS (self, crowd) { /* some were called off their cruise after their turn */
        if (is_in_the_open(self) && !self->guidance.guided && !self->knot)
            push_decide(self);
    }
    return work;
}
