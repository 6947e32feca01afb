/* Deciding a hard move by doing it. The rollout runs on a copy of the blocks around the move, at
 * the origin, so that its outcome depends on those shapes alone and can be remembered by them. */
#include "nav/motor/blocks/moves.h"

/* The follower settles to within this of a stance, so a move must work from there too. */
#define START_ERROR 0.01

enum { CALM_CELLS = 2048 };

/* How much is copied. Most rollouts stay in the columns between their ends, and a small copy is
 * remembered best, so a larger one is tried only if the body leaves the smaller. */
typedef enum { COPY_SNUG, COPY_DEEP, COPY_ROOMY } copy_size;

const nav_vec3 start_errors[START_COUNT] = {
    {0, 0, 0}, {1, -1, 0.5}, {-1, 1, -0.5}, {-0.5, -0.5, 1}, {0.5, 0.5, -1}};

typedef struct {
    uint64_t key;
    rollout value;
} memo_entry;

struct nav_memo {
    nav_allocator allocator; /* it is a pool */
    uint32_t mask;
    memo_entry entries[];
};

nav_memo *nav_memo_create(const nav_allocator *allocator, uint32_t entries)
{
    uint32_t count = 1;
    while (count < entries && count < 1U << 26)
        count *= 2;
    nav_memo *memo = pool_create(allocator, sizeof *memo + count * sizeof(memo_entry));
    if (memo)
        memo->mask = count - 1;
    return memo;
}

void nav_memo_destroy(nav_memo *memo)
{
    pool_destroy(memo);
}

static uint64_t key_with(uint64_t key, variant_range variants)
{
    return hash_add(key, variants.first << 8 | variants.end);
}

/* In these two, `memo` may be NULL. */
static bool recall(const nav_memo *memo, uint64_t key, variant_range variants, rollout *found)
{
    key = key_with(key, variants);
    if (!memo || memo->entries[key & memo->mask].key != key)
        return false;
    *found = memo->entries[key & memo->mask].value;
    return true;
}

static void remember(nav_memo *memo, uint64_t key, variant_range variants, rollout value)
{
    key = key_with(key, variants);
    if (memo)
        memo->entries[key & memo->mask] = (memo_entry){key, value};
}

static cell_range cells_around(const mover *who, const leg *tried, copy_size size)
{
    static const struct {
        double beside, below, above;
    } margins[] = {
        [COPY_SNUG] = {0.1, 1, 0}, [COPY_DEEP] = {0.1, 2, 1}, [COPY_ROOMY] = {WIDEST_SWING, 8, 1}};
    nav_box box = leg_box(&who->body, tried);
    box.max.y += 0.15;
    if (is_leap(tried->move.kind) || size == COPY_ROOMY)
        box.max.y =
            greater(box.max.y, tried->from.position.y + who->body.height + who->jump_height + 0.01);
    if (size == COPY_ROOMY && who->view.traits & NAV_BLOCK_LIFT &&
        tried->move.kind == NAV_MOVE_SWIM)
        box.max.y += HIGHEST_THROW;
    box = box_grow(box, margins[size].beside, 0);
    box.min.y -= margins[size].below;
    box.max.y += margins[size].above;
    return cells_spanned(box);
}

/* A model that skips the headroom test sees nothing above the body at either end of a jump. */
static bool is_overlooked(const mover *who, const leg *tried, nav_cell cell)
{
    const nav_vec3 ends[] = {tried->from.position, tried->move.to.position};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        nav_box body = stance_box(who, ends[i]);
        nav_box above = box_between_heights(body, body.max.y, INFINITY);
        if (cell.y >= body.max.y - CONTACT && boxes_meet(above, box_of_cell(cell)))
            return true;
    }
    return cell.y >= greater(ends[0].y, ends[1].y) + who->body.height - CONTACT;
}

typedef struct {
    const mover *who;
    const leg *blind_above; /* the leg, if its model skips the headroom test */
    block_copy copy;
    uint32_t traits;
    uint64_t hash, detail_hash;
} copy_loader;

