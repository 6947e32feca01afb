// Recast's settings, from --option.
#ifndef FUZZ_ADAPTERS_DETOUR_SETTINGS_HPP
#define FUZZ_ADAPTERS_DETOUR_SETTINGS_HPP

#include "fuzz/adapters/detour/crowd.hpp"

#include <wayproof_plugin.h>

#include <string>

// Returns what is wrong with the option, or nothing. A key is RecastDemo's or rcConfig's, in any
// letter case, with or without underscores.
std::string take_option(const wayproof_option &option);

// The same, for a crowd, which has settings of its own as well.
std::string take_crowd_option(const wayproof_option &option);

// What the options leave open comes from the body and the level, or else from the demo.
rcConfig config_for(const wayproof_world &world);
partition chosen_partition();
crowd_settings chosen_crowd_settings();

#endif
