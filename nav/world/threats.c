#include "nav/world/world.h"

#define MARK_SPACING 0.25 /* of the radius: the trail then has no notch deeper than 1% of it */

enum { CUT_LIMIT = 8 }; /* two ends, and two faces on each of three axes */

nav_threat_def nav_threat_defaults(void)
{
    return (nav_threat_def){
        .size = sizeof(nav_threat_def), .radius = 1, .against = NAV_AGAINST_BOTH};
}

typedef struct {
    uint32_t first, count;
} band_run;

static inline band_run bands_between(double low, double high)
{
    uint32_t first = (uint32_t)floor_int(low / THREAT_BAND_WIDTH);
    uint32_t count = (uint32_t)floor_int(high / THREAT_BAND_WIDTH) - first + 1;
    return (band_run){first, count < THREAT_BANDS ? count : THREAT_BANDS};
}

static void toggle_bands(uint64_t *bands, double centre, double radius, uint64_t bit)
{
    band_run run = bands_between(centre - radius, centre + radius);
    for (uint32_t i = 0; i < run.count; i++)
        bands[(run.first + i) % THREAT_BANDS] ^= bit;
}

static uint64_t zones_in_bands(const uint64_t *bands, band_run run)
{
    uint64_t zones = 0;
    for (uint32_t i = 0; i < run.count; i++)
        zones |= bands[(run.first + i) % THREAT_BANDS];
    return zones;
}

static threat_zone *zone_at(const zone_set *zones, uint32_t index)
{
    NAV_ASSERT(index / ZONES_PER_BANK < zones->banks.count);
    return &zones->banks.items[index / ZONES_PER_BANK].zones[index % ZONES_PER_BANK];
}

/* Puts the zone in the set, or takes it out. */
static void toggle_zone(threat_map *map, zone_set *zones, uint32_t index)
{
    zone_bank *bank = &zones->banks.items[index / ZONES_PER_BANK];
    const nav_threat_def *def = &zone_at(zones, index)->def;
    uint64_t bit = UINT64_C(1) << index % ZONES_PER_BANK;
    toggle_bands(bank->by_x, def->position.x, def->radius, bit);
    toggle_bands(bank->by_z, def->position.z, def->radius, bit);
    bank->used ^= bit;
    zones->count = bank->used & bit ? zones->count + 1 : zones->count - 1;
    zone_at(zones, index)->changed_at = ++map->revision;
}

static nav_error find_free_zone(nav_world *world, zone_set *zones, uint32_t *index)
{
    uint32_t bank = 0;
    while (bank < zones->banks.count && zones->banks.items[bank].used == UINT64_MAX)
        bank++;
    if (bank == NAV_THREAT_LIMIT / ZONES_PER_BANK)
        return NAV_ERROR_LIMIT;
    if (bank == zones->banks.count && !ARRAY_PUSH(&world->pool, &zones->banks, (zone_bank){0}))
        return NAV_ERROR_MEMORY;
    *index = bank * ZONES_PER_BANK + (uint32_t)__builtin_ctzll(~zones->banks.items[bank].used);
    return NAV_OK;
}

static nav_error leave_mark(nav_world *world, const threat_zone *threat, nav_vec3 position)
{
    threat_map *map = &world->threats;
    if (threat->def.memory == 0)
        return NAV_OK;
    uint32_t index;
    nav_error error = find_free_zone(world, &map->remembered, &index);
    if (error != NAV_OK)
        return error;
    threat_zone *mark = zone_at(&map->remembered, index);
    *mark = (threat_zone){threat->def, .made_at = map->clock};
    mark->def.position = position;
    toggle_zone(map, &map->remembered, index);
    return NAV_OK;
}

/* For a threat that vanishes from where it is. */
static nav_error end_trail(nav_world *world, const threat_zone *threat)
{
    nav_error error = leave_mark(world, threat, threat->anchor);
    if (error == NAV_OK && nav_distance(threat->anchor, threat->def.position) > 0)
        error = leave_mark(world, threat, threat->def.position);
    return error;
}

nav_error nav_threat_add(nav_world *world, const nav_threat_def *def, nav_threat *threat)
{
    if (def->size != sizeof *def || !vec_in_world(def->position) ||
        !in_range(def->radius, 1e-3, NAV_COORDINATE_LIMIT) ||
        !in_range(def->memory, 0, NAV_THREAT_MEMORY_LIMIT) ||
        !in_range(def->against, NAV_AGAINST_GROUND, NAV_AGAINST_BOTH))
        return NAV_ERROR_ARGUMENT;
    threat_map *map = &world->threats;
    uint32_t index;
    nav_error error = find_free_zone(world, &map->active, &index);
    if (error != NAV_OK)
        return error;
    threat_zone *zone = zone_at(&map->active, index);
    *zone = (threat_zone){*def, def->position, .generation = zone->generation + 1};
    toggle_zone(map, &map->active, index);
    *threat = (nav_threat){index, zone->generation};
    return NAV_OK;
}

static threat_zone *find_threat(const nav_world *world, nav_threat threat)
{
    const zone_set *active = &world->threats.active;
    if (threat.generation % 2 == 0 || threat.index / ZONES_PER_BANK >= active->banks.count)
        return NULL;
    threat_zone *zone = zone_at(active, threat.index);
    return zone->generation == threat.generation ? zone : NULL;
}

