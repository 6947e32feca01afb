/* Keeping a stepping agent's guide aimed along its route, or at the place that it keeps. */
#include "nav/crowd/traffic.h"
#include "nav/graph/surfaces/graph.h"

enum {
    BEACON_STRIDES = 8,      /* how far ahead along the path a beacon is put, in strides */
    BEACON_EDGES = 24,       /* and at the least, in edges */
    FAR_BEACON_STRIDES = 24, /* for a coarse guide, which can afford to go round a whole jam */
    STALL_STRIDES = 8,       /* a jam that gains nothing for this long needs finer moves */
    CLEARING_STRIDES = 4,    /* how far it wants to be from anything that does not yield */
};

uint32_t beacon_lead(const agent *self)
{
    uint32_t edges = BEACON_STRIDES * self->traffic.stride.edges;
    return edges > BEACON_EDGES ? edges : BEACON_EDGES;
}

static uint32_t nearest_of_every(const agent *self, uint32_t gap, uint32_t first, uint32_t last)
{
    nav_path path = nav_route_stage(self->route, NAV_STAGE_PATH);
    uint32_t nearest = first;
    double least = INFINITY;
    for (uint32_t i = first; i <= last; i += gap) {
        nav_vec3 offset = vec_sub(path.moves[i].to.position, self->body.position);
        double squared = vec_dot(offset, offset);
        nearest = squared <= least ? i : nearest;
        least = lesser(squared, least);
    }
    return nearest;
}

/* The index, among these of the route's path, of the stance that is nearest to its body. */
static uint32_t nearest_in_path(const agent *self, uint32_t first, uint32_t last)
{
    uint32_t gap = self->traffic.stride.edges, rough = nearest_of_every(self, gap, first, last);
    return nearest_of_every(self, 1, rough - first >= gap ? rough - gap + 1 : first,
                            last - rough >= gap ? rough + gap - 1 : last);
}

uint32_t progress_in_path(const agent *self)
{
    uint32_t waypoint = self->walker.waypoint;
    const uint32_t *origins = self->route->origins.items;
    return nearest_in_path(self, origins[waypoint ? waypoint - 1 : 0], origins[waypoint]);
}

guide_reading bearing_from(const agent *self, node_id node)
{
    return self->traffic.guided ? guide_read(self->traffic.map, node)
                                : (guide_reading){.next = NO_NODE};
}

bool is_coarsely_guided(const agent *self)
{
    return self->traffic.guided && self->traffic.map->coarse;
}

uint32_t bearings_in_a_stride(const agent *self)
{
    return is_coarsely_guided(self) ? 1 : self->traffic.stride.edges;
}

swath wish_from(const agent *self, berth from)
{
    nav_move move = {from.stance, .kind = NAV_MOVE_WALK};
    node_id node = from.node;
    for (uint32_t left = bearings_in_a_stride(self); left > 0; left--) {
        node = bearing_from(self, node).next;
        if (node == NO_NODE)
            break;
        move.to = graph_stance(self->def.graph, node);
    }
    return swath_of_move(mover_of(self), from.stance.position, move);
}

/* All the agents on a graph share one. False if this one can have none. */
static bool share_lattice(nav_crowd *crowd, agent *self)
{
    traffic_state *own = &self->traffic;
    if (!is_wide(self) || !surface_graph_is_plain(self->def.graph))
        return false;
    if (own->grid)
        return true;
    for (uint32_t i = 0; !own->grid && i < crowd->agents.count; i++) {
        if (crowd->agents.items[i].def.graph == self->def.graph)
            own->grid = crowd->agents.items[i].traffic.grid;
    }
    own->grid = own->grid ? own->grid : lattice_create(self->def.graph, own->stride.edges);
    crowd->out_of_memory |= !own->grid;
    if (own->grid)
        own->grid->users++;
    return own->grid != NULL;
}

bool is_in_the_open(const agent *self, node_id node)
{
    corner_set corners = lattice_corners(self->traffic.grid, node);
    return corners.count && lattice_is_open(self->traffic.grid, corners.places[0]);
}

