#include "fuzz/case/mutate.h"

#include "fuzz/case/layout.h"
#include "fuzz/case/passages.h"
#include "fuzz/case/place.h"
#include "fuzz/case/populate/populate.h"
#include "fuzz/case/structure.h"

#include <stdlib.h>

enum { CROWD_ODDS = 5 };

/* One random draw to a statement, since C does not fix the order of arguments. */
typedef struct {
    const subject *subject;
    nav_random *random;
    fuzz_case *target;
} mutator;

static int32_t below(const mutator *self, int32_t bound)
{
    return (int32_t)nav_random_below(self->random, (uint32_t)bound);
}

/* A run's time grows with its world's area, and most faults need little of that. */
static int32_t mostly_low(const mutator *self, int32_t bound)
{
    int32_t first = below(self, bound);
    int32_t second = below(self, bound);
    return first < second ? first : second;
}

static uint8_t any_byte(const mutator *self)
{
    return (uint8_t)nav_random_next(self->random);
}

/* An empty cell over a filled one, if the column has one. */
static voxel any_voxel(const mutator *self)
{
    voxel size = self->target->header.size;
    nav_cell cell;
    cell.x = below(self, size.x);
    cell.z = below(self, size.z);
    cell.y = below(self, size.y);
    for (int tries = 0; tries < size.y; tries++, cell.y = (cell.y + 1) % size.y)
        if (!case_get(self->target, cell) &&
            case_get(self->target, (nav_cell){cell.x, cell.y - 1, cell.z}))
            break;
    return case_voxel(self->target, cell);
}

static void stamp_at(const mutator *self, voxel feet)
{
    structure_stamp(self->target, &self->subject->palette, voxel_cell(feet), self->random);
}

/* The physics check tries the moves around the start, so that is where a change counts most. */
static void stamp_at_start(const mutator *self)
{
    stamp_at(self, self->target->header.from);
}

static void stamp_anywhere(const mutator *self)
{
    stamp_at(self, any_voxel(self));
}

static void move_start(const mutator *self)
{
    self->target->header.from = any_voxel(self);
}

static int32_t steps_between(voxel a, voxel b)
{
    return abs(a.x - b.x) + abs(a.z - b.z);
}

/* The farthest of a few, since a trip of one move shows little. */
static void move_goal(const mutator *self)
{
    case_header *header = &self->target->header;
    header->to = any_voxel(self);
    for (int32_t count = below(self, 4); count > 0; count--) {
        voxel other = any_voxel(self);
        if (steps_between(other, header->from) > steps_between(header->to, header->from))
            header->to = other;
    }
}

static void obstruct_trip(const mutator *self)
{
    structure_obstruct(self->target, &self->subject->palette, self->random);
}

static void vary_place(const mutator *self)
{
    place_draw(self->random, self->target);
}

static void vary_body(const mutator *self)
{
    self->target->header.build = any_byte(self);
}

static void vary_kit(const mutator *self)
{
    self->target->kit = any_byte(self);
}

static void vary_choice(const mutator *self)
{
    self->target->header.choice = any_byte(self);
}

static void vary_setting(const mutator *self)
{
    self->target->header.setting = any_byte(self);
}

static void resize(const mutator *self)
{
    nav_cell size = voxel_cell(self->target->header.size);
    size.x += below(self, 5) - 2;
    size.y += below(self, 3) - 1;
    size.z += below(self, 5) - 2;
    case_resize(self->target, size);
}

static void swap_material(const mutator *self)
{
    material old = self->target->cells[below(self, CASE_CELL_LIMIT / 8)];
    material fresh = palette_pick(&self->subject->palette, self->random);
    for (size_t i = 0; old && i < CASE_CELL_LIMIT; i++)
        if (self->target->cells[i] == old)
            self->target->cells[i] = fresh;
}

static element any_element(const mutator *self)
{
    element made;
    made.feature = any_byte(self);
    made.at = any_voxel(self);
    made.to = any_voxel(self);
    made.time = any_byte(self);
    made.variety = any_byte(self);
    return made;
}

static void add_element(const mutator *self)
{
    case_header *header = &self->target->header;
    bool is_full = header->element_count == CASE_ELEMENT_LIMIT;
    int32_t index = is_full ? below(self, CASE_ELEMENT_LIMIT) : header->element_count++;
    header->elements[index] = any_element(self);
    if (case_has_crowd(self->target) && below(self, 2) == 0)
        header->elements[index].feature = FEATURE_MEMBER;
}

/* Deep faults need several things at once, so mostly it adds one to what the case has. */
static void vary_cast(const mutator *self)
{
    case_header *header = &self->target->header;
    if (header->element_count == 0 || below(self, 2) == 0) {
        add_element(self);
        return;
    }
    element *changed = &header->elements[below(self, header->element_count)];
    int32_t way = below(self, 5);
    if (way == 0)
        *changed = header->elements[--header->element_count];
    else if (way == 1)
        changed->time = any_byte(self);
    else if (way == 2)
        changed->variety = any_byte(self);
    else
        *(way == 3 ? &changed->at : &changed->to) = any_voxel(self);
}

