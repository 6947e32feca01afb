#include "nav/world/shape_tree.h"

#define LONG_TRAVEL 2.0 /* beyond this, the box around a sweep is too loose a test */

enum {
    LEAF_SIZE = 4,
    UNEVEN_DEPTH_LIMIT = 40 /* deeper splits are by count, which bounds the recursion */
};

static nav_vec3 centre_of(nav_box box)
{
    return vec_scale(vec_add(box.min, box.max), 0.5);
}

/* Splits the longest side of the box around their centres. Returns the size of the first part. */
static uint32_t partition(convex_shape *shapes, uint32_t count)
{
    nav_box centres = box_of_point(centre_of(shapes[0].bounds));
    for (uint32_t i = 1; i < count; i++)
        centres = box_union(centres, box_of_point(centre_of(shapes[i].bounds)));
    nav_vec3 size = vec_sub(centres.max, centres.min);
    axis along = size.x >= greater(size.y, size.z) ? AXIS_X : size.z >= size.y ? AXIS_Z : AXIS_Y;
    nav_vec3 middle = centre_of(centres);

    uint32_t before = 0;
    double cut = *vec_part(&middle, along);
    for (uint32_t i = 0; i < count; i++) {
        nav_box *bounds = &shapes[i].bounds;
        if ((*vec_part(&bounds->min, along) + *vec_part(&bounds->max, along)) * 0.5 >= cut)
            continue;
        if (i != before) {
            convex_shape shape = shapes[i];
            shapes[i] = shapes[before];
            shapes[before] = shape;
        }
        before++;
    }
    return before;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static bool add_subtree(shape_tree *tree, const nav_allocator *allocator, uint32_t first,
                        uint32_t count, int depth)
{
    NAV_ASSERT(count > 0 && first + count <= tree->shapes.count);
    convex_shape *shapes = &tree->shapes.items[first];
    tree_node node = {shapes[0].bounds, .first = first, .count = count <= LEAF_SIZE ? count : 0};
    for (uint32_t i = 1; i < node.count; i++)
        node.bounds = box_union(node.bounds, shapes[i].bounds);
    uint32_t index = tree->nodes.count;
    if (!ARRAY_PUSH(allocator, &tree->nodes, node))
        return false;
    if (!node.count) {
        uint32_t before = depth < UNEVEN_DEPTH_LIMIT ? partition(shapes, count) : 0;
        if (before == 0 || before == count)
            before = count / 2;
        if (!add_subtree(tree, allocator, first, before, depth + 1) ||
            !add_subtree(tree, allocator, first + before, count - before, depth + 1))
            return false;
        tree_node *nodes = tree->nodes.items;
        nodes[index].bounds =
            box_union(nodes[index + 1].bounds, nodes[nodes[index + 1].next].bounds);
    }
    tree->nodes.items[index].next = tree->nodes.count;
    return true;
}

bool tree_build(shape_tree *tree, const nav_allocator *allocator)
{
    tree->nodes.count = 0;
    return !tree->shapes.count || add_subtree(tree, allocator, 0, tree->shapes.count, 0);
}

bool tree_visit(const shape_tree *tree, uint32_t mask, nav_box box, nav_vec3 travel,
                convex_visitor *visit, void *context)
{
    nav_box region = box_stretch(box_grow(box, CONTACT, CONTACT), travel);
    box = box_grow(box, 2 * CONTACT, 2 * CONTACT);
    bool is_long = vec_dot(travel, travel) > LONG_TRAVEL * LONG_TRAVEL;
    for (uint32_t at = 0; at < tree->nodes.count;) {
        const tree_node *node = &tree->nodes.items[at];
        NAV_ASSERT(node->next > at);
        if (!boxes_touch(&node->bounds, &region) ||
            (is_long && !box_sweep(box, travel, node->bounds, &(interval){0}))) {
            at = node->next;
            continue;
        }
        for (uint32_t i = 0; i < node->count; i++) {
            const convex_shape *shape = &tree->shapes.items[node->first + i];
            if (shape->layer & mask && boxes_touch(&shape->bounds, &region) &&
                !visit(context, shape))
                return false;
        }
        at++;
    }
    return true;
}
