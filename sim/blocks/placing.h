/* What a placed block becomes, and whether it can go there. */
#ifndef SIM_BLOCKS_PLACING_H
#define SIM_BLOCKS_PLACING_H

#include "sim/blocks/draft.h"
#include "sim/blocks/rules.h"

/* A door, a bed or a tall plant has two parts. */
typedef struct {
    size_t count;
    struct {
        nav_cell cell;
        const block_facts *block;
    } parts[2];
} placement;

/* Of the state that is asked for, it keeps what a player chooses by looking, such as the facing.
 * The refusal is REFUSAL_OCCUPIED or REFUSAL_NO_SUPPORT. */
refusal placement_at(block_draft *blocks, nav_cell cell, block_state asked, placement *made);

/* Whether its collision boxes overlap a body's box. */
bool placement_meets(const placement *made, const nav_world *world, nav_box body);

/* Whether there is something to click, so that a block goes into the cell. */
refusal find_face(block_draft *blocks, nav_vec3 eye, nav_cell cell, bool is_sneaking);

#endif
