/* What the targets of the mesh readers require of them. */
#ifndef FUZZ_TARGETS_MESH_H
#define FUZZ_TARGETS_MESH_H

#include "fuzz/targets/target.h"
#include "sim/import/mesh_file.h"

#include <string.h>

/* Whatever is read must make a world, and whatever is refused must name the file. */
static inline void try_mesh(const char *name, const uint8_t *bytes, size_t size)
{
    static char *patterns[] = {"Sky*", "Water*", "Door*"};
    mesh_options options = {transform_identity(),
                            {patterns, .count = 1},
                            {patterns + 1, .count = 1},
                            .obstacles = {patterns + 2, .count = 1}};
    loaded_mesh loaded;
    problem why;
    if (!mesh_load_bytes(name, bytes, size, &options, &loaded, &why)) {
        require(strstr(why.text, name), "the problem does not name the file");
        return;
    }
    nav_surfaces_def def = nav_surfaces_defaults();
    def.triangles = loaded.triangles.items;
    def.triangle_count = (uint32_t)loaded.triangles.count;
    nav_world *world = nav_world_create_surfaces(&def);
    require(world, "libnav refuses the triangles");
    nav_world_destroy(world);
    loaded_mesh_free(&loaded);
}

#endif
