/* Pushing is no use in a corridor that the one who is pushed cannot leave, as Luna and Bekris' Push
 * and Swap shows. */
#include "nav/crowd/member.h"

enum { WAY_STRIDES = 12, FLOOD_LIMIT = 2048 };

static bool meets_any(const nav_box *boxes, uint32_t count, nav_box box)
{
    while (count > 0 && !boxes_meet(boxes[count - 1], box))
        count--;
    return count > 0;
}

/* Just beyond the agent's home is no place to get clear, unless the way forks there or leads to the
 * other's own home. The other would only have to come back. */
static bool is_way_out(const member *other, const member *self, node_id from, node_id to,
                       nav_box *exits)
{
    const guide_reading *before = guidance_read(other, from), *after = guidance_read(other, to);
    nav_box here = ground_at(other, to).box, own = body_ground(self).box;
    *exits = exits->max.y > exits->min.y ? box_union(*exits, here) : here;
    nav_vec3 spare = vec_sub(vec_sub(exits->max, exits->min), vec_sub(here.max, here.min));
    return !other->home.exists ||
           (before->known && after->known && after->length < before->length) ||
           spare.x >= own.max.x - own.min.x - CONTACT || spare.z >= own.max.z - own.min.z - CONTACT;
}

/* It floods the agent's way home, as far as the other can go along that. */
bool can_get_clear(const member *other, node_id start, const member *self, stop self_at)
{
    nav_box way[WAY_STRIDES * STRIDE_EDGE_LIMIT], exits = {0};
    uint32_t length = 0, count = 1;
    node_id node = self_at.node, flood[FLOOD_LIMIT];
    for (; length < WAY_STRIDES * self->stride.edges && node != NO_NODE;
         node = guidance_read(self, node)->next)
        way[length++] = ground_at(self, node).box;
    bool ends_at_home = node == NO_NODE && self->guidance.guided && self->guidance.aims_home;
    if (!meets_any(way, length, ground_at(other, start).box))
        return true;

    nav_crowd *crowd = self->crowd;
    nav_graph *graph = graph_of(other);
    overlay over = unyielding_overlay(other);
    overlay_costs costs = overlay_costs_of(graph, &over);
    swept_box wall = swept_at(mover_of(self), self_at.stance.position);
    table_clear(&crowd->scratch.flooded);
    flood[0] = start;
    for (uint32_t i = 0; i < count; i++) {
        nav_vec3 here = graph_stance(graph, flood[i]).position;
        bool is_at_end =
            ends_at_home && boxes_meet(way[length - 1], ground_at(other, flood[i]).box);
        edge_list edges = graph_edges(graph, flood[i]);
        for (const graph_edge *edge = edges.items; edges.count-- && count < FLOOD_LIMIT; edge++) {
            if (table_find(&crowd->scratch.flooded, edge->to) != NO_INDEX ||
                swept_boxes_meet(swept_by_move(mover_of(other), here, graph_move(graph, *edge)),
                                 wall) ||
                overlay_cost(&costs, flood[i], *edge, GRAPH_FORWARD) == COST_BARRED)
                continue;
            agent_allocated(&self->agent, table_insert(&crowd->commons.allocator,
                                                       &crowd->scratch.flooded, edge->to, 0));
            if (meets_any(way, length, ground_at(other, edge->to).box))
                flood[count++] = edge->to;
            else if (!is_at_end || is_way_out(other, self, flood[i], edge->to, &exits))
                return true;
        }
    }
    return false;
}
