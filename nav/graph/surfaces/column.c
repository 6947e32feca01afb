/* Standing the body on the storeys of one column, as probe_stand does. For a box, and for any
 * body on gentle ground, the scanline has a quicker way. */
#include "nav/graph/surfaces/bake.h"
#include "nav/world/capsule_floor.h"
#include "nav/world/probe.h"

#define LEAST_STOREY 1e-3

enum { CORNERS = 4 }; /* of the footprint: bit 0 of the number is for east, and bit 1 for south */

static inline double corner_x(const scanline *scan, double middle, int corner)
{
    return corner & 1 ? middle + scan->probe_offset : middle - scan->probe_offset;
}

static inline double top_of(const scanline *scan, const active_shape *of, box_width width)
{
    return boundary_at(&of->expanded.top, width, scan->at.x - of->x, of->z[LINE_MIDDLE]);
}

static inline double bottom_of(const scanline *scan, const active_shape *of, box_width width)
{
    return -boundary_at(&of->expanded.under, width, scan->at.x - of->x, of->z[LINE_MIDDLE]) -
           scan->body->height;
}

/* ---- As in box_walker.c, but from the tops that `scan` lists for a box ---- */

/* As a ground_contact, and small enough to stay in registers. */
typedef struct {
    double height, walkable;
    const active_shape *of;
} column_ground;

#define NO_GROUND ((column_ground){-INFINITY, -INFINITY, NULL})

/* Of equals, the first in the tree counts, here and below. */
static inline void note_ground(column_ground *found, const active_shape *of, double top)
{
    if (of->grade == FACE_FORBIDDEN)
        return;
    if (top > found->height)
        found->of = of;
    found->height = greater(found->height, top);
    found->walkable = greater(found->walkable, of->grade == FACE_WALKABLE ? top : -INFINITY);
}

static inline bool is_walkable(column_ground under)
{
    return under.of && under.height <= under.walkable + CONTACT;
}

/* Walkable, or a bevel. */
static inline bool bears_probe(column_ground under)
{
    return under.of && (under.of->bears_probe || is_walkable(under));
}

/* Whether the shape is clear over the head of a box at `feet`. Its bounds nearly always tell. */
static inline bool is_overhead(const scanline *scan, const active_shape *of, box_width width,
                               double feet)
{
    double head = feet + scan->body->height - SKIN;
    return of->high >= head && (of->low >= head || bottom_of(scan, of, width) >= feet - SKIN);
}

static ALWAYS_INLINE column_ground find_ground(const scanline *scan, box_width width, double feet,
                                               double up, double down)
{
    column_ground found = NO_GROUND;
    for (uint32_t i = 0; i < scan->tops[width].count; i++) {
        const shape_top *entry = &scan->tops[width].items[i];
        if (in_range(entry->top, feet - down - STEP_SLACK, feet + up + STEP_SLACK) &&
            entry->top >= found.walkable && !is_overhead(scan, entry->of, width, feet))
            note_ground(&found, entry->of, entry->top);
    }
    return found;
}

/* False, with the reason, if the box is in anything. */
static ALWAYS_INLINE bool fits(const scanline *scan, box_width width, double feet,
                               nav_rejection *why)
{
    for (uint32_t i = 0; i < scan->tops[width].count; i++) {
        const shape_top *entry = &scan->tops[width].items[i];
        if (entry->top > feet + SKIN && !is_overhead(scan, entry->of, width, feet)) {
            *why = walker_rejection(scan->body, feet, entry->of->shape,
                                    bottom_of(scan, entry->of, width));
            return false;
        }
    }
    return true;
}

/* ---- The body -------------------------------------------------------------------------------- */