/* Into the mover's `copied_blocks`, which are the copy's cells. */
static ALWAYS_INLINE bool load_block(void *context, nav_cell cell, nav_block_id id)
{
    copy_loader *loader = context;
    const mover *who = loader->who;
    if (loader->blind_above && is_overlooked(who, loader->blind_above, cell))
        return true;
    nav_cell origin = loader->copy.origin;
    nav_cell local = {cell.x - origin.x, cell.y - origin.y, cell.z - origin.z};
    size_t index = (size_t)(copy_cell(&loader->copy, local) - loader->copy.cells);
    const block_type *type = &who->view.types[id];
    uint64_t signature = type->signature;
    if (type->traits & BLOCK_SHIFTED) {
        nav_vec3 shift = nav_block_shift(type->def.shift, cell);
        signature = hash_add_double(hash_add_double(signature, shift.x), shift.z);
    }
    who->copied_blocks.items[index] = id;
    loader->traits |= type->traits;
    loader->hash += signature ? hash_scramble(signature + index) : 0;
    if (loader->copy.rim) {
        uint64_t details =
            (uint64_t)(type->traits & BLOCK_DETAILS) << 4 | (type->def.sturdy_sides & 15);
        loader->detail_hash += hash_scramble(details << 24 ^ (index + 1));
    }
    return true;
}

/* False when memory runs out. */
static bool load_copy(mover *who, const leg *tried, cell_range cells, int32_t rim,
                      copy_loader *loader)
{
    nav_cell size = {cells.max.x - cells.min.x + 1, cells.max.y - cells.min.y + 1,
                     cells.max.z - cells.min.z + 1};
    size_t volume = (size_t)size.x * (size_t)size.y * (size_t)size.z;
    if (!ARRAY_RESERVE(who->pool, &who->copied_blocks, volume)) {
        who->out_of_memory = true;
        return false;
    }
    memset(who->copied_blocks.items, NAV_AIR, volume * sizeof *who->copied_blocks.items);
    bool is_blind = !who->model.headroom && is_leap(tried->move.kind);
    *loader = (copy_loader){who,
                            is_blind ? tried : NULL,
                            {size, who->copied_blocks.items, .origin = cells.min, .rim = rim},
                            .hash = who->signature};
    view_each_block(&who->view, cells, load_block, loader);
    return true;
}

/* How deep a shallow cell is depends on the one above it, which may be in the rim. */
static bool is_calm_cell(const world_view *view, nav_cell cell)
{
    nav_vec3 flow = block_flow_in(view, cell);
    return vec_dot(flow, flow) == 0 && view_block(view, cell)->def.level == 0;
}

/* Each cell of a lake is in a hundred copies, so the mover remembers those that were calm. */
static bool recall_calm_cell(mover *who, nav_cell cell)
{
    uint64_t column = (uint64_t)(uint32_t)cell.x << 32 | (uint32_t)cell.z;
    uint64_t key = hash_add(hash_scramble(column), who->world->revision << 16 | (uint16_t)cell.y);
    uint64_t *known = &who->calm_cells.items[key % CALM_CELLS];
    if (*known != key && is_calm_cell(&who->view, cell))
        *known = key;
    return *known == key;
}

/* Whether the details of the blocks make no difference there. */
static bool is_calm(mover *who, uint32_t traits, cell_range cells)
{
    if (!(traits & BLOCK_FLUID))
        return true;
    if (!who->calm_cells.count && ARRAY_RESERVE(who->pool, &who->calm_cells, CALM_CELLS)) {
        who->calm_cells.count = CALM_CELLS;
        memset(who->calm_cells.items, 0, CALM_CELLS * sizeof *who->calm_cells.items);
    }
    bool recalls = who->calm_cells.count && !who->view.edits;
    cells.min.y++; /* a body in the lowest layer has left the copy */
    FOR_CELLS (cell, cells) {
        if (!(recalls ? recall_calm_cell(who, cell) : is_calm_cell(&who->view, cell)))
            return false;
    }
    return !(traits & (BLOCK_BUBBLES | NAV_BLOCK_SLOWING));
}

