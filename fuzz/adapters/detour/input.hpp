// What confirm.js gives its programs on their standard input.
#ifndef FUZZ_ADAPTERS_DETOUR_INPUT_HPP
#define FUZZ_ADAPTERS_DETOUR_INPUT_HPP

#include "fuzz/adapters/detour/navigator.hpp"

#include <memory>

point read_point();

// A capsule's radius, height, step and steepest slope; the level's lowest and highest corners; the
// count of its triangles; and for each its corners, and 1 if it may be ground. Null if that is not
// what comes, or the level is too large.
std::unique_ptr<navigator> read_level();

#endif
