/* Takes a surface world's colliders, triangles and volumes away, and any world's links. */
#include "sim/findings/shrink/passes.h"

static void erase_colliders(scenario *source, size_t first, size_t count)
{
    LIST_ERASE(&source->world.colliders, first, count);
}

static void erase_volumes(scenario *source, size_t first, size_t count)
{
    LIST_ERASE(&source->world.volumes, first, count);
}

static void erase_links(scenario *source, size_t first, size_t count)
{
    LIST_ERASE(&source->world.links, first, count);
}

static size_t count_triangles(const scenario *source)
{
    size_t count = 0;
    for (size_t i = 0; i < source->world.meshes.count; i++)
        count += source->world.meshes.items[i].triangles.count;
    return count;
}

/* They are numbered on from one mesh to the next. A mesh goes with the last of its own. */
static void erase_triangles(scenario *source, size_t first, size_t count)
{
    for (size_t i = 0; count > 0;) {
        scenario_mesh *mesh = &source->world.meshes.items[i];
        size_t passed = first < mesh->triangles.count ? first : mesh->triangles.count;
        size_t erased =
            count < mesh->triangles.count - passed ? count : mesh->triangles.count - passed;
        first -= passed;
        count -= erased;
        if (erased > 0 && erased == mesh->triangles.count) {
            scenario_mesh_free(mesh);
            LIST_ERASE(&source->world.meshes, i, 1);
            continue;
        }
        if (erased > 0)
            LIST_ERASE(&mesh->triangles, passed, erased);
        i++;
    }
}

bool shrink_shapes(shrinker *self)
{
    bool changed = shrink_list(self, self->best.world.links.count, erase_links);
    changed |= shrink_list(self, self->best.world.colliders.count, erase_colliders);
    changed |= shrink_list(self, count_triangles(&self->best), erase_triangles);
    changed |= shrink_list(self, self->best.world.volumes.count, erase_volumes);
    return changed;
}
