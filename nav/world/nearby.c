#include "nav/world/nearby.h"

static ALWAYS_INLINE bool keep_hit(void *context, const nav_hit *shape)
{
    nearby_shapes *near = context;
    if (near->count < NEARBY_LIMIT) {
        near->shapes[near->count] = *shape;
        near->chosen[near->count] = &near->shapes[near->count];
    }
    return ++near->count <= NEARBY_LIMIT;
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
            keep_hit(job->near, &(nav_hit){NAV_HIT_BLOCK, box, 0, cell, id, 0});
    }
    return job->near->count <= NEARBY_LIMIT;
}

typedef double pair __attribute__((vector_size(16)));

/* Chooses the copy's shapes that overlap the region at all, with no branch to mispredict. */
static void choose_listed(nearby_shapes *near, const block_copy *copy, const nav_box *region)
{
    NAV_ASSERT(copy->shape_count <= NEARBY_LIMIT);
    const pair low = {region->min.x, region->min.y}, high = {region->max.x, region->max.y};
    const double low_z = region->min.z, high_z = region->max.z;
    uint32_t count = 0;
    for (const nav_hit *each = copy->shapes; each < copy->shapes + copy->shape_count; each++) {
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
    NAV_ASSERT(view->world->kind == NAV_WORLD_BLOCKS);
    near->view = view;
    near->count = 0;
    if (view->copy && view->copy->shapes) {
        choose_listed(near, view->copy, region);
        return view->traits;
    }
    cell_range cells = cells_met(*region);
    gathering job = {near, view->types, region, .lowest = cells.min.y--};
    if (view->terrain && !view_each_block(view, cells, keep_block, &job))
        return UINT32_MAX;
    if (view->self || view->obstacles)
        view_visit_solids(view, *region, vec(0, 0, 0), keep_hit, near);
    return job.traits;
}
