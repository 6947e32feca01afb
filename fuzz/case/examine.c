#include "fuzz/case/examine.h"

#include "fuzz/case/cast.h"
#include "fuzz/case/counters.h"
#include "fuzz/case/mutate.h"
#include "sim/oracle/conduct.h"
#include "sim/oracle/physics.h"
#include "sim/oracle/pipeline.h"
#include "sim/oracle/reachability.h"
#include "sim/outside/pathfinder.h"

#include <stdlib.h>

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

static verdict examine_pipeline(const scene *in)
{
    scenario whole = cast_scenario(in);
    verdict found = {0};
    run_result result;
    problem why;
    if (pipeline_judge(in->trial.stage, &whole, &found, &result, &why)) {
        count_run(&whole, &result);
        run_result_free(&result);
    }
    scenario_free(&whole);
    return found;
}

verdict case_examine(stage *on, const subject *of, const fuzz_case *source)
{
    scene in;
    verdict found = {0};
    outside_clear_trouble();
    if (!scene_build(&in, on, of, source))
        return found;
    if (of->oracle == SCENARIO_CHECK_REACHABILITY)
        found = examine_reachability(&in);
    else if (of->oracle == SCENARIO_CHECK_PHYSICS)
        found = physics_survey(&in.trial, in.from, in.to, source->header.choice, count_move);
    else
        found = examine_pipeline(&in);
    pathfinders_collect_coverage(count_feature);
    found = conduct_or(found, in.from, in.to);
    count_verdict(&found);
    return found;
}

bool case_describe(stage *on, const subject *of, const fuzz_case *source, const verdict *suspicion,
                   scenario *made)
{
    scene in;
    if (!scene_build(&in, on, of, source))
        return false;
    if (of->oracle == SCENARIO_CHECK_PIPELINE)
        *made = cast_scenario(&in);
    else if (suspicion->kind)
        *made = scene_describe(&in, suspicion->from, suspicion->to);
    else
        *made = scene_describe(&in, in.from, in.to);
    return true;
}

void case_count_overlooked(stage *on, const subject *of, nav_random *random,
                           overlooked_tally *tally)
{
    subject impartial = *of;
    impartial.palette.favoured.count = 0;
    impartial.oracle = SCENARIO_CHECK_REACHABILITY; /* whose trial has both models */
    fuzz_case world;
    case_generate(&impartial, random, &world);
    scene in;
    if (scene_build(&in, on, &impartial, &world))
        overlooked_count(&in.trial, in.from, tally);
}
