/* The game's rules for using, digging and placing blocks. The judge applies them, and planners
 * foresee by them. docs/hands.md gives them in words. */
#ifndef SIM_BLOCKS_RULES_H
#define SIM_BLOCKS_RULES_H

#include "sim/blocks/blocks.h"

/* Why an action was not done. Replays hold these by name. */
typedef enum {
    REFUSAL_NONE,
    REFUSAL_OUT_OF_REACH,
    REFUSAL_OUT_OF_SIGHT,
    REFUSAL_NOTHING_THERE, /* to use or to dig */
    REFUSAL_NO_USE,        /* a hand does nothing to it: stone, or an iron door */
    REFUSAL_SNEAKING,      /* with something in hand, which skips the use */
    REFUSAL_CANNOT_DIG,    /* the agent lacks `can_dig` */
    REFUSAL_UNBREAKABLE,
    REFUSAL_NOT_IN_INVENTORY,
    REFUSAL_OCCUPIED,   /* by a block that cannot be replaced */
    REFUSAL_NO_FACE,    /* to place against */
    REFUSAL_NO_SUPPORT, /* the block would not stay there: a ladder on nothing */
    REFUSAL_BODY_IN_THE_WAY,
    REFUSAL_COUNT
} refusal;

/* "out_of_reach" */
const char *refusal_name(refusal reason);

typedef enum {
    ANSWER_BEGUN, /* a dig that will take more than this tick */
    ANSWER_DONE,
    ANSWER_REFUSED /* once, for as long as a held action meets the same reason */
} answer_kind;

/* What the world says to an action. */
typedef struct {
    answer_kind kind;
    nav_action action; /* its `block` is the one that was used, dug or placed, if any */
    refusal reason;
    bool lets_fluid_loose; /* it was done, and the fluid at `fluid` would now spread */
    nav_cell fluid;
} action_answer;

/* Gives a block world these rules, as its nav_rules. */
void rules_attach(nav_world *world);

/* Why the body could not do this now, were there no body in the way of a placed block. The world
 * has the rules. Here and in foresight, a body sneaks if `memory.was_sneaking`. */
refusal rules_check(nav_world *world, const nav_body_def *def, const nav_body *body,
                    nav_action action);

#endif
