#include "fuzz/case/layout.h"

#include "fuzz/case/plans.h"

#include <assert.h>
#include <math.h>

/* The bytes count the cells between the copies in twos. */
enum { LEAST_GAP = 8, CELLS_PER_STEP = 2, CORRIDOR_LIMIT = 600 };

enum { TALL_ODDS = 6, HEIGHT_LIMIT = 32, LEAD_SHARES = 16 };

/* A run's time grows with its area, so both of these are numbers of columns. */
typedef struct {
    uint32_t share; /* that take a quarter as long as a small case, as measured */
    int32_t most;   /* that take a second or two */
} allowance;

static allowance allowance_of(const subject *of)
{
    enum { REACHABILITY, PHYSICS, PIPELINE, OUTSIDE, COUNT, WHOLE_FIELD = 300 * 300 };
    static const allowance allowances[][COUNT] = {
        [NAV_WORLD_BLOCKS] = {{80, 40000}, {70, WHOLE_FIELD}, {80, 40000}, {40, WHOLE_FIELD}},
        [NAV_WORLD_GRID] = {{70, WHOLE_FIELD},
                            {70, WHOLE_FIELD},
                            {110, WHOLE_FIELD},
                            {70, WHOLE_FIELD}},
        [NAV_WORLD_SURFACES] = {{10, 5000}, {3, 5000}, {6, 2500}, {8, 5000}}};
    return allowances[of->kind][subject_is_outside(of)                      ? OUTSIDE
                                : of->oracle == SCENARIO_CHECK_REACHABILITY ? REACHABILITY
                                : of->oracle == SCENARIO_CHECK_PHYSICS      ? PHYSICS
                                                                            : PIPELINE];
}

layout_plan layout_plan_of(const subject *of, const fuzz_case *source)
{
    unsigned plan = source->layout.plan;
    if (plan >= PLAN_COUNT || (of->source && of->kind == NAV_WORLD_SURFACES))
        return PLAN_NONE;
    return of->source && plan >= PLAN_FIELD ? PLAN_TILES : (layout_plan)plan;
}

static int32_t drawn_out(int32_t side, uint8_t steps, int32_t limit)
{
    int32_t whole = 2 * side + LEAST_GAP + CELLS_PER_STEP * steps;
    return whole < limit ? whole : limit;
}

static int32_t repeats_of(const subject *of, const fuzz_case *source)
{
    bool may_be_tall =
        of->kind == NAV_WORLD_BLOCKS && !of->source && layout_plan_of(of, source) == PLAN_NONE;
    return may_be_tall ? source->layout.height % HEIGHT_LIMIT : 0;
}

static int32_t repeated_layer(const fuzz_case *source)
{
    return source->layout.layer % source->header.size.y;
}

int32_t layout_level(const subject *of, const fuzz_case *source, int32_t layer)
{
    return layer > repeated_layer(source) ? layer + repeats_of(of, source) : layer;
}

nav_cell layout_size(const subject *of, const fuzz_case *source)
{
    nav_cell size = voxel_cell(source->header.size);
    case_layout layout = source->layout;
    size.y += repeats_of(of, source);
    if (layout_plan_of(of, source) == PLAN_NONE)
        return size;
    int32_t most = allowance_of(of).most;
    if (layout.breadth)
        size.z = drawn_out(size.z, layout.breadth, (int32_t)sqrt(most));
    size.x = drawn_out(size.x, layout.length,
                       most / size.z < CORRIDOR_LIMIT ? most / size.z : CORRIDOR_LIMIT);
    return size;
}

nav_cell layout_corner(const subject *of, const fuzz_case *source, voxel at)
{
    nav_cell whole = layout_size(of, source);
    voxel size = source->header.size;
    return (nav_cell){2 * at.x < size.x ? 0 : whole.x - size.x, 0,
                      2 * at.z < size.z ? 0 : whole.z - size.z};
}

enum { BETWEEN_COPIES = -1 };

