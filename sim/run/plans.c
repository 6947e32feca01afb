/* Expectations of plans, which no body has to walk. */
#include "replay/base/vector.h"
#include "sim/judge/footing.h"
#include "sim/outside/binding.h"
#include "sim/run/label.h"
#include "sim/run/state.h"
#include "sim/run/timetable.h"

#include <stdio.h>
#include <stdlib.h>

/* How near to its end a route must come. */
#define END_DISTANCE 0.5

typedef struct {
    nav_graph *graph;
    nav_algorithm algorithm;
    nav_body_def body;
} plan_setup;

/* A point just under a surface is within reach of it, so it is not yet buried. */
static bool is_buried(run *self, const plan_setup *with, nav_vec3 end)
{
    nav_hit solid = judge_solid_at(self->world, &with->body, end);
    if (!solid.kind ||
        !judge_solid_at(self->world, &with->body, vec3_raised(end, END_DISTANCE)).kind)
        return false;
    run_fail(self, FAILURE_VACUOUS, RUN_NO_ACTOR,
             "a route cannot start or end at %s, which is inside %s; a position is of the feet",
             point_label(end).text, hit_label(self->world, solid).text);
    return true;
}

/* Moves a start that is in the air to where an agent would set off. False, having failed the run,
 * if either end is no place for a route. */
static bool check_ends(run *self, const plan_setup *with, nav_vec3 *from, nav_vec3 to)
{
    if (is_buried(self, with, *from) || is_buried(self, with, to))
        return false;
    nav_stance start;
    if (nav_body_overlap(self->world, &with->body, *from).kind ||
        footing_below(self->world, &with->body, from) ||
        nav_graph_locate(with->graph, *from, &start))
        return true;
    run_fail(self, FAILURE_VACUOUS, RUN_NO_ACTOR,
             "a route cannot start at %s, where a body would fall out of the world",
             point_label(*from).text);
    return false;
}

static nav_search_result plan(run *self, const plan_setup *with, nav_vec3 from, nav_vec3 to)
{
    nav_search_result made = simulator_plan(self->sim, with->graph, with->algorithm, from, to);
    if (plan_ends_short(with->graph, made, to))
        run_fail(self, FAILURE_FALSE_ARRIVAL, RUN_NO_ACTOR,
                 "%s says that it has a route from %s to %s, but that ends at %s",
                 planner_name(with->graph, NULL), point_label(from).text, point_label(to).text,
                 point_label(made.path.moves[made.path.count - 1].to.position).text);
    nav_hit guess = simulator_guess_behind(self->sim, with->body, from, to, made);
    if (guess.kind) {
        char *deed = text_format("the answer from %s to %s rests on", point_label(from).text,
                                 point_label(to).text);
        run_fail_on_guess(self, RUN_NO_ACTOR, deed, guess);
        free(deed);
    }
    return made;
}

/* Whether a body could be held up within reach of the point. Nothing leads to one in mid-air. */
static bool is_near_footing(run *self, const plan_setup *with, nav_vec3 point)
{
    nav_vec3 below = point;
    return nav_body_overlap(self->world, &with->body, point).kind ||
           (footing_below(self->world, &with->body, &below) && point.y - below.y <= END_DISTANCE);
}

static uint32_t count_actions(nav_path path)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < path.count; i++)
        count += path.moves[i].action.kind != NAV_ACTION_NONE;
    return count;
}

/* ", with 3 actions, first digging stone at 4,1,4"; empty for a path that has none. */
static label actions_label(const nav_world *world, nav_path path)
{
    label said = {""};
    uint32_t count = count_actions(path), first = 0;
    if (count == 0)
        return said;
    while (path.moves[first].action.kind == NAV_ACTION_NONE)
        first++;
    snprintf(said.text, sizeof said.text, ", with %u action%s, %s%.200s", count, plural(count),
             count > 1 ? "first " : "", action_label(world, path.moves[first].action).text);
    return said;
}

/* It frees `expected`. */
static void fail_without_route(run *self, const plan_setup *with, failure_kind kind, char *expected,
                               nav_vec3 from, nav_vec3 to)
{
    impasse found = impasse_between(self->sim, with->graph, &with->body, from, to);
    run_fail_at_impasse(self, kind, expected, &found);
    free(expected);
}

