/* A search over the joint places of a few bodies, for a way to get them all to their goals.
 *
 * A move takes one body as far as it likes while the others stand. As in Okumura's LaCAM, a state
 * gives up its successors a few at a time, the most promising first, and stays open until it has no
 * more. So the search is mostly greedy, and yet complete. */
#ifndef NAV_SEARCH_JOINT_H
#define NAV_SEARCH_JOINT_H

#include "nav/base/heap.h"
#include "nav/search/roadmap.h"

enum { JOINT_LIMIT = 8 };

typedef struct {
    uint16_t at[JOINT_LIMIT];
    uint32_t visited; /* a bit for each body that has been at a goal, if that is enough */
} configuration;

typedef struct {
    configuration where;
    uint32_t parent, mover;
    uint32_t first_road, end_road; /* in `trail`: the mover's way here, last road first */
    uint32_t moves, ticks;         /* so far */
    uint32_t estimate, tries;
    bool is_open;
} joint_state;

typedef struct {
    uint32_t road, parent, ticks;
} flood_entry;

typedef struct {
    uint32_t body; /* the index of its map */
    leg way;
    node_id end;
    swept_box ground;
    bool is_given; /* for the caller */
} joint_step;

/* It begins zeroed, but for the first four. */
typedef struct {
    const nav_allocator *pool; /* which owns all its memory */
    roadmap maps[JOINT_LIMIT];
    uint32_t count;
    nav_random random;
    ARRAY(joint_step) plan; /* once it has found one: in an order that does for one at a time */

    /* Private: */
    ARRAY(joint_state) states;
    ARRAY(uint32_t) trail;
    index_table seen, queued_by_estimate;
    min_heap open[2]; /* by estimate and by distance, which take turns */
    uint32_t turn;

    /* The flood over where one body can go from one state, and the best end that it has found. */
    uint32_t from, mover, floods, next, best;
    uint64_t best_score;
    bool has_more;
    ARRAY(flood_entry) flood;
} joint_search;

/* One unit of work. NAV_SEARCH_OUT_OF_WORK if memory runs out. */
nav_search_status joint_advance(joint_search *search);

#endif
