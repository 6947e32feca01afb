#include "fuzz/case/leads.h"

#include "replay/base/memory.h"

#include <math.h>

/* A sound agent comes near some limits all the time, so a lead that gets no nearer is dropped. */
enum { LEAST_SHARE = SIGN_WHOLE_SHARE / 8, CIRCUMSTANCE_LIMIT = 32 };

typedef struct {
    fuzz_case source;
    uint32_t share;
    uint32_t tries_left;
    bool is_new; /* from the run in hand */
} lead;

static lead leads[SIGN_EVENTS * CIRCUMSTANCE_LIMIT];
static uint32_t tries_left; /* of them all */
static bool any_is_new;

void leads_note(const fuzz_case *source, sign topic, int64_t circumstance, int64_t share)
{
    lead *best =
        &leads[(size_t)topic * CIRCUMSTANCE_LIMIT + (size_t)circumstance % CIRCUMSTANCE_LIMIT];
    if (share <= best->share || share < LEAST_SHARE)
        return;
    tries_left -= best->tries_left;
    if (!best->is_new)
        best->source = *source;
    best->share = (uint32_t)share;
    best->tries_left = 0;
    best->is_new = any_is_new = true;
}

void leads_conclude(double effort)
{
    for (lead *each = leads; any_is_new && each < leads + COUNT_OF(leads); each++) {
        if (!each->is_new)
            continue;
        each->is_new = false;
        each->tries_left = (uint32_t)(each->share / fmax(effort, 1));
        tries_left += each->tries_left;
    }
    any_is_new = false;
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