static void judge_route(run *self, const plan_setup *with, const scenario_route *expected)
{
    nav_vec3 start = expected->from;
    if (!check_ends(self, with, &start, expected->to))
        return;
    nav_search_result actual = plan(self, with, start, expected->to);
    bool found = actual.status == NAV_SEARCH_FOUND;
    double length = nav_path_length(actual.path);
    label from = point_label(start);
    label to = point_label(expected->to);
    label actions = actions_label(self->world, actual.path);
    if (expected->reachable && !found)
        fail_without_route(
            self, with, FAILURE_REACHABLE,
            text_format("expected a route from %s to %s, but there is none", from.text, to.text),
            start, expected->to);
    else if (!expected->reachable && found)
        run_fail(self, FAILURE_REACHABLE, RUN_NO_ACTOR,
                 "expected no route from %s to %s, but there is one of length %g%s", from.text,
                 to.text, length, actions.text);
    else if (!found && !is_near_footing(self, with, expected->to))
        run_fail(self, FAILURE_VACUOUS, RUN_NO_ACTOR,
                 "no route could lead to %s from anywhere, since it is in mid-air", to.text);
    else if (found && expected->max_length.given && length > expected->max_length.value + 1e-9)
        run_fail(self, FAILURE_MAX_LENGTH, RUN_NO_ACTOR,
                 "expected the route from %s to %s to be at most %g long, but it is %g%s",
                 from.text, to.text, expected->max_length.value, length, actions.text);
    else if (found && expected->max_actions.given &&
             count_actions(actual.path) > expected->max_actions.value)
        run_fail(self, FAILURE_MAX_ACTIONS, RUN_NO_ACTOR,
                 "expected at most %g actions from %s to %s, but the route is %g long%s",
                 expected->max_actions.value, from.text, to.text, length, actions.text);
}

/* Moves may go one way only. If there is a round trip through the places, each reaches all. */
static void judge_connected(run *self, const plan_setup *with, const scenario_points *places)
{
    for (size_t i = 0; i < places->count; i++) {
        nav_vec3 from = places->items[i];
        nav_vec3 to = places->items[(i + 1) % places->count];
        if (!check_ends(self, with, &from, to))
            return;
        if (plan(self, with, from, to).status != NAV_SEARCH_FOUND) {
            fail_without_route(
                self, with, FAILURE_CONNECTED,
                text_format("expected %zu places to be connected, but no route leads from %s to %s",
                            places->count, point_label(from).text, point_label(to).text),
                from, to);
            return;
        }
    }
}

static bool judge_for(run *self, const scenario_expectation *expected, const scenario_agent *who)
{
    nav_body_def body = scenario_body_to_nav(self->source, who->body);
    plan_setup with = {simulator_graph(self->sim, body, who->model, &self->why), who->algorithm,
                       body};
    if (!with.graph)
        return false;
    problem why;
    if (!graph_can_plan(with.graph, &why))
        *LIST_ADD(&self->result.notes) = text_format("full planned a route, since %s", why.text);
    if (expected->kind == SCENARIO_EXPECT_ROUTE)
        judge_route(self, &with, &expected->route);
    else
        judge_connected(self, &with, &expected->connected);
    return true;
}

static bool judge(run *self, const scenario_expectation *expected, const scenario_agent *fallback)
{
    bool named = false;
    for (size_t i = 0; expected->agent && i < self->source->agents.count; i++) {
        const scenario_agent *who = &self->source->agents.items[i];
        if (!expectation_covers(expected, who))
            continue;
        named = true;
        if (!judge_for(self, expected, who))
            return false;
    }
    return named || judge_for(self, expected, fallback);
}

bool judge_plans(run *self, const scenario_agent *fallback)
{
    static const scenario_agent usual = {.algorithm = NAV_ALGORITHM_ASTAR};
    const scenario *source = self->source;
    if (!fallback)
        fallback = source->agents.count > 0 ? &source->agents.items[0] : &usual;
    standing_platforms platforms = {0};
    bool has_any = false, judged = platforms_stand(self->world, source, &platforms, &self->why);
    for (size_t i = 0; judged && i < source->expectations.count; i++) {
        const scenario_expectation *expected = &source->expectations.items[i];
        bool is_of_plan =
            expected->kind == SCENARIO_EXPECT_ROUTE || expected->kind == SCENARIO_EXPECT_CONNECTED;
        judged = !is_of_plan || judge(self, expected, fallback);
        has_any |= is_of_plan;
    }
    if (judged && has_any && source->obstacles.count > platforms.count)
        *LIST_ADD(&self->result.notes) =
            copy_text("\"route\" and \"connected\" were judged without the obstacles");
    platforms_remove(self->world, &platforms);
    return judged;
}

void judge_guessed_check(run *self)
{
    const scenario_check *check = &self->source->check;
    if (!check->given || check_oracle(check->kind) == SCENARIO_CHECK_PIPELINE ||
        !simulator_guesses(self->sim)->is_unknown)
        return;
    plan_setup with = {.body = scenario_body_to_nav(self->source, check->body)};
    problem why;
    with.graph = simulator_graph(self->sim, with.body, check->model, &why);
    if (with.graph)
        plan(self, &with, check->from, check->to);
}
