// DetourCrowd moves its agents by itself, for confirm.js. Nothing of Wayproof's is in it. They have
// their own radii, may overlap and push each other, and never give up.
//
// It reads a level, the tick rate, the seconds to run for and the separation weight. Then, for each
// agent: its radius, height, speed, place and count of goals; and for each goal a pause in seconds,
// a target and how near is near enough. It writes the deepest overlap of two agents, and then on a
// line for each agent how far it ends from the target in hand, or 0 if it has reached them all.
#include "fuzz/adapters/detour/crowd.hpp"
#include "fuzz/adapters/detour/input.hpp"

#include <recastnavigation/DetourCommon.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <iostream>

namespace
{

struct goal {
    double pause = 0;
    point target{};
    float near_enough = 0;
    bool is_begun = false;
};

struct walker {
    float radius = 0, height = 0, speed = 0;
    point at{}, was_at{};
    std::deque<goal> goals;
};

bool read_walker(walker &who)
{
    size_t count = 0;
    std::cin >> who.radius >> who.height >> who.speed;
    who.at = read_point();
    for (std::cin >> count; std::cin && count > 0; count--) {
        goal &next = who.goals.emplace_back();
        std::cin >> next.pause;
        next.target = read_point();
        std::cin >> next.near_enough;
    }
    return bool(std::cin);
}

// Distances are as seen from above, since the mesh's heights are rough.
void direct(dtCrowd &crowd, const navigator &level, int slot, walker &who, double seconds)
{
    if (who.goals.empty() || (who.goals.front().pause -= seconds) > 0)
        return;
    goal &present = who.goals.front();
    if (dtVdist2D(who.at.data(), present.target.data()) <= present.near_enough) {
        crowd.resetMoveTarget(slot);
        who.goals.pop_front();
    } else if (!present.is_begun) {
        const way found = level.route(who.at, present.target, present.near_enough);
        if (!found.corners.empty())
            send_agent(crowd, slot, found.corners.back());
        present.is_begun = true;
    }
}

// At any moment of the last tick, and of every pair, whether or not the crowd has it as neighbours.
float deepest_overlap(const std::vector<walker> &walkers)
{
    float deepest = 0;
    for (auto one = walkers.begin(); one != walkers.end(); ++one) {
        for (auto other = walkers.begin(); other != one; ++other) {
            point before, now;
            dtVsub(before.data(), one->was_at.data(), other->was_at.data());
            dtVsub(now.data(), one->at.data(), other->at.data());
            float when = 0;
            const float least =
                std::sqrt(dtDistancePtSegSqr2D(point{}.data(), before.data(), now.data(), when));
            if (std::fabs(now[1]) < std::min(one->height, other->height))
                deepest = std::max(deepest, one->radius + other->radius - least);
        }
    }
    return deepest;
}

} // namespace

int main()
{
    const std::unique_ptr<navigator> level = read_level();
    double rate = 0, seconds = 0;
    crowd_settings settings;
    std::cin >> rate >> seconds >> settings.separation;
    std::vector<walker> walkers;
    float widest = 0;
    for (walker next; read_walker(next); next = {}) {
        walkers.push_back(next);
        widest = std::max(widest, next.radius);
    }
    const int count = int(walkers.size());
    const std::unique_ptr<dtCrowd> crowd =
        level && count > 0 ? make_crowd(*level, count, widest) : nullptr;
    if (!crowd)
        return 2;
    for (const walker &who : walkers) {
        const dtCrowdAgentParams params = agent_params(who.radius, who.height, who.speed, settings);
        crowd->addAgent(who.at.data(), &params);
    }

    float overlap = 0;
    for (long tick = std::lround(seconds * rate); tick > 0; tick--) {
        for (int slot = 0; slot < count; slot++)
            direct(*crowd, *level, slot, walkers[size_t(slot)], 1 / rate);
        crowd->update(float(1 / rate), nullptr);
        for (int slot = 0; slot < count; slot++) {
            walker &who = walkers[size_t(slot)];
            who.was_at = who.at;
            dtVcopy(who.at.data(), crowd->getAgent(slot)->npos);
        }
        overlap = std::max(overlap, deepest_overlap(walkers));
    }
    std::cout << overlap << '\n';
    for (const walker &who : walkers)
        std::cout << (who.goals.empty() ? 0 : dtVdist2D(who.at.data(), who.goals[0].target.data()))
                  << '\n';
    return 0;
}
