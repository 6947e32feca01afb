/* Polygons are joined as the file says; then where they share both ends of an edge; and last where
 * edges that are still open lie along each other, as at T-junctions and the borders of tiles. */
#include "sim/navmesh/graph.h"

#include "replay/base/map.h"
#include "sim/navmesh/flat.h"

#include <stdlib.h>

enum {
    SHARER_LIMIT = 8,       /* of one edge; any more are copies */
    CROWDING_LIMIT = 1 << 8 /* open edges near an open edge, on average */
};

typedef struct {
    nav_vec3 left, right; /* as one who leaves the polygon sees them */
    uint32_t polygon;
    uint32_t same; /* an earlier edge with these ends, or NAVMESH_NONE */
} open_edge;

typedef LIST(open_edge) open_edges;

uint32_t navmesh_island_of(const navmesh_graph *self, uint32_t polygon)
{
    while (self->islands[polygon] != polygon)
        polygon = self->islands[polygon] = self->islands[self->islands[polygon]];
    return polygon;
}

static void add_portal(navmesh_graph *self, uint32_t from, navmesh_portal portal)
{
    uint32_t island = navmesh_island_of(self, portal.to);
    self->islands[navmesh_island_of(self, from)] = island;
    portal.next = self->first_portals[from];
    self->first_portals[from] = (uint32_t)self->portals.count;
    *LIST_ADD(&self->portals) = portal;
}

void navmesh_graph_add_link(navmesh_graph *self, navmesh_spot from, navmesh_spot to)
{
    add_portal(self, from.polygon,
               (navmesh_portal){to.polygon, .left = from.at, .right = to.at, .is_link = true});
}

/* ---- Polygons -------------------------------------------------------------------------------- */

/* Positive if its inside is to the left of its edges, and 0 if it is of no use. */
static double winding_of(const navmesh_graph *self, uint32_t index)
{
    const navmesh_polygon *polygon = &self->mesh.polygons.items[index];
    const navmesh_corner *corners = &self->mesh.corners.items[polygon->first_corner];
    double area = 0;
    for (uint32_t i = 2; i < polygon->corner_count; i++)
        area += flat_side(corners[0].at, corners[i - 1].at, corners[i].at);
    return navmesh_filter_passes(&self->filter, polygon->flags) ? area : 0;
}

static nav_box box_of_polygon(const navmesh_data *mesh, const navmesh_polygon *polygon)
{
    const mesh_face *faces = &mesh->faces.items[polygon->first_face];
    nav_box box = {faces[0].corners[0], faces[0].corners[0]};
    for (uint32_t i = 0; i < 3 * polygon->face_count; i++)
        box = box_including(box, faces[i / 3].corners[i % 3]);
    return box;
}

static void add_polygon(navmesh_graph *self, uint32_t index, open_edges *open)
{
    double winding = winding_of(self, index);
    if (winding == 0)
        return;
    const navmesh_polygon *polygon = &self->mesh.polygons.items[index];
    *LIST_ADD(&self->polygons) = (box_entry){box_of_polygon(&self->mesh, polygon), .item = index};
    const navmesh_corner *corners = &self->mesh.corners.items[polygon->first_corner];
    for (uint32_t i = 0; i < polygon->corner_count; i++) {
        nav_vec3 first = corners[i].at, second = corners[(i + 1) % polygon->corner_count].at;
        nav_vec3 left = winding > 0 ? second : first, right = winding > 0 ? first : second;
        uint32_t across = corners[i].across;
        if (across == NAVMESH_OPEN)
            *LIST_ADD(open) = (open_edge){left, right, index, NAVMESH_NONE};
        else if (across != NAVMESH_WALL && winding_of(self, across) != 0)
            add_portal(self, index, (navmesh_portal){across, .left = left, .right = right});
    }
}

static nav_vec3 nearest_on_face(const nav_vec3 corners[3], nav_vec3 point)
{
    double area = flat_side(corners[0], corners[1], corners[2]), height = 0;
    bool is_inside = area != 0;
    nav_vec3 nearest = corners[0];
    for (int i = 0; i < 3; i++) {
        nav_vec3 a = corners[(i + 1) % 3], b = corners[(i + 2) % 3];
        double weight = is_inside ? flat_side(a, b, point) / area : -1;
        is_inside = weight >= 0;
        height += weight * corners[i].y;
        if (flat_distance(flat_nearest(a, b, point), point) < flat_distance(nearest, point))
            nearest = flat_nearest(a, b, point);
    }
    return is_inside ? (nav_vec3){point.x, height, point.z} : nearest;
}

nav_vec3 navmesh_nearest_on(const navmesh_data *mesh, uint32_t polygon, nav_vec3 point)
{
    const navmesh_polygon *shape = &mesh->polygons.items[polygon];
    const mesh_face *faces = &mesh->faces.items[shape->first_face];
    nav_vec3 nearest = nearest_on_face(faces[0].corners, point);
    for (uint32_t i = 1; i < shape->face_count; i++) {
        nav_vec3 other = nearest_on_face(faces[i].corners, point);
        if (flat_distance(other, point) < flat_distance(nearest, point))
            nearest = other;
    }
    return nearest;
}

/* ---- Edges with the same ends ---------------------------------------------------------------- */

static XXH128_hash_t edge_key(nav_vec3 left, nav_vec3 right)
{
    nav_vec3 zero = {0};
    nav_vec3 ends[] = {vec3_add(left, zero), vec3_add(right, zero)}; /* the sum turns -0 into 0 */
    return XXH3_128bits(ends, sizeof ends);
}