/* All that matters to a body over `ground`, and to its probes, is within these heights. */
static nav_box surroundings(const scanline *scan, double ground)
{
    const surface_walker *body = scan->body;
    nav_box footprint = box_grow(box_of_point(scan->at), body->radius, 0);
    return box_between_heights(footprint, ground - 2 * scan->lift - body->step - 2 * STEP_SLACK,
                               ground + scan->lift + body->step + body->height + 2 * STEP_SLACK);
}

/* Lists the tops, for the body, of the shapes that are about one storey. */
static void list_body_tops(scanline *scan, double ground)
{
    nav_box region = surroundings(scan, ground);
    uint32_t count = 0;
    for (uint32_t i = 0; i < scan->in_column.count; i++) {
        const active_shape *each = scan->in_column.items[i];
        if (each->high >= region.min.y && each->low <= region.max.y)
            scan->tops[BOX_OF_BODY].items[count++] =
                (shape_top){each, top_of(scan, each, BOX_OF_BODY)};
    }
    scan->tops[BOX_OF_BODY].count = count;
}

/* As walker_rest. It sets the sample's `feet`. */
static bool rest(const scanline *scan, bake_sample *sample, nav_rejection *why)
{
    const surface_walker *body = scan->body;
    column_ground under =
        find_ground(scan, BOX_OF_BODY, sample->ground, scan->lift, 2 * body->step);
    sample->feet = under.height;
    if (sample->feet < sample->ground - body->step - STEP_SLACK) {
        *why = NAV_REJECTION_UNSUPPORTED;
        fits(scan, BOX_OF_BODY, sample->ground, why);
        return false;
    }
    *why = NAV_REJECTION_STEEP;
    return sample->feet - under.walkable <= body->step + STEP_SLACK &&
           fits(scan, BOX_OF_BODY, sample->feet, why);
}

/* The ground under each corner of a body that rests at `feet`. */
static void probe_corners(const scanline *scan, double feet, column_ground under[CORNERS])
{
    double lowest = feet - 2 * scan->lift - STEP_SLACK;
    for (int corner = 0; corner < CORNERS; corner++)
        under[corner] = NO_GROUND;
    for (uint32_t i = 0; i < scan->tops[BOX_OF_BODY].count; i++) {
        const shape_top *entry = &scan->tops[BOX_OF_BODY].items[i];
        /* The body fits, so whatever is not under it is over its head. */
        if (!in_range(entry->top, lowest, feet + SKIN))
            continue;
        const active_shape *each = entry->of;
        double middle = scan->at.x - each->x;
#pragma GCC unroll 4
        for (int corner = 0; corner < CORNERS; corner++) {
            double x = corner_x(scan, middle, corner);
            if (depth_in(each->probed[corner / 2], x) <= 0)
                continue;
            double top = boundary_at(&each->expanded.top, BOX_OF_PROBE, x, each->z[corner / 2]);
            if (top >= lowest)
                note_ground(&under[corner], each, top);
        }
    }
}

/* Those of the column's shapes that are in a region, which must be within the footprint. */
static void fill_cache(const scanline *scan, nav_box region, shape_cache *made)
{
    made->region = region;
    made->count = 0;
    for (uint32_t i = 0; i < scan->in_column.count; i++) {
        const convex_shape *shape = scan->in_column.items[i]->shape;
        if (boxes_touch(&shape->bounds, &region) && !cache_add(made, shape))
            made->region.min.x = INFINITY;
    }
}

/* Whether the probe can walk from the centre to a corner. */
static bool probe_reaches(const scanline *scan, double ground, int corner, nav_rejection *why)
{
    nav_vec3 travel =
        vec_scale(vec(corner & 1 ? 1 : -1, 0, corner & 2 ? 1 : -1), scan->probe_offset);
    nav_box heights = surroundings(scan, ground);
    nav_box quarter = box_grow(box_stretch(box_of_point(scan->at), travel), scan->probe.radius, 0);
    shape_cache near;
    fill_cache(scan, box_between_heights(quarter, heights.min.y, heights.max.y), &near);
    surface_walker probe = scan->probe;
    probe.near = &near;
    walk_result walked = walker_walk(&probe, vec_at_height(scan->at, ground), travel);
    *why = walked.why;
    return walked.done;
}