/* A fluid flows by the cells around it, and a shape may hang over from them. Either needs a rim.
 * Most water is still, and is remembered far better without that and without the details. */
static bool load_with_rim(mover *who, const leg *tried, cell_range cells, copy_loader *loader)
{
    if (!load_copy(who, tried, cells, 0, loader))
        return false;
    if (is_calm(who, loader->traits, cells) && !view_may_overhang(&who->view, box_of_cells(cells)))
        return true;
    cells = (cell_range){{cells.min.x - 1, cells.min.y, cells.min.z - 1},
                         {cells.max.x + 1, cells.max.y + 1, cells.max.z + 1}};
    bool loaded = load_copy(who, tried, cells, 1, loader);
    loader->hash += 1 + loader->detail_hash;
    return loaded;
}

static inline uint64_t hash_stance(uint64_t hash, nav_stance stance)
{
    uint64_t bits[3];
    memcpy(bits, &stance.position, sizeof bits);
    return hash_stir(hash_stir(hash_stir(hash_stir(hash, bits[0]), bits[1]), bits[2]), stance.mode);
}

static rehearsal worse_of(rehearsal a, rehearsal b)
{
    a.damage = greater(a.damage, b.damage);
    a.breath = a.breath > b.breath ? a.breath : b.breath;
    a.breath_to_close =
        a.breath_to_close > b.breath_to_close ? a.breath_to_close : b.breath_to_close;
    return b.succeeded ? a : b;
}

/* From the stance itself, and then from a little way off it on every side. */
static rehearsal try_style(const mover *who, const world_view *view, const leg *tried)
{
    double bob = tried->from.mode == NAV_MODE_GROUND ? 0 : HANG_HEIGHT;
    rehearsal worst = {0};
    for (size_t i = 0; i < START_COUNT && (i == 0 || worst.succeeded); i++) {
        nav_vec3 start = vec_advance(tried->from.position, start_errors[i], START_ERROR);
        start.y = tried->from.position.y + start_errors[i].y * bob;
        nav_body body = block_body_place(view, &who->body, start);
        if (i > 0 && (!view_fits(view, motor_box(who, &body)) || !body_supported(&body)))
            continue;
        rehearsal result = leg_rehearse(who, view, tried, body, (leg_progress){0});
        worst = i == 0 ? result : worse_of(worst, result);

        /* On a ladder, in a cobweb or wading, a body that has just been placed and one that has
         * been keeping still are in different states, and the follower may have either. */
        if (worst.succeeded &&
            (body.climbing ||
             (body.grounded && is_among(view, motor_box(who, &body), UNUSUAL_TRAITS)))) {
            bool holds_on = !body.wet && !is_on_scaffolding(view, &who->body, start);
            motor_step(view, &who->body, &body, (nav_controls){.sneak = holds_on});
            worst = worse_of(worst, leg_rehearse(who, view, tried, body, (leg_progress){0}));
        }
    }
    return worst;
}

/* NULL if there is no room for them, which costs only time. */
static const nav_vec3 *list_flows(mover *who, const world_view *view)
{
    nav_cell size = view->copy->size;
    if (!ARRAY_RESERVE(who->pool, &who->copied_flows,
                       (size_t)size.x * (size_t)size.y * (size_t)size.z))
        return NULL;
    nav_vec3 *next = who->copied_flows.items;
    cell_range cells = {.max = {size.x - 1, size.y - 1, size.z - 1}};
    FOR_CELLS (cell, cells)
        *next++ = block_flow_in(view, cell);
    return who->copied_flows.items;
}

