/* The other side of the physics check: a model that promises nothing never breaks a promise. */
#ifndef SIM_ORACLE_OVERLOOKED_H
#define SIM_ORACLE_OVERLOOKED_H

#include "sim/oracle/trial.h"

typedef struct {
    uint64_t tops;                 /* blocks that raw controls put the body on */
    uint64_t by_model, by_against; /* those of them under no stance that this model reaches */
} overlooked_tally;

/* Adds the block tops that can be reached from `start`, in a block world. */
void overlooked_count(const trial *self, nav_vec3 start, overlooked_tally *tally);

#endif
