/* An agent that a script directs, as scripted*.c share it. A `user` is one of these: the functions
 * that take one are those of its script_host. */
#ifndef SIM_RUN_SCRIPTED_H
#define SIM_RUN_SCRIPTED_H

#include "sim/run/state.h"
#include "sim/script/script.h"

/* Only scripted_trip.c changes it. */
typedef struct {
    script_trip seen; /* by the script */
    script_goal wish; /* it owns the targets */
    LIST(nav_cell) avoided;
    LIST(nav_move) planned; /* the path of the last script_plan */
} scripted_trip;

struct scripted {
    run *run;
    agent *agent;
    script *script; /* NULL once it is over */
    scripted_trip trip;
};

/* ---- scripted_trip.c ---- */

void scripted_go(void *user, const script_goal *wish);
void scripted_stop(void *user, nav_status status);
script_plan scripted_plan(void *user, const scenario_goal *goal, uint64_t work);
void scripted_avoid(void *user, nav_cell cell, bool avoided);

bool scripted_is_on_trip(const scripted *self);

/* Call it once the body has stepped. */
void scripted_update_trip(scripted *self);
void scripted_trip_free(scripted_trip *self);

/* ---- scripted_attack.c ---- */

script_actor scripted_observe(void *user, size_t actor);
blow_outcome scripted_strike(void *user, size_t actor, double damage, bool is_shot);

#endif
