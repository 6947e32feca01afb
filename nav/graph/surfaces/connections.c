/* Joining a bake's points: the body walks from each to the columns around.
 *
 * Most are spared the walk. Where samples are closer than a body is wide, a body that is among some
 * of them covers no ground that their footprints did not, and has the centre of one under it. So if
 * all that they stand on lies within one step, and they have the headroom, nothing can stop it.
 * Of the rest, most are settled by the proofs in proofs.c and rolling.c. */
#include "nav/graph/surfaces/bake.h"
#include "nav/world/capsule_walker.h"
#include "nav/world/probe.h"

typedef struct {
    shared_bake *bake;
    const scanline *scan;
    double gentle_rise;

    const bake_sample *from; /* whose connections are being made */
    surface_walker body;     /* for the walks from there, once it is needed */
    shape_cache near;
} connector;

/* The lowest and highest ground, and lowest ceiling among some samples. */
typedef struct {
    double lowest, highest, ceiling;
} extremes;

/* In place of a sample. Nothing with it in is gentle, and it is the last of its column. */
static const bake_sample NO_SAMPLE[] = {{.ceiling = -INFINITY, .column = -1},
                                        {.column = NO_COLUMN}};

static inline extremes extremes_of(const bake_sample *sample)
{
    return (extremes){sample->ground, sample->highest, sample->ceiling};
}

static inline extremes extremes_with(extremes some, const bake_sample *sample)
{
    return (extremes){lesser(some.lowest, sample->ground), greater(some.highest, sample->highest),
                      lesser(some.ceiling, sample->ceiling)};
}

/* Whether a body can go anywhere among them. */
static inline bool is_gentle(const connector *self, extremes among)
{
    return among.highest - among.lowest <= self->gentle_rise && among.highest <= among.ceiling;
}

static ALWAYS_INLINE bool is_gentle_square(const connector *self, const bake_sample *a,
                                           const bake_sample *b, const bake_sample *c)
{
    return is_gentle(self,
                     extremes_with(extremes_with(extremes_with(extremes_of(self->from), a), b), c));
}

/* `first` is the first sample of a column, here and below. */
static inline const bake_sample *gentle_sample(const connector *self, const bake_sample *first)
{
    for (const bake_sample *other = first; other->column == first->column; other++) {
        if (is_gentle(self, extremes_with(extremes_of(self->from), other)))
            return other;
    }
    return NO_SAMPLE;
}

static inline nav_vec3 position_of(const connector *self, const bake_sample *sample)
{
    return self->bake->points.items[sample->point].position;
}

static inline nav_vec3 ground_of(const connector *self, const bake_sample *sample)
{
    return vec_at_height(position_of(self, sample), sample->ground);
}

/* The body, with a cache of the shapes round `from`. */
static const surface_walker *body_near(connector *self)
{
    const surface_walker *uncached = self->scan->body;
    double spacing = self->bake->spacing;
    if (!self->body.view) {
        nav_vec3 position = position_of(self, self->from);
        nav_box feet = box_grow(box_of_point(position), spacing, 2 * spacing + uncached->step);
        feet.min.z = position.z;
        self->body = walker_near(uncached, feet, &self->near);
    }
    return &self->body;
}

/* Where the two footprints overlap, their corners have already probed both sides of the walk. */
static bool probes_sides(const connector *self)
{
    return self->bake->spacing > 2 * self->scan->body->radius;
}

static bool is_box_proven(connector *self, const bake_sample *end)
{
    const scanline *scan = self->scan;
    return fabs(end->feet - self->from->feet) <= scan->body->step &&
           self->from->feet - self->from->ground < scan->body->height &&
           prove_walk(scan, body_near(self)->near, BOX_OF_PROBE, ground_of(self, self->from),
                      ground_of(self, end), -INFINITY) &&
           prove_walk(scan, &self->near, BOX_OF_BODY, position_of(self, self->from),
                      position_of(self, end), -INFINITY);
}

