/* A level from above, with numbered spots on it. Where the ground overlaps, each storey has a panel
 * of its own. */
#ifndef REPLAY_DRAW_LEVEL_MAP_H
#define REPLAY_DRAW_LEVEL_MAP_H

#include "nav/nav.h"
#include "replay/base/text.h"

/* Positions of feet. */
typedef struct {
    const nav_vec3 *items;
    size_t count;
} map_places;

typedef struct {
    const char *kind; /* "trap"; each has a colour and a shape in the legend */
    nav_vec3 at;
    map_places places;
    bool is_accepted; /* it is drawn faintly */
} map_spot;

/* It borrows all that it points to. */
typedef struct {
    const nav_world *world;
    const char *title, *caption;
    map_places ground; /* where the body was; there may be millions */
    double spacing;    /* between those */
    map_places starts;
    const map_spot *spots; /* numbered from 1, in this order */
    size_t spot_count;
} level_map;

/* Appends the picture. */
void level_map_encode_png(const level_map *map, text *out);

#endif
