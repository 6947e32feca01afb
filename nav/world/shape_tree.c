#include "nav/world/shape_tree.h"

#include <float.h>

#define LONG_TRAVEL 2.0 /* beyond this, the box around a sweep is too loose a test */

enum {
    UNEVEN_DEPTH_LIMIT = 40, /* deeper splits are by count, which bounds the recursion */
    IS_SHAPE = 1 << 30       /* marks a child that is no node */
};

typedef float float_lanes
    __attribute__((vector_size(sizeof(float[TREE_WIDTH])), aligned(4), may_alias));
typedef int32_t int_lanes __attribute__((vector_size(sizeof(int32_t[TREE_WIDTH]))));

/* ---- Building -------------------------------------------------------------------------------- */

/* These are sorted in place of the shapes, which are large. */
typedef struct {
    nav_vec3 centre;
    uint32_t shape;
} shape_key;

typedef struct {
    uint32_t first, count;
} key_range;

typedef struct {
    shape_tree *tree;
    const nav_allocator *allocator;
    shape_key *keys;
    bool is_out_of_memory;
} tree_builder;

static nav_vec3 centre_of(nav_box box)
{
    return vec_scale(vec_add(box.min, box.max), 0.5);
}

/* Splits the longest side of the box around their centres. Returns the size of the first part. */
static uint32_t partition(shape_key *keys, uint32_t count)
{
    nav_box centres = box_of_point(keys[0].centre);
    for (uint32_t i = 1; i < count; i++)
        centres = box_union(centres, box_of_point(keys[i].centre));
    nav_vec3 size = vec_sub(centres.max, centres.min);
    axis along = size.x >= greater(size.y, size.z) ? AXIS_X : size.z >= size.y ? AXIS_Z : AXIS_Y;
    nav_vec3 middle = centre_of(centres);

    uint32_t before = 0;
    double cut = *vec_part(&middle, along);
    for (uint32_t i = 0; i < count; i++) {
        if (*vec_part(&keys[i].centre, along) >= cut)
            continue;
        shape_key key = keys[i];
        keys[i] = keys[before];
        keys[before++] = key;
    }
    return before;
}

/* Cuts it in two, unless one node can hold it. Returns the number of parts. */
static uint32_t halve(shape_key *keys, key_range whole, int depth, key_range *parts)
{
    parts[0] = whole;
    if (whole.count <= TREE_WIDTH)
        return 1;
    uint32_t before = depth < UNEVEN_DEPTH_LIMIT ? partition(keys + whole.first, whole.count) : 0;
    parts[0].count = before == 0 || before == whole.count ? whole.count / 2 : before;
    parts[1] = (key_range){whole.first + parts[0].count, whole.count - parts[0].count};
    return 2;
}

/* Among the children of a node. Returns how many it has. */
static uint32_t divide(shape_key *keys, key_range whole, int depth, key_range parts[TREE_WIDTH])
{
    key_range halves[2];
    if (halve(keys, whole, depth, halves) == 2) {
        uint32_t count = halve(keys, halves[0], depth + 1, parts);
        return count + halve(keys, halves[1], depth + 1, parts + count);
    }
    for (uint32_t i = 0; i < whole.count; i++)
        parts[i] = (key_range){whole.first + i, 1};
    return whole.count;
}

/* Returns it as a child, and gives its bounds. NOLINTNEXTLINE(misc-no-recursion) */
static uint32_t add_subtree(tree_builder *self, key_range whole, int depth, nav_box *bounds)
{
    shape_tree *tree = self->tree;
    NAV_ASSERT(whole.count > 0 && whole.first + whole.count <= tree->shapes.count);
    *bounds = tree->shapes.items[self->keys[whole.first].shape].bounds;
    if (whole.count == 1)
        return whole.first | IS_SHAPE;
    key_range parts[TREE_WIDTH];
    uint32_t count = divide(self->keys, whole, depth, parts);
    tree_node node = {0};
    for (uint32_t i = 0; i < TREE_WIDTH; i++) {
        nav_box box = {vec(INFINITY, INFINITY, INFINITY), vec(-INFINITY, -INFINITY, -INFINITY)};
        if (i < count)
            node.children[i] = add_subtree(self, parts[i], depth + 2, &box);
        *bounds = box_union(*bounds, box);
        for (axis along = AXIS_X; along <= AXIS_Z; along++) {
            node.min[along][i] = (float)*vec_part(&box.min, along);
            node.max[along][i] = (float)*vec_part(&box.max, along);
        }
    }
    self->is_out_of_memory |= !ARRAY_PUSH(self->allocator, &tree->nodes, node);
    return tree->nodes.count - 1;
}

