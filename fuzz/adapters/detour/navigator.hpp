// A level that Recast has baked, and Detour's routes on it.
#ifndef FUZZ_ADAPTERS_DETOUR_NAVIGATOR_HPP
#define FUZZ_ADAPTERS_DETOUR_NAVIGATOR_HPP

#include "fuzz/adapters/detour/bake.hpp"

#include <recastnavigation/DetourNavMeshQuery.h>

// It is ground if it is less steep than `steepest` degrees, on either side.
void add_triangle(soup &level, const std::array<point, 3> &corners, double steepest);

struct way {
    std::vector<point> corners;
    bool arrives = false; // if not, it goes as near as it can
};

class navigator
{
  public:
    // `config` has the bounds of the level itself.
    navigator(rcConfig config, const soup &level, partition regions, float radius, float height);

    // It may end `near_enough` from `to`.
    way route(point from, point to, float near_enough) const;

    // Null if the level has no ground.
    dtNavMesh *polygons()
    {
        return has_ground ? &mesh : nullptr;
    }

    bool is_too_fine; // it has more cells than Recast can number, or than memory would hold

  private:
    dtPolyRef locate(point at, float further, point &on_mesh) const;

    dtNavMesh mesh;
    dtNavMeshQuery query;
    point snap{}; // how far an end may be from the mesh
    bool has_ground = false;
};

#endif
