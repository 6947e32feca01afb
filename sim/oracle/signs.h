/* What the oracles see on the way to a verdict, for a fuzzer to steer by. Code coverage cannot tell
 * a trip that nearly failed from an easy one; these can. */
#ifndef SIM_ORACLE_SIGNS_H
#define SIM_ORACLE_SIGNS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    /* How near something came to a limit. */
    SIGN_LATENESS,
    SIGN_STANDSTILL,
    SIGN_BREATH,
    SIGN_CHASE,
    SIGN_QUEUE,
    SIGN_DETOUR,
    SIGN_MISS, /* of a move's end */
    /* What met what. */
    SIGN_EVENTS, /* one after another */
    SIGN_UPSET,  /* a change, and what an agent was doing */
    SIGN_SEARCH  /* an algorithm, and the size of its search */
} sign;

enum { SIGN_WHOLE_SHARE = 64 };

static inline bool sign_is_share(sign topic)
{
    return topic < SIGN_EVENTS;
}

typedef void sign_listener(const void *user, sign topic, int64_t circumstance, int64_t degree);

/* For the whole process. At first, and after NULL, there is none. */
void signs_listen(sign_listener *listener, const void *user);

void signs_give(sign topic, int64_t circumstance, int64_t degree);

/* The same for the share of a limit that has been used, up to SIGN_WHOLE_SHARE. */
void signs_give_share(sign topic, int64_t circumstance, double used, double limit);

#endif
