/* Joining a bake's points: the body walks from each to the columns around.
 *
 * Most are spared the walk. Where samples are closer than a body is wide, a body that is among some
 * of them covers no ground that their footprints did not, and has the centre of one under it. So if
 * all that they stand on lies within one step, and they have the headroom, nothing can stop it. */
#include "nav/graph/bake.h"
#include "nav/move/support.h"

#define OVERLAP_SHARE 1.75 /* of the radius: at this spacing it still covers a sample's probe */

enum { LATER_DIRECTIONS = NAV_BAKE_DIRECTIONS / 2 };

typedef struct {
    shared_bake *bake;
    const treader *body;
    const bake_footing *footings;
    double gentle_rise;
    uint32_t cursors[LATER_DIRECTIONS];
} connector;

double bake_gentle_rise(const treader *body, double spacing)
{
    return spacing <= OVERLAP_SHARE * body->radius ? lesser(body->step, body->height / 2) : -1;
}

/* Whether a body can go anywhere among the points, any of which may be NAV_NO_POINT. */
static bool are_gentle(const connector *self, const uint32_t *indices, size_t count)
{
    double lowest = INFINITY, highest = -INFINITY, ceiling = INFINITY;
    for (size_t i = 0; i < count; i++) {
        if (indices[i] == NAV_NO_POINT || !self->footings[indices[i]].shape)
            return false;
        lowest = lesser(lowest, self->footings[indices[i]].ground);
        highest = greater(highest, self->bake->points.items[indices[i]].position.y);
        ceiling = lesser(ceiling, self->footings[indices[i]].ceiling);
    }
    return highest - lowest <= self->gentle_rise && highest <= ceiling;
}

/* The first point of the next column that way, or NAV_NO_POINT. Points are taken in order, so each
 * search goes on from the last. */
static uint32_t column_beside(connector *self, nav_vec3 from, int direction)
{
    const shared_bake *bake = self->bake;
    nav_vec3 place = vec_advance(from, bake_direction(direction), bake->spacing);
    double slack = bake->spacing / 4;
    for (uint32_t *at = &self->cursors[direction]; *at < bake->points.count; ++*at) {
        nav_vec3 offset = vec_sub(bake->points.items[*at].position, place);
        if (offset.z > slack || (offset.z >= -slack && offset.x >= -slack))
            return offset.z <= slack && offset.x <= slack ? *at : NAV_NO_POINT;
    }
    return NAV_NO_POINT;
}

static bool is_in_column(const shared_bake *bake, uint32_t index, uint32_t column)
{
    const nav_bake_point *points = bake->points.items;
    return index < bake->points.count && points[index].position.x == points[column].position.x &&
           points[index].position.z == points[column].position.z;
}

static uint32_t gentle_partner(const connector *self, uint32_t index, uint32_t column)
{
    for (uint32_t other = column; is_in_column(self->bake, other, column); other++) {
        if (are_gentle(self, (uint32_t[]){index, other}, 2))
            return other;
    }
    return NAV_NO_POINT;
}

/* A point whose connections are being made. */
typedef struct {
    uint32_t index;
    nav_vec3 position;
    uint32_t columns[LATER_DIRECTIONS];
    uint32_t partners[LATER_DIRECTIONS + 1]; /* the gentle ones, and last that to the west */
    treader body;                            /* once it is needed */
    handful near;
} origin;

static const treader *body_near(const connector *self, origin *from)
{
    double spacing = self->bake->spacing;
    if (!from->body.view) {
        nav_box feet =
            box_grow(box_of_point(from->position), spacing, 2 * spacing + self->body->step);
        feet.min.z = from->position.z;
        from->body = treader_near(self->body, feet, &from->near);
    }
    return &from->body;
}