static bool is_capsule_proven(connector *self, const bake_sample *end)
{
    const bake_sample *from = self->from;
    const surface_walker *body = self->scan->body;
    double rise;
    if (fabs(end->feet - from->feet) >
            capsule_greatest_change(body, SQRT_2 * self->bake->spacing) ||
        !prove_roll(body_near(self), (resting_place){position_of(self, from), from->support},
                    (resting_place){position_of(self, end), end->support}, &rise))
        return false;
    /* The ground under its axis must be unbroken, and so near that it does not hang. */
    double depth = capsule_greatest_clearance(body) - rise;
    if (from->shape && from->shape == end->shape)
        return greater(from->feet - from->ground, end->feet - end->ground) <= depth;
    nav_vec3 first = ground_of(self, from), last = ground_of(self, end);
    double lowest =
        greater(greater(from->feet, end->feet) - depth, greater(first.y, last.y) - body->step);
    return lesser(first.y, last.y) >= lowest &&
           ((from->shape && end->shape &&
             prove_no_crack(self->scan, from->shape, end->shape, first, last, lowest)) ||
            prove_walk(self->scan, &self->near, BOX_OF_PROBE, first, last, lowest));
}

/* Whether all of probe_walk is sure to succeed. */
static bool is_proven(connector *self, const bake_sample *end)
{
    const scanline *scan = self->scan;
    if (!(scan->body->is_capsule ? is_capsule_proven(self, end) : is_box_proven(self, end)))
        return false;
    if (!probes_sides(self))
        return true;
    nav_vec3 from = position_of(self, self->from), to = position_of(self, end);
    nav_vec3 side = probe_side(scan->body, vec_level(from, to));
    return prove_walk(scan, &self->near, BOX_OF_PROBE, vec_add(from, side), vec_add(to, side),
                      -INFINITY) &&
           prove_walk(scan, &self->near, BOX_OF_PROBE, vec_sub(from, side), vec_sub(to, side),
                      -INFINITY);
}

/* Whether every point of a column is on another storey: the ground under its centre is over the
 * body's head all the way, or the reverse. */
static bool is_stacked(const connector *self, const bake_sample *first)
{
    const surface_walker *body = self->scan->body;
    if (self->bake->spacing > self->scan->probe_offset || body->step + STEP_SLACK >= body->height)
        return false;
    for (const bake_sample *end = first; end->column == first->column; end++) {
        if (greater(end->ground - self->from->feet, self->from->ground - end->feet) < body->height)
            return false;
    }
    return true;
}

/* The point that the body comes to in the next column, if it can also walk back. */
static const bake_sample *walk_to(connector *self, const bake_sample *first, nav_rejection *why)
{
    for (const bake_sample *end = first; end->column == first->column; end++) {
        if (is_proven(self, end))
            return end;
    }
    const surface_walker *body = body_near(self);
    nav_vec3 from = position_of(self, self->from);
    nav_vec3 travel = vec_level(from, position_of(self, first));
    walk_result there = probe_walk(body, from, travel, probes_sides(self));
    *why = there.done ? NAV_REJECTION_UNSUPPORTED : there.why;
    const bake_sample *end = first;
    while (end->column == first->column && !walk_reaches(there, position_of(self, end)))
        end++;
    if (end->column != first->column)
        return NO_SAMPLE;
    if (!there.stepped)
        return end;
    walk_result back = walker_walk(body, there.feet, vec_scale(travel, -1));
    *why = back.done ? NAV_REJECTION_RISER : back.why;
    return walk_reaches(back, from) ? end : NO_SAMPLE;
}

/* All that is left to ask of a gentle walk is whether there is a crack in it. */
static const bake_sample *probe_to(connector *self, const bake_sample *end, nav_rejection *why)
{
    nav_vec3 from = ground_of(self, self->from), to = ground_of(self, end);
    if (prove_no_crack(self->scan, self->from->shape, end->shape, from, to,
                       from.y - self->scan->body->step) ||
        prove_walk(self->scan, self->body.view ? &self->near : NULL, BOX_OF_PROBE, from, to,
                   -INFINITY))
        return end;
    surface_walker probe = probe_of(body_near(self));
    walk_result probed = walker_walk(&probe, from, vec_level(from, to));
    *why = probed.why;
    return probed.done ? end : NO_SAMPLE;
}

