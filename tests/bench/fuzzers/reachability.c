/* The check of `wayproof fuzz --check reachability`, on block worlds of one size. */
#include "fuzz/case/examine.h"
#include "fuzz/case/next.h"
#include "fuzz/libfuzzer.h"

#include <stdlib.h>

static const subject *the_subject(void)
{
    static subject opened;
    static bool is_open;
    problem why;
    if (!is_open && !subject_open(&opened, SCENARIO_CHECK_REACHABILITY, NAV_WORLD_BLOCKS, NULL,
                                  NULL, &(scenario_overrides){0}, &why))
        abort();
    is_open = true;
    return &opened;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    return case_mutate_bytes(the_subject(), seed, bytes, size, capacity);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static simulator *sim;
    sim = sim ? sim : simulator_create();
    fuzz_case tried;
    case_decode(NAV_WORLD_BLOCKS, bytes, size, &tried);
    case_resize(&tried, (nav_cell){8, 4, 8});
    verdict found;
    problem why;
    if (!case_examine(sim, the_subject(), &tried, &found, &(judged_tally){0}, &why) || found.kind)
        abort();
    return 0;
}
