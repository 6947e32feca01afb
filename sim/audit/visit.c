#include "sim/audit/visit.h"

#include <math.h>

enum {
    POINT_SIZE = 3 * sizeof(double),
    RECORD_SIZE_LIMIT = 2 * POINT_SIZE + 8 * VARINT_SIZE_LIMIT
};

void visit_begin(visit *self, place from)
{
    self->from = from;
    self->flags = 0;
    self->judged = (judged_tally){0};
    self->gestures = 0;
    self->edges.count = 0;
}

toll toll_of(double damage, double breath)
{
    return (toll){(uint8_t)fmin(ceil(damage), UINT8_MAX), (uint16_t)fmin(breath, UINT16_MAX)};
}

static uint8_t *put_point(uint8_t *at, nav_vec3 point)
{
    uint64_t bits[3];
    memcpy(bits, &point, sizeof bits);
    for (size_t i = 0; i < COUNT_OF(bits); i++)
        at = put_fixed(at, bits[i], sizeof *bits);
    return at;
}

static nav_vec3 take_point(cursor *in)
{
    double values[3];
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        uint64_t bits = take_fixed(in, sizeof bits);
        memcpy(&values[i], &bits, sizeof bits);
        in->failed |= !(fabs(values[i]) <= MAGNITUDE_LIMIT);
    }
    return (nav_vec3){values[0], values[1], values[2]};
}

static uint8_t *put_place(uint8_t *at, place where)
{
    return put_varint(put_point(at, where.at), where.is_stance);
}

static place take_place(cursor *in)
{
    nav_vec3 at = take_point(in);
    return (place){at, take_varint(in) != 0};
}

static void write_edge(const visit_edge *each, text *out)
{
    uint8_t *at = put_place(bytes_reserve(out, RECORD_SIZE_LIMIT), each->to);
    at =
        put_varint(put_varint(put_varint(at, each->flags), each->taken.damage), each->taken.breath);
    bytes_commit(out, each->flags & EDGE_SNAGGED ? put_point(at, each->trouble) : at);
}

static visit_edge read_edge(cursor *in)
{
    visit_edge read = {.to = take_place(in)};
    read.flags = (uint8_t)take_varint(in);
    read.taken.damage = (uint8_t)take_varint(in);
    read.taken.breath = (uint16_t)take_varint(in);
    if (read.flags & EDGE_SNAGGED)
        read.trouble = take_point(in);
    return read;
}

void visit_write(const visit *self, text *out)
{
    size_t error_size = self->judged.errors ? strlen(self->error.text) + 1 : 0;
    const uint64_t numbers[] = {self->flags,    self->judged.moves,    self->judged.routes,
                                self->gestures, self->judged.declined, self->edges.count,
                                error_size};
    uint8_t *at = put_place(bytes_reserve(out, RECORD_SIZE_LIMIT), self->from);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        at = put_varint(at, numbers[i]);
    bytes_commit(out, at);
    text_append(out, self->error.text, error_size);
    for (size_t i = 0; i < self->edges.count; i++)
        write_edge(&self->edges.items[i], out);
}

bool visit_read(visit *self, cursor *in)
{
    if (in->left == 0)
        return false;
    visit_begin(self, take_place(in));
    self->flags = (uint8_t)take_varint(in);
    self->judged.moves = take_varint(in);
    self->judged.routes = take_varint(in);
    self->gestures = take_varint(in);
    self->judged.declined = take_varint(in);
    uint64_t edge_count = take_varint(in), error_size = take_varint(in);
    const uint8_t *error = take_bytes(in, error_size);
    self->judged.errors = error && error_size > 0;
    if (self->judged.errors)
        problem_set(&self->error, "%.*s", (int)(error_size - 1), (const char *)error);
    while (self->edges.count < edge_count && !in->failed)
        *LIST_ADD(&self->edges) = read_edge(in);
    return !in->failed;
}
