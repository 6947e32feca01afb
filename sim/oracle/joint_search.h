/* Whether a few bodies can all get home: a search over where they all stand, in which one of them
 * makes one move at a time. It judges libnav's crowds, so it shares no code with them.
 *
 * It is complete, but for its limit: it tries the likeliest first, and leaves nothing out. */
#ifndef SIM_ORACLE_JOINT_SEARCH_H
#define SIM_ORACLE_JOINT_SEARCH_H

#include "sim/oracle/roadmap.h"

enum { JOINT_BODY_LIMIT = 8 };

typedef enum {
    OWES_NOTHING, /* it may end anywhere */
    OWES_VISIT,   /* it must have been home */
    OWES_STAY     /* it must end there */
} joint_duty;

typedef struct {
    roadmap map;
    joint_duty duty;
} joint_body;

typedef enum { JOINT_SOLVED, JOINT_IMPOSSIBLE, JOINT_TOO_LARGE } joint_outcome;

typedef struct {
    joint_outcome outcome;
    double ticks; /* that the solution takes, one move after another; there may be a quicker one */
} joint_result;

joint_result joint_search(const joint_body *bodies, size_t count);

#endif
