/* Turns a log from a game into a replay, and into a scenario of the trip. */
#ifndef SIM_TRACE_TRACE_H
#define SIM_TRACE_TRACE_H

#include "replay/base/text.h"
#include "sim/scenario/scenario.h"
#include "sim/trace/trail.h"

/* It borrows the log's ids, the world and the name. */
typedef struct {
    const char *name;
    const nav_world *world;
    nav_body_def body; /* of every agent */
    uint32_t last_tick;
    LIST(trail) trails;
} trace;

/* Fills in the rest of `self` from its name, world and body. It fails for a log that is too long.
 * Call trace_free either way. */
bool trace_follow(trace *self, const trace_log *log, double stall_seconds, problem *why);
void trace_free(trace *self);

/* False if the positions and the world seem not to belong together. */
bool trace_fits_world(const trace *self, problem *why);

/* Appends the replay. */
bool trace_record(const trace *self, text *replay_bytes, problem *why);

/* The first that ended in a stall, or else the first that had one, or else the first. */
const trail *trace_main_trail(const trace *self);

/* Where the trail ended; or, if that was in a stall, the nearest stance past the shape. */
nav_vec3 trace_guess_goal(const trail *walked, nav_graph *graph);

/* The world of `source`, with a copy of `agent` that starts where the trail does and goes to
 * `goal`. The caller frees it. */
scenario trace_trip(const trace *self, const trail *walked, nav_vec3 goal, const scenario *source,
                    const scenario_agent *agent, nav_graph *graph);

#endif
