#include "fuzz/case/leads.h"

/* A sound agent comes near some limits all the time, so a lead that gets no nearer is dropped. */
enum { LEAST_SHARE = SIGN_WHOLE_SHARE / 8, CIRCUMSTANCE_LIMIT = 32 };

typedef struct {
    fuzz_case source;
    uint32_t share;
    uint32_t tries_left;
} lead;

static lead leads[SIGN_EVENTS * CIRCUMSTANCE_LIMIT];
static uint32_t tries_left; /* of them all */

void leads_note(const fuzz_case *source, sign topic, int64_t circumstance, int64_t share)
{
    lead *best =
        &leads[(size_t)topic * CIRCUMSTANCE_LIMIT + (size_t)circumstance % CIRCUMSTANCE_LIMIT];
    if (share <= best->share || share < LEAST_SHARE)
        return;
    tries_left += (uint32_t)share - best->tries_left;
    *best = (lead){*source, (uint32_t)share, .tries_left = (uint32_t)share};
}

const fuzz_case *leads_draw(nav_random *random)
{
    if (tries_left == 0)
        return NULL;
    lead *drawn = leads;
    for (uint32_t ticket = nav_random_below(random, tries_left); ticket >= drawn->tries_left;
         drawn++)
        ticket -= drawn->tries_left;
    drawn->tries_left--;
    tries_left--;
    return &drawn->source;
}
