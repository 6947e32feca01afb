/* One trip of a soak: drawn, walked by the model and by its rival, and kept if it fails. */
#ifndef SIM_SOAK_WALK_H
#define SIM_SOAK_WALK_H

#include "sim/import/query_table.h"
#include "sim/judge/tally.h"
#include "sim/soak/rival.h"

/* All of it is borrowed. */
typedef struct {
    const scenario *source; /* for its world and its settings */
    const scenario_agent *agent;
    traveller who;
    rivalry rival;
    uint64_t seed;
    const char *queries_file; /* NULL to draw the trips */
    query_table queries;
    bool allows_declined;
    const char *out; /* the folder of failures */
} soak_plan;

/* A plain value, which can pass from one process to another. */
typedef struct {
    trip walked;
    judged_tally judged;
    bool is_declined; /* an outside pathfinder has no route for it */
    bool is_excused;  /* declined, as the plan allows: it counts for neither model */
    bool arrived, failed, rival_arrived;
    agent_result agent;         /* but for its id */
    problem error, rival_error; /* each empty unless that walk could not be run */
    problem explanation;        /* of a failure */
} trip_outcome;

/* Appends the path of a failure's files, less their extensions, to `stem`. */
void soak_walk(const soak_plan *plan, size_t number, trip_outcome *outcome, text *stem);

/* The same for the scenario alone, of a trip whose walk has crashed. */
void soak_keep_crashed(const soak_plan *plan, size_t number, text *stem);

#endif
