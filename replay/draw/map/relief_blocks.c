#include "replay/base/map.h"
#include "replay/draw/look.h"
#include "replay/draw/map/relief.h"

#include <stdlib.h>

static const double CRAWL_HEIGHT = 0.55; /* of the cut over a place, which nothing can be under */

typedef struct {
    int32_t low, high;
} height_range;

/* The heights that sections span, by where they stand; so that empty sky is never searched. */
typedef struct {
    XXH128_hash_t key;
    height_range value;
} section_stack;

typedef struct {
    relief *out;
    const nav_world *world;
    block_look *looks;
    section_stack *stacks;
} surveyor;

static XXH128_hash_t stack_key(nav_cell cell)
{
    return point_key((nav_vec3){cell.x & -NAV_SECTION_SIZE, 0, cell.z & -NAV_SECTION_SIZE});
}

static void find_stacks(surveyor *self)
{
    hmdefault(self->stacks, ((height_range){NAV_HEIGHT_LIMIT, -NAV_HEIGHT_LIMIT}));
    for (uint32_t i = 0; i < nav_world_section_count(self->world); i++) {
        nav_cell origin = nav_world_section_origin(self->world, i);
        XXH128_hash_t key = stack_key(origin);
        height_range range = hmget(self->stacks, key);
        int32_t top = origin.y + NAV_SECTION_SIZE - 1;
        range.low = origin.y < range.low ? origin.y : range.low;
        range.high = top > range.high ? top : range.high;
        hmput(self->stacks, key, range);
    }
}

static const block_look *look_at(const surveyor *self, nav_cell cell)
{
    return &self->looks[nav_world_block_at(self->world, cell)];
}

/* Whatever of the box is higher than what the pixels show so far. */
static void draw_box(relief *out, rectangle area, nav_box box, color own, double ceiling)
{
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++) {
            int at = y * out->image.width + x;
            if (-box.max.y < out->image.depths[at] &&
                box_holds(box, vec3_raised(relief_point(out, x, y), box.max.y)))
                relief_set(out, at, own, box.max.y,
                           box.max.y > ceiling ? TAG_SOLID : TAG_UNREACHED);
        }
}

/* Grass and vines would only speckle the ground. */
static void draw_block(const surveyor *self, rectangle area, nav_cell cell, double ceiling)
{
    const block_look *look = look_at(self, cell);
    bool is_drawn =
        look->form == FORM_BOXES || look->pattern == PATTERN_LADDER || look->pattern == PATTERN_WEB;
    for (uint32_t i = 0; is_drawn && i < look->box_count; i++) {
        nav_box box = box_moved(look_box(look, i, cell), cell_corner(cell));
        if (box.min.y < ceiling)
            draw_box(self->out, area, box, look->top_color, ceiling);
    }
}

/* The deeper it is, the less of the bed shows. */
static void draw_water(relief *out, rectangle area, color water, double surface)
{
    for (int y = area.y; y < area.y + area.height; y++)
        for (int at = y * out->image.width + area.x, end = at + area.width; at < end; at++) {
            double depth = surface + out->image.depths[at];
            if (depth > 0)
                relief_set(
                    out, at,
                    color_mix(out->image.pixels[at], water, color_share(1 - 1 / (2 + depth))),
                    surface, TAG_UNREACHED);
        }
}

/* From the sky, a hill that the cut goes through keeps its top. */
static nav_cell top_of_solid(const surveyor *self, nav_cell cell)
{
    while (look_at(self, cell)->fills_cell &&
           look_at(self, (nav_cell){cell.x, cell.y + 1, cell.z})->fills_cell)
        cell.y++;
    return cell;
}

static double ceiling_over(const slice *storey, nav_vec3 point)
{
    size_t index = columns_index(storey->columns, point);
    bool is_exact = storey->columns->side == 1 && !isnan(storey->floors[index]);
    return is_exact ? storey->floors[index] + CRAWL_HEIGHT : storey->ceilings[index];
}

/* `area` is the pixels of one column of blocks. */
static void survey_column(surveyor *self, rectangle area)
{
    relief *out = self->out;
    nav_vec3 point = relief_point(out, area.x, area.y);
    nav_cell cell = nav_cell_at(point);
    XXH128_hash_t key = stack_key(cell);
    height_range range = hmget(self->stacks, key);
    double ceiling =
        ceiling_over(out->storey, vec3_add(cell_corner(cell), (nav_vec3){0.5, 0, 0.5}));
    cell.y = (int32_t)fmin(ceil(ceiling) - 1, range.high);
    if (out->storey->is_top && cell.y + 1 > ceiling && look_at(self, cell)->fills_cell) {
        nav_cell top = top_of_solid(self, cell);
        draw_box(out, area, box_of_cells(cell, top), look_at(self, top)->top_color, ceiling);
        return;
    }
    const block_look *water = NULL;
    double surface = 0;
    for (; cell.y >= range.low; cell.y--) {
        const block_look *look = look_at(self, cell);
        if (look->wet && !water) {
            water = look;
            surface = cell.y + look->water_height;
        }
        if (look->form != FORM_NOTHING)
            draw_block(self, area, cell, ceiling);
        if (look->fills_cell)
            break;
    }
    if (water)
        draw_water(out, area, water->water_color, surface);
}

/* How many pixels from this one, going east or else south, are in the same column. */
static int run_length(const relief *out, int x, int y, bool eastward)
{
    nav_vec3 first = relief_point(out, x, y);
    int length = 1, room = eastward ? out->image.width - x : out->image.height - y;
    while (length < room && (eastward ? relief_point(out, x + length, y).x < floor(first.x) + 1
                                      : relief_point(out, x, y + length).z < floor(first.z) + 1))
        length++;
    return length;
}

void relief_survey_blocks(relief *self, const nav_world *world)
{
    surveyor work = {self, world, looks_of_palette(world), NULL};
    find_stacks(&work);
    for (rectangle area = {0}; area.y < self->image.height; area.y += area.height) {
        area.height = run_length(self, 0, area.y, false);
        for (area.x = 0; area.x < self->image.width; area.x += area.width) {
            area.width = run_length(self, area.x, area.y, true);
            survey_column(&work, area);
        }
    }
    hmfree(work.stacks);
    free(work.looks);
}
