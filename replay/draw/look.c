#include "replay/draw/look.h"

#include "replay/base/memory.h"
#include "replay/format/records.h"

#include <string.h>

typedef struct {
    const char *words; /* whole words of a name */
    color color;
} tint;

/* The first that matches wins: particular blocks, then dyes, then materials. */
static const tint tints[] = {
    {"lava", 0xff7a1a},         {"bubble_column", 0xffffff}, {"dripstone", 0x9c7c68},
    {"fire", 0xff9a2a},         {"magma", 0xb5481c},         {"campfire", 0xc9702c},
    {"cactus", 0x4f9140},       {"berry", 0x9c3f4a},         {"cobweb", 0xf0f0f0},
    {"barrier", 0xe05050},      {"ladder", 0xe0b36a},        {"scaffolding", 0xd8b866},
    {"slime", 0x86d06c},        {"honey", 0xf0b033},         {"ice", 0xa5c8f5},
    {"snow", 0xf2f6fa},         {"soul", 0x6b5343},          {"cherry_leaves", 0xe8b0cb},
    {"birch_leaves", 0x82ab58}, {"spruce_leaves", 0x4c7a52}, {"leaves", 0x58a03e},
    {"azalea", 0x74a63f},       {"birch_log", 0xdad7c9},     {"dandelion", 0xf2d93b},
    {"poppy", 0xd9453a},        {"rose", 0xd9453a},          {"cornflower", 0x5f7fe0},
    {"lilac", 0xc79ad0},        {"peony", 0xe3b0e0},         {"sapling", 0x5c9c40},
    {"red_sand", 0xbf6a2c},     {"red_sandstone", 0xb5652a}, {"light_blue", 0x62b0dc},
    {"light_gray", 0xa3a39c},   {"white", 0xe6e8e8},         {"orange", 0xe08030},
    {"magenta", 0xba55b2},      {"yellow", 0xeac63c},        {"lime", 0x7bb832},
    {"pink", 0xe79ab2},         {"gray", 0x5c6164},          {"cyan", 0x2a8c94},
    {"purple", 0x8040ac},       {"blue", 0x4850a8},          {"brown", 0x80583a},
    {"green", 0x5e7a30},        {"red", 0xa83c34},           {"black", 0x34343a},
    {"glass", 0xcfe8f0},        {"torch", 0xffd060},         {"lantern", 0xf0c470},
    {"glowstone", 0xf0cc80},    {"lamp", 0xb88450},          {"log", 0x8a683c},
    {"wood", 0x8a683c},         {"dark_oak", 0x654628},      {"spruce", 0x86633c},
    {"birch", 0xd0be86},        {"jungle", 0xb08058},        {"acacia", 0xb86638},
    {"mangrove", 0x853f38},     {"cherry", 0xe0b4ac},        {"bamboo", 0xb4b050},
    {"crimson", 0x803c54},      {"warped", 0x38807a},        {"oak", 0xb8955c},
    {"chest", 0xb08238},        {"barrel", 0x96703f},        {"bookshelf", 0x9c7648},
    {"table", 0xa07848},        {"hay", 0xccaa34},           {"pumpkin", 0xd8821e},
    {"melon", 0x7aa034},        {"wheat", 0xccb850},         {"path", 0xa88c50},
    {"grass", 0x7cb252},        {"moss", 0x688c3a},          {"mossy", 0x849474},
    {"vine", 0x4c8c34},         {"vines", 0x4c8c34},         {"lily", 0x3f8c40},
    {"dirt", 0x96704c},         {"farmland", 0x74502e},      {"podzol", 0x74542c},
    {"mud", 0x645650},          {"sand", 0xe0d4a4},          {"sandstone", 0xdccc98},
    {"gravel", 0x948c88},       {"clay", 0xa4aab8},          {"terracotta", 0xa06848},
    {"quartz", 0xece6de},       {"diorite", 0xc8c8c8},       {"calcite", 0xe0e0dc},
    {"granite", 0xa47460},      {"deepslate", 0x626268},     {"blackstone", 0x46404a},
    {"basalt", 0x5a5a60},       {"obsidian", 0x382c50},      {"bedrock", 0x505050},
    {"netherrack", 0x803c3c},   {"nether", 0x54303a},        {"prismarine", 0x68a89c},
    {"purpur", 0xac80ac},       {"end", 0xdce0a4},           {"cobblestone", 0x909090},
    {"ore", 0x9c968e},          {"stone", 0xa4a6aa},         {"andesite", 0x989a9a},
    {"tuff", 0x787a70},         {"brick", 0xa86450},         {"bricks", 0xa86450},
    {"copper", 0xc07454},       {"iron", 0xd4d4d4},          {"gold", 0xf0d048},
    {"diamond", 0x70dcd8},      {"emerald", 0x40c468},       {"redstone", 0xc02c20},
    {"coal", 0x38383c},         {"anvil", 0x585858},
};

