/* A tree of bounding boxes over shapes that never move. */
#ifndef NAV_WORLD_SHAPE_TREE_H
#define NAV_WORLD_SHAPE_TREE_H

#include "nav/base/memory.h"
#include "nav/world/shape.h"

/* Nodes lie in depth-first order, so a walk of the tree needs no stack. */
typedef struct {
    nav_box bounds;
    uint32_t next;         /* the node after all of this one's descendants */
    uint32_t first, count; /* a leaf's shapes */
} tree_node;

/* Empty when zeroed. */
typedef struct {
    ARRAY(convex_shape) shapes;
    ARRAY(tree_node) nodes;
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

#endif
