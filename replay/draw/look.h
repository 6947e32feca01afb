/* How a block is drawn, judged from its name, traits and collision boxes alone. */
#ifndef REPLAY_DRAW_LOOK_H
#define REPLAY_DRAW_LOOK_H

#include "replay/draw/camera.h"
#include "replay/draw/pattern.h"

typedef enum {
    FORM_NOTHING,
    FORM_BOXES,
    FORM_SHEETS, /* hung inside `sheet_sides` of the cell: a ladder, a vine */
    FORM_CROSS   /* two upright sheets: a plant, a web, a fire */
} block_form;

typedef struct {
    block_form form;
    color side_color, top_color;
    pattern pattern;
    const nav_box *boxes; /* static or the world's; for a form without boxes, what a click hits */
    uint32_t box_count;
    unsigned sheet_sides; /* a bit for each box_side */
    bool fills_cell;      /* it hides the faces of its neighbours */
    double shift;         /* as in nav_block_def */
    bool wet;
    color water_color;
    double water_height; /* unless there is water above */
} block_look;

block_look look_of(nav_block_def block);

/* One for each block of the palette. The caller frees them. */
block_look *looks_of_palette(const nav_world *world);

/* One of its boxes, relative to the cell, as it stands in that cell. */
nav_box look_box(const block_look *look, uint32_t index, nav_cell cell);

#endif