/* As the importers name the walls round a region's missing chunks. They would hide the terrain. */
static const char UNGENERATED[] = "ungenerated";

static const nav_box whole_cell = {{0, 0, 0}, {1, 1, 1}};
static const nav_box stalk = {{0.2, 0, 0.2}, {0.8, 0.75, 0.8}};
static const nav_box trinket = {{0.42, 0, 0.42}, {0.58, 0.3, 0.58}};
static const nav_box gate_leaves[2][2] = {
    {{{0, 0.3, 0.25}, {0.125, 1, 0.75}}, {{0.875, 0.3, 0.25}, {1, 1, 0.75}}},
    {{{0.25, 0.3, 0}, {0.75, 1, 0.125}}, {{0.25, 0.3, 0.875}, {0.75, 1, 1}}}};
static const nav_box film = {{0, 0, 0}, {1, 1.0 / 64, 1}};

static const nav_box plated_cell[] = {{{0, 0, 0}, {1, 1, 1}}, {{0, 0, 0}, {1, 0.125, 1}}};

/* By the fluid's level. */
#define NINTHS(count)                                                                              \
    {                                                                                              \
        {0, 0, 0},                                                                                 \
        {                                                                                          \
            1, (count) / 9.0, 1                                                                    \
        }                                                                                          \
    }
static const nav_box fluid_boxes[] = {NINTHS(8), NINTHS(7), NINTHS(6), NINTHS(5),
                                      NINTHS(4), NINTHS(3), NINTHS(2), NINTHS(1)};

static bool has_words(const char *name, const char *words)
{
    size_t length = strlen(words);
    for (const char *at = strstr(name, words); at; at = strstr(at + 1, words))
        if ((at == name || at[-1] == '_') && (at[length] == '\0' || at[length] == '_'))
            return true;
    return false;
}

static color color_of(nav_block_def block)
{
    for (size_t i = 0; i < COUNT_OF(tints); i++)
        if (has_words(block.name, tints[i].words))
            return tints[i].color;
    if (block.traits & NAV_BLOCK_PLANT)
        return 0x68a848;
    /* A muted colour of its own, so that unknown blocks differ from each other. */
    nav_random random = {0};
    for (const char *letter = block.name; *letter; letter++)
        random.state = random.state * 31 + (unsigned char)*letter;
    return 0x808080 + (color)(nav_random_next(&random) & 0x3f3f3f);
}

/* Water that moves is paler, but for a whirlpool. */
static color water_color_of(nav_block_def block)
{
    if (block.traits & (NAV_BLOCK_LIFT | NAV_BLOCK_WHIRLPOOL))
        return block.traits & NAV_BLOCK_LIFT ? 0x58c4dc : 0x30307c;
    return block.traits & NAV_BLOCK_FALLING
               ? 0x5c94dc
               : color_mix(0x2a64b8, 0x8cc0f0, color_share(block.level / 8.0));
}

static pattern pattern_of(const char *name)
{
    if (has_words(name, "leaves") || has_words(name, "azalea") || has_words(name, "lava") ||
        has_words(name, "magma"))
        return PATTERN_LEAVES;
    if (has_words(name, "log") || has_words(name, "wood") || has_words(name, "cactus"))
        return PATTERN_BARK;
    if (has_words(name, "glass") || has_words(name, "barrier"))
        return PATTERN_FRAME;
    return has_words(name, "planks") ? PATTERN_BOARDS : PATTERN_PLAIN;
}

static unsigned sides_hung_from(const char *state)
{
    static const struct {
        const char *vine, *ladder;
    } properties[SIDE_COUNT] = {
        [SIDE_WEST] = {"west=true", "facing=east"},
        [SIDE_EAST] = {"east=true", "facing=west"},
        [SIDE_NORTH] = {"north=true", "facing=south"},
        [SIDE_SOUTH] = {"south=true", "facing=north"},
    };
    unsigned sides = 0;
    for (unsigned side = 0; state && side < SIDE_COUNT; side++)
        if (properties[side].vine &&
            (strstr(state, properties[side].vine) || strstr(state, properties[side].ladder)))
            sides |= 1u << side;
    return sides;
}

