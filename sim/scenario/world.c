#include "sim/scenario/world.h"

#include "replay/base/map.h"
#include "replay/base/vector.h"
#include "sim/blocks/blocks.h"
#include "sim/blocks/rules.h"
#include "sim/import/grid_map.h"
#include "sim/import/world_file.h"
#include "sim/scenario/surfaces.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool apply_fill(const scenario_fill *fill, nav_world *world, problem *why)
{
    nav_error error;
    if (nav_world_kind_of(world) == NAV_WORLD_GRID) {
        error = nav_world_paint(world, fill->from, fill->to, (uint8_t)fill->block[0]);
    } else {
        nav_block_id block;
        if (!block_add_named(world, fill->block, &block, why))
            return false;
        error = nav_world_fill(world, fill->from, fill->to, block);
    }
    if (error == NAV_ERROR_LIMIT)
        return FAIL(why, "the world would pass the limit of %d sections", NAV_SECTION_LIMIT);
    return error == NAV_OK ||
           FAIL(why, "cannot fill with %s: %s", fill->block, nav_error_name(error));
}

nav_box scenario_fill_span(const scenario_fill *fill)
{
    nav_vec3 from = cell_corner(fill->from);
    return box_including((nav_box){from, from}, cell_corner(fill->to));
}

static bool has_block(const nav_world *world, nav_cell at, nav_block_def wanted)
{
    nav_block_def there = nav_world_block_def(world, nav_world_block_at(world, at));
    return strcmp(there.name, wanted.name) == 0 &&
           strcmp(there.state ? there.state : "", wanted.state) == 0;
}

static bool has_letter(const nav_grid_def *grid, nav_cell at, char letter)
{
    return at.x >= 0 && at.z >= 0 && at.x < grid->columns && at.z < grid->rows &&
           grid->cells[(size_t)at.z * (size_t)grid->columns + (size_t)at.x] == (uint8_t)letter;
}

bool scenario_fill_is_there(const scenario_fill *fill, const nav_world *world)
{
    const nav_grid_def *grid = nav_world_grid(world);
    block_state state = 0;
    block_label storage;
    problem why;
    bool is_there = grid || block_parse(fill->block, &state, &why);
    nav_block_def wanted = block_definition(state, &storage);
    nav_box span = scenario_fill_span(fill);
    nav_cell min = nav_cell_at(span.min), max = nav_cell_at(span.max), at;
    for (at.y = min.y; at.y <= max.y && is_there; at.y++)
        for (at.z = min.z; at.z <= max.z && is_there; at.z++)
            for (at.x = min.x; at.x <= max.x && is_there; at.x++)
                is_there =
                    grid ? has_letter(grid, at, fill->block[0]) : has_block(world, at, wanted);
    return is_there;
}

/* Whether `written`, which is in lower case, gives this property a value. */
static bool gives_property(const char *written, const char *property)
{
    size_t length = strlen(property);
    for (const char *at = strchr(written, '['); at; at = strchr(at, ',')) {
        at += 1 + strspn(at + 1, " ");
        if (strncmp(at, property, length) == 0 && (at[length] == '=' || at[length] == ' '))
            return true;
    }
    return false;
}

static bool is_as_written(nav_block_def there, const char *written)
{
    char *spelling =
        text_format(there.state && *there.state ? "%s[%s]" : "%s", there.name, there.state);
    block_state actual, wanted;
    block_label storage;
    problem why;
    bool same = block_parse(spelling, &actual, &why) && block_parse(written, &wanted, &why) &&
                strcmp(there.name, block_definition(wanted, &storage).name) == 0;
    free(spelling);
    const char *property;
    for (uint32_t i = 0; same && (property = block_property_name(wanted, i)); i++)
        same = !gives_property(written, property) ||
               block_has(actual, property, block_property(wanted, property));
    return same;
}

