/* Spreading a field. */
#include "nav/search/field.h"

#include "nav/search/relax.h"
#include "nav/search/targets.h"

static heap_entry entry_for(const nav_field *field, node_id node, nav_cost cost)
{
    const nav_graph *graph = field->graph;
    nav_cost estimate = field->focused ? estimate_between(&graph->mover, field->focus,
                                                          graph_stance(graph, node).position)
                                       : 0;
    return (heap_entry){cost + estimate + field->key_modifier, cost, node};
}

/* The lesser of a node's costs, or NAV_COST_UNLIMITED if they agree and it need not be queued. */
static nav_cost pending_cost(const nav_field *field, node_id node)
{
    nav_cost settled = records_cost(&field->settled, node);
    nav_cost offered = records_cost(&field->offered, node);
    return settled == offered ? NAV_COST_UNLIMITED : settled < offered ? settled : offered;
}

/* An earlier entry for the node stays in the heap, and is passed over when it comes up. */
static void queue_if_pending(nav_field *field, node_id node)
{
    nav_cost cost = pending_cost(field, node);
    if (cost != NAV_COST_UNLIMITED)
        field_allocated(field,
                        heap_push(&field->allocator, &field->open, entry_for(field, node, cost)));
}

static bool offer(void *context, node_id node, node_id successor, nav_cost cost)
{
    nav_field *field = context;
    node_record *record = records_find(&field->offered, node);
    if (record && record->cost == cost) {
        record->parent = successor;
    } else if (record || cost != NAV_COST_UNLIMITED) {
        field_allocated(field,
                        (record || ARRAY_PUSH(&field->allocator, &field->known, node)) &&
                            records_set(&field->offered, &field->allocator, node, successor, cost));
        queue_if_pending(field, node);
    }
    return !field->out_of_memory;
}

void field_restart(nav_field *field)
{
    records_clear(&field->settled);
    records_clear(&field->offered);
    field->known.count = field->open.count = 0;
    field->key_modifier = 0;
    field->out_of_memory = false;
    for (uint32_t i = 0; i < field->ends.count; i++)
        offer(field, field->ends.items[i], NO_NODE, 0);
}

nav_cost field_cost_by(nav_field *field, node_id node, graph_edge edge)
{
    nav_cost beyond = records_cost(&field->settled, edge.to);
    if (beyond == NAV_COST_UNLIMITED)
        return beyond;
    nav_cost weight = overlay_cost(&field->costs, node, edge, GRAPH_FORWARD);
    return weight == COST_BARRED ? NAV_COST_UNLIMITED : beyond + weight;
}

static void reconsider(nav_field *field, node_id node)
{
    if (records_cost(&field->offered, node) == 0)
        return; /* an end */
    nav_cost least = NAV_COST_UNLIMITED;
    node_id best = NO_NODE;
    edge_list edges = graph_edges(field->graph, node);
    for (uint32_t i = 0; i < edges.count; i++) {
        nav_cost cost = field_cost_by(field, node, edges.items[i]);
        if (cost < least) {
            least = cost;
            best = edges.items[i].to;
        }
    }
    offer(field, node, best, least);
}

void field_reconsider(nav_field *field, const node_list *nodes)
{
    for (uint32_t i = 0; i < nodes->count; i++)
        reconsider(field, nodes->items[i]);
}

void field_move_focus(nav_field *field, nav_vec3 position)
{
    /* Queued priorities then stay lower bounds. The 1 makes up for rounding the estimate down. */
    if (field->focused && !same_place(position, field->focus))
        field->key_modifier += estimate_between(&field->graph->mover, field->focus, position) + 1;
    field->focus = position;
}

/* Brings a live entry to the top of the heap, with its true priority. False if there is none. */
static bool find_next(nav_field *field)
{
    while (field->open.count) {
        heap_entry top = field->open.items[0];
        bool is_live = pending_cost(field, top.item) == top.tie;
        if (is_live && entry_for(field, top.item, top.tie).priority <= top.priority)
            return true;
        heap_pop(&field->open);
        if (is_live)
            queue_if_pending(field, top.item);
    }
    return false;
}

bool field_is_final(nav_field *field, node_id node)
{
    if (!find_next(field))
        return true;
    nav_cost cost = records_cost(&field->settled, node);
    return cost != NAV_COST_UNLIMITED && cost == records_cost(&field->offered, node) &&
           !heap_precedes(field->open.items[0], entry_for(field, node, cost));
}

/* The nodes that went by way of this one must look again. */
static void withdraw_cost(nav_field *field, node_id node)
{
    edge_list edges = graph_predecessors(field->graph, node);
    field->nearby.count = 0;
    for (const graph_edge *edge = edges.items; edges.count--; edge++) {
        const node_record *source = records_find(&field->offered, edge->to);
        if (source && source->parent == node)
            field_allocated(field, ARRAY_PUSH(&field->allocator, &field->nearby, edge->to));
    }
    field_reconsider(field, &field->nearby);
    queue_if_pending(field, node);
}

node_id field_expand(nav_field *field)
{
    if (!find_next(field))
        return NO_NODE;
    const node_id node = field->open.items->item;
    const nav_cost cost = field->open.items->tie;
    heap_pop(&field->open);
    NAV_ASSERT(cost == pending_cost(field, node));
    bool falls = cost < records_cost(&field->settled, node);
    field_allocated(field, records_set(&field->settled, &field->allocator, node, NO_NODE,
                                       falls ? cost : NAV_COST_UNLIMITED));
    if (falls)
        relax_edges((relaxer){NULL, offer, field, &field->offered, .direction = GRAPH_BACKWARD},
                    &field->costs, node, cost);
    else
        withdraw_cost(field, node);
    return node;
}
