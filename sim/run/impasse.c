#include "sim/run/impasse.h"

#include "replay/base/vector.h"
#include "sim/judge/judge.h"
#include "sim/run/crossing.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WORK_LIMIT = 250000, RANGE_LIMIT = 16 };

typedef struct {
    const nav_world *world;
    const nav_body_def *body;
    nav_search_def query;
    nav_search *search;
    impasse found;
} inquiry;

static void say(inquiry *self, const char *format, ...) PRINTF_LIKE(2);

static void say(inquiry *self, const char *format, ...)
{
    size_t used = strlen(self->found.words);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->found.words + used, sizeof self->found.words - used, format, arguments);
    va_end(arguments);
}

static nav_search_result explore(inquiry *self, nav_graph *graph)
{
    nav_search_result result = nav_search_run(self->search, graph, &self->query);
    self->found.work += result.expanded;
    return result;
}

/* ---- A goal that is no place to be ---- */

static bool blame(inquiry *self, nav_hit hit, const char *relation)
{
    if (hit.kind == NAV_HIT_NOTHING || hit.kind == NAV_HIT_OBSTACLE)
        return false;
    self->found.places.hit = hit;
    say(self, "; the goal is %s %s", relation, word_hit(self->world, hit).text);
    return true;
}

static bool blame_goal(inquiry *self, nav_vec3 goal)
{
    const nav_world *world = self->world;
    nav_body there = nav_body_at(world, self->body, goal);
    if (blame(self, judge_solid_at(world, self->body, goal), "inside") ||
        blame(self, nav_body_overlap(world, self->body, there.position),
              "too tight for the body, against") ||
        blame(self, nav_body_harm(world, self->body, &there), "within harm of"))
        return true;
    if (nav_body_supported(&there))
        return false;
    nav_vec3 down = {0, fmin(nav_world_bounds(world).min.y - 1 - goal.y, 0), 0};
    nav_hit ground = nav_body_sweep(world, self->body, there.pose, goal, down);
    if (ground.kind)
        say(self, "; the goal is in mid-air, %g above the ground",
            round_to(100, -down.y * ground.fraction));
    else
        say(self, "; the goal is in mid-air, with no ground below");
    return true;
}

/* The stances at which a route would end. If there are none, it says why. */
static stance_list find_ends(inquiry *self, nav_graph *graph, nav_vec3 goal)
{
    stance_list ends = {0};
    double range = fmin(self->query.distance, RANGE_LIMIT);
    list_stances(graph, box_grown((nav_box){goal, goal}, range), &ends);
    size_t kept = 0;
    for (size_t i = 0; i < ends.count; i++)
        if (nav_distance(ends.items[i].position, goal) <= range)
            ends.items[kept++] = ends.items[i];
    ends.count = kept;
    if (kept > 0 || blame_goal(self, goal))
        return ends;
    nav_stance beside;
    if (nav_graph_locate(graph, goal, &beside))
        *LIST_ADD(&ends) = beside;
    else
        say(self, "; the model sees nowhere to stand at the goal");
    return ends;
}

/* ---- A goal that is shut off ---- */

static nav_vec3 target_nearest_to(const nav_search_def *query, nav_vec3 place)
{
    nav_vec3 nearest = query->targets[0];
    for (uint32_t i = 1; i < query->target_count; i++)
        if (nav_distance(query->targets[i], place) < nav_distance(nearest, place))
            nearest = query->targets[i];
    return nearest;
}

static void blame_sight(inquiry *self)
{
    replay_impasse *places = &self->found.places;
    places->hit = nav_body_sight(self->world, self->body, nav_body_eye(self->body, places->nearest),
                                 nav_body_eye(self->body, places->goal));
    say(self, ", where %s hides it",
        places->hit.kind ? word_hit(self->world, places->hit).text : "something");
}

