#include "sim/findings/shrink/passes.h"
#include "sim/import/world_file.h"
#include "sim/scenario/world.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LARGE_SIZE = 1000, EFFORT_LIMIT = 1500000 };

bool scenario_reads_back(const scenario *candidate)
{
    text written = {0};
    scenario_write(candidate, NULL, &written);
    scenario read;
    problem why;
    bool valid = scenario_parse("", written.bytes, written.size, &read, &why);
    scenario_free(&read);
    free(written.bytes);
    return valid;
}

/* In blocks, or in cells of a grid; a shape counts for as many as the ground that it covers. */
static uint64_t size_of(const scenario_world *world)
{
    if (world->kind == NAV_WORLD_GRID && world->rows.count > 0)
        return world->rows.count * strlen(world->rows.items[0]);
    uint64_t size = 0;
    for (size_t i = 0; i < world->fills.count; i++)
        size += span_volume(span_between(world->fills.items[i].from, world->fills.items[i].to));
    for (size_t i = 0; i < world->colliders.count; i++) {
        nav_box box = world->colliders.items[i].box;
        size += 1 + (uint64_t)fmin((box.max.x - box.min.x) * (box.max.z - box.min.z), LARGE_SIZE);
    }
    return size;
}

bool shrinker_goes_on(const shrinker *self)
{
    return self->effort < EFFORT_LIMIT;
}

bool shrinker_try(shrinker *self, scenario candidate)
{
    uint64_t size = size_of(&candidate.world);
    bool is_worth_trying = size < LARGE_SIZE || shrinker_goes_on(self);
    self->effort += size < LARGE_SIZE ? 0 : size;
    problem why;
    bool keep = is_worth_trying && (!self->must_survive || scenario_survives(&candidate, &why)) &&
                self->test.still_fails(self->test.user, &candidate) &&
                scenario_reads_back(&candidate);
    scenario_free(keep ? &self->best : &candidate);
    if (keep)
        self->best = candidate;
    return keep;
}

bool shrink_list(shrinker *self, size_t length, eraser *erase)
{
    size_t left = length;
    for (size_t span = (length + 1) / 2; span > 0; span /= 2)
        for (size_t end = left; end > 0;) {
            size_t count = span < end ? span : end;
            end -= count;
            scenario candidate = scenario_copy(&self->best);
            erase(&candidate, end, count);
            left -= shrinker_try(self, candidate) ? count : 0;
        }
    return left < length;
}

/* Joins the single blocks into boxes again, or draws them into the rows. */
static void tidy_world(shrinker *self)
{
    problem why;
    if (!simulator_load(self->sim, &self->best, &why))
        return;
    nav_box bounds = nav_world_bounds(self->sim->world);
    scenario tidied = scenario_copy(&self->best);
    scenario_world_capture(self->sim->world, nav_cell_at(bounds.min), nav_cell_at(bounds.max),
                           &tidied.world);
    shrinker_try(self, tidied);
}

static void shrink_all(shrinker *self)
{
    static bool (*const passes[])(shrinker *) = {shrink_actors,    shrink_scripts, shrink_trips,
                                                 shrink_slices,    shrink_blocks,  shrink_shapes,
                                                 shrink_materials, shrink_bounds};
    size_t idle = 0;
    self->effort = 0;
    for (size_t i = 0; idle < COUNT_OF(passes); i = (i + 1) % COUNT_OF(passes))
        idle = passes[i](self) ? 0 : idle + 1;
    self->effort = 0;
    tidy_world(self);
}

bool shrink_scenario(scenario *self, shrink_test test, problem *why)
{
    shrinker work = {*self, test, .sim = simulator_create()};
    bool built = simulator_load(work.sim, self, why);
    problem flaw;
    work.must_survive = built && scenario_survives(self, &flaw);
    if (work.must_survive)
        work.foreign = kinds_foreign_to(self);
    if (built && shrink_crop(&work))
        shrink_all(&work);
    else if (built)
        shrink_actors(&work);
    *self = work.best;
    simulator_destroy(work.sim);
    return built;
}

static uint64_t count_terrain(const nav_grid_def *grid)
{
    uint64_t count = 0;
    for (size_t i = 0; i < (size_t)grid->columns * (size_t)grid->rows; i++)
        count += grid->cells[i] != '.';
    return count;
}

uint64_t count_blocks(const nav_world *world)
{
    const nav_surfaces_def *geometry = nav_world_surfaces(world);
    if (geometry)
        return (uint64_t)geometry->collider_count + geometry->triangle_count;
    if (nav_world_grid(world))
        return count_terrain(nav_world_grid(world));
    nav_block_id wall = NAV_AIR;
    for (uint32_t id = 0; id < nav_world_palette_size(world); id++)
        if (strcmp(nav_world_block_def(world, (nav_block_id)id).name, WORLD_UNGENERATED_BLOCK) == 0)
            wall = (nav_block_id)id;

    uint64_t count = 0;
    nav_block_id blocks[NAV_SECTION_CELLS];
    for (uint32_t section = 0; section < nav_world_section_count(world); section++) {
        nav_world_read_section(world, nav_world_section_origin(world, section), blocks);
        for (size_t i = 0; i < NAV_SECTION_CELLS; i++)
            count += blocks[i] != NAV_AIR && blocks[i] != wall;
    }
    return count;
}
