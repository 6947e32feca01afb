#include "sim/audit/regions.h"

#include "sim/audit/components.h"
#include "sim/oracle/attempt.h"
#include "sim/oracle/heap.h"

#include <stdlib.h>

#define TIER_AREA 36.0 /* less than this is a ledge on the way down, and no trap of its own */

/* ---- Who gets there alive -------------------------------------------------------------------- */

enum { WEAR_OF_DAMAGE = 1 << 16 }; /* wear is damage first, and then the ticks of air used */

/* UINT32_MAX if the body would not last. */
static uint32_t wear_after(const place_graph *graph, const nav_body_def *body, uint32_t wear,
                           const edge *way)
{
    uint32_t damage = wear / WEAR_OF_DAMAGE + way->damage;
    uint32_t breath = wear % WEAR_OF_DAMAGE + way->breath;
    if (!(way->flags & EDGE_MADE) || damage >= body->health || breath > NAV_BREATH_TICKS)
        return UINT32_MAX;
    bool breathes = !(graph->nodes.items[way->to].flags & PLACE_SUBMERGED);
    return damage * WEAR_OF_DAMAGE + (breathes ? 0 : breath);
}

/* The least with which the body gets to each place. */
static uint32_t *find_wear(const place_graph *graph, const nav_body_def *body)
{
    uint32_t *wear = place_graph_blank_indices(graph);
    rank_heap open = {0};
    for (size_t i = 0; i < graph->starts.count; i++) {
        wear[graph->starts.items[i]] = 0;
        heap_push(&open, (heap_entry){0, graph->starts.items[i]});
    }
    while (open.count > 0) {
        double rank = open.items[0].rank;
        size_t from = heap_pop(&open);
        if (rank > wear[from])
            continue;
        FOR_EACH_EDGE (way, graph, from) {
            uint32_t worn = wear_after(graph, body, wear[from], way);
            if (worn < wear[way->to]) {
                wear[way->to] = worn;
                heap_push(&open, (heap_entry){worn, way->to});
            }
        }
    }
    free(open.items);
    return wear;
}

/* ---- Where the body cannot get back from ----------------------------------------------------- */

/* What is known of one component of the body's edges. */
typedef struct {
    uint32_t size;
    uint32_t anchor; /* the first start in it, or NO_PLACE */
    bool is_entered; /* from another, to which there is then no way back */
    bool leads_away; /* to a part of the level that is not there */
    uint8_t below;   /* the highest tier of those that it leads to */
} piece;

static uint8_t tier_of(const piece *self, double spacing)
{
    if (!self->is_entered || self->leads_away)
        return 0;
    bool is_own = self->below == 0 || self->size * spacing * spacing >= TIER_AREA;
    return (uint8_t)(self->below + (is_own && self->below < UINT8_MAX));
}

static void find_entered(piece *pieces, const place_graph *graph, const components *made,
                         const nav_body_def *body, const uint32_t *wear)
{
    for (uint32_t from = 0; from < graph->nodes.count; from++) {
        if (wear[from] == UINT32_MAX)
            continue;
        FOR_EACH_EDGE (way, graph, from) {
            if (wear_after(graph, body, wear[from], way) != UINT32_MAX &&
                made->of[way->to] != made->of[from])
                pieces[made->of[way->to]].is_entered = true;
        }
    }
}

static void find_what_lies_below(piece *pieces, const place_graph *graph, const components *made)
{
    for (size_t i = 0; i < made->order.count; i++) {
        uint32_t from = made->order.items[i];
        piece *own = &pieces[made->of[from]];
        own->size++;
        own->leads_away |= (graph->nodes.items[from].flags & PLACE_BORDERS) != 0;
        FOR_EACH_EDGE (way, graph, from) {
            if (!(way->flags & EDGE_MADE) || made->of[way->to] == made->of[from])
                continue;
            const piece *next = &pieces[made->of[way->to]];
            uint8_t tier = tier_of(next, graph->spacing);
            own->leads_away |= next->leads_away;
            own->below = tier > own->below ? tier : own->below;
        }
    }
}

