/* What threats add to the cost of a move, or whether they forbid it, under a nav_caution. They are
 * never built into a graph. */
#ifndef NAV_GRAPH_CAUTION_H
#define NAV_GRAPH_CAUTION_H

#include "nav/motor/motor.h"

enum { TOLL_FORBIDDEN = -1 };

bool caution_is_valid(const nav_caution *caution);

static inline bool same_caution(const nav_caution *a, const nav_caution *b)
{
    return a->active == b->active && a->remembered == b->remembered && a->cost == b->cost;
}

/* Whether the world now holds any threat or mark that the caution minds, or forbids. */
bool caution_applies(const nav_caution *caution, const nav_world *world);
bool caution_forbids_any(const nav_caution *caution, const nav_world *world);

/* The first forbidden threat or mark that the box meets along `travel`, as NAV_HIT_THREAT; and
 * whether there is one. */
nav_hit caution_barrier(const nav_caution *caution, const mover *who, nav_box box, nav_vec3 travel);
bool caution_bars(const nav_caution *caution, const mover *who, nav_box box, nav_vec3 travel);

/* The first that the body meets as it really goes on a leg, where that is not a straight line: over
 * an arc, in a run-up or downstream. */
nav_hit caution_flight_barrier(const nav_caution *caution, const mover *who, const leg *made);

/* Calls `visit` with each forbidden threat or mark that the box meets. */
void caution_visit_barriers(const nav_caution *caution, const mover *who, nav_box box,
                            zone_visitor *visit, void *context);

/* Whether the box meets a threat that the caution minds, or a mark that it forbids, which has come
 * or moved since the threat map's `revision`. */
bool caution_meets_change(const nav_caution *caution, const mover *who, nav_box box,
                          nav_vec3 travel, uint64_t revision);

/* The same caution, but with a high cost in place of forbidden ground. */
nav_caution caution_relaxed(nav_caution caution);

/* Whether the straight line between two places is clear of forbidden ground by a small margin. */
bool caution_leaves_room(const nav_caution *caution, const mover *who, nav_vec3 from, nav_vec3 to);

/* As caution_barrier; but a body with momentum weaves, so one that has that margin must keep it. */
nav_hit caution_barrier_with_room(const nav_caution *caution, const mover *who, nav_box box,
                                  nav_vec3 travel);

/* What a move costs on top of its own cost, or TOLL_FORBIDDEN. With `from` equal to `to`, it tells
 * whether the body may stand there. */
nav_cost caution_toll(const nav_caution *caution, const mover *who, nav_vec3 from, nav_vec3 to);

static inline bool caution_forbids(const nav_caution *caution, const mover *who, nav_vec3 from,
                                   nav_vec3 to)
{
    return caution_bars(caution, who, stance_box(who, from), vec_sub(to, from));
}

#endif
