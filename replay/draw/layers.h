/* The table of what is drawn over the world. To add a layer, write its two functions and list it in
 * layers.c: the legend, its key and --layers follow from that. */
#ifndef REPLAY_DRAW_LAYERS_H
#define REPLAY_DRAW_LAYERS_H

#include "replay/draw/render_pass.h"

typedef enum { SWATCH_LINE, SWATCH_DASHES, SWATCH_DOT, SWATCH_SQUARE, SWATCH_DIAMOND } swatch;

typedef struct layer layer;

struct layer {
    const char *name;
    const char *legend; /* unless the replay has a label for it */
    color color;
    swatch swatch;
    bool usual;  /* shown unless the user says otherwise */
    int variant; /* for layers that share their functions */

    /* Whether the replay holds anything for it, at any tick. */
    bool (*has_content)(const scene *source, const layer *self);
    void (*draw)(render_pass *pass, const layer *self);
};

/* From the bottom up. */
extern const layer layer_table[];
extern const size_t layer_count;

const char *layer_legend(const replay *recording, const layer *self);

/* The index of the layer that has this place in the legend, from 0; or -1. */
int32_t layer_in_legend(const scene *source, int place);

/* Reads view_request's `layers`, which may be NULL, into view's. */
bool layers_parse(const char *list, uint32_t *layers, problem *why);

/* Draws the actors and the selected cell as well. */
void layers_draw(render_pass *pass);

#endif