static rollout try_variants(mover *who, const copy_loader *loaded, leg tried,
                            variant_range variants)
{
    block_copy copy = loaded->copy;
    world_view view = who->view;
    view.copy = &copy;
    view.traits = loaded->traits;
    shape_list shapes;
    view_focus(&view, &(cell_range){.max = copy.size}, &shapes);
    shapes.region = box_grow(shapes.region, INFINITY, INFINITY); /* there is air all round */

    if (copy.rim && view.traits & BLOCK_FLUID)
        copy.flows = list_flows(who, &view);

    /* It looks on for a gentler variant only if this one hurts more than the height must. */
    rollout best = {0};
    for (uint32_t variant = variants.first; variant < variants.end; variant++) {
        tried.move.style = style_of(leg_pose(&tried), variant);
        rehearsal result = try_style(who, &view, &tried);
        best.escaped |= result.escaped;
        if (!result.succeeded || result.ticks > 0x7FFF || result.breath > 0x7FFF ||
            (best.succeeded && result.damage >= best.damage))
            continue;
        best = (rollout){true,
                         best.escaped,
                         variant & 0x1F,
                         (uint32_t)lesser(result.damage, 0xFFF) & 0xFFF,
                         result.ticks & 0x7FFF,
                         result.breath & 0x7FFF,
                         result.breath_to_close & 0x7FFF};
        if (result.damage == 0 ||
            result.damage <= leg_plain_damage(&view, &who->body, &tried, who->jump_height))
            break;
    }
    return best;
}

static rollout roll_out(mover *who, const leg *tried, variant_range variants, copy_size room)
{
    copy_loader loaded;
    if (!load_with_rim(who, tried, cells_around(who, tried, room), &loaded))
        return (rollout){0};
    leg local = *tried;
    nav_vec3 origin = cell_corner(loaded.copy.origin), size = cell_corner(loaded.copy.size);
    local.from.position = vec_sub(local.from.position, origin);
    local.move.to.position = vec_sub(local.move.to.position, origin);

    uint64_t key = hash_stance(hash_stance(loaded.hash, local.from), local.move.to);
    key = hash_stance(key, (nav_stance){.position = size});
    key = hash_add(key, local.move.kind << 16 | leg_pose(tried) << 8 | who->physics << 2 | room);
    rollout result;
    if (recall(who->memo, key, variants, &result))
        return result;
    result = try_variants(who, &loaded, local, variants);
    remember(who->memo, key, variants, result);

    /* The strain of the move is asked for next, by the variant that worked. */
    rollout alone = result;
    alone.escaped = false;
    if (result.succeeded)
        remember(who->memo, key, (variant_range){result.variant, result.variant + 1U}, alone);
    return result;
}

/* A larger copy is tried only if the body left the smaller, unless the leg `is_admitted`: that may
 * have taken one for the sake of another variant. */
static rollout roll_out_with_room(mover *who, const leg *tried, variant_range variants,
                                  bool is_admitted)
{
    leg first = *tried;
    first.move.style = style_of(leg_pose(tried), variants.first);
    if (leg_swings_wide(&first))
        return roll_out(who, tried, variants, COPY_ROOMY);
    rollout result = roll_out(who, tried, variants, COPY_SNUG);
    if (!result.succeeded && (result.escaped || is_admitted)) {
        result = roll_out(who, tried, variants, COPY_DEEP);
        if (!result.succeeded || result.escaped)
            result = roll_out(who, tried, variants, COPY_ROOMY);
    }
    return result;
}

rollout leg_roll_out(mover *who, const leg *made)
{
    uint32_t variant = leg_variant(made);
    return roll_out_with_room(who, made, (variant_range){variant, variant + 1}, true);
}

bool rollout_admit(mover *who, leg *tried, nav_move_kind kind, variant_range variants)
{
    tried->move.kind = kind;
    rollout result = roll_out_with_room(who, tried, variants, false);
    if (!result.succeeded || (who->model.avoid_harm && result.damage >= who->body.health))
        return false;
    double least = level_cost(who, tried->from.position, tried->move.to.position);
    double taken = greater(least, (result.ticks - 1.0) * NAV_COST_PER_TICK);
    tried->move.style = style_of(leg_pose(tried), result.variant);
    tried->move.cost = (nav_cost)taken + 1 + result.damage * COST_PER_DAMAGE;
    return true;
}
