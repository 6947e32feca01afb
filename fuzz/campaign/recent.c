#include "fuzz/campaign/recent.h"

void recent_add(recent_cases *self, uint64_t run, const fuzz_case *source)
{
    recent_case *slot = &self->cases[run % RECENT_LIMIT];
    slot->run = 0;
    slot->source = *source;
    slot->run = run;
}

bool recent_recall(const recent_cases *self, uint64_t run, fuzz_case *source)
{
    const recent_case *slot = &self->cases[run % RECENT_LIMIT];
    if (run == 0 || slot->run != run)
        return false;
    *source = slot->source;
    return slot->run == run; /* the worker may have come round to it meanwhile */
}
