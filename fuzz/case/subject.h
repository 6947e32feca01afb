/* What is being fuzzed. It stays the same through a campaign. */
#ifndef FUZZ_CASE_SUBJECT_H
#define FUZZ_CASE_SUBJECT_H

#include "fuzz/case/palette.h"
#include "sim/blocks/kind_set.h"
#include "sim/scenario/override.h"

typedef struct {
    scenario_check_kind oracle;
    nav_world_kind kind;
    scenario_agent agent; /* as the options describe it; its `model` is the one on trial */
    scenario_model *against;
    nav_physics physics;
    bool boost_is_set, effects_are_set, health_is_set, profile_is_set;
    bool digging_is_set, inventory_is_set, latency_is_set, terrain_is_set;
    scenario_profile profile;
    bool traffic_is_set;
    nav_traffic traffic;
    int32_t budget, max_requests, obstacle_slots; /* 0 unless they are set */
    palette palette;
    bool any_blocks; /* worlds are left as they are, whether or not the game would keep them */
    kind_set excluded;

    nav_world *source;            /* the user's own, to take crops of; may be NULL */
    LIST(nav_cell) source_places; /* cells in it with something to stand on and room above */
} subject;

/* `from` is NULL, or a world as scenario_open takes it, which then gives the kind. Call
 * subject_close whether or not this succeeds. */
bool subject_open(subject *self, scenario_check_kind oracle, nav_world_kind kind, const char *from,
                  const char *around, const scenario_overrides *overrides, problem *why);
void subject_close(subject *self);

/* --any-blocks and --exclude, for a subject that is open. */
bool subject_choose_blocks(subject *self, bool any_blocks, const char *const *excluded,
                           size_t excluded_count, problem *why);

/* Gives a scenario the `traffic` and the limits that are set. */
void subject_set_engine(const subject *self, scenario *made);

static inline bool subject_is_outside(const subject *self)
{
    return scenario_model_is_external(self->agent.model) ||
           scenario_model_is_external(self->against);
}

#endif
