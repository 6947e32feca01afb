/* The colour and the shape that stand for each kind of spot. */
#ifndef REPLAY_DRAW_MAP_SYMBOLS_H
#define REPLAY_DRAW_MAP_SYMBOLS_H

#include "replay/draw/canvas.h"
#include "replay/draw/level_map.h"

typedef enum {
    SHAPE_CIRCLE,
    SHAPE_SQUARE,
    SHAPE_DIAMOND,
    SHAPE_HEXAGON,
    SHAPE_PENTAGON,
    SHAPE_TRIANGLE /* for starts alone */
} symbol_shape;

typedef struct {
    color hue;
    symbol_shape shape;
    bool is_faint;
} symbol;

extern const symbol START_SYMBOL;

enum { KIND_LIMIT = 35 }; /* pairs of a hue and a shape; the last stands for any more as well */

typedef struct {
    const char *name;
    symbol sign;
    size_t count, accepted;
} spot_kind;

/* In the order of their worst spots. */
typedef struct {
    spot_kind items[KIND_LIMIT];
    size_t count;
} kind_list;

kind_list kinds_of(const level_map *map);
size_t kind_index(const kind_list *kinds, const char *name);
symbol symbol_of(const kind_list *kinds, const map_spot *spot);

/* Centred on `area`, and large enough for words that fill that. */
void symbol_draw(canvas *image, symbol sign, rectangle area);

/* For those words. */
color symbol_ink(symbol sign);

#endif
