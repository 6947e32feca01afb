/* Short texts for messages, returned by value: printf("%s", point_label(at).text). */
#ifndef SIM_RUN_LABEL_H
#define SIM_RUN_LABEL_H

#include "sim/blocks/rules.h"

typedef struct {
    char text[256];
} label;

/* To the nearest of so many parts of 1, and never -0. */
double round_to(double parts, double value);

/* "8.5,1,8.5", to a thousandth. */
label point_label(nav_vec3 point);

/* "stone at 4,1,4", "the wall at 3,7", "Crate_17", "an obstacle". */
label hit_label(const nav_world *world, nav_hit hit);

/* "digging stone at 4,1,4"; or "digging at 4,1,4", if it names no block. */
label action_label(const nav_world *world, nav_action action);

/* "it is out of reach", to follow an action_label. */
const char *refusal_clause(refusal reason);

/* "a fall of 23.5" or "drowning", of a body that has just died. */
label death_label(const nav_body_def *def, const nav_body *body);

/* ---- As an oracle explains a finding: to a hundredth, and without y on a grid ---- */

/* "4.5,1.25,2.5", or "4.5,2.5" on a grid. */
label word_point(const nav_world *world, nav_vec3 point);

/* "2,1,1", or "2,1" on a grid. */
label word_cell(const nav_world *world, nav_cell cell);

/* "from 1,1,1 to 2,1,2": by cells if both ends are centred on a cell's floor, else exactly. */
label word_span(const nav_world *world, nav_vec3 from, nav_vec3 to);

/* "the stone at 2,1,1", or "Crate_17 at 2,0.5,1" */
label word_hit(const nav_world *world, nav_hit hit);

/* "stone", "collider", or "wall" for what is neither. It is never a shape's name, so that one fault
 * has one cause wherever it is met. It lives as long as the world. */
const char *word_block(const nav_world *world, nav_hit hit);

/* "goes diagonally" */
const char *word_move(nav_move_kind kind);

#endif
