/* Samples would miss a block that shows through a crack. So a ray goes to the middle of a face; if
 * a box stops it, that box's shadow is cut out of the face, and each piece that is left is tried in
 * the same way. All positions here are relative to the eye. */
#include "sim/blocks/sight.h"

#include "replay/base/vector.h"

enum { CORNER_LIMIT = 16, PIECE_LIMIT = 64, RAY_LIMIT = 1024, HALVING_LIMIT = 16 };

/* A smaller piece is what rounding leaves between two shadows. */
static const double LEAST_AREA = 1e-7;

typedef struct {
    double min[3], max[3];
} extent;

typedef struct {
    double u, v;
} point;

/* A convex part of a face, anticlockwise. */
typedef struct {
    size_t count;
    point corners[CORNER_LIMIT];
} piece;

/* The points at which u * point.u + v * point.v + offset is not above 0. */
typedef struct {
    double u, v, offset;
} half_plane;

typedef struct {
    block_draft *blocks;
    nav_vec3 eye;
    int u_axis, v_axis, depth_axis;
    double depth; /* of the face's plane */
} face_view;

static double lesser(double a, double b)
{
    return a < b ? a : b;
}

static double greater(double a, double b)
{
    return a > b ? a : b;
}

static double nearest_to_zero(double min, double max)
{
    return greater(min, lesser(max, 0));
}

double distance_to_box(nav_vec3 from, nav_box box)
{
    nav_vec3 gap = {nearest_to_zero(box.min.x - from.x, box.max.x - from.x),
                    nearest_to_zero(box.min.y - from.y, box.max.y - from.y),
                    nearest_to_zero(box.min.z - from.z, box.max.z - from.z)};
    return sqrt(vec3_dot(gap, gap));
}

static extent outline_box(const face_view *view, nav_cell cell, const block_facts *block, size_t i)
{
    nav_vec3 corner = vec3_subtract(cell_corner(cell), view->eye);
    if (block->shift > 0 && nav_world_physics(view->blocks->catalog.world) == NAV_PHYSICS_JAVA)
        corner = vec3_add(corner, nav_block_shift(block->shift, cell));
    nav_box box = box_moved(block->fit.outline[i], corner);
    return (extent){{box.min.x, box.min.y, box.min.z}, {box.max.x, box.max.y, box.max.z}};
}

/* ---- Rays ------------------------------------------------------------------------------------ */

/* A box that only begins at the ray's end does not stop it. */
static bool stops_ray(const extent *box, const double end[3])
{
    double enter = 0, leave = 1 - 1e-9;
    for (int axis = 0; axis < 3; axis++) {
        if (end[axis] == 0) {
            if (box->min[axis] > 0 || box->max[axis] < 0)
                return false;
            continue;
        }
        double a = box->min[axis] / end[axis], b = box->max[axis] / end[axis];
        enter = greater(enter, lesser(a, b));
        leave = lesser(leave, greater(a, b));
    }
    return enter < leave;
}

/* Goes through the cells on the way to a point of the face, and finds a box that is in the way. */
static bool find_obstacle(const face_view *view, point target, extent *obstacle)
{
    const double eye[3] = {view->eye.x, view->eye.y, view->eye.z};
    double end[3] = {0}, next[3];
    end[view->u_axis] = target.u;
    end[view->v_axis] = target.v;
    end[view->depth_axis] = view->depth;
    int32_t at[3];
    for (int axis = 0; axis < 3; axis++) {
        at[axis] = (int32_t)floor(eye[axis]);
        next[axis] = end[axis] == 0 ? 1 : (at[axis] + (end[axis] > 0) - eye[axis]) / end[axis];
    }
    for (;;) {
        nav_cell cell = {at[0], at[1], at[2]};
        const block_facts *block = draft_at(view->blocks, cell);
        for (size_t i = 0; i < block->fit.outline_count; i++) {
            *obstacle = outline_box(view, cell, block, i);
            if (stops_ray(obstacle, end))
                return true;
        }
        int axis = next[0] < next[1] ? 0 : 1;
        axis = next[axis] < next[2] ? axis : 2;
        if (next[axis] >= 1)
            return false;
        at[axis] += end[axis] > 0 ? 1 : -1;
        next[axis] += 1 / fabs(end[axis]);
    }
}

