/* The API's random numbers: SplitMix64. */
#include "nav/base/hash.h"

uint64_t nav_random_next(nav_random *random)
{
    random->state += GOLDEN_RATIO_64;
    return hash_scramble(random->state);
}

uint32_t nav_random_below(nav_random *random, uint32_t bound)
{
    return (uint32_t)((nav_random_next(random) >> 32) * bound >> 32);
}

double nav_random_unit(nav_random *random)
{
    return (double)(nav_random_next(random) >> 11) * 0x1p-53;
}
