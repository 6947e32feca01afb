/* A world as somebody sees it, and the collision queries that everybody shares.
 *
 * A body sees the truth. A planner sees the same cells through its model's palette, and a rollout
 * sees a small copy of them. All three then ask the same questions of the same code. */
#ifndef NAV_WORLD_VIEW_H
#define NAV_WORLD_VIEW_H

#include "nav/world/world.h"

/* Blocks copied out of a world and moved to the origin, with air all round. */
typedef struct {
    nav_cell size;
    const nav_block_id *cells; /* x fastest, then z */
    nav_cell origin;           /* where in the world they came from */
    int32_t rim; /* cells at the sides and top that are there only for currents and overhangs */
    const nav_vec3 *flows; /* if any: of each cell */
} block_copy;

/* Up to this many, it is quicker to go through shapes than through cells. */
enum { LISTED_SHAPE_LIMIT = 32 };

/* The shapes of all the blocks that meet a region, in the order of their cells. */
typedef struct {
    nav_box region;
    uint32_t count;
    nav_hit shapes[LISTED_SHAPE_LIMIT];
} shape_list;

/* Blocks that a plan would have changed by some point, laid over the world's own. */
typedef struct {
    index_table blocks; /* ids, by cell_key */
    cell_range bounds;
    uint64_t columns; /* the column_bit of each */
} block_edits;

static inline uint64_t column_bit(nav_cell cell)
{
    return UINT64_C(1) << ((uint32_t)cell.x % 8 * 8 + (uint32_t)cell.z % 8);
}

bool edits_may_meet(const block_edits *edits, const cell_range *cells);

/* Tells apart any two cells that are less than 2^24 apart. */
static inline uint64_t cell_key(nav_cell cell)
{
    return (uint64_t)((uint32_t)cell.x & 0xFFFFFF) << 40 |
           (uint64_t)((uint32_t)cell.z & 0xFFFFFF) << 16 | ((uint32_t)cell.y & 0xFFFF);
}

nav_block_id edited_block_id(const nav_world *world, const block_edits *edits, nav_cell cell);

/* How a body comes at the blocks that are solid only from above. */
typedef struct {
    double feet, fall;
    bool sneaking;
} shape_context;

typedef struct {
    const nav_world *world;
    const block_type *types;  /* by block id */
    uint32_t traits;          /* no block in sight has any other */
    const block_copy *copy;   /* if any, it stands in for the world's blocks */
    const block_edits *edits; /* may be NULL */
    const shape_list *listed; /* may be NULL */
    bool terrain, obstacles;  /* which of these it sees */
    bool from_air;            /* a grid is then plain ground from edge to edge */
    bool is_sight;            /* a cell is then wall only if it is so without `own_terrain` too */
    const nav_terrain *own_terrain; /* if any, it overrides the grid's costs */
    const solid_slot *self;         /* if any, it sees the other bodies */
    uint32_t layers;                /* of surfaces; 0 means the profile's */
    bool is_round;                  /* it is a capsule's: see view_rounds */
    const box_index *known;         /* if any, it stands in for the world's obstacles */
    bool skips_yielding;            /* it does not see the bodies that yield */
    bool
        skips_platforms; /* they are no ground, and no obstacle to a box within a step of the top */
    const platform *ridden;       /* if any, it does not see that one */
    const shape_context *context; /* with none, only a clip downward meets such blocks */
    const cell_range *gathered;   /* if any, no block outside these has a shape */
} world_view;

/* Valid until the world's palette or solids are added to. */
static inline world_view view_of_truth(const nav_world *world, nav_solid self)
{
    return (world_view){.world = world,
                        .types = world->palette.items,
                        .traits = world->traits,
                        .terrain = true,
                        .obstacles = world->solid_map.obstacles.boxes.count > 0,
                        .self = self.generation ? world_solid(world, self) : NULL};
}

static inline bool world_has_capsules(const nav_world *world)
{
    return world->surfaces.def.profile.shape == NAV_BODY_CAPSULE;
}

/* In a round view, a query's box that is as wide as it is deep stands for the capsule in it. Bodies
 * meet one another as boxes all the same, since that is how they reserve the ground. */
