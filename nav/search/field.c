/* Spreading a field. */
#include "nav/search/field.h"

#include "nav/search/targets.h"

static inline bool goes_first(field_entry a, field_entry b)
{
    return a.priority != b.priority ? a.priority < b.priority : a.cost < b.cost;
}

static void heap_push(nav_field *field, field_entry entry)
{
    if (!field_allocated(field, ARRAY_PUSH(&field->allocator, &field->heap, entry)))
        return;
    field_entry *heap = field->heap.items;
    uint32_t hole = field->heap.count - 1;
    for (; hole > 0 && goes_first(entry, heap[(hole - 1) / 2]); hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = entry;
}

static void heap_pop(nav_field *field)
{
    field_entry *heap = field->heap.items;
    uint32_t count = --field->heap.count;
    field_entry last = heap[count];
    uint32_t hole = 0;
    for (uint32_t child = 1; child < count; child = 2 * hole + 1) {
        child += child + 1 < count && goes_first(heap[child + 1], heap[child]);
        if (!goes_first(heap[child], last))
            break;
        heap[hole] = heap[child];
        hole = child;
    }
    heap[hole] = last;
}

static field_entry entry_for(const nav_field *field, node_id node, nav_cost cost)
{
    const nav_graph *graph = field->graph;
    nav_cost estimate = field->focused ? estimate_between(&graph->who, field->focus,
                                                          graph_stance(graph, node).position)
                                       : 0;
    return (field_entry){cost + estimate + field->travelled, cost, node};
}

/* The lesser of a node's costs, or NAV_COST_UNLIMITED if they agree and it need not be queued. */
static nav_cost pending_cost(const nav_field *field, node_id node)
{
    nav_cost settled = recorded_cost(&field->settled, node);
    nav_cost offered = recorded_cost(&field->offered, node);
    return settled == offered ? NAV_COST_UNLIMITED : settled < offered ? settled : offered;
}

/* An earlier entry for the node stays in the heap, and is passed over when it comes up. */
static void queue_if_pending(nav_field *field, node_id node)
{
    nav_cost cost = pending_cost(field, node);
    if (cost != NAV_COST_UNLIMITED)
        heap_push(field, entry_for(field, node, cost));
}

static void offer(nav_field *field, node_id node, node_id successor, nav_cost cost)
{
    node_record *record = records_find(&field->offered, node);
    if (record && record->cost == cost) {
        record->parent = successor;
    } else if (record || cost != NAV_COST_UNLIMITED) {
        field_allocated(field,
                        (record || ARRAY_PUSH(&field->allocator, &field->known, node)) &&
                            records_set(&field->offered, &field->allocator, node, successor, cost));
        queue_if_pending(field, node);
    }
}

void field_restart(nav_field *field)
{
    records_clear(&field->settled);
    records_clear(&field->offered);
    field->known.count = field->heap.count = 0;
    field->travelled = 0;
    field->out_of_memory = false;
    for (uint32_t i = 0; i < field->ends.count; i++)
        offer(field, field->ends.items[i], NO_NODE, 0);
}

nav_cost field_cost_by(nav_field *field, node_id node, graph_edge edge)
{
    nav_cost beyond = recorded_cost(&field->settled, edge.to);
    if (beyond == NAV_COST_UNLIMITED)
        return beyond;
    nav_cost weight = overlay_cost(&field->costs, node, edge, GRAPH_FORWARD);
    return weight == COST_BARRED ? NAV_COST_UNLIMITED : beyond + weight;
}

void field_reconsider(nav_field *field, node_id node)
{
    if (recorded_cost(&field->offered, node) == 0)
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

void field_move_focus(nav_field *field, nav_vec3 position)
{
    /* Queued priorities then stay lower bounds. The 1 makes up for rounding the estimate down. */
    if (field->focused && !same_place(position, field->focus))
        field->travelled += estimate_between(&field->graph->who, field->focus, position) + 1;
    field->focus = position;
}

/* Brings a live entry to the top of the heap, with its true priority. False if there is none. */
static bool find_next(nav_field *field)
{
    while (field->heap.count) {
        field_entry top = field->heap.items[0];
        if (pending_cost(field, top.node) != top.cost) {
            heap_pop(field);
            continue;
        }
        field_entry fresh = entry_for(field, top.node, top.cost);
        if (fresh.priority <= top.priority)
            return true;
        heap_pop(field);
        heap_push(field, fresh);
    }
    return false;
}

bool field_is_final(nav_field *field, node_id node)
{
    if (!find_next(field))
        return true;
    nav_cost cost = recorded_cost(&field->settled, node);
    return cost != NAV_COST_UNLIMITED && cost == recorded_cost(&field->offered, node) &&
           !goes_first(field->heap.items[0], entry_for(field, node, cost));
}

static void spread_lower_cost(nav_field *field, node_id node, nav_cost cost)
{
    edge_list edges = graph_predecessors(field->graph, node);
    for (const graph_edge *edge = edges.items; edges.count--; edge++) {
        nav_cost known = recorded_cost(&field->offered, edge->to);
        if (cost + edge->cost >= known)
            continue;
        nav_cost weight = overlay_cost(&field->costs, node, *edge, GRAPH_BACKWARD);
        if (weight != COST_BARRED && cost + weight < known)
            offer(field, edge->to, node, cost + weight);
    }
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
    for (uint32_t i = 0; i < field->nearby.count; i++)
        field_reconsider(field, field->nearby.items[i]);
    queue_if_pending(field, node);
}

node_id field_expand(nav_field *field)
{
    if (!find_next(field))
        return NO_NODE;
    field_entry next = field->heap.items[0];
    heap_pop(field);
    bool falls = next.cost < recorded_cost(&field->settled, next.node);
    field_allocated(field, records_set(&field->settled, &field->allocator, next.node, NO_NODE,
                                       falls ? next.cost : NAV_COST_UNLIMITED));
    if (falls)
        spread_lower_cost(field, next.node, next.cost);
    else
        withdraw_cost(field, next.node);
    return next.node;
}
