/* A bake's points while more are being added between its samples. The new ones are numbered after
 * the old until they are merged. */
#ifndef NAV_GRAPH_SURFACES_POINT_SET_H
#define NAV_GRAPH_SURFACES_POINT_SET_H

#include "nav/world/bake_points.h"

typedef struct {
    nav_bake_point point;
    uint32_t next;   /* in the same cell, or NO_INDEX */
    uint32_t number; /* as it was given out */
} added_point;

/* All but the first two start as zero. The bake must have its rows. */
typedef struct {
    const nav_allocator *pool;
    shared_bake *bake;
    ARRAY(added_point) added;
    index_table cells; /* by each, the last that was added to it */
} point_set;

static inline uint32_t point_set_count(const point_set *set)
{
    return set->bake->points.count + set->added.count;
}

/* Valid until the next is added. */
static inline nav_bake_point *point_set_at(const point_set *set, uint32_t number)
{
    uint32_t old = set->bake->points.count;
    return number < old ? &set->bake->points.items[number] : &set->added.items[number - old].point;
}

/* Whether it has a direction with no connection. */
static inline bool point_has_room(const nav_bake_point *point)
{
    int free_count = 0;
    for (int direction = 0; direction < NAV_BAKE_DIRECTIONS; direction++)
        free_count += point->neighbours[direction] == NAV_NO_POINT;
    return free_count > 0;
}

enum { POINT_LIST_LIMIT = 16 };

typedef struct {
    uint32_t count;
    uint32_t points[POINT_LIST_LIMIT]; /* nearest first */
} point_list;

/* Those within PASSAGE_REACH of a place, and no further above or below than that and `lift`. */
void point_set_find(const point_set *set, nav_vec3 place, double lift, point_list *found);

/* Returns its number, which is that of any point that is there already; or NAV_NO_POINT when memory
 * runs out. */
uint32_t point_set_add(point_set *set, nav_vec3 position);

/* By the direction nearest to the true one that both have free, if there is any. */
void point_set_connect(const point_set *set, uint32_t from, uint32_t to);

/* Puts all in the bake, in order. False when memory runs out. */
bool point_set_merge(point_set *set);

#endif
