#include "fuzz/case/plans.h"

#include <stdlib.h>

enum { WALL_HEIGHT = 4 };

typedef struct {
    block_box *made;
    const palette *palette;
    nav_random random;
    nav_cell last;
    int32_t feet; /* the level over the ground */
} plot;

static int32_t below(plot *self, int32_t bound)
{
    return (int32_t)nav_random_below(&self->random, (uint32_t)bound);
}

static void fill(plot *self, nav_cell from, nav_cell to, material with)
{
    block_box_fill(self->made, span_shared(span_between(from, to), (cell_span){.max = self->last}),
                   with);
}

static void raise_wall(plot *self, int32_t x, int32_t z, int32_t to_x, int32_t to_z, material of)
{
    fill(self, (nav_cell){x, self->feet, z}, (nav_cell){to_x, self->feet + WALL_HEIGHT - 1, to_z},
         of);
}

/* Pillars, and patches that hurt or slow. They are too sparse to close the way. */
static void build_field(plot *self)
{
    int32_t count = (self->last.x + 1) * self->last.z / (20 << below(self, 4));
    bool is_plain = below(self, 2);
    while (count-- > 0) {
        nav_cell at = {.x = below(self, self->last.x + 1)};
        at.z = below(self, self->last.z + 1);
        int32_t more = below(self, self->last.z > 4 ? 3 : 1);
        if (is_plain || below(self, 2)) {
            raise_wall(self, at.x, at.z, at.x + more, at.z, self->palette->solid);
            continue;
        }
        nuisance patch = palette_nuisance(self->palette, &self->random);
        at.y = self->feet > 0 ? self->feet - patch.is_ground : 0;
        fill(self, at, (nav_cell){at.x + more, at.y, at.z + more}, patch.material);
    }
}

/* Cups that open toward the start, so that a search fills each before it goes round. */
static void build_pockets(plot *self)
{
    int32_t count = 1 + below(self, 3), pitch = self->last.x * 3 / 4 / count;
    int32_t near = self->last.z >= 4, far = self->last.z - 1;
    for (int32_t i = 1; i <= count && far >= 0; i++) {
        int32_t back = i * pitch, mouth = back - pitch * 2 / 3;
        raise_wall(self, back, near, back, far, self->palette->solid);
        if (far > 0)
            raise_wall(self, mouth, far, back, far, self->palette->solid);
        if (near)
            raise_wall(self, mouth, near, back, near, self->palette->solid);
    }
}

/* Flooded, under rock, with steps up to a shaft at each end and pockets of air on the way. */
static void build_tunnel(plot *self, int32_t first, int32_t last)
{
    material rock = self->palette->solid;
    int32_t z = self->last.z > 0;
    for (int32_t step = 0; step < 2; step++)
        fill(self, (nav_cell){first + step, 1, 0}, (nav_cell){last - step, 1 + step, self->last.z},
             rock);
    fill(self, (nav_cell){first + 3, 1, 0}, (nav_cell){last - 3, self->last.y, self->last.z}, rock);
    fill(self, (nav_cell){first + 2, 1, z}, (nav_cell){last - 2, 2, z}, self->palette->water);
    int32_t pitch = 8 + below(self, 24);
    for (int32_t x = first + pitch; x < last - 4; x += pitch / 2 + below(self, pitch))
        fill(self, (nav_cell){x, 3, z}, (nav_cell){x, 3, z}, 0);
}

/* ---- Mazes, of which rooms are a coarse kind ------------------------------------------------- */

typedef struct {
    int32_t pitch, columns, rows; /* the last room of each row and column takes what is over */
    bool has_doors;
} lattice;

static void hang_door(plot *self, nav_cell at, bool faces_east)
{
    block_state door = palette_named("oak_door");
    block_set_property(&door, "facing", faces_east ? "east" : "south");
    fill(self, at, at, (material)door);
    block_set_property(&door, "half", "upper");
    at.y++;
    fill(self, at, at, (material)door);
}

