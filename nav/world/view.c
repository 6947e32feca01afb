/* Finding the shapes in a region, whatever the kind of world. */
#include "nav/world/view.h"

#include "nav/world/capsule.h"

world_view view_of_solids(const nav_world *world, nav_solid self)
{
    world_view view = view_of_truth(world, self);
    view.terrain = false;
    view.is_round = world_has_capsules(world);
    view.known = &world->solid_map.registered;
    return view;
}

bool edits_may_meet(const block_edits *edits, const cell_range *cells)
{
    if (!cells_meet(edits->bounds, *cells))
        return false;
    cell_range columns = cells_shared(edits->bounds, *cells);
    columns.max.y = columns.min.y;
    FOR_CELLS (column, columns) {
        if (edits->columns & column_bit(column))
            return true;
    }
    return false;
}

nav_block_id edited_block_id(const nav_world *world, const block_edits *edits, nav_cell cell)
{
    bool may_be_edited = cells_meet(edits->bounds, (cell_range){cell, cell});
    uint32_t id = may_be_edited ? table_find(&edits->blocks, cell_key(cell)) : NO_INDEX;
    return id == NO_INDEX ? section_block(world_section(world, cell), cell) : (nav_block_id)id;
}

typedef struct {
    const block_type *types;
    uint32_t traits;
} trait_sum;

static ALWAYS_INLINE bool add_traits(void *context, nav_cell cell, nav_block_id id)
{
    (void)cell;
    trait_sum *sum = context;
    sum->traits |= sum->types[id].traits;
    return true;
}

uint32_t view_traits_in(const world_view *view, const cell_range *cells)
{
    trait_sum sum = {view->types, 0};
    view_each_block(view, *cells, add_traits, &sum);
    return sum.traits;
}

typedef struct {
    const world_view *view;
    shape_list *list;
    uint32_t traits, count;
} focusing;

static ALWAYS_INLINE bool list_block(void *context, nav_cell cell, nav_block_id id)
{
    focusing *job = context;
    const block_type *type = &job->view->types[id];
    job->traits |= type->traits;
    block_shape shape = view_shape(job->view, type, cell);
    for (uint32_t i = 0; i < shape.count && job->count++ < LISTED_SHAPE_LIMIT; i++)
        job->list->shapes[job->count - 1] =
            (nav_hit){NAV_HIT_BLOCK, box_shift(shape.boxes[i], shape.origin), 0, cell, id, 0};
    return true;
}

void view_focus(world_view *view, const cell_range *cells, shape_list *storage)
{
    focusing job = {view, storage, .traits = 0};
    storage->region = box_of_cells(*cells);
    storage->region.min.y += FENCE_HEIGHT - 1; /* which one in the cell below might reach */
    view_each_block(view, *cells, list_block, &job);
    storage->count = job.count;
    view->traits = job.traits | (view->traits & (BLOCK_TALL | BLOCK_OVERHANGS | BLOCK_ONE_WAY));
    bool may_vary = job.traits & BLOCK_ONE_WAY || view->traits & BLOCK_OVERHANGS;
    view->listed = may_vary || job.count > LISTED_SHAPE_LIMIT ? NULL : storage;
}

nav_hit view_find(const world_view *view, cell_range cells, uint32_t traits)
{
    if (view->traits & traits && view_traits_in(view, &cells) & traits) {
        FOR_CELLS (cell, cells) {
            nav_block_id id = reader_block_id(&(block_reader){.view = view}, cell);
            if (view->types[id].traits & traits)
                return (nav_hit){NAV_HIT_BLOCK, box_of_cell(cell), .cell = cell, .block = id};
        }
    }
    return (nav_hit){0};
}

static bool visit_walls(const world_view *view, nav_box region, shape_visitor *visit, void *context)
{
    cell_range cells = cells_met(region);
    cells.min.y = cells.max.y = 0;
    FOR_CELLS (cell, cells) {
        if (view_grid_cost(view, cell.x, cell.z) > 0)
            continue;
        /* Nothing gets over a wall, so it is as tall as whatever asks. */
        nav_box box = box_between_heights(box_of_cell(cell), 0, greater(1, region.max.y));
        if (!visit(context, &(nav_hit){NAV_HIT_WALL, box, .cell = cell}))
            return false;
    }
    return true;
}

