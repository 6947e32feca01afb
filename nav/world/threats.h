/* The threats in a world, and the fading marks that they leave behind. Each is a zone: a sphere. */
#ifndef NAV_WORLD_THREATS_H
#define NAV_WORLD_THREATS_H

#include "nav/base/geometry.h"
#include "nav/base/memory.h"

/* A threat or a mark. */
typedef struct {
    nav_threat_def def;
    nav_vec3 anchor;     /* a threat: where its next mark will be */
    double made_at;      /* a mark: by the map's clock */
    uint64_t changed_at; /* the map's revision when it came or last moved */
    uint32_t generation; /* a threat: odd while the slot is in use. A mark: 0 */
} threat_zone;

enum { ZONES_PER_BANK = 64, THREAT_BANDS = 256, THREAT_BAND_WIDTH = 4 };

/* Each level axis is cut into bands, which wrap round, and a band has a bit for each zone that
 * reaches into it. The zones near a place are those in both of its bands. */
typedef struct {
    uint64_t used;
    uint64_t by_x[THREAT_BANDS], by_z[THREAT_BANDS];
    threat_zone zones[ZONES_PER_BANK];
} zone_bank;

typedef struct {
    ARRAY(zone_bank) banks;
    uint32_t count;
} zone_set;

/* Empty when zeroed. */
typedef struct {
    zone_set active, remembered;
    double clock;
    uint64_t revision; /* grows whenever a zone comes, moves, fades or goes */
} threat_map;

/* Calls `visit` with each zone that meets the box anywhere along `travel`, in a fixed order. False
 * as soon as `visit` is. `against` is the one nav_threat_reach bit that applies to the box. */
typedef bool zone_visitor(void *context, const threat_zone *zone);
bool zones_visit(const zone_set *zones, uint32_t against, nav_box box, nav_vec3 travel,
                 zone_visitor *visit, void *context);

/* From 1 when it is made, down to 0. */
static inline double mark_strength(const threat_map *map, const threat_zone *mark)
{
    NAV_ASSERT(mark->def.memory > 0);
    return 1 - (map->clock - mark->made_at) / mark->def.memory;
}

#endif
