/* The ground that an agent holds, and finding who holds any piece of ground. */
#ifndef NAV_CROWD_RESERVATION_H
#define NAV_CROWD_RESERVATION_H

#include "nav/crowd/priority.h"
#include "nav/graph/graph.h"
#include "nav/graph/swept_box.h"

/* A place to be at rest, and how it lies to the graph. */
typedef struct {
    nav_stance stance;
    node_id node; /* NO_NODE if there is none near */
    bool on_node;
} stop;

typedef struct {
    leg way;
    stop end;
    swept_box ground;
    uint64_t order; /* where two steps share ground, the lower crosses it first */
    priority rank;  /* of the agent for whose sake it is taken */
} step;

enum { STEP_LIMIT = NAV_RESERVATION_LIMIT };

typedef struct {
    /* Its next steps; or while it cruises, the next stretch of its route. */
    step steps[STEP_LIMIT];
    uint32_t count;
    nav_vec3 heading; /* where it means to go: a unit vector, or zero */
    nav_hit barrier;  /* what keeps it from reserving that */
    uint32_t holder;  /* that agent's index, if it is one who yields; or NO_INDEX */
} reservation_state;

/* Others find it by the ground that it held at its last reservation_publish. */
void reservation_add(member *self, step added);
void reservation_keep(member *self, uint32_t count); /* that many, from the first */
void reservation_drop_first(member *self);
void reservation_publish(const member *self);

void reservation_set_heading(member *self, nav_vec3 travel);
void reservation_set_barrier(member *self, nav_hit barrier);
void reservation_set_holder(member *self, const member *holder); /* NULL clears the barrier too */

/* The part of a reserved step that is still ahead of it. */
swept_box reservation_ahead(const member *self, uint32_t index);
bool reservation_meets(const member *self, swept_box ground);

/* The first member near `ground`, other than `except`, for which `test` is true; or NULL. */
typedef bool member_test(const member *other, swept_box ground);
member *find_member(nav_crowd *crowd, const member *except, swept_box ground, member_test *test);

#endif