/* Through the wall between two rooms that are side by side. */
static void open_between(plot *self, lattice rooms, int32_t one, int32_t other)
{
    int32_t first = one < other ? one : other, inside = rooms.pitch - 1;
    bool faces_east = one / rooms.columns == other / rooms.columns;
    int32_t x = first % rooms.columns * rooms.pitch, z = first / rooms.columns * rooms.pitch;
    int32_t breadth = faces_east && self->last.z < inside ? self->last.z + 1 : inside;
    int32_t offset = rooms.has_doors ? below(self, breadth) : 0;
    int32_t more = rooms.has_doors ? 0 : inside - 1;
    x += faces_east ? inside : offset;
    z += faces_east ? offset : inside;
    raise_wall(self, x, z, faces_east ? x : x + more, faces_east ? z + more : z, 0);
    if (rooms.has_doors && self->palette->kind == NAV_WORLD_BLOCKS && below(self, 2))
        hang_door(self, (nav_cell){x, self->feet, z}, faces_east);
}

/* One of the rooms beside `room` that has not been entered, or -1. */
static int32_t any_new_room(plot *self, lattice rooms, const bool *entered, int32_t room)
{
    static const int32_t steps[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    int32_t found[4], count = 0;
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        int32_t x = room % rooms.columns + steps[i][0], z = room / rooms.columns + steps[i][1];
        if (x >= 0 && x < rooms.columns && z >= 0 && z < rooms.rows &&
            !entered[z * rooms.columns + x])
            found[count++] = z * rooms.columns + x;
    }
    return count ? found[below(self, count)] : -1;
}

/* A random depth-first walk joins all the rooms, and a few more openings give a choice of ways. */
static void join_rooms(plot *self, lattice rooms)
{
    int32_t count = rooms.columns * rooms.rows, depth = 1;
    bool *entered = allocate((size_t)count, sizeof *entered);
    int32_t *trail = allocate((size_t)count, sizeof *trail);
    for (entered[0] = true; depth > 0;) {
        int32_t next = any_new_room(self, rooms, entered, trail[depth - 1]);
        if (next < 0) {
            depth--;
            continue;
        }
        open_between(self, rooms, trail[depth - 1], next);
        entered[next] = true;
        trail[depth++] = next;
    }
    for (int32_t extra = below(self, 1 + count / 4); extra > 0; extra--) {
        int32_t room = below(self, count);
        if ((room + 1) % rooms.columns != 0)
            open_between(self, rooms, room, room + 1);
    }
    free(entered);
    free(trail);
}

static void build_rooms(plot *self, int32_t pitch, bool has_doors)
{
    lattice rooms = {pitch, (self->last.x + 2) / pitch, (self->last.z + 2) / pitch, has_doors};
    rooms.rows += rooms.rows == 0;
    for (int32_t x = pitch - 1; x < (rooms.columns - 1) * pitch; x += pitch)
        raise_wall(self, x, 0, x, self->last.z, self->palette->solid);
    for (int32_t z = pitch - 1; z < (rooms.rows - 1) * pitch; z += pitch)
        raise_wall(self, 0, z, self->last.x, z, self->palette->solid);
    join_rooms(self, rooms);
}

void plan_build(layout_plan plan, const palette *from, const fuzz_case *source, cell_span span,
                block_box *made)
{
    plot self = {made, from, {source->header.choice}, span.max, from->kind != NAV_WORLD_GRID};
    if (self.feet > 0)
        fill(&self, span.min, (nav_cell){span.max.x, 0, span.max.z}, from->solid);
    if (plan == PLAN_TUNNEL && from->kind == NAV_WORLD_BLOCKS)
        build_tunnel(&self, source->header.size.x + 1, span.max.x - source->header.size.x - 1);
    else if (plan == PLAN_FIELD || plan == PLAN_TUNNEL)
        build_field(&self);
    else if (plan == PLAN_POCKETS)
        build_pockets(&self);
    else if (plan == PLAN_MAZE)
        build_rooms(&self, 2 + below(&self, 3), false);
    else
        build_rooms(&self, 5 + below(&self, 5), true);

    voxel size = source->header.size;
    for (int corner = 0; corner < 4; corner++) {
        int32_t x = corner & 1 ? span.max.x - size.x : 0, z = corner & 2 ? span.max.z - size.z : 0;
        raise_wall(&self, x, z, x + size.x, z + size.z, 0);
    }
}
