/* The stages by which a path becomes a route. All of them see the world as the model does. */
#ifndef NAV_ROUTE_ROUTE_H
#define NAV_ROUTE_ROUTE_H

#include "nav/graph/caution.h"
#include "nav/graph/graph.h"
#include "nav/graph/limits.h"

/* A move that is no action, in under half the room. */
typedef struct {
    nav_vec3 position;
    uint32_t cost;
    uint16_t style;
    uint8_t kind, mode;
} packed_move;

struct nav_route {
    nav_allocator allocator; /* it is a pool */
    move_list stages[NAV_STAGE_COUNT];
    ARRAY(packed_move) packed; /* if it is not empty, it stands in for the first stage */
    ARRAY(uint32_t) origins;   /* for each waypoint of the last stage, its index in the path */
    uint64_t obstacles_met;    /* the tag_bit of each that barred the search for the path */
    bool has_actions;
};

/* What the stages work on. */
typedef struct {
    nav_route *route;
    const nav_graph *graph;
    const world_view *solids; /* to be kept clear of as well; may be NULL */
    nav_caution caution;
    route_limits limits;
} route_context;

/* What an agent follows. */
static inline nav_path route_waypoints(const nav_route *route)
{
    return (nav_path){route->stages[NAV_STAGE_WIDENED].items,
                      route->stages[NAV_STAGE_WIDENED].count};
}

/* The first stage, whether it is packed or not. */
static inline uint32_t route_path_count(const nav_route *route)
{
    return route->packed.count ? route->packed.count : route->stages[NAV_STAGE_PATH].count;
}

static inline nav_move route_path_move(const nav_route *route, uint32_t index)
{
    NAV_ASSERT(index < route_path_count(route));
    if (!route->packed.count)
        return route->stages[NAV_STAGE_PATH].items[index];
    packed_move move = route->packed.items[index];
    return (nav_move){{move.position, (nav_mode)move.mode},
                      (nav_move_kind)move.kind,
                      move.style,
                      .cost = move.cost};
}

/* Paths are most of a crowd's memory, and seldom read whole. This packs one if that loses nothing,
 * until nav_route_stage is asked for it. False when memory runs out. */
bool route_pack(nav_route *route);

bool path_is_valid(nav_path path);

/* Makes every stage a copy of the path, which may be the first stage itself. These two are false
 * when memory runs out. */
bool route_set_path(nav_route *route, nav_path path);

/* The same, but it runs the later stages, as far as the model smooths at all. */
bool route_smooth(const route_context *context, nav_path path);

/* The index of the first action after the move at `after`, or the path's count. */
uint32_t path_next_action(nav_path path, uint32_t after);

/* Makes a route of the whole one's waypoints from `first` up to the next action. The section must
 * have been given the whole one's path, and so have room. */
void route_copy_section(nav_route *section, const nav_route *whole, uint32_t first);

/* Makes `fine` the same route with a stance every `spacing` along its walks, for a path that has
 * only its corners. False when memory runs out. */
bool route_subdivide(nav_route *fine, const nav_route *route, const mover *who, double spacing);

/* The validator. Whether the body can go straight from `from` to `to` in place of the path's moves
 * after index `first` up to `last`, with nothing harder or dearer than those. If so, `shortcut` is
 * that move. */
bool shortcut_is_valid(const route_context *context, uint32_t first, uint32_t last, nav_vec3 from,
                       nav_vec3 to, nav_move *shortcut);

/* Whether a shortcut may take the place of the path's move at `index`. */
bool move_can_be_skipped(const route_context *context, uint32_t index);

/* The parts of route_smooth, which are false when memory runs out. The first makes a stage a copy
 * of the one before, and the last keeps the route off the corners of dear cells. */
bool route_repeat_stage(nav_route *route, nav_stage stage);
bool route_sparsen(const route_context *context);
bool route_widen(const route_context *context);
bool route_bend(const route_context *context);

#endif
