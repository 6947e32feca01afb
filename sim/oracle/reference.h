/* Dijkstra's algorithm as a textbook has it, with a binary heap and no early end. It judges the
 * fast searches, so it shares no code with them.
 *
 * Its states are stances, with the health and the air that the body has used. It takes each move to
 * set off from rest, so a search may find a route that it does not, but must find all that it does.
 */
#ifndef SIM_ORACLE_REFERENCE_H
#define SIM_ORACLE_REFERENCE_H

#include "sim/oracle/trial.h"

typedef enum { MEASURE_COST, MEASURE_MOVES } reference_measure;

typedef struct {
    nav_stance stance;
    nav_vitals used;
    nav_cost least; /* each half heart counts as NAV_DAMAGE_TICKS, of ticks or of moves */
    bool settled;
    uint32_t older; /* private: the next of its chain */
} reference_entry;

/* Release with free(table.items). */
typedef LIST(reference_entry) reference_table;

/* How one body avoids a grid's threats and obstacles. Zeroed, it does not. */
typedef struct {
    const trial *trial;
    nav_caution caution;
} reference_caution;

/* What threats add to the cost of a move, or a negative number if they or an obstacle bar it. It
 * agrees with libnav but for rounding. */
nav_cost reference_toll(reference_caution wary, nav_vec3 from, nav_vec3 to);

/* What is used after a move that keeps the eyes under water for `wet_ticks`, and after a rest at
 * its end. A body drowns once it has been under for more than `limit`. */
nav_vitals reference_suffer(nav_vitals used, nav_strain strain, double wet_ticks, int32_t limit);

/* Replaces `table` with all that the trial's body can reach alive from `start`, under its model.
 * False if that is more states than the trial's limit of work. */
bool reference_explore(const trial *in, nav_stance start, nav_vitals used,
                       reference_measure measure, reference_caution wary, reference_table *table);

/* Bounds are inclusive, so a distance that passes one only by rounding is within it. */
static inline bool reference_is_within(nav_vec3 a, nav_vec3 b, double distance)
{
    return nav_distance(a, b) <= distance + 1e-7;
}

/* The cheapest entry within `distance` of `target`, or NULL. */
const reference_entry *reference_best(const reference_table *table, nav_vec3 target,
                                      double distance);

#endif
