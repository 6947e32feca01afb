/* The tries that the physics check's judge and its survey are both made of. */
#ifndef SIM_ORACLE_PHYSICS_H
#define SIM_ORACLE_PHYSICS_H

#include "sim/oracle/trial.h"

enum { OFFSET_COUNT = 5 }; /* of the ways to start at a stance; the first is its centre */

/* A move that the body failed at. */
typedef struct {
    verdict verdict;
    nav_stance from;
    nav_move move;
    bool works_alone; /* it fails only as a part of its route */
    bool is_settled;  /* no one move is to blame, and the verdict is final */
} move_failure;

/* Where the body really is when the model has it at `stance`. False if it cannot be there, which
 * is the fault of the moves that lead there. */
bool start_at(const trial *self, nav_stance stance, size_t offset, nav_vec3 *start);

/* Each sets `failure` if it is true. A route is walked by our follower, and a trip by whoever
 * steers for the model. */
bool move_fails(const trial *self, nav_stance from, nav_move move, size_t offset,
                move_failure *failure);
bool route_fails(const trial *self, nav_vec3 from, nav_vec3 to, move_failure *failure);
bool trip_fails(const trial *self, nav_vec3 from, nav_vec3 to, move_failure *failure);

static inline nav_box box_around(nav_vec3 centre, double level, double height)
{
    return (nav_box){{centre.x - level, centre.y - height, centre.z - level},
                     {centre.x + level, centre.y + height, centre.z + level}};
}

static inline bool has_moves(const trial *self)
{
    const nav_pathfinder *outside = nav_graph_pathfinder(self->model.graph);
    return !outside || outside->moves;
}

#endif
