/* Finding out where two agents can get past each other. Pushing is no use in a corridor that the
 * one who is pushed cannot leave, as Luna and Bekris' Push and Swap shows. */
#include "nav/crowd/member.h"

enum { WAY_HOME_STRIDES = 12, FLOOD_LIMIT = 2048 };

typedef struct {
    node_id node;
    uint32_t parent, depth;
} flood_entry;

/* A breadth-first flood over where one agent can go, with another as a wall. */
typedef struct {
    const member *moving;
    swept_box wall;
    overlay over;
    overlay_costs costs;
    uint32_t count;
    flood_entry entries[FLOOD_LIMIT];
} flood_fill;

static void flood_add(flood_fill *flood, flood_entry entry)
{
    nav_crowd *crowd = flood->moving->crowd;
    flood->entries[flood->count++] = entry;
    crowd->commons.out_of_memory |=
        !records_set(&crowd->scratch.flooded, &crowd->commons.allocator, entry.node, NO_NODE, 0);
}

static void flood_begin(flood_fill *flood, const member *moving, node_id from, swept_box wall)
{
    flood->moving = moving;
    flood->wall = wall;
    flood->over = unyielding_overlay(moving);
    flood->costs = overlay_costs_of(graph_of(moving), &flood->over);
    flood->count = 0;
    records_clear(&moving->crowd->scratch.flooded);
    flood_add(flood, (flood_entry){from, NO_INDEX, 0});
}

static nav_vec3 flood_position(const flood_fill *flood, uint32_t index)
{
    return graph_stance(graph_of(flood->moving), flood->entries[index].node).position;
}

static void flood_on_from(flood_fill *flood, uint32_t index)
{
    nav_crowd *crowd = flood->moving->crowd;
    nav_graph *graph = graph_of(flood->moving);
    flood_entry from = flood->entries[index];
    nav_vec3 here = flood_position(flood, index);

    edge_list edges = graph_edges(graph, from.node);
    for (uint32_t i = 0; i < edges.count && flood->count < FLOOD_LIMIT; i++) {
        graph_edge edge = edges.items[i];
        if (records_find(&crowd->scratch.flooded, edge.to))
            continue;
        nav_move move = graph_move(graph, edge);
        if (!swept_boxes_meet(swept_by_move(&graph->mover, here, move), flood->wall) &&
            overlay_cost(&flood->costs, from.node, edge, GRAPH_FORWARD) != COST_BARRED &&
            !(crowd->traffic.any_in_corridor &&
              find_member(crowd, NULL, swept_at(&graph->mover, move.to.position),
                          is_parked_in_dead_end)))
            flood_add(flood, (flood_entry){edge.to, index, from.depth + 1});
    }
}

/* Whether bodies could stand side by side at the two ends of `span`. */
static bool fits_both(nav_box span, const member *a, const member *b)
{
    const nav_body_def *one = &mover_of(a)->body, *other = &mover_of(b)->body;
    return span.max.x - span.min.x >= one->radius + other->radius - CONTACT ||
           span.max.z - span.min.z >= body_radius_z(one) + body_radius_z(other) - CONTACT;
}

bool has_room_behind(const member *self, const member *other)
{
    flood_fill flood;
    flood_begin(&flood, self, last_stop(self).node, last_stop_ground(other));
    nav_box front = {0};
    for (uint32_t i = 0; i < flood.count; i++) {
        nav_box here = box_of_point(flood_position(&flood, i));
        bool abreast = i && flood.entries[i].depth == flood.entries[i - 1].depth;
        front = abreast ? box_union(front, here) : here;
        if (fits_both(front, self, other))
            return true;
        flood_on_from(&flood, i);
    }
    return false;
}

/* The first places on an agent's way home. */
typedef struct {
    nav_box places[WAY_HOME_STRIDES * STRIDE_EDGE_LIMIT];
    uint32_t count;
} way_home;

/* False if the way goes on further than it looks. */
static bool list_way_home(way_home *way, const member *self, node_id node)
{
    uint32_t limit = WAY_HOME_STRIDES * readings_in_a_stride(self);
    for (way->count = 0; way->count < limit && node != NO_NODE;
         node = guidance_read(self, node).next)
        way->places[way->count++] = ground_at(self, node).box;
    return node == NO_NODE && self->guidance.guided && self->guidance.aims_home;
}

/* Whether the flood's entry is on the way, from its place `first` on. */
static bool is_on(const way_home *way, uint32_t first, const flood_fill *flood, uint32_t index)
{
    nav_box box = stance_box(mover_of(flood->moving), flood_position(flood, index));
    for (uint32_t i = first; i < way->count; i++) {
        if (boxes_meet(way->places[i], box))
            return true;
    }
    return false;
}

/* Just beyond the agent's home is no place to get clear, unless the way forks there or leads to the
 * other's own home. The other would only have to come back. */
bool can_get_clear(const member *other, stop other_at, const member *self, stop self_at)
{
    if (graph_of(other) == graph_of(self) && guidance_is_in_the_open(self, other_at.node))
        return true;

    way_home way;
    bool ends_at_home = list_way_home(&way, self, self_at.node);
    flood_fill flood;
    flood_begin(&flood, other, other_at.node, swept_at(mover_of(self), self_at.stance.position));
    nav_box exits = {0};
    bool has_exit = false;
    for (uint32_t i = 0; i < flood.count; i++) {
        if (is_on(&way, 0, &flood, i)) {
            flood_on_from(&flood, i);
            continue;
        }
        flood_entry entry = flood.entries[i];
        if (!ends_at_home || i == 0 || !is_on(&way, way.count - 1, &flood, entry.parent))
            return true;
        guide_reading before = guidance_read(other, flood.entries[entry.parent].node);
        guide_reading after = guidance_read(other, entry.node);
        if (!other->home.exists || (before.known && after.known && after.length < before.length))
            return true;

        nav_box here = box_of_point(flood_position(&flood, i));
        exits = has_exit ? box_union(exits, here) : here;
        has_exit = true;
        if (fits_both(exits, self, other))
            return true;
    }
    return false;
}
