/* The shrinker's passes. While they work, the world is a list of fills that do not overlap: on a
 * grid, over rows that are all open. Each returns whether it changed anything. */
#ifndef SIM_FINDINGS_SHRINK_PASSES_H
#define SIM_FINDINGS_SHRINK_PASSES_H

#include "sim/blocks/survival/survival.h"
#include "sim/findings/shrink/shrink.h"
#include "sim/scenario/box_fills.h"

#include <string.h>

typedef struct {
    scenario best;
    shrink_test test;
    simulator *sim;    /* for planning */
    bool must_survive; /* the game would keep the first world, and so it must each candidate */
    kind_set foreign;  /* what settling may not add: all but stone that the first world lacks */
    uint64_t effort;   /* the sum of the sizes of the large candidates so far */
} shrinker;

/* A failure that needs a large world is slow to repeat, so it is left when this is false. */
bool shrinker_goes_on(const shrinker *self);

kind_set kinds_foreign_to(const scenario *source);

/* If the candidate's world must survive and would not, changes it and returns true. */
bool settle_world(const shrinker *self, scenario *candidate, bool only_removes);

/* Takes over `candidate`, and makes it the best if it is valid and still fails. */
bool shrinker_try(shrinker *self, scenario candidate);

/* Delta debugging: takes out runs of half a list, then of a quarter, and so on down to single
 * items. */
typedef void eraser(scenario *source, size_t first, size_t count);
bool shrink_list(shrinker *self, size_t length, eraser *erase);

/* Closes the gap, and releases nothing. */
#define LIST_ERASE(list, first, erased)                                                            \
    ((list)->count -= (erased),                                                                    \
     memmove((list)->items + (first), (list)->items + (first) + (erased),                          \
             ((list)->count - (first)) * sizeof *(list)->items))

bool shrink_crop(shrinker *self); /* with the whole world in the simulator */
bool shrink_actors(shrinker *self);
bool shrink_scripts(shrinker *self);
bool shrink_trips(shrinker *self);
bool shrink_slices(shrinker *self);
bool shrink_blocks(shrinker *self);
bool shrink_shapes(shrinker *self);
bool shrink_materials(shrinker *self);
bool shrink_bounds(shrinker *self);

/* The ends of a scenario's trip number `index`: an agent's first goal, or after the agents its
 * check. False if that is no trip between two points. */
typedef struct {
    nav_vec3 *from, *to;
    scenario_body body;
    const scenario_model *models[2];
} trip_ends;

bool trip_of(scenario *source, size_t index, trip_ends *found);

/* The stances of a route along the trip, as far as either model gets. The caller frees them. */
scenario_points trip_plan(simulator *sim, const scenario *source, trip_ends planned);

/* Gives a grid this many open rows and columns. */
void grid_resize(scenario_world *grid, int32_t columns, int32_t rows);

#endif
