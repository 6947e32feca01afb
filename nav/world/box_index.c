#include "nav/world/box_index.h"

#include "nav/base/hash.h"

#define FINEST_SQUARE 8.0
#define FAR_TRAVEL 2.0

/* So that rounding never hides a box from the exact test that follows. */
#define SWEEP_MARGIN 1e-3

#define EACH_BYTE UINT64_C(0x0101010101010101)
#define TOP_BITS (0x80 * EACH_BYTE)

enum {
    NOTCHES = 64,             /* along a square's side */
    LAST_NOTCH = 127,         /* so that a byte holds it, with the top bit to spare */
    FIRST_SQUARE = -(1 << 24) /* along either axis, so that no notch is negative */
};

/* ---- Squares ---- */

static double square_width(int32_t level)
{
    return FINEST_SQUARE * (double)(UINT32_C(1) << level);
}

/* A box from above, in notches. Boxes that touch have outlines that do. */
typedef struct {
    int32_t west, east, north, south;
} outline;

static inline outline outline_of(const nav_box *box, int32_t level)
{
    const int32_t first = FIRST_SQUARE * NOTCHES;
    double scale = NOTCHES / square_width(level);
    return (outline){floor_int(box->min.x * scale) - first, floor_int(box->max.x * scale) - first,
                     floor_int(box->min.z * scale) - first, floor_int(box->max.z * scale) - first};
}

static inline uint64_t notch_in(int32_t square, int32_t notch)
{
    return (uint64_t)lesser_int(greater_int(notch - square * NOTCHES, 0), LAST_NOTCH);
}

static inline bool same_square(index_square a, index_square b)
{
    return a.x == b.x && a.z == b.z && a.level == b.level;
}

static inline uint32_t *bucket_of(const box_index *index, index_square square)
{
    uint64_t row = ((uint64_t)(uint32_t)square.z << 5 | (uint32_t)square.level) * GOLDEN_RATIO_64;
    uint32_t hash = (uint32_t)(row >> 32) + (uint32_t)square.x; /* a row stays together */
    return &index->buckets.items[hash & (index->buckets.count - 1)];
}

/* ---- Shelves ---- */

static box_shelf *shelf_of(const box_index *index, const indexed_box *entry)
{
    return &index->shelves.items[entry->slot / SHELF_SIZE];
}

static void set_byte(uint64_t *word, uint32_t byte, uint64_t value)
{
    *word = (*word & ~(UINT64_C(0xFF) << 8 * byte)) | value << 8 * byte;
}

static uint32_t first_byte(uint64_t bits)
{
    return (uint32_t)__builtin_ctzll(bits) / 8;
}

static void file_shelf(box_index *index, box_shelf *shelf)
{
    uint32_t *bucket = bucket_of(index, shelf->square);
    shelf->next = *bucket;
    *bucket = (uint32_t)(shelf - index->shelves.items) + 1;
}

static box_shelf *shelf_with_room(box_index *index, index_square square)
{
    box_shelf *shelves = index->shelves.items;
    for (uint32_t link = *bucket_of(index, square); link; link = shelves[link - 1].next) {
        if (same_square(shelves[link - 1].square, square) && shelves[link - 1].used != TOP_BITS)
            return &shelves[link - 1];
    }
    box_shelf *fresh =
        &shelves[index->spare_shelf ? index->spare_shelf - 1 : index->shelves.count++];
    index->spare_shelf = index->spare_shelf ? fresh->next : 0;
    *fresh = (box_shelf){.square = square};
    file_shelf(index, fresh);
    return fresh;
}

static void shelve(box_index *index, indexed_box *entry, index_square square)
{
    box_shelf *shelf = shelf_with_room(index, square);
    uint32_t place = first_byte(~shelf->used & TOP_BITS);
    set_byte(&shelf->used, place, 0x80);
    shelf->boxes[place] = (uint32_t)(entry - index->boxes.items);
    entry->slot = (uint32_t)(shelf - index->shelves.items) * SHELF_SIZE + place;
    index->grids[square.level].count++;
    index->levels |= 1U << square.level;
}

static void unshelve(box_index *index, const indexed_box *entry)
{
    box_shelf *shelf = shelf_of(index, entry);
    int32_t level = shelf->square.level;
    NAV_ASSERT(index->grids[level].count > 0);
    if (--index->grids[level].count == 0) {
        index->grids[level].widest = 0;
        index->levels &= ~(1U << level);
    }
    set_byte(&shelf->used, entry->slot % SHELF_SIZE, 0);
    if (shelf->used)
        return;
    uint32_t own = entry->slot / SHELF_SIZE + 1, *link = bucket_of(index, shelf->square);
    while (*link != own)
        link = &index->shelves.items[*link - 1].next;
    *link = shelf->next;
    shelf->next = index->spare_shelf;
    index->spare_shelf = own;
}

