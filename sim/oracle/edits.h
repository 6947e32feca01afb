/* A scenario's `fill` events, made one at a time under planners that are in use, with no run. */
#ifndef SIM_ORACLE_EDITS_H
#define SIM_ORACLE_EDITS_H

#include "sim/oracle/trial.h"

/* To begin, set `trial`. */
typedef struct {
    const trial *trial;
    size_t next, made;
    nav_mark mark;    /* of a block world */
    uint8_t *letters; /* of a grid, as it was */
} edit_cursor;

static inline bool edits_are_due(const trial *self)
{
    return self->changes && self->changes->events.count > 0;
}

/* Makes the next, as they are written. False if there is none. */
bool edits_advance(edit_cursor *self);

/* Puts the world back, and gives `found` with how many edits it needs. */
verdict edits_undo(edit_cursor *self, verdict found);

/* Asks in the world as it is, and after each edit that leaves the body its start, until there is a
 * finding. One that needs an edit is about the whole trip. */
typedef verdict trip_question(const trial *self, nav_vec3 from, nav_vec3 to);
verdict edits_judge_each(const trial *self, nav_vec3 from, nav_vec3 to, trip_question *ask);

#endif
