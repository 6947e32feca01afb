/* Visits every place that the body can reach, a tile at a time, in workers. */
#ifndef SIM_AUDIT_SURVEY_H
#define SIM_AUDIT_SURVEY_H

#include "sim/audit/auditor.h"
#include "sim/audit/parts.h"
#include "sim/audit/place_graph.h"

typedef struct {
    uint32_t from, to;
    nav_vec3 trouble;
} snag;

/* All of it is borrowed. */
typedef struct {
    uint64_t jobs;
    double timeout;    /* real seconds, for a few places */
    const char *parts; /* a folder of shards' parts to take the visits from; or NULL */
    void (*on_progress)(const char *stage, size_t done, size_t total); /* may be NULL */
    void (*on_error)(const char *message);
} survey_options;

/* To begin, call survey_open. */
typedef struct {
    survey_options options;
    auditor auditor;
    place_graph graph;
    LIST(snag) snags;
    judged_tally judged;
    uint64_t gestures;

    /* The rest is private. */
    place_indices unexplored, untried;
    size_t reached_count, explored_count;
    part_set *parts;
} survey;

/* It borrows `setup`. Close it whether or not this succeeds. */
bool survey_open(survey *self, const planning_setup *setup, survey_options options, problem *why);
void survey_close(survey *self);

bool survey_add_start(survey *self, nav_vec3 position, problem *why);

/* Visits all that is reached and has not been visited, and all that that leads to. False if a
 * worker cannot be started, or there have been too many errors. */
bool survey_spread(survey *self, problem *why);

/* For workers of other kinds: ends a visit, and counts an outside program's misbehaviour on it. */
void survey_send(const auditor *by, visit *made, text *out);

/* Takes in a visit that such a worker has sent, or counts its crash. */
void survey_take(survey *self, const visit *made);
void survey_count_crash(survey *self, nav_vec3 near, const char *crash);
void survey_show_progress(const survey *self, const char *stage, size_t done, size_t total);

/* Visits every stance in the tiles that are dealt to a shard, which counts from 0, and saves that
 * in `folder`. The caller frees `path`. */
bool survey_save_part(survey *self, shard_number shard, const char *folder, char **path,
                      problem *why);

#endif
