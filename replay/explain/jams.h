/* Traces the agents that were held up to the ring, or the head of the queue, that held them. */
#ifndef REPLAY_EXPLAIN_JAMS_H
#define REPLAY_EXPLAIN_JAMS_H

#include "replay/explain/explain.h"

/* Gives each such incident its `jam`, and the `tick` and `hit` of the wait that lasted. */
void jams_find(const replay *recording, player *playback, incident_list incidents);

#endif
