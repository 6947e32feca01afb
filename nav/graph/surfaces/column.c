#include "nav/graph/surfaces/column.h"

enum { CORNERS = 4 }; /* the first bit of one's number is for east, and the second for south */

static inline double corner_x(const bake_sweep *sweep, double middle, int corner)
{
    return corner & 1 ? middle + sweep->rim : middle - sweep->rim;
}

static inline double top_of(const bake_sweep *sweep, const swept_shape *of, box_width width)
{
    return envelope_at(&of->relief.top, width, sweep->at.x - of->x, of->z[LINE_MIDDLE]);
}

static inline double bottom_of(const bake_sweep *sweep, const swept_shape *of, box_width width)
{
    return -envelope_at(&of->relief.under, width, sweep->at.x - of->x, of->z[LINE_MIDDLE]) -
           sweep->body->height;
}

bool column_enter(bake_column *column)
{
    const bake_sweep *sweep = column->sweep;
    const nav_allocator *allocator = &sweep->body->view->world->allocator;
    if (!ARRAY_RESERVE(allocator, &column->probed, sweep->in_column.count) ||
        !ARRAY_RESERVE(allocator, &column->near, sweep->in_column.count))
        return false;
    uint32_t count = 0;
    for (uint32_t i = 0; i < sweep->in_column.count; i++) {
        const swept_shape *each = sweep->in_column.items[i];
        if (depth_in(each->probed[LINE_MIDDLE], sweep->at.x - each->x) > 0)
            column->probed.items[count++] = (column_span){each, top_of(sweep, each, BOX_OF_PROBE)};
    }
    column->probed.count = count;
    return true;
}

/* ---- As walker_find_ground and walker_fit, among spans
 * ---------------------------------------------- */

/* As a ground_contact, and small enough to stay in registers. */
typedef struct {
    double height, footing;
    const swept_shape *of;
} column_ground;

#define NO_GROUND ((column_ground){-INFINITY, -INFINITY, NULL})

/* Of equals, the first in the tree counts, here and below. */
static inline void note_ground(column_ground *found, const swept_shape *of, double top)
{
    if (of->grade == FACE_FORBIDDEN)
        return;
    if (top > found->height || (top == found->height && of->shape < found->of->shape))
        found->of = of;
    found->height = greater(found->height, top);
    found->footing = greater(found->footing, of->grade == FACE_WALKABLE ? top : -INFINITY);
}

static inline bool is_walkable(column_ground under)
{
    return under.of && under.height <= under.footing + CONTACT;
}

static inline bool is_firm(column_ground under)
{
    return under.of && (under.of->is_firm || is_walkable(under));
}

/* Whether the shape is clear over the head of a box at `feet`. Its bounds nearly always tell. */
static inline bool is_overhead(const bake_sweep *sweep, const swept_shape *of, box_width width,
                               double feet)
{
    double head = feet + sweep->body->height - SKIN;
    return of->high >= head && (of->low >= head || bottom_of(sweep, of, width) >= feet - SKIN);
}

static inline const span_list *spans_for(const bake_column *column, box_width width)
{
    return width == BOX_OF_PROBE ? &column->probed : &column->near;
}

static ALWAYS_INLINE column_ground survey(const bake_column *column, box_width width, double feet,
                                          double up, double down)
{
    const span_list *spans = spans_for(column, width);
    column_ground found = NO_GROUND;
    for (const column_span *span = spans->items; span < spans->items + spans->count; span++) {
        if (in_range(span->top, feet - down - STEP_SLACK, feet + up + STEP_SLACK) &&
            span->top >= found.footing && !is_overhead(column->sweep, span->of, width, feet))
            note_ground(&found, span->of, span->top);
    }
    return found;
}

/* False, with the reason, if the box is in anything. */
static ALWAYS_INLINE bool fits(const bake_column *column, box_width width, double feet,
                               nav_rejection *why)
{
    const bake_sweep *sweep = column->sweep;
    const span_list *spans = spans_for(column, width);
    const swept_shape *met = NULL;
    for (const column_span *span = spans->items; span < spans->items + spans->count; span++) {
        if (span->top > feet + SKIN && (!met || span->of->shape < met->shape) &&
            !is_overhead(sweep, span->of, width, feet))
            met = span->of;
    }
    if (met)
        *why = walker_name_barrier(sweep->body, feet, met->shape, bottom_of(sweep, met, width));
    return !met;
}

/* ---- The body -------------------------------------------------------------------------------- */

/* All that matters to a body over `ground`, and to its probes, is within these heights. */
static nav_box surroundings(const bake_column *column, double ground)
{
    const box_walker *body = column->sweep->body;
    nav_box footprint = box_grow(box_of_point(column->sweep->at), body->radius, 0);
    return box_between_heights(footprint, ground - 2 * column->lift - body->step - 2 * STEP_SLACK,
                               ground + column->lift + body->step + body->height + 2 * STEP_SLACK);
}