/* No probe that sets off from `ground` can get lower than this within the footprint. */
static double lowest_reach(const scanline *scan, double ground)
{
    double step = scan->body->step + STEP_SLACK, reach = ground, before = INFINITY;
    while (reach < before) {
        before = reach;
        for (uint32_t i = 0; i < scan->tops[BOX_OF_BODY].count; i++) {
            const shape_top *entry = &scan->tops[BOX_OF_BODY].items[i];
            if (entry->top >= reach - step && entry->of->low < reach && entry->of->bears_probe)
                reach = entry->of->low;
        }
    }
    return reach;
}

/* Whether the ground under a corner bears the probe, and joins that under the centre. */
static bool holds_corner(const scanline *scan, const bake_sample *centre, int corner,
                         column_ground under, nav_rejection *why)
{
    const surface_walker *body = scan->body;
    double height = under.height, step = body->step + STEP_SLACK;
    if (bears_probe(under) && fabs(height - centre->ground) <= step)
        return true;
    double reach = lowest_reach(scan, centre->ground);
    *why = NAV_REJECTION_UNSUPPORTED;
    if (greater(height, centre->feet - 2 * scan->lift) < reach - step)
        return false;
    /* A probe gets no more than a step up a steep face, unless it passes beneath. */
    *why = NAV_REJECTION_STEEP;
    if (under.of && !bears_probe(under) && height > under.walkable + step + STEP_SLACK &&
        height < reach + body->height)
        return false;
    /* So great a difference may be a slope or a stair, which the probe can follow. */
    return probe_reaches(scan, centre->ground, corner, why);
}

static bool is_supported(const scanline *scan, const bake_sample *sample, nav_rejection *why)
{
    column_ground under[CORNERS];
    probe_corners(scan, sample->feet, under);
    double highest = sample->ground;
    for (int corner = 0; corner < CORNERS; corner++) {
        highest = greater(highest, under[corner].height);
        if (!holds_corner(scan, sample, corner, under[corner], why))
            return false;
    }
    if (sample->feet <= highest + scan->body->step + STEP_SLACK)
        return true;
    /* Between the probes there is either a ridge, or a post that it could never step onto. */
    *why = NAV_REJECTION_RISER;
    return find_ground(scan, BOX_OF_BODY, sample->feet, 0, 0).of->shape->normal.y != 1;
}

/* See bake_sample's `ceiling`. */
static double ceiling_over(const scanline *scan, double feet)
{
    double step = scan->body->step, ceiling = feet + step;
    for (uint32_t i = 0; i < scan->tops[BOX_OF_BODY].count; i++) {
        const shape_top *entry = &scan->tops[BOX_OF_BODY].items[i];
        if (entry->top > feet + SKIN)
            ceiling = lesser(ceiling, bottom_of(scan, entry->of, BOX_OF_BODY));
        else if (entry->of->grade == FACE_FORBIDDEN && entry->top >= feet - step)
            return -INFINITY;
    }
    return ceiling;
}

/* The common case, in one pass: all near the walkable ground at the centre bears the probe and is
 * within a step of it, and some of that is under each corner. False when in doubt. */