/* `gentle` is the sample of the column to which the walk is known to be gentle, if there is one. */
static inline const bake_sample *join(connector *self, int direction, const bake_sample *first,
                                      const bake_sample *gentle)
{
    if (first == NO_SAMPLE || (gentle == NO_SAMPLE && is_stacked(self, first)))
        return NO_SAMPLE;
    nav_rejection why = NAV_REJECTION_UNSUPPORTED;
    const bake_sample *end = gentle == NO_SAMPLE                  ? walk_to(self, first, &why)
                             : gentle->shape == self->from->shape ? gentle
                                                                  : probe_to(self, gentle, &why);
    nav_bake_point *points = self->bake->points.items;
    if (end == NO_SAMPLE ||
        points[end->point].neighbours[bake_opposite(direction)] != NAV_NO_POINT) {
        self->bake->report.rejected_connections[why]++;
        return NO_SAMPLE;
    }
    NAV_ASSERT(points[self->from->point].neighbours[direction] == NAV_NO_POINT);
    points[self->from->point].neighbours[direction] = end->point;
    points[end->point].neighbours[bake_opposite(direction)] = self->from->point;
    return end;
}

/* Moves `*cursor` along a row to a column, and returns its first sample or NO_SAMPLE. */
static inline const bake_sample *seek(const bake_sample **cursor, int32_t column)
{
    while ((*cursor)->column < column)
        ++*cursor;
    return (*cursor)->column == column ? *cursor : NO_SAMPLE;
}

/* Makes the connections to the east and south. `below` is in the next row, and no further along
 * than the column to the south-west. */
static inline void connect_point(connector *self, const bake_sample **below)
{
    const bake_sample *from = self->from, *along = from;
    const bake_sample *east = seek(&along, from->column + 1);
    const bake_sample *south_west = seek(below, from->column - 1);
    along = *below;
    const bake_sample *south = seek(&along, from->column);
    const bake_sample *south_east = seek(&along, from->column + 1);

    uint32_t west = self->bake->points.items[from->point].neighbours[BAKE_WEST];
    const bake_sample *to_west = west == NAV_NO_POINT ? NO_SAMPLE : from - (from->point - west);
    const bake_sample *to_east = gentle_sample(self, east), *to_south = gentle_sample(self, south);
    const bake_sample *to_south_east = gentle_sample(self, south_east);
    const bake_sample *to_south_west = gentle_sample(self, south_west);
    bool eastern = is_gentle_square(self, to_east, to_south, to_south_east);
    bool western = is_gentle_square(self, to_west, to_south, to_south_west);

    const bake_sample *corners[] = {
        join(self, BAKE_EAST, east, to_east), join(self, BAKE_SOUTH, south, to_south),
        join(self, BAKE_SOUTH_EAST, south_east, eastern ? to_south_east : NO_SAMPLE)};
    join(self, BAKE_SOUTH_WEST, south_west, western ? to_south_west : NO_SAMPLE);
    bool are_gentle =
        corners[0] == to_east && corners[1] == to_south && corners[2] == to_south_east;
    self->bake->open_squares[from->point] =
        are_gentle ? eastern : is_gentle_square(self, corners[0], corners[1], corners[2]);
}

void bake_connect_row(shared_bake *bake, const scanline *scan, const sample_list *row,
                      const sample_list *next)
{
    NAV_ASSERT(next->items[next->count].column == NO_COLUMN);
    connector self; /* not zeroed, for its shape_cache is large */
    self.bake = bake;
    self.scan = scan;
    self.gentle_rise = bake_gentle_rise(scan->body, bake->spacing);
    const bake_sample *below = next->items;
    for (uint32_t i = 0; i < row->count; i++) {
        self.from = &row->items[i];
        self.body.view = NULL;
        connect_point(&self, &below);
    }
}

void bake_confirm_open_squares(shared_bake *bake)
{
    const nav_bake_point *points = bake->points.items;
    for (uint32_t i = 0; i < bake->points.count; i++) {
        const uint32_t *to = points[i].neighbours;
        uint32_t east = to[BAKE_EAST], south = to[BAKE_SOUTH], across = to[BAKE_SOUTH_EAST];
        bake->open_squares[i] = bake->open_squares[i] &&
                                points[east].neighbours[BAKE_SOUTH] == across &&
                                points[east].neighbours[BAKE_SOUTH_WEST] == south &&
                                points[south].neighbours[BAKE_EAST] == across;
    }
}
