/* What the rules for hands know of each block and item. It is all in the generated table. */
#ifndef SIM_BLOCKS_NATURE_H
#define SIM_BLOCKS_NATURE_H

#include "sim/blocks/faces.h"
#include "sim/blocks/items.h"

typedef enum {
    TOOL_NONE,
    TOOL_PICKAXE,
    TOOL_AXE,
    TOOL_SHOVEL,
    TOOL_HOE,
    TOOL_SWORD,
    TOOL_SHEARS
} tool_kind;

typedef struct {
    const char *name;
    uint16_t block; /* the kind that it is placed as, or 0 */
    uint8_t tool;   /* a tool_kind */
    uint8_t speed;
    uint8_t tier; /* 1 is wood and gold, 2 stone and copper, 3 iron, and 4 the rest */
} item_nature;

uint32_t item_count(void);
const item_nature *item_nature_of(item_kind kind);

/* Blocks that have rules of their own. */
typedef enum {
    FAMILY_PLAIN,
    FAMILY_UNJOINABLE, /* whole, and yet nothing joins it */
    FAMILY_ICE,
    FAMILY_VINE,
    FAMILY_CACTUS,
    FAMILY_SCAFFOLDING,
    FAMILY_TRAPDOOR,
    FAMILY_GATE,
    FAMILY_DOOR,
    FAMILY_TALL_PLANT,
    FAMILY_STAIRS, /* from here on, neighbours shape them */
    FAMILY_CHEST,
    FAMILY_WOODEN_FENCE, /* from here on, they have arms */
    FAMILY_BRICK_FENCE,
    FAMILY_PANE,
    FAMILY_WALL
} block_family;

typedef enum {
    HABIT_OPENS = 1 << 0,   /* by hand */
    HABIT_HAS_USE = 1 << 1, /* a click on it places nothing */
    HABIT_FALLS = 1 << 2,
    HABIT_SOIL = 1 << 3,
    HABIT_STALK = 1 << 4,   /* it holds the next of its sort, as sugar cane does */
    HABIT_RESTLESS = 1 << 5 /* the game may make more of it than a cube, as of TNT */
} block_habit;

/* Of a kind. */
typedef struct {
    float hardness; /* -1 never breaks */
    float sword_speed, shears_speed;
    uint8_t tool;   /* the other tool_kind that is quick on it */
    uint8_t tier;   /* the least that a quick tool must have to get its drop; 0 needs no tool */
    uint8_t family; /* a block_family */
    uint8_t habits; /* block_habit bits */
    item_kind item; /* that places it, or 0 */
} block_nature;

const block_nature *block_nature_of(block_state state);

/* What a block needs of the one that holds it. */
typedef enum {
    SUPPORT_NONE,
    SUPPORT_ANY,
    SUPPORT_CENTRE, /* the middle of a face, as a fence post has */
    SUPPORT_FACE,   /* a sturdy one */
    SUPPORT_SOIL,
    SUPPORT_WATER
} block_support;

/* Of a state: how it fits among its neighbours. Sets of faces have a bit for each. */
typedef struct {
    const nav_box *outline; /* what a ray meets; it stays within the cell */
    uint8_t outline_count;
    uint8_t whole_faces;  /* that its collision boxes cover */
    uint8_t sturdy_faces; /* that give SUPPORT_FACE */
    uint8_t centre_faces; /* that give SUPPORT_CENTRE */
    uint8_t support;      /* a block_support */
    uint8_t held_faces;   /* it needs that on any one of these */
    uint8_t other_half;   /* the face toward it, of a door, a bed or a tall plant; or FACE_COUNT */
    bool is_replaceable;
} block_fit;

const block_fit *block_fit_of(block_state state);

#endif
