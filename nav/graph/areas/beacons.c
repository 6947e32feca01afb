#include "nav/graph/areas/beacons.h"

#include "nav/base/best_first.h"

/* A step counts as from one to two spacings. So points whose distances are within one spacing can
 * be closed in any order, and a flood's open list is three such rings (Dial's buckets). */
enum { UNSEEN = UINT16_MAX, LONGEST_STEP = 2 * BEACON_STEP, RINGS = 3 };

typedef struct {
    uint16_t steps[NAV_BAKE_DIRECTIONS]; /* the distance to each neighbour */
    uint16_t way_back;                   /* these three are of the flood under way */
    uint16_t distance;
    bool closed;
    bool served; /* it is within the gap of a beacon */
} point_state;

typedef ARRAY(uint32_t) point_list;

typedef struct {
    nav_allocator allocator; /* it is a pool */
    const shared_bake *bake;
    point_state *states; /* by point */
    point_list rings[RINGS];
    uint32_t ring; /* in spacings: the nearest that may hold a point */
    ARRAY(beacon_site) sites;
    ARRAY(beacon_label) flooded; /* beacon by beacon, with the point in place of the beacon */
} builder;

static void measure_steps(const builder *self)
{
    const nav_bake_point *points = self->bake->points.items;
    for (uint32_t i = 0; i < self->bake->points.count; i++) {
        self->states[i].distance = UNSEEN;
        for (int direction = 0; direction < NAV_BAKE_DIRECTIONS / 2; direction++) {
            uint32_t other = points[i].neighbours[direction];
            if (other == NAV_NO_POINT)
                continue;
            double length =
                nav_distance(points[i].position, points[other].position) / self->bake->spacing;
            self->states[i].steps[direction] = self->states[other].steps[bake_opposite(direction)] =
                (uint16_t)clamp(length * BEACON_STEP + 0.5, BEACON_STEP, LONGEST_STEP);
        }
    }
}

static void *peek(void *context, open_entry *best)
{
    builder *self = context;
    for (; self->ring <= BEACON_RANGE / BEACON_STEP; self->ring++) {
        point_list *ring = &self->rings[self->ring % RINGS];
        if (ring->count) {
            *best = (open_entry){self->ring, ring->items[ring->count - 1]};
            return ring;
        }
    }
    return NULL;
}

static void pop(void *ring)
{
    ((point_list *)ring)->count--;
}

static bool expand(void *context, open_entry entry)
{
    builder *self = context;
    const uint32_t point = entry.item;
    point_state *here = &self->states[point];
    const uint32_t *neighbours = self->bake->points.items[point].neighbours;
    if (here->closed)
        return true;
    here->closed = true;
    NAV_ASSERT(here->distance / BEACON_STEP == entry.priority);
    here->served |= here->distance <= BEACON_GAP;
    for (int direction = 0; direction < NAV_BAKE_DIRECTIONS; direction++) {
        uint32_t other = neighbours[direction];
        int distance = here->distance + here->steps[direction];
        if (other == NAV_NO_POINT || distance > BEACON_RANGE ||
            distance >= self->states[other].distance)
            continue;
        self->states[other].distance = (uint16_t)distance;
        self->states[other].way_back =
            (uint16_t)(here->way_back << DIRECTION_BITS | bake_opposite(direction));
        if (!ARRAY_PUSH(&self->allocator, &self->rings[distance / BEACON_STEP % RINGS], other))
            return false;
    }
    return ARRAY_PUSH(&self->allocator, &self->flooded,
                      ((beacon_label){point, here->way_back, here->distance}));
}

/* Dijkstra, as far as a beacon's range. */
static bool add_beacon(builder *self, uint32_t point)
{
    uint32_t first = self->flooded.count;
    self->states[point].distance = self->states[point].way_back = 0;
    self->ring = 0;
    bool room = ARRAY_PUSH(&self->allocator, &self->rings[0], point) &&
                best_first_flood((best_first){{peek, pop, self}, .expand = expand, self});
    for (uint32_t i = first; i < self->flooded.count; i++) {
        point_state *flooded = &self->states[self->flooded.items[i].beacon];
        flooded->distance = UNSEEN;
        flooded->closed = false;
    }
    nav_vec3 at = self->bake->points.items[point].position;
    return room && ARRAY_PUSH(&self->allocator, &self->sites, ((beacon_site){at.x, at.z, point}));
}

/* Sorts the floods by point, with a counting sort. Each begins at its beacon, at no distance. */
static beacon_map *file_labels(const builder *self, const nav_allocator *allocator)
{
    size_t point_count = self->bake->points.count,
           sites_size = self->sites.count * sizeof(beacon_site);
    beacon_map *map =
        memory_zeroed(allocator, sizeof *map + self->flooded.count * sizeof(beacon_label) +
                                     sites_size + (point_count + 1) * sizeof(uint32_t));
    if (!map)
        return NULL;
    beacon_label *labels = (beacon_label *)(map + 1);
    beacon_site *sites = (beacon_site *)(labels + self->flooded.count);
    uint32_t *firsts = (uint32_t *)(sites + self->sites.count);
    *map = (beacon_map){self->sites.count, sites, firsts, labels};
    memory_move(sites, self->sites.items, sites_size);
    for (uint32_t i = 0; i < self->flooded.count; i++)
        firsts[self->flooded.items[i].beacon]++;
    for (size_t i = 0; i < point_count; i++)
        firsts[i + 1] += firsts[i];
    for (uint32_t i = 0, begun = 0; i < self->flooded.count; i++) {
        beacon_label label = self->flooded.items[i];
        begun += label.distance == 0;
        labels[--firsts[label.beacon]] = (beacon_label){begun - 1, label.steps, label.distance};
    }
    return map;
}

const beacon_map *beacons_of(shared_bake *bake, const nav_allocator *allocator)
{
    if (bake->beacons)
        return bake->beacons;
    builder *self = pool_create(allocator, sizeof *self);
    if (!self)
        return NULL;
    self->bake = bake;
    self->states = memory_zeroed(&self->allocator, bake->points.count * sizeof(point_state));
    bool room = self->states != NULL;
    if (room)
        measure_steps(self);
    for (uint32_t i = 0; room && i < bake->points.count; i++)
        room = self->states[i].served || add_beacon(self, i);
    bake->beacons = room ? file_labels(self, &bake->pool) : NULL;
    pool_destroy(self);
    return bake->beacons;
}
