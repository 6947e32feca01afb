#include "sim/audit/regions.h"

#include "sim/oracle/attempt.h"
#include "sim/oracle/heap.h"

#include <math.h>
#include <stdlib.h>

#define WIDE_AREA 256.0

static uint32_t *allocate_indices(const place_graph *graph)
{
    uint32_t *indices = allocate(graph->nodes.count, sizeof *indices);
    memset(indices, 0xFF, graph->nodes.count * sizeof *indices);
    return indices;
}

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
    uint32_t *wear = allocate_indices(graph);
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

/* ---- Where each place leads ------------------------------------------------------------------ */

typedef enum { IS_MET = 1, LEADS_WIDE = 2, LEADS_BACK = 4, LEADS_AWAY = 8, IS_DONE = 16 } prospect;

typedef struct {
    uint32_t place, next_edge, number;
} frame;

/* Tarjan's search for strongly connected components. One is done after all that it leads to. */
typedef struct {
    const place_graph *graph;
    edge_flag by;
    uint8_t *prospects;
    uint32_t *lowest; /* the least number that each is known to lead to */
    uint32_t count;
    place_indices undone;
    LIST(frame) path;
} descent;

static void enter(descent *self, uint32_t index)
{
    self->prospects[index] |=
        IS_MET | (self->graph->nodes.items[index].flags & PLACE_BORDERS ? LEADS_AWAY : 0);
    self->lowest[index] = self->count;
    *LIST_ADD(&self->undone) = index;
    *LIST_ADD(&self->path) =
        (frame){index, self->graph->nodes.items[index].first_edge, self->count++};
}

static void finish_component(descent *self, uint32_t root)
{
    size_t first = self->undone.count;
    uint8_t shared = IS_DONE;
    do
        shared |= self->prospects[self->undone.items[--first]];
    while (self->undone.items[first] != root);
    double area =
        (double)(self->undone.count - first) * self->graph->spacing * self->graph->spacing;
    shared |= area >= WIDE_AREA ? LEADS_WIDE : 0;
    while (self->undone.count > first)
        self->prospects[self->undone.items[--self->undone.count]] = shared;
}

static void learn(descent *self, uint32_t from, uint32_t to)
{
    if (self->prospects[to] & IS_DONE)
        self->prospects[from] |= self->prospects[to] & (LEADS_WIDE | LEADS_BACK | LEADS_AWAY);
    else if (self->lowest[to] < self->lowest[from])
        self->lowest[from] = self->lowest[to];
}

static void descend(descent *self, uint32_t start)
{
    for (enter(self, start); self->path.count > 0;) {
        frame *top = &self->path.items[self->path.count - 1];
        const edge *way = edge_at(self->graph, top->next_edge);
        if (!way) {
            if (self->lowest[top->place] == top->number)
                finish_component(self, top->place);
            self->path.count--;
        } else if (way->flags & self->by && !(self->prospects[way->to] & IS_MET)) {
            enter(self, way->to); /* and this edge is looked at again on the way back */
        } else {
            if (way->flags & self->by)
                learn(self, top->place, way->to);
            top->next_edge = way->next;
        }
    }
}

static uint8_t *find_prospects(const place_graph *graph, edge_flag by)
{
    descent search = {graph, by, allocate(graph->nodes.count, 1),
                      .lowest = allocate_indices(graph)};
    for (size_t i = 0; i < graph->starts.count; i++)
        search.prospects[graph->starts.items[i]] = LEADS_BACK;
    for (size_t i = 0; i < graph->starts.count; i++)
        if (!(search.prospects[graph->starts.items[i]] & IS_MET))
            descend(&search, graph->starts.items[i]);
    free(search.lowest);
    free(search.undone.items);
    free(search.path.items);
    return search.prospects;
}

/* ---- The regions ----------------------------------------------------------------------------- */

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

static region region_of(const node *where, uint32_t wear, uint8_t of_body, uint8_t of_planner)
{
    if (wear == UINT32_MAX)
        return REGION_UNREACHED;
    if (!(of_body & LEADS_BACK))
        return of_body & LEADS_AWAY   ? REGION_BORDER
               : of_body & LEADS_WIDE ? REGION_LOWLAND
                                      : REGION_PIT;
    if (of_planner & LEADS_BACK)
        return REGION_SERVED;
    return where->flags & PLACE_NAMELESS || wear >= WEAR_OF_DAMAGE ? REGION_UNASKED : REGION_MISSED;
}

regions regions_find(const place_graph *graph, const nav_body_def *body)
{
    uint8_t *of_body = find_prospects(graph, EDGE_MADE);
    uint8_t *of_planner = find_prospects(graph, EDGE_PROMISED);
    uint32_t *wear = find_wear(graph, body);
    regions found = {allocate(graph->nodes.count, 1), .nearest_served = allocate_indices(graph)};
    for (size_t i = 0; i < graph->nodes.count; i++) {
        found.of[i] =
            (uint8_t)region_of(&graph->nodes.items[i], wear[i], of_body[i], of_planner[i]);
        found.reached_count += found.of[i] != REGION_UNREACHED;
    }
    free(wear);
    free(of_body);
    free(of_planner);
    find_fringe(&found, graph, body);
    for (size_t i = 0; i < graph->nodes.count; i++)
        if (found.of[i] > REGION_HOLE && graph->nodes.items[i].flags & PLACE_UNCOVERED)
            found.of[i] = REGION_HOLE;
    return found;
}

void regions_free(regions *self)
{
    free(self->of);
    free(self->nearest_served);
    *self = (regions){0};
}

static uint32_t leader_of(uint32_t *leaders, uint32_t index)
{
    while (leaders[index] != index)
        index = leaders[index] = leaders[leaders[index]];
    return index;
}

uint32_t *places_group(const place_graph *graph, const uint8_t *sorts)
{
    uint32_t *leaders = allocate_indices(graph);
    for (uint32_t i = 0; i < graph->nodes.count; i++)
        leaders[i] = i;
    for (uint32_t from = 0; from < graph->nodes.count; from++) {
        if (!sorts[from])
            continue;
        FOR_EACH_EDGE (way, graph, from) {
            if (!(way->flags & EDGE_MADE) || sorts[way->to] != sorts[from])
                continue;
            uint32_t a = leader_of(leaders, from), b = leader_of(leaders, way->to);
            leaders[a > b ? a : b] = a > b ? b : a;
        }
    }
    for (uint32_t i = 0; i < graph->nodes.count; i++)
        leaders[i] = leader_of(leaders, i);
    return leaders;
}
