/* One of several machines that share a command's work. */
#ifndef SIM_WORKERS_SHARD_H
#define SIM_WORKERS_SHARD_H

#include "replay/base/problem.h"

#include <stdint.h>

typedef struct {
    uint64_t index; /* from 0 */
    uint64_t count;
} shard_number;

/* `argument` is that of --shard: "2/4". */
bool shard_parse(const char *argument, shard_number *shard, problem *why);

#endif
