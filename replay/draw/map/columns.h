/* The places of a map, sorted into upright columns, to tell which lie over which. */
#ifndef REPLAY_DRAW_MAP_COLUMNS_H
#define REPLAY_DRAW_MAP_COLUMNS_H

#include "replay/draw/level_map.h"

typedef struct {
    double x, z; /* of the north-west corner */
    double side; /* of each */
    int across, down;
    size_t count;

    double headroom; /* places with less between them are on one storey, as on a ladder */
    double margin;   /* how far ground goes on past its last place, as it does to a wall */
    float lowest, highest;

    uint32_t *firsts; /* where each column's heights begin, and then where the last's end */
    float *heights;   /* rising within each column */
} place_columns;

/* Of the ground, the starts and the spots within `frame`. */
place_columns columns_make(const level_map *map, nav_box frame);
void columns_free(place_columns *self);

/* The one that holds the point, or else the nearest. */
size_t columns_index(const place_columns *self, nav_vec3 point);
nav_vec3 columns_centre(const place_columns *self, size_t index);

/* The height of the next storey over a place; infinite under the open sky. */
double columns_cover(const place_columns *self, nav_vec3 place);

/* The highest place of a column that is not above `level`, or NAN. */
float columns_floor(const place_columns *self, size_t index, double level);

#endif
