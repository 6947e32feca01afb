/* What the reference says of all trips from one start, and the judging of one search by that. */
#ifndef SIM_ORACLE_ANSWERS_H
#define SIM_ORACLE_ANSWERS_H

#include "sim/oracle/reference.h"

typedef struct {
    const trial *trial;
    nav_vec3 from;
    nav_stance start;
    nav_vitals used;
    reference_caution wary;
    reference_table tables[2]; /* by reference_measure */
} answers;

/* False if the model has no stance at `from`, or leads too far from there. Close it either way. */
bool answers_open(answers *self, const trial *in, nav_vec3 from, nav_vitals used,
                  reference_caution wary);
void answers_close(answers *self);

/* Of what can be reached, that with the dearest route; or the start, if nothing can. */
nav_vec3 answers_dearest_place(const answers *self);

/* A search from the start for `*to`, which it borrows, on the terms that the reference had. */
nav_search_def answers_query(const answers *self, nav_algorithm algorithm, const nav_vec3 *to,
                             double distance);

/* Runs it in slices. A search may find a route that the reference does not, if that is sound. */
verdict answers_judge(const answers *self, const nav_search_def *query);

/* A verdict of the kind COST, whose explanation stops after the algorithm's name. */
verdict answers_accuse(const answers *known, const nav_search_def *query, const char *symptom);

#endif
