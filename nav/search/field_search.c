/* D* Lite and flow fields as searches, and the API of a field. */
#include "nav/search/astar.h"
#include "nav/search/field.h"

/* A world that changes on every slice could keep a field from ever reaching the start. */
enum { REPAIR_LIMIT = 32 };

enum { PROBE_PERIOD = 16 }; /* units of work for each that the probe gets */

typedef struct {
    nav_field own;    /* for a search that is given none */
    uint32_t repairs; /* how often the field has changed under this search */
} field_search;

nav_field *nav_field_create(nav_graph *graph)
{
    nav_field *field = pool_create(&graph->mover.world->allocator, sizeof *field);
    if (field) {
        field->graph = graph;
        field_restart(field);
    }
    return field;
}

void nav_field_destroy(nav_field *field)
{
    pool_destroy(field);
}

nav_search_status nav_field_spread(nav_field *field, uint64_t budget)
{
    field_repair(field);
    bool complete = false;
    for (; budget > 0 && !complete && !field->out_of_memory; budget--)
        complete = field_expand(field) == NO_NODE;
    if (field->out_of_memory || field->graph->mover.out_of_memory)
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
    return search->def.field ? search->def.field : &((field_search *)search->state)->own;
}

/* Another search may have used the field since this one's last slice. */
static bool aim(nav_search *search)
{
    nav_field *field = field_of(search);
    field_move_focus(field, search->entry.to.position);
    return field_aim(field, &search->targets.serving, &search->over,
                     search->def.algorithm == NAV_ALGORITHM_DSTAR);
}

static nav_search_status begin(nav_search *search)
{
    field_search *self = search->state;
    self->own.allocator = search->allocator;
    self->own.graph = search->graph;
    self->own.ends.count = 0; /* so that no answer depends on the search before */
    self->repairs = 0;
    aim(search);
    return astar_begin(search);
}

static nav_search_status advance(nav_search *search, uint64_t until)
{
    nav_field *field = field_of(search);
    if (aim(search) && ++((field_search *)search->state)->repairs > REPAIR_LIMIT)
        return search_fall_back(search);
    while (!field->out_of_memory) {
        if (field_is_final(field, search->start)) {
            /* Which edges the overlay barred, perhaps for some other search, is not kept. */
            search->met_solid = field->costs.has_solids;
            nav_cost cost = records_cost(&field->settled, search->start);
            return cost != NAV_COST_UNLIMITED && cost <= search->cost_limit
                       ? NAV_SEARCH_FOUND
                       : NAV_SEARCH_UNREACHABLE;
        }
        if (search->expanded >= until)
            return NAV_SEARCH_RUNNING;

        /* A field must cover the rest of the world to learn that the start is walled in. So a
         * little of D* Lite's work goes to a probe: an A* from the start, which soon runs dry. */
        uint64_t before = search->expanded;
        if (search->def.algorithm == NAV_ALGORITHM_DSTAR && (before + 1) % PROBE_PERIOD == 0) {
            nav_search_status probed = astar_advance(search, before + 1);
            if (probed == NAV_SEARCH_UNREACHABLE || probed == NAV_SEARCH_OUT_OF_MEMORY)
                return probed;
        }
        if (search->expanded == before && !search_count_expansion(search, field_expand(field)))
            break;
    }
    return NAV_SEARCH_OUT_OF_MEMORY;
}

/* Of the successors that are as good as any, the nearest to the straight way. */
static node_id next_downhill(nav_search *search, nav_field *field, node_id node)
{
    nav_cost cost = records_cost(&field->settled, node);
    node_id best = NO_NODE;
    double least = INFINITY;
    edge_list edges = graph_edges(search->graph, node);
    for (const graph_edge *edge = edges.items; edges.count--; edge++) {
        if (records_cost(&field->settled, edge->to) > cost - edge->cost ||
            field_cost_by(field, node, *edge) != cost)
            continue;
        double deviation = search_deviation(search, graph_stance(search->graph, edge->to).position);
        if (deviation < least) {
            least = deviation;
            best = edge->to;
        }
    }
    return best;
}

static bool trace(nav_search *search)
{
    nav_field *field = field_of(search);
    for (node_id node = search->start; node != NO_NODE; node = next_downhill(search, field, node)) {
        if (!ARRAY_PUSH(&search->allocator, &search->nodes, node))
            return false;
    }
    return true;
}

const search_method field_method = {.algorithms = ALGORITHM_BIT(DSTAR) | ALGORITHM_BIT(FLOW),
                                    .serves = search_knows_ends,
                                    .state_size = sizeof(field_search),
                                    .begin = begin,
                                    .advance = advance,
                                    .trace = trace};