/* Vertices are told apart by their positions, since many exporters give each face its own. It
 * leaves in `open` the edges that are still so. */
static void join_shared(navmesh_graph *self, open_edges *open)
{
    index_by_point *latest = NULL;
    hmdefault(latest, NAVMESH_NONE);
    for (size_t i = 0; i < open->count; i++) {
        XXH128_hash_t key = edge_key(open->items[i].left, open->items[i].right);
        open->items[i].same = (uint32_t)hmget(latest, key);
        hmput(latest, key, i);
    }
    open_edges unshared = {0};
    for (size_t i = 0; i < open->count; i++) {
        open_edge edge = open->items[i];
        XXH128_hash_t reversed = edge_key(edge.right, edge.left);
        uint32_t other = (uint32_t)hmget(latest, reversed);
        if (other == NAVMESH_NONE)
            *LIST_ADD(&unshared) = edge;
        for (int k = 0; k < SHARER_LIMIT && other != NAVMESH_NONE; k++) {
            navmesh_portal portal = {open->items[other].polygon, .left = edge.left,
                                     .right = edge.right};
            add_portal(self, edge.polygon, portal);
            other = open->items[other].same;
        }
    }
    hmfree(latest);
    free(open->items);
    *open = unshared;
}

/* ---- Edges that lie along each other --------------------------------------------------------- */

/* Moves `end` toward `other` until the two edges are no more than `climb` apart there. */
static nav_vec3 within_climb(nav_vec3 end, double rise, nav_vec3 other, double other_rise,
                             double climb)
{
    if (fabs(rise) <= climb)
        return end;
    return point_between(end, other, (rise - copysign(climb, rise)) / (rise - other_rise));
}

static void join_overlap(navmesh_graph *self, const open_edge *edge, const open_edge *other,
                         double gap, double climb)
{
    double first = flat_share(edge->left, edge->right, other->right);
    double last = flat_share(edge->left, edge->right, other->left);
    nav_vec3 left = point_between(edge->left, edge->right, first);
    nav_vec3 right = point_between(edge->left, edge->right, last);
    nav_vec3 by_left = flat_nearest(other->left, other->right, left);
    nav_vec3 by_right = flat_nearest(other->left, other->right, right);
    double left_rise = by_left.y - left.y, right_rise = by_right.y - right.y;
    if (first >= last || flat_distance(left, by_left) > gap ||
        flat_distance(right, by_right) > gap || fmin(left_rise, right_rise) > climb ||
        fmax(left_rise, right_rise) < -climb)
        return;
    navmesh_portal portal = {other->polygon,
                             .left = within_climb(left, left_rise, right, right_rise, climb),
                             .right = within_climb(right, right_rise, left, left_rise, climb)};
    /* Polygons that meet at a corner are not joined by it. */
    if (flat_distance(portal.left, portal.right) > 2 * gap)
        add_portal(self, edge->polygon, portal);
}

static nav_box box_of_edge(const open_edge *edge)
{
    return box_including((nav_box){edge->left, edge->left}, edge->right);
}

static bool join_overlapping(navmesh_graph *self, const open_edges *open, double gap, double climb)
{
    box_tree tree = {0};
    for (size_t i = 0; i < open->count; i++)
        *LIST_ADD(&tree) = (box_entry){box_of_edge(&open->items[i]), .item = (uint32_t)i};
    box_tree_build(&tree);
    index_list near = {0};
    nav_vec3 margin = {gap, climb, gap};
    int64_t allowance = (int64_t)CROWDING_LIMIT * (int64_t)(open->count + CROWDING_LIMIT);
    for (size_t i = 0; i < open->count && allowance >= 0; i++) {
        const open_edge *edge = &open->items[i];
        nav_box box = box_of_edge(edge);
        box_tree_find(&tree, (nav_box){vec3_subtract(box.min, margin), vec3_add(box.max, margin)},
                      &near);
        allowance -= (int64_t)near.count;
        for (size_t k = 0; k < near.count; k++)
            if (open->items[near.items[k]].polygon != edge->polygon)
                join_overlap(self, edge, &open->items[near.items[k]], gap, climb);
    }
    free(near.items);
    free(tree.items);
    return allowance >= 0;
}

bool navmesh_graph_build(navmesh_graph *self, navmesh_data mesh, const navmesh_filter *filter,
                         double gap, double climb, problem *why)
{
    *self = (navmesh_graph){mesh, *filter,
                            .first_portals = allocate(mesh.polygons.count, sizeof(uint32_t)),
                            .islands = allocate(mesh.polygons.count, sizeof(uint32_t))};
    open_edges open = {0};
    for (uint32_t i = 0; i < mesh.polygons.count; i++) {
        self->first_portals[i] = NAVMESH_NONE;
        self->islands[i] = i;
        add_polygon(self, i, &open);
    }
    box_tree_build(&self->polygons);
    join_shared(self, &open);
    bool joined = join_overlapping(self, &open, gap, climb);
    free(open.items);
    return joined || FAIL(why, "hundreds of its polygons lie on top of one another");
}

void navmesh_graph_free(navmesh_graph *self)
{
    navmesh_free(&self->mesh);
    free(self->polygons.items);
    free(self->first_portals);
    free(self->islands);
    free(self->portals.items);
}
