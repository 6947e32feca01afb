#include "nav/world/nearby.h"

/* Field by field, so that no whole hit is put together in memory, which takes longer. */
static ALWAYS_INLINE void keep(nearby_shapes *near, nav_hit_kind kind, nav_box box, nav_cell cell,
                               nav_block_id block, uint32_t tag)
{
    if (near->count < NEARBY_LIMIT) {
        placed_shape *kept = &near->shapes[near->count];
        kept->box.min = vec(box.min.x, box.min.y, box.min.z);
        kept->box.max = vec(box.max.x, box.max.y, box.max.z);
        kept->cell = (nav_cell){cell.x, cell.y, cell.z};
        kept->tag = tag;
        kept->block = block;
        kept->kind = (uint8_t)kind;
    }
    near->count++;
}

static ALWAYS_INLINE bool keep_hit(void *context, const nav_hit *shape)
{
    keep(context, shape->kind, shape->box, shape->cell, shape->block, shape->tag);
    return true;
}

static ALWAYS_INLINE uint32_t keep_blocks(nearby_shapes *near, const block_type *types,
                                          block_reader blocks, int32_t lowest,
                                          const nav_box *region)
{
    uint32_t traits = 0;
    FOR_CELLS (cell, blocks.cells) {
        nav_block_id id = reader_block(&blocks, cell);
        if (id == NAV_AIR)
            continue;
        const block_type *type = &types[id];
        traits |= type->traits;
        if (cell.y < lowest && !(type->traits & BLOCK_TALL))
            continue;
        for (uint32_t i = 0; i < type->def.box_count; i++) {
            nav_box box = box_shift(type->def.boxes[i], cell_corner(cell));
            if (type->form == FORM_CUBE || boxes_meet(box, *region))
                keep(near, NAV_HIT_BLOCK, box, cell, id, 0);
        }
        if (near->count > NEARBY_LIMIT)
            return UINT32_MAX;
    }
    return traits;
}

static uint32_t gather_blocks(nearby_shapes *near, const world_view *view, const nav_box *region)
{
    cell_range cells = cells_met(*region);
    int32_t lowest = cells.min.y--;
    block_reader blocks = view_reader(view, cells);

    /* The loop is compiled twice: once for cells that are known to lie in one array. */
    if (blocks.first)
        return keep_blocks(near, view->types, blocks, lowest, region);
    return keep_blocks(near, view->types, blocks, lowest, region);
}

uint32_t nearby_gather(nearby_shapes *near, const world_view *view, const nav_box *region)
{
    near->view = view;
    near->count = 0;
    if (view->patch && view->patch->shapes) {
        view_visit_blocks(view, region, keep_hit, near);
        return view->traits;
    }
    uint32_t traits = view->terrain ? gather_blocks(near, view, region) : 0;
    if (view->self || view->obstacles) {
        world_view solids = *view;
        solids.terrain = false;
        view_visit(&solids, *region, keep_hit, near);
    }
    return traits;
}

void nearby_hit(const placed_shape *shape, nav_hit *hit)
{
    *hit =
        (nav_hit){(nav_hit_kind)shape->kind, shape->box, 0, shape->cell, shape->block, shape->tag};
}
