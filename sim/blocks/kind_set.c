#include "sim/blocks/kind_set.h"

#include "replay/base/memory.h"

#include <assert.h>
#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

void kind_set_put(kind_set *self, block_kind kind, bool is_member)
{
    assert(kind < KIND_SET_LIMIT);
    unsigned bit = 1U << kind % 8, others = self->bits[kind / 8] & ~bit;
    self->bits[kind / 8] = (uint8_t)(is_member ? others | bit : others);
}

bool kind_set_add_matching(kind_set *self, const char *pattern)
{
    static const char prefix[] = "minecraft:";
    char *lowered = copy_text(pattern);
    for (char *letter = lowered; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    const char *bare = lowered + (strncmp(lowered, prefix, strlen(prefix)) ? 0 : strlen(prefix));

    block_kind named = 0;
    bool is_name = block_kind_find(bare, &named), matches = false; /* perhaps a former one */
    for (block_kind kind = 0; kind < block_kind_count(); kind++)
        if (is_name ? kind == named : fnmatch(bare, block_kind_describe(kind).name, 0) == 0) {
            kind_set_put(self, kind, true);
            matches = true;
        }
    free(lowered);
    return matches;
}
