/* Drawing a surface world: its colliders and triangles, opened up to show what walks inside. */
#ifndef REPLAY_DRAW_SURFACES_H
#define REPLAY_DRAW_SURFACES_H

#include "replay/draw/render_pass.h"

enum {
    SURFACE_GROUND_TINT = 0xc3c0b6,
    SURFACE_WALL_TINT = 0x9aa3b2,
    SURFACE_UNWALKABLE_TINT = 0xb08a72
};

/* What is left out of a picture. */
typedef struct {
    double level; /* all that is higher; may be infinite */
    bool backs;   /* triangles that face away, such as roofs and near walls seen from outside */
} surface_cut;

surface_cut surfaces_choose_cut(const render_pass *pass);
void surfaces_draw(const render_pass *pass);

enum { SURFACE_CORNER_LIMIT = 5 }; /* of a four-sided face, once it is cut */

/* Cuts a convex face of up to four corners, and returns how many it has left. */
int surfaces_keep_below(double level, const nav_vec3 *corners, int count,
                        nav_vec3 kept[SURFACE_CORNER_LIMIT]);

/* Of a face's first three corners; not of length 1. */
nav_vec3 surfaces_normal(const nav_vec3 *corners);

void surfaces_top_of(const nav_collider *collider, nav_vec3 top[4]);

/* Whether the triangle is drawn, and as ground that can be walked on. */
bool surfaces_shows_ground(const render_pass *pass, surface_cut cut, const nav_triangle *face);

/* As camera_fit, but to the shapes themselves, which seldom fill the box around them. */
void surfaces_fit(const nav_world *world, camera_pose *pose, double aspect);

/* Whether a body at `feet` stands on the back of a triangle, as on top of a ceiling. */
bool surfaces_stands_on_back(const nav_world *world, nav_vec3 feet);

/* Whether something that is drawn lies between the point and the camera. */
bool surfaces_hide(const render_pass *pass, surface_cut cut, nav_vec3 point);

#endif