/* Which of the case's columns, or rows, stands at this one of the world's. */
static int32_t copied_from(int32_t at, int32_t side, int32_t whole, layout_plan plan)
{
    assert(side > 0);
    if (at >= whole - side)
        return at - (whole - side);
    if (at < side || plan == PLAN_TILES)
        return at % side;
    return plan == PLAN_STRETCH ? side - 1 : BETWEEN_COPIES;
}

block_box layout_build(const subject *of, const fuzz_case *source, int32_t margin)
{
    nav_cell whole = layout_size(of, source);
    cell_span span = {.max = {whole.x - 1, whole.y - 1, whole.z - 1}};
    block_box made = block_box_create(span_grown(span, margin));
    layout_plan plan = layout_plan_of(of, source);
    voxel size = source->header.size;
    if (plan >= PLAN_FIELD)
        plan_build(plan, &of->palette, source, span, &made);
    for (int32_t z = 0; z < whole.z; z++)
        for (int32_t x = 0; x < whole.x; x++) {
            nav_cell from = {copied_from(x, size.x, whole.x, plan), 0,
                             copied_from(z, size.z, whole.z, plan)};
            if (from.x == BETWEEN_COPIES || from.z == BETWEEN_COPIES)
                continue;
            for (int32_t y = 0; y < whole.y; y++) {
                from.y += y == layout_level(of, source, from.y + 1);
                made.states[block_box_index(&made, (nav_cell){x, y, z})] = case_get(source, from);
            }
        }
    return made;
}

/* ---- Drawing --------------------------------------------------------------------------------- */

/* Each doubling is as likely as the next. */
static uint8_t any_steps(nav_random *random)
{
    uint32_t least = 8U << nav_random_below(random, 5);
    return (uint8_t)(least + nav_random_below(random, least));
}

static uint8_t any_plan(nav_random *random)
{
    return (uint8_t)(1 + nav_random_below(random, PLAN_COUNT - 1));
}

/* The larger it is the less likely, so that each size takes as much time as any other. */
static bool can_afford(const subject *of, nav_random *random, const fuzz_case *source,
                       uint32_t shares)
{
    nav_cell size = layout_size(of, source);
    return nav_random_below(random, (uint32_t)(size.x * (size.z + 2))) <
           shares * allowance_of(of).share;
}

void layout_grow(nav_random *random, fuzz_case *changed)
{
    case_layout *layout = &changed->layout;
    uint8_t *steps = nav_random_below(random, 2) ? &layout->length : &layout->breadth;
    *steps += (uint8_t)(*steps < UINT8_MAX / 2 ? 1 + nav_random_below(random, 4U + *steps) : 0);
    layout->plan = layout->plan ? layout->plan : any_plan(random);
}

void layout_limit(const subject *of, nav_random *random, fuzz_case *changed)
{
    case_layout *layout = &changed->layout;
    while (layout->length + layout->breadth > 0 && !can_afford(of, random, changed, LEAD_SHARES)) {
        layout->length /= 2;
        layout->breadth /= 2;
    }
}

/* Large ones take a fifth of the time in all. */
void layout_draw_plan(const subject *of, nav_random *random, fuzz_case *changed)
{
    case_layout *layout = &changed->layout;
    layout->plan = any_plan(random);
    layout->length = any_steps(random);
    bool is_broad = layout->plan != PLAN_TUNNEL && nav_random_below(random, 3);
    layout->breadth = is_broad ? (uint8_t)(layout->length * 2 / 3) : 0;
    layout->length = layout->breadth ? layout->breadth : layout->length;
    if (!can_afford(of, random, changed, 1))
        layout->plan = layout->length = layout->breadth = 0;

    /* Under the start, if that is over the ground, since a way down is the commoner. */
    uint32_t start = changed->header.from.y;
    layout->layer = (uint8_t)(1 + nav_random_below(random, start > 1 ? start - 1 : 2));
    uint32_t height = nav_random_below(random, HEIGHT_LIMIT * 3 / 4);
    layout->height = nav_random_below(random, TALL_ODDS) ? 0 : (uint8_t)height;
}
