/* What the mutator builds with. */
#ifndef FUZZ_CASE_PALETTE_H
#define FUZZ_CASE_PALETTE_H

#include "fuzz/case/case.h"
#include "sim/scenario/model.h"

typedef LIST(material) material_list;

typedef struct {
    nav_world_kind kind;
    material solid, water, ladder;
    material_list classes;  /* a block for each way of shaping, holding, slowing or harming */
    material_list shapes;   /* a state for each collision shape in the table */
    material_list favoured; /* the blocks that a model names */
    material_list native;   /* those of the user's own world: if there are any, they are all */
} palette;

palette palette_create(nav_world_kind kind);
void palette_free(palette *self);

void palette_favour(palette *self, const scenario_model *model);

/* Gives each block of `world` a material, in `native`, by its id. */
void palette_adopt(palette *self, const nav_world *world);

/* A block that the table is known to have. */
material palette_named(const char *written);

/* Anything but empty. */
material palette_pick(const palette *self, nav_random *random);

/* Something that hurts or slows, for a route to go round. */
typedef struct {
    material material;
    bool is_ground; /* or else it stands on the ground */
} nuisance;

nuisance palette_nuisance(const palette *self, nav_random *random);

#endif
