/* Places, moves and shapes as an explanation names them. */
#ifndef SIM_ORACLE_WORDING_H
#define SIM_ORACLE_WORDING_H

#include "nav/nav.h"

typedef struct {
    char text[128];
} phrase;

/* "4.5,1.25,2.5", or "4.5,2.5" on a grid. */
phrase word_point(const nav_world *world, nav_vec3 point);

/* "2,1,1", or "2,1" on a grid. */
phrase word_cell(const nav_world *world, nav_cell cell);

/* "from 1,1,1 to 2,1,2": by cells if both ends are centred on a cell's floor, else exactly. */
phrase word_span(const nav_world *world, nav_vec3 from, nav_vec3 to);

/* "the stone at 2,1,1" */
phrase word_hit(const nav_world *world, nav_hit hit);

/* "stone", or "wall" for what is no block. It lives as long as the world. */
const char *word_block(const nav_world *world, nav_hit hit);

/* "goes diagonally" */
const char *word_move(nav_move_kind kind);

#endif