/* Puts it `lead` edges past the path's index `near`. */
static void move_beacon(agent *self, uint32_t near, uint32_t lead, bool is_far)
{
    traffic_state *own = &self->traffic;
    uint32_t last = nav_route_stage(self->route, NAV_STAGE_PATH).count - 1;
    own->beacon = near + lead < last ? near + lead : last;
    own->lead = lead;
    own->beacon_is_far = is_far;
    own->beacon_is_home = near + lead + 1 >= last;
    own->map_mode = GUIDE_STALE;
}

/* It goes far if the lattice follows the path for long enough. */
static void place_beacon(nav_crowd *crowd, agent *self, uint32_t near)
{
    traffic_state *own = &self->traffic;
    nav_path path = nav_route_stage(self->route, NAV_STAGE_PATH);
    uint32_t lead = beacon_lead(self), last = path.count - 1;
    bool is_far = share_lattice(crowd, self);
    if (is_far) {
        uint32_t furthest = near + FAR_BEACON_STRIDES * own->stride.edges;
        uint32_t first = own->paved > near ? own->paved : near + (near < last);
        own->paved = lattice_follow(own->grid, path, first, furthest < last ? furthest : last);
        is_far = own->paved == last || own->paved >= near + lead;
        lead = own->paved > near + lead ? own->paved - near : lead;
    }
    move_beacon(self, near, lead, is_far);
}

static nav_stance beacon_stance(const agent *self)
{
    return nav_route_stage(self->route, NAV_STAGE_PATH).moves[self->traffic.beacon].to;
}

uint32_t progress_to_beacon(const agent *self)
{
    const traffic_state *own = &self->traffic;
    return nearest_in_path(self, own->beacon > 2 * own->lead ? own->beacon - 2 * own->lead : 0,
                           own->beacon);
}

void homing_begin(nav_crowd *crowd, agent *self)
{
    traffic_state *own = &self->traffic;
    own->map_mode = GUIDE_STALE;
    own->guided = false;
    own->least_left = INFINITY;
    if (!agent_is_busy(self) || !self->job.has_route) {
        own->beacon_is_home = true;
        own->beacon_is_far = false;
        return;
    }
    uint32_t near = progress_in_path(self);
    uint32_t ahead = near + 2 * own->stride.edges;
    own->trouble_at = own->trouble_at > ahead ? own->trouble_at : ahead;
    place_beacon(crowd, self, near);
}

/* Any stance that is near enough to a plain goal will do as well as the route's end, which comes
 * first. */
static const node_list *list_homes(nav_crowd *crowd, const agent *self)
{
    nav_graph *graph = self->def.graph;
    const errand *job = &self->job;
    node_list *homes = &crowd->traffic.nodes;
    homes->count = 0;
    if (job->goal.kind == NAV_GOAL_TO && !job->goal.require_sight && !job->escaping &&
        job->ending == NAV_STATUS_ARRIVED) {
        nav_vec3 target = agent_destination(self);
        double reach = lesser(job->goal.distance, 4 * self->traffic.stride.length) - ON_NODE;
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
        homes->items[0] = self->traffic.home_node;
    }
    return homes;
}

static bool has_settled_in(agent *other, swath ground, void *context)
{
    (void)context;
    return has_settled(other) && swaths_meet(berth_ground(other), ground);
}

/* One at which nobody has settled. Failing that, any will do until it is near. Or NO_NODE. */
static node_id find_free_home(nav_crowd *crowd, const agent *self)
{
    const node_list *homes = list_homes(crowd, self);
    for (uint32_t i = 0; i < homes->count; i++) {
        swath ground =
            swath_at(mover_of(self), graph_stance(self->def.graph, homes->items[i]).position);
        if (!claims_find(crowd, self, ground, has_settled_in, NULL))
            return homes->items[i];
    }
    const traffic_state *own = &self->traffic;
    double left = nav_distance(self->body.position, own->home.position);
    return left > CLEARING_STRIDES * own->stride.length ? own->home_node : NO_NODE;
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
    for (uint32_t i = 0; i < map->records.count; i++) {
        nav_vec3 home = graph_stance(self->def.graph, map->records.items[i].place).position;
        if (!claims_find(crowd, self, swath_at(mover_of(self), home), keeps_place_in, NULL))
            return false;
    }
    return true;
}

