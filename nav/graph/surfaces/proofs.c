/* Proofs that a walk from one sample to the next would succeed, at a small part of its cost. */
#include "nav/graph/surfaces/bake.h"

#define HEIGHT_SHARE 0.9 /* ground that rises by less than the height cannot be passed under */
#define OVERLAP 1e-6 /* the share of a walk by which each piece of ground must overlap the next */

enum { PIECE_LIMIT = 128 };

/* A walk as seen from above, measured as in an expanded shape. Its parts are fractions of it. */
typedef struct {
    double x, z, by_x, by_z;
} segment;

static inline segment segment_over(const convex_shape *shape, nav_vec3 from, nav_vec3 to)
{
    return (segment){from.x - shape->bounds.min.x, from.z - shape->bounds.min.z, to.x - from.x,
                     to.z - from.z};
}

/* Keeps the part in which `start` + `gain` * fraction is positive. */
static ALWAYS_INLINE void keep_positive(interval *part, double start, double gain)
{
    if (start + gain <= 0)
        part->max = start > 0 ? lesser(part->max, start / -gain) : 0;
    else if (start < 0)
        part->min = greater(part->min, -start / gain);
}

static ALWAYS_INLINE void keep_within_side(interval *part, const boundary *side, box_width width,
                                           segment walk)
{
    keep_positive(part, side->most[width] - walk.x, -walk.by_x);
    for (const linear *each = side->planes; each < side->planes + side->count; each++)
        keep_positive(part, each->at[width] + each->per_z * walk.z - walk.x,
                      each->per_z * walk.by_z - walk.by_x);
}

/* The part for which the box is over or under the shape. It may be inside out. */
static ALWAYS_INLINE interval part_over(const expanded_shape *of, box_width width, segment walk)
{
    interval part = {0, 1};
    keep_positive(&part, walk.z - of->north[width], walk.by_z);
    keep_positive(&part, of->south[width] - walk.z, -walk.by_z);
    keep_within_side(&part, &of->east, width, walk);
    keep_within_side(&part, &of->west, width, (segment){-walk.x, walk.z, -walk.by_x, walk.by_z});
    return part;
}

/* Holds all the values of a boundary on a part of the walk. */
static inline interval boundary_range(const boundary *of, box_width width, segment walk,
                                      interval part)
{
    interval range = {of->most[width], of->most[width]};
    for (const linear *each = of->planes; each < of->planes + of->count; each++) {
        double start = linear_at(each, width, walk.x, walk.z);
        double gain = each->per_x * walk.by_x + each->per_z * walk.by_z;
        double first = start + gain * part.min, last = start + gain * part.max;
        range.min = lesser(range.min, lesser(first, last));
        range.max = lesser(range.max, greater(first, last));
    }
    return range;
}

bool prove_no_crack(const scanline *scan, const convex_shape *first, const convex_shape *last,
                    nav_vec3 from, nav_vec3 to, double lowest)
{
    NAV_ASSERT(scanline_find(scan, first) && scanline_find(scan, last));
    /* How far the probe gets before it leaves the first, or is too low. */
    const expanded_shape *on = &scanline_find(scan, first)->expanded;
    segment walk = segment_over(first, from, to);
    interval part = part_over(on, BOX_OF_PROBE, walk);
    for (int i = 0; first->bounds.min.y < lowest && i < on->top.count; i++) {
        const linear *each = &on->top.planes[i];
        keep_positive(&part, linear_at(each, BOX_OF_PROBE, walk.x, walk.z) - lowest,
                      each->per_x * walk.by_x + each->per_z * walk.by_z);
    }
    if (part.max == 1)
        return true;

    /* If it is on the last just before then, it is from there on. */
    on = &scanline_find(scan, last)->expanded;
    walk = segment_over(last, from, to);
    double x = walk.x + walk.by_x * (part.max - OVERLAP),
           z = walk.z + walk.by_z * (part.max - OVERLAP);
    return depth_in(expanded_across(on, BOX_OF_PROBE, z), x) > 0 &&
           (last->bounds.min.y >= lowest || boundary_at(&on->top, BOX_OF_PROBE, x, z) >= lowest);
}

/* What has been found along a walk. */
typedef struct {
    const scanline *scan;
    box_width width;
    nav_vec3 from, to;
    double limit; /* no ground may be higher, and all else must clear a box that is there */
    double highest, barrier; /* the tops of all the ground, and of that which would stop the box */
    uint32_t count;
    struct {
        interval part;
        double lowest;
    } pieces[PIECE_LIMIT]; /* the ground that bears it */
} walk_check;

/* False if the walk is in doubt. */
static bool check_shape(void *context, const convex_shape *shape)
{
    walk_check *seen = context;
    const active_shape *each = scanline_find(seen->scan, shape);
    segment walk = segment_over(shape, seen->from, seen->to);
    interval part = each ? part_over(&each->expanded, seen->width, walk) : (interval){0};
    if (!each || part.min >= part.max)
        return true;
    interval top = boundary_range(&each->expanded.top, seen->width, walk, part);
    if (top.max > seen->limit)
        return -boundary_range(&each->expanded.under, seen->width, walk, part).max >=
               seen->limit + seen->scan->body->height;
    seen->highest = greater(seen->highest, top.max);
    bool is_probe = seen->width == BOX_OF_PROBE;
    if (is_probe ? each->bears_probe : shape->grade == FACE_WALKABLE) {
        seen->pieces[seen->count].part = part;
        seen->pieces[seen->count++].lowest = top.min;
    } else if (is_probe || shape->grade == FACE_FORBIDDEN) {
        seen->barrier = greater(seen->barrier, top.max);
    }
    return seen->count < PIECE_LIMIT;
}

/* Whether the pieces that are nowhere lower than `lowest` leave no gap. */
static bool is_unbroken(const walk_check *seen, double lowest)
{
    double furthest = 0;
    while (furthest < 1) {
        double gone = furthest, start = greater(gone - OVERLAP, 0);
        for (uint32_t i = 0; i < seen->count; i++) {
            if (seen->pieces[i].lowest >= lowest && seen->pieces[i].part.min <= start)
                furthest = greater(furthest, seen->pieces[i].part.max);
        }
        if (furthest == gone)
            return false;
    }
    return true;
}

bool prove_walk(const scanline *scan, const shape_cache *near, box_width width, nav_vec3 from,
                nav_vec3 to, double lowest)
{
    const surface_walker *body = scan->body;
    double rise = lesser(body->step, HEIGHT_SHARE * body->height);
    walk_check seen; /* its pieces are not zeroed, which would take long */
    seen.scan = scan;
    seen.width = width;
    seen.from = from;
    seen.to = to;
    seen.limit = lesser(from.y, to.y) + rise;
    seen.highest = greater(from.y, to.y);
    seen.barrier = -INFINITY;
    seen.count = 0;
    nav_box swept =
        box_grow(box_union(box_of_point(from), box_of_point(to)), scan->radii[width], 0);
    swept = box_between_heights(swept, seen.highest - rise, seen.limit + body->height);
    return seen.highest <= seen.limit &&
           view_visit_surfaces(body->view, near, swept, vec(0, 0, 0), check_shape, &seen) &&
           seen.barrier < seen.highest - rise &&
           is_unbroken(&seen, greater(lowest, seen.highest - rise));
}
