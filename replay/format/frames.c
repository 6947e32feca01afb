#include "replay/format/frames.h"

#include "replay/format/codes.h"

enum { HASH_SIZE = 8, CONTROL_STEPS = 256, CHUNK_FRAME_LIMIT = 128, CHUNK_STATE_LIMIT = 65536 };

enum {
    FLAG_GROUNDED = 1 << 0,
    FLAG_BUMPED = 1 << 1,
    FLAG_FORWARD = 1 << 2,
    FLAG_SPRINT = 1 << 3,
    FLAG_JUMP = 1 << 4,
    FLAG_SNEAK = 1 << 5,
    FLAG_CLIMBING = 1 << 6,
    FLAG_WET = 1 << 7,
    FLAG_WEBBED = 1 << 8,
    FLAG_ABSENT = 1 << 9,
    FLAG_CARRIED = 1 << 10,
    FLAG_BACK = 1 << 11,
    FLAG_LEFT = 1 << 12,
    FLAG_RIGHT = 1 << 13,
    FLAG_SPRINTING = 1 << 14,
    FLAG_SWIMMING = 1 << 15
};

uint32_t frames_per_chunk(uint32_t actor_count)
{
    if (actor_count <= CHUNK_STATE_LIMIT / CHUNK_FRAME_LIMIT)
        return CHUNK_FRAME_LIMIT;
    return CHUNK_STATE_LIMIT / actor_count;
}

bool frames_can_fill(uint32_t size, uint32_t frame_count, uint32_t actor_count)
{
    const uint64_t state_size_limit = (uint64_t)(1 + 64) * VARINT_SIZE_LIMIT; /* a full mask */
    return size >= frame_count * (HASH_SIZE + (uint64_t)actor_count) &&
           size <= frame_count * (HASH_SIZE + actor_count * state_size_limit);
}

static void flatten(const replay_state *state, uint64_t fields[FIELD_COUNT])
{
    const nav_body *body = &state->body;
    const nav_controls *controls = &state->agent.controls;
    const nav_vec3 facing = nav_controls_facing(*controls);
    fields[FIELD_X] = quantise(body->position.x, STEPS_PER_UNIT);
    fields[FIELD_Y] = quantise(body->position.y, STEPS_PER_UNIT);
    fields[FIELD_Z] = quantise(body->position.z, STEPS_PER_UNIT);
    fields[FIELD_VELOCITY_X] = quantise(body->velocity.x, STEPS_PER_UNIT);
    fields[FIELD_VELOCITY_Y] = quantise(body->velocity.y, STEPS_PER_UNIT);
    fields[FIELD_VELOCITY_Z] = quantise(body->velocity.z, STEPS_PER_UNIT);
    fields[FIELD_FLAGS] =
        (uint64_t)(body->grounded * FLAG_GROUNDED | body->bumped * FLAG_BUMPED |
                   controls->forward * FLAG_FORWARD | controls->sprint * FLAG_SPRINT |
                   controls->jump * FLAG_JUMP | controls->sneak * FLAG_SNEAK |
                   body->climbing * FLAG_CLIMBING | body->wet * FLAG_WET |
                   body->webbed * FLAG_WEBBED | state->absent * FLAG_ABSENT |
                   controls->carried * FLAG_CARRIED | controls->back * FLAG_BACK |
                   controls->left * FLAG_LEFT | controls->right * FLAG_RIGHT |
                   body->sprinting * FLAG_SPRINTING | body->swimming * FLAG_SWIMMING);
    fields[FIELD_HEADING_X] = quantise(facing.x, CONTROL_STEPS);
    fields[FIELD_HEADING_Z] = quantise(facing.z, CONTROL_STEPS);
    fields[FIELD_THROTTLE] = quantise(controls->throttle, CONTROL_STEPS);
    fields[FIELD_WAYPOINT] = state->agent.waypoint;
    fields[FIELD_MOVE] = code_of(&MOVE_CODES, state->agent.move);
    fields[FIELD_STATUS] = code_of(&STATUS_CODES, state->agent.status);
    fields[FIELD_REPATHS] = state->agent.repaths;
    fields[FIELD_RECOVERIES] = state->agent.recoveries;
    fields[FIELD_TARGET] = (uint64_t)state->agent.target;
    fields[FIELD_PITCH] = quantise(controls->pitch, CONTROL_STEPS);
    fields[FIELD_POSE] = code_of(&POSE_CODES, body->pose);
    fields[FIELD_DAMAGE] = quantise(body->vitals.damage, STEPS_PER_UNIT);
    fields[FIELD_BREATH] = (uint64_t)body->vitals.breath;
    const nav_cell cell = controls->action.kind ? controls->action.cell : (nav_cell){0};
    fields[FIELD_ACTION] = code_of(&ACTION_CODES, controls->action.kind);
    fields[FIELD_ACTION_X] = (uint64_t)cell.x;
    fields[FIELD_ACTION_Y] = (uint64_t)cell.y;
    fields[FIELD_ACTION_Z] = (uint64_t)cell.z;
}

static nav_vec3 vector_of(const uint64_t steps[3])
{
    return (nav_vec3){dequantise(steps[0], STEPS_PER_UNIT), dequantise(steps[1], STEPS_PER_UNIT),
                      dequantise(steps[2], STEPS_PER_UNIT)};
}

