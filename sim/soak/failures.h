/* A soak's failed trips, which come to be spots with one scenario and one replay each. */
#ifndef SIM_SOAK_FAILURES_H
#define SIM_SOAK_FAILURES_H

#include "sim/findings/spots.h"
#include "sim/soak/trips.h"

typedef struct {
    trip walked;
    const char *status; /* "stuck", "declined"; static */
    nav_vec3 at;        /* where it failed */
    char *explanation;
    char *stem;      /* the path of its files, less their extensions; NULL once they are spare */
    bool made_files; /* they are not an earlier soak's */
    size_t spot;     /* an index, once they are grouped */
} failed_trip;

/* To begin, set `reach`. */
typedef struct {
    double reach;
    LIST(failed_trip) trips;
    LIST(size_t) with_files; /* indices of those */
} soak_failures;

/* Takes over its strings. Its files are removed at once if another's already stand for them, so
 * that however a soak ends, its folder has each spot and little else. */
void failures_add(soak_failures *self, failed_trip added);

/* The spots that caught most of the `trip_count` come first. Each has trips of one status, and the
 * files of the first of them; the others' are removed. */
spot_list failures_group(soak_failures *self, size_t trip_count);

void failures_free(soak_failures *self);

#endif
