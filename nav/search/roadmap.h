/* A small graph that is copied out for one body in a joint search, with its goals. It may have
 * places that are no nodes, such as where the body stands. */
#ifndef NAV_SEARCH_ROADMAP_H
#define NAV_SEARCH_ROADMAP_H

#include "nav/graph/graph.h"
#include "nav/graph/swept_box.h"

enum { ROADMAP_LIMIT = 30000 }; /* of places, so that 16 bits hold one */

typedef struct {
    graph_edge edge; /* its `to` is a place */
    uint32_t from;
    uint32_t next_into; /* the next road that ends at the same place, or NO_INDEX */
} road;

typedef struct {
    nav_stance stance;
    node_id node; /* at it or near it */
    nav_box box;
    uint32_t first_road, end_road; /* of those that leave it */
    uint32_t first_into;
    uint32_t onward; /* the next place toward a goal; itself at one; NO_INDEX if there is no way */
    uint32_t roads_left;
    uint32_t flood; /* the last of the joint search's that reached it */
} roadmap_place;

typedef enum {
    GOAL_NONE,  /* it may be left anywhere that it can get to a goal from */
    GOAL_STAY,  /* it must end at one */
    GOAL_VISIT, /* it need only have been at one */
    GOAL_LEAVE  /* the same, and from then on it is in nobody's way */
} roadmap_goal;

/* It begins zeroed, but for the first two. */
typedef struct {
    const nav_allocator *pool;
    const mover *who;
    ARRAY(roadmap_place) places; /* the body starts at the first */
    ARRAY(road) roads;
    index_table by_position;
    ARRAY(uint32_t) goals;
    roadmap_goal goal;
} roadmap;

/* NO_INDEX if there is none. */
uint32_t roadmap_find(const roadmap *map, nav_vec3 position);

/* Those that can fail are false when memory runs out. Add all the roads from one place in a row. */
bool roadmap_add_place(roadmap *map, nav_stance stance, node_id node);
bool roadmap_add_road(roadmap *map, uint32_t from, nav_move move, node_id node);

/* Once it has all its places. NO_INDEX is passed over. */
bool roadmap_add_goal(roadmap *map, uint32_t place);
bool roadmap_finish(roadmap *map, roadmap_goal goal);

leg roadmap_leg(const roadmap *map, const road *taken);

#endif
