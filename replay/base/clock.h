/* The wall clock, for deadlines and timings. Nothing that is simulated may depend on it. */
#ifndef REPLAY_BASE_CLOCK_H
#define REPLAY_BASE_CLOCK_H

#include <time.h>

/* Since some fixed moment. It never goes back. */
static inline double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* That this process has used. */
static inline double processor_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

#endif
