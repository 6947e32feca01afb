/* Where a search may end: the stances from which a body is in reach of a target. */
#ifndef NAV_SEARCH_TARGETS_H
#define NAV_SEARCH_TARGETS_H

#include "nav/search/overlay.h"

typedef struct {
    nav_vec3 position;
    double reach; /* no stance that serves it is further off than this, on the level */
    bool between_stances;
    bool open;    /* it has not been struck off, and some stance may serve it */
    bool snapped; /* on surfaces, with no stance in reach: the one at `stand_in` serves it */
    nav_vec3 stand_in;
    nav_box ends; /* encloses the stances that serve it */
} search_target;

typedef struct {
    ARRAY(search_target) list;
    double distance;
    bool require_sight;
    double height; /* of whoever is to be seen there */
    nav_caution caution;
    const overlay *over; /* its solids bar the last walk to a target between stances */
    bool escape; /* there are then no targets, and any stance with room from threats serves */

    nav_box ends;      /* encloses those of all the open targets */
    node_list serving; /* the stances that serve them */
    bool all_listed;   /* in `serving`. Few algorithms need that, and a wide range makes it slow */
} target_set;

/* False when memory runs out. */
bool targets_set(target_set *targets, const nav_allocator *allocator, nav_graph *graph,
                 const nav_search_def *def, const overlay *over, double height);
bool targets_any_open(const target_set *targets);
bool targets_any_between_stances(const target_set *targets);

/* The first open target that the stance serves, or -1, and where the body then ends up. */
int32_t targets_match(const target_set *targets, const mover *who, nav_stance stance,
                      nav_vec3 *end);

/* Never more than the cost of getting from `position` to a stance that serves a target. */
nav_cost targets_estimate(const target_set *targets, const mover *who, nav_vec3 position);

/* Never more than the cost of getting from one place to the other. */
static inline nav_cost estimate_between(const mover *who, nav_vec3 from, nav_vec3 to)
{
    return (nav_cost)(least_level_cost(who, from, to) * who->least_multiplier);
}

static ALWAYS_INLINE nav_cost estimate_to_box(const mover *who, nav_vec3 position, nav_box box)
{
    return estimate_between(
        who, position,
        vec(clamp(position.x, box.min.x, box.max.x), 0, clamp(position.z, box.min.z, box.max.z)));
}

/* In a straight line, to the nearest of all. */
double targets_distance(const target_set *targets, nav_vec3 position);

/* Whether a body with its feet at `feet` can see one of `height` at `target`, or, if that is inside
 * a block, one of the block's exposed faces. */
bool sees_target(const world_view *view, const nav_body_def *def, nav_vec3 feet, nav_vec3 target,
                 double height);

#endif
