// One route from Recast and Detour, for confirm.js. Nothing of Wayproof's is in it.
//
// It reads a level, the trip's two ends and how near is near enough. It writes 1 if the route
// arrives, and then a corner on each line.
#include "fuzz/adapters/detour/input.hpp"

#include <iostream>

int main()
{
    const std::unique_ptr<navigator> baked = read_level();
    const point from = read_point(), to = read_point();
    float near_enough = 0;
    if (!baked || !(std::cin >> near_enough))
        return 2;
    const way found = baked->route(from, to, near_enough);
    std::cout.precision(9);
    std::cout << found.arrives << '\n';
    for (const point &at : found.corners)
        std::cout << at[0] << ' ' << at[1] << ' ' << at[2] << '\n';
    return 0;
}