/* Passes on to a shape_visitor what is found in a tree or an index. */
typedef struct {
    const world_view *view;
    shape_visitor *visit;
    void *context;
    nav_hit_kind kind; /* of solids */
    nav_box inner;     /* the box: for surfaces, less what may touch, and with its travel */
    nav_vec3 travel;
} forwarder;

static bool forward_surface(void *context, const convex_shape *shape)
{
    const forwarder *to = context;
    nav_hit hit = shape_hit(shape);
    return !shape_sweep(shape, to->inner, to->travel, &(interval){0}) ||
           to->visit(to->context, &hit);
}

static bool is_stepped_onto(const forwarder *to, const indexed_box *solid)
{
    const nav_world *world = to->view->world;
    if (to->view->ridden && to->view->ridden == platform_of_solid(world, solid->id))
        return true;
    return to->view->skips_platforms && world->platforms.count &&
           solid->box.max.y <= to->inner.min.y + world->surfaces.def.profile.step_height &&
           platform_of_solid(world, solid->id);
}

static bool forward_solid(void *context, const indexed_box *solid)
{
    const forwarder *to = context;
    return (to->kind == NAV_HIT_BODY ? !view_sees_body(to->view, solid->id)
                                     : is_stepped_onto(to, solid)) ||
           to->visit(to->context, &(nav_hit){to->kind, solid->box, .tag = solid->tag});
}

bool view_sweep_shape(const world_view *view, nav_box box, nav_vec3 travel, const nav_hit *shape,
                      interval *during)
{
    if (view_rounds(view, box, shape)) {
        convex_shape exact = surfaces_shape(&view->world->surfaces, shape);
        double radius = (box.max.x - box.min.x) / 2;
        nav_vec3 feet = vec_add(box.min, vec(radius, 0, radius));
        return capsule_sweep(capsule_at(feet, radius, box.max.y - box.min.y), &exact, travel,
                             during);
    }
    if (!hit_is_surface(shape))
        return box_sweep(box, travel, shape->box, during);
    convex_shape exact = surfaces_shape(&view->world->surfaces, shape);
    return shape_sweep(&exact, box_grow(box, -CONTACT, -CONTACT), travel, during) &&
           shape_sweep(&exact, box, travel, during);
}

/* Surfaces are tested along `travel`; cells, in the whole box round the sweep. */
static bool visit_terrain(const world_view *view, nav_box box, nav_vec3 travel,
                          shape_visitor *visit, void *context)
{
    if (view->world->kind == NAV_WORLD_SURFACES)
        return view_visit_surfaces(
            view, NULL, box, travel, forward_surface,
            &(forwarder){view, visit, context, .inner = box_grow(box, -CONTACT, -CONTACT), travel});
    nav_box region = box_stretch(box, travel);
    return view->world->kind == NAV_WORLD_GRID ? visit_walls(view, region, visit, context)
                                               : view_visit_blocks(view, &region, visit, context);
}

bool view_visit_solids(const world_view *view, nav_box box, nav_vec3 travel, shape_visitor *visit,
                       void *context)
{
    return (!view->self ||
            box_index_visit(&view->world->solid_map.bodies, box, travel, forward_solid,
                            &(forwarder){view, visit, context, .kind = NAV_HIT_BODY})) &&
           (!view->obstacles ||
            box_index_visit(view_obstacles(view), box, travel, forward_solid,
                            &(forwarder){view, visit, context, .kind = NAV_HIT_OBSTACLE, box}));
}

void view_visit(const world_view *view, nav_box region, shape_visitor *visit, void *context)
{
    if (!view->terrain || visit_terrain(view, region, vec(0, 0, 0), visit, context))
        view_visit_solids(view, region, vec(0, 0, 0), visit, context);
}

void view_visit_along(const world_view *view, nav_box box, nav_vec3 travel, shape_visitor *visit,
                      void *context)
{
    if (!view_visit_solids(view, box, travel, visit, context) || !view->terrain)
        return;
    if (view->world->kind == NAV_WORLD_SURFACES) {
        visit_terrain(view, box, travel, visit, context);
        return;
    }
    /* In short pieces, so that a long diagonal does not pay for the whole of its bounding box. */
    int32_t pieces = floor_int(vec_length(travel) / SWEEP_PIECE) + 1;
    nav_vec3 piece = vec_scale(travel, 1.0 / pieces);
    for (int32_t i = 0; i < pieces; i++) {
        if (!visit_terrain(view, box_shift(box, vec_scale(piece, i)), piece, visit, context))
            return;
    }
}
