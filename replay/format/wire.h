/* One description of a record serves both ways: each function here writes its value when the wire
 * has an `out`, and otherwise reads it. So the recorder and the reader cannot drift apart. */
#ifndef REPLAY_FORMAT_WIRE_H
#define REPLAY_FORMAT_WIRE_H

#include "nav/nav.h"
#include "replay/format/bytes.h"
#include "replay/format/codes.h"

/* Owns what is read, and bounds how much a file can ask for. */
typedef struct {
    LIST(void *) allocations;
    uint64_t allowance; /* bytes */
    bool exhausted;
} pool;

bool pool_charge(pool *memory, uint64_t size);
void pool_release(pool *memory);

/* Start each record with a fresh one. */
typedef struct {
    text *out;

    cursor in; /* `in.failed` also marks a value that is out of its range */
    pool *memory;
    uint32_t actor_count;

    uint64_t previous[3]; /* each point is stored as the step from the one before */
} wire;

/* Fails the read unless `condition` holds. */
void wire_require(wire *io, bool condition);

void wire_u32(wire *io, uint32_t *value);
void wire_i32(wire *io, int32_t *value);
void wire_i64(wire *io, int64_t *value);
void wire_u16(wire *io, uint16_t *value);
void wire_flag(wire *io, bool *value);
void wire_real(wire *io, double *value);
void wire_vector(wire *io, nav_vec3 *vector); /* exact */
void wire_point(wire *io, nav_vec3 *point);   /* rounded */
void wire_cell(wire *io, nav_cell *cell);

/* Gives the member that is written or read; for an unknown code, the enum's first. */
unsigned wire_enum(wire *io, const code_table *table, unsigned member);

/* What these read has a NUL after it. NULL is written as empty. */
void wire_bytes(wire *io, const char **bytes, size_t *size);
void wire_string(wire *io, const char **string);

/* Gives `items` when writing, and a new array when reading. */
enum { WIRE_ITEM_SIZE_LIMIT = 96 };
const void *wire_list(wire *io, const void *items, uint32_t *count, size_t item_size,
                      void (*wire_item)(wire *io, void *item));

#endif
