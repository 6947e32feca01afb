#include "nav/graph/bake_column.h"

enum { CORNERS = 4 }; /* the first bit of one's number is for east, and the second for south */

static inline column_span span_of(const swept_shape *of, box_width width, double x, double z,
                                  double height)
{
    return (column_span){of, -envelope_at(&of->relief.under, width, x, z) - height,
                         envelope_at(&of->relief.top, width, x, z)};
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
        double x = sweep->at.x - each->x;
        if (range_holds(each->probed[LINE_MIDDLE], x))
            column->probed.items[count++] =
                span_of(each, BOX_OF_PROBE, x, each->z[LINE_MIDDLE], sweep->body->height);
    }
    column->probed.count = count;
    return true;
}

/* ---- As tread_survey and tread_fit, among spans ---------------------------------------------- */

static const ground_survey NO_GROUND = {.ground.height = -INFINITY, .footing.height = -INFINITY};

/* Of equals, the first in the tree counts, here and below. */
static inline void note_ground(ground_survey *found, const convex_shape *shape, double top)
{
    if (shape->grade == FACE_FORBIDDEN)
        return;
    if (top > found->ground.height || (top == found->ground.height && shape < found->shape)) {
        found->ground.height = top;
        found->shape = shape;
    }
    if (shape->grade == FACE_WALKABLE)
        found->footing.height = greater(found->footing.height, top);
}

static inline ground_survey survey(const span_list *spans, double feet, double up, double down)
{
    ground_survey found = NO_GROUND;
    for (const column_span *span = spans->items; span < spans->items + spans->count; span++) {
        if (in_range(span->top, feet - down - STEP_SLACK, feet + up + STEP_SLACK) &&
            span->bottom < feet - SKIN)
            note_ground(&found, span->of->shape, span->top);
    }
    return found;
}

/* False, with the reason, if the box is in anything. */
static inline bool fits(const treader *who, const span_list *spans, double feet, nav_rejection *why)
{
    const column_span *met = NULL;
    for (const column_span *span = spans->items; span < spans->items + spans->count; span++) {
        if (span->top > feet + SKIN && span->bottom < feet - SKIN &&
            (!met || span->of->shape < met->of->shape))
            met = span;
    }
    if (met)
        *why = tread_name_barrier(who, feet, met->of->shape, met->bottom);
    return !met;
}

/* ---- The body -------------------------------------------------------------------------------- */

/* All that matters to a body over `ground`, and to its probes, is within these heights. */
static nav_box surroundings(const bake_column *column, double ground)
{
    const treader *body = column->sweep->body;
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
            column->near.items[count++] = span_of(each, BOX_OF_BODY, sweep->at.x - each->x,
                                                  each->z[LINE_MIDDLE], sweep->body->height);
    }
    column->near.count = count;
}

/* As tread_rest. */
static bool rest(const bake_column *column, double ground, column_sample *sample)
{
    const treader *body = column->sweep->body;
    ground_survey under = survey(&column->near, ground, column->lift, 2 * body->step);
    sample->footing.feet = under.ground.height;
    if (sample->footing.feet < ground - body->step - STEP_SLACK) {
        sample->why = NAV_REJECTION_UNSUPPORTED;
        fits(body, &column->near, ground, &sample->why);
        return false;
    }
    sample->why = NAV_REJECTION_STEEP;
    return sample->footing.feet - under.footing.height <= body->step + STEP_SLACK &&
           fits(body, &column->near, sample->footing.feet, &sample->why);
}