static inline bool view_rounds(const world_view *view, nav_box box, const nav_hit *shape)
{
    return view->is_round && shape->kind != NAV_HIT_BODY &&
           fabs((box.max.x - box.min.x) - (box.max.z - box.min.z)) < CONTACT;
}

/* The other bodies, and the obstacles that have a slot, alone. */
world_view view_of_solids(const nav_world *world, nav_solid self);

typedef struct {
    world_view view;
    cell_range cells;
} gathered_view;

/* prismarine-physics looks for what a box may meet only in the cells that it spans and one layer
 * below, and so misses what hangs over from others. This is the view as the world's physics has it
 * for that box, kept in `storage` if it differs. */
static ALWAYS_INLINE const world_view *view_gathered(const world_view *view, nav_box box,
                                                     gathered_view *storage)
{
    if (!(view->traits & BLOCK_OVERHANGS) || view->world->physics != NAV_PHYSICS_PRISMARINE)
        return view;
    /* Against a wall the box is on a cell's side, and rounding must not decide. */
    *storage =
        (gathered_view){*view, cells_spanned(box_shift(box, vec(CONTACT, CONTACT, CONTACT)))};
    storage->cells.min.y--;
    storage->view.gathered = &storage->cells;
    return &storage->view;
}

/* The cells whose shapes may meet the region. */
static ALWAYS_INLINE cell_range view_cells_reaching(const world_view *view, const nav_box *region)
{
    cell_range cells = cells_met(*region);
    cells.min.y -= (view->traits & BLOCK_TALL) != 0;
    if (__builtin_expect(!(view->traits & BLOCK_OVERHANGS), 1))
        return cells;
    cell_range around = cells_met(box_grow(*region, OVERHANG, OVERHANG));
    around.min.y = cells.min.y;
    return view->gathered ? cells_shared(around, *view->gathered) : around;
}

/* How far a shape in sight may reach out of its cell. */
static inline double view_overhang(const world_view *view)
{
    return view->traits & BLOCK_OVERHANGS ? OVERHANG : 0;
}

/* A copy has a rim if anything in it flows. */
static inline bool view_may_flow(const world_view *view)
{
    return !view->copy || view->copy->rim;
}

static inline const nav_block_id *copy_cell(const block_copy *copy, nav_cell cell)
{
    NAV_ASSERT(in_range(cell.x, 0, copy->size.x - 1) && in_range(cell.y, 0, copy->size.y - 1) &&
               in_range(cell.z, 0, copy->size.z - 1));
    return &copy->cells[(cell.y * copy->size.z + cell.z) * copy->size.x + cell.x];
}

static inline bool view_sees_body(const world_view *view, uint32_t id)
{
    NAV_ASSERT(view->self && id < view->world->solids.count);
    const solid_slot *body = &view->world->solids.items[id];
    return body != view->self && !(view->skips_yielding && body->yields);
}

static inline const box_index *view_obstacles(const world_view *view)
{
    return view->known ? view->known : &view->world->solid_map.obstacles;
}

/* For reading many cells. It remembers the last section, to spare looking that up again. */
typedef struct {
    const world_view *view;
    bool has_looked;
    nav_cell last;                /* that it looked up */
    const block_section *section; /* of that; may be NULL */
} block_reader;

static ALWAYS_INLINE nav_block_id reader_block_id(block_reader *blocks, nav_cell cell)
{
    const block_copy *copy = blocks->view->copy;
    if (copy) {
        bool is_inside = (uint32_t)cell.x < (uint32_t)copy->size.x &&
                         (uint32_t)cell.y < (uint32_t)copy->size.y &&
                         (uint32_t)cell.z < (uint32_t)copy->size.z;
        return is_inside ? *copy_cell(copy, cell) : NAV_AIR;
    }
    if (__builtin_expect(blocks->view->edits != NULL, 0) &&
        blocks->view->edits->columns & column_bit(cell))
        return edited_block_id(blocks->view->world, blocks->view->edits, cell);
    if (!blocks->has_looked || !share_section(cell, blocks->last))
        *blocks =
            (block_reader){blocks->view, true, cell, world_section(blocks->view->world, cell)};
    return section_block(blocks->section, cell);
}

static ALWAYS_INLINE const block_type *reader_block(block_reader *blocks, nav_cell cell)
{
    NAV_ASSERT(blocks->view->world->kind == NAV_WORLD_BLOCKS);
    return &blocks->view->types[reader_block_id(blocks, cell)];
}

