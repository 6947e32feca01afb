/* Getting onto the graph from wherever a body happens to be. */
#include "nav/graph/caution.h"
#include "nav/graph/graph.h"

#define REACH 1.5
#define ON_STANCE 0.01

/* How far off a faulty model may be about the floor under the body. */
#define MISJUDGED_HEIGHT 1.0

node_id graph_take_nearest(const nav_graph *graph, node_list *nodes, nav_vec3 position)
{
    NAV_ASSERT(nodes->count > 0);
    uint32_t best = 0;
    double best_distance = INFINITY;
    for (uint32_t i = 0; i < nodes->count; i++) {
        double distance = nav_distance(position, graph_stance(graph, nodes->items[i]).position);
        if (distance < best_distance) {
            best_distance = distance;
            best = i;
        }
    }
    node_id nearest = nodes->items[best];
    nodes->items[best] = nodes->items[--nodes->count];
    return nearest;
}

static bool can_get_to(const mover *who, const nav_body *body, const world_view *solids,
                       const nav_body_def *stooped, nav_move *entry)
{
    static const nav_move_kind kinds[] = {NAV_MOVE_WALK, NAV_MOVE_DROP, NAV_MOVE_JUMP};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        entry->kind = kinds[i];
        leg entering = {{body->position, NAV_MODE_GROUND}, *entry};
        if (leg_is_feasible(who, &entering, body) &&
            (!solids || move_sweep(solids, stooped, &entering).kind == NAV_HIT_NOTHING))
            return true;
    }
    return false;
}

/* It leaves the graph's `nearby` as it is, which asking for links would not. */
static bool may_lead_on(nav_graph *graph, node_id node)
{
    return graph->mover.world->links.count > 0 || graph->kind->edges(graph, node).count > 0;
}

/* The cells of lift that follow the one at `position`, toward x,z. */
static double lift_extent(const mover *who, nav_vec3 position, double x, double z)
{
    NAV_ASSERT(who->motor->lift_height);
    int32_t cells = 0;
    while (cells < WIDEST_LIFT &&
           who->motor->lift_height(who, vec_advance(position, vec(x, 0, z), cells + 1)) > 0)
        cells++;
    return cells;
}

/* Where the first stance may be. A body cannot rest in a lift, so that is anywhere beside it. */
static nav_box entry_region(const mover *who, nav_vec3 position, double lift)
{
    nav_box region = box_grow(box_of_point(position), greater(REACH, who->body.radius + 1), REACH);
    if (lift == 0)
        return region;
    nav_vec3 before = {lift_extent(who, position, -1, 0), SAFE_FALL,
                       lift_extent(who, position, 0, -1)};
    nav_vec3 after = {lift_extent(who, position, 1, 0), lift, lift_extent(who, position, 0, 1)};
    return (nav_box){vec_sub(region.min, before), vec_add(region.max, after)};
}

node_id graph_enter(nav_graph *graph, nav_vec3 position, const world_view *solids,
                    const nav_caution *caution, nav_move *entry)
{
    const mover *who = &graph->mover;
    if (graph->kind->enter)
        return graph->kind->enter(graph, position, solids, caution, entry);
    node_list *nearby = &graph->nearby;
    double lift = who->motor->lift_height ? who->motor->lift_height(who, position) : 0;
    nav_vec3 carried_to = vec_at_height(position, position.y + lift);
    graph_find(graph, entry_region(who, position, lift), nearby);

    /* A model that sees the body inside a block, in the air or in harm cannot rehearse a way out,
     * and takes the stance that it would call the same place. */
    nav_body body = motor_place(who, position);
    bool has_floor = view_fits(&who->view, motor_box(who, &body)) && nav_body_supported(&body);
    bool is_misplaced = !has_floor || seems_harmful(who, position, body.grounded);
    double doubt = has_floor ? motor_step_height(who) : MISJUDGED_HEIGHT;
    nav_body_def stooped = solids ? body_under(who, solids, position) : who->body;
    node_id fallback = NO_NODE;
    nav_move fallback_entry = {0};
    while (nearby->count) {
        node_id node = graph_take_nearest(graph, nearby, carried_to);
        *entry = (nav_move){graph_stance(graph, node), .kind = NAV_MOVE_WALK};
        if (solids && !leg_is_clear(solids, &stooped, position, entry->to.position))
            continue;
        if (caution && caution_forbids(caution, who, position, entry->to.position))
            continue;
        nav_vec3 offset = vec_sub(entry->to.position, position);
        bool same_cell = fabs(offset.x) <= 0.5 && fabs(offset.z) <= 0.5 && fabs(offset.y) <= doubt;
        if (vec_length(offset) <= ON_STANCE)
            return node;

        /* A swimmer is among several stances, and the nearest may be one with no way on. */
        bool is_reached = can_get_to(who, &body, solids, &stooped, entry);
        if (is_reached && (!body.wet || body.grounded || may_lead_on(graph, node)))
            return node;
        if ((is_reached || (is_misplaced && same_cell)) && fallback == NO_NODE) {
            fallback = node;
            fallback_entry = is_reached ? *entry : (nav_move){entry->to, .kind = NAV_MOVE_WALK};
        }
    }
    *entry = fallback_entry;
    return fallback;
}

bool nav_graph_locate(nav_graph *graph, nav_vec3 position, nav_stance *stance)
{
    graph_refresh(graph);
    nav_move entry;
    if (!vec_in_world(position) || graph_enter(graph, position, NULL, NULL, &entry) == NO_NODE)
        return false;
    *stance = entry.to;
    return true;
}
