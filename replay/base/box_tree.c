/* The tree is the order of its entries: the middle one of a range is the root of that range. Of the
 * range's boxes that are not hidden, it has the box around them and the box that they share. */
#include "replay/base/box_tree.h"

#include "replay/base/vector.h"

#include <stdlib.h>

static nav_box box_joined(nav_box a, nav_box b)
{
    return (nav_box){{fmin(a.min.x, b.min.x), fmin(a.min.y, b.min.y), fmin(a.min.z, b.min.z)},
                     {fmax(a.max.x, b.max.x), fmax(a.max.y, b.max.y), fmax(a.max.z, b.max.z)}};
}

static int compare(double a, double b, const box_entry *left, const box_entry *right)
{
    return a != b ? (a > b) - (a < b) : (left->item > right->item) - (left->item < right->item);
}

static int by_x(const void *left, const void *right)
{
    const box_entry *a = left, *b = right;
    return compare(box_centre(a->box).x, box_centre(b->box).x, a, b);
}

static int by_z(const void *left, const void *right)
{
    const box_entry *a = left, *b = right;
    return compare(box_centre(a->box).z, box_centre(b->box).z, a, b);
}

static void include_range(box_entry *root, const box_entry *entries, size_t count)
{
    if (count == 0)
        return;
    const box_entry *part = &entries[count / 2];
    root->around = box_joined(root->around, part->around);
    root->shared = box_shared(root->shared, part->shared);
}

static void fit_root(box_entry *entries, size_t count)
{
    static const nav_vec3 lowest = {-INFINITY, -INFINITY, -INFINITY};
    static const nav_vec3 highest = {INFINITY, INFINITY, INFINITY};
    size_t middle = count / 2;
    box_entry *root = &entries[middle];
    root->around = root->is_hidden ? (nav_box){highest, lowest} : root->box;
    root->shared = root->is_hidden ? (nav_box){lowest, highest} : root->box;
    include_range(root, entries, middle);
    include_range(root, root + 1, count - middle - 1);
}

static void build(box_entry *entries, size_t count)
{
    if (count == 0)
        return;
    nav_box around = entries[0].box;
    for (size_t i = 1; i < count; i++)
        around = box_including(box_including(around, entries[i].box.min), entries[i].box.max);
    nav_vec3 size = vec3_subtract(around.max, around.min);
    qsort(entries, count, sizeof *entries, size.x > size.z ? by_x : by_z);
    size_t middle = count / 2;
    build(entries, middle);
    build(entries + middle + 1, count - middle - 1);
    fit_root(entries, count);
}

void box_tree_build(box_tree *tree)
{
    build(tree->items, tree->count);
}

static void refit_above(box_entry *entries, size_t count, size_t changed)
{
    size_t middle = count / 2;
    if (changed < middle)
        refit_above(entries, middle, changed);
    else if (changed > middle)
        refit_above(entries + middle + 1, count - middle - 1, changed - middle - 1);
    fit_root(entries, count);
}

void box_tree_set_hidden(box_tree *tree, size_t entry, bool is_hidden)
{
    tree->items[entry].is_hidden = is_hidden;
    refit_above(tree->items, tree->count, entry);
}

static void find(const box_entry *entries, size_t count, nav_box box, const nav_vec3 *origin,
                 index_list *found)
{
    if (count == 0)
        return;
    size_t middle = count / 2;
    const box_entry *root = &entries[middle];
    if (!boxes_touch(root->around, box) || (origin && box_holds(root->shared, *origin)))
        return;
    if (!root->is_hidden && boxes_touch(root->box, box) &&
        !(origin && box_holds(root->box, *origin)))
        *LIST_ADD(found) = root->item;
    find(entries, middle, box, origin, found);
    find(root + 1, count - middle - 1, box, origin, found);
}

void box_tree_find(const box_tree *tree, nav_box box, index_list *found)
{
    found->count = 0;
    find(tree->items, tree->count, box, NULL, found);
}

void box_tree_find_new(const box_tree *tree, nav_box box, const nav_vec3 *origin, index_list *found)
{
    find(tree->items, tree->count, box, origin, found);
}
