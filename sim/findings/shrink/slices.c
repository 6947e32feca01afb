/* Cuts slices out of a block world or a grid, and closes the gap. So a corridor gets shorter and a
 * pool smaller, when taking out blocks would only break them. */
#include "sim/findings/shrink/passes.h"
#include "sim/scenario/move.h"

#include <math.h>
#include <stdlib.h>

/* A failure that needs a long way needs it wherever the slice is cut. */
enum { TRIES_PER_THICKNESS = 12 };

typedef enum { AXIS_X, AXIS_Y, AXIS_Z, AXIS_COUNT } axis;

typedef struct {
    axis across;
    int32_t first, thickness;
} slice;

static int32_t *along(nav_cell *cell, axis which)
{
    return which == AXIS_X ? &cell->x : which == AXIS_Y ? &cell->y : &cell->z;
}

/* What was in the slice goes to the first cell after it. */
static nav_vec3 closed_up(const void *context, nav_vec3 point)
{
    const slice *cut = context;
    double *value = cut->across == AXIS_X ? &point.x : cut->across == AXIS_Y ? &point.y : &point.z;
    *value -= fmin(fmax(floor(*value) - cut->first, 0), cut->thickness);
    return point;
}

static void cut_fills(scenario_fills *fills, slice cut)
{
    for (size_t i = fills->count; i-- > 0;) {
        scenario_fill *fill = &fills->items[i];
        int32_t *end = along(&fill->to, cut.across);
        if (*end < cut.first || *end >= cut.first + cut.thickness)
            continue;
        *end = cut.first - 1;
        if (*along(&fill->from, cut.across) > *end) {
            free(fill->block);
            LIST_ERASE(fills, i, 1);
        }
    }
}

static cell_span extent_of(const scenario_world *world)
{
    if (world->kind == NAV_WORLD_GRID)
        return (cell_span){
            .max = {(int32_t)strlen(world->rows.items[0]) - 1, 0, (int32_t)world->rows.count - 1}};
    cell_span extent = {0};
    for (size_t i = 0; i < world->fills.count; i++) {
        cell_span own = span_between(world->fills.items[i].from, world->fills.items[i].to);
        extent = i ? span_joined(extent, own) : own;
    }
    return extent;
}

static bool try_cut(shrinker *self, slice cut)
{
    scenario candidate = scenario_copy(&self->best);
    cut_fills(&candidate.world.fills, cut);
    scenario_map_points(&candidate, (point_map){closed_up, &cut});
    if (candidate.world.kind == NAV_WORLD_GRID) {
        nav_cell last = extent_of(&candidate.world).max;
        *along(&last, cut.across) -= cut.thickness;
        grid_resize(&candidate.world, last.x + 1, last.z + 1);
    }
    settle_world(self, &candidate, true);
    return shrinker_try(self, candidate);
}

/* From the far end back, so that a cut moves nothing that is yet to be tried. Both ends stay. */
static bool cut_across(shrinker *self, axis across)
{
    cell_span extent = extent_of(&self->best.world);
    int32_t length = *along(&extent.max, across) - *along(&extent.min, across) - 1;
    bool changed = false;
    for (int32_t thickness = (length + 1) / 2; thickness > 0; thickness /= 2) {
        extent = extent_of(&self->best.world);
        slice cut = {across, *along(&extent.max, across) - thickness, thickness};
        for (int misses = 0;
             cut.first > *along(&extent.min, across) && misses < TRIES_PER_THICKNESS;
             cut.first -= thickness) {
            bool is_cut = try_cut(self, cut);
            changed |= is_cut;
            misses += !is_cut;
        }
    }
    return changed;
}

bool shrink_slices(shrinker *self)
{
    bool changed = false;
    for (axis across = AXIS_X; self->best.world.kind != NAV_WORLD_SURFACES && across < AXIS_COUNT;
         across++)
        changed |= cut_across(self, across);
    return changed;
}