/* Puts the shapes in the order of the keys, a cycle at a time. */
static void reorder(convex_shape *shapes, shape_key *keys, uint32_t count)
{
    for (uint32_t start = 0; start < count; start++) {
        convex_shape first = shapes[start];
        for (uint32_t at = start; keys[at].shape != at;) {
            uint32_t source = keys[at].shape;
            shapes[at] = source == start ? first : shapes[source];
            keys[at].shape = at;
            at = source;
        }
    }
}

bool tree_build(shape_tree *tree, const nav_allocator *allocator)
{
    uint32_t count = tree->shapes.count;
    if (!count)
        return true;
    tree_builder self = {tree, allocator,
                         .keys = memory_zeroed(allocator, count * sizeof *self.keys)};
    if (!self.keys)
        return false;
    for (uint32_t i = 0; i < count; i++)
        self.keys[i] = (shape_key){centre_of(tree->shapes.items[i].bounds), i};
    tree->root = add_subtree(&self, (key_range){0, count}, 0, &tree->bounds);
    reorder(tree->shapes.items, self.keys, count);
    memory_free(allocator, self.keys);
    return !self.is_out_of_memory;
}

/* ---- Visiting -------------------------------------------------------------------------------- */

typedef struct {
    float_lanes low[3], high[3]; /* of the region, by axis */
    nav_box region, box;
    nav_vec3 travel;
    bool is_long;
    const shape_tree *tree;
    uint32_t mask;
    convex_visitor *visit;
    void *context;
} tree_search;

static inline int_lanes children_met(const tree_search *search, const tree_node *node, axis along)
{
    return (*(const float_lanes *)node->min[along] <= search->high[along]) &
           (*(const float_lanes *)node->max[along] >= search->low[along]);
}

static bool sweep_meets_child(nav_box box, nav_vec3 travel, const tree_node *node, int child)
{
    nav_box bounds;
    for (axis along = AXIS_X; along <= AXIS_Z; along++) {
        double low = node->min[along][child], high = node->max[along][child];
        *vec_part(&bounds.min, along) = low - fabs(low) * FLT_EPSILON;
        *vec_part(&bounds.max, along) = high + fabs(high) * FLT_EPSILON;
    }
    return box_sweep(box_grow(box, 2 * CONTACT, 2 * CONTACT), travel, bounds, &(interval){0});
}

static inline bool visit_shape(const tree_search *search, uint32_t child)
{
    const convex_shape *shape = &search->tree->shapes.items[child - IS_SHAPE];
    return !(shape->layer & search->mask) || !boxes_touch(&shape->bounds, &search->region) ||
           search->visit(search->context, shape);
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static bool visit_node(const tree_search *search, uint32_t index)
{
    const tree_node *node = &search->tree->nodes.items[index];
    int_lanes met = children_met(search, node, AXIS_X) & children_met(search, node, AXIS_Y) &
                    children_met(search, node, AXIS_Z);
#pragma GCC unroll 4
    for (int i = 0; i < TREE_WIDTH; i++) {
        uint32_t child = node->children[i];
        if (met[i] &&
            (!search->is_long || sweep_meets_child(search->box, search->travel, node, i)) &&
            !(child & IS_SHAPE ? visit_shape(search, child) : visit_node(search, child)))
            return false;
    }
    return true;
}

static inline float_lanes in_each_lane(double value)
{
    float each = (float)value;
    return (float_lanes){each, each, each, each};
}

bool tree_visit(const shape_tree *tree, uint32_t mask, nav_box box, nav_vec3 travel,
                convex_visitor *visit, void *context)
{
    /* Rounding keeps order, so boxes that touch still do as floats. */
    nav_box region = box_stretch(box_grow(box, CONTACT, CONTACT), travel);
    nav_vec3 low = region.min, high = region.max;
    high.z = lesser(high.z, FLT_MAX); /* so that no absent child is met */
    tree_search search = {{in_each_lane(low.x), in_each_lane(low.y), in_each_lane(low.z)},
                          {in_each_lane(high.x), in_each_lane(high.y), in_each_lane(high.z)},
                          region,
                          box,
                          travel,
                          .is_long = vec_dot(travel, travel) > LONG_TRAVEL * LONG_TRAVEL,
                          tree,
                          mask,
                          visit,
                          context};
    return !tree->shapes.count || (tree->root & IS_SHAPE ? visit_shape(&search, tree->root)
                                                         : visit_node(&search, tree->root));
}
