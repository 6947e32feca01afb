/* The eight ways in which a world can be turned and mirrored, about the vertical line at 0,0. */
#ifndef SIM_BLOCKS_ORIENTATION_H
#define SIM_BLOCKS_ORIENTATION_H

#include "sim/blocks/box.h"

/* First east and west change places, if it is mirrored. Then it turns clockwise, seen from above.
 * Zeroed, it changes nothing. */
typedef struct {
    uint8_t quarters;
    bool is_mirrored;
} orientation;

enum { ORIENTATION_COUNT = 8 };

/* Of any number, by its remainder. */
static inline orientation orientation_numbered(unsigned number)
{
    return (orientation){(uint8_t)(number % 4), number / 4 % 2 == 1};
}

nav_vec3 orient_point(orientation way, nav_vec3 point);
nav_cell orient_cell(orientation way, nav_cell cell);
cell_span orient_span(orientation way, cell_span span);

/* With its facing, hinge, arms and so on to suit. */
block_state orient_state(orientation way, block_state state);

#endif
