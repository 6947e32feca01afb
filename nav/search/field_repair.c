/* Keeping a field true to a world that changes: finding the nodes whose edges may differ. */
#include "nav/search/field.h"

/* A repair gives way to a fresh start once it would look at this much more than the field holds. */
enum { REPAIR_ALLOWANCE = 4096 };

static void note(nav_field *field, nav_box box, double strength)
{
    field_allocated(
        field, ARRAY_PUSH(&field->allocator, &field->items_now, ((overlay_item){box, strength})));
}

static void note_zones(nav_field *field, const threat_map *map, const zone_set *zones)
{
    for (uint32_t i = 0; i < zones->banks.count; i++) {
        const zone_bank *bank = &zones->banks.items[i];
        for (uint64_t used = bank->used; used; used &= used - 1) {
            const threat_zone *zone = &bank->zones[__builtin_ctzll(used)];
            double strength = zones == &map->active ? 2 : mark_strength(map, zone);
            note(field,
                 box_grow(box_of_point(zone->def.position), zone->def.radius, zone->def.radius),
                 strength + 2 * zone->def.against);
        }
    }
}

static void note_solids(nav_field *field, const box_index *solids, nav_solid_kind kind)
{
    for (uint32_t i = 0; i < solids->boxes.count; i++) {
        const indexed_box *solid = &solids->boxes.items[i];
        if (kind == NAV_SOLID_OBSTACLE || view_sees_body(&field->costs.solids, solid->id))
            note(field, solid->box, 0);
    }
}

/* Lists all that the overlay now holds, in an order that seldom changes. */
static void list_overlay(nav_field *field)
{
    const nav_world *world = field->graph->mover.world;
    const overlay_costs *costs = &field->costs;
    field->items_now.count = 0;
    if (costs->solids.obstacles)
        note_solids(field, view_obstacles(&costs->solids), NAV_SOLID_OBSTACLE);
    if (costs->solids.self)
        note_solids(field, &world->solid_map.bodies, NAV_SOLID_BODY);
    for (uint32_t i = 0; i < field->over.shunned_count; i++) {
        note(field, box_of_point(field->over.shunned[i].from), -1);
        note(field, box_of_point(field->over.shunned[i].to), -1);
    }
    if (costs->has_threats) {
        note_zones(field, &world->threats, &world->threats.active);
        note_zones(field, &world->threats, &world->threats.remembered);
    }
}

/* Reconsiders every node with an edge that could depend on what is in the box. False, with nothing
 * done, if memory runs out or there is more ground to cover than `allowance`, which it uses up. */
static bool repair_around(nav_field *field, nav_box changed, double *allowance)
{
    nav_graph *graph = field->graph;
    nav_box region = graph_reach_of(graph, changed);
    nav_vec3 size = vec_scale(vec_sub(region.max, region.min), 1 / graph_spacing(graph));
    *allowance -= size.x * size.z;
    if (*allowance < 0)
        return false;
    graph_find(graph, region, &graph->nearby); /* which asking for edges may overwrite */
    if (!ARRAY_ASSIGN(&field->allocator, &field->nearby, graph->nearby.items, graph->nearby.count))
        return false;
    field_reconsider(field, &field->nearby);
    return true;
}

static bool repair_edits(nav_field *field, double *allowance)
{
    const mover *who = &field->graph->mover;
    uint64_t revision = field->graph->revision;
    if (field->revision == revision)
        return true;

    /* Where stances need no floor they go as far as the world's bounds, which any edit may move. */
    if (revision - field->revision > EDITS_REMEMBERED || !who->model.require_floor)
        return false;
    for (uint64_t edit = field->revision; edit < revision; edit++) {
        if (!repair_around(field, box_of_cells(who->world->edits[edit % EDITS_REMEMBERED]),
                           allowance))
            return false;
    }
    return true;
}

/* Repairs round what is in one list and not the other. */
static bool repair_difference(nav_field *field, const overlay_items *one,
                              const overlay_items *other, double *allowance)
{
    for (uint32_t i = 0; i < one->count; i++) {
        const overlay_item item = one->items[i];
        bool is_in_both = i < other->count && item.strength == other->items[i].strength &&
                          same_box(item.box, other->items[i].box);
        if (!is_in_both && !repair_around(field, item.box, allowance))
            return false;
    }
    return true;
}

/* `keep` is false if nothing that it knows can be trusted. */
static bool catch_up(nav_field *field, bool keep)
{
    nav_graph *graph = field->graph;
    graph_refresh(graph);
    field->costs = overlay_costs_of(graph, &field->over);
    list_overlay(field);
    overlay_items before = field->items_seen;
    overlay_items now = field->items_now;
    field->items_seen = now;
    field->items_now = before;

    const double whole = REPAIR_ALLOWANCE + (double)field->known.count;
    double allowance = whole;
    keep = keep && !field->out_of_memory &&
           field->least_multiplier == graph->mover.least_multiplier &&
           repair_edits(field, &allowance) && repair_difference(field, &before, &now, &allowance) &&
           repair_difference(field, &now, &before, &allowance);
    field->revision = graph->revision;
    field->least_multiplier = graph->mover.least_multiplier;
    if (keep && allowance == whole)
        return false;

    /* A link can be far longer than any other edge, so every change is taken to be near it. */
    if (keep)
        field_reconsider(field, &field->link_starts);
    else
        field_restart(field);
    field->link_starts.count = 0;
    for (uint32_t i = 0; i < graph->links.usable.count; i++)
        field_allocated(field, ARRAY_PUSH(&field->allocator, &field->link_starts,
                                          graph->links.usable.items[i].ends[GRAPH_FORWARD]));
    if (keep)
        field_reconsider(field, &field->link_starts);
    return true;
}

bool field_repair(nav_field *field)
{
    return catch_up(field, true);
}

bool field_aim(nav_field *field, const node_list *ends, const overlay *over, bool focused)
{
    bool same = focused == field->focused && same_caution(&over->caution, &field->over.caution) &&
                ends->count == field->ends.count;
    for (uint32_t i = 0; same && i < ends->count; i++)
        same = ends->items[i] == field->ends.items[i];
    field->over = *over;
    field->focused = focused;
    bool copied = same || ARRAY_ASSIGN(&field->allocator, &field->ends, ends->items, ends->count);
    bool changed = catch_up(field, same);
    field_allocated(field, copied);
    return changed;
}
