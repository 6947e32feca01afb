#include "replay/format/wire.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

bool pool_charge(pool *memory, uint64_t size)
{
    if (size > memory->allowance) {
        memory->exhausted = true;
        return false;
    }
    memory->allowance -= size;
    return true;
}

void pool_release(pool *memory)
{
    for (size_t i = 0; i < memory->allocations.count; i++)
        free(memory->allocations.items[i]);
    free(memory->allocations.items);
}

void wire_require(wire *io, bool condition)
{
    if (!condition)
        io->in.failed = true;
}

/* Zeroed room for items still to be read, each of which takes at least a byte. NULL on failure. */
static void *make_room(wire *io, uint64_t count, size_t item_size)
{
    enum { OVERHEAD = 48 };
    if (io->in.failed || count > io->in.left ||
        !pool_charge(io->memory, count * item_size + OVERHEAD)) {
        io->in.failed = true;
        return NULL;
    }
    void *room = allocate(count * item_size + 1, 1);
    *LIST_ADD(&io->memory->allocations) = room;
    return room;
}

static inline uint64_t wire_varint(wire *io, uint64_t value)
{
    if (!io->out)
        return take_varint(&io->in);
    bytes_commit(io->out, put_varint(bytes_reserve(io->out, VARINT_SIZE_LIMIT), value));
    return value;
}

void wire_u32(wire *io, uint32_t *value)
{
    *value = (uint32_t)wire_varint(io, *value);
}

void wire_u16(wire *io, uint16_t *value)
{
    *value = (uint16_t)wire_varint(io, *value);
}

void wire_flag(wire *io, bool *value)
{
    *value = wire_varint(io, *value) != 0;
}

void wire_i64(wire *io, int64_t *value)
{
    *value = (int64_t)unzigzag(wire_varint(io, zigzag((uint64_t)*value)));
}

void wire_i32(wire *io, int32_t *value)
{
    int64_t wide = *value;
    wire_i64(io, &wide);
    *value = (int32_t)wide;
}

void wire_real(wire *io, double *value)
{
    uint64_t bits;
    if (io->out) {
        memcpy(&bits, value, sizeof bits);
        bytes_commit(io->out, put_fixed(bytes_reserve(io->out, sizeof bits), bits, sizeof bits));
    } else {
        bits = take_fixed(&io->in, sizeof bits);
        memcpy(value, &bits, sizeof bits);
        *value = clamp_magnitude(*value);
    }
}

void wire_vector(wire *io, nav_vec3 *vector)
{
    wire_real(io, &vector->x);
    wire_real(io, &vector->y);
    wire_real(io, &vector->z);
}

static inline void wire_coordinate(wire *io, double *value, uint64_t *previous)
{
    *previous += unzigzag(wire_varint(io, zigzag(quantise(*value, STEPS_PER_UNIT) - *previous)));
    if (!io->out)
        *value = dequantise(*previous, STEPS_PER_UNIT);
}

void wire_point(wire *io, nav_vec3 *point)
{
    wire_coordinate(io, &point->x, &io->previous[0]);
    wire_coordinate(io, &point->y, &io->previous[1]);
    wire_coordinate(io, &point->z, &io->previous[2]);
}

static void wire_cell_coordinate(wire *io, int32_t *value)
{
    wire_i32(io, value);
    *value = (int32_t)clamp_magnitude(*value);
}

void wire_cell(wire *io, nav_cell *cell)
{
    wire_cell_coordinate(io, &cell->x);
    wire_cell_coordinate(io, &cell->y);
    wire_cell_coordinate(io, &cell->z);
}

unsigned wire_enum(wire *io, const code_table *table, unsigned member)
{
    uint64_t code = wire_varint(io, code_of(table, member));
    return io->out || member_of(table, code, &member) ? member : 0;
}

void wire_bytes(wire *io, const char **bytes, size_t *size)
{
    uint64_t count = wire_varint(io, *size);
    if (io->out) {
        text_append(io->out, *bytes, *size);
        return;
    }
    char *room = make_room(io, count, 1);
    const uint8_t *source = take_bytes(&io->in, count);
    *bytes = room && source ? memcpy(room, source, count) : "";
    *size = room && source ? count : 0;
}

void wire_string(wire *io, const char **string)
{
    size_t size = *string ? strlen(*string) : 0;
    wire_bytes(io, string, &size);
}

const void *wire_list(wire *io, const void *items, uint32_t *count, size_t item_size,
                      void (*wire_item)(wire *io, void *item))
{
    assert(item_size <= WIRE_ITEM_SIZE_LIMIT);
    wire_u32(io, count);
    if (io->out) {
        _Alignas(max_align_t) char copy[WIRE_ITEM_SIZE_LIMIT];
        for (uint32_t i = 0; i < *count; i++)
            wire_item(io, memcpy(copy, (const char *)items + i * item_size, item_size));
        return items;
    }
    char *room = *count ? make_room(io, *count, item_size) : NULL;
    if (!room)
        *count = 0;
    for (uint32_t i = 0; i < *count; i++)
        wire_item(io, room + i * item_size);
    return room;
}
