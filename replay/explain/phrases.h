/* Pieces of sentences that the files of this folder share. */
#ifndef REPLAY_EXPLAIN_PHRASES_H
#define REPLAY_EXPLAIN_PHRASES_H

#include "replay/explain/explain.h"

/* To two decimals, with no trailing zeros. */
void add_rounded(text *out, double value);

/* "1.25 s" */
void add_seconds(text *out, const replay *recording, uint32_t ticks);

void add_actor(text *out, const replay *recording, int32_t actor);

/* "the jump from 6.5,1,1.5 to 5.5,2,1.5", or "digging stone at 4,1,4" */
void add_move(text *out, const replay *recording, nav_stance from, nav_move move);

/* A clause such as "there is no route"; NULL for NAV_REASON_NONE. */
const char *reason_clause(nav_reason reason);

#endif
