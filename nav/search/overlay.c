#include "nav/search/overlay.h"

#include "nav/move/link.h"

const world_view *overlay_solids(const overlay *over, const nav_world *world, world_view *view)
{
    *view = view_of_solids(world, over->self);
    view->known = over->known ? over->known : view->known;
    view->firm_only = over->firm_only;
    view->obstacles = over->obstacles && view->known->boxes.count > 0;
    return view->obstacles || view->self ? view : NULL;
}

bool overlay_shuns(const overlay *over, nav_vec3 from, nav_vec3 to)
{
    for (uint32_t i = 0; i < over->shunned_count; i++) {
        if (same_place(over->shunned[i].from, from) && same_place(over->shunned[i].to, to))
            return true;
    }
    return false;
}

edge_scales scales_for(const nav_graph *graph, const overlay *over)
{
    edge_scales scales = {graph, over,
                          .has_threats = caution_applies(&over->caution, graph->who.world)};
    scales.has_solids = overlay_solids(over, graph->who.world, &scales.solids) != NULL;
    scales.has_tolled =
        over->obstacle_toll && overlay_solids(&(overlay){.obstacles = true, .known = over->known},
                                              graph->who.world, &scales.tolled);
    scales.is_empty =
        !scales.has_solids && !scales.has_tolled && !scales.has_threats && !over->shunned_count;
    return scales;
}

nav_cost scales_toll(edge_scales *scales, node_id from, graph_edge edge)
{
    const mover *who = &scales->graph->who;
    const overlay *over = scales->over;
    leg made = {graph_stance(scales->graph, from), graph_move(scales->graph, edge)};
    nav_vec3 start = made.from.position;
    nav_vec3 end = made.move.to.position;
    if (overlay_shuns(over, start, end))
        return COST_BARRED;
    nav_cost toll = scales->has_threats ? caution_toll(&over->caution, who, start, end) : 0;
    if (toll == TOLL_FORBIDDEN)
        return COST_BARRED;
    if (scales->has_tolled &&
        move_sweep(&scales->tolled, &who->body, &made).kind != NAV_HIT_NOTHING)
        toll += over->obstacle_toll;
    if (!scales->has_solids)
        return toll;
    nav_hit barrier = move_sweep(&scales->solids, &who->body, &made);
    if (barrier.kind == NAV_HIT_NOTHING)
        return toll;
    scales->met_solid = true;
    if (over->met && barrier.kind == NAV_HIT_OBSTACLE)
        *over->met |= tag_bit(barrier.tag);
    return COST_BARRED;
}
