/* No cache shows: a graph that has lived through edits has the moves of one that is made afresh. */
#include "sim/oracle/oracles.h"
#include "sim/run/label.h"

#include <stdlib.h>

static bool has_move(const move_list *moves, nav_move sought)
{
    for (size_t i = 0; i < moves->count; i++)
        if (same_stance(moves->items[i].to, sought.to) && moves->items[i].kind == sought.kind &&
            moves->items[i].cost == sought.cost)
            return true;
    return false;
}

/* The first of `moves` that `others` lacks, or NULL. */
static const nav_move *odd_one_out(const move_list *moves, const move_list *others)
{
    for (size_t i = 0; i < moves->count; i++)
        if (!has_move(others, moves->items[i]))
            return &moves->items[i];
    return NULL;
}

static verdict compare_moves(const trial *self, nav_stance from, const move_list *kept,
                             const move_list *fresh)
{
    const nav_move *extra = odd_one_out(kept, fresh);
    const nav_move *odd = extra ? extra : odd_one_out(fresh, kept);
    if (!odd)
        return (verdict){0};
    verdict found = verdict_of(FINDING_COST, "stale graph");
    verdict_say(&found, "under %s, %s %s %s in %.4g ticks, and %s does not", self->model.name,
                extra ? "a graph in use" : "a new graph", word_move(odd->kind),
                word_span(self->world, from.position, odd->to.position).text,
                (double)odd->cost / NAV_COST_PER_TICK, extra ? "a new one" : "one in use");
    return found;
}

verdict freshness_judge(const trial *self, nav_vec3 from)
{
    problem why;
    verdict found = {0};
    planner fresh = self->model;
    if (nav_graph_pathfinder(fresh.graph) ||
        !(fresh.graph = simulator_new_graph(self->sim, self->body, fresh.model, &why)))
        return found;
    stance_list reached = {0};
    move_list kept = {0}, made = {0};
    trial_explore(self, &fresh, from, &reached);
    for (size_t i = 0; i < reached.count && !found.kind; i++) {
        list_moves(self->model.graph, reached.items[i], &kept);
        list_moves(fresh.graph, reached.items[i], &made);
        found = compare_moves(self, reached.items[i], &kept, &made);
    }
    free(reached.items);
    free(kept.items);
    free(made.items);
    nav_graph_destroy(fresh.graph);
    return found;
}
