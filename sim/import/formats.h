/* The reader of each format of blocks. Their problems leave the file for the caller to name. */
#ifndef SIM_IMPORT_FORMATS_H
#define SIM_IMPORT_FORMATS_H

#include "sim/import/palette.h"

bool sponge_read(world_builder *builder, nbt schematic, problem *why);
bool legacy_read(world_builder *builder, nbt schematic, problem *why);
bool litematic_read(world_builder *builder, nbt root, problem *why);
bool structure_read(world_builder *builder, nbt root, problem *why);

/* Width, Height and Length, which both kinds of schematic have. */
bool schematic_read_size(nbt schematic, nav_cell *size, problem *why);

/* These two count the blocks themselves, before they add the walls. */
bool anvil_read_region(world_builder *builder, byte_span region, problem *why);
bool anvil_read_folder(world_builder *builder, const char *folder, problem *why);

#endif
