/* Finding out where two agents can get past each other. Pushing is no use in a corridor that the
 * one who is pushed cannot leave, as Luna and Bekris' Push and Swap shows. */
#include "nav/crowd/member.h"
#include "nav/search/records.h"

enum { WAY_HOME_STRIDES = 12, FLOOD_LIMIT = 2048 };

typedef struct {
    node_id node;
    uint32_t parent, depth;
} flood_entry;

/* A breadth-first flood over where one agent can go, with another as a wall. */
struct passing_scratch {
    const member *moving;
    swept_box wall;
    overlay over;
    overlay_costs costs;
    ARRAY(flood_entry) entries;
    node_records reached;

    ARRAY(nav_box) way_home; /* of the agent that is the wall */
};

passing_scratch *passing_create(const nav_allocator *allocator)
{
    return memory_zeroed(allocator, sizeof(passing_scratch));
}

static void flood_add(passing_scratch *flood, flood_entry entry)
{
    const member *moving = flood->moving;
    if (CROWD_PUSH(moving, &flood->entries, entry))
        agent_allocated(&moving->agent,
                        records_set(&flood->reached, &moving->crowd->commons.allocator, entry.node,
                                    NO_NODE, 0));
}

static passing_scratch *flood_begin(const member *moving, node_id from, swept_box wall)
{
    passing_scratch *flood = moving->crowd->scratch.passing;
    flood->moving = moving;
    flood->wall = wall;
    flood->over = unyielding_overlay(moving);
    flood->costs = overlay_costs_of(graph_of(moving), &flood->over);
    flood->entries.count = 0;
    records_clear(&flood->reached);
    flood_add(flood, (flood_entry){from, NO_INDEX, 0});
    return flood;
}

static nav_vec3 flood_position(const passing_scratch *flood, uint32_t index)
{
    return graph_stance(graph_of(flood->moving), flood->entries.items[index].node).position;
}

static void flood_on_from(passing_scratch *flood, uint32_t index)
{
    nav_crowd *crowd = flood->moving->crowd;
    nav_graph *graph = graph_of(flood->moving);
    flood_entry from = flood->entries.items[index];
    nav_vec3 here = flood_position(flood, index);

    edge_list edges = graph_edges(graph, from.node);
    for (uint32_t i = 0; i < edges.count && flood->entries.count < FLOOD_LIMIT; i++) {
        graph_edge edge = edges.items[i];
        if (records_find(&flood->reached, edge.to))
            continue;
        nav_move move = graph_move(graph, edge);
        if (!swept_boxes_meet(swept_by_move(&graph->who, here, move), flood->wall) &&
            overlay_cost(&flood->costs, from.node, edge, GRAPH_FORWARD) != COST_BARRED &&
            !(crowd->traffic.any_in_corridor &&
              find_member(crowd, NULL, swept_at(&graph->who, move.to.position),
                          is_parked_in_dead_end, NULL)))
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
    passing_scratch *flood = flood_begin(self, last_stop(self).node, last_stop_ground(other));
    nav_box front = {0};
    for (uint32_t i = 0; i < flood->entries.count; i++) {
        nav_box here = box_of_point(flood_position(flood, i));
        bool abreast = i && flood->entries.items[i].depth == flood->entries.items[i - 1].depth;
        front = abreast ? box_union(front, here) : here;
        if (fits_both(front, self, other))
            return true;
        flood_on_from(flood, i);
    }
    return false;
}

/* Lists the places on an agent's way home. False if that goes on further than it looks. */
static bool list_way_home(passing_scratch *scratch, const member *self, node_id node)
{
    scratch->way_home.count = 0;
    uint32_t left = WAY_HOME_STRIDES * readings_in_a_stride(self);
    for (; left > 0 && node != NO_NODE; left--) {
        nav_box box = stance_box(mover_of(self), graph_stance(graph_of(self), node).position);
        CROWD_PUSH(self, &scratch->way_home, box);
        node = guidance_read(self, node).next;
    }
    return node == NO_NODE && self->guidance.guided && self->guidance.aims_home;
}

/* Whether the flood's entry is on that way, from its place `first` on. */
static bool is_in_the_way(const passing_scratch *flood, uint32_t index, uint32_t first)
{
    nav_box box = stance_box(mover_of(flood->moving), flood_position(flood, index));
    for (uint32_t i = first; i < flood->way_home.count; i++) {
        if (boxes_meet(flood->way_home.items[i], box))
            return true;
    }
    return false;
}

static bool is_homeward(const member *self, node_id from, node_id to)
{
    guide_reading here = guidance_read(self, from), there = guidance_read(self, to);
    return !self->home.exists || (here.known && there.known && there.length < here.length);
}

/* Just beyond the agent's home is no place to get clear, unless the way forks there or leads to the
 * other's own home. The other would only have to come back. */
bool can_get_clear(const member *other, stop other_at, const member *self, stop self_at)
{
    if (guidance_is_coarse(self) && graph_of(other) == graph_of(self) &&
        guidance_is_in_the_open(self, other_at.node))
        return true;

    bool ends_at_home = list_way_home(self->crowd->scratch.passing, self, self_at.node);
    passing_scratch *flood =
        flood_begin(other, other_at.node, swept_at(mover_of(self), self_at.stance.position));
    nav_box exits = {0};
    bool has_exit = false;
    for (uint32_t i = 0; i < flood->entries.count; i++) {
        if (is_in_the_way(flood, i, 0)) {
            flood_on_from(flood, i);
            continue;
        }
        flood_entry entry = flood->entries.items[i];
        if (!ends_at_home || i == 0 ||
            !is_in_the_way(flood, entry.parent, flood->way_home.count - 1) ||
            is_homeward(other, flood->entries.items[entry.parent].node, entry.node))
            return true;

        nav_box here = box_of_point(flood_position(flood, i));
        exits = has_exit ? box_union(exits, here) : here;
        has_exit = true;
        if (fits_both(exits, self, other))
            return true;
    }
    return false;
}
