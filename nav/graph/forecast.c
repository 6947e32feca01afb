#include "nav/graph/forecast.h"

/* The game deals the first damage one period after the air has run out. A forecast deals it at
 * once, which keeps a second in hand for getting onto the path and off it. */
enum { DROWNING_PERIOD = 20, DROWNING_DAMAGE = 2, BREATH_REGAINED_A_TICK = 4 };

enum { FEWEST_STRAINS = 1 << 13, MOST_STRAINS = 1 << 19, STRAINS_A_NODE = 4 };

/* A body is never quite on its stance, and that may be on the very face of the water. */
static bool has_water_beside(const mover *who, nav_vec3 eye)
{
    cell_range cells = cells_spanned(box_grow(box_of_point(eye), who->motor->precision, 0));
    bool is_in_one = cells.min.x == cells.max.x && cells.min.z == cells.max.z;
    return !is_in_one && view_traits_in(&who->view, &cells) & NAV_BLOCK_WATER;
}

bool can_breathe_at(const mover *who, nav_vec3 feet)
{
    nav_box around = box_grow(stance_box(who, feet), who->motor->precision, 0);
    if (!view_spans(&who->view, around, NAV_BLOCK_WATER))
        return true;
    nav_body body = motor_place(who, feet);
    if (has_water_beside(who, nav_pose_eye(&who->body, body.pose, feet)))
        return false;
    body.vitals.breath = 1;
    motor_step(&who->view, &who->body, &body, (nav_controls){0});
    return body.vitals.breath <= 1;
}

/* The body is carried, so it does not fall. */
static leg_strain link_strain(const mover *who, const leg *made)
{
    if (can_breathe_at(who, made->from.position) && can_breathe_at(who, made->move.to.position))
        return (leg_strain){0};
    double ticks = link_of(who->world, made->move).duration * who->body.tick_rate + DROWNING_PERIOD;
    return (leg_strain){.breath = ticks, .cruising_breath = ticks};
}

static leg_strain action_strain(const mover *who, const leg *made)
{
    double ticks =
        can_breathe_at(who, made->from.position) ? 0 : (double)made->move.cost / NAV_COST_PER_TICK;
    return (leg_strain){.breath = ticks, .cruising_breath = ticks};
}

leg_strain strain_of(mover *who, const leg *made)
{
    if (made->move.kind == NAV_MOVE_SHORTCUT)
        return (leg_strain){0}; /* the motor allows none that has any */
    leg_strain strain = is_link(made->move.kind)     ? link_strain(who, made)
                        : is_action(made->move.kind) ? action_strain(who, made)
                                                     : who->motor->strain(who, made);
    return who->body.effects.water_breathing ? (leg_strain){.damage = strain.damage} : strain;
}

/* Gives the cache room for a graph that has this node, and empties it if that takes more. */
static void size_strains(nav_graph *graph, node_id node)
{
    uint32_t size = FEWEST_STRAINS;
    while (size < MOST_STRAINS && size / STRAINS_A_NODE < node)
        size *= 2;
    if (size > graph->strains.count && ARRAY_RESERVE(&graph->allocator, &graph->strains, size)) {
        memset(graph->strains.items, 0, size * sizeof *graph->strains.items);
        graph->strains.count = size;
    }
}

leg_strain strain_of_edge(nav_graph *graph, node_id from, graph_edge edge)
{
    leg made = {graph_stance(graph, from), graph_move(graph, edge)};
    if (from >= FEWEST_STRAINS / STRAINS_A_NODE)
        size_strains(graph, from);
    if (!graph->strains.count || is_link(made.move.kind))
        return strain_of(&graph->mover, &made);
    known_strain *known =
        &graph->strains
             .items[hash_scramble((uint64_t)from << 32 | edge.to) & (graph->strains.count - 1)];
    if (known->from != from || known->to != edge.to)
        *known = (known_strain){from, edge.to, strain_of(&graph->mover, &made)};
    return known->strain;
}

bool nav_graph_strain(nav_graph *graph, nav_stance from, nav_move move, nav_strain *strain)
{
    *strain = (nav_strain){.ends_in_air = true};
    graph_refresh(graph);
    if (!graph_minds_vitals(graph) || !vec_in_world(from.position) ||
        !vec_in_world(move.to.position))
        return false;
    nav_move known;
    node_id start = graph_node_at(graph, from);
    if (!graph_edge_between(graph, start, graph_node_at(graph, move.to), &known))
        return false;
    leg_strain found = strain_of(&graph->mover, &(leg){from, known});
    *strain = (nav_strain){found.damage, found.breath, found.cruising_breath, found.dry_ticks,
                           can_breathe_at(&graph->mover, move.to.position)};
    return true;
}

forecast forecast_begin(const mover *who, nav_vitals vitals, nav_vec3 feet)
{
    return (forecast){.breath =
                          vitals.breath > 0 && !can_breathe_at(who, feet) ? vitals.breath : 0};
}

forecast forecast_after(forecast before, leg_strain strain, nav_vec3 heading)
{
    forecast after = before;
    after.falls += strain.damage;
    if (strain.breath > 0) {
        /* A turn of 60 degrees changes the velocity by as much as a start from rest does. */
        double sharpness = lesser(1, nav_distance(before.heading, heading));
        after.breath +=
            strain.cruising_breath + sharpness * (strain.breath - strain.cruising_breath);
        double periods = -floor_int((NAV_BREATH_TICKS - after.breath) / DROWNING_PERIOD);
        after.drowning += greater(periods, 0) * DROWNING_DAMAGE;
        after.breath -= greater(periods, 0) * DROWNING_PERIOD;
    }
    after.breath -= strain.dry_ticks * BREATH_REGAINED_A_TICK;
    after.heading = heading;
    return after.breath > 0 ? after : forecast_rested(after);
}

forecast forecast_after_move(mover *who, forecast before, nav_path path, uint32_t index)
{
    NAV_ASSERT(index > 0 && index < path.count);
    leg made = {path.moves[index - 1].to, path.moves[index]};
    leg_strain strain = strain_of(who, &made);
    if (before.breath == 0 && strain.breath == 0 && strain.damage == 0)
        return before;
    nav_vec3 end = made.move.to.position;
    forecast after = forecast_after(before, strain, heading_between(made.from.position, end));
    return after.breath > 0 && can_breathe_at(who, end) ? forecast_rested(after) : after;
}

forecast forecast_path(mover *who, nav_vitals vitals, nav_vec3 feet, nav_path path)
{
    forecast so_far = forecast_begin(who, vitals, feet);
    for (uint32_t i = 1; i < path.count; i++)
        so_far = forecast_after_move(who, so_far, path, i);
    return so_far;
}

double forecast_dive(mover *who, nav_path path, uint32_t first)
{
    forecast so_far = {0};
    for (uint32_t i = first + 1; i < path.count && so_far.drowning == 0; i++) {
        double most =
            so_far.breath + strain_of(who, &(leg){path.moves[i - 1].to, path.moves[i]}).breath;
        so_far = forecast_after_move(who, so_far, path, i);
        if (so_far.breath == 0 && so_far.drowning == 0 &&
            can_breathe_at(who, path.moves[i].to.position))
            return most;
    }
    return first + 1 < path.count ? NAV_BREATH_TICKS : 0;
}
