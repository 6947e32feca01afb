#include "fuzz/case/palette.h"

#include "fuzz/case/shapes.h"
#include "sim/blocks/blocks.h"

#include <stdlib.h>

static const char *const class_names[] = {"oak_slab",
                                          "oak_stairs",
                                          "oak_fence",
                                          "oak_fence_gate",
                                          "cobblestone_wall",
                                          "glass_pane",
                                          "oak_door",
                                          "oak_trapdoor",
                                          "white_carpet",
                                          "snow",
                                          "azalea",
                                          "oak_leaves",
                                          "dirt_path",
                                          "soul_sand",
                                          "honey_block",
                                          "slime_block",
                                          "ice",
                                          "blue_ice",
                                          "cobweb",
                                          "ladder",
                                          "vine",
                                          "water",
                                          "lava",
                                          "fire",
                                          "cactus",
                                          "magma_block",
                                          "poppy",
                                          "chest",
                                          "red_bed",
                                          "cauldron",
                                          "anvil",
                                          "lantern",
                                          "end_rod",
                                          "lily_pad",
                                          "scaffolding",
                                          "sweet_berry_bush",
                                          "water[level=8]",
                                          "bubble_column[drag=false]",
                                          "bubble_column[drag=true]",
                                          "scaffolding[bottom=true,distance=1]",
                                          "powder_snow",
                                          "pointed_dripstone",
                                          "oak_trapdoor[open=true]",
                                          "hay_block",
                                          "bamboo"};

static void add_named(material_list *list, const char *written)
{
    block_state state;
    problem why;
    if (block_parse(written, &state, &why))
        *LIST_ADD(list) = (material)state;
}

material palette_named(const char *written)
{
    block_state state = 0;
    problem why;
    block_parse(written, &state, &why);
    return (material)state;
}

palette palette_create(nav_world_kind kind)
{
    if (kind == NAV_WORLD_GRID)
        return (palette){kind, TERRAIN_WALL, TERRAIN_DEAR, .ladder = TERRAIN_CHEAP};
    if (kind == NAV_WORLD_SURFACES)
        return (palette){kind, SHAPE_BOX, SHAPE_TERRAIN, .ladder = SHAPE_RAMP};
    palette made = {kind, palette_named("stone"), palette_named("water"),
                    .ladder = palette_named("ladder")};
    for (size_t i = 0; i < COUNT_OF(class_names); i++)
        add_named(&made.classes, class_names[i]);
    bool *has_shape = allocate(block_shape_count(), sizeof *has_shape);
    for (block_state state = 1; state < block_state_count(); state++)
        if (!has_shape[block_shape(state)]) {
            has_shape[block_shape(state)] = true;
            *LIST_ADD(&made.shapes) = (material)state;
        }
    free(has_shape);
    return made;
}

void palette_free(palette *self)
{
    free(self->classes.items);
    free(self->shapes.items);
    free(self->favoured.items);
    free(self->native.items);
}

void palette_favour(palette *self, const scenario_model *model)
{
    for (size_t i = 0; model && i < model->beliefs.count; i++)
        add_named(&self->favoured, model->beliefs.items[i].block);
    for (size_t i = 0; model && i < model->costs.count; i++)
        add_named(&self->favoured, model->costs.items[i].block);
}

void palette_adopt(palette *self, const nav_world *world)
{
    for (uint32_t id = 0; id < nav_world_palette_size(world); id++) {
        nav_block_def block = nav_world_block_def(world, (nav_block_id)id);
        char *written = block.state && *block.state ? text_format("%s[%s]", block.name, block.state)
                                                    : copy_text(block.name);
        add_named(&self->native, written);
        if (self->native.count == id)
            *LIST_ADD(&self->native) = self->solid;
        free(written);
    }
}

static material one_of(const material_list *list, nav_random *random)
{
    return list->items[nav_random_below(random, (uint32_t)list->count)];
}

/* Half of all states are waterlogged, which is far more than water deserves. */
static material mostly_dry(block_state state, nav_random *random)
{
    if (nav_random_below(random, 12) != 0)
        block_set_property(&state, "waterlogged", "false");
    return (material)state;
}

static material any_state_of(material block, nav_random *random)
{
    block_kind_info kind = block_kind_describe(block_kind_of(block));
    if (nav_random_below(random, 4) == 0)
        return block;
    return mostly_dry(kind.first_state + nav_random_below(random, kind.state_count), random);
}

material palette_pick(const palette *self, nav_random *random)
{
    if (self->kind == NAV_WORLD_GRID)
        return (material)(1 + nav_random_below(random, TERRAIN_COUNT - 1));
    if (self->kind == NAV_WORLD_SURFACES) {
        uint32_t variety = nav_random_below(random, UINT16_MAX / SHAPE_KIND_COUNT);
        return (material)(variety * SHAPE_KIND_COUNT + 1 +
                          nav_random_below(random, SHAPE_KIND_COUNT - 1));
    }
    uint32_t draw = nav_random_below(random, 16);
    if (self->native.count > 1)
        return self->native.items[1 + nav_random_below(random, (uint32_t)self->native.count - 1)];
    if (draw < 6 && self->favoured.count > 0)
        return any_state_of(one_of(&self->favoured, random), random);
    if (draw < 13)
        return any_state_of(one_of(&self->classes, random), random);
    if (draw < 15)
        return mostly_dry(one_of(&self->shapes, random), random);
    return block_kind_describe(1 + nav_random_below(random, block_kind_count() - 1)).default_state &
           UINT16_MAX;
}

nuisance palette_nuisance(const palette *self, nav_random *random)
{
    static const struct {
        const char *name;
        bool is_ground;
    } blocks[] = {{"lava", true},        {"lava", true},      {"magma_block", true},
                  {"magma_block", true}, {"fire", false},     {"fire", false},
                  {"cactus", false},     {"campfire", false}, {"sweet_berry_bush[age=2]", false},
                  {"powder_snow", true}, {"cobweb", false},   {"soul_sand", true},
                  {"water", true},       {"air", true}};
    static const material terrains[] = {TERRAIN_DEAR, TERRAIN_DEAR, TERRAIN_CHEAP};
    static const material shapes[] = {SHAPE_DEAR_BOX, SHAPE_CHEAP_BOX, SHAPE_NONE};
    if (self->kind != NAV_WORLD_BLOCKS) {
        const material *choices = self->kind == NAV_WORLD_GRID ? terrains : shapes;
        return (nuisance){choices[nav_random_below(random, COUNT_OF(shapes))], true};
    }
    uint32_t drawn = nav_random_below(random, COUNT_OF(blocks));
    bool is_native = self->native.count > 0;
    return (nuisance){is_native ? palette_pick(self, random) : palette_named(blocks[drawn].name),
                      blocks[drawn].is_ground};
}