static nav_action action_of(const uint64_t fields[FIELD_COUNT])
{
    unsigned kind = NAV_ACTION_NONE;
    member_of(&ACTION_CODES, fields[FIELD_ACTION], &kind);
    nav_cell cell = {(int32_t)dequantise(fields[FIELD_ACTION_X], 1),
                     (int32_t)dequantise(fields[FIELD_ACTION_Y], 1),
                     (int32_t)dequantise(fields[FIELD_ACTION_Z], 1)};
    return (nav_action){kind, cell, NAV_AIR};
}

static replay_state unflatten(const uint64_t fields[FIELD_COUNT])
{
    const uint64_t flags = fields[FIELD_FLAGS];
    unsigned move = NAV_MOVE_NONE;
    unsigned status = NAV_STATUS_IDLE;
    unsigned pose = NAV_POSE_STANDING;
    member_of(&POSE_CODES, fields[FIELD_POSE], &pose);
    member_of(&MOVE_CODES, fields[FIELD_MOVE], &move);
    member_of(&STATUS_CODES, fields[FIELD_STATUS], &status);
    return (replay_state){
        .absent = flags & FLAG_ABSENT,
        .body = {.position = vector_of(&fields[FIELD_X]),
                 .velocity = vector_of(&fields[FIELD_VELOCITY_X]),
                 .grounded = flags & FLAG_GROUNDED,
                 .climbing = flags & FLAG_CLIMBING,
                 .wet = flags & FLAG_WET,
                 .webbed = flags & FLAG_WEBBED,
                 .bumped = flags & FLAG_BUMPED,
                 .sprinting = flags & FLAG_SPRINTING,
                 .swimming = flags & FLAG_SWIMMING,
                 .pose = pose,
                 .vitals = {dequantise(fields[FIELD_DAMAGE], STEPS_PER_UNIT),
                            .breath = (uint16_t)fields[FIELD_BREATH]}},
        .agent = {.status = status,
                  .controls = {.heading_x = dequantise(fields[FIELD_HEADING_X], CONTROL_STEPS),
                               .heading_z = dequantise(fields[FIELD_HEADING_Z], CONTROL_STEPS),
                               .throttle = dequantise(fields[FIELD_THROTTLE], CONTROL_STEPS),
                               .forward = flags & FLAG_FORWARD,
                               .sprint = flags & FLAG_SPRINT,
                               .jump = flags & FLAG_JUMP,
                               .sneak = flags & FLAG_SNEAK,
                               .carried = flags & FLAG_CARRIED,
                               .back = flags & FLAG_BACK,
                               .left = flags & FLAG_LEFT,
                               .right = flags & FLAG_RIGHT,
                               .pitch = dequantise(fields[FIELD_PITCH], CONTROL_STEPS),
                               .action = action_of(fields)},
                  .repaths = (uint32_t)fields[FIELD_REPATHS],
                  .recoveries = (uint32_t)fields[FIELD_RECOVERIES],
                  .target = (int32_t)fields[FIELD_TARGET],
                  .waypoint = (uint32_t)fields[FIELD_WAYPOINT],
                  .move = move}};
}

/* The position goes on as it went, and all else stays as it was. */
static void predict(frame_history *history)
{
    for (unsigned axis = 0; axis < 3; axis++)
        history->fields[axis] += history->step[axis];
}

static void correct(frame_history *history, unsigned field, uint64_t error)
{
    history->fields[field] += error;
    if (field <= FIELD_Z && history->started)
        history->step[field] += error;
}

static uint8_t *put_state(uint8_t *at, frame_history *history, const replay_state *state)
{
    uint64_t errors[FIELD_COUNT];
    flatten(state, errors);
    predict(history);
    unsigned wrong = 0;
#pragma GCC unroll 24
    for (unsigned field = 0; field < FIELD_COUNT; field++) {
        errors[field] -= history->fields[field];
        correct(history, field, errors[field]);
        wrong |= (unsigned)(errors[field] != 0) << field;
    }
    history->started = true;
    at = put_varint(at, wrong);
    for (; wrong; wrong &= wrong - 1)
        at = put_varint(at, zigzag(errors[__builtin_ctz(wrong)]));
    return at;
}

void frame_write(text *out, frame_history *history, const replay_state *states,
                 uint32_t actor_count, uint64_t hash)
{
    const size_t state_size_limit = (size_t)(1 + FIELD_COUNT) * VARINT_SIZE_LIMIT;
    uint8_t *at = bytes_reserve(out, HASH_SIZE + actor_count * state_size_limit);
    at = put_fixed(at, hash, HASH_SIZE);
    for (uint32_t actor = 0; actor < actor_count; actor++)
        at = put_state(at, &history[actor], &states[actor]);
    bytes_commit(out, at);
}

uint64_t frame_read(cursor *in, frame_history *history, replay_state *states, uint32_t actor_count)
{
    uint64_t hash = take_fixed(in, HASH_SIZE);
    for (uint32_t actor = 0; actor < actor_count; actor++) {
        predict(&history[actor]);
        for (uint64_t wrong = take_varint(in); wrong; wrong &= wrong - 1) {
            unsigned field = (unsigned)__builtin_ctzll(wrong);
            uint64_t error = unzigzag(take_varint(in));
            if (field < FIELD_COUNT) /* the rest are a later release's */
                correct(&history[actor], field, error);
        }
        history[actor].started = true;
        states[actor] = unflatten(history[actor].fields);
    }
    return hash;
}
