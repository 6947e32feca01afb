#include "sim/audit/traffic.h"

#include "sim/oracle/heap.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_SOURCES = 64, FEWEST_SOURCES = 8, PLACE_BUDGET = 1 << 23 };

/* The ways from one source. Each array has an item for each place. */
typedef struct {
    uint32_t *parent; /* NO_PLACE if there is no way */
    uint32_t *beyond; /* how many ways go through it, or end there */
    uint32_t *first;  /* those ways are numbered on from this, so two runs are nested or apart */
    place_indices order;
} way_tree;

static void grow(way_tree *self, const place_graph *graph, const regions *standing, uint32_t source)
{
    memset(self->parent, 0xFF, graph->nodes.count * sizeof *self->parent);
    memset(self->beyond, 0, graph->nodes.count * sizeof *self->beyond);
    self->order.count = 0;
    *LIST_ADD(&self->order) = self->parent[source] = source;
    for (size_t next = 0; next < self->order.count; next++) {
        uint32_t from = self->order.items[next];
        FOR_EACH_EDGE (way, graph, from) {
            /* Agents keep to the planner's ways wherever it has any. */
            bool is_taken = standing->of[way->to] != REGION_SERVED ||
                            (way->flags & EDGE_PROMISED && standing->of[from] == REGION_SERVED);
            if (!is_taken || self->parent[way->to] != NO_PLACE || !standing->of[way->to])
                continue;
            self->parent[way->to] = from;
            *LIST_ADD(&self->order) = way->to;
        }
    }
    for (size_t i = self->order.count; i-- > 0;) {
        uint32_t each = self->order.items[i];
        self->beyond[each]++;
        self->beyond[self->parent[each]] += i > 0 ? self->beyond[each] : 0;
    }
}

/* A place's children come one after another in `order`. */
static void number_ways(way_tree *self)
{
    self->first[self->order.items[0]] = 0;
    for (size_t i = 1; i < self->order.count; i++) {
        uint32_t each = self->order.items[i], last = self->order.items[i - 1];
        uint32_t parent = self->parent[each];
        self->first[each] = i > 1 && self->parent[last] == parent
                                ? self->first[last] + self->beyond[last]
                                : self->first[parent] + 1;
    }
}

static void add_runs(const way_tree *self, place_indices places, rank_heap *runs)
{
    for (size_t i = 0; i < places.count; i++)
        if (self->parent[places.items[i]] != NO_PLACE)
            heap_push(runs, (heap_entry){self->first[places.items[i]], places.items[i]});
}

static double share_caught(const way_tree *self, const flaw *found)
{
    rank_heap runs = {0};
    add_runs(self, found->places, &runs);
    add_runs(self, found->brink, &runs);
    double count = 0;
    for (uint32_t end = 0; runs.count > 0;) {
        size_t each = heap_pop(&runs);
        if (self->first[each] >= end) {
            count += self->beyond[each];
            end = self->first[each] + self->beyond[each];
        }
    }
    free(runs.items);
    return count / (double)self->order.count;
}

void traffic_measure(const place_graph *graph, const regions *standing, flaw_list *flaws)
{
    if (flaws->count == 0)
        return;
    place_indices served = {0};
    for (uint32_t i = 0; i < graph->nodes.count; i++)
        if (standing->of[i] == REGION_SERVED)
            *LIST_ADD(&served) = i;
    size_t places = graph->nodes.count;
    int sources = (int)fmin(fmax(PLACE_BUDGET / (double)places, FEWEST_SOURCES), MOST_SOURCES);
    way_tree tree = {allocate(places, sizeof(uint32_t)), allocate(places, sizeof(uint32_t)),
                     .first = allocate(places, sizeof(uint32_t))};
    nav_random random = {0};
    for (int count = 0; count < sources && served.count > 0; count++) {
        grow(&tree, graph, standing,
             served.items[nav_random_below(&random, (uint32_t)served.count)]);
        number_ways(&tree);
        FOR_EACH (flaw, each, flaws)
            each->spot.traffic += share_caught(&tree, each) / sources;
    }
    free(tree.parent);
    free(tree.beyond);
    free(tree.first);
    free(tree.order.items);
    free(served.items);
}
