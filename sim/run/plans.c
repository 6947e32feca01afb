/* Expectations of plans, which no body has to walk. */
#include "sim/run/label.h"
#include "sim/run/state.h"

typedef struct {
    nav_graph *graph;
    nav_algorithm algorithm;
} planner;

static nav_search_result plan(run *self, planner with, nav_vec3 from, nav_vec3 to)
{
    return stage_plan(self->stage, with.graph, with.algorithm, from, to);
}

static void judge_route(run *self, planner with, const scenario_route *expected)
{
    nav_search_result actual = plan(self, with, expected->from, expected->to);
    bool found = actual.status == NAV_SEARCH_FOUND;
    double length = nav_path_length(actual.path);
    label from = point_label(expected->from);
    label to = point_label(expected->to);
    if (expected->reachable && !found)
        run_fail(self, FAILURE_REACHABLE, RUN_NO_ACTOR,
                 "expected a route from %s to %s, but there is none", from.text, to.text);
    else if (!expected->reachable && found)
        run_fail(self, FAILURE_REACHABLE, RUN_NO_ACTOR,
                 "expected no route from %s to %s, but there is one of length %g", from.text,
                 to.text, length);
    else if (found && expected->max_length.given && length > expected->max_length.value + 1e-9)
        run_fail(self, FAILURE_MAX_LENGTH, RUN_NO_ACTOR,
                 "expected the route from %s to %s to be at most %g long, but it is %g", from.text,
                 to.text, expected->max_length.value, length);
}

/* Moves may go one way only. If there is a round trip through the places, each reaches all. */
static void judge_connected(run *self, planner with, const scenario_points *places)
{
    for (size_t i = 0; i < places->count; i++) {
        nav_vec3 from = places->items[i];
        nav_vec3 to = places->items[(i + 1) % places->count];
        if (plan(self, with, from, to).status != NAV_SEARCH_FOUND) {
            run_fail(self, FAILURE_CONNECTED, RUN_NO_ACTOR,
                     "expected %zu places to be connected, but no route leads from %s to %s",
                     places->count, point_label(from).text, point_label(to).text);
            return;
        }
    }
}

static bool judge_for(run *self, const scenario_expectation *expected, const scenario_agent *who)
{
    nav_body_def body = scenario_body_to_nav(self->source, who->body);
    planner with = {stage_graph(self->stage, body, who->model, &self->why), who->algorithm};
    if (!with.graph)
        return false;
    if (expected->kind == SCENARIO_EXPECT_ROUTE)
        judge_route(self, with, &expected->route);
    else
        judge_connected(self, with, &expected->connected);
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
    for (size_t i = 0; i < source->expectations.count; i++) {
        const scenario_expectation *expected = &source->expectations.items[i];
        if (expected->kind != SCENARIO_EXPECT_AGENT && !judge(self, expected, fallback))
            return false;
    }
    return true;
}
