/* Polygons and lines, in pixels, against the depths of a canvas. It knows nothing of worlds. */
#ifndef REPLAY_DRAW_RASTER_H
#define REPLAY_DRAW_RASTER_H

#include "replay/draw/canvas.h"

/* The centre of the top left pixel is 0.5,0.5. */
typedef struct {
    float x, y, depth;
} screen_point;

/* A point in front of everything, for panels. */
screen_point screen_overlay(double x, double y);

/* A square of brightnesses, in which 0 is a hole. */
typedef struct {
    const uint8_t *texels;
    int side_bits; /* its side is 1 << this */
    int repeats;   /* how many more times it is laid along the first edge */
} texture;

typedef struct {
    color color;
    double transparency; /* 0 is solid, and only then is the depth written */
    texture texture;     /* of solid paint; may be zero */
} paint;

enum { RASTER_CORNER_LIMIT = 16 };

/* A flat convex polygon, wound either way. A texture's origin lies at the first corner, and its
 * edges run from there to the second corner and to the last. */
void raster_polygon(canvas *image, const screen_point *corners, int count, const paint *fill);

/* Whether drawing the polygon would change any pixel. */
bool raster_would_show(const canvas *image, const screen_point *corners, int count);

typedef void pixel_function(void *user, int x, int y, float depth);

/* Calls `visit` for each pixel of the polygon, hidden or not, and draws nothing itself. */
void raster_visit(const canvas *image, const screen_point *corners, int count,
                  pixel_function *visit, void *user);

typedef struct {
    color color;
    double width;
    double opacity;
    double hidden_opacity; /* where something is in front of it */
    double dash;           /* the length of dashes and gaps; 0 for none */
} stroke;

/* Smooth, with round ends, so that a line of no length is a disc. It writes no depth. */
void raster_line(canvas *image, screen_point from, screen_point to, const stroke *pen);

#endif
