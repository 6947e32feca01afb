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
    const nav_box *region;
    int32_t lowest; /* of the layers that the region meets */
} gathering;

static ALWAYS_INLINE bool keep_block(void *context, nav_cell cell, nav_block_id id)
{
    gathering *job = context;
    const world_view *view = job->near->view;
    const block_type *type = &view->types[id];
    if (cell.y < job->lowest && !(type->traits & BLOCK_TALL))
        return true;
    block_shape shape = view_shape(view, type, cell);
    for (uint32_t i = 0; i < shape.count; i++) {
        nav_box box = box_shift(shape.boxes[i], shape.origin);
        if (type->form == FORM_CUBE || boxes_meet(box, *job->region))
            keep_hit(job->near, &(nav_hit){NAV_HIT_BLOCK, box, 0, cell, id, 0});
    }
    return job->near->count <= NEARBY_LIMIT;
}

static __attribute__((noinline)) void gather_blocks(nearby_shapes *near, const nav_box *region)
{
    gathering job = {near, region, .lowest = cells_met(*region).min.y};
    view_each_block(near->view, view_cells_reaching(near->view, region), keep_block, &job);
}

typedef double pair __attribute__((vector_size(16)));

/* Chooses the listed shapes that overlap the region at all, with no branch to mispredict. */
static void choose_listed(nearby_shapes *near, const shape_list *list, const nav_box *region)
{
    const pair low = {region->min.x, region->min.y}, high = {region->max.x, region->max.y};
    const double low_z = region->min.z, high_z = region->max.z;
    uint32_t count = 0;
    for (const nav_hit *each = list->shapes; each < list->shapes + list->count; each++) {
        const nav_box *box = &each->box;
        __typeof__(low < high) meets = ((pair){box->min.x, box->min.y} < high) &
                                       (low < (pair){box->max.x, box->max.y}) &
                                       ((pair){box->min.z, low_z} < (pair){high_z, box->max.z});
        near->chosen[count] = each;
        count += (uint32_t)(meets[0] & meets[1] & 1);
    }
    near->count = count;
}

void nearby_gather(nearby_shapes *near, const world_view *view, const nav_box *region)
{
    NAV_ASSERT(view->world->kind == NAV_WORLD_BLOCKS);
    near->view = view;
    near->count = 0;
    if (view->terrain && view_has_listed(view, region))
        choose_listed(near, view->listed, region);
    else if (view->terrain)
        gather_blocks(near, region);
    if (near->count <= NEARBY_LIMIT && (view->self || view->obstacles))
        view_visit_solids(view, *region, vec(0, 0, 0), keep_hit, near);
}
