#include "fuzz/adapters/detour/input.hpp"

#include <cmath>
#include <iostream>

point read_point()
{
    std::array<double, 3> at{};
    std::cin >> at[0] >> at[1] >> at[2];
    return {float(at[0]), float(at[1]), float(at[2])};
}

std::unique_ptr<navigator> read_level()
{
    double radius = 0, height = 0, step = 0, slope = 0;
    if (!(std::cin >> radius >> height >> step >> slope) || !(radius > 0))
        return nullptr;
    const double cell = radius / 2, layer = cell / 2, rounding = 1e-4;
    rcConfig config = demo_config(float(cell), float(layer));
    config.walkableSlopeAngle = float(slope);
    config.walkableRadius = 2;
    config.walkableHeight = int(std::ceil(height / layer - rounding));
    config.walkableClimb = int(std::floor(step / layer + rounding));
    rcVcopy(config.bmin, read_point().data());
    rcVcopy(config.bmax, read_point().data());

    soup level;
    size_t count = 0;
    for (std::cin >> count; std::cin && count > 0; count--) {
        const std::array<point, 3> corners = {read_point(), read_point(), read_point()};
        bool may_be_ground = false;
        std::cin >> may_be_ground;
        add_triangle(level, corners, may_be_ground ? slope : 0);
    }
    auto baked = std::make_unique<navigator>(config, level, partition::watershed, float(radius),
                                             float(height));
    return std::cin && !baked->is_too_fine ? std::move(baked) : nullptr;
}
