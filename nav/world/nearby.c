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
        near->chosen[near->count] = kept;
    }
    near->count++;
}

static ALWAYS_INLINE bool keep_hit(void *context, const nav_hit *shape)
{
    keep(context, shape->kind, shape->box, shape->cell, shape->block, shape->tag);
    return true;
}

typedef struct {
    nearby_shapes *near;
    const block_type *types;
    const nav_box *region;
    int32_t lowest; /* of the layers that the region meets */
    uint32_t traits;
} gathering;

static ALWAYS_INLINE bool keep_block(void *context, nav_cell cell, nav_block_id id)
{
    gathering *job = context;
    const block_type *type = &job->types[id];
    job->traits |= type->traits;
    if (cell.y < job->lowest && !(type->traits & BLOCK_TALL))
        return true;
    for (uint32_t i = 0; i < type->def.box_count; i++) {
        nav_box box = box_shift(type->def.boxes[i], cell_corner(cell));
        if (type->form == FORM_CUBE || boxes_meet(box, *job->region))
            keep(job->near, NAV_HIT_BLOCK, box, cell, id, 0);
    }
    return job->near->count <= NEARBY_LIMIT;
}

static uint32_t gather_blocks(nearby_shapes *near, const world_view *view, const nav_box *region)
{
    cell_range cells = cells_met(*region);
    gathering job = {near, view->types, region, .lowest = cells.min.y--};
    return view_each_block(view, cells, keep_block, &job) ? job.traits : UINT32_MAX;
}

typedef double pair __attribute__((vector_size(16)));

/* With no branch, since no processor can guess which shapes those are. It keeps any that touch. */
static void choose_listed(nearby_shapes *near, const block_copy *copy, const nav_box *region)
{
    const pair low = {region->min.x, region->min.y}, high = {region->max.x, region->max.y};
    const double low_z = region->min.z, high_z = region->max.z;
    uint32_t count = 0;
    for (const placed_shape *each = copy->shapes; each < copy->shapes + copy->shape_count; each++) {
        const nav_box *box = &each->box;
        __typeof__(low < high) meets = ((pair){box->min.x, box->min.y} < high) &
                                       (low < (pair){box->max.x, box->max.y}) &
                                       ((pair){box->min.z, low_z} < (pair){high_z, box->max.z});
        near->chosen[count] = each;
        count += (uint32_t)(meets[0] & meets[1] & 1);
    }
    near->count = count;
}

uint32_t nearby_gather(nearby_shapes *near, const world_view *view, const nav_box *region)
{
    near->view = view;
    near->count = 0;
    if (view->copy && view->copy->shapes) {
        choose_listed(near, view->copy, region);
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
