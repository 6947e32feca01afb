/* A world's platforms, and their timetables. */
#ifndef NAV_WORLD_PLATFORMS_H
#define NAV_WORLD_PLATFORMS_H

#include "nav/base/memory.h"
#include "nav/world/shape.h"

/* One that has been removed has no stops, and a deck that meets nothing. Moves name a platform by
 * its index, so the others stay where they are. */
typedef struct {
    convex_shape deck; /* its box as it now is, as ground */
    uint32_t solid;    /* the index of its handle */
    ARRAY(nav_stop) stops;
    double lap;
    uint32_t passed; /* the stops that it has left for good, if it has no lap */
} platform;

static inline convex_shape platform_deck(nav_box box)
{
    return (convex_shape){box, vec(0, 1, 0), .grade = FACE_WALKABLE};
}

/* The middle of its top. */
static inline nav_vec3 deck_centre(nav_box box)
{
    return vec_at_height(vec_scale(vec_add(box.min, box.max), 0.5), box.max.y);
}

/* NULL for a solid that is no platform. */
platform *platform_of_solid(const nav_world *world, uint32_t solid);

/* These two do nothing for such a solid. */
void platform_note_move(nav_world *world, uint32_t solid, nav_box box);
void platform_note_removal(nav_world *world, uint32_t solid);

/* The stop whose top is nearest to a place. Of several, the one with the longest pause. */
uint32_t platform_stop_near(const platform *which, nav_vec3 place);

/* The stop that comes next. The count of stops, after the last of one that makes no laps. */
static inline uint32_t platform_next_stop(const platform *which, uint32_t stop)
{
    return stop + 1 == which->stops.count && which->lap > 0 ? 0 : stop + 1;
}

/* From its arrival at one stop to its next at another. INFINITY if there is none. */
double platform_time_between(const platform *which, uint32_t from, uint32_t to);

#endif
