/* A* for the commonest query on blocks, which tries a move only when it is about to be of use.
 *
 * An untried edge is queued just ahead of the least priority that it could have. By its turn, the
 * node that it leads to has mostly been reached as cheaply, or the search is over.
 *
 * Which edges are untried depends on earlier searches, and that must not show. So nothing here
 * depends on when a way was offered: equal priorities are put in order when their turn comes, and
 * of two equal ways to a node, that from the node expanded first is kept. To tell which that is, a
 * record's parent is an index in `explored`. */
#include "nav/graph/blocks/graph.h"
#include "nav/search/astar.h"

/* In the queue, this marks an index in `postponed`. No graph has so many nodes. */
#define POSTPONED (UINT32_C(1) << 31)

/* A way to a node by an edge that may be untried. */
typedef struct {
    nav_cost cost;  /* of the node that it leaves */
    nav_cost least; /* that it could come to */
    uint32_t turn;  /* where that node is among the explored */
    node_id to;     /* NO_NODE once it has been seen to */
} postponed_edge;

typedef struct {
    ARRAY(postponed_edge) postponed;
    node_list equals; /* scratch */
    bool out_of_memory;
} lazy_state;

/* One target, and nothing added to the graph or laid over it. */
static bool serves(const nav_search *search)
{
    const nav_graph *graph = search->graph;
    return graph->kind == &block_graph_kind && !graph->links.usable.count &&
           search->costs.is_empty && search->targets.list.count == 1;
}

static inline const block_node *node_of(const nav_search *search, node_id node)
{
    return &((const block_graph *)search->graph)->nodes.items[node];
}

static inline nav_vec3 position_of(const nav_search *search, node_id node)
{
    return node_stance(node_of(search, node)).position;
}

static ALWAYS_INLINE nav_cost estimate_from(const nav_search *search, nav_vec3 position)
{
    return estimate_to_box(&search->graph->mover, position, search->targets.list.items->ends);
}

static ALWAYS_INLINE bool offer(nav_search *search, node_id node, uint32_t turn, nav_cost cost)
{
    nav_vec3 position = position_of(search, node);
    return astar_offer_at(search, node, turn, cost, position, estimate_from(search, position));
}

static bool is_better(const nav_search *search, const node_record *known, uint32_t turn,
                      nav_cost cost)
{
    return cost <= search->cost_limit &&
           (!known || cost < known->cost || (cost == known->cost && turn < known->parent));
}

/* Like all that follow, false when memory runs out. */
static bool try_edge(nav_search *search, node_id from, postponed_edge way)
{
    node_record *known = records_find(&search->open.records, way.to);
    graph_edge edge;
    if (!is_better(search, known, way.turn, way.least) ||
        !search->graph->kind->edge_to(search->graph, from, way.to, &edge) ||
        !is_better(search, known, way.turn, way.cost + edge.cost))
        return !search->graph->mover.out_of_memory;
    if (!known || way.cost + edge.cost < known->cost)
        return offer(search, way.to, way.turn, way.cost + edge.cost);
    known->parent = way.turn;
    return true;
}

static bool postpone(nav_search *search, node_id from, postponed_edge way)
{
    lazy_state *self = search->state;
    nav_cost estimate = estimate_from(search, position_of(search, way.to));
    nav_cost priority =
        way.least +
        landmarks_raise(&search->graph->landmarks, &search->landmarks, way.to, estimate) - 1;
    if (priority <= search->open.queue.least)
        return try_edge(search, from, way);
    return ARRAY_PUSH(&search->allocator, &self->postponed, way) &&
           radix_push(&search->allocator, &search->open.queue, priority,
                      POSTPONED | (self->postponed.count - 1));
}

static bool try_postponed(nav_search *search, uint32_t index)
{
    postponed_edge *kept = &((lazy_state *)search->state)->postponed.items[index], way = *kept;
    kept->to = NO_NODE;
    return way.to == NO_NODE || try_edge(search, search->explored.items[way.turn], way);
}

static bool expand(void *context, open_entry entry)
{
    nav_search *search = context;
    block_graph *graph = (block_graph *)search->graph;
    const node_id node = entry.item;
    const nav_cost so_far = records_close(&search->open.records, node)->cost;
    const uint32_t turn = search->explored.count;
    edge_list edges = graph->nodes.items[node].expanded ? block_stored_edges(graph, node)
                                                        : block_candidate_edges(graph, node);
    for (const graph_edge *edge = edges.items; edges.count--; edge++) {
        nav_cost cost = so_far + edge->cost;
        if (cost >= records_cost(&search->open.records, edge->to) || cost > search->cost_limit ||
            edge->kind == EDGE_REFUSED)
            continue;
        if (!(edge_is_move(edge)
                  ? offer(search, edge->to, turn, cost)
                  : postpone(search, node, (postponed_edge){so_far, cost, turn, edge->to})))
            return false;
    }
    return search_count_expansion(search, node);
}

