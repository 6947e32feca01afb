/* How much a command has put to the judge, so that one which judged nothing does not pass. */
#ifndef SIM_JUDGE_TALLY_H
#define SIM_JUDGE_TALLY_H

#include "sim/json/writer.h"

typedef struct {
    uint64_t worlds;
    uint64_t moves;    /* that the body tried, alone or as legs of a route */
    uint64_t routes;   /* that it walked, or that two searches were compared on */
    uint64_t declined; /* trips for which the planner had no route */
    uint64_t errors;   /* cases that could not be run */
    uint64_t costs;    /* routes whose cost was compared with the least that there is */
    uint64_t crowds;   /* runs in which agents met, and it was decided whether all could get home */
    uint64_t crowds_too_large; /* those in which the search for that gave up */
} judged_tally;

void tally_add(judged_tally *sum, judged_tally more);

/* No promise was put to the test, so nothing was proven. */
bool tally_is_empty(judged_tally self);

/* Adds "judged" to the object being written. */
void tally_write(judged_tally self, json_writer *json);

/* Adds the line "judged 3 worlds, 40 moves and 7 routes; 2 declined, 0 could not be run", and
 * before it one for any crowds. */
void tally_describe(judged_tally self, text *out);

#endif
