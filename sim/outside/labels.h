/* The names that an adapter gives to the moves of its routes. */
#ifndef SIM_OUTSIDE_LABELS_H
#define SIM_OUTSIDE_LABELS_H

#include "nav/nav.h"
#include "replay/base/memory.h"

enum { MOVE_LABEL_LIMIT = 64 };

/* Empty for none. It is the user's own text, and may hold any character. */
typedef struct {
    char text[MOVE_LABEL_LIMIT + 1];
} move_label;

typedef struct {
    nav_vec3 from, to;
    bool acts;
    move_label label;
} labelled_move;

/* The oldest first. Ready when zeroed; release with free(items). */
typedef LIST(labelled_move) labelled_moves;

/* `labels` has one for each point. The oldest routes are forgotten in time. */
void labels_add_route(labelled_moves *self, nav_vec3 from, nav_way way, const move_label *labels);

/* Of the latest move to `to` that began nearest to `from`. If the two are the same place, it is an
 * action that is meant, and the move is the one that acts there. */
move_label labels_find(const labelled_moves *self, nav_vec3 from, nav_vec3 to);

#endif
