#include "nav/crowd/member.h"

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
    bool exists = node != NO_NODE;
    self->home =
        (home_state){exists, stance, node, exists ? graph_edges(graph_of(self), node).count : 0};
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

void home_review(member *self)
{
    bool aside = has_arrived(self) && self->home.exists && !is_home(self, feet_of(self)) &&
                 !trip_is_in_reach(&self->agent, REACH_ROUNDING);
    if (aside && !self->agent.state.aside)
        jam_note_aside(self);
    else if (!aside && !is_busy(self))
        priority_give_up(self);
    self->agent.state.aside = aside;

    if (!aside && !self->reservation.count && (!is_busy(self) || !yields(self))) {
        stepping_end(self);
        if (is_busy(self))
            trip_want_route(&self->agent, NAV_REASON_DISPLACED);
    }
}

/* Any stance that is near enough to a plain goal will do as well as the route's end. */
const node_list *home_list(const member *self)
{
    nav_graph *graph = graph_of(self);
    const trip_state *trip = &self->agent.trip;
    node_list *homes = &graph->nearby;
    homes->count = 0;
    if (trip->goal.kind == NAV_GOAL_TO && !trip->goal.require_sight && trip->reaches_goal &&
        !self->agent.danger.escaping && !hands_have_work(&self->agent)) {
        nav_vec3 target = trip_destination(&self->agent);
        double reach = lesser(trip->goal.distance, NEAR_STRIDES * self->stride.length) - ON_NODE;
        graph_find(graph, box_grow(box_of_point(target), reach, reach), homes);
        uint32_t found = homes->count;
        homes->count = 0;
        for (uint32_t i = 0; i < found; i++) {
            if (nav_distance(graph_stance(graph, homes->items[i]).position, target) <= reach)
                homes->items[homes->count++] = homes->items[i];
        }
    }
    if (graph_allocated(graph, ARRAY_PUSH(&graph->allocator, homes, NO_NODE))) {
        memory_move(homes->items + 1, homes->items, (homes->count - 1) * sizeof *homes->items);
        homes->items[0] = self->home.node;
    }
    return homes;
}

static bool has_arrived_in(const member *other, swept_box ground)
{
    return has_arrived(other) && swept_boxes_meet(last_stop_ground(other), ground);
}

node_id home_find_free(const member *self)
{
    const node_list *homes = home_list(self);
    for (uint32_t i = 0; i < homes->count; i++) {
        if (!find_member(self->crowd, self, ground_at(self, homes->items[i]), has_arrived_in))
            return homes->items[i];
    }
    double left = nav_distance(feet_of(self), self->home.stance.position);
    return left > NEAR_STRIDES * self->stride.length ? self->home.node : NO_NODE;
}

static bool has_home_in(const member *other, swept_box ground)
{
    return is_parked(other) && other->home.exists &&
           swept_boxes_meet(swept_at(mover_of(other), other->home.stance.position), ground);
}

/* Of two that have arrived at one place, the one that is there keeps it. */
void home_give_up_if_taken(member *self, const node_list *homes)
{
    bool is_taken = has_arrived(self);
    for (uint32_t i = 0; is_taken && i < homes->count; i++)
        is_taken = find_member(self->crowd, self, ground_at(self, homes->items[i]), has_home_in);
    self->home.exists &= !is_taken;
}

bool is_parked_in_corridor(const member *other, swept_box ground)
{
    return is_parked(other) && other->home.exists && other->home.exits <= CORRIDOR_EXITS &&
           swept_boxes_meet(last_stop_ground(other), ground);
}

bool is_parked_in_dead_end(const member *other, swept_box ground)
{
    return other->home.exits == 1 && is_parked_in_corridor(other, ground);
}
