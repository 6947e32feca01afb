#include "nav/graph/areas/beacons.h"

#include "nav/base/table.h"

/* A connection between two pieces. */
typedef struct {
    uint32_t points[2];
} crossing;

typedef struct {
    uint32_t beacons[2]; /* the earlier first */
    uint32_t next;       /* that has the same later beacon, or NO_INDEX */
    float length;
} border;

typedef struct {
    nav_allocator allocator; /* it is a pool */
    shared_bake *bake;
    beacon_map map; /* in the bake's memory */
    ARRAY(crossing) crossings;
    ARRAY(border) borders;
} builder;

/* Enough of its tile's place to tell that from the tiles around. */
static uint8_t tile_of(const shared_bake *bake, uint32_t point)
{
    const double shift = 0x1p40 + 0.5; /* so that the casts round to the nearest */
    nav_vec3 at = bake->points.items[point].position;
    uint64_t x = (uint64_t)(int64_t)(at.x / bake->spacing + shift);
    uint64_t z = (uint64_t)(int64_t)(at.z / bake->spacing + shift);
    if (ground_rate(bake, point) == 1)
        return (uint8_t)(x / TILE_SIDE % 4 * 4 + z / TILE_SIDE % 4);
    return (uint8_t)(x / COSTLY_TILE_SIDE % 4 * 4 + z / COSTLY_TILE_SIDE % 4);
}

/* Until they are numbered, a point's beacon is an earlier point of its piece, or for the first
 * itself. */
static uint32_t first_of_piece(uint32_t *earlier, uint32_t point)
{
    while (earlier[point] != point)
        point = earlier[point] = earlier[earlier[point]];
    return point;
}

static bool find_pieces(builder *self)
{
    const shared_bake *bake = self->bake;
    uint32_t *earlier = self->map.by_point;
    uint8_t *tiles = memory_zeroed(&self->allocator, bake->points.count);
    if (!tiles)
        return false;
    for (uint32_t i = 0; i < bake->points.count; i++) {
        uint32_t ours = earlier[i] = i;
        tiles[i] = tile_of(bake, i);
        for (int direction = 0; direction < NAV_BAKE_DIRECTIONS; direction++) {
            uint32_t other = bake->points.items[i].neighbours[direction];
            if (other >= i || earlier[other] == ours)
                continue;
            if (tiles[other] == tiles[i] && ground_rate(bake, other) == ground_rate(bake, i)) {
                uint32_t theirs = first_of_piece(earlier, other);
                uint32_t first = ours < theirs ? ours : theirs;
                earlier[ours] = earlier[theirs] = first;
                ours = first;
            } else if (!ARRAY_PUSH(&self->allocator, &self->crossings, ((crossing){{other, i}}))) {
                return false;
            }
        }
    }
    for (uint32_t i = 0; i < bake->points.count; i++)
        earlier[i] = earlier[i] == i ? self->map.count++ : earlier[earlier[i]];
    return true;
}

static bool place_beacons(builder *self)
{
    beacon_map *map = &self->map;
    uint32_t *sizes = memory_zeroed(&self->allocator, map->count * sizeof *sizes);
    map->beacons = memory_zeroed(&self->bake->pool, (map->count + 1) * sizeof *map->beacons);
    if (!sizes || !map->beacons)
        return false;
    for (uint32_t i = self->bake->points.count; i-- > 0;) {
        beacon *own = &map->beacons[map->by_point[i]];
        own->position = vec_add(own->position, self->bake->points.items[i].position);
        own->point = i;
        sizes[map->by_point[i]]++;
    }
    for (uint32_t i = 0; i < map->count; i++)
        map->beacons[i].position = vec_scale(map->beacons[i].position, 1.0 / sizes[i]);
    return true;
}

static float length_by_way_of(const builder *self, crossing over)
{
    const nav_bake_point *points = self->bake->points.items;
    nav_vec3 middle =
        vec_scale(vec_add(points[over.points[0]].position, points[over.points[1]].position), 0.5);
    double length = 0;
    for (int side = 0; side < 2; side++) {
        const beacon *own = &self->map.beacons[self->map.by_point[over.points[side]]];
        length += length_by_steps(own->position, middle) * ground_rate(self->bake, own->point);
    }
    return (float)length;
}

/* Each gets the length by its best crossing. */
static bool find_borders(builder *self)
{
    uint32_t *latest = memory_zeroed(&self->allocator, self->map.count * sizeof *latest);
    if (!latest)
        return false;
    memset(latest, UINT8_MAX, self->map.count * sizeof *latest);
    for (uint32_t i = 0; i < self->crossings.count; i++) {
        crossing over = self->crossings.items[i];
        uint32_t one = self->map.by_point[over.points[0]], two = self->map.by_point[over.points[1]];
        uint32_t earlier = one < two ? one : two, later = one < two ? two : one;
        border found = {{earlier, later}, latest[later], length_by_way_of(self, over)};
        uint32_t known = found.next;
        while (known != NO_INDEX && self->borders.items[known].beacons[0] != earlier)
            known = self->borders.items[known].next;
        if (known != NO_INDEX) {
            float *length = &self->borders.items[known].length;
            *length = found.length < *length ? found.length : *length;
            continue;
        }
        latest[later] = self->borders.count;
        if (!ARRAY_PUSH(&self->allocator, &self->borders, found))
            return false;
    }
    return true;
}

/* A hop each way over every border, by a counting sort. */
static bool file_hops(builder *self)
{
    beacon_map *map = &self->map;
    const uint32_t count = 2 * self->borders.count;
    map->hops = memory_zeroed(&self->bake->pool, count * sizeof *map->hops);
    if (!map->hops)
        return false;
    for (uint32_t i = 0; i < count; i++)
        map->beacons[self->borders.items[i / 2].beacons[i % 2]].first_hop++;
    for (uint32_t i = 0; i < map->count; i++)
        map->beacons[i + 1].first_hop += map->beacons[i].first_hop;
    for (uint32_t i = 0; i < count; i++) {
        const border *over = &self->borders.items[i / 2];
        map->hops[--map->beacons[over->beacons[i % 2]].first_hop] =
            (beacon_hop){over->beacons[1 - i % 2], over->length};
    }
    return true;
}

const beacon_map *beacons_of(shared_bake *bake)
{
    if (bake->beacons)
        return bake->beacons;
    builder *self = pool_create(&bake->pool, sizeof *self);
    if (!self)
        return NULL;
    self->bake = bake;
    self->map.by_point = memory_zeroed(&bake->pool, bake->points.count * sizeof(uint32_t));
    if (self->map.by_point && find_pieces(self) && place_beacons(self) && find_borders(self) &&
        file_hops(self))
        bake->beacons = memory_copy(&bake->pool, &self->map, sizeof self->map);
    if (!bake->beacons) {
        memory_free(&bake->pool, self->map.by_point);
        memory_free(&bake->pool, self->map.beacons);
        memory_free(&bake->pool, self->map.hops);
    }
    pool_destroy(self);
    return bake->beacons;
}
