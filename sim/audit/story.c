#include "sim/audit/story.h"

#include "replay/base/vector.h"
#include "replay/format/records.h"
#include "sim/audit/gestures.h"
#include "sim/judge/footing.h"
#include "sim/run/run.h"

#include <stdio.h>
#include <stdlib.h>

#define SAME_LENGTH 0.05
#define BOT_SECONDS 0.5

enum { FALLING_SECONDS = 30, WITNESS_WORK = 1000 };

static void add_bot(const auditor *by, scenario *shown, const scenario_model *model, place from,
                    place to)
{
    agent_send_to(auditor_add_agent(by, shown, "bot", auditor_feet_at(by, from), model),
                  auditor_feet_at(by, to));
    scenario_expectation *arrives = scenario_add_expectation(shown, SCENARIO_EXPECT_AGENT);
    free(arrives->agent);
    arrives->agent = copy_text("bot");
    arrives->statuses = 1U << NAV_STATUS_ARRIVED;
}

static scenario_agent *add_body(const auditor *by, scenario *shown, nav_vec3 feet)
{
    scenario_agent *body = auditor_add_agent(by, shown, "body", feet, NULL);
    /* After the bot has asked for its route, since it may open a door for both. */
    body->start_time = shown->agents.count > 1 ? BOT_SECONDS : 0;
    body->body.turn_rate = body->body.acceleration = 0;
    return body;
}

/* NULL, having added nothing, if no one gesture does it. */
static scenario_agent *add_gesture(const auditor *by, scenario *shown, place from, const place *to)
{
    scenario_agent *body = add_body(by, shown, auditor_feet_at(by, from));
    if (gestures_record(by, from, to, body))
        return body;
    scenario_agent_free(&shown->agents.items[--shown->agents.count]);
    return NULL;
}

static void add_straight_walk(const auditor *by, scenario *shown, nav_vec3 from, nav_vec3 to)
{
    double seconds = level_distance(from, to) / by->nimble.speed;
    scenario_agent *body = add_body(by, shown, from);
    *LIST_ADD(&body->inputs) = (scenario_input){.ticks = (int32_t)scenario_ticks_in(shown, seconds),
                                                {to.x - from.x, to.z - from.z, .forward = true}};
}

/* By one gesture, by a route of `full`'s, or in a straight line; or else there is none. */
static void add_witness(const auditor *by, scenario *shown, place from, place to)
{
    if (add_gesture(by, shown, from, &to))
        return;
    const trial *in = &by->trial;
    nav_vec3 feet = auditor_feet_at(by, from);
    nav_search_def query = trial_query(in, NAV_ALGORITHM_ASTAR, feet, &to.at, 0.01);
    query.max_work = WITNESS_WORK;
    if (trial_search(in, &in->against, query).status == NAV_SEARCH_FOUND)
        agent_send_to(add_body(by, shown, feet), auditor_feet_at(by, to));
    else if (!auditor_is_on_blocks(by) &&
             !barrier_between(in->world, &by->nimble, feet, to.at).kind)
        add_straight_walk(by, shown, feet, to.at);
}

static void add_leak(const auditor *by, scenario *shown, place from)
{
    scenario_agent *body = add_gesture(by, shown, from, NULL);
    if (body)
        *LIST_ADD(&body->inputs) =
            (scenario_input){.ticks = (int32_t)scenario_ticks_in(shown, FALLING_SECONDS)};
}

void story_cast(const auditor *by, const flaw *found, scenario *shown)
{
    const trial *in = &by->trial;
    bool lacks_way_back = found->lacks == LACKS_WAY_BACK;
    place from = lacks_way_back ? found->to : found->from;
    place to = lacks_way_back ? found->from : found->to;
    if (found->kind == FLAW_LEAK) {
        add_leak(by, shown, from);
    } else if (found->kind == FLAW_TRAP) {
        add_bot(by, shown, NULL, to, from);
        add_witness(by, shown, from, to);
    } else if (found->kind == FLAW_MISSED) {
        add_bot(by, shown, in->model.model, from, to);
        add_witness(by, shown, from, to);
        if (found->lacks == LACKS_WAY_ACROSS)
            shown->expectations.items[0].max_distance =
                (scenario_option){true, nav_distance(from.at, to.at)};
    } else {
        add_bot(by, shown, found->kind == FLAW_SNAG ? in->model.model : NULL, from, to);
    }
}

static struct story_part part_of(const nav_world *world, const scenario *shown,
                                 const scenario_agent *agent, const agent_result *ended)
{
    struct story_part part = {.status = ended->status};
    if (agent->goals.count == 0) {
        if (ended->status != NAV_STATUS_FELL)
            part.way = vec3_subtract(ended->position, agent->at);
        part.has_footing = ended->footing_time > 0;
        return part;
    }
    nav_body_def body = scenario_body_to_nav(shown, agent->body);
    nav_vec3 goal = agent->goals.items[0].to;
    part.way = vec3_subtract(goal, agent->at);
    part.has_footing = footing_at(world, &body, agent->at) && footing_at(world, &body, goal);
    barrier met = part.has_footing ? barrier_between(world, &body, agent->at, goal) : (barrier){0};
    part.barrier = met.kind;
    part.size = met.size;
    const char *name = replay_shape_name(world, &met.hit);
    snprintf(part.culprit.text, sizeof part.culprit.text, "%s",
             name && !replay_names_a_file(name) ? name : word_block(world, met.hit));
    return part;
}

bool story_tell(simulator *sim, const scenario *shown, story_outcome *outcome)
{
    run_result result;
    problem why;
    if (shown->agents.count > STORY_AGENT_LIMIT ||
        !run_scenario(sim, shown, (run_options){0}, &result, &why))
        return false;
    outcome->count = shown->agents.count;
    for (size_t i = 0; i < outcome->count; i++)
        outcome->parts[i] =
            part_of(sim->world, shown, &shown->agents.items[i], &result.agents.items[i]);
    bool fails =
        run_result_find(&result, FAILURE_STATUS) || run_result_find(&result, FAILURE_MAX_DISTANCE);
    run_result_free(&result);
    return fails;
}

bool story_outcomes_agree(const story_outcome *a, const story_outcome *b)
{
    bool agree = a->count == b->count;
    for (size_t i = 0; agree && i < a->count; i++) {
        const struct story_part *first = &a->parts[i], *second = &b->parts[i];
        agree = first->status == second->status && first->has_footing == second->has_footing &&
                first->barrier == second->barrier &&
                nav_distance(first->way, second->way) <= SAME_LENGTH &&
                fabs(first->size - second->size) <= SAME_LENGTH &&
                strcmp(first->culprit.text, second->culprit.text) == 0;
    }
    return agree;
}
