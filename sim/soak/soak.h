/* Many trips through one world. Each is drawn, walked by the model and by any that it is compared
 * against, and saved if it fails. */
#ifndef SIM_SOAK_SOAK_H
#define SIM_SOAK_SOAK_H

#include "sim/import/query_table.h"
#include "sim/judge/tally.h"
#include "sim/run/result.h"
#include "sim/run/setup.h"
#include "sim/soak/failures.h"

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
    nav_vec3 failed_at;
    bool made_files;     /* its scenario and its replay were not there before */
    char stem[PATH_MAX]; /* the path of its files, less their extensions; or empty */
} trip_outcome;

typedef struct {
    judged_tally judged;
    size_t walked;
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
    const nav_vec3 *from;     /* trips keep to what can be reached from here; may be NULL */
    const char *out;          /* the folder of failures */
    uint64_t seed, trips, jobs;
    double timeout;
    bool allows_declined;
    void *user;
    void (*on_trip)(void *user, size_t number, const trip_outcome *outcome); /* in order */
    void (*on_crash_saved)(void *user, size_t number, const char *stem);     /* after all trips */

    soak_totals totals;
    soak_failures failures;
    spot_list spots;          /* of those, once it has run */
    const char *against_name; /* NULL if only one model walks */
    scenario_model *against_model;
    traveller who, chooser; /* the second draws the trips: `full`, for an outside pathfinder */
    query_table queries;
    LIST(size_t) crashed; /* the trips whose worker did */
} soak;

/* Walks the trips, though no more than a table has. Ctrl-C and SIGTERM end it early, and it then
 * succeeds with what it has. `world` is for messages. Call soak_free whether or not this succeeds.
 */
bool soak_run(soak *self, const char *world, problem *why);
void soak_free(soak *self);

/* Where its trips could start. It lasts as long as the soak. */
scenario_points soak_ground(soak *self);

size_t soak_median_waypoints(const soak_totals *totals);

/* ---- What a worker does (walk.c) ---- */

void soak_walk(const soak *self, size_t number, trip_outcome *outcome);

/* Saves the scenario alone, of a trip whose walk has crashed. */
void soak_save_crashed(const soak *self, size_t number, trip_outcome *outcome);

#endif