static material source_material(const subject *of, nav_cell cell)
{
    const nav_grid_def *grid = nav_world_grid(of->source);
    if (!grid)
        return of->palette.native.items[nav_world_block_at(of->source, cell)];
    if (cell.x < 0 || cell.z < 0 || cell.x >= grid->columns || cell.z >= grid->rows)
        return TERRAIN_WALL;
    double cost = grid->costs[grid->cells[(size_t)cell.z * (size_t)grid->columns + (size_t)cell.x]];
    if (cost == 0)
        return TERRAIN_WALL;
    return cost > 1 ? TERRAIN_DEAR : cost < 1 ? TERRAIN_CHEAP : TERRAIN_OPEN;
}

static void take_crop(const mutator *self)
{
    const subject *of = self->subject;
    nav_cell place = of->source_places.items[below(self, (int32_t)of->source_places.count)];
    voxel size = self->target->header.size;
    nav_cell from = {size.x / 2, size.y / 3, size.z / 2}, cell;
    for (cell.y = 0; cell.y < size.y; cell.y++)
        for (cell.z = 0; cell.z < size.z; cell.z++)
            for (cell.x = 0; cell.x < size.x; cell.x++) {
                nav_cell source = {place.x + cell.x - from.x, place.y + cell.y - from.y,
                                   place.z + cell.z - from.z};
                case_fill(self->target, cell, cell, source_material(of, source));
            }
    self->target->header.from = case_voxel(self->target, from);
}

static void build_from_nothing(const mutator *self)
{
    voxel size = self->target->header.size;
    if (self->target->kind != NAV_WORLD_GRID)
        case_fill(self->target, (nav_cell){0}, (nav_cell){size.x, below(self, 4) / 3, size.z},
                  self->subject->palette.solid);
    for (int32_t count = below(self, 2 + size.x * size.z / 6); count > 0; count--)
        stamp_anywhere(self);
    move_start(self);
    stamp_at_start(self);
}

/* Open ground, a trip across it, and a few things in the way. */
static void build_crossing(const mutator *self)
{
    nav_cell size = voxel_cell(self->target->header.size);
    size.x = size.x < 6 ? 6 + below(self, 4) : size.x;
    size.z = size.z < 4 ? 4 + below(self, 3) : size.z;
    case_resize(self->target, size);
    case_header *header = &self->target->header;
    int32_t feet = self->target->kind != NAV_WORLD_GRID;
    if (feet)
        case_fill(self->target, (nav_cell){0}, (nav_cell){size.x, 0, size.z},
                  self->subject->palette.solid);
    header->from = case_voxel(self->target, (nav_cell){0, feet, below(self, size.z)});
    header->to = case_voxel(self->target, (nav_cell){size.x - 1, feet, below(self, size.z)});
    if (below(self, 2))
        stamp_anywhere(self);
    for (int32_t count = 1 + below(self, 3); count > 0; count--)
        obstruct_trip(self);
}

/* Steps lead up to a floor over the start, and the trip is from one storey to the other. */
static void build_storeys(const mutator *self)
{
    fuzz_case *target = self->target;
    material solid = self->subject->palette.solid;
    int32_t deck = 3 + below(self, 2), foot = deck + 1, far = 1 + below(self, 2);
    case_resize(target, (nav_cell){foot + 2, deck + 3, far + 2});
    case_fill(target, (nav_cell){0}, (nav_cell){foot + 1, 0, far + 1}, solid);
    case_fill(target, (nav_cell){0, deck, 0}, (nav_cell){1, deck, far + 1}, solid);
    for (int32_t x = 2; x < foot; x++)
        case_fill(target, (nav_cell){x, 1, far}, (nav_cell){x, foot - x, far + 1}, solid);
    voxel low = case_voxel(target, (nav_cell){below(self, 3), 1, 0});
    voxel high = case_voxel(target, (nav_cell){below(self, 2), deck + 1, 0});
    bool goes_up = below(self, 3);
    target->header.from = goes_up ? low : high;
    target->header.to = goes_up ? high : low;
    for (int32_t count = below(self, 2); count > 0; count--)
        stamp_anywhere(self);
}

/* Posts with nothing between them, so that most moves are the only way on. */
static void build_posts(const mutator *self)
{
    fuzz_case *target = self->target;
    voxel size = target->header.size;
    int32_t heights = 1 + below(self, size.y - 1);
    nav_cell top = {0};
    for (int32_t count = 3 + below(self, 2 + size.x * size.z / 4); count > 0; count--) {
        top = voxel_cell(any_voxel(self));
        top.y = below(self, heights);
        case_fill(target, (nav_cell){top.x, 0, top.z}, top, self->subject->palette.solid);
    }
    target->header.from = case_voxel(target, (nav_cell){top.x, top.y + 1, top.z});
    nav_cell pool = {top.x > 0 ? top.x - 1 : 1, 0, top.z};
    if (below(self, 2) && !case_get(target, pool))
        case_fill(target, pool, pool, self->subject->palette.water);
}

