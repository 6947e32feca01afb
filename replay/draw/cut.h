/* The parts of a block world that are left out of a picture. */
#ifndef REPLAY_DRAW_CUT_H
#define REPLAY_DRAW_CUT_H

#include "nav/nav.h"

/* Cells from `min` up to but not including `max`; so all zero is none. */
typedef struct {
    nav_cell min, max;
} cut_region;

/* All zero cuts nothing. It has no padding, so two may be compared by their bytes. */
typedef struct {
    cut_region slice; /* above the height that the user chose */
    cut_region roof;
    cut_region front;  /* its lowest layer stays as stubs, like the walls on a floor plan */
    cut_region spared; /* from `roof` and `front` */
} world_cut;

#define CUT_STUB_HEIGHT 0.125

typedef enum { CUT_NOT, CUT_TO_STUB, CUT_AWAY } cut_effect;

static inline bool cut_region_holds(const cut_region *region, nav_cell cell)
{
    return cell.y >= region->min.y && cell.y < region->max.y && cell.x >= region->min.x &&
           cell.x < region->max.x && cell.z >= region->min.z && cell.z < region->max.z;
}

/* Only cubes become stubs. A fence or a bush hides little, and tells why a route bends. */
static inline cut_effect cut_effect_on(const world_cut *cut, nav_cell cell, bool is_cube)
{
    if (cut_region_holds(&cut->slice, cell))
        return CUT_AWAY;
    if (cut_region_holds(&cut->spared, cell))
        return CUT_NOT;
    if (cut_region_holds(&cut->roof, cell))
        return CUT_AWAY;
    if (cut_region_holds(&cut->front, cell))
        return cell.y > cut->front.min.y ? CUT_AWAY : is_cube ? CUT_TO_STUB : CUT_NOT;
    return CUT_NOT;
}

#endif
