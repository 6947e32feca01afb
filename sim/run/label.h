/* Short texts for messages, returned by value: printf("%s", point_label(at).text). */
#ifndef SIM_RUN_LABEL_H
#define SIM_RUN_LABEL_H

#include "nav/nav.h"

typedef struct {
    char text[256];
} label;

/* "8.5,1,8.5", to a thousandth. */
label point_label(nav_vec3 point);

/* "stone at 4,1,4", "the wall at 3,7", "an obstacle". */
label hit_label(const nav_world *world, nav_hit hit);

#endif
