/* The places of a level that an audit has met, and the edges between them. This is all that it
 * keeps of the whole level: about 60 bytes for a place, and 12 for an edge. */
#ifndef SIM_AUDIT_PLACE_GRAPH_H
#define SIM_AUDIT_PLACE_GRAPH_H

#include "replay/base/map.h"
#include "sim/audit/visit.h"

#define NO_PLACE UINT32_MAX
#define NO_EDGE UINT32_MAX

typedef LIST(uint32_t) place_indices;

typedef struct {
    uint32_t to, next;
    uint8_t flags;
    uint8_t damage;
    uint16_t breath;
} edge;

typedef struct {
    nav_vec3 at;
    uint32_t first_edge;
    bool is_stance;
    bool is_reached; /* by edges that were made, dead or alive */
    uint8_t flags;
} node;

typedef struct {
    uint64_t key;
    uint32_t value;
} index_by_key;

/* To begin, set `spacing`. */
typedef struct {
    double spacing;
    LIST(node) nodes;
    LIST(edge) edges;
    place_indices starts;
    index_by_key *by_key;
} place_graph;

void place_graph_free(place_graph *self);

/* Places with one key are one. They have the same column too. */
uint64_t place_key(double spacing, place where);
nav_cell place_column(double spacing, place where);

uint32_t place_graph_find(const place_graph *self, place sought); /* or NO_PLACE */
uint32_t place_graph_intern(place_graph *self, place met);

/* NO_PLACE for each place. The caller frees it. */
uint32_t *place_graph_blank_indices(const place_graph *self);

/* Two edges between the same places are one, with the flags of both and the lighter toll. */
void place_graph_connect(place_graph *self, uint32_t from, uint32_t to, const visit_edge *how);

static inline place place_at(const place_graph *self, uint32_t index)
{
    return (place){self->nodes.items[index].at, self->nodes.items[index].is_stance};
}

static inline const edge *edge_at(const place_graph *self, uint32_t index)
{
    return index == NO_EDGE ? NULL : &self->edges.items[index];
}

// NOLINTBEGIN(bugprone-macro-parentheses): a declaration takes none
#define FOR_EACH_EDGE(each, graph, from)                                                           \
    for (const edge *each = edge_at(graph, (graph)->nodes.items[from].first_edge); each;           \
         each = edge_at(graph, (each)->next))
// NOLINTEND(bugprone-macro-parentheses)

#endif
