/* What was done with the keys on a move, and whether that is why the body failed at it. */
#ifndef SIM_ORACLE_KEY_LOG_H
#define SIM_ORACLE_KEY_LOG_H

#include "nav/nav.h"

/* Ready when zeroed. */
typedef struct {
    bool has_pressed;    /* any key, on any move */
    uint32_t idle_ticks; /* since it last did */
    nav_reason ending;   /* why an outside pilot's trip ended */

    /* Of the move in hand. */
    bool has_jumped, was_afloat;
    nav_vec3 first_push; /* the level direction in which keys first drove it; or zero */
    nav_vec3 position;   /* the last */
} key_log;

void key_log_begin_move(key_log *self);

/* Call it before each step. */
void key_log_note(key_log *self, const nav_body *body, nav_controls keys);

/* Both are static; or NULL, if the keys were a fair try. */
typedef struct {
    const char *cause;  /* "never-set-off" */
    const char *clause; /* "no key is ever pressed" */
} missteer;

missteer key_log_judge(const key_log *self, const nav_body_def *body, nav_vec3 from, nav_vec3 to,
                       bool needs_jump);

#endif
