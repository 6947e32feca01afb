/* The user's own pathfinders, and bodies. A process has one child for each, started when it is
 * first asked and again after a fork or a fault. */
#ifndef SIM_OUTSIDE_PATHFINDER_H
#define SIM_OUTSIDE_PATHFINDER_H

#include "sim/navmesh/planner.h"
#include "sim/outside/protocol.h"
#include "sim/scenario/scenario.h"
#include "sim/workers/process.h"

#define PATIENCE_VARIABLE "WAYPROOF_PATIENCE"

typedef struct {
    char cause[32]; /* "hang", "flood", "malformed answer", "signal 11"... */
    problem what;   /* with the exchange */
    bool is_of_body;
} misbehaviour;

typedef struct pathfinder {
    greeting hello;
    char *hello_line; /* that the greeting came from */

    /* Whether it has yet given this process a move, a route or a key to press. Until it has,
     * whatever its agents did was none of its doing. */
    bool has_promised;

    navmesh_file *navmesh; /* of "navmesh:FILE", which answers in place of a child */

    /* The rest is private. */
    struct pathfinder *next;
    char *command;
    bool is_recorded;
    bool is_stepping; /* the question in hand is for a body */
    double patience;
    process *child; /* may be NULL */
    sync_state known;
    uint64_t last_id;
    uint64_t epoch; /* grows whenever it is told something */
    struct cached_reply *cache;
    int hangs;
    misbehaviour last_hang;
    text outgoing, reply;
    outside_answer said;
} pathfinder;

/* `source` is as external_is_named takes it. The result lasts as long as the process. NULL if it
 * cannot be started, or does not say hello. */
pathfinder *pathfinder_open(const char *source, problem *why);

/* One that is never started, and answers from the transcript that is being played. `hello` is what
 * it once said, and is borrowed for the call. */
bool pathfinder_open_recorded(const char *source, const char *hello, problem *why);

static inline bool pathfinder_offers(const pathfinder *self, offer what)
{
    return self->hello.offers >> what & 1;
}

static inline bool pathfinder_heeds(const pathfinder *self, heed what)
{
    return self->hello.heeds >> what & 1;
}

static inline bool pathfinder_serves(const pathfinder *self, nav_world_kind kind,
                                     const nav_body_def *body, problem *why)
{
    /* How a vehicle is driven is our follower's business, unless the pathfinder steers. */
    nav_body_def told = *body;
    if (!pathfinder_offers(self, OFFER_CONTROLS) && !bodies_name_handling(&self->hello.bodies))
        told.turn_rate = told.acceleration = 0;
    return bodies_serve(&self->hello.bodies, self->hello.name, kind, &told, why);
}

typedef struct {
    nav_world *world; /* that it is about; or NULL */
    const nav_body_def *body;
    char *line; /* the callee frees it */
    answer_reader *read;
    uint32_t target_count;
    bool may_be_cached;             /* until the pathfinder is next told something */
    const navmesh_planner *navmesh; /* in that world, if the pathfinder is a navmesh */
    const stepping *step;           /* that `line` asks for, if any */
} question;

/* Good until it is next asked. NULL if some pathfinder has misbehaved. */
const outside_answer *pathfinder_ask(pathfinder *self, question asked);

/* Sends a message that needs no answer, with its next question. `line` ends in a line break. */
void pathfinder_tell(pathfinder *self, nav_world *world, const nav_body_def *body,
                     const char *line);

/* Call it before a world that any may have been asked about is destroyed. */
void pathfinders_forget_world(const nav_world *world);

/* The one that steps the bodies, or NULL. It may plan as well. */
pathfinder *pathfinder_of_bodies(void);
void pathfinder_set_of_bodies(pathfinder *self);

/* Ends its child, and returns whether that left by itself within the time. */
bool pathfinder_stop(pathfinder *self, double grace_seconds);

/* For a process that leaves the asking to its workers, each of which starts its own. */
void pathfinders_stop_all(void);

/* Passes on what has run in each pathfinder since the last call, if it offers to say. */
void pathfinders_collect_coverage(void (*count)(uint32_t feature));

/* The first since the last was cleared, or NULL. While there is one, no pathfinder is asked, and so
 * every search fails at once. */
const misbehaviour *outside_misbehaviour(void);
void outside_clear_misbehaviour(void);

/* True if there is none. Otherwise it is put in `why`, and cleared. */
bool outside_went_well(problem *why);

/* ---- Transcripts: a run's answers, kept in its replay so that it can be simulated again ---- */

/* Appends to `out` until transcript_end. Does nothing if another has begun and not ended. Every
 * pathfinder of the scenario must be open. */
void transcript_begin(const scenario *source, text *out);
void transcript_end(const text *out);

void transcript_add(const char *asked, const char *reply);
void transcript_add_misbehaviour(const char *asked, const misbehaviour *met);

/* Gives the scenario pathfinders that answer from `lines`, in place of any played before.
 * `body` is set to the source of the one that stepped its bodies, or NULL. */
bool transcript_play(scenario *source, const char *lines, const char **body, problem *why);

/* The next that was given to this question, good until the next call; or NULL. */
const char *transcript_reply(const char *asked);

/* False if the reply is an ordinary one. */
bool transcript_read_misbehaviour(const char *reply, misbehaviour *met);

#endif