/* ---- Changing ---- */

bool box_index_reserve(box_index *index, const nav_allocator *allocator, uint32_t id_count)
{
    uint32_t before = index->by_id.count;
    if (id_count <= before)
        return true;
    size_t room = 8;
    while (room < id_count)
        room *= 2;
    if (!ARRAY_RESERVE(allocator, &index->boxes, room) ||
        !ARRAY_RESERVE(allocator, &index->shelves, room) ||
        !ARRAY_RESERVE(allocator, &index->by_id, room) ||
        !ARRAY_RESERVE(allocator, &index->buckets, 2 * room))
        return false;
    index->by_id.count = (uint32_t)room;
    index->buckets.count = (uint32_t)(2 * room);
    memset(index->by_id.items + before, 0, (room - before) * sizeof *index->by_id.items);
    memset(index->buckets.items, 0, 2 * room * sizeof *index->buckets.items);
    for (uint32_t i = 0; i < index->shelves.count; i++) {
        if (index->shelves.items[i].used)
            file_shelf(index, &index->shelves.items[i]);
    }
    return true;
}

void box_index_put(box_index *index, uint32_t id, nav_box box, uint32_t tag)
{
    NAV_ASSERT(id < index->by_id.count);
    double extent = greater(box.max.x - box.min.x, box.max.z - box.min.z);
    int32_t level = 0;
    while (square_width(level) < extent && level + 1 < BOX_INDEX_LEVELS)
        level++;
    outline sides = outline_of(&box, level);
    index_square square = {level, sides.west / NOTCHES, sides.north / NOTCHES};

    bool is_new = !index->by_id.items[id];
    if (is_new)
        index->by_id.items[id] = ++index->boxes.count;
    indexed_box *entry = &index->boxes.items[index->by_id.items[id] - 1];
    if (is_new || !same_square(shelf_of(index, entry)->square, square)) {
        if (!is_new)
            unshelve(index, entry);
        shelve(index, entry, square);
    }
    *entry = (indexed_box){box, id, tag, entry->slot};

    box_shelf *shelf = shelf_of(index, entry);
    uint32_t place = entry->slot % SHELF_SIZE;
    set_byte(&shelf->west, place, notch_in(square.x, sides.west));
    set_byte(&shelf->east, place, notch_in(square.x, sides.east));
    set_byte(&shelf->north, place, notch_in(square.z, sides.north));
    set_byte(&shelf->south, place, notch_in(square.z, sides.south));
    int32_t width = greater_int(sides.east - sides.west, sides.south - sides.north);
    index->grids[level].widest = greater_int(index->grids[level].widest, width);
}

void box_index_remove(box_index *index, uint32_t id)
{
    if (!box_index_find(index, id))
        return;
    uint32_t hole = index->by_id.items[id] - 1;
    const indexed_box *last = &index->boxes.items[--index->boxes.count];
    shelf_of(index, last)->boxes[last->slot % SHELF_SIZE] = hole;
    unshelve(index, &index->boxes.items[hole]);
    index->boxes.items[hole] = *last;
    index->by_id.items[last->id] = hole + 1;
    index->by_id.items[id] = 0;
}

/* ---- Finding ---- */

static bool lies_before(const indexed_box *a, const indexed_box *b)
{
    const double gaps[] = {a->box.min.x - b->box.min.x, a->box.min.y - b->box.min.y,
                           a->box.min.z - b->box.min.z, a->box.max.x - b->box.max.x,
                           a->box.max.y - b->box.max.y, a->box.max.z - b->box.max.z};
    for (size_t i = 0; i < COUNT_OF(gaps); i++) {
        if (gaps[i] != 0)
            return gaps[i] < 0;
    }
    return a->id < b->id;
}

static inline bool comes_before(const indexed_box *a, const indexed_box *b)
{
    return a->tag != b->tag ? a->tag < b->tag : lies_before(a, b);
}

static inline void consider(box_query *asked, const indexed_box *found)
{
    interval during;
    if (!boxes_meet(found->box, asked->region) ||
        (asked->after && !comes_before(asked->after, found)) ||
        (asked->goes_far && !box_sweep(box_grow(asked->box, SWEEP_MARGIN, SWEEP_MARGIN),
                                       asked->travel, found->box, &during)))
        return;
    if (asked->count == BOX_BATCH && !comes_before(found, asked->batch[BOX_BATCH - 1]))
        return;
    uint32_t at = asked->count < BOX_BATCH ? asked->count++ : BOX_BATCH - 1;
    for (; at > 0 && comes_before(found, asked->batch[at - 1]); at--)
        asked->batch[at] = asked->batch[at - 1];
    asked->batch[at] = found;
}