static bool stands_on_gentle_ground(const scanline *scan, bake_sample *sample)
{
    const surface_walker *body = scan->body;
    double low = sample->ground - body->step;
    double high = sample->ground + lesser(body->step, body->height / 2);
    double overhead = high + body->step + body->height, feet = sample->ground;
    double depths[CORNERS] = {0};
    for (uint32_t i = 0; i < scan->in_column.count; i++) {
        const active_shape *each = scan->in_column.items[i];
        if (each->high < low || each->low > overhead)
            continue;
        double top = top_of(scan, each, BOX_OF_BODY), x = scan->at.x - each->x;
        bool is_bevel = each->grade == FACE_STEEP && each->shape->normal.y > CONTACT;
        if (!each->bears_probe || top > high || (is_bevel && body->is_capsule))
            return false;
        feet = greater(feet, top);
        if (each->low < low &&
            linear_at(&each->expanded.lowest_top, BOX_OF_BODY, x, each->z[LINE_MIDDLE]) < low)
            continue;
#pragma GCC unroll 4
        for (int corner = 0; corner < CORNERS; corner++)
            depths[corner] = greater(depths[corner],
                                     depth_in(each->probed[corner / 2], corner_x(scan, x, corner)));
    }
    sample->feet = sample->highest = feet;
    sample->ceiling = feet + body->step;
    return lesser(lesser(depths[0], depths[1]), lesser(depths[2], depths[3])) > 0;
}

static bool stand_box(scanline *scan, bake_sample *sample, nav_rejection *why)
{
    if (sample->shape && stands_on_gentle_ground(scan, sample))
        return true;
    list_body_tops(scan, sample->ground);
    if (!rest(scan, sample, why) || !is_supported(scan, sample, why))
        return false;
    sample->highest = sample->feet;
    sample->ceiling = sample->shape ? ceiling_over(scan, sample->feet) : -INFINITY;
    return true;
}

/* Lifts the sample's feet onto a shape, if that is higher. */
static inline void lift_capsule(const scanline *scan, const convex_shape *shape,
                                bake_sample *sample)
{
    capsule at = walker_capsule(scan->body, vec_at_height(scan->at, sample->ground));
    capsule_contact touch;
    if (capsule_drop(&at, shape, &touch) &&
        capsule_feet_on(sample->ground, &touch) > sample->feet) {
        sample->feet = capsule_feet_on(sample->ground, &touch);
        sample->support = capsule_support_of(scan->body, shape, &touch);
    }
}

/* Where all under its box is gentle, all of that bears it. The shape under its centre goes first,
 * since that leaves few others in the way. */
static void rest_on_gentle_ground(const scanline *scan, bake_sample *sample)
{
    sample->feet = -INFINITY;
    lift_capsule(scan, sample->shape, sample);
    for (uint32_t i = 0; i < scan->in_column.count; i++) {
        const active_shape *each = scan->in_column.items[i];
        capsule at = walker_capsule(scan->body, vec_at_height(scan->at, sample->feet));
        if (each->high > sample->feet && each->low <= sample->highest &&
            each->shape != sample->shape && !capsule_misses(&at, each->shape, CONTACT))
            lift_capsule(scan, each->shape, sample);
    }
}

/* As probe_round, but it walks only the probes that cannot be proven. */
static walk_result probe_round_capsule(const scanline *scan, nav_vec3 ground, walk_result rest)
{
    surface_walker body = *scan->body;
    double reach = probe_side(&body, vec(1, 0, 0)).z + scan->probe.radius + STEP_SLACK;
    shape_cache near;
    fill_cache(scan, box_grow(surroundings(scan, ground.y), reach - body.radius, 0), &near);
    body.near = &near;
    /* If it rests higher than its radius, it matters how high the probes get. */
    unsigned sure = 0;
    for (int i = 0; i < PROBE_HEADINGS && rest.feet.y <= ground.y + body.radius; i++) {
        if (probe_opposite(i) < i)
            continue;
        nav_vec3 side = probe_side(&body, probe_heading(i));
        if (prove_walk(scan, &near, BOX_OF_PROBE, vec_sub(ground, side), vec_add(ground, side),
                       -INFINITY))
            sure |= 1U << i | 1U << probe_opposite(i);
    }
    return probe_round(&body, ground, rest, sure);
}

