/* Points are grouped by way of cubes that are small enough for all in one to be within reach of
 * each other. Cubes are then compared by the bounds of their points, so a crowded one costs no more
 * than any other. */
#include "sim/findings/spots.h"

#include "replay/base/vector.h"

#include <stdlib.h>

#define CUBE_SIDE 0.55  /* of the reach: above a half, and with a diagonal below the whole */
#define LEAST_REACH 1.5 /* which takes in a cell's diagonal neighbours */
#define REACH_IN_RADII 4

enum { NEAR_CUBES = 2 }; /* how far apart two can be, along an axis, and still have to be joined */

typedef struct {
    nav_vec3 cube; /* whole numbers */
    uint32_t index;
} sorted_point;

typedef struct {
    nav_vec3 at;
    nav_box bounds;
    uint32_t point; /* any one that it holds */
} cube;

typedef LIST(cube) cube_list;

void spot_free(spot *self)
{
    free(self->places.items);
    free(self->explanation);
    free(self->scenario);
    free(self->replay);
}

void spots_free(spot_list *spots)
{
    for (size_t i = 0; i < spots->count; i++)
        spot_free(&spots->items[i]);
    free(spots->items);
    *spots = (spot_list){0};
}

double spots_reach(const nav_body_def *body)
{
    return fmax(LEAST_REACH, REACH_IN_RADII * fmax(body->radius, body->radius_z));
}

/* ---- Sets of points. Each point has a parent, which is never later than itself. ---- */

static uint32_t first_of_set(uint32_t *parents, uint32_t point)
{
    for (; parents[point] != point; point = parents[point])
        parents[point] = parents[parents[point]];
    return point;
}

static void join(uint32_t *parents, uint32_t a, uint32_t b)
{
    a = first_of_set(parents, a);
    b = first_of_set(parents, b);
    parents[a > b ? a : b] = a > b ? b : a;
}

/* Replaces each parent with the number of its set. */
static uint32_t number_sets(uint32_t *parents, size_t count)
{
    uint32_t sets = 0;
    for (size_t i = 0; i < count; i++)
        parents[i] = parents[i] == i ? sets++ : parents[parents[i]];
    return sets;
}

/* ---- Cubes ---- */

static bool comes_before(nav_vec3 a, nav_vec3 b)
{
    return a.x != b.x ? a.x < b.x : a.y != b.y ? a.y < b.y : a.z < b.z;
}

static int by_cube(const void *left, const void *right)
{
    const sorted_point *a = left, *b = right;
    return comes_before(b->cube, a->cube) - comes_before(a->cube, b->cube);
}

/* In order. It joins the points of each. */
static cube_list fill_cubes(scenario_points points, double side, uint32_t *parents)
{
    sorted_point *sorted = allocate(points.count, sizeof *sorted);
    for (uint32_t i = 0; i < points.count; i++) {
        nav_vec3 at = vec3_scale(points.items[i], 1 / side);
        sorted[i] = (sorted_point){{floor(at.x), floor(at.y), floor(at.z)}, i};
    }
    qsort(sorted, points.count, sizeof *sorted, by_cube);

    cube_list cubes = {0};
    cube *last = NULL;
    for (size_t i = 0; i < points.count; i++) {
        nav_vec3 point = points.items[sorted[i].index];
        if (!last || comes_before(last->at, sorted[i].cube)) {
            last = LIST_ADD(&cubes);
            *last = (cube){sorted[i].cube, {point, point}, sorted[i].index};
        }
        last->bounds = box_including(last->bounds, point);
        join(parents, last->point, sorted[i].index);
    }
    free(sorted);
    return cubes;
}

static bool are_within(nav_box a, nav_box b, double reach)
{
    nav_box shared = box_shared(a, b);
    nav_vec3 gap = vec3_subtract(shared.min, shared.max);
    gap = (nav_vec3){fmax(gap.x, 0), fmax(gap.y, 0), fmax(gap.z, 0)};
    return vec3_dot(gap, gap) <= reach * reach;
}

/* Joins each cube with those near it in the row along z that lies at this offset. */
static void join_rows(cube_list cubes, int x, int y, double reach, uint32_t *parents)
{
    const cube *first = cubes.items, *end = cubes.items + cubes.count;
    for (const cube *each = cubes.items; each < end; each++) {
        nav_vec3 from = vec3_add(each->at, (nav_vec3){x, y, -NEAR_CUBES});
        nav_vec3 to = vec3_add(each->at, (nav_vec3){x, y, NEAR_CUBES});
        while (first < end && comes_before(first->at, from))
            first++;
        for (const cube *other = first; other < end && !comes_before(to, other->at); other++)
            if (are_within(each->bounds, other->bounds, reach))
                join(parents, each->point, other->point);
    }
}

size_t spots_group(scenario_points points, double reach, uint32_t *groups)
{
    if (points.count == 0)
        return 0;
    for (uint32_t i = 0; i < points.count; i++)
        groups[i] = i;
    cube_list cubes = fill_cubes(points, CUBE_SIDE * reach, groups);
    for (int x = 0; x <= NEAR_CUBES; x++)
        for (int y = x == 0 ? 0 : -NEAR_CUBES; y <= NEAR_CUBES; y++)
            join_rows(cubes, x, y, reach, groups);
    free(cubes.items);
    return number_sets(groups, points.count);
}
