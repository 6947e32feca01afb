#include "nav/crowd/strips.h"

#include "nav/base/assert.h"

#define STRIP_WIDTH 2.0

enum { STRIPS = 256, WORD_BITS = 64 };

static strip_range range_of(double low, double high)
{
    int32_t first = floor_int(low / STRIP_WIDTH), last = floor_int(high / STRIP_WIDTH);
    return (strip_range){(uint32_t)first % STRIPS, (uint16_t)lesser_int(last - first + 1, STRIPS)};
}

static uint64_t *strip_of(const strip_index *index, uint32_t along, uint32_t strip)
{
    return &index->bits[(size_t)(along * STRIPS + strip % STRIPS) * index->words];
}

static void flip(strip_index *index, uint32_t id, uint32_t along, strip_range range)
{
    for (uint32_t i = 0; i < range.count; i++)
        strip_of(index, along, range.first + i)[id / WORD_BITS] ^= UINT64_C(1) << id % WORD_BITS;
}

static void refile(strip_index *index, uint32_t id, uint32_t along, strip_range range)
{
    strip_range *filed = &index->boxes[id].along[along];
    if (filed->first == range.first && filed->count == range.count)
        return;
    flip(index, id, along, *filed);
    flip(index, id, along, range);
    *filed = range;
}

void strips_put(strip_index *index, uint32_t id, nav_box box)
{
    index->boxes[id].box = box;
    refile(index, id, 0, range_of(box.min.x, box.max.x));
    refile(index, id, 1, range_of(box.min.z, box.max.z));
    NAV_ASSERT(index->boxes[id].along[0].count && index->boxes[id].along[1].count);
}

void strips_remove(strip_index *index, uint32_t id)
{
    for (uint32_t along = 0; along < 2 && id < index->words * WORD_BITS; along++)
        refile(index, id, along, (strip_range){0});
}

bool strips_reserve(strip_index *index, const nav_allocator *pool, uint32_t id_count)
{
    if (id_count <= index->words * WORD_BITS)
        return true;
    uint32_t words = ((id_count - 1) / (WORD_BITS * WORDS_AT_ONCE) + 1) * WORDS_AT_ONCE;
    strip_index grown = {memory_zeroed(pool, (size_t)words * WORD_BITS * sizeof *grown.boxes),
                         memory_zeroed(pool, (size_t)words * 2 * STRIPS * sizeof *grown.bits),
                         words};
    if (!grown.boxes || !grown.bits)
        return false;
    for (uint32_t id = 0; id < index->words * WORD_BITS; id++) {
        if (index->boxes[id].along[0].count)
            strips_put(&grown, id, index->boxes[id].box);
    }
    memory_free(pool, index->boxes);
    memory_free(pool, index->bits);
    *index = grown;
    return true;
}

static inline id_set on_any(const strip_index *index, uint32_t along, strip_range range,
                            uint32_t first_word)
{
    id_set found = {0};
    for (uint32_t i = 0; i < range.count; i++) {
        const uint64_t *words = strip_of(index, along, range.first + i) + first_word;
#pragma GCC unroll 8
        for (int word = 0; word < WORDS_AT_ONCE; word++)
            found.words[word] |= words[word];
    }
    return found;
}

uint32_t strips_next(strip_query *query)
{
    const strip_index *index = query->index;
    const nav_box *region = &query->region;
    for (uint64_t *near = query->near.words;;) {
        while (query->filled) {
            uint32_t word = (uint32_t)__builtin_ctz(query->filled);
            uint32_t id = (query->words_read - WORDS_AT_ONCE + word) * WORD_BITS +
                          (uint32_t)__builtin_ctzll(near[word]);
            near[word] &= near[word] - 1;
            query->filled &= query->filled - !near[word];
            if (boxes_meet(index->boxes[id].box, *region))
                return id;
        }
        if (query->words_read == index->words)
            return NO_INDEX;
        id_set x = on_any(index, 0, range_of(region->min.x, region->max.x), query->words_read);
        id_set z = on_any(index, 1, range_of(region->min.z, region->max.z), query->words_read);
        query->words_read += WORDS_AT_ONCE;
#pragma GCC unroll 8
        for (int word = 0; word < WORDS_AT_ONCE; word++) {
            near[word] = x.words[word] & z.words[word];
            query->filled |= (uint32_t)(near[word] != 0) << word;
        }
    }
}
