/* Where a search may end: the stances from which a body is in reach of a target. */
#ifndef NAV_SEARCH_TARGETS_H
#define NAV_SEARCH_TARGETS_H

#include "nav/search/overlay.h"

/* Whoever is to be seen at a target. */
typedef struct {
    double height; /* when it stands */
    nav_pose pose; /* NAV_POSE_COUNT for the tallest that fits there */
} figure;

typedef struct {
    nav_vec3 position;
    double reach;         /* no stance that serves it is further off than this, on the level */
    bool between_stances; /* no stance is in reach, so a short walk from one must finish the way */
    bool open;            /* it has not been rejected, and some stance may serve it */
    bool is_rejected;
    bool snapped; /* no stance is in reach, and the one at `stand_in` serves it */
    nav_vec3 stand_in;
    nav_box ends; /* encloses the stances that serve it */
} search_target;

typedef struct {
    const nav_allocator *allocator;
    nav_graph *graph;
    const nav_search_def *def; /* with `escape`, any stance with room from threats serves */
    const overlay *over;       /* its solids bar the last walk to a target between stances */
    figure seen;

    ARRAY(search_target) list;
    uint32_t open_count, rejected_count;
    nav_box ends;      /* encloses those of all the open targets */
    node_list serving; /* the stances that serve them */
    bool all_listed;   /* in `serving`. Few algorithms need that, and a wide range makes it slow */
    bool any_between_stances;
} target_set;

/* Lists `def`'s targets, which are at `positions`. False when memory runs out. */
bool targets_set(target_set *targets, nav_graph *graph, const nav_vec3 *positions, figure seen);

/* Whether the stance serves the target, and where the body then ends up. */
bool targets_serves(const target_set *targets, nav_stance stance, const search_target *target,
                    nav_vec3 *end);

/* The same, for the first open target that it serves. Returns its index, or -1. */
int32_t targets_match(const target_set *targets, nav_stance stance, nav_vec3 *end);

/* The same, for any that is not rejected, in a graph whose world is not quite the search's own. */
int32_t targets_match_in(const target_set *targets, nav_graph *graph, nav_stance stance,
                         nav_vec3 *end);

/* In a straight line, to the nearest that is not rejected. */
double targets_distance(const target_set *targets, nav_vec3 position);

/* Never more than the cost of getting from `position` to a stance that serves a target. */
nav_cost targets_estimate(const target_set *targets, nav_vec3 position);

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

static inline figure figure_like(const nav_body_def *def)
{
    return (figure){def->height, NAV_POSE_COUNT};
}

/* With its feet at `target`. It is taken to be as wide as the `viewer`. */
nav_vec3 figure_eye(const world_view *view, const nav_body_def *viewer, figure seen,
                    nav_vec3 target);

/* Whether `eye` can see `other_eye`, or, if `target` is inside a solid cell, one of the cell's
 * exposed faces. */
bool sees_target(const world_view *view, nav_vec3 eye, nav_vec3 target, nav_vec3 other_eye);

#endif
