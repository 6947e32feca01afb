/* Gives the state of a replay at any tick, in any order. A tick past the end means the last. */
#ifndef REPLAY_FORMAT_PLAYER_H
#define REPLAY_FORMAT_PLAYER_H

#include "replay/format/replay.h"

typedef struct player player;

typedef struct {
    uint32_t tick;
    uint64_t hash;
    const replay_state *states; /* one for each actor */
} replay_frame;

/* `recording` must outlive it. */
player *player_create(const replay *recording);
void player_destroy(player *playback);

/* Its states are valid until the next call of this. Ticks near those lately asked for cost only a
 * look-up, so trails and plots may call it in a loop. */
replay_frame player_frame(player *playback, uint32_t tick);

/* The world with the edits up to `tick`, and no solids. It is always the same object. */
const nav_world *player_world(player *playback, uint32_t tick);

/* How many of the replay's edits that world now has. Those between an earlier count and this one
 * tell a cache what to drop. */
size_t player_edit_count(const player *playback);

#endif