/* The point that the body comes to in the next column, if it can also walk back. */
static uint32_t walk_to(const connector *self, origin *from, uint32_t column, nav_rejection *why)
{
    const treader *body = body_near(self, from);
    const nav_bake_point *points = self->bake->points.items;
    nav_vec3 travel = vec_level(from->position, points[column].position);

    /* Where the two footprints overlap, their corners have felt both sides of the way. */
    tread there =
        support_walk(body, from->position, travel, self->bake->spacing > 2 * body->radius);
    *why = there.done ? NAV_REJECTION_UNSUPPORTED : there.why;
    uint32_t end = column;
    while (is_in_column(self->bake, end, column) && !tread_reaches(there, points[end].position))
        end++;
    if (!is_in_column(self->bake, end, column))
        return NAV_NO_POINT;
    if (!there.stepped)
        return end;
    tread back = tread_along(body, there.feet, vec_scale(travel, -1));
    *why = back.done ? NAV_REJECTION_RISER : back.why;
    return tread_reaches(back, from->position) ? end : NAV_NO_POINT;
}

static bool needs_no_walk(const connector *self, const origin *from, int direction)
{
    const uint32_t *to = &from->partners[direction];
    return direction % 2 ? are_gentle(self, (uint32_t[]){from->index, to[-1], *to, to[1]}, 4)
                         : *to != NAV_NO_POINT;
}

/* All that is left to ask of a gentle way is whether there is a crack in it. */
static uint32_t probe_to(const connector *self, origin *from, uint32_t end, nav_rejection *why)
{
    const bake_footing *here = &self->footings[from->index];
    nav_vec3 ground = vec_at_height(from->position, here->ground);
    nav_vec3 travel = vec_level(ground, self->bake->points.items[end].position);
    if (support_spans(self->body, here->shape, self->footings[end].shape, ground, travel))
        return end;
    treader probe = probe_of(body_near(self, from));
    tread probed = tread_along(&probe, ground, travel);
    *why = probed.why;
    return probed.done ? end : NAV_NO_POINT;
}

static void connect(connector *self, origin *from, int direction)
{
    nav_bake_point *points = self->bake->points.items;
    nav_rejection why = NAV_REJECTION_UNSUPPORTED;
    uint32_t end = needs_no_walk(self, from, direction)
                       ? probe_to(self, from, from->partners[direction], &why)
                       : walk_to(self, from, from->columns[direction], &why);
    if (end == NAV_NO_POINT || points[end].neighbours[bake_opposite(direction)] != NAV_NO_POINT) {
        self->bake->report.rejected_connections[why]++;
        return;
    }
    points[from->index].neighbours[direction] = end;
    points[end].neighbours[bake_opposite(direction)] = from->index;
}

static void connect_point(connector *self, uint32_t index)
{
    const nav_bake_point *point = &self->bake->points.items[index];
    origin from;
    from.index = index;
    from.position = point->position;
    from.body.view = NULL;
    for (int direction = 0; direction < LATER_DIRECTIONS; direction++) {
        from.columns[direction] = column_beside(self, from.position, direction);
        from.partners[direction] = gentle_partner(self, index, from.columns[direction]);
    }
    from.partners[BAKE_WEST] = point->neighbours[BAKE_WEST];
    for (int direction = 0; direction < LATER_DIRECTIONS; direction++) {
        if (from.columns[direction] != NAV_NO_POINT)
            connect(self, &from, direction);
    }
}

/* Gentle, and with all six of its connections. */
static bool is_calm(const connector *self, uint32_t index)
{
    const nav_bake_point *points = self->bake->points.items;
    const uint32_t *to = points[index].neighbours;
    uint32_t east = to[BAKE_EAST], south = to[BAKE_SOUTH], across = to[BAKE_SOUTH_EAST];
    return are_gentle(self, (uint32_t[]){index, east, south, across}, 4) &&
           points[east].neighbours[BAKE_SOUTH] == across &&
           points[east].neighbours[BAKE_SOUTH_WEST] == south &&
           points[south].neighbours[BAKE_EAST] == across;
}

bool bake_connect(shared_bake *bake, const treader *body, const bake_footing *footings)
{
    connector self = {bake, body, footings, .gentle_rise = bake_gentle_rise(body, bake->spacing)};
    for (uint32_t i = 0; i < bake->points.count; i++)
        connect_point(&self, i);
    bake->calm = memory_zeroed(&body->view->world->allocator, bake->points.count * sizeof(bool));
    for (uint32_t i = 0; bake->calm && i < bake->points.count; i++)
        bake->calm[i] = is_calm(&self, i);
    return bake->calm != NULL;
}
