/* A second opinion on whether the game would keep a world. It shares nothing with
 * sim/blocks/survival: it has rules of its own, and asks those that the judge has for hands. */
#ifndef TESTS_SUPPORT_GAME_RULES_H
#define TESTS_SUPPORT_GAME_RULES_H

#include "nav/nav.h"
#include "replay/base/problem.h"

bool game_keeps(nav_world *world, problem *why);

#endif
