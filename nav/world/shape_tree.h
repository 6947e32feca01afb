/* A tree of bounding boxes over shapes that never move. */
#ifndef NAV_WORLD_SHAPE_TREE_H
#define NAV_WORLD_SHAPE_TREE_H

#include "nav/base/memory.h"
#include "nav/world/shape.h"

enum { TREE_WIDTH = 4 };

/* The bounds of its children lie side by side, to be tested at once. Those of an absent child are
 * inside out. */
typedef struct {
    float min[3][TREE_WIDTH], max[3][TREE_WIDTH]; /* by axis */
    uint32_t children[TREE_WIDTH];
} tree_node;

/* Empty when zeroed. */
typedef struct {
    ARRAY(convex_shape) shapes;
    ARRAY(tree_node) nodes;
    uint32_t root;
    nav_box bounds;
} shape_tree;

/* Reorders `shapes` and makes the nodes. False when memory runs out. */
bool tree_build(shape_tree *tree, const nav_allocator *allocator);

/* Calls `visit` with each shape on a layer of `mask` whose bounds `box` might overlap along
 * `travel`, in a fixed order. False as soon as `visit` is. */
typedef bool convex_visitor(void *context, const convex_shape *shape);
bool tree_visit(const shape_tree *tree, uint32_t mask, nav_box box, nav_vec3 travel,
                convex_visitor *visit, void *context);

enum { SHAPE_CACHE_LIMIT = 256 };

/* The shapes that meet a region, taken from a tree once for the many queries that lie within it.
 * They keep the tree's order, so no result depends on it. */
typedef struct {
    nav_box region; /* inside out, if there were too many */
    uint32_t count;
    const convex_shape *shapes[SHAPE_CACHE_LIMIT];
} shape_cache;

/* A convex_visitor. False if the cache is full. */
static inline bool cache_add(void *context, const convex_shape *shape)
{
    shape_cache *cache = context;
    if (cache->count == SHAPE_CACHE_LIMIT)
        return false;
    cache->shapes[cache->count++] = shape;
    return true;
}

#endif