/* The top bit of each byte says whether that byte of `low` is at most that of `high`. */
static inline uint64_t bytes_in_order(uint64_t low, uint64_t high)
{
    return (high | TOP_BITS) - low;
}

static inline void search_square(box_query *asked, index_square square, outline sought)
{
    const box_index *index = asked->index;
    for (uint32_t link = *bucket_of(index, square); link;) {
        const box_shelf *shelf = &index->shelves.items[link - 1];
        uint64_t near = (same_square(shelf->square, square) ? shelf->used : 0) &
                        bytes_in_order(shelf->west, EACH_BYTE * notch_in(square.x, sought.east)) &
                        bytes_in_order(EACH_BYTE * notch_in(square.x, sought.west), shelf->east) &
                        bytes_in_order(shelf->north, EACH_BYTE * notch_in(square.z, sought.south)) &
                        bytes_in_order(EACH_BYTE * notch_in(square.z, sought.north), shelf->south);
        for (; near; near &= near - 1)
            consider(asked, &index->boxes.items[shelf->boxes[first_byte(near)]]);
        link = shelf->next;
    }
}

/* Of the part of the sweep in which the box could meet one that is kept in this row. */
static outline outline_in_row(const box_query *asked, int32_t level, int32_t row)
{
    double width = square_width(level), north = (row + FIRST_SQUARE) * width;
    double one_end = clamp((north - asked->box.max.z) / asked->travel.z, 0, 1);
    double other_end = clamp((north + 2 * width - asked->box.min.z) / asked->travel.z, 0, 1);
    nav_box part = box_grow(box_union(box_shift(asked->box, vec_scale(asked->travel, one_end)),
                                      box_shift(asked->box, vec_scale(asked->travel, other_end))),
                            SWEEP_MARGIN, SWEEP_MARGIN);
    return outline_of(&part, level);
}

/* False if it would look in more squares than `budget`, which it uses up. */
static bool search_level(box_query *asked, int32_t level, int64_t *budget)
{
    outline whole = outline_of(&asked->region, level);
    int32_t widest = asked->index->grids[level].widest;
    for (int32_t z = (whole.north - widest) / NOTCHES; z <= whole.south / NOTCHES; z++) {
        outline sought =
            fabs(asked->travel.z) > FINEST_SQUARE ? outline_in_row(asked, level, z) : whole;
        int32_t first = (sought.west - widest) / NOTCHES, last = sought.east / NOTCHES;
        *budget -= last - first + 1;
        if (*budget < 0)
            return false;
        for (int32_t x = first; x <= last; x++)
            search_square(asked, (index_square){level, x, z}, sought);
    }
    return true;
}

static void fill_batch(box_query *asked)
{
    const box_index *index = asked->index;
    /* With few boxes or a wide region, it is quicker to try them all. */
    int64_t budget = index->boxes.count / 2;
    bool by_squares = budget > 8;
    asked->count = asked->taken = 0;
    for (uint32_t left = index->levels; by_squares && left; left &= left - 1)
        by_squares = search_level(asked, __builtin_ctz(left), &budget);
    if (by_squares)
        return;
    asked->count = 0;
    for (uint32_t i = 0; i < index->boxes.count; i++) {
        if (boxes_touch(&asked->region, &index->boxes.items[i].box))
            consider(asked, &index->boxes.items[i]);
    }
}

const indexed_box *box_query_first(box_query *query, const box_index *index, nav_box box,
                                   nav_vec3 travel)
{
    query->index = index; /* the batch is left unset, as this is a hot path */
    query->box = box;
    query->region = box_stretch(box, travel);
    query->travel = travel;
    query->goes_far = fabs(travel.x) + fabs(travel.z) > FAR_TRAVEL;
    query->after = NULL;
    fill_batch(query);
    return box_query_next(query);
}

const indexed_box *box_query_next(box_query *query)
{
    if (query->taken == BOX_BATCH) {
        query->after = query->batch[BOX_BATCH - 1];
        fill_batch(query);
    }
    return query->taken < query->count ? query->batch[query->taken++] : NULL;
}

bool box_index_visit(const box_index *index, nav_box box, nav_vec3 travel, box_visitor *visit,
                     void *context)
{
    box_query query;
    const indexed_box *found = box_query_first(&query, index, box, travel);
    while (found && visit(context, found))
        found = box_query_next(&query);
    return !found;
}
