/* Numbered points, which are looked up from nearby. */
#ifndef SIM_AUDIT_VICINITY_H
#define SIM_AUDIT_VICINITY_H

#include "sim/audit/place_graph.h"

/* To begin, set `reach`. */
typedef struct {
    double reach;
    LIST(struct vicinity_point) points;
    index_by_point *last_in_cell;
} vicinity;

void vicinity_add(vicinity *self, nav_vec3 point, uint32_t number);

/* The number of the nearest point that is within reach, or NO_PLACE. */
uint32_t vicinity_find(const vicinity *self, nav_vec3 point);

void vicinity_free(vicinity *self);

#endif
