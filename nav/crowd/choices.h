/* The steps that an agent could take from its last stop, and where two can get past each other. */
#ifndef NAV_CROWD_CHOICES_H
#define NAV_CROWD_CHOICES_H

#include "nav/crowd/reservation.h"

typedef struct {
    nav_move move;
    stop end;
    nav_cost score; /* the least is tried first */
    bool unproven;  /* it is no edge of the graph */
} choice;

typedef ARRAY(choice) choice_list;

/* Zeroed, it is homeward. */
typedef struct {
    const member *pusher; /* if any: out of this one's way, and homeward if it can */
    stop pusher_at;
    swept_box way;    /* that the pusher would take */
    bool is_anywhere; /* by single edges, the shortest first */
} step_aim;

enum { NEIGHBOUR_LIMIT = 48 };

typedef struct {
    const member *who;
    nav_box standing;      /* at its last stop */
    const swept_box *wish; /* from there; NULL if it has none, or that does not count */
} neighbour;

/* A list that is being made. */
typedef struct {
    const member *self;
    step_aim aim;
    stop from;
    swept_box pushers_wish;
    uint32_t first; /* of its run in the crowd's stack */
    neighbour neighbours[NEIGHBOUR_LIMIT];
    uint32_t count;
} chooser;

/* Pushes its choices onto the crowd's stack, best first. */
void choices_list(const member *self, stop from, step_aim aim);

/* Parts of that. The choice leaves the agent `nearer` to its home. */
void choices_find_neighbours(chooser *list, double reach);
void choices_narrow(chooser *list, double reach); /* to those who stand within that */
void choices_offer(chooser *list, choice option, nav_cost nearer);

/* Whether the body can make the move, other agents aside. If not, `barrier` may say why. */
bool choice_is_open(const member *self, stop from, const choice *option, nav_hit *barrier);

/* ---- passing.c ---- */

/* Whether `other`, from a node, can get out of the way of an agent that goes home from its own
 * place, without passing it. */
bool can_get_clear(const member *other, node_id start, const member *self, stop self_at);

#endif
