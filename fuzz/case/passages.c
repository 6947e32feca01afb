#include "fuzz/case/passages.h"

#include "fuzz/case/body.h"
#include "fuzz/case/shapes.h"

#include <math.h>
#include <stdlib.h>

enum { WALL_HEIGHT = 3 };

/* Its cells are those of the body's centre, round which `reach` more are cleared each way. One
 * random draw to a statement, since C does not fix the order of arguments. */
typedef struct {
    const subject *subject;
    nav_random *random;
    fuzz_case *target;
    int32_t reach, feet;
    int32_t row; /* of the corridor, which runs along x */
    LIST(voxel) open;
} digger;

static int32_t below(const digger *self, int32_t bound)
{
    return (int32_t)nav_random_below(self->random, (uint32_t)bound);
}

static int32_t reach_of_body(const subject *of, const fuzz_case *source)
{
    scenario_body body = case_body(of, source);
    double radius = fmax(body.radius, body.radius_z), cell = 1;
    if (source->kind == NAV_WORLD_SURFACES) {
        scenario level = shapes_describe(of, source);
        radius = scenario_body_to_nav(&level, level.check.body).radius;
        cell = shapes_locate(of, source, (nav_cell){1, 0, 0}).x -
               shapes_locate(of, source, (nav_cell){0}).x;
        scenario_free(&level);
    }
    return (int32_t)fmax(0, ceil(radius / cell - 0.5));
}

/* What would break through the edge of the case is left out. */
static void dig(digger *self, int32_t x, int32_t z, int32_t length, int32_t breadth)
{
    voxel size = self->target->header.size;
    int32_t reach = self->reach;
    for (int32_t i = 0; i < length * breadth; i++) {
        nav_cell at = {x + i % length, self->feet, z + i / length};
        if (at.x < reach || at.z < reach || at.x + reach >= size.x || at.z + reach >= size.z)
            continue;
        case_fill(self->target, (nav_cell){at.x - reach, 0, at.z - reach},
                  (nav_cell){at.x + reach, 0, at.z + reach}, self->subject->palette.solid);
        case_fill(self->target, (nav_cell){at.x - reach, at.y, at.z - reach},
                  (nav_cell){at.x + reach, size.y, at.z + reach}, 0);
        *LIST_ADD(&self->open) = case_voxel(self->target, at);
    }
}

/* Two rooms that nearly meet leave a doorway. */
static void dig_beside_corridor(digger *self)
{
    voxel size = self->target->header.size;
    int32_t width = 2 * self->reach + 1, x = below(self, size.x), shape = below(self, 6);
    int32_t length = shape < 3 ? 1 : 1 + width + below(self, 2);
    int32_t depth = shape < 2 ? width : width + below(self, 3);
    if (shape == 3) /* a room at one end */
        x = below(self, 2) ? self->reach : size.x - self->reach - length;
    int32_t z = below(self, 2) ? self->row : self->row - depth;
    if (shape < 5) {
        dig(self, x, z, length, depth + 1);
        return;
    }
    dig(self, x, z, 1, depth + 1); /* a way round */
    dig(self, x + length, z, 1, depth + 1);
    dig(self, x, z == self->row ? z + depth : z, length, 1);
}

static voxel any_open_voxel(const digger *self)
{
    return self->open.count ? self->open.items[below(self, (int32_t)self->open.count)] : (voxel){0};
}

void passages_build(const subject *of, nav_random *random, fuzz_case *changed)
{
    digger self = {of, random, changed, reach_of_body(of, changed),
                   .feet = changed->kind != NAV_WORLD_GRID};
    int32_t width = 2 * self.reach + 1;
    nav_cell size = {.y = self.feet + WALL_HEIGHT + 1};
    size.x = 3 * width + 1 + below(&self, 9);
    size.z = 2 * width + below(&self, 4);
    case_resize(changed, size);
    size = voxel_cell(changed->header.size);

    /* Off a grid, half are causeways, with a void in place of walls. */
    case_fill(changed, (nav_cell){0}, size, 0);
    if (!self.feet || below(&self, 2))
        case_fill(changed, (nav_cell){0}, (nav_cell){size.x, WALL_HEIGHT, size.z},
                  of->palette.solid);
    self.row = self.reach + below(&self, (int32_t)fmax(1, size.z - 2 * self.reach));
    dig(&self, 0, self.row, size.x, 1);
    for (int32_t count = 1 + below(&self, 3); count > 0; count--)
        dig_beside_corridor(&self);

    case_header *header = &changed->header;
    header->from = any_open_voxel(&self);
    header->to = any_open_voxel(&self);
    for (size_t i = 0; i < header->element_count; i++) {
        header->elements[i].at = any_open_voxel(&self);
        header->elements[i].to = any_open_voxel(&self);
    }
    free(self.open.items);
}
