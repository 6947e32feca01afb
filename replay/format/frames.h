/* Frames on disk. Each actor is a row of whole numbers, stored as what a prediction from the
 * frames before it gets wrong. A chunk's first frame is predicted from nothing: the keyframe. */
#ifndef REPLAY_FORMAT_FRAMES_H
#define REPLAY_FORMAT_FRAMES_H

#include "replay/format/bytes.h"
#include "replay/format/records.h"

/* In their order on disk, with those that change most often first. */
typedef enum {
    FIELD_X,
    FIELD_Y,
    FIELD_Z,
    FIELD_VELOCITY_X,
    FIELD_VELOCITY_Y,
    FIELD_VELOCITY_Z,
    FIELD_FLAGS,
    FIELD_HEADING_X,
    FIELD_HEADING_Z,
    FIELD_THROTTLE,
    FIELD_WAYPOINT,
    FIELD_MOVE,
    FIELD_STATUS,
    FIELD_REPATHS,
    FIELD_RECOVERIES,
    FIELD_TARGET,
    FIELD_PITCH,
    FIELD_POSE,
    FIELD_DAMAGE,
    FIELD_BREATH,
    FIELD_ACTION,
    FIELD_ACTION_X,
    FIELD_ACTION_Y,
    FIELD_ACTION_Z,
    FIELD_COUNT
} frame_field;

/* One for each actor, all zero at a keyframe. */
typedef struct {
    uint64_t fields[FIELD_COUNT];
    uint64_t step[3]; /* of the position, in the last frame */
    bool started;
} frame_history;

/* The most frames in a chunk: fewer with many actors, so that a seek stays short. */
uint32_t frames_per_chunk(uint32_t actor_count);

/* Whether that many frames could take `size` bytes. */
bool frames_can_fill(uint32_t size, uint32_t frame_count, uint32_t actor_count);

void frame_write(text *out, frame_history *history, const replay_state *states,
                 uint32_t actor_count, uint64_t hash);

/* Returns the hash. Any bytes give some valid frame. */
uint64_t frame_read(cursor *in, frame_history *history, replay_state *states, uint32_t actor_count);

#endif
