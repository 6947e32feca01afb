/* Finding the shapes in a region, whatever the kind of world. */
#include "nav/world/view.h"

world_view view_of_solids(const nav_world *world, nav_solid self)
{
    world_view view = view_of_truth(world, self);
    view.terrain = false;
    view.known = &world->whereabouts.registered;
    return view;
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

nav_hit view_find(const world_view *view, cell_range cells, uint32_t traits)
{
    if (view->traits & traits && view_traits_in(view, &cells) & traits) {
        FOR_CELLS (cell, cells) {
            nav_block_id id = view_block_id(view, cell);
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

typedef struct {
    nav_box inner; /* less what may touch */
    nav_vec3 travel;
    shape_visitor *visit;
    void *context;
} surface_visit;

static bool visit_surface(void *context, const convex_shape *shape)
{
    const surface_visit *state = context;
    nav_hit hit = shape_hit(shape);
    passage during;
    return !shape_passage(shape, state->inner, state->travel, &during) ||
           state->visit(state->context, &hit);
}

static bool visit_surfaces(const world_view *view, nav_box box, nav_vec3 travel,
                           shape_visitor *visit, void *context)
{
    surface_visit state = {box_grow(box, -CONTACT, -CONTACT), travel, visit, context};
    return view_visit_surfaces(view, box, travel, visit_surface, &state);
}

bool view_passage(const world_view *view, nav_box box, nav_vec3 travel, const nav_hit *shape,
                  passage *during)
{
    if (!hit_is_surface(shape))
        return box_passage(box, travel, shape->box, during);
    convex_shape exact = surfaces_shape(&view->world->surfaces, shape);
    return shape_passage(&exact, box_grow(box, -CONTACT, -CONTACT), travel, during) &&
           shape_passage(&exact, box, travel, during);
}

static bool visit_terrain(const world_view *view, nav_box region, shape_visitor *visit,
                          void *context)
{
    if (view->world->kind == NAV_WORLD_SURFACES)
        return visit_surfaces(view, region, vec(0, 0, 0), visit, context);
    return view->world->kind == NAV_WORLD_GRID ? visit_walls(view, region, visit, context)
                                               : view_visit_blocks(view, &region, visit, context);
}

typedef struct {
    nav_hit_kind kind;
    const world_view *view;
    shape_visitor *visit;
    void *context;
} solid_visit;

static bool visit_solid(void *context, const indexed_box *solid)
{
    const solid_visit *state = context;
    return (state->kind == NAV_HIT_BODY && !view_sees_body(state->view, solid->id)) ||
           state->visit(state->context, &(nav_hit){state->kind, solid->box, .tag = solid->tag});
}

static inline bool visit_solids(const world_view *view, nav_box box, nav_vec3 travel,
                                shape_visitor *visit, void *context)
{
    const nav_world *world = view->world;
    if (view->self) {
        solid_visit bodies = {NAV_HIT_BODY, view, visit, context};
        if (!box_index_visit(&world->whereabouts.bodies, box, travel, visit_solid, &bodies))
            return false;
    }
    return !view->obstacles ||
           box_index_visit(view_obstacles(view), box, travel, visit_solid,
                           &(solid_visit){NAV_HIT_OBSTACLE, view, visit, context});
}

void view_visit(const world_view *view, nav_box region, shape_visitor *visit, void *context)
{
    if (!view->terrain || visit_terrain(view, region, visit, context))
        visit_solids(view, region, vec(0, 0, 0), visit, context);
}

void view_visit_along(const world_view *view, nav_box box, nav_vec3 travel, shape_visitor *visit,
                      void *context)
{
    if (!visit_solids(view, box, travel, visit, context) || !view->terrain)
        return;
    if (view->world->kind == NAV_WORLD_SURFACES) {
        visit_surfaces(view, box, travel, visit, context);
        return;
    }
    /* In short pieces, so that a long diagonal does not pay for the whole of its bounding box. */
    int32_t pieces = floor_int(vec_length(travel) / SWEEP_PIECE) + 1;
    nav_vec3 piece = vec_scale(travel, 1.0 / pieces);
    for (int32_t i = 0; i < pieces; i++) {
        nav_box region = box_stretch(box_shift(box, vec_scale(piece, i)), piece);
        if (!visit_terrain(view, region, visit, context))
            return;
    }
}
