/* A* for the commonest query on blocks, which tries a move only when it is about to be of use.
 *
 * An untried edge is queued just ahead of the least priority that it could have. By its turn, the
 * node that it leads to has mostly been reached as cheaply, or the search is over.
 *
 * Which edges are untried depends on earlier searches, and that must not show. So nothing here
 * depends on when a way was offered: equal priorities are put in order when their turn comes, and
 * of two equal ways to a node, that from the node expanded first is kept. To tell which that is, a
 * record's parent is a place in `explored`. */
#include "nav/graph/blocks/graph.h"
#include "nav/search/best_first.h"

/* In the queue, this marks a place in `postponed`. No graph has so many nodes. */
#define POSTPONED (UINT32_C(1) << 31)

/* One target, and nothing added to the graph or laid over it. */
static bool is_plain_query(const nav_search *search)
{
    return !search->graph->links.crossings.count && search->costs.is_empty &&
           search->targets.list.count == 1;
}

static inline const block_node *node_of(const nav_search *search, node_id node)
{
    return &((const block_graph *)search->graph)->nodes.items[node];
}

static inline nav_vec3 position_of(const nav_search *search, node_id node)
{
    return node_stance(node_of(search, node)).position;
}

static ALWAYS_INLINE nav_cost estimate_from(const nav_search *search, node_id node)
{
    nav_box ends = search->targets.list.items->ends;
    return best_first_sharpen(
        search, node, estimate_to_box(&search->graph->who, position_of(search, node), ends));
}

static ALWAYS_INLINE bool offer(nav_search *search, node_id node, uint32_t turn, nav_cost cost)
{
    return best_first_queue(search, node, turn, cost, cost + estimate_from(search, node),
                            position_of(search, node));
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
    node_record *known = frontier_find(&search->open, way.to);
    graph_edge edge;
    if (!is_better(search, known, way.turn, way.least) ||
        !search->graph->kind->edge_to(search->graph, from, way.to, &edge) ||
        !is_better(search, known, way.turn, way.cost + edge.cost))
        return !search->graph->who.out_of_memory;
    if (!known || way.cost + edge.cost < known->cost)
        return offer(search, way.to, way.turn, way.cost + edge.cost);
    known->parent = way.turn;
    return true;
}

static bool postpone(nav_search *search, node_id from, postponed_edge way)
{
    nav_cost priority = way.least + estimate_from(search, way.to) - 1;
    if (priority <= search->open.least)
        return try_edge(search, from, way);
    return ARRAY_PUSH(&search->allocator, &search->postponed, way) &&
           frontier_enqueue(&search->open, &search->allocator,
                            POSTPONED | (search->postponed.count - 1), priority);
}

static bool take_up(nav_search *search, uint32_t index)
{
    postponed_edge way = search->postponed.items[index];
    search->postponed.items[index].to = NO_NODE;
    return way.to == NO_NODE || try_edge(search, search->explored.items[way.turn], way);
}

static inline bool expand(nav_search *search, node_id node, nav_cost so_far)
{
    block_graph *graph = (block_graph *)search->graph;
    const uint32_t turn = search->explored.count;
    edge_list edges = graph->nodes.items[node].all_tried ? block_stored_edges(graph, node)
                                                         : block_candidate_edges(graph, node);
    for (const graph_edge *edge = edges.items; edges.count--; edge++) {
        nav_cost cost = so_far + edge->cost;
        if (!frontier_improves(&search->open, edge->to, cost) || cost > search->cost_limit ||
            edge->kind == EDGE_REFUSED)
            continue;
        if (!(edge_is_move(edge)
                  ? offer(search, edge->to, turn, cost)
                  : postpone(search, node, (postponed_edge){so_far, cost, turn, edge->to})))
            return false;
    }
    return search_note_expansion(search, node);
}