static void blame_divide(inquiry *self, nav_graph *graph, stance_list ends)
{
    replay_impasse *places = &self->found.places;
    divide sides = {self->world, self->body, graph, self->query, .nearest = places->nearest,
                    .ends = ends};
    list_explored(self->search, &sides.reached);
    *LIST_ADD(&sides.reached) = (nav_stance){places->nearest, NAV_MODE_GROUND};
    crossing weakest = weakest_crossing(&sides, self->search);
    free(sides.reached.items);

    /* The two sides meet, so it is no barrier that parts them. */
    if (nav_distance(weakest.from, weakest.to) == 0)
        return;
    places->from = weakest.from;
    places->to = weakest.to;
    places->hit = weakest.bar.hit;
    if (nav_distance(weakest.from, places->nearest) <= 2 * self->body->radius)
        say(self, ", where ");
    else
        say(self, "; at %s, ", word_point(self->world, weakest.from).text);
    if (weakest.is_narrow)
        say(self, "%s leaves too narrow a way", word_hit(self->world, places->hit).text);
    else if (weakest.bar.kind)
        say(self, "%s", barrier_label(self->world, weakest.bar).text);
    else
        say(self, "the model has no move toward %s", word_point(self->world, weakest.to).text);
}

static void explain_no_route(inquiry *self, nav_graph *graph, nav_search_result result)
{
    nav_vec3 nearest = result.path.moves[result.path.count - 1].to.position;
    nav_vec3 goal = target_nearest_to(&self->query, nearest);
    self->found.places = (replay_impasse){.has_places = true, goal, nearest, nearest, nearest};
    stance_list ends = find_ends(self, graph, goal);
    double left = nav_distance(nearest, goal);
    say(self, "; the nearest that %s is %s, %g from the goal",
        result.status == NAV_SEARCH_UNREACHABLE ? "can be reached" : "a limited search reached",
        word_point(self->world, nearest).text, round_to(100, left));
    if (self->query.require_sight && left <= self->query.distance)
        blame_sight(self);
    else if (ends.count > 0 && !result.deadly)
        blame_divide(self, graph, ends);
    free(ends.items);
}

/* ---- Whose want of a route it is ---- */

/* `graph` is the one that had no route, or else `full`, in place of an outside pathfinder's. */
static void inquire(inquiry *self, nav_graph *graph, nav_graph *full, bool is_outside)
{
    nav_search_result result = explore(self, graph);
    if (result.status == NAV_SEARCH_FOUND && !is_outside) {
        say(self,
            "; there is one of length %g, if obstacles, threats and the goal's limits are left "
            "aside",
            round_to(100, nav_path_length(result.path)));
        return;
    }
    if (result.path.count == 0) {
        say(self, "; %s sees nowhere to stand at the start", is_outside ? "full" : "the model");
    } else if (result.status != NAV_SEARCH_FOUND) {
        if (is_outside && result.status == NAV_SEARCH_UNREACHABLE)
            say(self, "; full has none either");
        explain_no_route(self, graph, result);
    }
    if (graph != full)
        result = explore(self, full);
    if (result.status == NAV_SEARCH_FOUND)
        say(self, "; full has a route, of length %g", round_to(100, nav_path_length(result.path)));
}

impasse impasse_find(simulator *sim, nav_graph *graph, const nav_body_def *body,
                     nav_search_def query)
{
    problem why;
    nav_graph *full = simulator_graph(sim, *body, NULL, &why);
    if (!full || query.target_count == 0)
        return (impasse){0};
    inquiry self = {sim->world, body, query, .search = must(nav_search_create(NULL))};
    self.query.algorithm = NAV_ALGORITHM_ASTAR;
    self.query.partial = true;
    self.query.avoid_obstacles = false;
    self.query.caution = (nav_caution){0};
    self.query.max_work = WORK_LIMIT;
    bool is_outside = nav_graph_pathfinder(graph) != NULL;
    inquire(&self, is_outside ? full : graph, full, is_outside);
    nav_search_destroy(self.search);
    return self.found;
}

impasse impasse_between(simulator *sim, nav_graph *graph, const nav_body_def *body, nav_vec3 from,
                        nav_vec3 to)
{
    return impasse_find(sim, graph, body, search_between(NAV_ALGORITHM_ASTAR, from, &to));
}

replay_impasse impasse_record(const impasse *self)
{
    replay_impasse record = self->places;
    record.words = self->words[0] ? self->words : NULL;
    return record;
}
