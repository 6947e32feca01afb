#include "sim/oracle/reference.h"

#include <math.h>
#include <stdlib.h>

static reference_entry *cheapest_unsettled(const reference_table *table)
{
    reference_entry *cheapest = NULL;
    for (size_t i = 0; i < table->count; i++) {
        reference_entry *entry = &table->items[i];
        if (!entry->settled && (!cheapest || entry->least < cheapest->least))
            cheapest = entry;
    }
    return cheapest;
}

static void offer(reference_table *table, nav_stance stance, nav_cost cost)
{
    for (size_t i = 0; i < table->count; i++) {
        reference_entry *entry = &table->items[i];
        if (same_stance(entry->stance, stance)) {
            entry->least = cost < entry->least ? cost : entry->least;
            return;
        }
    }
    *LIST_ADD(table) = (reference_entry){.stance = stance, .least = cost};
}

nav_cost reference_toll(reference_caution wary, nav_vec3 from, nav_vec3 to)
{
    if (!wary.trial)
        return 0;
    const nav_body_def *body = &wary.trial->body;
    nav_exposure met = nav_world_exposure(wary.trial->world, body, from, to);
    double active = wary.caution.active != NAV_THREATS_IGNORED && met.threat.kind;
    double remembered = wary.caution.remembered != NAV_THREATS_IGNORED ? met.memory : 0;
    if ((active > 0 && wary.caution.active == NAV_THREATS_FORBIDDEN) ||
        (remembered > 0 && wary.caution.remembered == NAV_THREATS_FORBIDDEN))
        return -1;
    double ticks = nav_distance(from, to) / body->speed * body->tick_rate;
    return (nav_cost)(fmax(active, remembered) * wary.caution.cost * ticks * NAV_COST_PER_TICK);
}

bool reference_explore(nav_graph *graph, nav_stance start, reference_measure measure,
                       reference_caution wary, reference_table *table)
{
    table->count = 0;
    if (reference_toll(wary, start.position, start.position) >= 0)
        offer(table, start, 0);
    move_list moves = {0};
    reference_entry *next;
    while ((next = cheapest_unsettled(table)) && table->count <= REFERENCE_STANCE_LIMIT) {
        next->settled = true;
        nav_cost so_far = next->least;
        nav_stance here = next->stance;
        list_moves(graph, here, &moves);
        for (size_t i = 0; i < moves.count; i++) {
            nav_move move = moves.items[i];
            nav_cost toll = reference_toll(wary, here.position, move.to.position);
            if (toll >= 0)
                offer(table, move.to, so_far + (measure == MEASURE_COST ? move.cost + toll : 1));
        }
    }
    free(moves.items);
    return next == NULL;
}

const reference_entry *reference_best(const reference_table *table, nav_vec3 target,
                                      double distance)
{
    const reference_entry *best = NULL;
    for (size_t i = 0; i < table->count; i++) {
        const reference_entry *entry = &table->items[i];
        if (reference_is_within(entry->stance.position, target, distance) &&
            (!best || entry->least < best->least))
            best = entry;
    }
    return best;
}
