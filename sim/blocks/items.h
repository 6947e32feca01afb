/* What a player can carry. The numbers change with the table, so files hold names. */
#ifndef SIM_BLOCKS_ITEMS_H
#define SIM_BLOCKS_ITEMS_H

#include "sim/blocks/blocks.h"

typedef uint16_t item_kind; /* the `kind` of a nav_item */

/* Reads "iron_pickaxe" or "minecraft:cobblestone", in any letter case. A problem suggests the
 * nearest word. */
bool item_parse(const char *written, item_kind *kind, problem *why);
const char *item_name(item_kind kind);

/* The block that it is placed as. False if it is no block. */
bool item_block(item_kind kind, block_state *state);

/* Whether routes may build with it: a plain cube that stays where it is put, and does no harm. */
bool item_is_building_block(item_kind kind);

#endif
