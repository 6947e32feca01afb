#include "nav/graph/areas/beacons.h"

/* A step counts as from one to two spacings. So points whose distances are within one spacing can
 * be settled in any order, and a flood needs only a list for each of three such rings. */
enum { UNSEEN = UINT16_MAX, LONGEST_STEP = 2 * BEACON_STEP, RINGS = 3 };

typedef struct {
    uint16_t steps[NAV_BAKE_DIRECTIONS]; /* the distance to each neighbour */
    uint32_t way_back;                   /* these three are of the flood under way */
    uint16_t distance;
    bool settled;
    bool served; /* it is within the gap of a beacon */
} plot;

typedef struct {
    const shared_bake *bake;
    const nav_allocator *allocator;
    plot *plots; /* by point */
    ARRAY(uint32_t) rings[RINGS];
    ARRAY(uint32_t) points, flood_ends; /* by beacon */
    ARRAY(sighting) flooded; /* beacon by beacon, with the point in place of the beacon */
} surveyor;

static void measure_steps(const surveyor *self)
{
    const nav_bake_point *points = self->bake->points.items;
    for (uint32_t i = 0; i < self->bake->points.count; i++) {
        self->plots[i].distance = UNSEEN;
        for (int direction = 0; direction < NAV_BAKE_DIRECTIONS / 2; direction++) {
            uint32_t other = points[i].neighbours[direction];
            if (other == NAV_NO_POINT)
                continue;
            double length =
                nav_distance(points[i].position, points[other].position) / self->bake->spacing;
            self->plots[i].steps[direction] = self->plots[other].steps[bake_opposite(direction)] =
                (uint16_t)clamp(length * BEACON_STEP + 0.5, BEACON_STEP, LONGEST_STEP);
        }
    }
}

static bool settle(surveyor *self, uint32_t point)
{
    plot *here = &self->plots[point];
    const uint32_t *neighbours = self->bake->points.items[point].neighbours;
    here->settled = true;
    here->served |= here->distance <= BEACON_GAP;
    for (int direction = 0; direction < NAV_BAKE_DIRECTIONS; direction++) {
        uint32_t other = neighbours[direction];
        int distance = here->distance + here->steps[direction];
        if (other == NAV_NO_POINT || distance > BEACON_RANGE ||
            distance >= self->plots[other].distance)
            continue;
        self->plots[other].distance = (uint16_t)distance;
        self->plots[other].way_back =
            here->way_back << DIRECTION_BITS | (uint32_t)bake_opposite(direction);
        if (!ARRAY_PUSH(self->allocator, &self->rings[distance / BEACON_STEP % RINGS], other))
            return false;
    }
    return ARRAY_PUSH(self->allocator, &self->flooded,
                      sighting_of(point, here->way_back, here->distance));
}

/* Dijkstra, as far as a beacon is seen. */
static bool add_beacon(surveyor *self, uint32_t point)
{
    uint32_t first = self->flooded.count;
    self->plots[point].distance = 0;
    self->plots[point].way_back = 0;
    bool room = settle(self, point);
    for (int ring = 1; ring <= BEACON_RANGE / BEACON_STEP; ring++) {
        while (room && self->rings[ring % RINGS].count) {
            uint32_t at = self->rings[ring % RINGS].items[--self->rings[ring % RINGS].count];
            room = self->plots[at].settled || settle(self, at);
        }
    }
    for (uint32_t i = first; i < self->flooded.count; i++) {
        plot *flooded = &self->plots[sighted_beacon(self->flooded.items[i])];
        flooded->distance = UNSEEN;
        flooded->settled = false;
    }
    return room && ARRAY_PUSH(self->allocator, &self->points, point) &&
           ARRAY_PUSH(self->allocator, &self->flood_ends, self->flooded.count);
}

/* Sorts the floods by point, with a counting sort. */
static beacon_map *file_sightings(const surveyor *self)
{
    size_t point_count = self->bake->points.count, beacon_count = self->points.count;
    beacon_map *map =
        memory_zeroed(self->allocator, sizeof *map + self->flooded.count * sizeof(sighting) +
                                           beacon_count * sizeof(beacon_site) +
                                           (point_count + 1) * sizeof(uint32_t));
    if (!map)
        return NULL;
    sighting *sightings = (sighting *)(map + 1);
    beacon_site *sites = (beacon_site *)(sightings + self->flooded.count);
    uint32_t *firsts = (uint32_t *)(sites + beacon_count);
    *map = (beacon_map){self->points.count, sites, firsts, sightings};
    for (uint32_t i = 0; i < self->flooded.count; i++)
        firsts[sighted_beacon(self->flooded.items[i])]++;
    for (size_t i = 0; i < point_count; i++)
        firsts[i + 1] += firsts[i];
    for (uint32_t beacon = 0, i = 0; beacon < beacon_count; beacon++) {
        uint32_t point = self->points.items[beacon];
        nav_vec3 at = self->bake->points.items[point].position;
        sites[beacon] = (beacon_site){at.x, at.z, point};
        for (; i < self->flood_ends.items[beacon]; i++) {
            sighting seen = self->flooded.items[i];
            sightings[--firsts[sighted_beacon(seen)]] = seen - sighted_beacon(seen) + beacon;
        }
    }
    return map;
}

const beacon_map *beacons_of(shared_bake *bake, const nav_allocator *allocator)
{
    if (bake->beacons)
        return bake->beacons;
    surveyor self = {bake, allocator,
                     .plots = memory_zeroed(allocator, bake->points.count * sizeof(plot))};
    bool room = self.plots != NULL;
    if (room)
        measure_steps(&self);
    for (uint32_t i = 0; room && i < bake->points.count; i++)
        room = self.plots[i].served || add_beacon(&self, i);
    if (room)
        bake->beacons = file_sightings(&self);
    const void *spent[] = {self.plots,          self.rings[0].items, self.rings[1].items,
                           self.rings[2].items, self.points.items,   self.flood_ends.items,
                           self.flooded.items};
    for (size_t i = 0; i < COUNT_OF(spent); i++)
        memory_free(allocator, spent[i]);
    return bake->beacons;
}
