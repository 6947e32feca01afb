// What the one-piece mesh and the tiles share. Nothing is freed that outlives a call, since each
// lap of a benchmark has a process of its own.
#ifndef TESTS_BENCH_RECAST_VOXELS_HPP
#define TESTS_BENCH_RECAST_VOXELS_HPP

#include "fuzz/adapters/detour/bake.hpp"
#include "tests/bench/recast/recast.h"

#include <recastnavigation/DetourNavMeshQuery.h>

inline point point_of(nav_vec3 at)
{
    return {float(at.x), float(at.y), float(at.z)};
}

void require(bool ok, const char *step);

// The settings of Recast's own demo, for the world's profile and bounds.
rcConfig config_for(const nav_world *world);

// The world's triangles within the bounds of `config`, as open spans less the agent's radius.
rcCompactHeightfield *walkable_spans(const nav_world *world, const rcConfig &config);

struct recast_mesh {
    recast_mesh(const nav_profile &body, const dtNavMeshParams *tiling, unsigned char *data,
                int size);
    dtPolyRef nearest(nav_vec3 place, point &on_mesh) const;

    nav_profile profile;
    dtNavMesh polygons;
    dtNavMeshQuery query;
    dtQueryFilter filter;
};

#endif
