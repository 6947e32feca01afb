/* Carries out a body's actions on the true world, by the game's rules. */
#ifndef SIM_JUDGE_HANDS_H
#define SIM_JUDGE_HANDS_H

#include "replay/base/memory.h"
#include "sim/blocks/rules.h"

/* What one tick of a body's hands did. */
typedef struct {
    const action_answer *answers;
    size_t answer_count;
    const nav_edit *edits; /* in the order in which they were made, those of falling blocks too */
    size_t edit_count;
} hands_report;

/* One body's inventory, the dig that it is at, and the actions that the world has yet to answer. */
typedef struct hands hands;

/* `def` is copied. The world has rules: see rules_attach. */
hands *hands_create(nav_world *world, const nav_body_def *def);

/* From now on they are judged as a server would judge them: see headless.h. Our follower
 * times its clicks for the usual rules, so only a bot that `steers` has a server's timing too. */
void hands_make_headless(hands *self, bool steers);

void hands_destroy(hands *self);

/* Call it on each tick, before the body steps. The body sneaks if `controls` say so. It edits the
 * world, and counts the body's `vitals.blocks`. `others` are the boxes of all the other bodies,
 * which it reads only if hands_need_bodies. The report lasts until the next call. */
hands_report hands_step(hands *self, nav_body *body, nav_controls controls, const nav_box *others,
                        size_t other_count);
bool hands_need_bodies(const hands *self, nav_controls controls);

/* Whether an answer or a falling block is still to come. */
bool hands_are_waiting(const hands *self);

/* What it has left, in the order of `def`. Some counts may be 0. */
const nav_item *hands_inventory(const hands *self, size_t *count);

#endif
