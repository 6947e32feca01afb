/* Where a case lies in its world, which should make no difference to a pathfinder. */
#ifndef FUZZ_CASE_PLACE_H
#define FUZZ_CASE_PLACE_H

#include "fuzz/case/subject.h"
#include "sim/blocks/orientation.h"

/* The heights that the game has. */
enum { GAME_LOWEST_Y = -64, GAME_HIGHEST_Y = 319 };

orientation place_orientation(const subject *of, const fuzz_case *source);

/* The lowest cell of a world of this size, once it is turned. A grid has walls from 0,0 up to
 * there, and on surfaces it is in the world's units. */
nav_cell place_origin(const subject *of, const fuzz_case *source, nav_cell size);

/* Turns, mirrors and moves the case at random. One in eight is left at the origin. */
void place_draw(nav_random *random, fuzz_case *changed);

#endif
