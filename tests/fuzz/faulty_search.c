/* A* with one mistake, which SEARCH_FAULT names: "overestimating-heuristic", "lost-decrease-key",
 * "ignores-falls" or "crash-on-a-jump". Under any other name it is correct. Linked in the place of
 * sim/oracle/sliced_search.c, it proves that the cost check can fail. */
#include "sim/oracle/sliced_search.h"
#include "sim/oracle/trial.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    nav_move move; /* that leads to it */
    size_t parent;
    nav_cost cost, key;
    bool closed;
} node;

static LIST(node) nodes;
static move_list moves, path;

static const char *fault;

static bool has_fault(const char *name)
{
    return fault && strcmp(fault, name) == 0;
}

/* No body covers a block in less than a tick, but many take fewer than six. */
static nav_cost estimate(const nav_search_def *query, nav_stance from)
{
    nav_vec3 target = query->targets[0];
    target.y = from.position.y;
    double left = nav_distance(from.position, target) - query->distance;
    double ticks_a_block = has_fault("overestimating-heuristic") ? 6 : 1;
    return left > 0 ? (nav_cost)(left * ticks_a_block * NAV_COST_PER_TICK) : 0;
}

static void relax(const nav_search_def *query, size_t parent, nav_move move, nav_cost cost)
{
    if (move.kind == NAV_MOVE_JUMP && has_fault("crash-on-a-jump"))
        abort();
    node reached = {move, parent, cost, .key = cost + estimate(query, move.to)};
    for (size_t i = 0; i < nodes.count; i++) {
        node *known = &nodes.items[i];
        if (!same_stance(known->move.to, move.to))
            continue;
        if (has_fault("lost-decrease-key"))
            reached.key = known->key;
        if (!known->closed && cost < known->cost)
            *known = reached;
        return;
    }
    *LIST_ADD(&nodes) = reached;
}

static size_t least_open(void)
{
    size_t least = nodes.count;
    for (size_t i = 0; i < nodes.count; i++)
        if (!nodes.items[i].closed &&
            (least == nodes.count || nodes.items[i].key < nodes.items[least].key))
            least = i;
    return least;
}

static nav_path path_to(size_t last)
{
    path.count = 0;
    *LIST_ADD(&path) = nodes.items[0].move;
    for (size_t i = last; i != 0; i = nodes.items[i].parent)
        LIST_ADD(&path);
    for (size_t i = last, step = path.count; i != 0; i = nodes.items[i].parent)
        path.items[--step] = nodes.items[i].move;
    return (nav_path){path.items, (uint32_t)path.count};
}

/* This search knows nothing of health or air, and leaves such trips to libnav's. */
static bool is_taxing(nav_graph *graph, nav_path found)
{
    for (uint32_t i = 1; i < found.count; i++) {
        nav_strain strain;
        nav_graph_strain(graph, found.moves[i - 1].to, found.moves[i], &strain);
        if (strain.breath > 0 || (strain.damage > 0 && !has_fault("ignores-falls")))
            return true;
    }
    return false;
}

nav_search_result sliced_search(nav_search *search, nav_graph *graph, const nav_search_def *query,
                                nav_random *slices)
{
    (void)slices;
    nav_move start = {0};
    bool is_plain = query->algorithm == NAV_ALGORITHM_ASTAR && query->target_count == 1 &&
                    !query->require_sight && !query->partial && !query->avoid_obstacles;
    if (!is_plain || !nav_graph_locate(graph, query->from, &start.to))
        return nav_search_run(search, graph, query);
    fault = getenv("SEARCH_FAULT");
    nodes.count = 0;
    relax(query, 0, start, 0);
    for (size_t next; (next = least_open()) < nodes.count;) {
        nodes.items[next].closed = true;
        node from = nodes.items[next];
        if (nav_distance(from.move.to.position, query->targets[0]) <= query->distance)
            return is_taxing(graph, path_to(next))
                       ? nav_search_run(search, graph, query)
                       : (nav_search_result){NAV_SEARCH_FOUND, .path = path_to(next)};
        list_moves(graph, from.move.to, &moves);
        for (size_t i = 0; i < moves.count; i++)
            relax(query, next, moves.items[i], from.cost + moves.items[i].cost);
    }
    return (nav_search_result){.status = NAV_SEARCH_UNREACHABLE, .target = -1};
}