/* Between equal priorities: the further along, and then the nearer to the straight way. */
static bool goes_before(const nav_search *search, node_id a, node_id b)
{
    nav_cost lead =
        records_get(&search->open.records, a)->cost - records_get(&search->open.records, b)->cost;
    if (lead != 0)
        return lead > 0;
    nav_vec3 at_a = position_of(search, a), at_b = position_of(search, b);
    double off_a = search_deviation(search, at_a), off_b = search_deviation(search, at_b);
    return off_a != off_b ? off_a < off_b : position_precedes(at_a, at_b);
}

/* Shell's sort, since qsort takes neither a context nor the caller's allocator. */
static void sort_equals(const nav_search *search, node_id *nodes, uint32_t count)
{
    for (uint32_t gap = count; gap > 1;) {
        gap = gap / 3 + 1;
        for (uint32_t i = gap; i < count; i++) {
            node_id node = nodes[i];
            uint32_t hole = i;
            for (; hole >= gap && goes_before(search, node, nodes[hole - gap]); hole -= gap)
                nodes[hole] = nodes[hole - gap];
            nodes[hole] = node;
        }
    }
}

static bool is_stale(void *search, open_entry entry)
{
    return records_get(&((const nav_search *)search)->open.records, entry.item)->closed;
}

/* Of the entries that have just become ready, tries the edges and puts the nodes in order. */
static bool arrange_ready(nav_search *search)
{
    radix_heap *queue = &search->open.queue;
    node_list *equals = &((lazy_state *)search->state)->equals;
    bool room = true;
    equals->count = 0;
    for (open_entry next; room && queue->ready != NO_INDEX && radix_peek(queue, &next);) {
        radix_pop(queue);
        if (next.item & POSTPONED)
            room = try_postponed(search, next.item - POSTPONED);
        else if (!is_stale(search, next))
            room = ARRAY_PUSH(&search->allocator, equals, next.item);
    }
    sort_equals(search, equals->items, equals->count);
    while (room && equals->count)
        room = radix_push(&search->allocator, queue, 0, equals->items[--equals->count]);
    return room;
}

/* It gives only nodes. */
static void *peek(void *context, open_entry *best)
{
    nav_search *search = context;
    radix_heap *queue = &search->open.queue;
    while (queue->ready == NO_INDEX) {
        if (!radix_refill(queue))
            return NULL;
        const radix_entry *first = &queue->entries.items[queue->ready];
        if ((first->next != NO_INDEX || first->item & POSTPONED) && !arrange_ready(search)) {
            ((lazy_state *)search->state)->out_of_memory = true;
            return NULL;
        }
    }
    NAV_ASSERT(!(queue->entries.items[queue->ready].item & POSTPONED));
    return radix_peek(queue, best);
}

static bool is_goal(void *context, open_entry entry)
{
    nav_search *search = context;
    const search_target *target = search->targets.list.items;
    double apart = fabs(node_of(search, entry.item)->at.x / 2.0 - target->position.x);
    return apart <= target->reach + 2 * NUDGE && astar_is_goal(search, entry);
}

static nav_search_status advance(nav_search *search, uint64_t until)
{
    lazy_state *self = search->state;
    uint32_t first = self->postponed.count;
    nav_search_status status = astar_run(
        search, until, (best_first){{peek, radix_pop, search}, is_stale, is_goal, expand, search});
    bool room = status != NAV_SEARCH_OUT_OF_MEMORY && !self->out_of_memory;

    /* The world may be edited before the next slice, and an edge must be judged as it was. */
    for (uint32_t i = first; room && status != NAV_SEARCH_FOUND && i < self->postponed.count; i++)
        room = try_postponed(search, i);
    return room ? status : NAV_SEARCH_OUT_OF_MEMORY;
}

static nav_search_status begin(nav_search *search)
{
    lazy_state *self = search->state;
    self->postponed.count = 0;
    self->out_of_memory = false;
    return astar_begin(search);
}

static bool trace(nav_search *search)
{
    for (node_id node = search->end; node != NO_NODE;) {
        if (!ARRAY_PUSH(&search->allocator, &search->nodes, node))
            return false;
        uint32_t turn = records_get(&search->open.records, node)->parent;
        node = turn == NO_NODE ? NO_NODE : search->explored.items[turn];
    }
    node_list_reverse(&search->nodes, 0);
    return true;
}

const search_method lazy_astar_method = {.algorithms = ALGORITHM_BIT(ASTAR) | ALGORITHM_BIT(JPS) |
                                                       ALGORITHM_BIT(AREAS),
                                         .serves = serves,
                                         .state_size = sizeof(lazy_state),
                                         .begin = begin,
                                         .advance = advance,
                                         .trace = trace,
                                         .has_reached = astar_has_reached,
                                         .keeps_costs = true};
