/* Dijkstra's algorithm as a textbook has it: no heap, no hash, no early end. It judges the fast
 * searches, so it stays slow and obvious. */
#ifndef SIM_ORACLE_REFERENCE_H
#define SIM_ORACLE_REFERENCE_H

#include "sim/oracle/trial.h"

/* Its time is quadratic, so it gives up on a graph with more stances. */
enum { REFERENCE_STANCE_LIMIT = 4096 };

typedef enum { MEASURE_COST, MEASURE_MOVES } reference_measure;

typedef struct {
    nav_stance stance;
    nav_cost least;
    bool settled;
} reference_entry;

/* Release with free(table.items). */
typedef LIST(reference_entry) reference_table;

/* How one body avoids the world's threats. Zeroed, it does not. */
typedef struct {
    const trial *trial;
    nav_caution caution;
} reference_caution;

/* What threats add to the cost of a move, or a negative number if they forbid it. It agrees with
 * libnav but for rounding. */
nav_cost reference_toll(reference_caution wary, nav_vec3 from, nav_vec3 to);

/* Replaces `table` with every stance that `start` leads to. False if there are too many. */
bool reference_explore(nav_graph *graph, nav_stance start, reference_measure measure,
                       reference_caution wary, reference_table *table);

/* Bounds are inclusive, so a distance that passes one only by rounding is within it. */
static inline bool reference_is_within(nav_vec3 a, nav_vec3 b, double distance)
{
    return nav_distance(a, b) <= distance + 1e-7;
}

/* The cheapest entry within `distance` of `target`, or NULL. */
const reference_entry *reference_best(const reference_table *table, nav_vec3 target,
                                      double distance);

#endif
