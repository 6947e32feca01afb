/* D* Lite and flow fields as searches, and the API of a field. */
#include "nav/search/field.h"
#include "nav/search/search.h"

/* A world that changes on every slice could keep a field from ever reaching the start. */
enum { SETBACK_LIMIT = 32 };

enum { SCOUT_PERIOD = 16 }; /* units of work for each that the scout gets */

static nav_field *field_create(const nav_allocator *allocator, nav_graph *graph)
{
    nav_field *field = memory_zeroed(allocator, sizeof *field);
    if (field) {
        field->allocator = *allocator;
        field->graph = graph;
        field_restart(field);
    }
    return field;
}

nav_field *nav_field_create(nav_graph *graph)
{
    return field_create(&graph->allocator, graph);
}

void nav_field_destroy(nav_field *field)
{
    if (!field)
        return;
    nav_allocator allocator = field->allocator;
    records_release(&field->settled, &allocator);
    records_release(&field->offered, &allocator);
    memory_free(&allocator, field->ends.items);
    memory_free(&allocator, field->known.items);
    memory_free(&allocator, field->heap.items);
    memory_free(&allocator, field->disturbances.items);
    memory_free(&allocator, field->fresh_disturbances.items);
    memory_free(&allocator, field->link_starts.items);
    memory_free(&allocator, field->nearby.items);
    memory_free(&allocator, field);
}

nav_search_status nav_field_spread(nav_field *field, uint64_t budget)
{
    field_repair(field);
    bool complete = false;
    for (; budget > 0 && !complete && !field->out_of_memory; budget--)
        complete = field_expand(field) == NO_NODE;
    if (field->out_of_memory || field->graph->who.out_of_memory)
        return NAV_SEARCH_OUT_OF_MEMORY;
    return complete ? NAV_SEARCH_FOUND : NAV_SEARCH_RUNNING;
}

static bool arrow_at(nav_field *field, node_id node, nav_arrow *arrow)
{
    const node_record *record = node == NO_NODE ? NULL : records_find(&field->offered, node);
    if (!record || record->cost == NAV_COST_UNLIMITED || !field_is_final(field, node))
        return false;
    nav_stance stance = graph_stance(field->graph, node);
    *arrow = (nav_arrow){stance, {.to = stance}, record->cost};
    return record->parent == NO_NODE ||
           graph_edge_between(field->graph, node, record->parent, &arrow->move);
}

bool nav_field_read(nav_field *field, nav_vec3 position, nav_arrow *arrow)
{
    field_repair(field);
    nav_move entry;
    return vec_in_world(position) &&
           arrow_at(field, graph_enter(field->graph, position, NULL, NULL, &entry), arrow);
}

uint32_t nav_field_arrows(nav_field *field, nav_arrow *arrows, uint32_t capacity)
{
    field_repair(field);
    uint32_t count = 0;
    for (uint32_t i = 0; i < field->known.count; i++) {
        nav_arrow arrow;
        if (arrow_at(field, field->known.items[i], &arrow) && count++ < capacity)
            arrows[count - 1] = arrow;
    }
    return count;
}

static nav_field *field_of(const nav_search *search)
{
    return search->def.field ? search->def.field : search->own_field;
}

/* Another search may have used the field since this one's last slice. */
static bool aim(nav_search *search)
{
    nav_field *field = field_of(search);
    field_move_focus(field, search->entry.to.position);
    return field_aim(field, &search->targets.serving, &search->over,
                     search->def.algorithm == NAV_ALGORITHM_DSTAR);
}

static bool set_out(nav_search *search)
{
    if (!search->targets.all_listed)
        return false;
    if (!search->def.field) {
        if (!search->own_field)
            search->own_field = field_create(&search->allocator, search->graph);
        if (!search->own_field)
            return false;
        search->own_field->graph = search->graph;
        search->own_field->ends.count = 0; /* so that no answer depends on the search before */
    }
    search->setbacks = 0;
    aim(search);
    return best_first_method.set_out(search);
}

/* To learn that the start is walled in, a field must cover all the rest of the world. So D* Lite
 * gives a little of its work to an A* from the start, which soon runs out of places if it is. */
static nav_search_status scout(nav_search *search)
{
    if (search->def.algorithm != NAV_ALGORITHM_DSTAR || (search->expanded + 1) % SCOUT_PERIOD)
        return NAV_SEARCH_RUNNING;
    return best_first_method.advance(search, search->expanded + 1);
}

static nav_search_status advance(nav_search *search, uint64_t until)
{
    nav_field *field = field_of(search);
    if (aim(search) && ++search->setbacks > SETBACK_LIMIT)
        return search_fall_back(search);
    while (!field->out_of_memory) {
        if (field_is_final(field, search->start)) {
            /* Which edges the overlay barred, perhaps for some other search, is not kept. */
            search->met_solid = field->costs.has_solids;
            nav_cost cost = recorded_cost(&field->settled, search->start);
            return cost != NAV_COST_UNLIMITED && cost <= search->cost_limit
                       ? NAV_SEARCH_FOUND
                       : NAV_SEARCH_UNREACHABLE;
        }
        if (search->expanded >= until)
            return NAV_SEARCH_RUNNING;
        uint64_t before = search->expanded;
        nav_search_status scouted = scout(search);
        if (scouted == NAV_SEARCH_UNREACHABLE || scouted == NAV_SEARCH_OUT_OF_MEMORY)
            return scouted;
        if (search->expanded == before && !search_note_expansion(search, field_expand(field)))
            break;
    }
    return NAV_SEARCH_OUT_OF_MEMORY;
}

/* Of the successors that are as good as any, the nearest to the straight way. */
static node_id next_downhill(nav_search *search, nav_field *field, node_id node)
{
    nav_cost cost = recorded_cost(&field->settled, node);
    node_id best = NO_NODE;
    double least_drift = INFINITY;
    edge_list edges = graph_edges(search->graph, node);
    for (const graph_edge *edge = edges.items; edges.count--; edge++) {
        if (recorded_cost(&field->settled, edge->to) > cost - edge->cost ||
            field_cost_by(field, node, *edge) != cost)
            continue;
        double drift = search_drift(search, graph_stance(search->graph, edge->to).position);
        if (drift < least_drift) {
            least_drift = drift;
            best = edge->to;
        }
    }
    return best;
}

static bool trace(nav_search *search)
{
    nav_field *field = field_of(search);
    for (node_id node = search->start; node != NO_NODE; node = next_downhill(search, field, node)) {
        if (!ARRAY_PUSH(&search->allocator, &search->trail, node))
            return false;
    }
    return true;
}

const search_method field_method = {set_out, advance, trace};
