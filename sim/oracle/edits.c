#include "sim/oracle/edits.h"

#include "sim/scenario/world.h"

#include <stdlib.h>

static size_t area_of(const nav_grid_def *grid)
{
    return (size_t)grid->columns * (size_t)grid->rows;
}

bool edits_advance(edit_cursor *self)
{
    const scenario *changes = self->trial->changes;
    if (!changes)
        return false;
    size_t count = changes->events.count;
    while (self->next < count && changes->events.items[self->next].kind != SCENARIO_EVENT_FILL)
        self->next++;
    if (self->next == count)
        return false;
    nav_world *world = self->trial->world;
    const nav_grid_def *grid = nav_world_grid(world);
    if (self->made == 0 && grid)
        self->letters = copy_bytes(grid->cells, area_of(grid));
    else if (self->made == 0)
        self->mark = nav_world_mark(world);
    self->made++;
    problem why; /* which the scenario's run will meet too, and tell */
    return scenario_fills_apply(&changes->events.items[self->next++].fills, world, &why);
}

static void repaint(nav_world *world, const uint8_t *letters)
{
    const nav_grid_def *grid = nav_world_grid(world);
    for (int32_t i = 0; (size_t)i < area_of(grid); i++) {
        nav_cell cell = {i % grid->columns, 0, i / grid->columns};
        if (grid->cells[i] != letters[i])
            nav_world_paint(world, cell, cell, letters[i]);
    }
}

verdict edits_undo(edit_cursor *self, verdict found)
{
    if (self->made == 0)
        return found;
    if (self->letters)
        repaint(self->trial->world, self->letters);
    else if (nav_world_rewind(self->trial->world, self->mark) != NAV_OK)
        out_of_memory();
    free(self->letters);
    if (found.kind)
        verdict_say(&found, ", after %zu edit%s of the world", self->made,
                    self->made == 1 ? "" : "s");
    return found;
}

verdict edits_judge_each(const trial *self, nav_vec3 from, nav_vec3 to, trip_question *ask)
{
    verdict found = ask(self, from, to);
    edit_cursor edits = {.trial = self};
    while (!found.kind && edits_advance(&edits))
        if (trial_can_start(self, from))
            found = verdict_about(ask(self, from, to), from, to);
    return edits_undo(&edits, found);
}
