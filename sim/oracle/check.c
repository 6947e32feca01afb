#include "sim/oracle/check.h"

#include "sim/judge/footing.h"
#include "sim/oracle/earlier.h"
#include "sim/oracle/oracles.h"
#include "sim/outside/binding.h"
#include "sim/run/label.h"

bool check_open_trial(simulator *sim, const scenario *source, trial *opened, problem *why)
{
    const scenario_check *check = &source->check;
    nav_body_def body = scenario_body_to_nav(source, check->body);
    if (!footing_at(sim->world, &body, check->from))
        return FAIL(why, "check: no body can stand at its \"from\", %s",
                    word_point(sim->world, check->from).text);
    if (!trial_open(opened, sim, body, check->model, check->against, why))
        return false;
    if (!trial_can_start(opened, check->from))
        return FAIL(why, "check: an outside pathfinder needs room to stand upright at \"from\", %s",
                    word_point(sim->world, check->from).text);
    opened->threats = source->threats;
    opened->changes = source;
    opened->stuck_timeout = check->stuck_timeout;
    return check_oracle(check->kind) != SCENARIO_CHECK_REACHABILITY ||
           (graph_can_plan(opened->model.graph, why) && graph_can_plan(opened->against.graph, why));
}

static bool repeat_pipeline(simulator *sim, const scenario *source, bool runs_twice, verdict *found,
                            problem *why)
{
    run_result result;
    *found = (verdict){0};
    bool ran = pipeline_judge(sim, source, (pipeline_options){.runs_twice = runs_twice}, found,
                              &result, why);
    if (ran)
        run_result_free(&result);
    *found = misbehaviour_or(*found, source->check.from, source->check.to);
    return ran || found->kind == FINDING_CRASH;
}

bool check_repeat(simulator *sim, const scenario *source, verdict *found, problem *why)
{
    const scenario_check *check = &source->check;
    scenario_check_kind oracle = check_oracle(check->kind);
    outside_clear_misbehaviour();
    *found = earlier_replay(sim, source);
    if (found->kind)
        return true;
    if (oracle == SCENARIO_CHECK_PIPELINE) {
        simulator *apart = simulator_create();
        bool made = repeat_pipeline(apart, source, true, found, why);
        simulator_destroy(apart);
        return made;
    }
    trial opened;
    if (!check_open_trial(sim, source, &opened, why))
        return false;
    judged_tally tally = {0};
    opened.tally = &tally;
    if (check->kind == oracle)
        misbehaviour_provoke(&opened, check->from);
    *found = oracle == SCENARIO_CHECK_PHYSICS ? physics_judge(&opened, check->from, check->to)
                                              : reachability_judge(&opened, check->from, check->to);
    *found = misbehaviour_or(*found, check->from, check->to);
    if (!found->kind && tally_is_empty(tally))
        verdict_say(found, "the check holds because %s has no move or route there",
                    opened.model.name);
    return found->kind || oracle == SCENARIO_CHECK_PHYSICS || tally.routes + tally.declined > 0 ||
           FAIL(why, "check: a search gave up after %d stances, so nothing was compared",
                TRIAL_WORK_LIMIT);
}

bool check_and_run(simulator *sim, const scenario *source, run_options options, run_result *result,
                   problem *why)
{
    *result = (run_result){0};
    verdict found = {0};
    run *under_way = run_create(sim, source, options, why);
    bool ran = under_way && (!source->check.given || check_repeat(sim, source, &found, why)) &&
               run_start(under_way, &found, why) && run_to_end(under_way, result, why);
    run_destroy(under_way);
    return ran;
}

/* A pilot that digs or builds will set off for anywhere, so its goal must stay one that it could
 * name: not part of the way up a cell, in the air. */
static bool has_fair_goal(const trial *in, nav_vec3 to)
{
    bool has_hands = in->body.hands.can_dig || in->body.hands.blocks > 0;
    return !has_hands || !graph_is_steered_outside(in->model.graph) || to.y == nav_cell_at(to).y ||
           footing_at(in->world, &in->body, to);
}

bool check_fails_like(simulator *sim, const scenario *source, const verdict *sought)
{
    const scenario_check *check = &source->check;
    scenario_check_kind oracle = check_oracle(check->kind);
    problem why;
    verdict found;
    outside_clear_misbehaviour();
    bool runs_twice = sought->kind == FINDING_NONDETERMINISTIC || sought->kind == FINDING_CRASH;
    if (oracle == SCENARIO_CHECK_PIPELINE)
        return repeat_pipeline(sim, source, runs_twice, &found, &why) &&
               verdict_same_fault(&found, sought);
    if (!simulator_load(sim, source, &why))
        return false;
    if (oracle == SCENARIO_CHECK_REACHABILITY || sought->kind == FINDING_CRASH)
        return check_repeat(sim, source, &found, &why) && verdict_same_fault(&found, sought);
    trial opened;
    return check_open_trial(sim, source, &opened, &why) && has_fair_goal(&opened, check->to) &&
           physics_fails_like(&opened, check->from, check->to, sought) && !outside_misbehaviour();
}
