#include "nav/crowd/member.h"

static bool can_be_walked(const mover *who, nav_path route)
{
    for (uint32_t i = 1; i < route.count; i++) {
        leg next = {route.moves[i - 1].to, route.moves[i]};
        nav_body body = motor_place(who, next.from.position);
        if (!is_link(next.move.kind) && !leg_is_feasible(who, &next, &body))
            return false;
    }
    return true;
}

void track_note_route(member *self)
{
    track_state *own = &self->track;
    const nav_route *route = self->agent.route;
    bool is_outside = self->agent.def.graph->pathfinder;
    own->is_on_trial = is_outside && (self->crowd->members.count == 1 ||
                                      !can_be_walked(mover_of(self), route_waypoints(route)));
    nav_route_destroy(own->subdivided);
    own->subdivided = NULL;
    if (!is_outside || own->is_on_trial)
        return;
    nav_route *fine = nav_route_create(&self->crowd->commons.allocator);
    double spacing = graph_spacing(graph_of(self));
    if (agent_allocated(&self->agent,
                        fine && route_subdivide(fine, route, mover_of(self), spacing)))
        own->subdivided = fine;
}

/* The index, among these of the path, of the stance that is nearest to its last stop. */
static uint32_t nearest_in_path(const member *self, uint32_t first, uint32_t last)
{
    NAV_ASSERT(first <= last);
    const nav_route *route = route_of(self);
    nav_vec3 here = last_stop(self).stance.position;
    uint32_t nearest = first;
    double least = INFINITY;
    for (uint32_t i = first; i <= last; i++) {
        nav_vec3 offset = vec_sub(route_path_move(route, i).to.position, here);
        nearest = vec_dot(offset, offset) <= least ? i : nearest;
        least = lesser(vec_dot(offset, offset), least);
    }
    return nearest;
}

uint32_t path_index_cruising(const member *self)
{
    uint32_t waypoint = self->agent.follower.waypoint;
    const uint32_t *origins = route_of(self)->origins.items;
    return nearest_in_path(self, origins[waypoint ? waypoint - 1 : 0], origins[waypoint]);
}

uint32_t path_index_guided(const member *self)
{
    uint32_t subgoal = self->guidance.subgoal, reach = 2 * subgoal_lead(self);
    return nearest_in_path(self, subgoal > reach ? subgoal - reach : 0, subgoal);
}

node_id path_node(const member *self, uint32_t index)
{
    nav_stance stance = route_path_move(route_of(self), index).to;
    return self->track.subdivided
               ? graph_enter(graph_of(self), stance.position, NULL, NULL, &(nav_move){0})
               : graph_node_at(graph_of(self), stance);
}

node_id route_node(const member *self, uint32_t index)
{
    if (!graph_is_sampled(graph_of(self)) || self->track.subdivided)
        return path_node(self, index);
    const uint32_t *origins = route_of(self)->origins.items;
    uint32_t next = 0;
    while (origins[next] < index)
        next++;
    if (origins[next] == index)
        return path_node(self, index);

    const nav_move *ends = &route_waypoints(self->agent.route).moves[next - 1];
    double share = (double)(index - origins[next - 1]) / (origins[next] - origins[next - 1]);
    nav_vec3 from = ends[0].to.position, place;
    nav_vec3 travel = vec_scale(vec_level(from, ends[1].to.position), share);
    node_id node = motor_try_walk(mover_of(self), from, travel, &place)
                       ? graph_enter(graph_of(self), place, NULL, NULL, &(nav_move){0})
                       : NO_NODE;
    return node == NO_NODE ? path_node(self, index) : node;
}

double track_update(member *self)
{
    nav_path route = route_waypoints(self->agent.route);
    uint32_t next = self->agent.follower.waypoint;
    if (!is_in_the_open(self)) {
        uint32_t nearest = path_index_guided(self);
        for (next = 0; next + 1 < route.count && route_of(self)->origins.items[next] <= nearest;)
            next++;
        follower_set_waypoint(&self->agent.follower, next);
    }
    return nav_distance(last_stop(self).stance.position, route.moves[next].to.position) +
           nav_path_length((nav_path){route.moves + next, route.count - next});
}
