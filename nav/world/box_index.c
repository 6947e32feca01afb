#include "nav/world/box_index.h"

#include "nav/base/hash.h"

#define FINEST_SQUARE 2.0

/* So that rounding never hides a box from the exact test that follows. */
#define SWEEP_MARGIN 1e-3

static double square_width(int32_t level)
{
    return FINEST_SQUARE * (double)(UINT32_C(1) << level);
}

static index_square square_of(nav_box box)
{
    double extent = greater(box.max.x - box.min.x, box.max.z - box.min.z);
    int32_t level = 0;
    while (square_width(level) < extent && level + 1 < BOX_INDEX_LEVELS)
        level++;
    double width = square_width(level);
    return (index_square){level, floor_int(box.min.x / width), floor_int(box.min.z / width)};
}

static bool same_square(index_square a, index_square b)
{
    return a.x == b.x && a.z == b.z && a.level == b.level;
}

static uint32_t *bucket_of(const box_index *index, index_square square)
{
    uint64_t row = ((uint64_t)(uint32_t)square.z << 5 | (uint32_t)square.level) * GOLDEN_RATIO_64;
    uint32_t hash = (uint32_t)(row >> 32) + (uint32_t)square.x; /* a row stays together */
    return &index->buckets.items[hash & (index->buckets.count - 1)];
}

static void link_box(box_index *index, indexed_box *entry)
{
    uint32_t *bucket = bucket_of(index, entry->square);
    entry->next = *bucket;
    *bucket = index->by_id.items[entry->id] = (uint32_t)(entry - index->boxes.items) + 1;
    index->level_counts[entry->square.level]++;
    index->levels |= 1U << entry->square.level;
}

static void unlink_box(box_index *index, const indexed_box *entry)
{
    NAV_ASSERT(index->level_counts[entry->square.level] > 0);
    uint32_t *link = bucket_of(index, entry->square);
    while (&index->boxes.items[*link - 1] != entry)
        link = &index->boxes.items[*link - 1].next;
    *link = entry->next;
    index->by_id.items[entry->id] = 0;
    if (--index->level_counts[entry->square.level] == 0)
        index->levels &= ~(1U << entry->square.level);
}

bool box_index_reserve(box_index *index, const nav_allocator *allocator, uint32_t id_count)
{
    if (id_count <= index->by_id.count)
        return true;
    size_t room = 8;
    while (room < id_count)
        room *= 2;
    if (!ARRAY_RESERVE(allocator, &index->boxes, room) ||
        !ARRAY_RESERVE(allocator, &index->by_id, room) ||
        !ARRAY_RESERVE(allocator, &index->buckets, 2 * room))
        return false;
    index->by_id.count = (uint32_t)room;
    index->buckets.count = (uint32_t)(2 * room);
    memset(index->by_id.items, 0, room * sizeof *index->by_id.items);
    memset(index->buckets.items, 0, 2 * room * sizeof *index->buckets.items);
    memset(index->level_counts, 0, sizeof index->level_counts);
    for (uint32_t i = 0; i < index->boxes.count; i++)
        link_box(index, &index->boxes.items[i]);
    return true;
}

void box_index_put(box_index *index, uint32_t id, nav_box box, uint32_t tag)
{
    NAV_ASSERT(id < index->by_id.count);
    uint32_t link = index->by_id.items[id];
    indexed_box *entry = &index->boxes.items[link ? link - 1 : index->boxes.count++];
    index_square square = square_of(box);
    if (link && same_square(entry->square, square)) {
        entry->box = box;
        entry->tag = tag;
        return;
    }
    if (link)
        unlink_box(index, entry);
    *entry = (indexed_box){box, id, tag, square, .next = 0};
    link_box(index, entry);
}

