// One route from Recast and Detour, for confirm.js. Nothing of Wayproof's is in it.
//
// It reads a capsule's radius, height, step and steepest slope; the level's lowest and highest
// corners; the trip's two ends and how near is near enough; and then for each triangle its corners,
// and 1 if it may be ground. It writes 1 if the route arrives, and then a corner on each line.
#include "fuzz/adapters/detour/navigator.hpp"

#include <cmath>
#include <iostream>

static point read_point()
{
    std::array<double, 3> at{};
    std::cin >> at[0] >> at[1] >> at[2];
    return {float(at[0]), float(at[1]), float(at[2])};
}

int main()
{
    double radius = 0, height = 0, step = 0, slope = 0;
    std::cin >> radius >> height >> step >> slope;
    const double cell = radius / 2, layer = cell / 2, rounding = 1e-4;
    rcConfig config = demo_config(float(cell), float(layer));
    config.walkableSlopeAngle = float(slope);
    config.walkableRadius = 2;
    config.walkableHeight = int(std::ceil(height / layer - rounding));
    config.walkableClimb = int(std::floor(step / layer + rounding));
    rcVcopy(config.bmin, read_point().data());
    rcVcopy(config.bmax, read_point().data());

    const point from = read_point(), to = read_point();
    float near_enough = 0;
    if (!(std::cin >> near_enough) || !(radius > 0))
        return 2;
    soup level;
    for (bool may_be_ground = false;;) {
        const std::array<point, 3> corners = {read_point(), read_point(), read_point()};
        if (!(std::cin >> may_be_ground))
            break;
        add_triangle(level, corners, may_be_ground ? slope : 0);
    }

    const navigator baked(config, level, partition::watershed, float(radius), float(height));
    const way found = baked.route(from, to, near_enough);
    std::cout.precision(9);
    std::cout << found.arrives << '\n';
    for (const point &at : found.corners)
        std::cout << at[0] << ' ' << at[1] << ' ' << at[2] << '\n';
    return baked.is_too_fine ? 2 : 0;
}
