/* What a host needs to keep a copy of the world up to date. */
#include "nav/world/world.h"

nav_box nav_world_edited_since(const nav_world *world, uint64_t revision)
{
    return world_edits_since(world, revision);
}

uint32_t nav_world_threats(const nav_world *world, nav_threat_def *threats, uint32_t capacity)
{
    const zone_set *active = &world->threats.active;
    uint32_t count = 0;
    for (uint32_t i = 0; i < active->banks.count; i++) {
        const zone_bank *bank = &active->banks.items[i];
        for (uint64_t left = bank->used; left; left &= left - 1, count++) {
            if (count < capacity)
                threats[count] = bank->zones[__builtin_ctzll(left)].def;
        }
    }
    return count;
}
