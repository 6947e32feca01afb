/* A generated block world with trips across it. */
#ifndef TESTS_BENCH_HILLS_H
#define TESTS_BENCH_HILLS_H

#include "tests/bench/maps.h"

/* A square of rolling ground with trees, slabs, stairs, fences and a few odd blocks. Each trip's
 * ends are up to `trip_span` apart along each axis. */
bench_map map_of_hills(int32_t side, int32_t trip_span, size_t trip_count);

#endif
