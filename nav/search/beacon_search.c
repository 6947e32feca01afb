/* The algorithm `areas` on surfaces.
 *
 * A* finds a chain of beacons, from one that the start sees to one that an end sees. The way is
 * then read off from both ends to the middle of the chain, a few steps at a time toward the
 * furthest of its beacons that is in sight, which cuts the chain's corners. A short trip, and a way
 * that meets an obstacle or a threat, are left to plain A*. */
#include "nav/graph/areas/beacons.h"
#include "nav/graph/surfaces/graph.h"
#include "nav/search/search.h"

/* On the estimate. Hills make every way a little longer than it looks, and without this the search
 * would try them all. */
#define HASTE 1.05

enum { UNREACHED = INT32_MAX };

static const beacon_map *beacons_for(const nav_search *search)
{
    return surface_graph_bake(search->graph)->beacons;
}

static beacon_note *note_on(nav_search *search, uint32_t beacon)
{
    beacon_search *self = &search->areas.beacons;
    beacon_note *note = &self->notes.items[beacon];
    if (!note->is_kept) {
        *note = (beacon_note){UNREACHED, UNREACHED, .is_kept = true};
        self->kept.items[self->kept.count++] = beacon;
    }
    return note;
}

static bool clear_notes(beacon_search *self, const nav_allocator *allocator, uint32_t count)
{
    while (self->kept.count)
        self->notes.items[self->kept.items[--self->kept.count]] = (beacon_note){0};
    self->queue.count = 0;
    self->last = NO_INDEX;
    if (!ARRAY_RESERVE(allocator, &self->notes, count) ||
        !ARRAY_RESERVE(allocator, &self->kept, count))
        return false;
    while (self->notes.count < count)
        self->notes.items[self->notes.count++] = (beacon_note){0};
    return true;
}

/* Offers each beacon that is seen from a point, which `parent` reached at `cost`. */
static bool offer_seen(nav_search *search, node_id point, uint32_t parent, int64_t cost)
{
    const shared_bake *bake = surface_graph_bake(search->graph);
    const beacon_map *map = bake->beacons;
    nav_box ends = search->targets.ends;
    double per_length = HASTE * BEACON_STEP / bake->spacing;
    for (uint32_t i = map->first_sightings[point]; i < map->first_sightings[point + 1]; i++) {
        sighting seen = map->sightings[i];
        beacon_note *note = note_on(search, sighted_beacon(seen));
        if (note->is_closed || cost + sighted_distance(seen) >= note->cost)
            continue;
        note->cost = (int32_t)(cost + sighted_distance(seen));
        note->parent = parent;
        beacon_site at = map->sites[sighted_beacon(seen)];
        double x = fabs(at.x - clamp(at.x, ends.min.x, ends.max.x));
        double z = fabs(at.z - clamp(at.z, ends.min.z, ends.max.z));
        double left = (greater(x, z) + (SQRT_2 - 1) * lesser(x, z)) * per_length;
        if (!heap_push(&search->allocator, &search->areas.beacons.queue,
                       (heap_entry){note->cost + (int64_t)left, sighted_beacon(seen)}))
            return false;
    }
    return true;
}

static void note_end(nav_search *search, node_id end)
{
    const beacon_map *map = beacons_for(search);
    for (uint32_t i = map->first_sightings[end]; i < map->first_sightings[end + 1]; i++) {
        beacon_note *note = note_on(search, sighted_beacon(map->sightings[i]));
        if (sighted_distance(map->sightings[i]) < note->to_end) {
            note->to_end = sighted_distance(map->sightings[i]);
            note->end = end;
        }
    }
}

static bool set_out(nav_search *search)
{
    nav_graph *graph = search->graph;
    shared_bake *bake = surface_graph_bake(graph);
    if (!bake || graph->links.crossings.count ||
        graph->who.model.diagonals != NAV_DIAGONALS_SWEPT || search->def.max_cost > 0 ||
        !search->targets.all_listed)
        return false;
    const beacon_map *map = beacons_of(bake, &graph->allocator);
    if (!map || !clear_notes(&search->areas.beacons, &search->allocator, map->count)) {
        search->status = NAV_SEARCH_OUT_OF_MEMORY;
        return true;
    }
    const node_list *ends = &search->targets.serving;
    for (uint32_t i = 0; i < ends->count; i++) {
        if (bake->points.items[ends->items[i]].island == bake->points.items[search->start].island)
            note_end(search, ends->items[i]);
    }
    if (!search->areas.beacons.kept.count && search->def.partial)
        return false;
    if (!search->areas.beacons.kept.count)
        search->status = NAV_SEARCH_UNREACHABLE;
    else if (!offer_seen(search, search->start, NO_INDEX, 0))
        search->status = NAV_SEARCH_OUT_OF_MEMORY;
    return true;
}

/* ---- From the chain to the way --------------------------------------------------------------- */

/* Of the chain's beacons that the point sees, the nearest to the middle. Ranks count up along the
 * chain from 1, so `sign` is 1 on the way from the start and -1 on that from the end. */
