#include "sim/audit/components.h"

#include <stdlib.h>

typedef struct {
    uint32_t place, next_edge, number;
} frame;

/* Tarjan's search, with a stack of its own. */
typedef struct {
    const place_graph *graph;
    edge_flag by;
    components found;
    uint32_t *lowest; /* the least number that each is known to lead to; NO_PLACE until it is met */
    uint32_t met_count;
    place_indices undone;
    LIST(frame) path;
} descent;

static void enter(descent *self, uint32_t index)
{
    self->lowest[index] = self->met_count;
    *LIST_ADD(&self->undone) = index;
    *LIST_ADD(&self->path) =
        (frame){index, self->graph->nodes.items[index].first_edge, self->met_count++};
}

static void finish_component(descent *self, uint32_t root)
{
    uint32_t member;
    do {
        member = self->undone.items[--self->undone.count];
        self->found.of[member] = self->found.count;
        *LIST_ADD(&self->found.order) = member;
    } while (member != root);
    self->found.count++;
}

static void descend(descent *self, uint32_t start)
{
    for (enter(self, start); self->path.count > 0;) {
        frame *top = &self->path.items[self->path.count - 1];
        uint32_t *lowest = &self->lowest[top->place];
        const edge *way = edge_at(self->graph, top->next_edge);
        if (!way) {
            if (*lowest == top->number)
                finish_component(self, top->place);
            self->path.count--;
        } else if (way->flags & self->by && self->lowest[way->to] == NO_PLACE) {
            enter(self, way->to); /* and this edge is looked at again on the way back */
        } else {
            if (way->flags & self->by && self->found.of[way->to] == NO_PLACE &&
                self->lowest[way->to] < *lowest)
                *lowest = self->lowest[way->to];
            top->next_edge = way->next;
        }
    }
}

components components_find(const place_graph *graph, edge_flag by)
{
    descent search = {graph,
                      by,
                      {.of = place_graph_blank_indices(graph)},
                      .lowest = place_graph_blank_indices(graph)};
    for (size_t i = 0; i < graph->starts.count; i++)
        if (search.lowest[graph->starts.items[i]] == NO_PLACE)
            descend(&search, graph->starts.items[i]);
    free(search.lowest);
    free(search.undone.items);
    free(search.path.items);
    return search.found;
}

void components_free(components *self)
{
    free(self->of);
    free(self->order.items);
}

static uint32_t leader_of(uint32_t *leaders, uint32_t index)
{
    while (leaders[index] != index)
        index = leaders[index] = leaders[leaders[index]];
    return index;
}

uint32_t *places_group(const place_graph *graph, const uint8_t *sorts)
{
    uint32_t *leaders = place_graph_blank_indices(graph);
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
