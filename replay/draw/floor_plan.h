/* What the renderer works out, once, about each stance of a replay's walkable layer. */
#ifndef REPLAY_DRAW_FLOOR_PLAN_H
#define REPLAY_DRAW_FLOOR_PLAN_H

#include "replay/format/replay.h"

enum { FLOOR_ALL_SIDES = 15 };

typedef struct {
    double slope_x, slope_z; /* of the ground under it */
    uint8_t sides;           /* a bit for each of the four on which it has a neighbour */
    bool on_back;            /* see surfaces_stands_on_back */
} floor_tile;

typedef struct {
    const replay_layer *graph; /* NULL if the replay has none */
    floor_tile *tiles;
    replay_islands islands;
    bool faces_up; /* the triangles are wound in the usual way, so their backs can be told */
} floor_plan;

floor_plan floor_plan_make(const replay *recording);
void floor_plan_free(floor_plan *self);

#endif