static piece *find_pieces(const place_graph *graph, const components *made,
                          const nav_body_def *body, const uint32_t *wear)
{
    piece *pieces = allocate(made->count, sizeof *pieces);
    for (uint32_t i = 0; i < made->count; i++)
        pieces[i].anchor = NO_PLACE;
    for (size_t i = graph->starts.count; i-- > 0;)
        pieces[made->of[graph->starts.items[i]]].anchor = graph->starts.items[i];
    find_entered(pieces, graph, made, body, wear);
    find_what_lies_below(pieces, graph, made);
    return pieces;
}

/* ---- What the planner serves ----------------------------------------------------------------- */

/* Planners keep clear of walls and brinks, and a goal is met from a little way off. */
static void find_fringe(regions *self, const place_graph *graph, const nav_body_def *body)
{
    double slack = PILOT_GOAL_DISTANCE + body->radius;
    place_indices queue = {0};
    for (uint32_t i = 0; i < graph->nodes.count; i++)
        if (self->of[i] == REGION_SERVED)
            *LIST_ADD(&queue) = self->nearest_served[i] = i;
    for (size_t next = 0; next < queue.count; next++) {
        uint32_t from = queue.items[next], served = self->nearest_served[from];
        FOR_EACH_EDGE (way, graph, from) {
            uint8_t *end = &self->of[way->to];
            if (!(way->flags & EDGE_MADE) || (*end != REGION_MISSED && *end != REGION_UNASKED))
                continue;
            bool is_near =
                nav_distance(place_at(graph, served).at, place_at(graph, way->to).at) <= slack;
            if (!is_near && self->nearest_served[way->to] != NO_PLACE)
                continue;
            *end = is_near ? REGION_FRINGE : *end;
            self->nearest_served[way->to] = served;
            *LIST_ADD(&queue) = way->to;
        }
    }
    free(queue.items);
}

static region region_of(const place_graph *graph, uint32_t index, uint32_t wear, const piece *own,
                        const components *promised)
{
    if (own->anchor == NO_PLACE)
        return own->leads_away ? REGION_UNDECIDED : REGION_ONE_WAY;
    if (promised->of[index] == promised->of[own->anchor])
        return REGION_SERVED;
    return graph->nodes.items[index].flags & PLACE_NAMELESS || wear >= WEAR_OF_DAMAGE
               ? REGION_UNASKED
               : REGION_MISSED;
}

regions regions_find(const place_graph *graph, const nav_body_def *body)
{
    components made = components_find(graph, EDGE_MADE);
    components promised = components_find(graph, EDGE_PROMISED);
    uint32_t *wear = find_wear(graph, body);
    piece *pieces = find_pieces(graph, &made, body, wear);
    regions found = {allocate(graph->nodes.count, 1), allocate(graph->nodes.count, 1),
                     .nearest_served = place_graph_blank_indices(graph)};
    for (uint32_t i = 0; i < graph->nodes.count; i++) {
        if (wear[i] == UINT32_MAX)
            continue;
        found.of[i] = (uint8_t)region_of(graph, i, wear[i], &pieces[made.of[i]], &promised);
        found.tiers[i] = tier_of(&pieces[made.of[i]], graph->spacing);
        found.reached_count++;
    }
    for (uint32_t i = 0; i < graph->starts.count; i++)
        if (pieces[made.of[graph->starts.items[i]]].anchor == graph->starts.items[i])
            *LIST_ADD(&found.anchors) = i;
    free(pieces);
    free(wear);
    components_free(&made);
    components_free(&promised);
    find_fringe(&found, graph, body);
    for (size_t i = 0; i < graph->nodes.count; i++)
        if (found.of[i] > REGION_HOLE && graph->nodes.items[i].flags & PLACE_UNCOVERED)
            found.of[i] = REGION_HOLE;
    return found;
}

void regions_free(regions *self)
{
    free(self->of);
    free(self->tiers);
    free(self->nearest_served);
    free(self->anchors.items);
    *self = (regions){0};
}
