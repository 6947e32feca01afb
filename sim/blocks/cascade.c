#include "sim/blocks/cascade.h"

#include "sim/blocks/fluid.h"
#include "sim/blocks/joins.h"
#include "sim/blocks/support.h"

#include <stdlib.h>

enum { FALL_DELAY_TICKS = 2 };
static const double FALL_GRAVITY = 0.04, FALL_DRAG = 0.98;

void cascade_free(cascade *self)
{
    draft_free(&self->blocks);
    free(self->reactions.items);
    free(self->falling.items);
}

/* ---- Shapes ---------------------------------------------------------------------------------- */

/* The block's state, once it has answered to its neighbours on these faces. */
static block_state reshaped(block_draft *blocks, nav_cell cell, const block_facts *block,
                            unsigned faces)
{
    block_family family = block->nature.family;
    block_state state = block->state, beside[SIDE_COUNT];
    if (family == FAMILY_SCAFFOLDING)
        return scaffolding_shaped(blocks, cell, state);
    if (family < FAMILY_STAIRS)
        return state;
    for (cell_face side = 0; side < SIDE_COUNT; side++) {
        beside[side] = draft_beyond(blocks, cell, side)->state;
        if (faces_have(faces, side) && family >= FAMILY_WOODEN_FENCE)
            state = arm_joined(state, side, beside[side]);
        else if (faces_have(faces, side) && family == FAMILY_CHEST)
            state = chest_parted(state, side, beside[side]);
    }
    if (family == FAMILY_WALL)
        return wall_topped(state, draft_beyond(blocks, cell, FACE_UP)->state);
    return family == FAMILY_STAIRS ? stair_shaped(state, beside) : state;
}

const block_facts *shaped_among(block_draft *blocks, nav_cell cell, const block_facts *block)
{
    return catalog_by_state(&blocks->catalog, reshaped(blocks, cell, block, ALL_FACES));
}

/* ---- One edit -------------------------------------------------------------------------------- */

typedef struct {
    const block_facts *before, *after;
} replacement;

/* `face` is that of the edited cell. */
static bool loses_other_half(const block_facts *neighbour, cell_face face, replacement edit)
{
    return edit.before->fit.other_half == face && edit.after->kind != edit.before->kind &&
           neighbour->kind == edit.before->kind && neighbour->fit.other_half == face_opposite(face);
}

static bool may_rejoin(const block_facts *neighbour, cell_face face, replacement edit)
{
    block_family family = neighbour->nature.family;
    if (face >= FACE_UP)
        return family == FAMILY_WALL && face == FACE_DOWN;
    if (family == FAMILY_STAIRS)
        return edit.before->nature.family == family || edit.after->nature.family == family;
    return family >= FAMILY_CHEST;
}

static bool would_fall(block_draft *blocks, nav_cell cell)
{
    return draft_at(blocks, cell)->nature.habits & HABIT_FALLS &&
           draft_beyond(blocks, cell, FACE_DOWN)->fit.is_replaceable;
}

static void loosen(cascade *self, nav_cell cell)
{
    if (would_fall(&self->blocks, cell))
        *LIST_ADD(&self->falling) = (falling_block){cell, .delay = FALL_DELAY_TICKS};
}

/* A neighbour drops only if this edit leaves it worse held, since worlds have blocks on nothing. */
static void replace(cascade *self, nav_cell cell, const block_facts *block)
{
    block_draft *blocks = &self->blocks;
    replacement edit = {draft_at(blocks, cell), block};
    if (edit.before == edit.after)
        return;
    const block_facts *neighbours[FACE_COUNT];
    unsigned was_held[FACE_COUNT];
    for (cell_face face = 0; face < FACE_COUNT; face++) {
        neighbours[face] = draft_beyond(blocks, cell, face);
        was_held[face] = support_of(blocks, cell_beyond(cell, face), neighbours[face]);
    }
    draft_set(blocks, cell, block);
    for (cell_face face = 0; face < FACE_COUNT; face++) {
        nav_cell beyond = cell_beyond(cell, face);
        unsigned held = support_of(blocks, beyond, neighbours[face]);
        bool drops = (held < was_held[face] && held < HELD_WELL) ||
                     loses_other_half(neighbours[face], face, edit);
        if (drops || (held != was_held[face] && held >= HELD_WELL) ||
            may_rejoin(neighbours[face], face, edit))
            *LIST_ADD(&self->reactions) = (reaction){beyond, face_opposite(face), drops};
    }
    if (!self->lets_fluid_loose)
        self->lets_fluid_loose = find_loose_fluid(blocks, cell, edit.before, &self->fluid);
    if (block->nature.habits & HABIT_FALLS)
        loosen(self, cell);
    if (!edit.before->fit.is_replaceable && neighbours[FACE_UP]->nature.habits & HABIT_FALLS)
        loosen(self, cell_beyond(cell, FACE_UP));
}

static void react(cascade *self, reaction due)
{
    block_draft *blocks = &self->blocks;
    const block_facts *block = draft_at(blocks, due.cell);
    if (is_empty(block))
        return;
    if (due.drops) {
        replace(self, due.cell, remains_of(blocks, due.cell, false));
        return;
    }
    block_state state = reshaped(blocks, due.cell, block, 1u << due.toward);
    if (state != block->state)
        replace(self, due.cell, catalog_by_state(&blocks->catalog, state));
}

void cascade_put(cascade *self, nav_cell cell, const block_facts *block)
{
    replace(self, cell, block);
    for (size_t i = 0; i < self->reactions.count; i++)
        react(self, self->reactions.items[i]);
    self->reactions.count = 0;
}

/* ---- Falling --------------------------------------------------------------------------------- */

/* It breaks if it comes to rest in a cell that is taken, as by a torch or a slab. */
static void land(cascade *self, falling_block fallen, const block_facts *ground)
{
    if (ground->top >= 1 && draft_at(&self->blocks, fallen.cell)->fit.is_replaceable)
        cascade_put(self, fallen.cell, fallen.block);
}

/* False once it is gone. */
static bool fall(cascade *self, falling_block *each)
{
    block_draft *blocks = &self->blocks;
    if (!each->block) {
        if (--each->delay > 0)
            return true;
        if (!would_fall(blocks, each->cell))
            return false;
        each->block = draft_at(blocks, each->cell);
        cascade_put(self, each->cell, remains_of(blocks, each->cell, false));
    }
    each->speed += FALL_GRAVITY;
    each->height -= each->speed;
    each->speed *= FALL_DRAG;
    while (each->height < 0) {
        const block_facts *below = draft_beyond(blocks, each->cell, FACE_DOWN);
        if (below->top > 0) {
            land(self, *each, below);
            return false;
        }
        each->cell.y--;
        each->height++;
    }
    /* A draft may have blocks somewhat below all those of its world. */
    return each->cell.y > nav_world_bounds(blocks->catalog.world).min.y - NAV_SECTION_SIZE;
}

void cascade_tick(cascade *self)
{
    size_t due = self->falling.count, kept = 0;
    for (size_t i = 0; i < self->falling.count; i++) {
        falling_block each = self->falling.items[i];
        if (i >= due || fall(self, &each))
            self->falling.items[kept++] = each;
    }
    self->falling.count = kept;
}

uint32_t cascade_settle(cascade *self)
{
    uint32_t ticks = 0;
    for (; self->falling.count; ticks++)
        cascade_tick(self);
    return ticks;
}
