/* How long a block takes to dig. The game works this out in float, and so do we. */
#ifndef SIM_BLOCKS_DIGGING_H
#define SIM_BLOCKS_DIGGING_H

#include "sim/blocks/draft.h"

/* After a dig that took more than one tick, before the next can begin. */
enum { DIG_PAUSE_TICKS = 5 };

/* The share of a breakable block that a tick digs with the best tool, on dry ground. */
float dig_rate_at_best(const nav_body_def *def, const block_facts *block);

/* The same for the body as it is. */
float dig_rate(block_draft *blocks, const nav_body_def *def, const nav_body *body,
               const block_facts *block);

/* Empty when zeroed. */
typedef struct {
    struct {
        float rate;
        uint32_t ticks;
    } known[61];
} dig_times;

/* The ticks until so much a tick adds up to 1, and the pause that follows. */
uint32_t dig_ticks(dig_times *times, float rate);

#endif
