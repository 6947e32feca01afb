#include "replay/viewer/tour.h"

#include <inttypes.h>
#include <stdlib.h>

/* Not the count, since a spot may have no replay. */
static uint32_t last_number(const playlist *stops)
{
    uint32_t last = 0;
    for (size_t i = 0; i < stops->count; i++)
        last = stops->items[i].number > last ? stops->items[i].number : last;
    return last;
}

static void describe_position(tour *self, size_t skipped)
{
    const playlist_entry *stop = &self->stops.items[self->at];
    text words = {0};
    text_printf(&words, "%s %u of %u%s%s", self->is_listed ? "Spot" : "Replay", stop->number,
                last_number(&self->stops), *stop->kind ? ", " : "", stop->kind);
    if (skipped)
        text_printf(&words, " (skipped %zu that would not open)", skipped);
    free(self->position);
    self->position = words.bytes;
}

static bool go_to(tour *self, size_t index, size_t skipped, problem *why)
{
    replay *opened = replay_open(self->stops.items[index].path, why);
    if (!opened)
        return false;
    replay_close(self->recording);
    self->recording = opened;
    self->at = index;
    describe_position(self, skipped);
    return true;
}

bool tour_start(tour *self, const char *folder, uint64_t number, problem *why)
{
    if (self->stops.count == 0)
        return FAIL(why, "%s: %s", folder,
                    self->is_listed ? "the latest run left no spots to show"
                                    : "this folder has no replays, and is no save of the game");
    for (size_t i = 0; i < self->stops.count; i++)
        if (number == 0 || self->stops.items[i].number == number)
            return go_to(self, i, 0, why);
    return FAIL(why, "%s: no replay has the number %" PRIu64 "; the last is %u", folder, number,
                last_number(&self->stops));
}

void tour_step(tour *self, bool forward)
{
    size_t count = self->stops.count;
    problem ignored;
    for (size_t steps = 1; steps < count; steps++)
        if (go_to(self, (self->at + (forward ? steps : count - steps)) % count, steps - 1,
                  &ignored))
            return;
}

void tour_close(tour *self)
{
    replay_close(self->recording);
    playlist_free(&self->stops);
    free(self->position);
    *self = (tour){0};
}
