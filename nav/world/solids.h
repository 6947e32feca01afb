/* A world's obstacles and bodies. */
#ifndef NAV_WORLD_SOLIDS_H
#define NAV_WORLD_SOLIDS_H

#include "nav/world/box_index.h"

typedef struct {
    nav_box box;
    nav_solid_kind kind;
    uint32_t tag;
    uint32_t generation; /* odd while the slot is in use */
    bool yields;         /* a body whose agent makes way for others */
} solid_slot;

/* Where the solids are. Their ids here are the indices of their handles. */
typedef struct {
    box_index bodies, obstacles;
    box_index registered;     /* the obstacles that have a slot, and so are known to navigation */
    ARRAY(uint32_t) unplaced; /* the other obstacles, oldest first */
    uint32_t slot_limit;      /* 0 is none */
    uint64_t revision;        /* grows with each change to `registered` */
    uint32_t first_free;      /* no handle with a lower index is free */
} solid_map;

void solid_map_release(solid_map *map, const nav_allocator *allocator);

#endif