void box_index_remove(box_index *index, uint32_t id)
{
    if (!box_index_find(index, id))
        return;
    indexed_box *hole = &index->boxes.items[index->by_id.items[id] - 1];
    const indexed_box *last = &index->boxes.items[--index->boxes.count];
    unlink_box(index, hole);
    if (hole != last) {
        unlink_box(index, last);
        *hole = *last;
        link_box(index, hole);
    }
}

/* ---- Finding ---- */

static bool comes_before(const indexed_box *a, const indexed_box *b)
{
    if (a->tag != b->tag)
        return a->tag < b->tag;
    const double gaps[] = {a->box.min.x - b->box.min.x, a->box.min.y - b->box.min.y,
                           a->box.min.z - b->box.min.z, a->box.max.x - b->box.max.x,
                           a->box.max.y - b->box.max.y, a->box.max.z - b->box.max.z};
    for (size_t i = 0; i < COUNT_OF(gaps); i++) {
        if (gaps[i] != 0)
            return gaps[i] < 0;
    }
    return a->id < b->id;
}

static void keep_in_order(box_query *asked, const indexed_box *found)
{
    interval during;
    if ((asked->after && !comes_before(asked->after, found)) ||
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

/* The squares in which a box that meets `region` could be kept. */
static inline cell_range squares_near(nav_box region, int32_t level)
{
    double scale = 1 / square_width(level);
    return (cell_range){
        {floor_int(region.min.x * scale) - 1, 0, floor_int(region.min.z * scale) - 1},
        {floor_int(region.max.x * scale), 0, floor_int(region.max.z * scale)}};
}

/* Encloses the part of the sweep in which the box could meet one that is kept in this row. */
static nav_box sweep_across_row(const box_query *asked, int32_t level, int32_t row)
{
    double width = square_width(level);
    double one_end = clamp((row * width - asked->box.max.z) / asked->travel.z, 0, 1);
    double other_end = clamp(((row + 2) * width - asked->box.min.z) / asked->travel.z, 0, 1);
    return box_grow(box_union(box_shift(asked->box, vec_scale(asked->travel, one_end)),
                              box_shift(asked->box, vec_scale(asked->travel, other_end))),
                    SWEEP_MARGIN, 0);
}

/* The first test rules out most, and is the quicker for having no branches. */
static inline bool is_in_region(const box_query *asked, const indexed_box *entry)
{
    return boxes_touch(&asked->region, &entry->box) && boxes_meet(entry->box, asked->region);
}

/* False if it would look in more squares than `budget`, which it uses up. */
static bool search_level(const box_index *index, box_query *asked, int32_t level, int64_t *budget)
{
    cell_range rows = squares_near(asked->region, level);
    for (int32_t z = rows.min.z; z <= rows.max.z; z++) {
        cell_range row = fabs(asked->travel.z) > FINEST_SQUARE
                             ? squares_near(sweep_across_row(asked, level, z), level)
                             : rows;
        *budget -= (int64_t)row.max.x - row.min.x + 1;
        if (*budget < 0)
            return false;
        for (index_square square = {level, row.min.x, z}; square.x <= row.max.x; square.x++) {
            for (uint32_t link = *bucket_of(index, square); link;) {
                const indexed_box *found = &index->boxes.items[link - 1];
                if (is_in_region(asked, found) && same_square(found->square, square))
                    keep_in_order(asked, found);
                link = found->next;
            }
        }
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
        by_squares = search_level(index, asked, __builtin_ctz(left), &budget);
    if (by_squares)
        return;
    asked->count = 0;
    for (uint32_t i = 0; i < index->boxes.count; i++) {
        if (is_in_region(asked, &index->boxes.items[i]))
            keep_in_order(asked, &index->boxes.items[i]);
    }
}

const indexed_box *box_query_first(box_query *query, const box_index *index, nav_box box,
                                   nav_vec3 travel)
{
    query->index = index; /* the batch is left unset, as this is a hot path */
    query->box = box;
    query->region = box_stretch(box, travel);
    query->travel = travel;
    query->goes_far = fabs(travel.x) + fabs(travel.z) > FINEST_SQUARE;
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
