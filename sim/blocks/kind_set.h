/* A set of kinds of block. Zeroed, it is empty. */
#ifndef SIM_BLOCKS_KIND_SET_H
#define SIM_BLOCKS_KIND_SET_H

#include "sim/blocks/blocks.h"

enum { KIND_SET_LIMIT = 2048 };

typedef struct {
    uint8_t bits[KIND_SET_LIMIT / 8];
} kind_set;

static inline bool kind_set_has(const kind_set *self, block_kind kind)
{
    return self->bits[kind / 8] >> kind % 8 & 1;
}

void kind_set_put(kind_set *self, block_kind kind, bool is_member);

/* Adds the kinds whose names match a shell pattern, which may begin with "minecraft:" and be in
 * any letter case. False if there are none. */
bool kind_set_add_matching(kind_set *self, const char *pattern);

#endif
