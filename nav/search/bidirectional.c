/* Bidirectional A*, with the balanced heuristics of Ikeda and others: each side's priority is its
 * cost plus half of its own estimate less the other side's, doubled to keep it whole. Both sides
 * then agree on what an edge costs, and may stop as a bidirectional Dijkstra does. */
#include "nav/search/astar.h"
#include "nav/search/relax.h"

typedef struct {
    nav_search *search;
    frontier backward;
    frontier *sides[2];    /* by graph_direction */
    graph_direction side;  /* whose turn it is */
    nav_cost meeting_cost; /* of the best way so far, which goes through the search's `end` */
} two_sides;

static bool offer(void *context, node_id node, node_id parent, nav_cost cost)
{
    two_sides *self = context;
    nav_search *search = self->search;
    nav_vec3 position = graph_stance(search->graph, node).position;
    nav_cost balance = targets_estimate(&search->targets, position) -
                       estimate_between(&search->graph->mover, search->entry.to.position, position);
    nav_cost priority = 2 * cost + (self->side == GRAPH_FORWARD ? balance : -balance);
    if (!frontier_offer(self->sides[self->side], &search->allocator, node, parent, cost, priority))
        return false;
    astar_break_tie(search, &self->sides[self->side]->queue, priority, position);

    const node_record *met = records_find(&self->sides[!self->side]->records, node);
    if (met && cost + met->cost < self->meeting_cost) {
        self->meeting_cost = cost + met->cost;
        search->end = node;
    }
    return true;
}

static nav_search_status begin(nav_search *search)
{
    two_sides *self = search->state;
    self->search = search;
    self->meeting_cost = NAV_COST_UNLIMITED;
    frontier_clear(&self->backward);
    self->sides[GRAPH_FORWARD] = &search->open;
    self->sides[GRAPH_BACKWARD] = &self->backward;
    self->side = GRAPH_FORWARD;
    bool room = offer(self, search->start, NO_NODE, 0);
    self->side = GRAPH_BACKWARD;
    for (uint32_t i = 0; room && i < search->targets.serving.count; i++)
        room = offer(self, search->targets.serving.items[i], NO_NODE, 0);
    return running_if(room);
}

/* The sides take turns. The priority is the least that a way not yet found could cost. */
static void *peek(void *context, open_entry *best)
{
    two_sides *self = context;
    self->side = self->search->expanded % 2 ? GRAPH_BACKWARD : GRAPH_FORWARD;
    open_entry other;
    void *queue = frontier_peek(self->sides[self->side], best);
    if (!queue || !frontier_peek(self->sides[!self->side], &other))
        return NULL;
    best->priority = (best->priority + other.priority) / 2;
    return best->priority < self->meeting_cost ? queue : NULL;
}

static bool expand(void *context, open_entry entry)
{
    two_sides *self = context;
    node_records *known = &self->sides[self->side]->records;
    return relax_edges((relaxer){NULL, offer, self, known, .direction = self->side},
                       &self->search->costs, entry.item, records_close(known, entry.item)->cost) &&
           search_count_expansion(self->search, entry.item);
}

static nav_search_status advance(nav_search *search, uint64_t until)
{
    two_sides *self = search->state;
    best_first loop = {{peek, radix_pop, self}, .expand = expand, self};
    nav_search_status status = best_first_run(loop, search->cost_limit, &search->expanded, until);
    bool has_met = search->end != NO_NODE && self->meeting_cost <= search->cost_limit;
    return status == NAV_SEARCH_UNREACHABLE && has_met ? NAV_SEARCH_FOUND : status;
}

static bool trace(nav_search *search)
{
    const node_records *backward = &((const two_sides *)search->state)->backward.records;
    return records_trace(&search->open.records, &search->allocator, search->end, GRAPH_FORWARD,
                         &search->nodes) &&
           records_trace(backward, &search->allocator, records_get(backward, search->end)->parent,
                         GRAPH_BACKWARD, &search->nodes);
}

const search_method bidirectional_method = {.algorithms = ALGORITHM_BIT(BIDIRECTIONAL),
                                            .serves = search_knows_ends,
                                            .state_size = sizeof(two_sides),
                                            .begin = begin,
                                            .advance = advance,
                                            .trace = trace};
