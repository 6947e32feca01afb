/* Points, boxes and ranges of cells. Y is up, and "level" means along x and z alone. */
#ifndef NAV_BASE_GEOMETRY_H
#define NAV_BASE_GEOMETRY_H

#include "nav/base/assert.h"
#include "nav/nav.h"

#include <math.h>

/* Faces nearer than this touch and do not overlap, as in the game. */
#define CONTACT 1e-7

#define SQRT_2 1.4142135623730951

/* For a function that is quick only once its caller's constants are folded into it. */
#define ALWAYS_INLINE inline __attribute__((always_inline))

typedef enum { AXIS_X, AXIS_Y, AXIS_Z } axis;

typedef struct {
    double min, max;
} interval;

/* Corners inclusive. */
typedef struct {
    nav_cell min, max;
} cell_range;

/* A loop over `cell` in `range`, x fastest. `break` leaves only the row. */
#define FOR_CELLS(cell, range)                                                                     \
    for (nav_cell cell = (range).min; (cell).y <= (range).max.y; (cell).y++)                       \
        for ((cell).z = (range).min.z; (cell).z <= (range).max.z; (cell).z++)                      \
            for ((cell).x = (range).min.x; (cell).x <= (range).max.x; (cell).x++)

static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double greater(double a, double b)
{
    return a > b ? a : b;
}

static inline double clamp(double value, double low, double high)
{
    return value > low ? lesser(value, high) : low;
}

/* False for NaN too. */
static inline bool in_range(double value, double low, double high)
{
    return value >= low && value <= high;
}

