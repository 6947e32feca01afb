/* Joining a bake's points: the body walks from each to the columns around.
 *
 * Most are spared the walk. Where samples are closer than a body is wide, a body that is among some
 * of them covers no ground that their footprints did not, and has the centre of one under it. So if
 * all that they stand on lies within one step, and they have the headroom, nothing can stop it.
 * Of the rest, most are settled by a look at the shapes along the way. */
#include "nav/graph/surfaces/connections.h"

#include "nav/graph/surfaces/ways.h"
#include "nav/world/probe.h"

typedef struct {
    shared_bake *bake;
    const bake_sweep *sweep;
    double gentle_rise;

    const bake_footing *from; /* whose connections are being made */
    box_walker body;          /* for the walks from there, once it is needed */
    shape_cache near;
} connector;

/* What some footings have between them. */
typedef struct {
    double lowest, highest, ceiling;
} spread;

/* In place of a footing. Nothing with it in is gentle, and it is the last of its column. */
static const bake_footing NOWHERE[] = {{.ceiling = -INFINITY, .column = -1}, {.column = NO_COLUMN}};

static inline spread spread_of(const bake_footing *footing)
{
    return (spread){footing->ground, footing->feet, footing->ceiling};
}

static inline spread spread_with(spread some, const bake_footing *footing)
{
    spread one = spread_of(footing);
    return (spread){lesser(some.lowest, one.lowest), greater(some.highest, one.highest),
                    lesser(some.ceiling, one.ceiling)};
}

/* Whether a body can go anywhere among them. */
static inline bool is_gentle(const connector *self, spread among)
{
    return among.highest - among.lowest <= self->gentle_rise && among.highest <= among.ceiling;
}

static ALWAYS_INLINE bool is_gentle_square(const connector *self, const bake_footing *a,
                                           const bake_footing *b, const bake_footing *c)
{
    return is_gentle(self, spread_with(spread_with(spread_with(spread_of(self->from), a), b), c));
}

/* `first` is the first footing of a column, here and below. */
static inline const bake_footing *gentle_partner(const connector *self, const bake_footing *first)
{
    for (const bake_footing *other = first; other->column == first->column; other++) {
        if (is_gentle(self, spread_with(spread_of(self->from), other)))
            return other;
    }
    return NOWHERE;
}

static inline nav_vec3 position_of(const connector *self, const bake_footing *footing)
{
    return self->bake->points.items[footing->point].position;
}

static inline nav_vec3 ground_of(const connector *self, const bake_footing *footing)
{
    return vec_at_height(position_of(self, footing), footing->ground);
}

static const box_walker *body_near(connector *self)
{
    const box_walker *afar = self->sweep->body;
    double spacing = self->bake->spacing;
    if (!self->body.view) {
        nav_vec3 position = position_of(self, self->from);
        nav_box feet = box_grow(box_of_point(position), spacing, 2 * spacing + afar->step);
        feet.min.z = position.z;
        self->body = walker_near(afar, feet, &self->near);
    }
    return &self->body;
}

/* Where the two footprints overlap, their corners have felt both sides of the way. */
static bool feels_sides(const connector *self)
{
    return self->bake->spacing > 2 * self->sweep->body->radius;
}

/* Whether all of probe_walk is sure to succeed. */
static bool is_plain(connector *self, const bake_footing *end)
{
    const bake_sweep *sweep = self->sweep;
    const shape_cache *near = body_near(self)->near;
    nav_vec3 from = position_of(self, self->from), to = position_of(self, end);
    if (from.y - self->from->ground >= sweep->body->height ||
        !way_is_plain(sweep, near, BOX_OF_PROBE, ground_of(self, self->from),
                      ground_of(self, end)) ||
        !way_is_plain(sweep, near, BOX_OF_BODY, from, to))
        return false;
    if (!feels_sides(self))
        return true;
    nav_vec3 side = probe_side(sweep->body, vec_level(from, to));
    return way_is_plain(sweep, near, BOX_OF_PROBE, vec_add(from, side), vec_add(to, side)) &&
           way_is_plain(sweep, near, BOX_OF_PROBE, vec_sub(from, side), vec_sub(to, side));
}

/* Whether every point of a column is on another storey: the ground under its centre is over the
 * body's head all the way, or the other way about. */
static bool is_stacked(const connector *self, const bake_footing *first)
{
    const box_walker *body = self->sweep->body;
    if (self->bake->spacing > self->sweep->rim || body->step + STEP_SLACK >= body->height)
        return false;
    for (const bake_footing *end = first; end->column == first->column; end++) {
        if (greater(end->ground - self->from->feet, self->from->ground - end->feet) < body->height)
            return false;
    }
    return true;
}

/* The point that the body comes to in the next column, if it can also walk back. */
static const bake_footing *walk_to(connector *self, const bake_footing *first, nav_rejection *why)
{
    for (const bake_footing *end = first; end->column == first->column; end++) {
        if (fabs(end->feet - self->from->feet) <= self->sweep->body->step && is_plain(self, end))
            return end;
    }
    const box_walker *body = body_near(self);
    nav_vec3 from = position_of(self, self->from);
    nav_vec3 travel = vec_level(from, position_of(self, first));
    walk_result there = probe_walk(body, from, travel, feels_sides(self));
    *why = there.done ? NAV_REJECTION_UNSUPPORTED : there.why;
    const bake_footing *end = first;
    while (end->column == first->column && !walk_reaches(there, position_of(self, end)))
        end++;
    if (end->column != first->column)
        return NOWHERE;
    if (!there.stepped)
        return end;
    walk_result back = walker_walk(body, there.feet, vec_scale(travel, -1));
    *why = back.done ? NAV_REJECTION_RISER : back.why;
    return walk_reaches(back, from) ? end : NOWHERE;
}