static bool stand_capsule(const scanline *scan, bake_sample *sample, nav_rejection *why)
{
    if (sample->shape && stands_on_gentle_ground(scan, sample)) {
        rest_on_gentle_ground(scan, sample);
        return true;
    }
    nav_vec3 ground = vec_at_height(scan->at, sample->ground);
    shape_cache near;
    fill_cache(scan, box_grow(surroundings(scan, ground.y), 0, scan->body->radius), &near);
    surface_walker body = *scan->body;
    body.near = &near;
    walk_result stood = walker_rest(&body, ground, scan->lift);
    if (stood.done)
        stood = probe_round_capsule(scan, ground, stood);
    sample->feet = sample->highest = stood.feet.y;
    sample->support = stood.support;
    sample->ceiling = -INFINITY;
    *why = stood.why;
    return stood.done;
}

/* Whether the body can stand over the ground that the probe has found. If so, it fills in the rest
 * of the sample. */
static bool stand(scanline *scan, column_ground under, bake_sample *sample, nav_rejection *why)
{
    *why = NAV_REJECTION_STEEP;
    if (!fits(scan, BOX_OF_PROBE, sample->ground, why) || !bears_probe(under))
        return false;
    if (!(scan->body->is_capsule ? stand_capsule(scan, sample, why) : stand_box(scan, sample, why)))
        return false;
    *why = NAV_REJECTION_OUTSIDE;
    return surfaces_enclose(&scan->body->view->world->surfaces,
                            vec_at_height(scan->at, sample->feet));
}

/* Keeps the column, which starts at the index `first` of the row, in order and free of doubles. */
static nav_error add_sample(const shared_bake *bake, const scanline *scan, sample_list *row,
                            uint32_t first, const bake_sample *sample)
{
    uint32_t at = first;
    while (at < row->count && row->items[at].feet < sample->feet - SAME_FLOOR)
        at++;
    if (at < row->count && row->items[at].feet <= sample->feet + SAME_FLOOR)
        return NAV_OK;
    if (bake->points.count + row->count == NAV_BAKE_POINT_LIMIT)
        return NAV_ERROR_LIMIT;
    if (!ARRAY_RESERVE(scan->pool, row, (size_t)row->count + 1))
        return NAV_ERROR_MEMORY;
    for (uint32_t i = row->count++; i > at; i--)
        row->items[i] = row->items[i - 1];
    row->items[at] = *sample;
    return NAV_OK;
}

nav_error bake_sample_column(shared_bake *bake, scanline *scan, sample_list *row)
{
    NAV_ASSERT(scan->in_column.count <= scan->tops[BOX_OF_PROBE].capacity);
    uint32_t count = 0, first = row->count;
    for (uint32_t i = 0; i < scan->in_column.count; i++) {
        const active_shape *each = scan->in_column.items[i];
        if (depth_in(each->probed[LINE_MIDDLE], scan->at.x - each->x) > 0)
            scan->tops[BOX_OF_PROBE].items[count++] =
                (shape_top){each, top_of(scan, each, BOX_OF_PROBE)};
    }
    scan->tops[BOX_OF_PROBE].count = count;

    const surface_walker *body = scan->body;
    double height = body->view->world->bounds.max.y;
    nav_error error = NAV_OK;
    for (int storey = 0; error == NAV_OK; storey++) {
        column_ground under = find_ground(scan, BOX_OF_PROBE, height, 0, INFINITY);
        if (!under.of)
            break;
        if (storey == NAV_BAKE_STOREY_LIMIT)
            return NAV_ERROR_LIMIT;
        bake_sample sample = {is_walkable(under) ? under.of->shape : NULL, .ground = under.height,
                              .column = scan->column};
        nav_rejection why;
        if (stand(scan, under, &sample, &why))
            error = add_sample(bake, scan, row, first, &sample);
        else
            bake->report.rejected_points[why]++;
        /* Whatever is less than a step below is part of the same ground. */
        height = under.height - greater(lesser(body->step, body->height / 2), LEAST_STOREY);
    }
    return error;
}
