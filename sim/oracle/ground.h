/* The ground of a level, as a line that is dropped onto it finds it. The bake has no part in this.
 */
#ifndef SIM_ORACLE_GROUND_H
#define SIM_ORACLE_GROUND_H

#include "sim/oracle/trial.h"

typedef struct {
    double height; /* where there is none, that from which it was sought */
    double cost;   /* its multiplier; 0 where there is none, or it is only an obstacle */
    double grade;  /* the rise of its face for each unit of length, straight uphill */
} ground;

/* Under the centre of a body that stands there. */
ground ground_under(const trial *self, nav_vec3 feet);

/* At the x and z of `place`, on the storey of some ground close by. */
ground ground_after(const trial *self, ground last, nav_vec3 place);

#endif
