/* A world's solids: the obstacles and bodies, which are boxes that come, move and go. */
#ifndef NAV_WORLD_SOLIDS_H
#define NAV_WORLD_SOLIDS_H

#include "nav/world/box_index.h"
#include "nav/world/shape.h"

enum { KEPT_SHAPE_LIMIT = 24 };

/* A cache that a body on surfaces keeps from one step to the next. No result depends on it. */
typedef struct {
    uint64_t revision; /* of the world */
    uint32_t layers;
    bool is_at_rest; /* the terrain holds up `rested` */
    nav_box rested;
    nav_vec3 gathered_at;
    nav_box region;
    uint32_t count;
    const convex_shape *shapes[KEPT_SHAPE_LIMIT]; /* those that meet `region` */
} ground_memory;

typedef struct {
    nav_box box;
    nav_solid_kind kind;
    uint32_t tag;
    uint32_t generation; /* odd while the slot is in use */
    bool yields;         /* a body whose agent makes way for others */
    ground_memory ground;
} solid_slot;

/* Where the solids are. Their ids here are the indices of their handles. */
typedef struct {
    box_index bodies, obstacles;
    box_index registered;    /* the obstacles that have a slot, and so are known to navigation */
    ARRAY(uint32_t) waiting; /* the other obstacles, oldest first */
    uint32_t slot_limit;     /* 0 is none */
    uint64_t revision;       /* grows with each change to `registered` */
    uint32_t first_free;     /* no handle with a lower index is free */
} solid_map;

#endif