static ALWAYS_INLINE const block_type *view_block(const world_view *view, nav_cell cell)
{
    return reader_block(&(block_reader){.view = view}, cell);
}

/* A block's boxes, and what they are relative to. */
typedef struct {
    const nav_box *boxes;
    uint32_t count;
    nav_vec3 origin;
} block_shape;

block_shape view_varying_shape(const world_view *view, const block_type *type, nav_cell cell);

static ALWAYS_INLINE block_shape view_shape(const world_view *view, const block_type *type,
                                            nav_cell cell)
{
    return __builtin_expect(type->traits & (BLOCK_ONE_WAY | BLOCK_SHIFTED), 0)
               ? view_varying_shape(view, type, cell)
               : (block_shape){type->def.boxes, type->def.box_count, cell_corner(cell)};
}

/* The terrain's multiplier, or 0 for wall. */
static inline double view_grid_cost(const world_view *view, int32_t column, int32_t row)
{
    const nav_world *world = view->world;
    NAV_ASSERT(world->kind == NAV_WORLD_GRID);
    double usual = view->from_air ? grid_holds(world, column, row) : grid_cost(world, column, row);
    if (!view->own_terrain || !grid_holds(world, column, row) || (view->is_sight && usual > 0))
        return usual;
    return terrain_cost(view->own_terrain, world->terrain[row * world->grid.columns + column],
                        usual);
}

/* Whether the block `down` cells below the one that holds `point` has one of `traits`. */
static ALWAYS_INLINE bool view_has_below(const world_view *view, nav_vec3 point, int32_t down,
                                         uint32_t traits)
{
    if (!(view->traits & traits))
        return false;
    nav_cell cell = cell_of(point);
    cell.y -= down;
    return view_block(view, cell)->traits & traits;
}

static ALWAYS_INLINE bool view_has(const world_view *view, nav_vec3 point, uint32_t traits)
{
    return view_has_below(view, point, 0, traits);
}

/* A plant has no box, but is a poor place for a waypoint. */
static inline bool view_has_plant(const world_view *view, nav_vec3 point)
{
    return view_has(view, point, NAV_BLOCK_PLANT);
}

typedef bool block_visitor(void *context, nav_cell cell, nav_block_id id);

enum { ROWS_AT_ONCE = 64 / NAV_SECTION_SIZE };

/* Whether each layer of the range lies within ROWS_AT_ONCE rows of one section. */
static inline bool is_narrow(cell_range cells)
{
    return (uint32_t)((cells.min.x ^ cells.max.x) | (cells.min.z ^ cells.max.z)) <
               NAV_SECTION_SIZE &&
           (uint32_t)(cells.max.z - cells.min.z) < ROWS_AT_ONCE;
}

/* Most of what a body meets is air, and this passes over that a layer at a time. */
static ALWAYS_INLINE bool each_block_by_layers(const nav_world *world, cell_range cells,
                                               block_visitor *visit, void *context)
{
    NAV_ASSERT(is_narrow(cells) && cells.min.x <= cells.max.x);
    enum { LAYER = NAV_SECTION_SIZE * NAV_SECTION_SIZE };
    const int32_t last = NAV_SECTION_SIZE - 1;
    uint64_t row = (2U << (cells.max.x & last)) - (1U << (cells.min.x & last));
    uint64_t layer = row * (UINT64_C(0x0001000100010001) >>
                            NAV_SECTION_SIZE * (ROWS_AT_ONCE - 1 - (cells.max.z - cells.min.z)));
    nav_cell first = {cells.min.x & ~last, cells.min.y, cells.min.z};
    while (first.y <= cells.max.y) {
        const block_section *section = world_section(world, first);
        int32_t top = lesser_int(first.y | last, cells.max.y);
        const section_cells *mixed = section ? section->cells : NULL;
        nav_block_id uniform = section ? section->uniform : NAV_AIR;
        for (uint32_t index = section_index(first); first.y <= top; first.y++, index += LAYER) {
            uint64_t left = mixed                ? plane_word(mixed->filled + index / 8) & layer
                            : uniform == NAV_AIR ? 0
                                                 : layer;
            for (; left; left &= left - 1) {
                int32_t bit = __builtin_ctzll(left);
                nav_cell cell = {first.x + (bit & last), first.y, first.z + (bit >> 4)};
                if (!visit(context, cell, mixed ? mixed->ids[index + (uint32_t)bit] : uniform))
                    return false;
            }
        }
    }
    return true;
}

