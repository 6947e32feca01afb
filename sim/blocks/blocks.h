/* The game's blocks: their names, states, collision boxes and traits.
 *
 * A kind is a block such as oak_stairs. A state is a kind with a value for each of its properties.
 * Both are numbered from 0, which is air. The numbers change with the table, so files hold text. */
#ifndef SIM_BLOCKS_BLOCKS_H
#define SIM_BLOCKS_BLOCKS_H

#include "nav/nav.h"
#include "replay/base/problem.h"

typedef uint32_t block_kind;
typedef uint32_t block_state;

#define USUAL_SLIPPERINESS 0.6

/* ---- Text ------------------------------------------------------------------------------------ */

/* Reads "stone" or "minecraft:oak_stairs[facing=east]", in any letter case, under today's name or
 * a former one. Properties left out have their defaults. A problem suggests the nearest word. */
bool block_parse(const char *written, block_state *state, problem *why);

/* The same for text from a world file, which any version may have written: former states are
 * brought up to date, and properties that the table lacks are passed over. */
bool block_parse_saved(const char *written, block_state *state, problem *why);

/* Room for any state's text. */
typedef struct {
    char text[192];
} block_label;

/* The shortest text that block_parse reads back: "oak_stairs[facing=east]". */
block_label block_format(block_state state);

/* ---- Definitions ----------------------------------------------------------------------------- */

/* Its `state` lists every property, and points into `storage`; the rest is static. Air, cave_air
 * and void_air all give "air". */
nav_block_def block_definition(block_state state, block_label *storage);

/* Adds the block to the world's palette, or finds it there. */
nav_error block_add(nav_world *world, block_state state, nav_block_id *id);

/* block_parse, then block_add. */
bool block_add_named(nav_world *world, const char *written, nav_block_id *id, problem *why);

/* ---- Kinds and their states ------------------------------------------------------------------ */

typedef struct {
    const char *name;
    block_state first_state; /* a kind's states are consecutive */
    uint32_t state_count;
    block_state default_state;
} block_kind_info;

uint32_t block_kind_count(void);
uint32_t block_state_count(void);
block_kind_info block_kind_describe(block_kind kind);
block_kind block_kind_of(block_state state);
const char *block_name(block_state state);

/* `name` is in lower case, without "minecraft:", and may be a former name. */
bool block_kind_find(const char *name, block_kind *kind);

/* States that have the same boxes have the same number here, and 0 is no box. */
uint32_t block_shape(block_state state);
uint32_t block_shape_count(void);

/* A numbered block of the versions before 1.13, as far as its data value tells. */
bool block_from_legacy(uint32_t id, uint32_t data, block_state *state);

/* Properties are listed in a fixed order, and these give NULL past the end. */
const char *block_property_name(block_state state, uint32_t index);
const char *block_property_choice(block_state state, const char *property, uint32_t index);

/* NULL if the block has no such property. */
const char *block_property(block_state state, const char *property);
bool block_has(block_state state, const char *property, const char *value);

/* Changes one property. False, with no change, if the block lacks the property or the value. */
bool block_set_property(block_state *state, const char *property, const char *value);

#endif
