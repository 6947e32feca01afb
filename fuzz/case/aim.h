/* Where a change to a scene is likely to matter: on the way that its trip takes. */
#ifndef FUZZ_CASE_AIM_H
#define FUZZ_CASE_AIM_H

#include "fuzz/case/scene.h"

typedef struct {
    nav_vec3 at;
    double seconds; /* into the trip */
} milestone;

/* Never empty. Release with free(way.items). */
typedef LIST(milestone) aimed_way;

/* As far as `full` gets, whatever is on trial, so that a case means the same to every model. */
aimed_way aim_at_trip(const scene *in);

/* `share` is of the way, out of 256. */
static inline milestone aim_along(const aimed_way *way, uint8_t share)
{
    return way->items[way->count * share / 256];
}

/* Appends the fills of an edit near `place`, which `variety` chooses: a wall, a hole, an opening, a
 * floor, or some block of the palette. There may be none. Not for surfaces. */
void aim_edit(const scene *in, scene_edits *so_far, nav_vec3 place, uint64_t variety,
              scenario_fills *fills);

/* Gives `changes` the `fill` events, or the obstacles, under which a reachability or a
 * physics check asks again. Many cases have none. */
void aim_changes(const scene *in, scenario *changes);

#endif
