/* A table of queries, planned without walking, and compared with the answers that it gives. */
#ifndef SIM_SUITE_QUERIES_H
#define SIM_SUITE_QUERIES_H

#include "sim/import/query_table.h"
#include "sim/run/setup.h"

typedef struct {
    bool reachable;
    double length, cost; /* the cost is in ticks */
    uint64_t expanded;
    double length_ratio; /* to the table's; 0 if there is none */
    bool compared, mismatched, ends_short;
    nav_hit guess; /* the unknown block that it rests on, if any */
} answer;

/* The caller fills in the first two, and frees all three. */
typedef struct {
    planning_setup setup;
    query_table queries;
    answer *answers;
    nav_path last_path;
    size_t with_answers, compared, mismatched, unproven; /* rows */
    double median_ratio, high_ratio; /* the second is the 95th percentile; 0 if there are none */
    double prepare_seconds, search_seconds;
} query_job;

bool queries_place_landmarks(const query_job *job, problem *why);

/* `tolerance` is how far a length may be from the table's. */
void queries_answer(query_job *job, double tolerance);

/* Whether a table's answers hold for this body and world at all, and whether its lengths do. */
bool published_answers_apply(const planning_setup *setup);
bool lengths_must_agree(const planning_setup *setup);

#endif
