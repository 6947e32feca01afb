/* Keeping a stepping agent's guide aimed along its route, or at the place that it keeps. */
#include "nav/agent/traffic/traffic.h"

#include <string.h>

enum {
    BEACON_STRIDES = 8, /* how far ahead along the path a beacon is put, in strides */
    BEACON_EDGES = 24,  /* and at the least, in edges */
    PARKED_TOLL = 8,    /* in strides: the detour that it makes to leave another in its place */
    WAITING_TOLL = 2,
    ONCOMING_TOLL = 2,
    WRONG_SIDE_TOLL = 1, /* for each oncoming agent on the side that it should keep to */
    LANE_STRIDES = 3     /* and how far to the side it looks for those */
};

uint32_t beacon_lead(const agent *self)
{
    uint32_t edges = BEACON_STRIDES * stride_edges(self);
    return edges > BEACON_EDGES ? edges : BEACON_EDGES;
}

uint32_t nearest_in_path(const agent *self, uint32_t first, uint32_t last)
{
    nav_path path = nav_route_stage(self->route, NAV_STAGE_PATH);
    nav_vec3 position = self->body.position;
    uint32_t nearest = first;
    double least = INFINITY;
    for (uint32_t i = first; i <= last; i++) {
        double distance = nav_distance(position, path.moves[i].to.position);
        if (distance <= least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

uint32_t progress_in_path(const agent *self)
{
    uint32_t waypoint = self->walker.waypoint;
    const uint32_t *origins = self->route->origins.items;
    return nearest_in_path(self, origins[waypoint ? waypoint - 1 : 0], origins[waypoint]);
}

bearing bearing_from(const agent *self, node_id node)
{
    return self->traffic.guided ? guide_read(self->traffic.map, node) : (bearing){.next = NO_NODE};
}

swath wish_from(const agent *self, berth from)
{
    nav_move move = {from.stance, .kind = NAV_MOVE_WALK};
    node_id node = from.node;
    for (uint32_t left = stride_edges(self); left > 0; left--) {
        node = bearing_from(self, node).next;
        if (node == NO_NODE)
            break;
        move.to = graph_stance(self->def.graph, node);
    }
    return swath_of_move(mover_of(self), from.stance.position, move);
}

typedef struct {
    nav_crowd *crowd;
    const agent *self;
    nav_cost edge_cost;
} toll_booth;

typedef struct {
    uint64_t tick;
    nav_vec3 heading;
    double strides, wrong_side;
} toll_count;

/* Keeping out of the way of those who come the other way is what makes a crowd form lanes. */
static bool add_toll(agent *other, swath ground, void *context)
{
    toll_count *count = context;
    const traffic_state *theirs = &other->traffic;
    swath at = berth_ground(other);
    if (!swaths_meet(at, ground))
        return false;
    if (!swaths_meet(at, (swath){.box = ground.box})) {
        if (!is_parked(other))
            count->wrong_side +=
                WRONG_SIDE_TOLL * greater(0, -vec_dot(count->heading, theirs->heading));
        return false;
    }
    double toll = 0;
    if (is_parked(other))
        toll = theirs->has_home ? PARKED_TOLL : 1;
    else if (count->tick - theirs->moved_at > UINT64_C(2) * stride_ticks(other))
        toll = WAITING_TOLL;
    if (!is_parked(other))
        toll += ONCOMING_TOLL * greater(0, -vec_dot(count->heading, theirs->heading));
    count->strides = greater(count->strides, toll);
    return false;
}

static nav_cost toll_at(const void *context, nav_vec3 position, nav_vec3 heading)
{
    const toll_booth *booth = context;
    toll_count count = {booth->crowd->traffic.tick, heading, 0, 0};
    swath ground = swath_at(mover_of(booth->self), position);
    ground.travel = vec_scale(vec_across(heading), (is_wide(booth->self) ? LANE_STRIDES : 0) *
                                                       stride_length(booth->self));
    claims_find(booth->crowd, booth->self, ground, add_toll, &count);
    return (nav_cost)((count.strides + count.wrong_side) * (double)booth->edge_cost);
}

static void move_beacon(agent *self, uint32_t index)
{
    traffic_state *own = &self->traffic;
    uint32_t last = nav_route_stage(self->route, NAV_STAGE_PATH).count - 1;
    own->beacon = index < last ? index : last;
    own->beacon_is_home = index + 1 >= last;
    own->map_mode = GUIDE_STALE;
}

void homing_begin(agent *self)
{
    traffic_state *own = &self->traffic;
    own->map_mode = GUIDE_STALE;
    own->guided = false;
    own->least_left = INFINITY;
    if (!agent_is_busy(self) || !self->job.has_route) {
        own->beacon_is_home = true;
        return;
    }
    uint32_t near = progress_in_path(self);
    uint32_t ahead = near + 2 * stride_edges(self);
    own->trouble_at = own->trouble_at > ahead ? own->trouble_at : ahead;
    move_beacon(self, near + beacon_lead(self));
}

/* Any stance that is near enough to a plain goal will do as well as the route's end. */
static void add_homes(nav_crowd *crowd, agent *self, const guide_terms *terms)
{
    traffic_state *own = &self->traffic;
    guide_add_beacon(own->map, terms, own->home_node);
    const errand *job = &self->job;
    if (job->goal.kind != NAV_GOAL_TO || job->goal.require_sight || job->escaping ||
        job->ending != NAV_STATUS_ARRIVED)
        return;
    nav_vec3 target = agent_destination(self);
    double reach = lesser(job->goal.distance, 4 * stride_length(self)) - ON_NODE;
    node_list *nodes = &crowd->traffic.nodes;
    graph_find(self->def.graph, box_grow(box_of_point(target), reach, reach), nodes);
    for (uint32_t i = 0; i < nodes->count; i++) {
        if (nav_distance(graph_stance(self->def.graph, nodes->items[i]).position, target) <= reach)
            guide_add_beacon(own->map, terms, nodes->items[i]);
    }
}

static bool keeps_place_in(agent *other, swath ground, void *context)
{
    (void)context;
    return is_parked(other) && other->traffic.has_home &&
           swaths_meet(swath_at(mover_of(other), other->traffic.home.position), ground);
}

/* Of two that have arrived at one place, the one that is there keeps it. */
static bool has_lost_place(nav_crowd *crowd, const agent *self)
{
    const guide *map = self->traffic.map;
    for (uint32_t i = 0; i < map->spots.count; i++) {
        nav_vec3 home = graph_stance(self->def.graph, map->spots.items[i].node).position;
        if (!claims_find(crowd, self, swath_at(mover_of(self), home), keeps_place_in, NULL))
            return false;
    }
    return true;
}

static void restart(nav_crowd *crowd, agent *self, const guide_terms *terms)
{
    traffic_state *own = &self->traffic;
    nav_graph *graph = self->def.graph;
    guide_restart(own->map, graph, berth_of(self).stance.position);
    own->map_tick = crowd->traffic.tick;
    own->map_revision = graph->revision;
    if (own->beacon_is_home) {
        add_homes(crowd, self, terms);
        if (has_settled(self) && has_lost_place(crowd, self))
            own->has_home = false;
        return;
    }
    node_id beacon =
        graph_node_at(graph, nav_route_stage(self->route, NAV_STAGE_PATH).moves[own->beacon].to);
    if (beacon != NO_NODE)
        guide_add_beacon(own->map, terms, beacon);
}

/* Runs the guide as it is set. It is lost if it spreads far wider than a way round should. */
static uint64_t spread(nav_crowd *crowd, agent *self, bool afresh, uint64_t budget, bool *lost)
{
    traffic_state *own = &self->traffic;
    overlay over = firm_overlay(crowd, self);
    if (own->map_mode == GUIDE_THROUGH) {
        over.obstacles = false;
        over.self = (nav_solid){0};
        over.caution = caution_relaxed(over.caution);
    }
    toll_booth booth = {crowd, self, stride_cost(self) / stride_edges(self)};
    guide_terms terms = {scales_for(self->def.graph, &over), toll_at, &booth};
    if (afresh)
        restart(crowd, self, &terms);

    node_id node = berth_of(self).node;
    uint32_t spot_limit = 8 * beacon_lead(self) * beacon_lead(self);
    uint64_t work = 0;
    for (;; work++) {
        if (self->def.graph->who.out_of_memory) {
            crowd->out_of_memory = true; /* the guide may have holes in it */
            return work;
        }
        own->guided = own->has_home && guide_covers(own->map, node, stride_cost(self) / 4);
        if (own->guided || !own->has_home || work == budget)
            return work;
        if (own->map->spots.count > spot_limit || !guide_expand(own->map, &terms))
            break;
    }
    own->guided = guide_read(own->map, node).known;
    *lost = !own->guided;
    return work;
}

static void note_progress(nav_crowd *crowd, agent *self, double to_beacon)
{
    traffic_state *own = &self->traffic;
    double spacing = graph_spacing(self->def.graph);
    double left = to_beacon - (has_settled(self) ? 0 : own->beacon * spacing);
    if (left < own->least_left - spacing / 2) {
        own->least_left = left;
        own->gained_at = crowd->traffic.tick;
    }
    uint32_t lead = beacon_lead(self);
    if (!own->beacon_is_home && to_beacon < lead * spacing / 2)
        move_beacon(self, own->beacon + lead / 2);
}

uint64_t homing_prepare(nav_crowd *crowd, agent *self, uint64_t budget)
{
    traffic_state *own = &self->traffic;
    bool is_bound = own->has_home && (has_settled(self) || self->job.has_route);
    if (is_bound && !own->map)
        own->map = memory_zeroed(&crowd->allocator, sizeof *own->map);
    crowd->out_of_memory |= is_bound && !own->map;
    bool was_guided = own->guided && own->guided_from == berth_of(self).node;
    own->guided = false;
    own->guided_from = berth_of(self).node;
    if (!is_bound || !own->map || own->guided_from == NO_NODE)
        return 0;
    if (own->map_revision != self->def.graph->revision)
        own->map_mode = GUIDE_STALE;
    if (was_guided && own->map_mode != GUIDE_STALE && own->step_count) {
        own->guided = true; /* nothing changes in the middle of a step */
        return 0;
    }

    uint64_t work = 0;
    bool afresh = own->map_mode == GUIDE_STALE;
    own->map_mode += afresh;
    while (own->map_mode != GUIDE_LOST) {
        bool lost = false;
        work += spread(crowd, self, afresh, budget - work, &lost);
        if (!lost)
            break;
        own->map_mode++;
        afresh = true;
    }
    own->wish = wish_from(self, berth_of(self));
    own->heading = vec_unit(own->wish.travel);
    if (own->guided)
        note_progress(crowd, self, bearing_from(self, berth_of(self).node).length);
    return work;
}