/* Between equal priorities: the further along, and then the nearer to the straight way. */
static bool goes_before(const nav_search *search, node_id a, node_id b)
{
    nav_cost lead = frontier_find(&search->open, a)->cost - frontier_find(&search->open, b)->cost;
    if (lead != 0)
        return lead > 0;
    nav_vec3 at_a = position_of(search, a), at_b = position_of(search, b);
    double drift_a = search_drift(search, at_a), drift_b = search_drift(search, at_b);
    return drift_a != drift_b ? drift_a < drift_b : position_precedes(at_a, at_b);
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

/* Of the entries that have just become ready, takes up the edges and puts the nodes in order. */
static bool arrange_ready(nav_search *search)
{
    frontier *open = &search->open;
    node_list *equals = &search->trail; /* which has no other use until the search is over */
    bool room = true;
    for (equals->count = 0; room && open->ready != NO_INDEX;) {
        node_id node = frontier_first(open);
        frontier_drop_first(open);
        if (node & POSTPONED)
            room = take_up(search, node - POSTPONED);
        else if (!frontier_find(open, node)->closed)
            room = ARRAY_PUSH(&search->allocator, equals, node);
    }
    sort_equals(search, equals->items, equals->count);
    while (room && equals->count)
        room = frontier_enqueue(open, &search->allocator, equals->items[--equals->count], 0);
    return room;
}

/* As frontier_best. */
static inline bool find_best(nav_search *search, node_id *best)
{
    frontier *open = &search->open;
    for (;;) {
        if (open->ready == NO_INDEX) {
            *best = frontier_first(open);
            if (*best == NO_NODE)
                return true;
            bool is_alone = open->entries.items[open->ready].next == NO_INDEX;
            if ((!is_alone || *best & POSTPONED) && !arrange_ready(search))
                return false;
            continue;
        }
        *best = frontier_first(open);
        if (!records_slot(&open->records, *best)->closed)
            return true;
        frontier_drop_first(open);
    }
}

static inline bool is_end(const nav_search *search, node_id node)
{
    const search_target *target = search->targets.list.items;
    double apart = fabs(node_of(search, node)->at.x / 2.0 - target->position.x);
    return apart <= target->reach + 2 * NUDGE && best_first_serves_target(search, NULL, node);
}

static nav_search_status search_until(nav_search *search, uint64_t until)
{
    const nav_cost limit = best_first_limit(search);
    for (node_id node; find_best(search, &node);) {
        if (node == NO_NODE || search->open.least > limit)
            return NAV_SEARCH_UNREACHABLE;
        if (is_end(search, node)) {
            search->end = node;
            return NAV_SEARCH_FOUND;
        }
        if (search->expanded >= until)
            return NAV_SEARCH_RUNNING;
        if (!expand(search, node, frontier_close(&search->open, node)->cost))
            break;
    }
    return NAV_SEARCH_OUT_OF_MEMORY;
}

static nav_search_status advance(nav_search *search, uint64_t until)
{
    if (!is_plain_query(search))
        return search_fall_back(search);
    uint32_t first = search->postponed.count;
    nav_search_status status = search_until(search, until);

    /* The world may be edited before the next slice, and an edge must be judged as it was. */
    for (uint32_t i = first; status != NAV_SEARCH_FOUND && i < search->postponed.count; i++) {
        if (status == NAV_SEARCH_OUT_OF_MEMORY || !take_up(search, i))
            return NAV_SEARCH_OUT_OF_MEMORY;
    }
    return status;
}

static bool set_out(nav_search *search)
{
    search->postponed.count = 0;
    return is_plain_query(search) && best_first_method.set_out(search);
}

static bool trace(nav_search *search)
{
    for (node_id node = search->end; node != NO_NODE;) {
        if (!ARRAY_PUSH(&search->allocator, &search->trail, node))
            return false;
        uint32_t turn = frontier_find(&search->open, node)->parent;
        node = turn == NO_NODE ? NO_NODE : search->explored.items[turn];
    }
    node_list_reverse(&search->trail);
    return true;
}

const search_method block_method = {set_out, advance, trace};
