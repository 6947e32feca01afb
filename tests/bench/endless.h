#ifndef TESTS_BENCH_ENDLESS_H
#define TESTS_BENCH_ENDLESS_H

#include "tests/bench/bench.h"

/* How long endless scripts take to reach their limit, beside a bare loop. */
void bench_endless_scripts(bench *session);

#endif