static void measure_near(bake_column *column, double ground)
{
    const bake_sweep *sweep = column->sweep;
    nav_box region = surroundings(column, ground);
    uint32_t count = 0;
    for (uint32_t i = 0; i < sweep->in_column.count; i++) {
        const swept_shape *each = sweep->in_column.items[i];
        if (each->high >= region.min.y && each->low <= region.max.y)
            column->near.items[count++] = (column_span){each, top_of(sweep, each, BOX_OF_BODY)};
    }
    column->near.count = count;
}

/* As walker_rest. */
static bool rest(const bake_column *column, double ground, column_sample *sample)
{
    const box_walker *body = column->sweep->body;
    column_ground under = survey(column, BOX_OF_BODY, ground, column->lift, 2 * body->step);
    sample->footing.feet = under.height;
    if (sample->footing.feet < ground - body->step - STEP_SLACK) {
        sample->why = NAV_REJECTION_UNSUPPORTED;
        fits(column, BOX_OF_BODY, ground, &sample->why);
        return false;
    }
    sample->why = NAV_REJECTION_STEEP;
    return sample->footing.feet - under.footing <= body->step + STEP_SLACK &&
           fits(column, BOX_OF_BODY, sample->footing.feet, &sample->why);
}

/* The ground under each corner of a body that rests at `feet`. */
static void feel_corners(const bake_column *column, double feet, column_ground under[CORNERS])
{
    const bake_sweep *sweep = column->sweep;
    double lowest = feet - 2 * column->lift - STEP_SLACK;
    for (int corner = 0; corner < CORNERS; corner++)
        under[corner] = NO_GROUND;
    for (uint32_t i = 0; i < column->near.count; i++) {
        /* The body fits, so whatever is not under it is over its head. */
        if (!in_range(column->near.items[i].top, lowest, feet + SKIN))
            continue;
        const swept_shape *each = column->near.items[i].of;
        double middle = sweep->at.x - each->x;
#pragma GCC unroll 4
        for (int corner = 0; corner < CORNERS; corner++) {
            double x = corner_x(sweep, middle, corner);
            if (depth_in(each->probed[corner / 2], x) <= 0)
                continue;
            double top = envelope_at(&each->relief.top, BOX_OF_PROBE, x, each->z[corner / 2]);
            if (top >= lowest)
                note_ground(&under[corner], each, top);
        }
    }
}

/* Those of the column's shapes that are in the region, in the tree's order. */
static void gather(const bake_column *column, nav_box region, shape_cache *made)
{
    made->region = region;
    made->wider = NULL;
    made->count = 0;
    for (uint32_t i = 0; i < column->near.count; i++) {
        const convex_shape *shape = column->near.items[i].of->shape;
        if (!bounds_touch(&shape->bounds, &region))
            continue;
        if (made->count == SHAPE_CACHE_LIMIT) {
            made->region.min.x = INFINITY;
            return;
        }
        uint32_t at = made->count++;
        for (; at > 0 && made->shapes[at - 1] > shape; at--)
            made->shapes[at] = made->shapes[at - 1];
        made->shapes[at] = shape;
    }
}

/* Whether the probe can walk from the centre to a corner. */
static bool trace_to(const bake_column *column, double ground, int corner, nav_rejection *why)
{
    const bake_sweep *sweep = column->sweep;
    nav_vec3 way = vec_scale(vec(corner & 1 ? 1 : -1, 0, corner & 2 ? 1 : -1), sweep->rim);
    nav_box heights = surroundings(column, ground);
    nav_box quarter = box_grow(box_stretch(box_of_point(sweep->at), way), column->probe.radius, 0);
    shape_cache near;
    gather(column, box_between_heights(quarter, heights.min.y, heights.max.y), &near);
    box_walker probe = column->probe;
    probe.near = &near;
    walk_result traced = walker_walk(&probe, vec_at_height(sweep->at, ground), way);
    *why = traced.why;
    return traced.done;
}

/* No probe that sets off from `ground` can get lower than this within the footprint. */
static double lowest_reach(const bake_column *column, double ground)
{
    double step = column->sweep->body->step + STEP_SLACK, reach = ground, before = INFINITY;
    while (reach < before) {
        before = reach;
        for (uint32_t i = 0; i < column->near.count; i++) {
            const column_span *span = &column->near.items[i];
            if (span->top >= reach - step && span->of->low < reach && span->of->is_firm)
                reach = span->of->low;
        }
    }
    return reach;
}

