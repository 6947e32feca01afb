/* The waits that have not cleared, as a replay is played forward.
 *
 * An agent waits for whoever its reservation names; or else for the body that is in its way while
 * it makes no headway, which also covers one that is shoved back. A wait clears when the
 * agent gets further than it has been: to move to and fro is not enough. */
#ifndef REPLAY_EXPLAIN_WAITS_H
#define REPLAY_EXPLAIN_WAITS_H

#include "replay/explain/explain.h"

typedef struct wait_log wait_log;

typedef struct {
    jam_wait items[3];
    size_t count;
} lasting_waits;

/* `playback` is borrowed. */
wait_log *wait_log_create(const replay *recording, player *playback);
void wait_log_destroy(wait_log *self);

/* Ticks may not go back. */
void wait_log_advance(wait_log *self, uint32_t tick);

/* The waits that have lately held the agent most, in that order. One that has given up keeps its
 * last, for as long as the awaited is still there. */
lasting_waits wait_log_of(wait_log *self, int32_t agent);

#endif
