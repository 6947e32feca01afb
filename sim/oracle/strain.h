/* The true body must suffer no more than a model says that its moves take. */
#ifndef SIM_ORACLE_STRAIN_H
#define SIM_ORACLE_STRAIN_H

#include "sim/oracle/attempt.h"

typedef struct {
    bool is_claimed; /* a model that pays no heed to health and air says nothing of them */
    double fall_damage, wet_ticks;
} path_strain;

/* What the trial's model says of a path of its own moves. */
path_strain strain_claimed(const trial *self, nav_path path);

/* The same for a whole plan. One that acts makes a claim for its falls alone. */
path_strain strain_of_plan(const trial *self, nav_search_result plan);

/* Whether the model knows that this would kill the body, so that no route of its would have it. */
bool strain_is_deadly(const trial *self, path_strain claimed);

/* HARMFUL, if the attempt at the path took more. */
verdict strain_judge(const trial *self, nav_path path, path_strain claimed, const attempt *made);

#endif
