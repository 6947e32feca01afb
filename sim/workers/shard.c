#include "sim/workers/shard.h"

#include <ctype.h>
#include <stdlib.h>

bool shard_parse(const char *argument, shard_number *shard, problem *why)
{
    char *end;
    uint64_t number = strtoull(argument, &end, 10);
    if (isdigit((unsigned char)argument[0]) && end[0] == '/' && isdigit((unsigned char)end[1])) {
        *shard = (shard_number){number - 1, strtoull(end + 1, &end, 10)};
        if (!*end && shard->index < shard->count && shard->count <= UINT32_MAX)
            return true;
    }
    return FAIL(why, "--shard %s: expected I/N, with I from 1 to N, as in 2/4", argument);
}
