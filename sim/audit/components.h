/* The pieces into which some of a graph's edges divide its places. */
#ifndef SIM_AUDIT_COMPONENTS_H
#define SIM_AUDIT_COMPONENTS_H

#include "sim/audit/place_graph.h"

/* Within each, every place leads to every other. Release with components_free. */
typedef struct {
    uint32_t *of; /* by place; NO_PLACE if no start leads there */
    uint32_t count;
    place_indices order; /* by component, each of which comes after all that it leads to */
} components;

components components_find(const place_graph *graph, edge_flag by);
void components_free(components *self);

/* Joins the places that have the same number in `sorts`, other than 0, and an edge that was made
 * between them, either way. It gives each the lowest index in its group. The caller frees that. */
uint32_t *places_group(const place_graph *graph, const uint8_t *sorts);

#endif
