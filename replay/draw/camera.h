/* A parallel projection: sizes on screen can be compared, and a plan view is only a pitch of 90. */
#ifndef REPLAY_DRAW_CAMERA_H
#define REPLAY_DRAW_CAMERA_H

#include "replay/base/vector.h"
#include "replay/draw/raster.h"

typedef struct {
    nav_vec3 target; /* at the centre of the picture */
    double yaw;      /* degrees: the bearing looked along, clockwise from north */
    double pitch;    /* degrees below the horizon */
    double span;     /* the length that the picture's height covers */
} camera_pose;

typedef struct {
    nav_vec3 target, right, up, forward;
    double scale; /* pixels to a unit of length */
    double centre_x, centre_y;
} camera;

camera camera_at(camera_pose pose, rectangle viewport);

/* Depth is the distance beyond the target. */
screen_point camera_project(const camera *eye, nav_vec3 point);
screen_point camera_project_offset(const camera *eye, nav_vec3 offset);

/* The point under a pixel that is as deep as the target. */
nav_vec3 camera_unproject(const camera *eye, double x, double y);

/* The part of the canvas that the box could touch, within `clip`. */
rectangle camera_cover(const camera *eye, nav_box box, rectangle clip);

/* Whether the box is under that point of the canvas. */
bool camera_sees_at(const camera *eye, nav_box box, double x, double y);

/* Sets the target and span at which the box just fills a viewport of this width over height. */
void camera_fit(camera_pose *pose, nav_box box, double aspect);

/* The sides of a box, in the order -x, +x, -y, +y, -z, +z. */
typedef enum {
    SIDE_WEST,
    SIDE_EAST,
    SIDE_BOTTOM,
    SIDE_TOP,
    SIDE_NORTH,
    SIDE_SOUTH,
    SIDE_COUNT
} box_side;

typedef struct {
    nav_vec3 origin, u, v; /* on an upright side, v points up */
} parallelogram;

parallelogram box_side_shape(nav_box box, box_side side);
nav_cell box_side_normal(box_side side);
double box_side_light(box_side side); /* in 0..1 */

bool camera_faces(const camera *eye, box_side side);
void camera_project_shape(const camera *eye, parallelogram shape, screen_point corners[4]);

#endif