static void build_world(const mutator *self)
{
    if (!self->subject->source && below(self, 4) == 0) {
        build_crossing(self);
        return;
    }
    if (!self->subject->source && self->target->kind != NAV_WORLD_GRID && below(self, 12) == 0) {
        build_storeys(self);
        return;
    }
    if (!self->subject->source && self->target->kind == NAV_WORLD_BLOCKS && below(self, 6) == 0)
        build_posts(self);
    else if (!self->subject->source)
        build_from_nothing(self);
    else if (self->subject->kind == NAV_WORLD_SURFACES)
        move_start(self); /* the crop is not in the cells: the header picks it */
    else
        take_crop(self);
    move_goal(self);
}

/* Two to five agents with little room, and mostly nothing else that could excuse a jam. */
static void build_crowd(const mutator *self)
{
    case_header *header = &self->target->header;
    if (below(self, 4) != 0) {
        self->target->kit = 0;
        if (self->target->kind == NAV_WORLD_GRID)
            header->setting &= (uint8_t)~SETTING_HAS_THREATS;
    }
    for (int32_t count = 1 + below(self, 4); count > 0; count--) {
        add_element(self);
        header->elements[header->element_count - 1].feature = FEATURE_MEMBER;
    }
    if (!self->subject->source)
        passages_build(self->subject, self->random, self->target);
    if (below(self, 4) == 0)
        header->elements[header->element_count++] = any_element(self);
    if (!self->subject->source && below(self, 4) == 0)
        stamp_anywhere(self);
}

static void start_afresh(const mutator *self)
{
    *self->target = (fuzz_case){self->subject->kind, .header = {.size = {1, 1, 1}}};
    nav_cell limits = case_limits(self->subject->kind), size;
    size.x = 3 + mostly_low(self, limits.x - 2);
    size.y = 5 + mostly_low(self, 4);
    size.z = 1 + mostly_low(self, limits.z);
    case_resize(self->target, size);
    build_world(self);
    vary_place(self);
    vary_body(self);
    vary_choice(self);
    vary_setting(self);
    vary_kit(self);
    if (self->subject->oracle != SCENARIO_CHECK_PIPELINE)
        return;
    if (below(self, CROWD_ODDS) == 0) {
        build_crowd(self);
        return;
    }
    for (int32_t count = below(self, 6); count > 0; count--)
        add_element(self);

    /* Swarm testing: several of one feature, with nothing else to hide what they do. */
    element *elements = self->target->header.elements;
    for (size_t i = below(self, 3) ? CASE_ELEMENT_LIMIT : 1; i < CASE_ELEMENT_LIMIT; i++)
        elements[i].feature = elements[0].feature;
}

void case_generate(const subject *of, nav_random *random, fuzz_case *made)
{
    start_afresh(&(mutator){of, random, made});
    layout_draw_plan(of, random, made);
}

static void vary(const mutator *self)
{
    /* Those that stand here twice are twice as likely. */
    static void (*const edits[])(const mutator *) = {
        stamp_at_start, stamp_at_start, stamp_at_start, stamp_at_start, stamp_anywhere,
        stamp_anywhere, move_start,     move_start,     move_goal,      vary_body,
        vary_choice,    vary_setting,   resize,         swap_material,  start_afresh,
        vary_kit,       obstruct_trip};
    if (self->subject->oracle == SCENARIO_CHECK_PIPELINE && below(self, 4) != 0)
        vary_cast(self);
    else
        edits[below(self, COUNT_OF(edits))](self);
}

void case_mutate(const subject *of, nav_random *random, fuzz_case *changed)
{
    mutator self = {of, random, changed};

    /* With a world of the user's, a case that drifts far from it is of less use than a new crop. */
    if (of->source && below(&self, 2) == 0) {
        case_generate(of, random, changed);
        return;
    }
    for (int32_t count = 1 + below(&self, 3); count > 0; count--)
        vary(&self);
    /* Neither is inherited for long, or feedback would fill the corpus with large cases, and the
     * places of its first few entries would be nearly all that are tried. */
    if (below(&self, 2) == 0)
        vary_place(&self);
    layout_draw_plan(of, random, changed);
}

void case_nudge(const subject *of, nav_random *random, fuzz_case *changed)
{
    mutator self = {of, random, changed};
    if (below(&self, 4) == 0)
        layout_grow(random, changed);
    else
        vary(&self);
    layout_limit(of, random, changed);
}
