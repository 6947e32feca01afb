/* The stages by which a path becomes a route. All of them see the world as the model does. */
#ifndef NAV_ROUTE_ROUTE_H
#define NAV_ROUTE_ROUTE_H

#include "nav/graph/caution.h"
#include "nav/graph/graph.h"

typedef ARRAY(nav_move) move_list;

struct nav_route {
    nav_allocator allocator;
    move_list stages[NAV_STAGE_COUNT];
    ARRAY(uint32_t) origins; /* for each waypoint of the last stage, its index in the path */
};

/* What the stages work on. */
typedef struct {
    nav_route *route;
    const mover *who;
    const world_view *solids; /* to be kept clear of as well; may be NULL */
    nav_caution caution;
} route_job;

bool path_is_valid(nav_path path);

/* Runs the stages on the path that is in the first. Without `smooth` they leave it as it is. */
bool route_run_stages(const route_job *job, bool smooth);

/* The validator. Whether the body can go straight from `from` to `to` in place of the path's moves
 * after index `first` up to `last`, with nothing harder or dearer than those. If so, `shortcut` is
 * that move. */
bool shortcut_is_valid(const route_job *job, uint32_t first, uint32_t last, nav_vec3 from,
                       nav_vec3 to, nav_move *shortcut);

/* The validator's test of the way itself, in a surface world. */
bool surface_shortcut_is_valid(const route_job *job, nav_vec3 from, nav_vec3 to);

/* Whether a shortcut may take the place of the path's move at `index`. */
bool move_can_be_skipped(const route_job *job, uint32_t index);

/* Each fills in its stage, which has room for the whole path. */
void route_sparsen(const route_job *job);
void route_widen(const route_job *job);

/* On a grid, keeps the last stage off the corners of dear cells. False when memory runs out. */
bool route_bend(const route_job *job);

#endif