static void reshape(block_look *look, block_form form, pattern texture_kind, const nav_box *box)
{
    look->form = form;
    look->pattern = texture_kind;
    look->boxes = box;
    look->box_count = 1;
}

/* Bodies pass through these, so none may look like a wall. */
static void shape_boxless(block_look *look, nav_block_def block)
{
    const char *name = block.name;
    if (block.traits & NAV_BLOCK_CLIMBABLE) {
        look->sheet_sides = sides_hung_from(block.state);
        reshape(look, look->sheet_sides ? FORM_SHEETS : FORM_CROSS, PATTERN_VINE, &stalk);
    } else if (block.traits & NAV_BLOCK_WEB) {
        reshape(look, FORM_CROSS, PATTERN_WEB, &whole_cell);
    } else if (strcmp(name, "lava") == 0) {
        reshape(look, FORM_BOXES, PATTERN_LEAVES,
                block.level ? &fluid_boxes[block.level] : &whole_cell);
    } else if (block.traits & (NAV_BLOCK_LIFT | NAV_BLOCK_WHIRLPOOL)) {
        reshape(look, FORM_CROSS,
                block.traits & NAV_BLOCK_LIFT ? PATTERN_ARROWS_UP : PATTERN_ARROWS_DOWN,
                &whole_cell);
    } else if (has_words(name, "fence_gate")) {
        bool spans_z = strstr(block.state, "facing=east") || strstr(block.state, "facing=west");
        reshape(look, FORM_BOXES, PATTERN_PLAIN, gate_leaves[spans_z]);
        look->box_count = 2;
    } else if (strcmp(name, "powder_snow") == 0) {
        reshape(look, FORM_BOXES, PATTERN_VINE, &whole_cell);
    } else if (has_words(name, "snow") || has_words(name, "rail") || has_words(name, "plate")) {
        reshape(look, FORM_BOXES, PATTERN_PLAIN, &film);
    } else if (block.traits & (NAV_BLOCK_PLANT | NAV_BLOCK_HARMS_INSIDE)) {
        reshape(look, FORM_CROSS, PATTERN_TUFT, &stalk);
    } else if (look->wet) {
        reshape(look, FORM_NOTHING, PATTERN_PLAIN, &whole_cell);
    } else {
        reshape(look, FORM_BOXES, PATTERN_PLAIN, &trinket);
    }
}

static bool fills_cell(nav_box box)
{
    return box.min.x <= 0 && box.min.y <= 0 && box.min.z <= 0 && box.max.x >= 1 && box.max.y >= 1 &&
           box.max.z >= 1;
}

block_look look_of(nav_block_def block)
{
    if (strcmp(block.name, "air") == 0 || strcmp(block.name, UNGENERATED) == 0)
        return (block_look){.form = FORM_NOTHING};
    color own = color_of(block);
    block_look look = {
        .form = FORM_BOXES,
        .side_color = strcmp(block.name, "grass_block") == 0 ? 0x8c7a4a : own,
        .top_color = own,
        .pattern = pattern_of(block.name),
        .boxes = block.boxes,
        .box_count = block.box_count,
        .wet = block.traits & NAV_BLOCK_WATER,
        .water_color = water_color_of(block),
        .water_height = fluid_boxes[block.level].max.y,
        .shift = block.shift,
    };
    if (block.box_count == 0) {
        shape_boxless(&look, block);
    } else if (block.traits & NAV_BLOCK_SCAFFOLDING) {
        reshape(&look, FORM_BOXES, PATTERN_LATTICE, plated_cell);
        look.box_count += (block.traits & NAV_BLOCK_PLATE) != 0;
    } else if (strcmp(block.name, "ladder") == 0 && sides_hung_from(block.state)) {
        look.sheet_sides = sides_hung_from(block.state);
        reshape(&look, FORM_SHEETS, PATTERN_LADDER, block.boxes);
    }
    look.fills_cell =
        look.form == FORM_BOXES && look.pattern < PATTERN_FRAME && fills_cell(look.boxes[0]);
    return look;
}

block_look *looks_of_palette(const nav_world *world)
{
    uint32_t size = nav_world_palette_size(world);
    block_look *looks = allocate(size, sizeof *looks);
    for (uint32_t id = 0; id < size; id++)
        looks[id] = look_of(replay_block(world, (nav_block_id)id));
    return looks;
}

nav_box look_box(const block_look *look, uint32_t index, nav_cell cell)
{
    nav_box box = look->boxes[index];
    return look->shift > 0 ? box_moved(box, nav_block_shift(look->shift, cell)) : box;
}
