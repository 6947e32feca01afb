/* What pathfinders said in one run, kept in its replay so that it can be simulated without them.
 *
 * It is lines of a key, a tab and a value. First, for each "external" of the scenario, a number
 * that tells one pathfinder from another, and its hello. Then each question, and its answer. */
#ifndef SIM_OUTSIDE_TRANSCRIPT_H
#define SIM_OUTSIDE_TRANSCRIPT_H

#include "sim/outside/pathfinder.h"
#include "sim/scenario/scenario.h"

/* Appends to `out` until transcript_end. Does nothing if another has begun and not ended. Every
 * pathfinder of the scenario must be open. */
void transcript_begin(const scenario *source, text *out);
void transcript_end(const text *out);

void transcript_add(const char *asked, const char *reply);
void transcript_add_misbehaviour(const char *asked, const misbehaviour *met);

/* Gives the scenario pathfinders that answer from `lines`, in place of any played before. */
bool transcript_play(scenario *source, const char *lines, problem *why);

/* The next that was given to this question, good until the next call; or NULL. */
const char *transcript_reply(const char *asked);

/* False if the reply is an ordinary one. */
bool transcript_read_misbehaviour(const char *reply, misbehaviour *met);

#endif