/* The ground under each corner of a body that rests at `feet`. */
static void feel_corners(const bake_column *column, double feet, ground_survey under[CORNERS])
{
    const bake_sweep *sweep = column->sweep;
    double lowest = feet - 2 * column->lift - STEP_SLACK;
    for (int corner = 0; corner < CORNERS; corner++)
        under[corner] = NO_GROUND;
    for (uint32_t i = 0; i < column->near.count; i++) {
        /* The body fits, so whatever is not under it is over its head. */
        if (column->near.items[i].bottom >= feet - SKIN)
            continue;
        const swept_shape *each = column->near.items[i].of;
        double middle = sweep->at.x - each->x;
#pragma GCC unroll 4
        for (int corner = 0; corner < CORNERS; corner++) {
            double x = corner & 1 ? middle + sweep->rim : middle - sweep->rim;
            if (!range_holds(each->probed[corner / 2], x))
                continue;
            double top = envelope_at(&each->relief.top, BOX_OF_PROBE, x, each->z[corner / 2]);
            if (top >= lowest)
                note_ground(&under[corner], each->shape, top);
        }
    }
}

/* Those of the column's shapes that are in the region, in the tree's order. */
static void gather(const bake_column *column, nav_box region, handful *made)
{
    made->region = region;
    made->wider = NULL;
    made->count = 0;
    for (uint32_t i = 0; i < column->near.count; i++) {
        const convex_shape *shape = column->near.items[i].of->shape;
        if (!bounds_touch(&shape->bounds, &region))
            continue;
        if (made->count == HANDFUL_LIMIT) {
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
    handful near;
    gather(column, box_between_heights(quarter, heights.min.y, heights.max.y), &near);
    treader probe = column->probe;
    probe.near = &near;
    tread traced = tread_along(&probe, vec_at_height(sweep->at, ground), way);
    *why = traced.why;
    return traced.done;
}

static bool is_supported(const bake_column *column, double ground, column_sample *sample)
{
    const treader *body = column->sweep->body;
    ground_survey under[CORNERS];
    feel_corners(column, sample->footing.feet, under);
    double highest = ground;
    for (int corner = 0; corner < CORNERS; corner++) {
        double height = under[corner].ground.height;
        highest = greater(highest, height);
        bool is_near = fabs(height - ground) <= body->step + STEP_SLACK &&
                       (is_on_footing(&under[corner]) || tread_is_firm(body, &under[corner]));
        /* A greater difference may be a slope or a stair, which the probe can follow. */
        if (!is_near && !trace_to(column, ground, corner, &sample->why))
            return false;
    }
    if (sample->footing.feet <= highest + body->step + STEP_SLACK)
        return true;
    /* Between the probes there is either a ridge, or a post that it could never step onto. */
    sample->why = NAV_REJECTION_RISER;
    return survey(&column->near, sample->footing.feet, 0, 0).shape->normal.y != 1;
}

static double ceiling_over(const bake_column *column, double feet)
{
    double step = column->sweep->body->step, ceiling = feet + step;
    for (uint32_t i = 0; i < column->near.count; i++) {
        const column_span *span = &column->near.items[i];
        if (span->top > feet + SKIN)
            ceiling = lesser(ceiling, span->bottom);
        else if (span->of->shape->grade == FACE_FORBIDDEN && span->top >= feet - step)
            return -INFINITY;
    }
    return ceiling;
}

static bool stand(bake_column *column, const ground_survey *under, column_sample *sample)
{
    const bake_sweep *sweep = column->sweep;
    double ground = under->ground.height;
    if (!fits(&column->probe, &column->probed, ground, &sample->why))
        return false;
    sample->why = NAV_REJECTION_STEEP;
    if (!tread_is_firm(&column->probe, under))
        return false;
    measure_near(column, ground);
    if (!rest(column, ground, sample) || !is_supported(column, ground, sample))
        return false;
    sample->why = NAV_REJECTION_OUTSIDE;
    sample->footing.ceiling = ceiling_over(column, sample->footing.feet);
    return surfaces_enclose(&sweep->body->view->world->surfaces,
                            vec_at_height(sweep->at, sample->footing.feet));
}

bool column_try_below(bake_column *column, double height, column_sample *sample)
{
    ground_survey under = survey(&column->probed, height, 0, INFINITY);
    if (!under.shape)
        return false;
    sample->footing.shape = is_on_footing(&under) ? under.shape : NULL;
    sample->footing.column = column->sweep->column;
    sample->footing.ground = under.ground.height;
    sample->stands = stand(column, &under, sample);
    return true;
}
