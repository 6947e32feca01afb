/* One check of `full` on one kind of world, which the build chooses with ORACLE and WORLD. On
 * blocks the input chooses the physics. */
#include "fuzz/case/examine.h"
#include "fuzz/case/next.h"
#include "fuzz/targets/target.h"

#ifndef ORACLE
#define ORACLE SCENARIO_CHECK_PHYSICS
#define WORLD NAV_WORLD_BLOCKS
#endif

static subject full;
static simulator *shared_sim;

static void prepare(void)
{
    if (shared_sim)
        return;
    shared_sim = simulator_create();
    problem why;
    require(subject_open(&full, ORACLE, WORLD, NULL, NULL, &(scenario_overrides){0}, &why),
            why.text);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    prepare();
    fuzz_case decoded;
    case_decode(full.kind, bytes, size, &decoded);
    full.physics = decoded.header.choice % 4 ? NAV_PHYSICS_JAVA : NAV_PHYSICS_PRISMARINE;
    verdict found;
    problem why;
    require(case_examine(shared_sim, &full, &decoded, &found, &(judged_tally){0}, &why), why.text);
    require(found.kind == FINDING_NONE, found.explanation);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    prepare();
    return case_mutate_bytes(&full, seed, bytes, size, capacity);
}
