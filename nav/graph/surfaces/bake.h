/* The parts of the bake. As a scanline goes over the level, the body is stood on each storey of
 * each column (column.c), and each row is joined to the one before (connections.c). Last come the
 * ways that lie between the columns (passages.c). */
#ifndef NAV_GRAPH_SURFACES_BAKE_H
#define NAV_GRAPH_SURFACES_BAKE_H

#include "nav/graph/surfaces/scanline.h"
#include "nav/world/bake_points.h"

enum { NO_COLUMN = INT32_MAX };

/* A place where the body stands, and what is known of its surroundings, which spares most
 * connections a walk. */
typedef struct {
    const convex_shape *shape; /* under its centre; NULL if that is not walkable */
    capsule_support support;
    double ground, feet; /* the heights of that, and of the body at rest */
    double highest;      /* of all that is under its box */

    /* The highest that its feet could be lifted, up to a step. -INFINITY if it has no `shape`, or
     * stands within a step over something that is never ground. */
    double ceiling;
    int32_t column;
    uint32_t point;
} bake_sample;

/* Those of a row, in the order of their points. After the last is one in NO_COLUMN. */
typedef ARRAY(bake_sample) sample_list;

/* Appends to `row` the samples of the scanline's column, lowest first. */
nav_error bake_sample_column(shared_bake *bake, scanline *scan, sample_list *row);

/* Joins the points of a row to one another and to those of the next, which the scanline has just
 * been along. It marks as open each square that may be. */
void bake_connect_row(shared_bake *bake, const scanline *scan, const sample_list *row,
                      const sample_list *next);

/* Once all are connected, keeps as open the squares that have all six of their connections. */
void bake_confirm_open_squares(shared_bake *bake);

/* Adds points in the doorways and corridors that fit the body, and that the samples miss. */
nav_error bake_add_passages(shared_bake *bake, const nav_world *world);

/* Quick proofs, false when in doubt, about a walk between the scanline's row and the last. Ground
 * that is below `lowest` counts as a gap. */

/* That the shape under `from` and that under `to` leave no crack for the probe. */
bool prove_no_crack(const scanline *scan, const convex_shape *first, const convex_shape *last,
                    nav_vec3 from, nav_vec3 to, double lowest);

/* That a box which rests at both places can walk between them, there and back, since the ground is
 * unbroken, all within one step, and has headroom. `near` may be NULL. */
bool prove_walk(const scanline *scan, const shape_cache *near, box_width width, nav_vec3 from,
                nav_vec3 to, double lowest);

typedef struct {
    nav_vec3 feet;
    capsule_support support;
} resting_place;

/* That a capsule rolls between two places, there and back. It goes no more than `rise` above the
 * straight way. */
bool prove_roll(const surface_walker *body, resting_place from, resting_place to, double *rise);

#endif
