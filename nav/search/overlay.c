#include "nav/search/overlay.h"

const world_view *overlay_solids(const overlay *over, const nav_world *world, world_view *view)
{
    *view = view_of_solids(world, over->self);
    view->known = over->known ? over->known : view->known;
    view->skips_yielding = over->skips_yielding;
    view->skips_platforms = true;
    view->obstacles = over->obstacles && view->known->boxes.count > 0;
    return view->obstacles || view->self ? view : NULL;
}

bool overlay_shuns(const overlay *over, nav_vec3 from, nav_vec3 to)
{
    for (uint32_t i = 0; i < over->shunned_count; i++) {
        if (same_place(over->shunned[i].from, from) && same_place(over->shunned[i].to, to))
            return true;
    }
    return limits_bar_move(&over->limits, from, to);
}

overlay_costs overlay_costs_of(nav_graph *graph, const overlay *over)
{
    overlay_costs costs = {graph, over,
                           .has_threats = caution_applies(&over->caution, graph->mover.world)};
    costs.has_solids = overlay_solids(over, graph->mover.world, &costs.solids) != NULL;
    costs.has_tolled =
        over->obstacle_toll && overlay_solids(&(overlay){.obstacles = true, .known = over->known},
                                              graph->mover.world, &costs.tolled);
    costs.is_empty =
        !costs.has_solids && !costs.has_tolled && !costs.has_threats && !overlay_is_personal(over);
    return costs;
}

nav_cost overlay_toll(overlay_costs *costs, node_id from, graph_edge edge)
{
    return overlay_leg_toll(
        costs, &(leg){graph_stance(costs->graph, from), graph_move(costs->graph, edge)});
}

/* False if it is nothing. */
static bool note_met(const overlay *over, nav_hit barrier)
{
    if (over->met && barrier.kind == NAV_HIT_OBSTACLE)
        *over->met |= tag_bit(barrier.tag);
    return barrier.kind != NAV_HIT_NOTHING;
}

static nav_hit sweep_planned(const world_view *solids, const nav_body_def *def, const leg *made)
{
    nav_hit hit = move_sweep(solids, def, made);
    return hit.kind == NAV_HIT_NOTHING && made->move.kind == NAV_MOVE_RIDE
               ? ride_sweep_walks(solids, def, made)
               : hit;
}

nav_cost overlay_leg_toll(overlay_costs *costs, const leg *made)
{
    const mover *who = &costs->graph->mover;
    const overlay *over = costs->over;
    nav_vec3 start = made->from.position;
    nav_vec3 end = made->move.to.position;
    if (overlay_shuns(over, start, end))
        return COST_BARRED;
    nav_cost toll = costs->has_threats ? caution_toll(&over->caution, who, start, end) : 0;
    if (toll == TOLL_FORBIDDEN ||
        (costs->has_threats &&
         caution_flight_barrier(&over->caution, who, made).kind != NAV_HIT_NOTHING))
        return COST_BARRED;
    if (costs->has_tolled && note_met(over, sweep_planned(&costs->tolled, &who->body, made)))
        toll += over->obstacle_toll;
    if (!costs->has_solids)
        return toll;
    nav_hit barrier = sweep_planned(&costs->solids, &who->body, made);
    if (barrier.kind == NAV_HIT_BODY) { /* one that is lying under another can crawl out */
        nav_body_def stooped = body_under(who, &costs->solids, start);
        if (stooped.height < who->body.height)
            barrier = move_sweep(&costs->solids, &stooped, made);
    }
    if (!note_met(over, barrier))
        return toll;
    costs->met_solid = true;
    return COST_BARRED;
}