/* ---- Pieces ---------------------------------------------------------------------------------- */

static point between(point a, point b, double share)
{
    return (point){a.u + (b.u - a.u) * share, a.v + (b.v - a.v) * share};
}

static point corner_after(const piece *part, size_t i)
{
    return part->corners[i + 1 < part->count ? i + 1 : 0];
}

static double cross(point a, point b)
{
    return a.u * b.v - a.v * b.u;
}

static double squared(point a)
{
    return a.u * a.u + a.v * a.v;
}

static double area_of(const piece *part)
{
    double doubled = 0;
    for (size_t i = 0; i < part->count; i++)
        doubled += cross(part->corners[i], corner_after(part, i));
    return doubled / 2;
}

/* Uneven weights keep a ray off the very edges of cells, which the true middle often lines up with.
 */
static point middle_of(const piece *part)
{
    point middle = part->corners[0];
    for (size_t i = 1; i < part->count; i++)
        middle = between(middle, part->corners[i], 1 / ((double)i + 1.0471));
    return middle;
}

static point nearest_of(const piece *part)
{
    point nearest = part->corners[0];
    bool surrounds = true;
    for (size_t i = 0; i < part->count; i++) {
        point from = part->corners[i], to = corner_after(part, i);
        point edge = {to.u - from.u, to.v - from.v};
        if (squared(edge) == 0)
            continue;
        double share = -(from.u * edge.u + from.v * edge.v) / squared(edge);
        point on_edge = between(from, to, greater(0, lesser(share, 1)));
        nearest = squared(on_edge) < squared(nearest) ? on_edge : nearest;
        surrounds = surrounds && cross(from, to) >= 0;
    }
    return surrounds ? (point){0, 0} : nearest;
}

static bool is_in_reach(const face_view *view, point at)
{
    return squared(at) + view->depth * view->depth <= HAND_REACH * HAND_REACH;
}

/* Finds a point that is well inside the piece, and within reach. */
static bool aim_at(const face_view *view, const piece *part, point *target)
{
    *target = middle_of(part);
    if (is_in_reach(view, *target))
        return true;
    point nearest = nearest_of(part);
    for (int i = 0; i < HALVING_LIMIT && !is_in_reach(view, *target); i++)
        *target = between(*target, nearest, 0.5);
    return is_in_reach(view, *target);
}

static void add_corner(piece *part, point corner)
{
    if (part->count < CORNER_LIMIT)
        part->corners[part->count++] = corner;
}

/* Leaves in `part` what is inside the half plane. */
static void split(piece *part, half_plane edge, piece *outside)
{
    const piece whole = *part;
    part->count = outside->count = 0;
    for (size_t i = 0; i < whole.count; i++) {
        point from = whole.corners[i], to = corner_after(&whole, i);
        double a = edge.u * from.u + edge.v * from.v + edge.offset;
        double b = edge.u * to.u + edge.v * to.v + edge.offset;
        add_corner(a > 0 ? outside : part, from);
        if ((a > 0) != (b > 0)) {
            point crossing = between(from, to, a / (a - b));
            add_corner(part, crossing);
            add_corner(outside, crossing);
        }
    }
}

typedef struct {
    size_t count;
    piece items[PIECE_LIMIT];
} piece_stack;

/* Pushes what the box does not hide of `part`. A point is hidden if the box, scaled about the eye
 * by some k of 1 or more, holds it. Each side of the box bounds k from below or from above, and
 * each pair of a lower and an upper bound gives one edge of the shadow. */
