/* Levels of triangles with trips across them: published, or generated. */
#ifndef TESTS_BENCH_LEVEL_MAPS_H
#define TESTS_BENCH_LEVEL_MAPS_H

#include "tests/bench/bench.h"
#include "tests/bench/maps.h"

typedef struct {
    const bench *session;
    const char *name; /* under DATA/meshes; with no DATA, generated hills stand in */
} level;

/* Its world is not yet baked. */
bench_map level_open(const level *which);

/* Calls `measure` with each level in turn. */
void levels_measure(bench *session, void (*measure)(bench *session, const level *on));

#endif
