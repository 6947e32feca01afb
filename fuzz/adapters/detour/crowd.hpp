// A dtCrowd and its agents, with the settings of Recast's demo.
#ifndef FUZZ_ADAPTERS_DETOUR_CROWD_HPP
#define FUZZ_ADAPTERS_DETOUR_CROWD_HPP

#include "fuzz/adapters/detour/navigator.hpp"

#include <recastnavigation/DetourCrowd.h>

#include <memory>

// These are for the demo's agent, whose speed is 3.5. Another's are in proportion to its speed.
struct crowd_settings {
    double acceleration = 8;
    double separation = 2; // 0 turns it off
};

// Null if the level has no ground.
std::unique_ptr<dtCrowd> make_crowd(navigator &level, int capacity, float largest_radius);

dtCrowdAgentParams agent_params(float radius, float height, float speed, crowd_settings settings);

// `end` must be on the mesh, as a route's is.
void send_agent(dtCrowd &crowd, int slot, point end);

#endif