static inline sighting aim_at_middle(const beacon_map *map, const beacon_note *notes, node_id point,
                                     int32_t sign, int32_t middle)
{
    /* How far short of the middle a beacon is, and below that which sighting it is. One that is
     * past the middle wraps round to be very far short. */
    uint64_t best = UINT64_MAX;
    for (uint32_t i = map->first_sightings[point]; i < map->first_sightings[point + 1]; i++) {
        int32_t rank = notes[sighted_beacon(map->sightings[i])].rank;
        uint32_t short_by = (uint32_t)(sign * (middle - rank)) | (uint32_t) - (rank == 0);
        uint64_t choice = (uint64_t)short_by << 32 | i;
        best = choice < best ? choice : best;
    }
    return map->sightings[(uint32_t)best];
}

/* Takes the steps that a sighting holds, for which the way must have room. Returns its new end. */
static inline node_id follow(const shared_bake *bake, sighting seen, node_list *way)
{
    node_id at = way->items[way->count - 1];
    node_id beacon = bake->beacons->sites[sighted_beacon(seen)].point;
    uint32_t steps = sighted_steps(seen), count = way->count;
    for (int i = 0; i < SIGHTED_STEPS && at != beacon; i++, steps >>= DIRECTION_BITS)
        way->items[count++] = at = bake->points.items[at].neighbours[steps % NAV_BAKE_DIRECTIONS];
    way->count = count;
    return at;
}

/* The two take turns, so that each one's wait for memory overlaps the other's. */
static bool walk_to_middle(nav_search *search, int32_t middle, node_list *way, node_list *back)
{
    const shared_bake *bake = surface_graph_bake(search->graph);
    const nav_allocator *allocator = &search->allocator;
    const beacon_note *notes = search->areas.beacons.notes.items;
    node_id ahead = search->start, behind = search->end;
    if (!ARRAY_ASSIGN(allocator, way, &ahead, 1) || !ARRAY_ASSIGN(allocator, back, &behind, 1))
        return false;
    while (ahead != behind) {
        if (!ARRAY_RESERVE(allocator, way, (size_t)way->count + SIGHTED_STEPS) ||
            !ARRAY_RESERVE(allocator, back, (size_t)back->count + SIGHTED_STEPS))
            return false;
        sighting on = aim_at_middle(bake->beacons, notes, ahead, 1, middle);
        sighting before = aim_at_middle(bake->beacons, notes, behind, -1, middle);
        ahead = follow(bake, on, way);
        behind = follow(bake, before, back);
    }
    return true;
}

static bool read_way(nav_search *search)
{
    area_search *self = &search->areas;
    beacon_note *notes = self->beacons.notes.items;
    int32_t count = 0;
    for (uint32_t at = self->beacons.last; at != NO_INDEX; at = notes[at].parent)
        count++;
    int32_t rank = count, middle = (count + 1) / 2;
    for (uint32_t at = self->beacons.last; at != NO_INDEX; at = notes[at].parent)
        notes[at].rank = rank--;

    node_list *way = &self->way, *back = &self->plan;
    search->end = notes[self->beacons.last].end;
    if (!walk_to_middle(search, middle, way, back) ||
        !ARRAY_RESERVE(&search->allocator, way, (size_t)way->count + back->count))
        return false;
    while (way->count > 1 && back->count > 1 &&
           way->items[way->count - 2] == back->items[back->count - 2]) {
        way->count--;
        back->count--;
    }
    while (--back->count)
        way->items[way->count++] = back->items[back->count - 1];
    return true;
}

static bool meets_overlay(nav_search *search)
{
    const node_list *way = &search->areas.way;
    for (uint32_t i = 1; !search->costs.is_empty && i < way->count; i++) {
        graph_edge step = {way->items[i], .kind = NAV_MOVE_WALK};
        if (overlay_cost(&search->costs, way->items[i - 1], step, GRAPH_FORWARD) != 0)
            return true;
    }
    return false;
}

/* ---- The chain ------------------------------------------------------------------------------- */

static int64_t best_cost(const beacon_search *self)
{
    if (self->last == NO_INDEX)
        return INT64_MAX;
    const beacon_note *last = &self->notes.items[self->last];
    return (int64_t)last->cost + last->to_end;
}

static nav_search_status advance(nav_search *search, uint64_t until)
{
    beacon_search *self = &search->areas.beacons;
    if (search->revision != search->graph->revision)
        return search_fall_back(search); /* it may have links now */
    while (self->queue.count && self->queue.items[0].key < best_cost(self)) {
        if (search->expanded >= until)
            return NAV_SEARCH_RUNNING;
        uint32_t beacon = heap_pop(&self->queue).item;
        beacon_note *note = &self->notes.items[beacon];
        if (note->is_closed)
            continue;
        note->is_closed = true;
        if (note->to_end != UNREACHED && (int64_t)note->cost + note->to_end < best_cost(self))
            self->last = beacon;
        node_id point = beacons_for(search)->sites[beacon].point;
        if (!offer_seen(search, point, beacon, note->cost) || !search_note_expansion(search, point))
            return NAV_SEARCH_OUT_OF_MEMORY;
    }
    if (self->last == NO_INDEX || best_cost(self) < BEACON_RANGE)
        return search_fall_back(search);
    if (!read_way(search))
        return NAV_SEARCH_OUT_OF_MEMORY;
    return meets_overlay(search) ? search_fall_back(search) : NAV_SEARCH_FOUND;
}

const search_method beacon_method = {set_out, advance, areas_trace};
