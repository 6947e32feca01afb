/* What the rules of survival share. Each rule looks at one block among its neighbours. */
#ifndef SIM_BLOCKS_SURVIVAL_FLAW_H
#define SIM_BLOCKS_SURVIVAL_FLAW_H

#include "sim/blocks/box.h"
#include "sim/blocks/nature.h"

typedef struct state_facts state_facts;

typedef struct {
    const block_box *blocks;
    nav_cell cell;
    const state_facts *self, *beyond[FACE_COUNT];
} block_site;

typedef struct {
    const char *reason;  /* as it follows the block's name; NULL if there is no flaw */
    block_state instead; /* what the game would leave in the cell, or else air */
    bool has_remedy;     /* by which the block may stay: `wanted`, put at `at` */
    nav_cell at;
    block_state wanted;
} flaw;

/* The state that its neighbours would give a block. */
typedef block_state shape_rule(const block_site *site);

/* What some kinds must stand on or hang from. */
typedef struct ground_rule ground_rule;

struct state_facts {
    block_state state;
    block_kind kind;
    const char *name;
    const block_fit *fit;
    block_nature nature;
    uint32_t traits, level; /* as in nav_block_def */
    bool can_be_waterlogged;
    block_state at_rest; /* with no power in it */
    shape_rule *shaped;  /* this and the next may be NULL */
    const ground_rule *ground;
    uint32_t grounds; /* a bit for each ground rule that it satisfies */
    bool is_inert;    /* no rule can find fault with it */
};

/* They are worked out when first asked for, and kept. */
const state_facts *facts_of(block_state state);

/* `patterns` are shell patterns, with a space between each two. */
bool name_is_among(const char *name, const char *patterns);

/* The default state of a kind that the table is known to have. */
block_state state_named(const char *name);
block_state state_with(block_state state, const char *property, const char *value);
block_state state_with_digit(block_state state, const char *property, unsigned digit);

bool is_named(const state_facts *block, const char *name);

/* As the game means it: a slab or a fence is, and a carpet or a ladder is not. */
static inline bool is_solid(const state_facts *block)
{
    return block->traits & NAV_BLOCK_STOPS_FLOW;
}

static inline bool is_fluid_source(const state_facts *block, uint32_t fluid)
{
    return block->traits & fluid && block->level == 0 && !(block->traits & NAV_BLOCK_FALLING);
}

/* The block would break, unless it had `wanted` on that face. */
flaw flaw_wanting(const block_site *site, const char *reason, cell_face face, block_state wanted);

flaw fluid_flaw(const block_site *site);
flaw support_flaw(const block_site *site);
flaw shape_flaw(const block_site *site);

const ground_rule *ground_rule_of(const char *name);
uint32_t grounds_given_by(const char *name);
shape_rule *shape_rule_of(const state_facts *block);

#endif
