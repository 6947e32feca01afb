#include "sim/blocks/draft.h"

#include <stdlib.h>
#include <string.h>

void draft_free(block_draft *draft)
{
    catalog_free(&draft->catalog);
    free(draft->edits.items);
    free(draft->older.items);
}

void draft_begin(block_draft *draft, nav_blocks base)
{
    if (draft->older.count)
        memset(draft->newest, 0, sizeof draft->newest);
    draft->base = base;
    draft->edits.count = draft->older.count = 0;
}

static uint32_t *chain_of(block_draft *draft, nav_cell cell)
{
    uint32_t hash = (uint32_t)cell.x * 7 + (uint32_t)cell.y + (uint32_t)cell.z * 19;
    return &draft->newest[hash % COUNT_OF(draft->newest)];
}

static nav_edit *find_edit(block_draft *draft, nav_cell cell)
{
    for (uint32_t link = *chain_of(draft, cell); link; link = draft->older.items[link - 1])
        if (is_same_cell(draft->edits.items[link - 1].cell, cell))
            return &draft->edits.items[link - 1];
    return NULL;
}

const block_facts *draft_at(block_draft *draft, nav_cell cell)
{
    const nav_edit *edit = find_edit(draft, cell);
    nav_block_id id = edit ? edit->block : draft->base.at(draft->base.context, cell);
    return catalog_by_id(&draft->catalog, id);
}

void draft_set(block_draft *draft, nav_cell cell, const block_facts *block)
{
    nav_edit *edit = find_edit(draft, cell);
    if (!edit) {
        uint32_t *chain = chain_of(draft, cell);
        edit = LIST_ADD(&draft->edits);
        *LIST_ADD(&draft->older) = *chain;
        *chain = (uint32_t)draft->edits.count;
    }
    *edit = (nav_edit){cell, block->id};
}

void draft_finish(block_draft *draft)
{
    size_t kept = 0;
    for (size_t i = 0; i < draft->edits.count; i++) {
        nav_edit edit = draft->edits.items[i];
        if (edit.block != draft->base.at(draft->base.context, edit.cell))
            draft->edits.items[kept++] = edit;
    }
    draft->edits.count = kept;
}
