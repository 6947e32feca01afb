#include "tests/bench/recast/voxels.hpp"

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <numeric>

void require(bool ok, const char *step)
{
    if (!ok) {
        std::fprintf(stderr, "bench: Recast failed at %s\n", step);
        std::exit(2);
    }
}

rcConfig config_for(const nav_world *world)
{
    const nav_profile &profile = nav_world_surfaces(world)->profile;
    const double voxel_height = 0.2;
    rcConfig config = demo_config(float(profile.spacing), float(voxel_height));
    config.walkableSlopeAngle = float(profile.max_slope);
    config.walkableHeight = int(std::ceil(profile.height / voxel_height));
    config.walkableClimb = int(std::floor(profile.step_height / voxel_height));
    config.walkableRadius = int(std::ceil(profile.radius / profile.spacing));
    rcVcopy(config.bmin, point_of(nav_world_bounds(world).min).data());
    rcVcopy(config.bmax, point_of(nav_world_bounds(world).max).data());
    rcCalcGridSize(config.bmin, config.bmax, config.cs, &config.width, &config.height);
    return config;
}

rcCompactHeightfield *walkable_spans(const nav_world *world, const rcConfig &config)
{
    const nav_surfaces_def *level = nav_world_surfaces(world);
    const int count = int(level->triangle_count);
    soup triangles = {{}, std::vector<unsigned char>(level->triangle_count)};
    triangles.corners.reserve(size_t{3} * level->triangle_count);
    for (int i = 0; i < count; i++)
        for (nav_vec3 corner : level->triangles[i].corners)
            triangles.corners.push_back(point_of(corner));
    std::vector<int> indices(triangles.corners.size());
    std::iota(indices.begin(), indices.end(), 0);
    rcContext context(false);
    rcMarkWalkableTriangles(&context, config.walkableSlopeAngle, triangles.corners[0].data(),
                            3 * count, indices.data(), count, triangles.areas.data());
    rcCompactHeightfield *open = open_spans(config, triangles);
    require(open != nullptr, "the open spans");
    return open;
}

// With `tiling` it starts empty; otherwise it takes `data`.
recast_mesh::recast_mesh(const nav_profile &body, const dtNavMeshParams *tiling,
                         unsigned char *data, int size)
    : profile(body)
{
    const int search_nodes = 4096;
    require(dtStatusSucceed(tiling ? polygons.init(tiling)
                                   : polygons.init(data, size, DT_TILE_FREE_DATA)) &&
                dtStatusSucceed(query.init(&polygons, search_nodes)),
            "the navigation mesh");
}

dtPolyRef recast_mesh::nearest(nav_vec3 place, point &on_mesh) const
{
    const point reach = point_of({profile.spacing, profile.height, profile.spacing});
    dtPolyRef found = 0;
    query.findNearestPoly(point_of(place).data(), reach.data(), &filter, &found, on_mesh.data());
    return found;
}
