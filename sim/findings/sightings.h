/* Which failures of a hunt are worth a closer look. It is a matter of microseconds, and so goes by
 * what was at hand: a common symptom is news again beside a sort of block, under a setting or in a
 * place with which it has seldom been seen. */
#ifndef SIM_FINDINGS_SIGHTINGS_H
#define SIM_FINDINGS_SIGHTINGS_H

#include "sim/judge/verdict.h"

/* Empty when zeroed. */
typedef struct {
    struct sighting_count *counts;
} sightings;

/* Counts the symptom alone, and returns how often it has now been counted. */
uint64_t sightings_count(sightings *self, const verdict *symptom);
uint64_t sightings_so_far(sightings *self, const verdict *symptom);

/* Counts it with each of its circumstances. True for the first few times with any one, and then
 * ever more seldom. */
bool sightings_note(sightings *self, const verdict *symptom, const nav_world *world,
                    scenario_body body);

void sightings_free(sightings *self);

#endif
