/* What any pathfinder must do, at whichever depth it is offered. */
#include "replay/base/vector.h"
#include "sim/judge/footing.h"
#include "sim/judge/judge.h"
#include "sim/oracle/attempt.h"
#include "sim/oracle/exercises.h"
#include "sim/run/label.h"

#include <stdlib.h>

enum { WALL_X = 4, WIDTH = 7, WALL_HEIGHT = 5 };

static nav_search_result plan(const fixture *given, nav_algorithm algorithm,
                              const nav_vec3 *targets, uint32_t count)
{
    nav_search_def query =
        trial_query(&given->in, algorithm, given->start, targets, PILOT_GOAL_DISTANCE);
    query.target_count = count;
    return trial_search(&given->in, &given->in.model, query);
}

static bool offers_moves(fixture *given, problem *why)
{
    move_list moves = {0};
    list_moves(given->in.model.graph, (nav_stance){.position = given->start}, &moves);
    const nav_world *world = given->in.world;
    bool sound = moves.count > 0 || FAIL(why, "it has no move from %s, on open ground",
                                         word_point(world, given->start).text);
    for (size_t i = 0; sound && i < moves.count; i++) {
        nav_vec3 end = moves.items[i].to.position;
        sound =
            footing_settle(world, &given->in.body, &end) ||
            FAIL(why, "it moves %s, where nothing can stand; a position is of the feet's centre",
                 word_span(world, given->start, end).text);
    }
    free(moves.items);
    return sound;
}

static bool crosses_floor(fixture *given, problem *why)
{
    nav_search_result found = plan(given, NAV_ALGORITHM_ASTAR, &given->far, 1);
    label span = word_span(given->in.world, given->start, given->far);
    if (found.status != NAV_SEARCH_FOUND)
        return FAIL(why, "there is no route %s; a cell's centre is at +0.5, +0.5", span.text);
    nav_vec3 end = found.path.moves[found.path.count - 1].to.position;
    if (!route_leads_to(found.path, given->far))
        return FAIL(why, "its route %s ends at %s; the points go from the start to the goal",
                    span.text, word_point(given->in.world, end).text);
    attempt made = attempt_path(&given->in, &given->in.model, found.path, given->start);
    return made.arrived ||
           FAIL(why, "on its route %s the body ends at %s; a position is of the feet's centre",
                span.text, word_point(given->in.world, made.end).text);
}

/* Half way along its own route, which is sure to be a place that it knows. */
static nav_vec3 half_way(const fixture *given)
{
    nav_path path = plan(given, NAV_ALGORITHM_ASTAR, &given->far, 1).path;
    return path.count > 2 ? path.moves[path.count / 2].to.position
                          : vec3_scale(vec3_add(given->start, given->far), 0.5);
}

/* It may serve only a part of the level, and have faults there. The later exercises are given the
 * first trip that went well. */
static bool crosses_level(fixture *given, problem *why)
{
    size_t count = given->level->trip_count, found = 0, walked = 0;
    fixture tried = *given;
    for (size_t i = 0; i < count; i++) {
        tried.start = given->level->trips[i].from;
        tried.far = given->level->trips[i].to;
        if (plan(&tried, NAV_ALGORITHM_ASTAR, &tried.far, 1).status != NAV_SEARCH_FOUND)
            continue;
        found++;
        if (crosses_floor(&tried, why) && walked++ == 0) {
            *given = tried;
            given->near = half_way(given);
        }
    }
    if (found == 0)
        return FAIL(why,
                    "it has no route for any of %zu trips, such as that %s; is this its level?",
                    count, word_span(tried.in.world, tried.start, tried.far).text);
    return 2 * walked >= found ||
           FAIL_WITHIN(why, "only %zu of its %zu routes can be walked", walked, found);
}

static bool leaves_island(fixture *given, problem *why)
{
    return plan(given, NAV_ALGORITHM_ASTAR, &given->island, 1).status != NAV_SEARCH_FOUND ||
           FAIL(why, "it has a route %s, and nothing joins them",
                word_span(given->in.world, given->start, given->island).text);
}

static bool chooses_nearest(fixture *given, problem *why)
{
    const nav_vec3 targets[] = {given->island, given->far, given->near};
    int32_t chosen = plan(given, NAV_ALGORITHM_DIJKSTRA, targets, COUNT_OF(targets)).target;
    return chosen == 2 || FAIL(why,
                               "of three targets the nearest is number 2, counting from 0, and "
                               "it chose %d",
                               chosen);
}

static bool steers(fixture *given, problem *why)
{
    attempt made = attempt_trip(&given->in, &given->in.model, given->start, given->far).made;
    return made.arrived || FAIL(why, "steered %s, the body ends at %s",
                                word_span(given->in.world, given->start, given->far).text,
                                word_point(given->in.world, made.end).text);
}

static void build_wall(nav_world *world)
{
    nav_cell from = {WALL_X, 0, 0}, to = {WALL_X, WALL_HEIGHT, WIDTH - 1};
    if (nav_world_grid(world))
        nav_world_paint(world, from, to, '@');
    else
        nav_world_fill(world, from, to, nav_world_block_at(world, from));
}

static bool takes_in_edit(fixture *given, problem *why)
{
    build_wall(given->in.world);
    return plan(given, NAV_ALGORITHM_ASTAR, &given->far, 1).status != NAV_SEARCH_FOUND ||
           FAIL(why, "it has a route through a wall that a \"%s\" message built",
                nav_world_grid(given->in.world) ? "terrain" : "blocks");
}

enum { ANYWHERE = SETTING_FLOOR | SETTING_LEVEL };

const exercise pathfinder_exercises[] = {
    {"routes through the level", crosses_level, OFFERS_OF_PLANNERS, .settings = SETTING_LEVEL},
    {"moves on open ground", offers_moves, 1U << OFFER_MOVES, .settings = ANYWHERE},
    {"a route across a floor", crosses_floor, OFFERS_OF_PLANNERS, .settings = SETTING_FLOOR},
    {"no route to an island", leaves_island, OFFERS_OF_PLANNERS, .settings = SETTING_FLOOR,
     .needs_barriers = true},
    {"no route out of the level", leaves_island, OFFERS_OF_PLANNERS, .settings = SETTING_LEVEL,
     .needs_barriers = true},
    {"the nearest target", chooses_nearest, 1U << OFFER_NEAREST, .settings = ANYWHERE},
    {"steering to a goal", steers, 1U << OFFER_CONTROLS, .settings = ANYWHERE},
    {"a change of the world", takes_in_edit, OFFERS_OF_PLANNERS, .settings = SETTING_CELLS,
     .needs_barriers = true},
    {0}};
