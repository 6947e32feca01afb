/* The first cut: ever larger boxes around the failure, until one still shows it. */
#include "replay/base/vector.h"
#include "sim/findings/shrink/passes.h"
#include "sim/scenario/world.h"

#include <math.h>
#include <stdlib.h>

enum {
    FIRST_RADIUS = 6,
    LAST_RADIUS = 768,
    MARGIN = 2 /* between a trip's new ends and the edge of the crop */
};

/* Cuts each trip down to the stretch of its route that passes the focus and stays near it. */
static void clip_trips(const shrinker *self, scenario *candidate, nav_box box)
{
    nav_vec3 focus = self->test.focus;
    for (size_t i = 0; i <= candidate->agents.count; i++) {
        trip_ends each;
        if (!trip_of(candidate, i, &each))
            continue;
        scenario_points route = trip_plan(self->sim, candidate, each);
        size_t first = 0;
        for (size_t j = 1; j < route.count; j++)
            if (nav_distance(route.items[j], focus) < nav_distance(route.items[first], focus))
                first = j;
        size_t last = first;
        while (first > 0 && box_holds(box, route.items[first - 1]))
            first--;
        while (last + 1 < route.count && box_holds(box, route.items[last + 1]))
            last++;
        if (first > 0)
            *each.from = route.items[first];
        if (last + 1 < route.count)
            *each.to = route.items[last];
        free(route.items);
    }
}

/* Each run of one letter becomes a fill. */
static void capture_grid(const nav_grid_def *grid, nav_cell min, nav_cell max, scenario *candidate)
{
    scenario_world *world = &candidate->world;
    scenario_fills_free(&world->fills);
    world->fills = (scenario_fills){0};
    free(world->file);
    world->file = NULL;
    world->bounds.given = false;
    for (int32_t z = min.z; z <= max.z; z++) {
        const uint8_t *row = grid->cells + (size_t)z * (size_t)grid->columns;
        for (int32_t x = min.x, end; x <= max.x; x = end + 1) {
            for (end = x; end < max.x && row[end + 1] == row[x];)
                end++;
            const char letter[] = {(char)row[x], '\0'};
            if (row[x] != '.')
                scenario_add_fill(&world->fills, (nav_cell){x, 0, z}, (nav_cell){end, 0, z},
                                  letter);
        }
    }
    grid_resize(world, max.x - min.x + 1, max.z - min.z + 1);
    scenario_shift(candidate, (nav_cell){-min.x, 0, -min.z});
}

static bool try_crop(shrinker *self, nav_box box, bool clips_trips)
{
    const nav_world *world = self->sim->world;
    nav_box bounds = box_grown(nav_world_bounds(world), nav_world_surfaces(world) ? 1 : 0);
    nav_cell min =
        nav_cell_at((nav_vec3){fmax(box.min.x, bounds.min.x), fmax(box.min.y, bounds.min.y),
                               fmax(box.min.z, bounds.min.z)});
    nav_cell max =
        nav_cell_at((nav_vec3){fmin(box.max.x, bounds.max.x - 1), fmin(box.max.y, bounds.max.y),
                               fmin(box.max.z, bounds.max.z - 1)});
    if (min.x > max.x || min.y > max.y || min.z > max.z)
        return false;
    scenario candidate = scenario_copy(&self->best);
    if (clips_trips)
        clip_trips(self, &candidate, box_grown(box, -MARGIN));
    if (nav_world_grid(world))
        capture_grid(nav_world_grid(world), min, max, &candidate);
    else
        scenario_world_capture(world, min, max, &candidate.world);
    settle_world(self, &candidate, false);
    self->effort = 0; /* there are few crops, and without one nothing else can start */
    return shrinker_try(self, candidate);
}

bool shrink_crop(shrinker *self)
{
    nav_vec3 focus = self->test.focus;
    nav_box bounds = nav_world_bounds(self->sim->world);
    bool is_whole = false;
    for (int radius = FIRST_RADIUS; radius <= LAST_RADIUS && !is_whole; radius *= 2) {
        nav_box box = box_grown((nav_box){focus, focus}, radius);
        if (try_crop(self, box, true) || try_crop(self, box, false))
            return true;
        is_whole = box_holds(box, bounds.min) && box_holds(box, bounds.max);
    }
    return !self->best.world.file && try_crop(self, bounds, false);
}
