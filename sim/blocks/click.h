/* An action in its two steps: the hand's click, and the world's answer. Foresight and the judge
 * both go through these, which is why they agree. */
#ifndef SIM_BLOCKS_CLICK_H
#define SIM_BLOCKS_CLICK_H

#include "sim/blocks/cascade.h"
#include "sim/blocks/rules.h"

typedef struct {
    nav_action_kind kind;
    nav_cell cell;
    const block_facts *block; /* that is used, dug or placed; NULL if it came to none */
    item_kind item;           /* that is placed */
    nav_vec3 eye;
} click;

/* The hand's part, but for the time that a dig takes. */
refusal click_aim(block_draft *blocks, const nav_body_def *def, const nav_body *body,
                  nav_action action, click *aimed);

/* The world's part, for a click that was not refused. No block is placed in one of `bodies`. It
 * edits the draft, and sets `block` to the state that was placed. */
refusal click_answer(cascade *world, click *aimed, const nav_box *bodies, size_t body_count);

#endif