static void restart(nav_crowd *crowd, agent *self, const guide_costs *terms)
{
    traffic_state *own = &self->traffic;
    nav_graph *graph = self->def.graph;
    bool is_coarse = own->map_mode == GUIDE_COARSE;
    guide_restart(own->map, graph, is_coarse ? own->grid : NULL, berth_of(self).stance.position);
    own->map_tick = crowd->traffic.tick;
    own->map_revision = graph->revision;
    if (own->beacon_is_home && is_coarse) {
        guide_add_goal(own->map, terms, find_free_home(crowd, self));
        return;
    }
    if (own->beacon_is_home) {
        const node_list *homes = list_homes(crowd, self);
        for (uint32_t i = 0; i < homes->count; i++)
            guide_add_goal(own->map, terms, homes->items[i]);
        if (has_settled(self) && has_lost_place(crowd, self))
            own->has_home = false;
        return;
    }
    node_id beacon = graph_node_at(graph, beacon_stance(self));
    if (beacon != NO_NODE)
        guide_add_goal(own->map, terms, beacon);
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
    bool is_coarse = own->map_mode == GUIDE_COARSE;
    toll_booth booth = {crowd, self};
    guide_costs terms = {overlay_costs_of(self->def.graph, &over),
                         is_coarse ? toll_at_junction : toll_at_node, toll_past_corners, &booth};
    if (afresh)
        restart(crowd, self, &terms);
    if (!own->has_home)
        return 0;

    uint32_t lead = is_coarse ? FAR_BEACON_STRIDES : beacon_lead(self);
    uint64_t left = budget;
    guide_outcome outcome = guide_advance(own->map, &terms, berth_of(self).node,
                                          self->traffic.stride.cost / 4, 8 * lead * lead, &left);
    crowd->out_of_memory |= self->def.graph->who.out_of_memory; /* it may have holes in it */
    own->guided = outcome == GUIDE_COVERS;
    *lost = outcome == GUIDE_EXHAUSTED;
    return budget - left;
}

static bool is_clear_of_firm_things(const nav_crowd *crowd, const agent *self, nav_vec3 beacon)
{
    world_view view;
    nav_caution caution = firm_caution(self);
    double room = CLEARING_STRIDES * self->traffic.stride.length;
    nav_box way = box_union(motor_box(mover_of(self), &self->body), box_of_point(beacon));
    return !self->job.over.shunned_count && !caution_applies(&caution, crowd->def.world) &&
           (!firm_solids(crowd, self, &view) || view_fits(&view, box_grow(way, room, room)));
}

/* One that has arrived has no path, by which to tell that the lattice leads the right way. */
static bool is_just_aside(nav_crowd *crowd, agent *self)
{
    const traffic_state *own = &self->traffic;
    berth from = berth_of(self);
    return share_lattice(crowd, self) && lattice_links(own->grid, from.node, own->home_node);
}

/* A coarse guide knows of nothing but other agents, and has one beacon. */
static bool can_guide_coarsely(nav_crowd *crowd, agent *self)
{
    const traffic_state *own = &self->traffic;
    if (crowd->traffic.tick - own->hoped_at > (uint64_t)STALL_STRIDES * own->stride.ticks)
        return false;
    bool lattice_leads_there = has_settled(self)
                                   ? is_just_aside(crowd, self)
                                   : own->beacon_is_far && surface_graph_is_plain(self->def.graph);
    if (!lattice_leads_there)
        return false;
    if (!own->beacon_is_home)
        return is_clear_of_firm_things(crowd, self, beacon_stance(self).position);
    return is_clear_of_firm_things(crowd, self, own->home.position) &&
           find_free_home(crowd, self) != NO_NODE;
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
    if (!own->beacon_is_home && to_beacon < own->lead * spacing / 2)
        place_beacon(crowd, self, own->beacon - own->lead / 2);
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
    if (was_guided && own->map_mode != GUIDE_STALE) {
        own->guided = true; /* nothing changes until it has another berth */
        return 0;
    }

    uint64_t work = 0;
    bool afresh = own->map_mode == GUIDE_STALE;
    if (afresh)
        own->map_mode = can_guide_coarsely(crowd, self) ? GUIDE_COARSE : GUIDE_ROUND;
    while (own->map_mode != GUIDE_LOST) {
        if (own->map_mode == GUIDE_ROUND && own->beacon_is_far) {
            move_beacon(self, progress_to_beacon(self), beacon_lead(self), false);
            own->map_mode = GUIDE_ROUND;
        }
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
