/* Agents, entities, obstacles and threats. */
#ifndef REPLAY_DRAW_ACTORS_H
#define REPLAY_DRAW_ACTORS_H

#include "replay/draw/shot.h"

/* Bodies come before the layers, which they hide; outlines come after. */
void actors_draw_bodies(shot *frame);
void actors_draw_outlines(shot *frame);

/* Whether it is so far off that a dot, which nothing hides, stands in for it. */
bool actor_is_a_dot(const shot *frame, int32_t actor);

color status_color(nav_status status);

#endif