/* Calls `visit` with each of the cells that is not air, in the order of FOR_CELLS. False as soon as
 * that is. */
static ALWAYS_INLINE bool view_each_block(const world_view *view, cell_range cells,
                                          block_visitor *visit, void *context)
{
    const block_copy *copy = view->copy;
    if (copy) {
        nav_cell size = copy->size;
        cells = cells_shared(cells, (cell_range){.max = {size.x - 1, size.y - 1, size.z - 1}});
        FOR_CELLS (cell, cells) {
            if (*copy_cell(copy, cell) != NAV_AIR && !visit(context, cell, *copy_cell(copy, cell)))
                return false;
        }
        return true;
    }
    if (__builtin_expect(!view->edits || !edits_may_meet(view->edits, &cells), 1)) {
        cells = cells_shared(cells, view->world->occupied);
        if (cells.min.x <= cells.max.x && is_narrow(cells))
            return each_block_by_layers(view->world, cells, visit, context);
    }
    block_reader readers[] = {{.view = view}, {.view = view}}; /* a row may lie in two sections */
    FOR_CELLS (cell, cells) {
        nav_block_id id = reader_block_id(&readers[(cell.x & NAV_SECTION_SIZE) != 0], cell);
        if (id != NAV_AIR && !visit(context, cell, id))
            return false;
    }
    return true;
}

/* The traits of all those blocks together. */
uint32_t view_traits_in(const world_view *view, const cell_range *cells);

/* Whether a block in a cell that the box spans has one of `traits`. */
static ALWAYS_INLINE bool view_spans(const world_view *view, nav_box box, uint32_t traits)
{
    if (!(view->traits & traits))
        return false;
    cell_range cells = cells_spanned(box);
    return view_traits_in(view, &cells) & traits;
}

/* Whether a block that overhangs is near enough that it might meet the box. */
static ALWAYS_INLINE bool view_may_overhang(const world_view *view, nav_box box)
{
    return view_spans(view, box_grow(box, OVERHANG, OVERHANG), BLOCK_OVERHANGS);
}

/* The first of `cells` whose block has one of `traits`; the hit's box is the cell. */
nav_hit view_find(const world_view *view, cell_range cells, uint32_t traits);

/* Calls `visit` with each shape that meets `region`, in a fixed order, until it returns false. */
typedef bool shape_visitor(void *context, const nav_hit *shape);
void view_visit(const world_view *view, nav_box region, shape_visitor *visit, void *context);

typedef struct {
    const world_view *view;
    const nav_box *region;
    shape_visitor *visit;
    void *context;
} box_visit;

static ALWAYS_INLINE bool visit_boxes(void *context, nav_cell cell, nav_block_id id)
{
    const box_visit *state = context;
    block_shape shape = view_shape(state->view, &state->view->types[id], cell);
    for (uint32_t i = 0; i < shape.count; i++) {
        nav_box box = box_shift(shape.boxes[i], shape.origin);
        if (boxes_meet(box, *state->region) &&
            !state->visit(state->context, &(nav_hit){NAV_HIT_BLOCK, box, 0, cell, id, 0}))
            return false;
    }
    return true;
}

/* Narrows the view to `cells`, for a run of questions about them: it keeps only the traits of their
 * blocks, and lists their shapes in `storage` unless those are many or may vary. */
void view_focus(world_view *view, const cell_range *cells, shape_list *storage);

static ALWAYS_INLINE bool view_has_listed(const world_view *view, const nav_box *region)
{
    return view->listed && box_encloses(&view->listed->region, region);
}

/* As view_visit, for the blocks alone. False as soon as `visit` is. */
static ALWAYS_INLINE bool view_visit_blocks(const world_view *view, const nav_box *region,
                                            shape_visitor *visit, void *context)
{
    if (view_has_listed(view, region)) {
        const shape_list *list = view->listed;
        for (uint32_t i = 0; i < list->count; i++) {
            if (boxes_meet(list->shapes[i].box, *region) && !visit(context, &list->shapes[i]))
                return false;
        }
        return true;
    }
    return view_each_block(view, view_cells_reaching(view, region), visit_boxes,
                           &(box_visit){view, region, visit, context});
}

