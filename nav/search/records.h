/* What a search knows of each node. */
#ifndef NAV_SEARCH_RECORDS_H
#define NAV_SEARCH_RECORDS_H

#include "nav/graph/graph.h"

enum { RECORDS_PER_PAGE = 256 };

typedef struct {
    nav_cost cost; /* of the best way to it so far */
    node_id parent;
    uint32_t stamp : 31; /* the record means something only if this is the table's */
    bool closed : 1;
} node_record;

typedef struct {
    node_record *items; /* NULL until it is touched */
} record_page;

/* Zero it, then clear it. Pages are made when first touched, and stamps empty them all at once, so
 * a short search pays nothing for the size of the world. A pool frees the pages. */
typedef struct {
    ARRAY(record_page) pages;
    uint32_t first_page; /* the number of the first in `pages` */
    uint32_t stamp;
} node_records;

void records_clear(node_records *records);

/* Where the node's record goes, or NULL if that page has not been made. */
static inline node_record *records_slot(const node_records *records, node_id node)
{
    uint32_t page = node / RECORDS_PER_PAGE - records->first_page;
    if (page >= records->pages.count || !records->pages.items[page].items)
        return NULL;
    return &records->pages.items[page].items[node % RECORDS_PER_PAGE];
}

/* NULL if the node has none. */
static inline node_record *records_find(const node_records *records, node_id node)
{
    node_record *record = records_slot(records, node);
    return record && record->stamp == records->stamp ? record : NULL;
}

/* Of a node that has one. */
static inline node_record *records_get(const node_records *records, node_id node)
{
    NAV_ASSERT(records_find(records, node));
    uint32_t page = node / RECORDS_PER_PAGE - records->first_page;
    return &records->pages.items[page].items[node % RECORDS_PER_PAGE];
}

/* NAV_COST_UNLIMITED where it knows of no way. */
static inline nav_cost records_cost(const node_records *records, node_id node)
{
    const node_record *record = records_find(records, node);
    return record ? record->cost : NAV_COST_UNLIMITED;
}

static inline const node_record *records_close(node_records *records, node_id node)
{
    node_record *record = records_get(records, node);
    NAV_ASSERT(!record->closed);
    record->closed = true;
    return record;
}

/* Makes the node's page, and returns its slot. NULL when memory runs out. */
node_record *records_add_page(node_records *records, const nav_allocator *allocator, node_id node);

/* False when memory runs out. */
static inline bool records_set(node_records *records, const nav_allocator *allocator, node_id node,
                               node_id parent, nav_cost cost)
{
    node_record *record = records_slot(records, node);
    if (!record)
        record = records_add_page(records, allocator, node);
    if (record)
        *record = (node_record){cost, parent, records->stamp & INT32_MAX, false};
    return record != NULL;
}

/* Appends the way between the node and the root of its tree: from the root if GRAPH_FORWARD, and
 * otherwise to it. False when memory runs out. */
bool records_trace(const node_records *records, const nav_allocator *allocator, node_id node,
                   graph_direction direction, node_list *nodes);

/* Those from `first` on. */
void node_list_reverse(node_list *nodes, uint32_t first);

#endif
