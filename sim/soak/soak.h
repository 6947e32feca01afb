/* Many trips through one world. Each is drawn, walked by the model and by any that it is compared
 * against, and saved if it fails. */
#ifndef SIM_SOAK_SOAK_H
#define SIM_SOAK_SOAK_H

#include "sim/import/query_table.h"
#include "sim/judge/tally.h"
#include "sim/run/result.h"
#include "sim/run/setup.h"
#include "sim/soak/trips.h"

#include <limits.h>

enum { SOAK_WAYPOINT_LIMIT = 1024 };

/* A plain value, which can pass from one process to another. */
typedef struct {
    trip walked;
    judged_tally judged;
    bool is_declined; /* an outside pathfinder has no route for it */
    bool is_excused;  /* declined, as the options allow: it counts for neither model */
    bool arrived, failed, against_arrived;
    agent_result agent;           /* but for its id */
    problem error, against_error; /* each empty unless that walk could not be run */
    problem explanation;          /* of a failure */
    char stem[PATH_MAX];          /* the path of its files, less their extensions; or empty */
} trip_outcome;

typedef struct {
    judged_tally judged;
    size_t rated; /* trips that both models were given, which their rates are shares of */
    size_t arrived, failed, recoveries, recovered_trips, damaged_trips;
    size_t actions, acting_trips;
    size_t against_arrived, against_errors;
    size_t routes, routes_by_waypoints[SOAK_WAYPOINT_LIMIT + 1];
    double distance, damage;
} soak_totals;

typedef struct {
    /* The caller sets these, which are borrowed, and leaves the rest zeroed. */
    const planning_setup *setup;
    const char *against;      /* a model's name; NULL is none, but `full` for an outside one */
    const char *queries_file; /* NULL to draw the trips */
    const char *out;          /* the folder of failures */
    uint64_t seed, trips, jobs;
    double timeout;
    bool allows_declined;
    void *user;
    void (*on_trip)(void *user, size_t number, const trip_outcome *outcome); /* in order */
    void (*on_crash_saved)(void *user, size_t number, const char *stem);     /* after all trips */

    soak_totals totals;
    const char *against_name; /* NULL if only one model walks */
    scenario_model *against_model;
    traveller who, chooser; /* the second draws the trips: `full`, for an outside pathfinder */
    query_table queries;
    LIST(size_t) crashed; /* the trips whose worker did */
} soak;

/* Walks the trips, though no more than a table has. `world` is for messages. Call soak_free whether
 * or not this succeeds. */
bool soak_run(soak *self, const char *world, problem *why);
void soak_free(soak *self);

size_t soak_median_waypoints(const soak_totals *totals);

/* ---- What a worker does (walk.c) ---- */

void soak_walk(const soak *self, size_t number, trip_outcome *outcome);

/* Saves the scenario alone, of a trip whose walk has crashed. */
void soak_save_crashed(const soak *self, size_t number, trip_outcome *outcome);

#endif
