/* One storey, column by column: what ground it has, and where the world is cut off over that. */
#ifndef REPLAY_DRAW_MAP_SLICE_H
#define REPLAY_DRAW_MAP_SLICE_H

#include "replay/draw/map/storeys.h"
#include "replay/draw/map/symbols.h"

/* What a column or a pixel is. */
enum {
    TAG_UNREACHED,
    TAG_SOLID, /* the cut goes through it */
    TAG_BELOW, /* reached, and shown by a lower storey */
    TAG_REACHED,
    TAG_SPOT /* and twice the index of its kind, and 1 more if it is accepted */
};

typedef struct {
    const place_columns *columns;
    bool is_top;
    uint8_t *tags;
    float *floors;   /* NAN where it has no place */
    float *ceilings; /* a little over the nearest floor; infinite if there is none at all */
    double lowest, highest, mean, deviation; /* of its own floors, within its frame */
} slice;

slice slice_make(const level_map *map, const kind_list *kinds, const storey_list *storeys,
                 size_t index);
void slice_free(slice *self);

#endif
