#include "nav/world/own_edits.h"

#include "nav/world/world.h"

#include <string.h>

own_edits own_edits_begin(nav_world *world, const nav_body_def *def)
{
    return (own_edits){
        .world = world, .latency_ticks = def->hands.latency_ticks, .revision = world->revision};
}

static void sort_edits(own_edits *self)
{
    if (self->revision == self->world->revision)
        return;
    nav_box edited = nav_world_edited_since(self->world, self->revision);
    self->has_seen_others |= self->tick > self->settles_by ||
                             !box_holds(self->expected, edited.min) ||
                             !box_holds(self->expected, edited.max);
    self->revision = self->world->revision;
}

nav_action_kind own_edits_look(own_edits *self)
{
    self->tick++;
    sort_edits(self);
    nav_action awaited = self->awaited;
    if (awaited.kind == NAV_ACTION_NONE)
        return NAV_ACTION_NONE;
    nav_block_id now = nav_world_block_at(self->world, awaited.cell);
    if (now != awaited.block || self->tick - self->last_held > self->latency_ticks + 1)
        self->awaited.kind = NAV_ACTION_NONE;
    if (now == awaited.block)
        return NAV_ACTION_NONE;

    /* A door that has swung while it was being dug has only been used. */
    bool is_same_kind = strcmp(nav_world_block_def(self->world, now).name,
                               nav_world_block_def(self->world, awaited.block).name) == 0;
    return is_same_kind ? NAV_ACTION_USE : awaited.kind;
}

static void await(own_edits *self, nav_action action, uint32_t needed_ticks)
{
    if (self->awaited.kind == NAV_ACTION_NONE) {
        self->awaited = action;
        self->awaited.block = nav_world_block_at(self->world, action.cell);
        self->first_held = self->last_held = self->tick;
        self->needed_ticks = needed_ticks;
    } else if (self->awaited.kind == action.kind && self->last_held + 1 == self->tick &&
               memcmp(&self->awaited.cell, &action.cell, sizeof action.cell) == 0) {
        /* A dig slows when the body leaves the ground, and it is done by the slowest reckoning. */
        self->needed_ticks = needed_ticks > self->needed_ticks ? needed_ticks : self->needed_ticks;
        self->last_held += self->tick - self->first_held <= self->needed_ticks;
    }
}

void own_edits_expect(own_edits *self, const nav_body_def *def, const nav_body *body,
                      nav_action action)
{
    const nav_rules *rules = nav_world_rules(self->world);
    if (!rules || action.kind == NAV_ACTION_NONE)
        return;
    nav_outcome outcome =
        rules->foresee(rules->user, self->world, nav_world_blocks(self->world), def, body, action);
    if (!outcome.allowed)
        return;
    nav_box cell = box_of_cell(action.cell);
    self->expected = self->tick < self->settles_by ? box_union(self->expected, cell) : cell;
    for (uint32_t i = 0; i < outcome.edit_count; i++)
        self->expected = box_union(self->expected, box_of_cell(outcome.edits[i].cell));
    uint32_t settles_by = self->tick + self->latency_ticks + outcome.settle_ticks + 1;
    self->settles_by = settles_by > self->settles_by ? settles_by : self->settles_by;
    await(self, action, outcome.ticks);
}
