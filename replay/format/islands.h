/* The parts of a graph that no move joins, in either direction. Links do not count as joining. */
#ifndef REPLAY_FORMAT_ISLANDS_H
#define REPLAY_FORMAT_ISLANDS_H

#include "replay/format/records.h"

typedef struct {
    uint32_t size;
    uint32_t first; /* of its stances */
} replay_island;

typedef struct {
    replay_island *items; /* the largest first */
    uint32_t count;
    uint32_t *of_stance; /* an index into `items` */
} replay_islands;

bool replay_connection_is_link(replay_connection connection);

replay_islands replay_find_islands(const replay_layer *graph);
void replay_islands_free(replay_islands *self);

#endif