static void cut_out_shadow(const face_view *view, const extent *box, piece part, piece_stack *left)
{
    double a = box->min[view->depth_axis] / view->depth;
    double b = box->max[view->depth_axis] / view->depth;
    const struct {
        double factor; /* times k is no less than `of` the point */
        half_plane of;
    } bounds[] = {{box->max[view->u_axis], {1, 0, 0}},   {-box->min[view->u_axis], {-1, 0, 0}},
                  {box->max[view->v_axis], {0, 1, 0}},   {-box->min[view->v_axis], {0, -1, 0}},
                  {lesser(greater(a, b), 1), {0, 0, 1}}, {-greater(lesser(a, b), 0), {0, 0, -1}}};
    for (size_t low = 0; low < COUNT_OF(bounds); low++) {
        for (size_t high = 0; high < COUNT_OF(bounds) && bounds[low].factor > 0; high++) {
            double p = bounds[low].factor, q = bounds[high].factor;
            if (q > 0 || left->count == PIECE_LIMIT)
                continue;
            half_plane l = bounds[low].of, h = bounds[high].of;
            half_plane edge = {p * h.u - q * l.u, p * h.v - q * l.v, p * h.offset - q * l.offset};
            split(&part, edge, &left->items[left->count]);
            left->count += area_of(&left->items[left->count]) > LEAST_AREA;
        }
    }
}

static bool sees_part_of(const face_view *view, point min, point max)
{
    piece_stack left;
    left.items[0] = (piece){4, {min, {max.u, min.v}, max, {min.u, max.v}}};
    left.count = 1;
    for (int rays = 0; left.count && rays < RAY_LIMIT; rays++) {
        const piece *part = &left.items[--left.count];
        point target;
        extent obstacle;
        if (!aim_at(view, part, &target))
            continue;
        if (!find_obstacle(view, target, &obstacle))
            return true;
        cut_out_shadow(view, &obstacle, *part, &left);
    }
    return false;
}

/* ---- Faces ----------------------------------------------------------------------------------- */

static sighting sight_of_face(face_view view, const extent *box, cell_face face)
{
    bool is_high = face == FACE_EAST || face == FACE_UP || face == FACE_SOUTH;
    view.depth_axis = face >= FACE_UP ? 1 : face % 2 ? 0 : 2;
    view.u_axis = (view.depth_axis + 1) % 3;
    view.v_axis = (view.depth_axis + 2) % 3;
    view.depth = is_high ? box->max[view.depth_axis] : box->min[view.depth_axis];
    point min = {box->min[view.u_axis], box->min[view.v_axis]};
    point max = {box->max[view.u_axis], box->max[view.v_axis]};
    if (!is_in_reach(&view, (point){nearest_to_zero(min.u, max.u), nearest_to_zero(min.v, max.v)}))
        return SIGHT_TOO_FAR;
    bool looks_at_eye = is_high ? view.depth < 0 : view.depth > 0;
    return looks_at_eye && sees_part_of(&view, min, max) ? SIGHT_CLEAR : SIGHT_HIDDEN;
}

static bool holds_eye(const extent *box)
{
    for (int axis = 0; axis < 3; axis++)
        if (box->min[axis] > 0 || box->max[axis] < 0)
            return false;
    return true;
}

sighting sight_of_block(block_draft *blocks, nav_vec3 eye, nav_cell cell, unsigned faces)
{
    const face_view view = {blocks, .eye = eye};
    const block_facts *block = draft_at(blocks, cell);
    sighting best = SIGHT_TOO_FAR;
    for (size_t i = 0; i < block->fit.outline_count; i++) {
        extent box = outline_box(&view, cell, block, i);
        if (holds_eye(&box))
            return SIGHT_CLEAR;
        for (cell_face face = 0; face < FACE_COUNT; face++) {
            sighting seen = faces_have(faces, face) ? sight_of_face(view, &box, face) : best;
            if (seen == SIGHT_CLEAR)
                return seen;
            best = seen > best ? seen : best;
        }
    }
    return best;
}
