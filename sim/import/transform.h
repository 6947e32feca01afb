/* Affine maps of space, with the same bits on every machine. */
#ifndef SIM_IMPORT_TRANSFORM_H
#define SIM_IMPORT_TRANSFORM_H

#include "nav/nav.h"

/* The images of the three axes, and of the origin. */
typedef struct {
    nav_vec3 x, y, z, origin;
} transform;

transform transform_identity(void);

/* Scales, then turns about x, y and z in that order, and then moves. Turns are in degrees, by the
 * right-hand rule, and multiples of 90 are exact. */
transform transform_from_angles(nav_vec3 position, nav_vec3 degrees, nav_vec3 scale);

/* The same with a quaternion x, y, z, w of any length. A zero one does not turn. */
transform transform_from_quaternion(nav_vec3 position, const double turn[4], nav_vec3 scale);

/* Does `inner`, and then `outer`. */
transform transform_compose(const transform *outer, const transform *inner);

nav_vec3 transform_point(const transform *self, nav_vec3 point);

/* The smallest upright box that holds `box` once that is turned about its centre. */
nav_box box_turned(nav_box box, nav_vec3 degrees);

#endif