/* As view_visit, for the bodies and obstacles that `box` might meet along `travel`. */
bool view_visit_solids(const world_view *view, nav_box box, nav_vec3 travel, shape_visitor *visit,
                       void *context);

/* The same as view_visit for all that `box` might meet along `travel`, some more than once: solids
 * first, then the terrain in order, a piece of this length at a time. Surfaces come in no such
 * order. */
#define SWEEP_PIECE 1.5
void view_visit_along(const world_view *view, nav_box box, nav_vec3 travel, shape_visitor *visit,
                      void *context);

/* The surfaces whose bounds `box` might meet along `travel`, in a fixed order. They come from
 * `cache` if that is not NULL and covers the sweep. False as soon as `visit` is. */
static ALWAYS_INLINE bool view_visit_surfaces(const world_view *view, const shape_cache *cache,
                                              nav_box box, nav_vec3 travel, convex_visitor *visit,
                                              void *context)
{
    nav_box region = box_stretch(box, travel);
    if (!cache || !box_encloses(&cache->region, &region)) {
        const surface_set *surfaces = &view->world->surfaces;
        uint32_t layers = view->layers ? view->layers : surfaces->def.profile.collision_mask;
        return !view->terrain || tree_visit(&surfaces->tree, layers, box, travel, visit, context);
    }
    for (uint32_t i = 0; i < cache->count; i++) {
        if (boxes_touch(&cache->shapes[i]->bounds, &region) && !visit(context, cache->shapes[i]))
            return false;
    }
    return true;
}

/* As box_sweep, against the true shape of a hit, which its box may only enclose. */
bool view_sweep_shape(const world_view *view, nav_box box, nav_vec3 travel, const nav_hit *shape,
                      interval *during);

nav_hit view_overlap(const world_view *view, nav_box box);
nav_hit view_sweep(const world_view *view, nav_box box, nav_vec3 travel);

/* How much of `distance` the box can move along one axis. Shapes that it is already in do not
 * count. If it is stopped and `hit` is not NULL, that gets the shape. */
double view_clip(const world_view *view, nav_box box, axis along, double distance, nav_hit *hit);

/* How far past the end of its travel a clipped box looks for shapes. */
#define CLIP_MARGIN (3 * CONTACT)

/* What the leading face of `box` sweeps, and that margin. */
static ALWAYS_INLINE nav_box box_ahead(nav_box box, axis along, double distance)
{
    double *low = vec_part(&box.min, along), *high = vec_part(&box.max, along);
    if (distance > 0) {
        *low = *high;
        *high = *high + distance + CLIP_MARGIN;
    } else {
        *high = *low;
        *low = *low + distance - CLIP_MARGIN;
    }
    return box;
}

/* From the leading face of `box` to `shape`. */
static ALWAYS_INLINE double gap_ahead(nav_box box, nav_box shape, axis along, double distance)
{
    return distance > 0 ? *vec_part(&shape.min, along) - *vec_part(&box.max, along)
                        : *vec_part(&box.min, along) - *vec_part(&shape.max, along);
}

/* The most by which two ways to measure one overlap can differ, at the rim of the world. */
#define FAR_ROUNDING 1e-8

/* Whether a shape at this gap cuts short a move of `room`. One that the box is in does not, but
 * every one does that `boxes_meet` leaves it outside of. */
static inline bool gap_stops(double gap, double room)
{
    return gap < room && gap >= -CONTACT - FAR_ROUNDING;
}

static inline world_view view_without_solids(const world_view *view)
{
    world_view bare = *view;
    bare.obstacles = false;
    bare.self = NULL;
    return bare;
}

bool view_fits(const world_view *view, nav_box box);

static inline bool view_passes(const world_view *view, nav_box box, nav_vec3 travel)
{
    return view_sweep(view, box, travel).kind == NAV_HIT_NOTHING;
}

nav_hit view_sight(const world_view *view, nav_vec3 from, nav_vec3 to);

/* Whether the top of a shape that the world's physics would find touches the box's base. */
bool view_supports(const world_view *view, nav_box box);

#endif
