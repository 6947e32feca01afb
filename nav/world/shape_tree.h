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

/* Empty when zeroed. Release it by freeing both arrays. */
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

/* The shapes that meet a region, taken from a tree once for the many queries that lie within it. It
 * changes speed alone: they come in the tree's order. */
typedef struct shape_cache {
    nav_box region; /* inside out, if there were too many */
    const struct shape_cache *wider;
    uint32_t count;
    const convex_shape *shapes[SHAPE_CACHE_LIMIT];
} shape_cache;

/* `wider` may be NULL. It must have the same mask, and outlive `made`. */
void shape_cache_fill(shape_cache *made, const shape_tree *tree, uint32_t mask, nav_box region,
                      const shape_cache *wider);

/* The narrowest of `near` and those wider that holds all of `region`, or NULL. */
static inline const shape_cache *shape_cache_around(const shape_cache *near, const nav_box *region)
{
    while (near && !(box_holds(near->region, region->min) && box_holds(near->region, region->max)))
        near = near->wider;
    return near;
}

/* Touching counts. It has no branches, since they could seldom be foreseen. */
static inline bool bounds_touch(const nav_box *a, const nav_box *b)
{
    double level = greater(greater(a->min.x - b->max.x, b->min.x - a->max.x),
                           greater(a->min.z - b->max.z, b->min.z - a->max.z));
    return greater(level, greater(a->min.y - b->max.y, b->min.y - a->max.y)) <= 0;
}

#endif
