/* A run's dealings with outside pathfinders: their misbehaviour, and their recorded answers. */
#include "sim/outside/seat.h"
#include "sim/outside/transcript.h"
#include "sim/run/state.h"

#include <stdlib.h>

bool outside_begin(run *self)
{
    outside_clear_trouble();
    if (!pathfinders_open_for(self->source, &self->why))
        return false;
    if (self->records)
        transcript_begin(self->source, &self->answers);
    return true;
}

void outside_watch(run *self)
{
    /* What the check has already found is a failure and no error, and leaves nobody to ask. */
    const trouble *met = outside_trouble();
    if (met && !self->broken && self->checked.kind != FINDING_CRASH) {
        self->broken = true;
        problem_set(&self->why, "at %g s, %s", run_time(self), met->what.text);
    }
    outside_record(self);
}

void outside_record(run *self)
{
    if (self->recorder && self->answers.size > 0) {
        recorder_answers(self->recorder, self->answers.bytes, self->answers.size);
        self->answers.size = 0;
    }
}

void outside_end(run *self)
{
    transcript_end(&self->answers);
    free(self->answers.bytes);
}
