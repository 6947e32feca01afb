/* What one body's hands do to a world, told apart from what else changes it. libnav sees only the
 * actions and the blocks, so it goes by what the world's rules foresee. */
#ifndef NAV_WORLD_OWN_EDITS_H
#define NAV_WORLD_OWN_EDITS_H

#include "nav/nav.h"

typedef struct {
    bool has_seen_others; /* the world has had an edit that was not its own */

    /* Private: */
    nav_world *world;
    uint32_t latency_ticks, tick;
    uint64_t revision;   /* of the world, when it last looked */
    nav_box expected;    /* encloses the edits that its actions are still to make */
    uint32_t settles_by; /* the last tick on which one may show */

    nav_action awaited; /* the oldest that has yet to show; its `block` is what was there */
    uint32_t first_held, last_held, needed_ticks;
} own_edits;

own_edits own_edits_begin(nav_world *world, const nav_body_def *def);

/* Call it first on each tick. Returns the kind of action that has just had its effect, if any. */
nav_action_kind own_edits_look(own_edits *self);

/* Call it last, with the tick's action. */
void own_edits_expect(own_edits *self, const nav_body_def *def, const nav_body *body,
                      nav_action action);

/* Whether an action that the rules allow is under way, or is waiting for the world's answer. It is
 * false for a tick between one action and the next. */
static inline bool own_edits_are_awaited(const own_edits *self)
{
    return self->awaited.kind != NAV_ACTION_NONE;
}

#endif
