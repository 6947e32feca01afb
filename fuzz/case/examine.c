#include "fuzz/case/examine.h"

#include "fuzz/case/aim.h"
#include "fuzz/case/counters.h"
#include "fuzz/case/leads.h"
#include "fuzz/case/mutate.h"
#include "fuzz/case/populate/populate.h"
#include "sim/oracle/oracles.h"
#include "sim/outside/binding.h"

#include <stdlib.h>

/* What does not repeat seldom needs a rare case to show it. */
enum { REPEAT_ODDS = 8 };

/* One whole run in fifty would take over half of the time, so most of those are cut short. */
enum { USUAL_PATIENCE = 12, PATIENT_ODDS = 4 };

static verdict examine_reachability(const scene *in)
{
    nav_stance start;
    if (nav_graph_locate(in->trial.model.graph, in->from, &start)) {
        move_list moves = {0};
        list_moves(in->trial.model.graph, start, &moves);
        for (size_t i = 0; i < moves.count; i++)
            count_move(&in->trial, start, moves.items[i], true);
        free(moves.items);
    }
    return reachability_survey(&in->trial, in->from, in->to, in->source->header.choice);
}

static bool examine_pipeline(const scene *in, verdict *found, problem *why)
{
    scenario whole = scene_populate(in);
    run_result result;
    uint8_t choice = in->source->header.choice;
    bool is_patient = choice / REPEAT_ODDS % PATIENT_ODDS == 0 || subject_is_outside(in->subject) ||
                      (case_has_crowd(in->source) && in->scale == 1);
    pipeline_options options = {choice % REPEAT_ODDS == 0, is_patient ? 0 : USUAL_PATIENCE,
                                in->trial.tally};
    bool ran = pipeline_judge(in->trial.sim, &whole, options, found, &result, why);
    bool is_judged = ran && !pipeline_is_cut_off(&whole, &result, options.effort);
    for (size_t i = 0; is_judged && i < result.agents.count; i++) {
        const agent_result *agent = &result.agents.items[i];
        trial_count(&in->trial, (judged_tally){.moves = agent->trips_walked ? agent->waypoints : 0,
                                               .routes = agent->trips_walked,
                                               .declined = agent->trips_declined});
    }
    if (ran) {
        count_run(&whole, &result);
        leads_conclude(pipeline_effort(&whole, &result));
        run_result_free(&result);
    }
    scenario_free(&whole);
    return ran;
}

static bool examine_scene(scene *in, verdict *found, judged_tally *tally, problem *why)
{
    const subject *of = in->subject;
    const pathfinder *outside = pathfinder_of_graph(in->trial.model.graph);
    judged_tally own = {.worlds = 1};
    in->trial.tally = &own;
    scenario changes = {0};
    if (of->oracle != SCENARIO_CHECK_PIPELINE)
        aim_changes(in, &changes);
    in->trial.changes = &changes;
    bool ran = true;
    if (of->oracle == SCENARIO_CHECK_REACHABILITY)
        *found = examine_reachability(in);
    else if (of->oracle == SCENARIO_CHECK_PHYSICS)
        *found =
            physics_survey(&in->trial, in->from, in->to, in->source->header.choice, count_move);
    else
        ran = examine_pipeline(in, found, why);
    in->trial.tally = NULL;
    in->trial.changes = NULL;
    scenario_free(&changes);
    pathfinders_collect_coverage(count_feature);
    *found = misbehaviour_or(*found, in->from, in->to);
    count_verdict(found);
    leads_conclude(in->scale);

    if (outside && !outside->has_promised)
        own.moves = own.routes = 0;
    own.errors = !ran || found->kind == FINDING_CRASH;
    tally_add(tally, own);
    return ran || found->kind;
}

static void note_sign(const void *source, sign topic, int64_t circumstance, int64_t degree)
{
    count_sign(topic, circumstance, degree);
    if (sign_is_share(topic))
        leads_note(source, topic, circumstance, degree);
}

bool case_examine(simulator *sim, const subject *of, const fuzz_case *source, verdict *found,
                  judged_tally *tally, problem *why)
{
    scene in;
    *found = (verdict){0};
    outside_clear_misbehaviour();
    scene_outcome built = scene_build(&in, sim, of, source, why);
    tally->errors += built == SCENE_FAILED;
    signs_listen(note_sign, source);
    bool ran = built == SCENE_BUILT ? examine_scene(&in, found, tally, why) : built == SCENE_EMPTY;
    signs_listen(NULL, NULL);
    return ran;
}

bool case_describe(simulator *sim, const subject *of, const fuzz_case *source,
                   const verdict *suspicion, scenario *made)
{
    scene in;
    problem why;
    if (scene_build(&in, sim, of, source, &why) != SCENE_BUILT)
        return false;
    if (of->oracle == SCENARIO_CHECK_PIPELINE)
        *made = scene_populate(&in);
    else if (suspicion->kind)
        *made = scene_describe(&in, suspicion->from, suspicion->to);
    else
        *made = scene_describe(&in, in.from, in.to);
    if (of->oracle != SCENARIO_CHECK_PIPELINE)
        aim_changes(&in, made);
    return true;
}

void case_count_overlooked(simulator *sim, const subject *of, nav_random *random,
                           overlooked_tally *tally)
{
    subject impartial = *of;
    impartial.palette.favoured.count = 0;
    impartial.oracle = SCENARIO_CHECK_REACHABILITY; /* whose trial has both models */
    fuzz_case world;
    case_generate(&impartial, random, &world);
    scene in;
    problem why;
    if (scene_build(&in, sim, &impartial, &world, &why) == SCENE_BUILT)
        overlooked_count(&in.trial, in.from, tally);
}
