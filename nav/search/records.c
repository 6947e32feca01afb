#include "nav/search/records.h"

void records_clear(node_records *records)
{
    if (++records->stamp <= INT32_MAX)
        return;
    records->stamp = 1;
    for (uint32_t i = 0; i < records->pages.count; i++) {
        if (records->pages.items[i].items)
            memset(records->pages.items[i].items, 0, RECORDS_PER_PAGE * sizeof(node_record));
    }
}

/* Widens the run of pages to hold this one. Downward it at least doubles, since that moves them. */
static bool cover_page(node_records *records, const nav_allocator *allocator, uint32_t page)
{
    uint32_t count = records->pages.count;
    uint32_t first = count ? records->first_page : page;
    uint32_t before = page >= first ? 0 : first - page + (page < count ? page : count);
    uint32_t after = page >= first + count ? page + 1 - first - count : 0;
    if (!ARRAY_RESERVE(allocator, &records->pages, (size_t)before + count + after))
        return false;
    record_page *pages = records->pages.items;
    if (before)
        memmove(pages + before, pages, count * sizeof *pages);
    for (uint32_t i = 0; i < before + after; i++)
        pages[i < before ? i : count + i].items = NULL;
    records->first_page = first - before;
    records->pages.count = before + count + after;
    return true;
}

node_record *records_add_page(node_records *records, const nav_allocator *allocator, node_id node)
{
    if (!cover_page(records, allocator, node / RECORDS_PER_PAGE))
        return NULL;
    uint32_t page = node / RECORDS_PER_PAGE - records->first_page;
    records->pages.items[page].items =
        memory_zeroed(allocator, RECORDS_PER_PAGE * sizeof(node_record));
    return records_slot(records, node);
}

bool records_trace(const node_records *records, const nav_allocator *allocator, node_id node,
                   graph_direction direction, node_list *nodes)
{
    const uint32_t first = nodes->count;
    while (node != NO_NODE) {
        if (!ARRAY_PUSH(allocator, nodes, node))
            return false;
        const node_record *record = records_find(records, node);
        node = record ? record->parent : NO_NODE;
    }
    if (direction == GRAPH_FORWARD)
        node_list_reverse(nodes, first);
    return true;
}

void node_list_reverse(node_list *nodes, uint32_t first)
{
    for (uint32_t low = first, high = nodes->count; low + 1 < high; low++, high--) {
        node_id swapped = nodes->items[low];
        nodes->items[low] = nodes->items[high - 1];
        nodes->items[high - 1] = swapped;
    }
}
