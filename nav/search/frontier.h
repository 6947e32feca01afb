/* A search's working memory: what it knows of each node, and the queue of those to expand.
 *
 * The queue is a radix heap. The least priority never falls, so an entry is filed under the highest
 * digit in which it differs from that, and is sorted further only when its turn is near. Among
 * equals the order follows from the order of the offers, and never from a node's id. */
#ifndef NAV_SEARCH_FRONTIER_H
#define NAV_SEARCH_FRONTIER_H

#include "nav/search/records.h"

enum { DIGIT_BITS = 6, DIGIT_VALUES = 1 << DIGIT_BITS, PRIORITY_DIGITS = 11 };

typedef struct {
    nav_cost priority;
    node_id node;
    uint32_t next; /* in its list, or NO_INDEX */
} queue_entry;

typedef struct {
    uint64_t filled; /* a bit for each bucket that has entries */
    uint32_t first[DIGIT_VALUES];
    uint64_t least[DIGIT_VALUES]; /* in both, all ones while the bucket is empty */
} bucket_row;

/* Zero it, then clear it. */
typedef struct {
    node_records records;
    ARRAY(queue_entry) entries;
    nav_cost least;     /* priority */
    uint32_t ready;     /* the entries that have it, newest first */
    uint32_t spare;     /* the entries that are free */
    double least_drift; /* see frontier_break_tie */
    bucket_row rows[PRIORITY_DIGITS];
} frontier;

void frontier_release(frontier *open, const nav_allocator *allocator);
void frontier_clear(frontier *open);

/* NULL if this search has not seen the node. */
static inline node_record *frontier_find(const frontier *open, node_id node)
{
    return records_find(&open->records, node);
}

static inline bool frontier_improves(const frontier *open, node_id node, nav_cost cost)
{
    const node_record *known = frontier_find(open, node);
    return !known || cost < known->cost;
}

static inline void frontier_file(frontier *open, uint32_t index)
{
    queue_entry *entry = &open->entries.items[index];
    uint64_t difference = (uint64_t)(entry->priority ^ open->least);
    if (!difference) {
        entry->next = open->ready;
        open->ready = index;
        return;
    }
    uint32_t place = (uint32_t)(63 - __builtin_clzll(difference)) / DIGIT_BITS;
    uint32_t digit = (uint32_t)(entry->priority >> place * DIGIT_BITS) % DIGIT_VALUES;
    bucket_row *row = &open->rows[place];
    entry->next = row->first[digit];
    row->first[digit] = index;
    uint64_t priority = (uint64_t)entry->priority;
    row->least[digit] = priority < row->least[digit] ? priority : row->least[digit];
    row->filled |= UINT64_C(1) << digit;
}

/* Queues a node with no record of it. A priority below the least so far counts as equal to it.
 * False when memory runs out. */
static inline bool frontier_enqueue(frontier *open, const nav_allocator *allocator, node_id node,
                                    nav_cost priority)
{
    uint32_t index = open->spare;
    if (index != NO_INDEX)
        open->spare = open->entries.items[index].next;
    else if (ARRAY_RESERVE(allocator, &open->entries, (size_t)open->entries.count + 1))
        index = open->entries.count++;
    else
        return false;

    open->entries.items[index].priority = priority > open->least ? priority : open->least;
    open->entries.items[index].node = node;
    frontier_file(open, index);
    return true;
}

/* Records a better way to a node and queues it. An earlier entry for the node stays queued, and is
 * passed over once the node is closed. */
static inline bool frontier_offer(frontier *open, const nav_allocator *allocator, node_id node,
                                  node_id parent, nav_cost cost, nav_cost priority)
{
    return frontier_enqueue(open, allocator, node, priority) &&
           records_set(&open->records, allocator, node, parent, cost);
}

/* Call it after offering a node at the least priority. Of the nodes that one expansion so offers,
 * the one with the least `drift` comes out first. It changes no cost, so paths stay optimal. */
static inline void frontier_break_tie(frontier *open, double drift)
{
    queue_entry *newest = &open->entries.items[open->ready];
    if (drift < open->least_drift) {
        open->least_drift = drift;
    } else if (newest->next != NO_INDEX) {
        queue_entry *rival = &open->entries.items[newest->next];
        node_id straighter = rival->node;
        rival->node = newest->node;
        newest->node = straighter;
    }
}

/* How far a point lies to the side of a line, times the line's length. */
static inline double drift_from_line(nav_vec3 start, nav_vec3 end, nav_vec3 point)
{
    return fabs((point.x - start.x) * (end.z - start.z) - (point.z - start.z) * (end.x - start.x));
}

/* Makes the entries of the next priority ready. False if there are none. */
bool frontier_refill(frontier *open);

static inline void frontier_drop_first(frontier *open)
{
    uint32_t index = open->ready;
    open->ready = open->entries.items[index].next;
    open->entries.items[index].next = open->spare;
    open->spare = index;
    open->least_drift = INFINITY;
}

/* The queued node with the least priority, which is then `open->least`; or NO_NODE. */
static inline node_id frontier_first(frontier *open)
{
    return open->ready != NO_INDEX || frontier_refill(open) ? open->entries.items[open->ready].node
                                                            : NO_NODE;
}

/* The same among the nodes that are not closed. */
static inline node_id frontier_best(frontier *open)
{
    for (node_id node; (node = frontier_first(open)) != NO_NODE; frontier_drop_first(open)) {
        if (!records_slot(&open->records, node)->closed)
            return node;
    }
    return NO_NODE;
}

/* Closes the node that frontier_best has just given, and returns its record. */
static inline const node_record *frontier_close(frontier *open, node_id best)
{
    node_record *record = records_slot(&open->records, best);
    record->closed = true;
    frontier_drop_first(open);
    return record;
}

#endif