/* All that is left to ask of a gentle way is whether there is a crack in it. */
static const bake_footing *probe_to(connector *self, const bake_footing *end, nav_rejection *why)
{
    nav_vec3 from = ground_of(self, self->from), to = ground_of(self, end);
    if (way_is_seamless(self->sweep, self->from->shape, end->shape, from, to) ||
        way_is_plain(self->sweep, self->body.view ? &self->near : NULL, BOX_OF_PROBE, from, to))
        return end;
    box_walker probe = probe_of(body_near(self));
    walk_result probed = walker_walk(&probe, from, vec_level(from, to));
    *why = probed.why;
    return probed.done ? end : NOWHERE;
}

/* `gentle` is the footing of the column to which the way is known to be gentle, if there is one. */
static inline const bake_footing *join(connector *self, int direction, const bake_footing *first,
                                       const bake_footing *gentle)
{
    if (first == NOWHERE || (gentle == NOWHERE && is_stacked(self, first)))
        return NOWHERE;
    nav_rejection why = NAV_REJECTION_UNSUPPORTED;
    const bake_footing *end = gentle == NOWHERE                    ? walk_to(self, first, &why)
                              : gentle->shape == self->from->shape ? gentle
                                                                   : probe_to(self, gentle, &why);
    nav_bake_point *points = self->bake->points.items;
    if (end == NOWHERE || points[end->point].neighbours[bake_opposite(direction)] != NAV_NO_POINT) {
        self->bake->report.rejected_connections[why]++;
        return NOWHERE;
    }
    points[self->from->point].neighbours[direction] = end->point;
    points[end->point].neighbours[bake_opposite(direction)] = self->from->point;
    return end;
}

/* Moves `*cursor` along a row to a column, and returns its first footing or NOWHERE. */
static inline const bake_footing *seek(const bake_footing **cursor, int32_t column)
{
    while ((*cursor)->column < column)
        ++*cursor;
    return (*cursor)->column == column ? *cursor : NOWHERE;
}

/* `below` is in the next row, and no further along than the column to the south-west. */
static inline void connect_point(connector *self, const bake_footing **below)
{
    const bake_footing *from = self->from, *along = from;
    const bake_footing *east = seek(&along, from->column + 1);
    const bake_footing *south_west = seek(below, from->column - 1);
    along = *below;
    const bake_footing *south = seek(&along, from->column);
    const bake_footing *south_east = seek(&along, from->column + 1);

    uint32_t west = self->bake->points.items[from->point].neighbours[BAKE_WEST];
    const bake_footing *to_west = west == NAV_NO_POINT ? NOWHERE : from - (from->point - west);
    const bake_footing *to_east = gentle_partner(self, east),
                       *to_south = gentle_partner(self, south);
    const bake_footing *to_south_east = gentle_partner(self, south_east);
    const bake_footing *to_south_west = gentle_partner(self, south_west);
    bool eastern = is_gentle_square(self, to_east, to_south, to_south_east);
    bool western = is_gentle_square(self, to_west, to_south, to_south_west);

    const bake_footing *corners[] = {
        join(self, BAKE_EAST, east, to_east), join(self, BAKE_SOUTH, south, to_south),
        join(self, BAKE_SOUTH_EAST, south_east, eastern ? to_south_east : NOWHERE)};
    join(self, BAKE_SOUTH_WEST, south_west, western ? to_south_west : NOWHERE);
    bool as_foreseen =
        corners[0] == to_east && corners[1] == to_south && corners[2] == to_south_east;
    self->bake->calm[from->point] =
        as_foreseen ? eastern : is_gentle_square(self, corners[0], corners[1], corners[2]);
}

void bake_connect_row(shared_bake *bake, const bake_sweep *sweep, const footing_list *row,
                      const footing_list *next)
{
    connector self; /* not zeroed, for its shape_cache is large */
    self.bake = bake;
    self.sweep = sweep;
    self.gentle_rise = bake_gentle_rise(sweep->body, bake->spacing);
    const bake_footing *below = next->items;
    for (uint32_t i = 0; i < row->count; i++) {
        self.from = &row->items[i];
        self.body.view = NULL;
        connect_point(&self, &below);
    }
}

void bake_confirm_calm(shared_bake *bake)
{
    const nav_bake_point *points = bake->points.items;
    for (uint32_t i = 0; i < bake->points.count; i++) {
        const uint32_t *to = points[i].neighbours;
        uint32_t east = to[BAKE_EAST], south = to[BAKE_SOUTH], across = to[BAKE_SOUTH_EAST];
        bake->calm[i] = bake->calm[i] && points[east].neighbours[BAKE_SOUTH] == across &&
                        points[east].neighbours[BAKE_SOUTH_WEST] == south &&
                        points[south].neighbours[BAKE_EAST] == across;
    }
}
