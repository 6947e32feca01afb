/* Picks the reader for a world file. */
#include "sim/import/world_file.h"

#include "replay/base/file.h"
#include "sim/import/formats.h"
#include "sim/import/grid_map.h"

#include <stdlib.h>
#include <string.h>

static bool has_world_extension(const char *name)
{
    static const char *const extensions[] = {".schem", ".schematic", ".litematic",
                                             ".nbt",   ".mca",       ".map"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (path_has_extension(name, extensions[i]))
            return true;
    return false;
}

bool is_world_file(const char *path)
{
    return path_is_folder(path) || has_world_extension(path);
}

bool is_grid_file(const char *path)
{
    return !path_is_folder(path) && path_has_extension(path, ".map");
}

void loaded_world_free(loaded_world *loaded)
{
    nav_world_destroy(loaded->world);
    free(loaded->warnings.bytes);
    *loaded = (loaded_world){0};
}

/* The tags decide, since tools save one kind of schematic under another's extension. */
static bool read_by_tags(world_builder *builder, nbt root, problem *why)
{
    nbt inner = nbt_find(root, "Schematic");
    if (inner.type == NBT_COMPOUND)
        root = inner;
    if (nbt_find(root, "Regions").type != NBT_NONE)
        return litematic_read(builder, root, why);
    if (nbt_find(root, "size").type != NBT_NONE)
        return structure_read(builder, root, why);
    if (nbt_find(root, "Blocks").type == NBT_BYTE_ARRAY)
        return legacy_read(builder, root, why);
    if (nbt_find(root, "Width").type != NBT_NONE || nbt_find(root, "Version").type == NBT_INT)
        return sponge_read(builder, root, why);
    return FAIL(why, "unsupported: it is NBT data, but neither a schematic nor a structure");
}

static bool read_schematic(world_builder *builder, byte_span data, problem *why)
{
    nbt_document document;
    if (!nbt_open(data, WORLD_BYTE_LIMIT, &document, why))
        return false;
    bool ok = read_by_tags(builder, document.root, why);
    nbt_close(&document);
    if (ok)
        builder_count_blocks(builder);
    return ok;
}

static bool finish(world_builder *builder, bool ok, problem *why)
{
    builder_end(builder);
    if (!ok) {
        loaded_world_free(builder->loaded);
        return FAIL_WITHIN(why, "%s", builder->name);
    }
    if (builder->loaded->block_count == 0)
        builder_warn(builder,
                     builder->options.crop ? "no block lies within the crop" : "it holds only air");
    return true;
}

void grid_crop(nav_grid_def *grid, cell_range crop)
{
    uint8_t *cell = (uint8_t *)grid->cells;
    for (int32_t z = 0; z < grid->rows; z++)
        for (int32_t x = 0; x < grid->columns; x++, cell++)
            if (x < crop.min.x || x > crop.max.x || z < crop.min.z || z > crop.max.z)
                *cell = '@';
}

static bool load_grid(const char *name, byte_span data, const cell_range *crop,
                      loaded_world *loaded, problem *why)
{
    nav_grid_def grid;
    if (!grid_map_load_bytes(name, data.bytes, data.size, &grid, why))
        return false;
    if (crop)
        grid_crop(&grid, *crop);
    loaded->world = must(nav_world_create_grid(&grid));
    grid_map_free(&grid);
    return true;
}

bool world_load_bytes(const char *name, const void *bytes, size_t size, world_options options,
                      loaded_world *loaded, problem *why)
{
    *loaded = (loaded_world){0};
    if (!has_world_extension(name))
        return FAIL(
            why,
            "%s: unsupported: a world is a .schem, .schematic, .litematic, .nbt, .mca, .map, "
            ".obj, .gltf or .glb file, or a save folder",
            name);
    if (size == 0)
        return FAIL(why, "%s: the file is empty", name);
    byte_span data = {bytes, size};
    if (path_has_extension(name, ".map"))
        return load_grid(name, data, options.crop, loaded, why);
    world_builder builder = builder_begin(name, options, loaded);
    bool ok = path_has_extension(name, ".mca") ? anvil_read_region(&builder, data, why)
                                               : read_schematic(&builder, data, why);
    return finish(&builder, ok, why);
}

bool world_load(const char *path, world_options options, loaded_world *loaded, problem *why)
{
    *loaded = (loaded_world){0};
    if (path_is_folder(path)) {
        world_builder builder = builder_begin(path, options, loaded);
        return finish(&builder, anvil_read_folder(&builder, path, why), why);
    }
    text contents = {0};
    bool ok = file_read(path, WORLD_BYTE_LIMIT, &contents, why) &&
              world_load_bytes(path, contents.bytes, contents.size, options, loaded, why);
    free(contents.bytes);
    return ok;
}

bool world_is_ungenerated_at(const nav_world *world, nav_vec3 point)
{
    nav_block_id block = nav_world_block_at(world, nav_cell_at(point));
    return strcmp(nav_world_block_def(world, block).name, WORLD_UNGENERATED_BLOCK) == 0;
}
