/* Finds which of many fixed boxes touch another. */
#ifndef REPLAY_BASE_BOX_TREE_H
#define REPLAY_BASE_BOX_TREE_H

#include "nav/nav.h"
#include "replay/base/memory.h"

typedef struct {
    nav_box box;
    uint32_t item;          /* the caller's own number */
    bool is_hidden;         /* from every search */
    nav_box around, shared; /* private */
} box_entry;

/* Add the entries, and then call box_tree_build, which reorders them. Release it with
 * free(tree.items). */
typedef LIST(box_entry) box_tree;
typedef LIST(uint32_t) index_list;

void box_tree_build(box_tree *tree);

/* `entry` is an index into the built tree. */
void box_tree_set_hidden(box_tree *tree, size_t entry, bool is_hidden);

/* Replaces what `found` holds. The order depends on the entries alone. */
void box_tree_find(const box_tree *tree, nav_box box, index_list *found);

/* Adds to `found`, and leaves out the boxes that hold `origin`, unless that is NULL. */
void box_tree_find_new(const box_tree *tree, nav_box box, const nav_vec3 *origin,
                       index_list *found);

#endif