static inline int32_t lesser_int(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t greater_int(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

/* Saturates far outside any world, so that no value makes the conversion undefined. */
static inline int32_t floor_int(double value)
{
    if (__builtin_expect(!(fabs(value) < 1e9), 0))
        return value > 0 ? 1000000000 : -1000000000;
    int32_t whole = (int32_t)value;
    return whole - (value < whole);
}

static inline nav_vec3 vec(double x, double y, double z)
{
    return (nav_vec3){x, y, z};
}

static inline nav_vec3 vec_add(nav_vec3 a, nav_vec3 b)
{
    return vec(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline nav_vec3 vec_sub(nav_vec3 a, nav_vec3 b)
{
    return vec(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline nav_vec3 vec_scale(nav_vec3 v, double factor)
{
    return vec(v.x * factor, v.y * factor, v.z * factor);
}

/* a + b * factor */
static inline nav_vec3 vec_advance(nav_vec3 a, nav_vec3 b, double factor)
{
    return vec_add(a, vec_scale(b, factor));
}

static inline double vec_dot(nav_vec3 a, nav_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline nav_vec3 vec_cross(nav_vec3 a, nav_vec3 b)
{
    return vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double vec_length(nav_vec3 v)
{
    return sqrt(vec_dot(v, v));
}

static inline nav_vec3 vec_at_height(nav_vec3 v, double y)
{
    return vec(v.x, y, v.z);
}

/* From `from` to `to`, as seen from above. */
static inline nav_vec3 vec_level(nav_vec3 from, nav_vec3 to)
{
    return vec(to.x - from.x, 0, to.z - from.z);
}

static inline double level_distance(nav_vec3 a, nav_vec3 b)
{
    return vec_length(vec_level(a, b));
}

/* Zero stays zero. */
static inline nav_vec3 vec_unit(nav_vec3 v)
{
    double length = vec_length(v);
    return length > 0 ? vec(v.x / length, v.y / length, v.z / length) : v;
}

/* A quarter turn about the vertical. */
static inline nav_vec3 vec_across(nav_vec3 v)
{
    return vec(-v.z, 0, v.x);
}

static inline double *vec_part(nav_vec3 *v, axis along)
{
    return along == AXIS_X ? &v->x : along == AXIS_Y ? &v->y : &v->z;
}

static inline nav_vec3 vec_along(axis along, double length)
{
    nav_vec3 v = {0};
    *vec_part(&v, along) = length;
    return v;
}

static inline bool vec_in_world(nav_vec3 v)
{
    const double limit = 2.0 * NAV_COORDINATE_LIMIT;
    return fabs(v.x) <= limit && fabs(v.y) <= limit && fabs(v.z) <= limit;
}

static inline nav_box box_shift(nav_box box, nav_vec3 by)
{
    return (nav_box){vec_add(box.min, by), vec_add(box.max, by)};
}

static inline nav_box box_grow(nav_box box, double level, double vertical)
{
    nav_vec3 by = vec(level, vertical, level);
    return (nav_box){vec_sub(box.min, by), vec_add(box.max, by)};
}

static inline nav_box box_union(nav_box a, nav_box b)
{
    return (nav_box){
        vec(lesser(a.min.x, b.min.x), lesser(a.min.y, b.min.y), lesser(a.min.z, b.min.z)),
        vec(greater(a.max.x, b.max.x), greater(a.max.y, b.max.y), greater(a.max.z, b.max.z))};
}

/* Encloses the box all along `travel`. */
static inline nav_box box_stretch(nav_box box, nav_vec3 travel)
{
    return box_union(box, box_shift(box, travel));
}

static inline nav_box box_between_heights(nav_box box, double low, double high)
{
    return (nav_box){vec_at_height(box.min, low), vec_at_height(box.max, high)};
}

static inline nav_box box_of_point(nav_vec3 point)
{
    return (nav_box){point, point};
}

/* Overlap by more than CONTACT. */
static inline bool boxes_meet(nav_box a, nav_box b)
{
    return b.min.y < a.max.y - CONTACT && a.min.y < b.max.y - CONTACT &&
           a.min.x < b.max.x - CONTACT && b.min.x < a.max.x - CONTACT &&
           a.min.z < b.max.z - CONTACT && b.min.z < a.max.z - CONTACT;
}

/* Overlap or touch. It has no branches, since a processor could seldom predict them. */
static inline bool boxes_touch(const nav_box *a, const nav_box *b)
{
    double level = greater(greater(a->min.x - b->max.x, b->min.x - a->max.x),
                           greater(a->min.z - b->max.z, b->min.z - a->max.z));
    return greater(level, greater(a->min.y - b->max.y, b->min.y - a->max.y)) <= 0;
}

static inline bool box_holds(nav_box box, nav_vec3 point)
{
    return in_range(point.x, box.min.x, box.max.x) && in_range(point.y, box.min.y, box.max.y) &&
           in_range(point.z, box.min.z, box.max.z);
}

static inline bool box_encloses(const nav_box *outer, const nav_box *inner)
{
    return outer->min.x <= inner->min.x && outer->min.y <= inner->min.y &&
           outer->min.z <= inner->min.z && inner->max.x <= outer->max.x &&
           inner->max.y <= outer->max.y && inner->max.z <= outer->max.z;
}

static inline bool same_box(nav_box a, nav_box b)
{
    return box_encloses(&a, &b) && box_encloses(&b, &a);
}

static inline bool box_is_valid(nav_box box)
{
    return vec_in_world(box.min) && vec_in_world(box.max) && box_holds(box, box.min);
}

static inline nav_vec3 cell_corner(nav_cell cell)
{
    return vec(cell.x, cell.y, cell.z);
}

static inline nav_cell cell_of(nav_vec3 point)
{
    return (nav_cell){floor_int(point.x), floor_int(point.y), floor_int(point.z)};
}

static inline nav_box box_of_cells(cell_range cells)
{
    return (nav_box){cell_corner(cells.min), vec_add(cell_corner(cells.max), vec(1, 1, 1))};
}

static inline nav_box box_of_cell(nav_cell cell)
{
    return box_of_cells((cell_range){cell, cell});
}

/* Those that the box meets or touches from below. */
static inline cell_range cells_spanned(nav_box box)
{
    return (cell_range){cell_of(box.min), cell_of(box.max)};
}

static inline cell_range cells_met(nav_box box)
{
    return cells_spanned(box_grow(box, -CONTACT, -CONTACT));
}

static inline cell_range cells_between(nav_cell a, nav_cell b)
{
    return (cell_range){{lesser_int(a.x, b.x), lesser_int(a.y, b.y), lesser_int(a.z, b.z)},
                        {greater_int(a.x, b.x), greater_int(a.y, b.y), greater_int(a.z, b.z)}};
}

static inline bool same_cell(nav_cell a, nav_cell b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool cells_meet(cell_range a, cell_range b)
{
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}

static inline cell_range cells_including(cell_range cells, nav_cell cell)
{
    return (cell_range){cells_between(cells.min, cell).min, cells_between(cells.max, cell).max};
}

/* Empty, with a min past its max, if they share none. */
static inline cell_range cells_shared(cell_range a, cell_range b)
{
    return (cell_range){cells_between(a.min, b.min).max, cells_between(a.max, b.max).min};
}

/* Whether `moving` meets `fixed` on its way along `travel`, and during which fractions of that. */
bool box_sweep(nav_box moving, nav_vec3 travel, nav_box fixed, interval *during);

#endif