bool scenario_fill_differs(const scenario_fill *fill, const nav_world *world, nav_cell *at)
{
    char *written = copy_text(fill->block);
    for (char *letter = written; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    nav_box span = scenario_fill_span(fill);
    nav_cell min = nav_cell_at(span.min), max = nav_cell_at(span.max), cell;
    int32_t last_seen = -1;
    bool differs = false;
    for (cell.y = min.y; cell.y <= max.y && !differs; cell.y++)
        for (cell.z = min.z; cell.z <= max.z && !differs; cell.z++)
            for (cell.x = min.x; cell.x <= max.x && !differs; cell.x++) {
                nav_block_id id = nav_world_block_at(world, cell);
                differs =
                    id != last_seen && !is_as_written(nav_world_block_def(world, id), written);
                last_seen = id;
                *at = cell;
            }
    free(written);
    return differs;
}

/* With no `seen`, a section counts once for each fill that touches it. It stops past the limit. */
static size_t count_sections(const scenario_fills *fills, index_by_point **seen)
{
    size_t count = 0;
    for (size_t i = 0; i < fills->count && count <= NAV_SECTION_LIMIT; i++) {
        nav_box span = scenario_fill_span(&fills->items[i]);
        nav_cell min = nav_cell_at(vec3_scale(span.min, 1.0 / NAV_SECTION_SIZE));
        nav_cell max = nav_cell_at(vec3_scale(span.max, 1.0 / NAV_SECTION_SIZE)), at;
        for (at.y = min.y; at.y <= max.y; at.y++)
            for (at.z = min.z; at.z <= max.z; at.z++)
                for (at.x = min.x; at.x <= max.x && count <= NAV_SECTION_LIMIT; at.x++) {
                    if (seen)
                        hmput(*seen, point_key(cell_corner(at)), 0);
                    count = seen ? hmlenu(*seen) : count + 1;
                }
    }
    return count;
}

/* Filling would find the same, but only after it had taken gigabytes. */
static bool check_sections(const scenario_fills *fills, problem *why)
{
    if (count_sections(fills, NULL) <= NAV_SECTION_LIMIT)
        return true;
    index_by_point *seen = NULL;
    size_t count = count_sections(fills, &seen);
    hmfree(seen);
    return count <= NAV_SECTION_LIMIT ||
           FAIL(why, "the fills are too large: together they touch over the limit of %d sections",
                NAV_SECTION_LIMIT);
}

bool scenario_fills_apply(const scenario_fills *fills, nav_world *world, problem *why)
{
    if (nav_world_kind_of(world) == NAV_WORLD_BLOCKS && !check_sections(fills, why))
        return false;
    for (size_t i = 0; i < fills->count; i++)
        if (!apply_fill(&fills->items[i], world, why))
            return FAIL_WITHIN(why, "fill[%zu]", i);
    return true;
}

static nav_world *build_blocks(const scenario_world *world, problem *why)
{
    if (!world->file) {
        nav_world *empty = must(nav_world_create_blocks(NULL));
        rules_attach(empty);
        return empty;
    }
    cell_range crop = {world->bounds.min, world->bounds.max};
    loaded_world loaded;
    world_options options = {world->bounds.given ? &crop : NULL, world->stand_ins.items,
                             world->stand_ins.count};
    if (!world_load(world->file, options, &loaded, why))
        return NULL;
    fputs(text_string(&loaded.warnings), stderr);
    free(loaded.warnings.bytes);
    return loaded.world;
}

static nav_grid_def grid_of_rows(const scenario_world *world)
{
    size_t width = world->rows.count ? strlen(world->rows.items[0]) : 0;
    uint8_t *cells = allocate(world->rows.count, width);
    for (size_t row = 0; row < world->rows.count; row++)
        memcpy(cells + row * width, world->rows.items[row], strnlen(world->rows.items[row], width));
    nav_grid_def grid = nav_grid_defaults();
    grid.columns = (int32_t)width;
    grid.rows = (int32_t)world->rows.count;
    grid.cells = cells;
    return grid;
}

static nav_world *build_grid(const scenario_world *world, problem *why)
{
    nav_grid_def grid;
    if (!world->file)
        grid = grid_of_rows(world);
    else if (!grid_map_load(world->file, &grid, why))
        return NULL;
    if (world->bounds.given)
        grid_crop(&grid, (cell_range){world->bounds.min, world->bounds.max});
    for (size_t i = 0; i < world->costs.count; i++)
        grid.costs[(uint8_t)world->costs.items[i].letter[0]] = world->costs.items[i].multiplier;
    grid.diagonals = world->diagonals;
    if (world->step_costs.given) {
        grid.straight_cost = world->step_costs.straight;
        grid.diagonal_cost = world->step_costs.diagonal;
    }
    nav_world *built = nav_world_create_grid(&grid);
    if (!built)
        problem_set(why, "cannot make a grid of %d by %d cells", grid.columns, grid.rows);
    grid_map_free(&grid);
    return built;
}

static bool add_links(const scenario_world *world, nav_world *built, problem *why)
{
    for (size_t i = 0; i < world->links.count; i++) {
        nav_error error = nav_world_add_link(built, &world->links.items[i]);
        if (error != NAV_OK)
            return FAIL(why, "links[%zu]: %s", i, nav_error_name(error));
    }
    return true;
}

nav_world *scenario_world_build(const scenario_world *world, problem *why)
{
    nav_world *built = world->kind == NAV_WORLD_SURFACES ? surfaces_build(world, why)
                       : world->kind == NAV_WORLD_GRID   ? build_grid(world, why)
                                                         : build_blocks(world, why);
    if (built && world->kind == NAV_WORLD_BLOCKS &&
        nav_world_set_physics(built, world->physics.rules) != NAV_OK)
        out_of_memory();
    if (built &&
        !(scenario_fills_apply(&world->fills, built, why) && add_links(world, built, why))) {
        nav_world_destroy(built);
        return NULL;
    }
    return built;
}