/* Whether the ground under a corner is firm, and joins that under the centre. */
static bool holds_corner(const bake_column *column, const bake_footing *centre, int corner,
                         column_ground under, nav_rejection *why)
{
    const box_walker *body = column->sweep->body;
    double height = under.height, step = body->step + STEP_SLACK;
    if (is_firm(under) && fabs(height - centre->ground) <= step)
        return true;
    double reach = lowest_reach(column, centre->ground);
    *why = NAV_REJECTION_UNSUPPORTED;
    if (greater(height, centre->feet - 2 * column->lift) < reach - step)
        return false;
    /* A probe gets no more than a step up a steep face, unless it passes beneath. */
    *why = NAV_REJECTION_STEEP;
    if (under.of && !is_firm(under) && height > under.footing + step + STEP_SLACK &&
        height < reach + body->height)
        return false;
    /* So great a difference may be a slope or a stair, which the probe can follow. */
    return trace_to(column, centre->ground, corner, why);
}

static bool is_supported(const bake_column *column, double ground, column_sample *sample)
{
    const box_walker *body = column->sweep->body;
    column_ground under[CORNERS];
    feel_corners(column, sample->footing.feet, under);
    double highest = ground;
    for (int corner = 0; corner < CORNERS; corner++) {
        highest = greater(highest, under[corner].height);
        if (!holds_corner(column, &sample->footing, corner, under[corner], &sample->why))
            return false;
    }
    if (sample->footing.feet <= highest + body->step + STEP_SLACK)
        return true;
    /* Between the probes there is either a ridge, or a post that it could never step onto. */
    sample->why = NAV_REJECTION_RISER;
    return survey(column, BOX_OF_BODY, sample->footing.feet, 0, 0).of->shape->normal.y != 1;
}

static double ceiling_over(const bake_column *column, double feet)
{
    double step = column->sweep->body->step, ceiling = feet + step;
    for (uint32_t i = 0; i < column->near.count; i++) {
        const column_span *span = &column->near.items[i];
        if (span->top > feet + SKIN)
            ceiling = lesser(ceiling, bottom_of(column->sweep, span->of, BOX_OF_BODY));
        else if (span->of->grade == FACE_FORBIDDEN && span->top >= feet - step)
            return -INFINITY;
    }
    return ceiling;
}

/* The common case, in one pass: all near the walkable ground at the centre is firm and within a
 * step of it, and some of that is under each corner. False when in doubt. */
static bool stands_in_the_open(const bake_sweep *sweep, bake_footing *footing)
{
    const box_walker *body = sweep->body;
    double low = footing->ground - body->step;
    double high = footing->ground + lesser(body->step, body->height / 2);
    double overhead = high + body->step + body->height, feet = footing->ground;
    double depths[CORNERS] = {0};
    for (uint32_t i = 0; i < sweep->in_column.count; i++) {
        const swept_shape *each = sweep->in_column.items[i];
        if (each->high < low || each->low > overhead)
            continue;
        double top = top_of(sweep, each, BOX_OF_BODY), x = sweep->at.x - each->x;
        if (!each->is_firm || top > high)
            return false;
        feet = greater(feet, top);
        if (each->low < low &&
            tilt_at(&each->relief.trough, BOX_OF_BODY, x, each->z[LINE_MIDDLE]) < low)
            continue;
#pragma GCC unroll 4
        for (int corner = 0; corner < CORNERS; corner++)
            depths[corner] = greater(
                depths[corner], depth_in(each->probed[corner / 2], corner_x(sweep, x, corner)));
    }
    footing->feet = feet;
    footing->ceiling = feet + body->step;
    return lesser(lesser(depths[0], depths[1]), lesser(depths[2], depths[3])) > 0;
}

static bool stands_anyhow(bake_column *column, column_sample *sample)
{
    measure_near(column, sample->footing.ground);
    if (!rest(column, sample->footing.ground, sample) ||
        !is_supported(column, sample->footing.ground, sample))
        return false;
    sample->footing.ceiling =
        sample->footing.shape ? ceiling_over(column, sample->footing.feet) : -INFINITY;
    return true;
}

static bool stand(bake_column *column, column_ground under, column_sample *sample)
{
    const bake_sweep *sweep = column->sweep;
    double ground = under.height;
    if (!fits(column, BOX_OF_PROBE, ground, &sample->why))
        return false;
    sample->why = NAV_REJECTION_STEEP;
    if (!is_firm(under))
        return false;
    if (!(sample->footing.shape && stands_in_the_open(sweep, &sample->footing)) &&
        !stands_anyhow(column, sample))
        return false;
    sample->why = NAV_REJECTION_OUTSIDE;
    return surfaces_enclose(&sweep->body->view->world->surfaces,
                            vec_at_height(sweep->at, sample->footing.feet));
}

bool column_try_below(bake_column *column, double height, column_sample *sample)
{
    column_ground under = survey(column, BOX_OF_PROBE, height, 0, INFINITY);
    if (!under.of)
        return false;
    sample->footing.shape = is_walkable(under) ? under.of->shape : NULL;
    sample->footing.column = column->sweep->column;
    sample->footing.ground = under.height;
    sample->stands = stand(column, under, sample);
    return true;
}
