#include "nav/crowd/member.h"

#define SURE_SHARE 0.85 /* of a goal's distance, on the level: within it on a slope too */

enum { NEAR_STRIDES = 4 };

/* Of the stances round a place that lies between them, the nearest may be barred. */
static node_id find_last_node(const member *self, nav_vec3 place)
{
    nav_move entry;
    world_view view;
    const world_view *obstacles =
        overlay_solids(&(overlay){.obstacles = true}, self->crowd->def.world, &view);
    node_id node = graph_enter(graph_of(self), place, obstacles, &self->agent.def.caution, &entry);
    return node != NO_NODE ? node : graph_enter(graph_of(self), place, NULL, NULL, &entry);
}

void home_set(member *self, nav_stance stance)
{
    node_id node = find_last_node(self, stance.position);
    self->home = (home_state){node != NO_NODE, stance, node};
}

void home_give_up(member *self)
{
    self->home.exists = false;
}

void home_note_finish(member *self)
{
    const agent *own = &self->agent;
    if (!has_arrived(self) || agent_pursues(own) || own->trip.is_fixed_path)
        home_give_up(self);
    else if (self->crowd->members.count > 1 &&
             (!self->home.exists ||
              nav_distance(feet_of(self), self->home.stance.position) > 2 * self->stride.length))
        home_set(self, body_stance(&own->body));
}

/* Any place that is near enough to a plain goal will do as well as the route's end. */
static bool is_any_place_near_enough(const member *self)
{
    const trip_state *trip = &self->agent.trip;
    return !agent_pursues(&self->agent) && !trip->goal.require_sight &&
           (trip->reaches_goal || has_arrived(self)) && !self->agent.danger.escaping &&
           !hands_have_work(&self->agent);
}

bool home_would_do(const member *self, nav_vec3 place)
{
    double slack =
        motor_coasts(mover_of(self)) ? -ON_NODE : REACH_ROUNDING - mover_of(self)->body.tolerance;
    return same_place(place, self->home.stance.position) ||
           (is_any_place_near_enough(self) && nav_distance(place, trip_destination(&self->agent)) <=
                                                  self->agent.trip.goal.distance + slack);
}

const node_list *home_list(const member *self)
{
    nav_graph *graph = graph_of(self);
    node_list *homes = &graph->nearby;
    double reach = lesser(2 * self->agent.trip.goal.distance, NEAR_STRIDES * self->stride.length);
    graph_find(graph, box_grow(box_of_point(self->home.stance.position), reach, reach), homes);
    uint32_t found = homes->count;
    homes->count = 0;
    for (uint32_t i = 0; i < found; i++) {
        if (home_would_do(self, graph_stance(graph, homes->items[i]).position))
            homes->items[homes->count++] = homes->items[i];
    }
    if (graph_allocated(graph, ARRAY_PUSH(&graph->allocator, homes, NO_NODE))) {
        memory_move(homes->items + 1, homes->items, (homes->count - 1) * sizeof *homes->items);
        homes->items[0] = self->home.node;
    }
    return homes;
}

nav_vec3 home_nearest(const member *self, nav_vec3 from)
{
    if (!is_any_place_near_enough(self))
        return self->home.stance.position;
    nav_vec3 target = trip_destination(&self->agent);
    double reach = SURE_SHARE * self->agent.trip.goal.distance - mover_of(self)->motor->precision;
    double height = self->home.stance.position.y - target.y;
    if (reach <= fabs(height))
        return self->home.stance.position;
    return vec_advance(target, vec_unit(vec_level(target, from)),
                       sqrt(reach * reach - height * height));
}

static swept_box target_ground(const member *self)
{
    return swept_at(mover_of(self), trip_destination(&self->agent));
}

bool home_is_shared(const member *self)
{
    FOR_MEMBERS (other, self->crowd) {
        if (other != self && solid_of(other) && (is_on_route(other) || has_arrived(other)) &&
            !other->agent.trip.is_fixed_path &&
            swept_boxes_meet(target_ground(self), target_ground(other)))
            return true;
    }
    return false;
}

/* By one that has arrived there, or is about to. */
static bool is_taken(const member *self, node_id node)
{
    swept_box place = ground_at(self, node),
              near = {.box = box_grow(place.box, 2 * self->stride.length, 0)};
    FOR_MEMBERS_NEAR (other, self->crowd, near) {
        bool has_place = other->home.exists ? is_parked(other) || is_on_route(other)
                                            : has_arrived(other) && yields(other) &&
                                                  trip_is_in_reach(&other->agent, REACH_ROUNDING);
        if (other != self && has_place &&
            swept_boxes_meet(other->home.exists ? home_ground(other) : body_ground(other), place))
            return true;
    }
    return false;
}

static bool is_home_taken(const member *self)
{
    if (!is_taken(self, self->home.node) || !home_is_shared(self))
        return false;
    const node_list *homes = home_list(self);
    for (uint32_t i = 1; i < homes->count; i++) {
        if (!is_taken(self, homes->items[i]))
            return false;
    }
    return true;
}

void home_review(member *self)
{
    bool is_leaving =
        self->reservation.count && !home_would_do(self, last_stop(self).stance.position);
    bool aside = has_arrived(self) && self->home.exists &&
                 (is_leaving || !(is_home(self, feet_of(self)) ||
                                  trip_is_in_reach(&self->agent, REACH_ROUNDING)));
    if (aside && !self->reservation.count && !self->knot && is_home_taken(self)) {
        home_give_up(self);
        aside = false;
    }
    if (aside && !self->agent.state.aside)
        priority_go_to_the_back(self);
    else if (!aside && !is_busy(self))
        priority_give_up(self);
    self->agent.state.aside = aside;

    if (!aside && !self->reservation.count && !self->knot && (!is_busy(self) || !yields(self))) {
        stepping_end(self);
        if (is_busy(self))
            trip_want_route(&self->agent, NAV_REASON_DISPLACED);
    }
}
