#include "nav/crowd/lattice.h"

#include "nav/graph/surfaces/bake.h"
#include "nav/graph/surfaces/graph.h"

#define SINE_OF_HALF_A_DIRECTION 0.3827

/* By the signs of z and x, each plus one. */
static const int DIRECTIONS[3][3] = {{BAKE_NORTH_WEST, BAKE_NORTH, BAKE_NORTH_EAST},
                                     {BAKE_WEST, BAKE_EAST, BAKE_EAST},
                                     {BAKE_SOUTH_WEST, BAKE_SOUTH, BAKE_SOUTH_EAST}};

int lattice_direction(nav_vec3 heading)
{
    const double least = SINE_OF_HALF_A_DIRECTION;
    return DIRECTIONS[(heading.z > -least) + (heading.z > least)]
                     [(heading.x > -least) + (heading.x > least)];
}

lattice *lattice_create(nav_graph *graph, uint32_t stride)
{
    lattice made = {graph, graph->allocator, surface_graph_bake(graph)->points.items,
                    .stride = (int32_t)stride};
    for (int i = 0; i < 2; i++)
        made.costs[i] = (nav_cost)level_cost(&graph->who, vec(0, 0, 0),
                                             vec_scale(vec(1, 0, i), stride * graph->spacing));
    return memory_copy(&graph->allocator, &made, sizeof made);
}

void lattice_let_go(lattice *grid)
{
    if (grid && --grid->users == 0) {
        nav_allocator allocator = grid->allocator;
        memory_free(&allocator, grid->junctions.items);
        memory_free(&allocator, grid->by_node.slots);
        memory_free(&allocator, grid);
    }
}

static int32_t in_edges(const lattice *grid, double length)
{
    return floor_int(length / grid->graph->spacing + 0.5);
}

static int32_t past_junction(const lattice *grid, double coordinate)
{
    int32_t past = in_edges(grid, coordinate) % grid->stride;
    return past < 0 ? past + grid->stride : past;
}

/* Goes so many edges east and south, the diagonal ones first. NO_NODE if one is missing. */
static node_id walk(const lattice *grid, node_id node, int32_t east, int32_t south)
{
    while ((east || south) && node != NO_NODE) {
        int32_t x = (east > 0) - (east < 0), z = (south > 0) - (south < 0);
        node = grid->points[node].neighbours[DIRECTIONS[z + 1][x + 1]];
        east -= x;
        south -= z;
    }
    return node;
}

/* For a node that is known to be one, or NO_NODE. */
static uint32_t junction_at(lattice *grid, node_id node)
{
    uint32_t index = lattice_find(grid, node);
    if (index != NO_INDEX || node == NO_NODE)
        return index;
    const nav_allocator *allocator = &grid->allocator;
    junction fresh = {grid->points[node].position, .node = node};
    index = grid->junctions.count;
    bool made = ARRAY_PUSH(allocator, &grid->junctions, fresh) &&
                table_insert(allocator, &grid->by_node, node, index);
    return graph_allocated(grid->graph, made) ? index : NO_INDEX;
}

corner_set lattice_corners(lattice *grid, node_id node)
{
    if (node == NO_NODE)
        return (corner_set){0};
    corner_set corners = {{lattice_find(grid, node)}, 1};
    if (corners.places[0] != NO_INDEX)
        return corners;
    nav_vec3 at = grid->points[node].position;
    int32_t x = past_junction(grid, at.x), z = past_junction(grid, at.z);
    corners.count = 0;
    for (int32_t south = -z; south < grid->stride; south += grid->stride) {
        for (int32_t east = -x; east < grid->stride; east += grid->stride) {
            uint32_t corner = junction_at(grid, walk(grid, node, east, south));
            if (corner != NO_INDEX)
                corners.places[corners.count++] = corner;
        }
    }
    return corners;
}

bool lattice_is_short_walk(const lattice *grid, node_id from, node_id to)
{
    nav_vec3 way = vec_level(grid->points[from].position, grid->points[to].position);
    return greater(fabs(way.x), fabs(way.z)) < (grid->stride - 0.5) * grid->graph->spacing &&
           walk(grid, from, in_edges(grid, way.x), in_edges(grid, way.z)) == to;
}

void lattice_join(lattice *grid, uint32_t index)
{
    for (int direction = 0; direction < NAV_BAKE_DIRECTIONS; direction++) {
        nav_vec3 way = vec_scale(bake_direction(direction), grid->stride);
        node_id end = walk(grid, grid->junctions.items[index].node, (int32_t)way.x, (int32_t)way.z);
        uint32_t beyond = junction_at(grid, end);
        grid->junctions.items[index].beyond[direction] = beyond;
    }
    grid->junctions.items[index].is_joined = true;
}

bool lattice_is_open(lattice *grid, uint32_t index)
{
    bool is_open = true;
    for (int direction = 0; direction < NAV_BAKE_DIRECTIONS; direction++)
        is_open &= lattice_beyond(grid, index, direction) != NO_INDEX;
    return is_open;
}

static bool is_within_a_stride(lattice *grid, uint32_t from, uint32_t to)
{
    bool is_near = from == to;
    for (int direction = 0; !is_near && direction < NAV_BAKE_DIRECTIONS; direction++)
        is_near = lattice_beyond(grid, from, direction) == to;
    return is_near;
}

static bool is_within_two_strides(lattice *grid, uint32_t from, uint32_t to)
{
    bool is_near = is_within_a_stride(grid, from, to);
    for (int direction = 0; !is_near && direction < NAV_BAKE_DIRECTIONS; direction++) {
        uint32_t between = lattice_beyond(grid, from, direction);
        is_near = between != NO_INDEX && is_within_a_stride(grid, between, to);
    }
    return is_near;
}

static bool are_linked(lattice *grid, const corner_set *from, const corner_set *to)
{
    for (uint32_t i = 0; i < from->count * to->count; i++) {
        if (is_within_two_strides(grid, from->places[i / to->count], to->places[i % to->count]))
            return true;
    }
    return false;
}

bool lattice_links(lattice *grid, node_id from, node_id to)
{
    corner_set here = lattice_corners(grid, from), there = lattice_corners(grid, to);
    return are_linked(grid, &here, &there);
}

static corner_set corners_on(lattice *grid, nav_path path, uint32_t index)
{
    return lattice_corners(grid, graph_node_at(grid->graph, path.moves[index].to));
}

uint32_t lattice_follow(lattice *grid, nav_path path, uint32_t first, uint32_t last)
{
    corner_set here = corners_on(grid, path, first);
    while (first < last) {
        uint32_t next =
            last - first > (uint32_t)grid->stride ? first + (uint32_t)grid->stride : last;
        corner_set there = corners_on(grid, path, next);
        if (!are_linked(grid, &here, &there))
            break;
        here = there;
        first = next;
    }
    return first;
}
