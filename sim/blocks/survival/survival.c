#include "sim/blocks/survival/survival.h"

#include "replay/base/memory.h"
#include "sim/blocks/survival/flaw.h"

#include <stdlib.h>

static flaw flaw_at(const block_box *blocks, nav_cell cell, const state_facts *block)
{
    block_site site = {blocks, cell, .self = block};
    for (cell_face face = 0; face < FACE_COUNT; face++)
        site.beyond[face] = facts_of(block_box_at(blocks, cell_beyond(cell, face)));
    flaw found = shape_flaw(&site);
    if (!found.reason)
        found = support_flaw(&site);
    return found.reason ? found : fluid_flaw(&site);
}

bool blocks_survive(const block_box *blocks, problem *why)
{
    const uint16_t *next = blocks->states;
    FOR_EACH_CELL (cell, blocks->span) {
        block_state state = *next++;
        if (!state || facts_of(state)->is_inert)
            continue;
        const char *reason = flaw_at(blocks, cell, facts_of(state)).reason;
        if (reason)
            return why && FAIL(why, "the %s at %d,%d,%d %s", block_format(state).text, cell.x,
                               cell.y, cell.z, reason);
    }
    return true;
}

/* ---- Excluding ------------------------------------------------------------------------------- */

static bool is_excluded(const kind_set *excluded, block_state state)
{
    const state_facts *block = facts_of(state);
    return kind_set_has(excluded, block->kind) ||
           (block->traits & NAV_BLOCK_WATER &&
            kind_set_has(excluded, block_kind_of(state_named("water"))));
}

void blocks_exclude(block_box *blocks, cell_span within, const kind_set *excluded)
{
    cell_span span = span_shared(within, blocks->span);
    FOR_EACH_CELL (cell, span) {
        uint16_t *state = &blocks->states[block_box_index(blocks, cell)];
        if (!*state || !is_excluded(excluded, *state))
            continue;
        block_state dried = state_with(*state, "waterlogged", "false");
        *state = (uint16_t)(!is_excluded(excluded, dried) ? dried
                            : block_shape(dried)          ? state_named("stone")
                                                          : 0);
    }
}

/* ---- Settling -------------------------------------------------------------------------------- */

/* Rules can undo each other's work. A cell that has changed this often becomes stone or air, which
 * no rule finds fault with, and changes no more. So settling ends. */
enum { CHANGE_LIMIT = 24 };

typedef struct {
    uint8_t changes : 6;
    bool is_checked : 1; /* since anything near it last changed */
    bool is_needed : 1;  /* it is a remedy, or was given one; no other remedy may take its place */
} cell_history;

typedef struct {
    block_box *blocks;
    settling how;
    cell_history *histories;
    bool has_changed;
    cell_span changed; /* in this sweep */
} settler;

static void put(settler *self, nav_cell cell, block_state state)
{
    size_t index = block_box_index(self->blocks, cell);
    if (++self->histories[index].changes >= CHANGE_LIMIT)
        state = self->how.only_removes ? 0 : state_named("stone");
    self->blocks->states[index] = (uint16_t)state;
    cell_span alone = {cell, cell};
    self->changed = self->has_changed ? span_joined(self->changed, alone) : alone;
    self->has_changed = true;
    cell_span near = span_shared(span_grown(alone, 1), self->blocks->span);
    FOR_EACH_CELL (other, near)
        self->histories[block_box_index(self->blocks, other)].is_checked = false;
}

static bool can_remedy(const settler *self, nav_cell cell, const flaw *found)
{
    if (!found->has_remedy || self->how.only_removes ||
        !span_holds(self->blocks->span, found->at) ||
        is_excluded(self->how.excluded, found->wanted))
        return false;
    size_t index = block_box_index(self->blocks, found->at);
    cell_history history = self->histories[index];
    bool serves_as_well = self->blocks->states[index] == state_named("stone") &&
                          facts_of(found->wanted)->fit->sturdy_faces == ALL_FACES;
    return history.changes < CHANGE_LIMIT &&
           (!history.is_needed || serves_as_well || is_same_cell(found->at, cell));
}

static void mend(settler *self, nav_cell cell, const flaw *found)
{
    cell_history *own = &self->histories[block_box_index(self->blocks, cell)];
    if (can_remedy(self, cell, found)) {
        put(self, found->at, found->wanted);
        own->is_needed = true;
        self->histories[block_box_index(self->blocks, found->at)].is_needed = true;
        return;
    }
    block_state left = is_excluded(self->how.excluded, found->instead) ? 0 : found->instead;
    own->is_needed &= left != 0;
    put(self, cell, left);
}

static void sweep(settler *self, cell_span span)
{
    FOR_EACH_CELL (cell, span) {
        size_t index = block_box_index(self->blocks, cell);
        const uint16_t *state = &self->blocks->states[index];
        while (*state && !self->histories[index].is_checked && !facts_of(*state)->is_inert) {
            flaw found = flaw_at(self->blocks, cell, facts_of(*state));
            self->histories[index].is_checked = true;
            if (found.reason)
                mend(self, cell, &found);
        }
    }
}

void blocks_settle(block_box *blocks, settling how)
{
    settler self = {blocks, how, allocate(span_volume(blocks->span), sizeof(cell_history)),
                    .has_changed = true, .changed = blocks->span};
    if (how.edited) {
        self.changed = span_shared(*how.edited, blocks->span);
        FOR_EACH_CELL (cell, self.changed)
            self.histories[block_box_index(blocks, cell)].is_needed = true;
    }
    while (self.has_changed) {
        self.has_changed = false;
        sweep(&self, span_shared(span_grown(self.changed, 1), blocks->span));
    }
    free(self.histories);
}
