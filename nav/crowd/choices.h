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

typedef enum {
    AIM_HOME,
    AIM_CLEAR_OF, /* out of the other's way, and homeward if it can */
    AIM_BACK_FROM,
    AIM_UP_TO
} aim_kind;

typedef struct {
    aim_kind kind;
    const member *other;
    stop other_at;
} step_aim;

/* Pushes its choices onto the crowd's stack, best first. */
void choices_list(const member *self, step_aim aim);

/* Whether the body can make the move, other agents aside. If not, `barrier` may say why. */
bool choice_is_open(const member *self, const choice *option, nav_hit *barrier);

/* ---- passing.c ---- */

/* Whether `other`, from where it is, can get out of the way of an agent that goes home from its own
 * place, without passing it. */
bool can_get_clear(const member *other, stop other_at, const member *self, stop self_at);

/* Whether there is room for the two to pass, somewhere behind the first. */
bool has_room_behind(const member *self, const member *other);

#endif