nav_error nav_threat_move(nav_world *world, nav_threat threat, nav_vec3 position)
{
    threat_zone *zone = find_threat(world, threat);
    if (!zone)
        return NAV_ERROR_STALE;
    if (!vec_in_world(position))
        return NAV_ERROR_ARGUMENT;
    double step = nav_distance(zone->def.position, position);
    if (step == 0)
        return NAV_OK;
    nav_error error = NAV_OK;
    double spacing = MARK_SPACING * zone->def.radius;
    if (step > spacing || nav_distance(zone->anchor, position) > spacing) {
        error = step > spacing ? end_trail(world, zone) : leave_mark(world, zone, zone->anchor);
        zone->anchor = position;
    }
    toggle_zone(&world->threats, &world->threats.active, threat.index);
    zone->def.position = position;
    toggle_zone(&world->threats, &world->threats.active, threat.index);
    return error;
}

nav_error nav_threat_remove(nav_world *world, nav_threat threat)
{
    threat_zone *zone = find_threat(world, threat);
    if (!zone)
        return NAV_ERROR_STALE;
    zone->generation++;
    toggle_zone(&world->threats, &world->threats.active, threat.index);
    return end_trail(world, zone);
}

nav_error nav_threats_age(nav_world *world, double seconds)
{
    if (!in_range(seconds, 0, NAV_THREAT_MEMORY_LIMIT))
        return NAV_ERROR_ARGUMENT;
    threat_map *map = &world->threats;
    map->clock += seconds;
    map->revision += map->remembered.count > 0;
    for (uint32_t bank = 0; bank < map->remembered.banks.count; bank++) {
        for (uint64_t left = map->remembered.banks.items[bank].used; left; left &= left - 1) {
            uint32_t index = bank * ZONES_PER_BANK + (uint32_t)__builtin_ctzll(left);
            if (mark_strength(map, zone_at(&map->remembered, index)) <= 0)
                toggle_zone(map, &map->remembered, index);
        }
    }
    if (!map->remembered.count)
        map->clock = 0; /* so that the rounding of a mark's age owes nothing to an earlier run */
    return NAV_OK;
}

uint32_t nav_world_threats(const nav_world *world, nav_threat_def *threats, uint32_t capacity)
{
    const zone_set *active = &world->threats.active;
    uint32_t count = 0;
    for (uint32_t i = 0; i < active->banks.count; i++) {
        const zone_bank *bank = &active->banks.items[i];
        for (uint64_t left = bank->used; left; left &= left - 1, count++) {
            if (count < capacity)
                threats[count] = bank->zones[__builtin_ctzll(left)].def;
        }
    }
    return count;
}

/* From the nearest point of the box to `point`. */
static nav_vec3 offset_from_box(nav_box box, nav_vec3 point)
{
    return vec_sub(point,
                   vec(clamp(point.x, box.min.x, box.max.x), clamp(point.y, box.min.y, box.max.y),
                       clamp(point.z, box.min.z, box.max.z)));
}

/* The ends of the travel, and the fractions of it at which a face passes `point`, in order. */
static int cut_travel(nav_box box, nav_vec3 travel, nav_vec3 point, double cuts[CUT_LIMIT])
{
    int count = 1;
    cuts[0] = 0;
    for (int face = 0; face < 6; face++) {
        axis along = (axis)(face / 2);
        double speed = *vec_part(&travel, along);
        double gap = *vec_part(&point, along) - *vec_part(face % 2 ? &box.max : &box.min, along);
        if (speed == 0 || !in_range(gap / speed, 0, 1))
            continue;
        int at = count++;
        for (; at > 1 && cuts[at - 1] > gap / speed; at--)
            cuts[at] = cuts[at - 1];
        cuts[at] = gap / speed;
    }
    cuts[count] = 1;
    return count + 1;
}

/* Between two cuts the offset from the box changes along a straight line. */
static bool sweep_meets(nav_box box, nav_vec3 travel, const nav_threat_def *def)
{
    double reach = def->radius - CONTACT;
    nav_vec3 start = offset_from_box(box_stretch(box, travel), def->position);
    if (vec_dot(start, start) >= reach * reach)
        return false;
    start = offset_from_box(box, def->position);
    if (vec_dot(start, start) < reach * reach)
        return true;
    double cuts[CUT_LIMIT];
    int count = cut_travel(box, travel, def->position, cuts);
    for (int i = 1; i < count; i++) {
        nav_vec3 end = offset_from_box(box_shift(box, vec_scale(travel, cuts[i])), def->position);
        nav_vec3 change = vec_sub(end, start);
        double share =
            clamp(-vec_dot(start, change) / greater(vec_dot(change, change), 1e-30), 0, 1);
        nav_vec3 nearest = vec_advance(start, change, share);
        if (vec_dot(nearest, nearest) < reach * reach)
            return true;
        start = end;
    }
    return false;
}

bool zones_visit(const zone_set *zones, uint32_t against, nav_box box, nav_vec3 travel,
                 zone_visitor *visit, void *context)
{
    NAV_ASSERT(against == NAV_AGAINST_GROUND || against == NAV_AGAINST_AIR);
    if (!zones->count)
        return true;
    nav_box region = box_stretch(box, travel);
    band_run along_x = bands_between(region.min.x, region.max.x);
    band_run along_z = bands_between(region.min.z, region.max.z);
    for (uint32_t i = 0; i < zones->banks.count; i++) {
        const zone_bank *bank = &zones->banks.items[i];
        uint64_t near = zones_in_bands(bank->by_x, along_x) & zones_in_bands(bank->by_z, along_z);
        for (; near; near &= near - 1) {
            const threat_zone *zone = &bank->zones[__builtin_ctzll(near)];
            if (zone->def.against & against && sweep_meets(box, travel, &zone->def) &&
                !visit(context, zone))
                return false;
        }
    }
    return true;
}
