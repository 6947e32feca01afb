#include "sim/audit/place_graph.h"

#include "replay/base/vector.h"

#include <stdlib.h>

void place_graph_free(place_graph *self)
{
    free(self->nodes.items);
    free(self->edges.items);
    free(self->starts.items);
    hmfree(self->by_key);
}

nav_cell place_column(double spacing, place where)
{
    return (nav_cell){(int32_t)floor(where.at.x / spacing), 0,
                      (int32_t)floor(where.at.z / spacing)};
}

uint64_t place_key(double spacing, place where)
{
    /* The sum turns -0 into 0. */
    nav_vec3 point = vec3_add(where.at, (nav_vec3){0});
    if (!where.is_stance) {
        point = cell_corner(place_column(spacing, where));
        point.y = floor(4 * where.at.y / spacing) + 0.0;
    }
    return XXH3_64bits_withSeed(&point, sizeof point, where.is_stance);
}

uint32_t place_graph_find(const place_graph *self, place sought)
{
    index_by_key *map = self->by_key;
    ptrdiff_t found = map ? hmgeti(map, place_key(self->spacing, sought)) : -1;
    return found < 0 ? NO_PLACE : map[found].value;
}

uint32_t place_graph_intern(place_graph *self, place met)
{
    uint32_t index = place_graph_find(self, met);
    if (index != NO_PLACE)
        return index;
    index = (uint32_t)self->nodes.count;
    *LIST_ADD(&self->nodes) = (node){met.at, NO_EDGE, .is_stance = met.is_stance};
    hmput(self->by_key, place_key(self->spacing, met), index);
    return index;
}

uint32_t *place_graph_blank_indices(const place_graph *self)
{
    uint32_t *indices = allocate(self->nodes.count, sizeof *indices);
    return memset(indices, 0xFF, self->nodes.count * sizeof *indices);
}

static edge *find_or_add(place_graph *self, uint32_t from, uint32_t to)
{
    uint32_t *first = &self->nodes.items[from].first_edge;
    for (uint32_t at = *first; at != NO_EDGE; at = self->edges.items[at].next)
        if (self->edges.items[at].to == to)
            return &self->edges.items[at];
    if (self->edges.count == NO_EDGE)
        out_of_memory();
    edge *added = LIST_ADD(&self->edges);
    *added = (edge){to, .next = *first};
    *first = (uint32_t)self->edges.count - 1;
    return added;
}

void place_graph_connect(place_graph *self, uint32_t from, uint32_t to, const visit_edge *how)
{
    edge *known = find_or_add(self, from, to);
    toll taken = how->taken;
    bool is_lighter =
        taken.damage != known->damage ? taken.damage < known->damage : taken.breath < known->breath;
    if (how->flags & EDGE_MADE && (is_lighter || !(known->flags & EDGE_MADE))) {
        known->damage = taken.damage;
        known->breath = taken.breath;
    }
    known->flags |= how->flags;
}
