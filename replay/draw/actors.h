/* Agents, entities, obstacles and threats. */
#ifndef REPLAY_DRAW_ACTORS_H
#define REPLAY_DRAW_ACTORS_H

#include "replay/draw/marks.h"

/* Bodies come before the layers, which they hide; outlines come after. */
void actors_draw_bodies(render_pass *pass);
void actors_draw_outlines(render_pass *pass);

/* Whether it is so far off that a dot, which nothing hides, stands in for it. */
bool actor_is_a_dot(const render_pass *pass, int32_t actor);

color status_color(nav_status status);

/* The actor's shape, were it in that box. */
void actor_outline(const render_pass *pass, int32_t actor, nav_box box, mark_style style);

/* In a crowd only the selected agent has a label, unless a layer asks for another's. */
void actor_name_if_nameless(render_pass *pass, int32_t actor);

#endif
