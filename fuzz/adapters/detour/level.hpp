// Wayproof's level, baked as the options say.
#ifndef FUZZ_ADAPTERS_DETOUR_LEVEL_HPP
#define FUZZ_ADAPTERS_DETOUR_LEVEL_HPP

#include "fuzz/adapters/detour/navigator.hpp"

#include <wayproof_plugin.h>

#include <memory>

inline constexpr const char *TOO_FINE =
    "the level has too many cells for one tile; raise cellSize or cellHeight";

point point_of(wayproof_point at);

// For the world's body.
std::unique_ptr<navigator> bake_level(const wayproof_world &world);

#endif
