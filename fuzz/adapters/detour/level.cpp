#include "fuzz/adapters/detour/level.hpp"

#include "fuzz/adapters/detour/settings.hpp"

#include <cmath>

point point_of(wayproof_point at)
{
    return {float(at.x), float(at.y), float(at.z)};
}

// Bits 0, 1 and 2 choose the high side of x, y and z.
static point corner_of(const wayproof_collider &shape, unsigned bits)
{
    const wayproof_box &box = shape.box;
    bool is_far = bits & (shape.slopes_along_z ? 4 : 1);
    double top = box.max.y - (is_far == (shape.slope_rise > 0) ? 0 : std::fabs(shape.slope_rise));
    return point_of({bits & 1 ? box.max.x : box.min.x, bits & 2 ? top : box.min.y,
                     bits & 4 ? box.max.z : box.min.z});
}

static soup triangulate(const wayproof_surfaces &surfaces, double max_slope)
{
    static const unsigned faces[6][4] = {{2, 3, 7, 6}, {0, 1, 5, 4}, {0, 1, 3, 2},
                                         {4, 5, 7, 6}, {0, 4, 6, 2}, {1, 5, 7, 3}};
    soup level;
    for (size_t i = 0; i < surfaces.collider_count; i++) {
        for (const auto &face : faces) {
            auto at = [&](int corner) { return corner_of(surfaces.colliders[i], face[corner]); };
            double steepest = face == faces[0] ? max_slope : 0;
            add_triangle(level, {at(0), at(1), at(2)}, steepest);
            add_triangle(level, {at(0), at(2), at(3)}, steepest);
        }
    }
    for (size_t i = 0; i < surfaces.triangle_count; i++) {
        const wayproof_point *corners = surfaces.triangles[i].corners;
        add_triangle(level, {point_of(corners[0]), point_of(corners[1]), point_of(corners[2])},
                     surfaces.triangles[i].walkable ? max_slope : 0);
    }
    return level;
}

std::unique_ptr<navigator> bake_level(const wayproof_world &world)
{
    rcConfig config = config_for(world);
    rcVcopy(config.bmin, point_of(world.bounds.min).data());
    rcVcopy(config.bmax, point_of(world.bounds.max).data());
    return std::make_unique<navigator>(
        config, triangulate(*world.surfaces, config.walkableSlopeAngle), chosen_partition(),
        float(world.body->radius), float(world.body->height));
}
