/* Cutting a grid into areas at its narrow places. */
#ifndef NAV_GRAPH_AREAS_SPLIT_H
#define NAV_GRAPH_AREAS_SPLIT_H

#include "nav/graph/grid/graph.h"

/* For each cell, its distance from the nearest wall in fifths of a cell, and 0 in a wall. Walls
 * that are too small to divide the ground do not count. All that it allocates is left in the pool.
 * NULL when memory runs out. */
uint16_t *altitudes_measure(const nav_graph *graph, const nav_allocator *pool);

/* Gives each cell where the body fits an area, numbered from 0 in the order of their first cells,
 * and the others NAV_NO_AREA. False when memory runs out. */
bool areas_split(const nav_graph *graph, uint32_t *area_of, uint32_t *area_count);

/* The root of a tree in which each item holds its parent's index. */
static inline uint32_t root_of(uint32_t *parents, uint32_t item)
{
    while (parents[item] != item)
        item = parents[item] = parents[parents[item]];
    return item;
}

#endif
