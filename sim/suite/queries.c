#include "sim/suite/queries.h"

#include "replay/base/clock.h"

#include <math.h>
#include <stdlib.h>

/* An outside pathfinder's time is another process's, and shows here only as waiting. */
static double search_clock(const nav_graph *graph)
{
    return nav_graph_pathfinder(graph) ? clock_seconds() : processor_seconds();
}

/* A grid's published answers are for a unit that fits one cell and cuts no corner. */
bool published_answers_apply(const planning_setup *setup)
{
    const scenario_world *world = &setup->source.world;
    return world->kind != NAV_WORLD_GRID ||
           (setup->body.radius <= 0.5 && setup->body.radius_z <= 0.5 && !setup->body.flying &&
            !setup->body.terrain.letters[0] && world->diagonals == NAV_DIAGONALS_SWEPT &&
            world->costs.count == 0 && world->fills.count == 0 && world->links.count == 0 &&
            !world->step_costs.given);
}

/* No two bakes put their points in the same places, and neither `areas` nor `bfs` promises the
 * shortest way. */
bool lengths_must_agree(const planning_setup *setup)
{
    return setup->source.world.kind != NAV_WORLD_SURFACES &&
           setup->agent.algorithm != NAV_ALGORITHM_AREAS &&
           setup->agent.algorithm != NAV_ALGORITHM_BFS;
}

static void compare(const query_job *job, double tolerance, const query *asked, answer *given)
{
    /* The fewest moves need not make the shortest way. */
    bool has_length = asked->has_length && job->setup.agent.algorithm != NAV_ALGORITHM_BFS;
    if (has_length && given->reachable && asked->length > 0)
        given->length_ratio = given->length / asked->length;

    has_length &= lengths_must_agree(&job->setup);
    given->compared = asked->has_reachable || asked->has_length;
    bool reachable = asked->has_reachable ? asked->reachable : true;
    given->mismatched =
        given->compared && (given->reachable != reachable ||
                            (has_length && fabs(given->length - asked->length) > tolerance));
}

static int ascending(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* Percentiles are by nearest rank. */
static void summarise_ratios(query_job *job)
{
    double *ratios = allocate(job->queries.count, sizeof *ratios);
    size_t count = 0;
    for (size_t i = 0; i < job->queries.count; i++)
        if (job->answers[i].length_ratio > 0)
            ratios[count++] = job->answers[i].length_ratio;
    qsort(ratios, count, sizeof *ratios, ascending);
    if (count > 0) {
        job->median_ratio = ratios[(count - 1) / 2];
        job->high_ratio = ratios[(95 * count - 1) / 100];
    }
    free(ratios);
}

void queries_answer(query_job *job, double tolerance)
{
    planning_setup *setup = &job->setup;
    bool compares = published_answers_apply(setup);
    job->answers = allocate(job->queries.count, sizeof *job->answers);
    double start = search_clock(setup->graph);
    for (size_t i = 0; i < job->queries.count; i++) {
        const query *asked = &job->queries.items[i];
        nav_search_result plan = simulator_plan(setup->sim, setup->graph, setup->agent.algorithm,
                                                asked->from, asked->to);
        bool found = plan.status == NAV_SEARCH_FOUND;
        job->last_path = found ? plan.path : (nav_path){0};
        answer *given = &job->answers[i];
        *given = (answer){.reachable = found,
                          .length = nav_path_length(job->last_path),
                          .cost = (double)nav_path_cost(job->last_path) / NAV_COST_PER_TICK,
                          .expanded = plan.expanded};
        if (compares)
            compare(job, tolerance, asked, given);
        given->guess =
            simulator_guess_behind(setup->sim, setup->body, asked->from, asked->to, plan);
        given->ends_short = plan_ends_short(setup->graph, plan, asked->to);
        job->unproven += given->guess.kind || given->ends_short;
        job->with_answers += asked->has_reachable || asked->has_length;
        job->compared += given->compared;
        job->mismatched += given->mismatched;
    }
    job->search_seconds = search_clock(setup->graph) - start;
    summarise_ratios(job);
}

bool queries_place_landmarks(const query_job *job, problem *why)
{
    nav_vec3 *starts = allocate(job->queries.count, sizeof *starts);
    for (size_t i = 0; i < job->queries.count; i++)
        starts[i] = job->queries.items[i].from;
    nav_error error =
        nav_graph_place_landmarks(job->setup.graph, starts, (uint32_t)job->queries.count);
    free(starts);
    if (error == NAV_ERROR_MEMORY)
        out_of_memory();
    return error == NAV_OK ||
           FAIL(why,
                "--landmarks needs a model of Wayproof's own, and starts that are in the world");
}
