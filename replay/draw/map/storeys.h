/* Which part of a level a map shows, and the heights at which it is sliced to show what is hidden.
 */
#ifndef REPLAY_DRAW_MAP_STOREYS_H
#define REPLAY_DRAW_MAP_STOREYS_H

#include "replay/draw/map/columns.h"

enum { STOREY_LIMIT = 6 };

/* In each column, the highest place that is not above `level`. */
typedef struct {
    double level;
    nav_box frame; /* that of the whole map, or the part in which it shows something new */
} storey_view;

typedef struct {
    place_columns columns;
    storey_view items[STOREY_LIMIT]; /* rising; the last is the whole map, seen from the sky */
    size_t count;
} storey_list;

storey_list storeys_choose(const level_map *map);
void storeys_free(storey_list *self);

/* The level up to which lower storeys show all that this one does. */
double storey_base(const storey_list *self, size_t index);

bool storey_is_cropped(const storey_list *self, size_t index);
bool storey_shows(const storey_list *self, size_t index, nav_vec3 place);

/* The lowest that shows the place. If none does, the one that has least over it. */
size_t storey_of(const storey_list *self, nav_vec3 place);

#endif
