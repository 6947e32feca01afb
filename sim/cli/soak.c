#include "replay/base/file.h"
#include "sim/cli/commands.h"
#include "sim/cli/planning.h"
#include "sim/cli/terminal.h"
#include "sim/cli/workers.h"
#include "sim/import/query_table.h"
#include "sim/run/label.h"
#include "sim/run/rerun.h"
#include "sim/soak/rival.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { TRIP_LIMIT = 100000000, WAYPOINT_LIMIT = 1024 };

typedef struct {
    planning_options planning;
    uint64_t trips, seed, jobs;
    double timeout;
    const char *world, *queries_file, *out;
    bool trips_given, json;

    planning_ground ground;
    traveller who;
    rivalry rival;
    query_table queries;

    size_t arrived, failed, errors, recoveries, recovered_trips;
    size_t declined, rival_arrived;
    size_t routes, routes_by_waypoints[WAYPOINT_LIMIT + 1];
    double distance;
    LIST(char *) failures; /* as JSON */
    LIST(size_t) crashed;  /* trips whose worker did */
} soak;

/* What a worker sends back. Two strings follow it: an error, and an explanation. */
typedef struct {
    trip walked;
    bool failed, rival_arrived;
    uint32_t declined;  /* trips that were drawn first, and for which it has no route */
    agent_result agent; /* but for its id */
} trip_outcome;

/* The caller frees it. */
static char *trip_name(const soak *job, size_t number)
{
    return job->queries_file ? text_format("row-%zu", number + 1)
                             : text_format("seed-%" PRIu64 "-trip-%zu", job->seed, number + 1);
}

static char *trip_file(const soak *job, size_t number, const char *extension)
{
    char *name = trip_name(job, number);
    char *path = text_format("%s/%s%s", job->out, name, extension);
    free(name);
    return path;
}

static bool find_trip(const soak *job, size_t number, trip *found, uint32_t *declined)
{
    if (!job->queries_file)
        return rivalry_choose_trip(&job->rival, &job->who, job->seed, number, found, declined);
    *found = (trip){job->queries.items[number].from, job->queries.items[number].to};
    return true;
}

/* It borrows the world's description, which may be large: release it with trip_scenario_free. */
static scenario trip_scenario(const soak *job, size_t number, trip walked)
{
    const scenario *base = &job->ground.source;
    scenario made = {.name = trip_name(job, number),
                     .seed = base->seed,
                     .tick_rate = base->tick_rate,
                     .max_time = rivalry_time_allowed(&job->rival, &job->who, walked),
                     .budget = base->budget,
                     .world = base->world};
    scenario_agent *agent = LIST_ADD(&made.agents);
    *agent = scenario_agent_copy(&job->ground.agent);
    agent->at = walked.from;
    scenario_add_goal(agent, SCENARIO_GOAL_TO)->to = walked.to;

    const query *row = job->queries_file ? &job->queries.items[number] : NULL;
    if (row && row->has_reachable && !row->reachable) {
        scenario_expectation *refusal = scenario_add_expectation(&made, SCENARIO_EXPECT_AGENT);
        free(refusal->agent);
        refusal->agent = copy_text(agent->id);
        refusal->statuses = 1U << NAV_STATUS_UNREACHABLE;
    }
    return made;
}

static void trip_scenario_free(scenario *made)
{
    made->world = (scenario_world){0};
    scenario_free(made);
}

static bool keep_scenario(const soak *job, size_t number, const scenario *made, problem *why)
{
    char *path = trip_file(job, number, ".json");
    bool kept = folder_make(job->out, why) && scenario_save(made, path, why);
    free(path);
    return kept;
}

static bool keep_failure(const soak *job, size_t number, const scenario *made,
                         const run_result *result, text *explanation, problem *why)
{
    char *path = trip_file(job, number, ".replay");
    bool kept = keep_scenario(job, number, made, why) &&
                rerun_failure(job->ground.stage, made, (run_options){.replay_path = path},
                              explanation, why);
    if (explanation->size == 0)
        text_add(explanation, result->failures.items[0].message);
    free(path);
    return kept;
}

/* Makes `why` name the scenario that repeats it. */
static void keep_misbehaviour(const soak *job, size_t number, const scenario *made, problem *why)
{
    char *path = trip_file(job, number, ".json");
    problem unkept;
    if (keep_scenario(job, number, made, &unkept))
        problem_prefix(why, "%s", path);
    outside_clear_trouble();
    free(path);
}

static bool walk(const soak *job, size_t number, trip_outcome *outcome, text *explanation,
                 problem *why)
{
    if (!find_trip(job, number, &outcome->walked, &outcome->declined))
        return FAIL(why, "%s: found no place to start trip %zu from", job->world, number + 1);
    scenario made = trip_scenario(job, number, outcome->walked);
    run_result result = {0};
    bool ran = outside_went_well(why) &&
               rivalry_walk(&job->rival, job->ground.stage, &made, &outcome->rival_arrived, why) &&
               run_scenario(job->ground.stage, &made, (run_options){0}, &result, why);
    if (ran) {
        outcome->agent = result.agents.items[0];
        outcome->failed = result.failures.count > 0;
        ran = !outcome->failed || keep_failure(job, number, &made, &result, explanation, why);
    } else if (nav_graph_pathfinder(job->who.graph)) {
        keep_misbehaviour(job, number, &made, why);
    } else if (job->queries_file) {
        problem_prefix(why, "%s:%zu", job->queries_file, job->queries.items[number].line);
    }
    run_result_free(&result);
    trip_scenario_free(&made);
    return ran;
}

static void walk_one(void *user, size_t number, text *packed)
{
    trip_outcome outcome = {0};
    text explanation = {0};
    problem why;
    bool ran = walk(user, number, &outcome, &explanation, &why);
    text_append(packed, &outcome, sizeof outcome);
    result_put_string(packed, ran ? "" : why.text);
    result_put_string(packed, text_string(&explanation));
    free(explanation.bytes);
}

static void report_failure(soak *job, size_t number, const trip_outcome *outcome,
                           const char *explanation)
{
    char *scenario_file = trip_file(job, number, ".json");
    char *replay_file = trip_file(job, number, ".replay");
    json_writer json = {0};
    json_begin_object(&json, NULL, JSON_INLINE);
    json_write_string(&json, "status", nav_status_name(outcome->agent.status));
    json_write_string(&json, "scenario", scenario_file);
    json_write_string(&json, "replay", replay_file);
    json_write_vec3(&json, "from", outcome->walked.from);
    json_write_vec3(&json, "to", outcome->walked.to);
    json_write_string(&json, "explanation", explanation);
    json_end(&json);
    json.out.bytes[--json.out.size] = '\0'; /* its line break */
    *LIST_ADD(&job->failures) = json.out.bytes;

    if (!job->json) {
        text out = {0};
        text_add_coloured(&out, COLOUR_RED, "FAIL  ");
        text_add_printable(&out, scenario_file);
        text_printf(&out, ": %s, from %s to %s\n      ", nav_status_name(outcome->agent.status),
                    point_label(outcome->walked.from).text, point_label(outcome->walked.to).text);
        text_add_printable(&out, explanation);
        text_add(&out, "\n      see it: wayproof view ");
        text_add_shell_word(&out, replay_file);
        text_add(&out, "\n");
        progress_clear();
        command_print(&out);
    }
    free(scenario_file);
    free(replay_file);
}

static void count_trip(soak *job, const trip_outcome *outcome)
{
    const agent_result *agent = &outcome->agent;
    job->arrived += agent->status == NAV_STATUS_ARRIVED;
    job->failed += outcome->failed;
    job->declined += outcome->declined;
    job->rival_arrived += outcome->rival_arrived;
    job->recoveries += agent->recoveries;
    job->recovered_trips += agent->recoveries > 0;
    job->distance += agent->distance;
    if (agent->waypoints > 0) {
        job->routes++;
        job->routes_by_waypoints[agent->waypoints < WAYPOINT_LIMIT ? agent->waypoints
                                                                   : WAYPOINT_LIMIT]++;
    }
}

static void report_error(soak *job, const char *message)
{
    problem why;
    problem_set(&why, "%s", message);
    progress_clear();
    command_refuse(&why);
    job->errors++;
}

static void merge_one(void *user, size_t number, const text *packed, const char *crash)
{
    soak *job = user;
    if (crash) {
        char *message = text_format("trip %zu: %s", number + 1, crash);
        report_error(job, message);
        free(message);
        *LIST_ADD(&job->crashed) = number;
        return;
    }
    const char *cursor = packed->bytes;
    trip_outcome outcome;
    result_take(&cursor, &outcome, sizeof outcome);
    const char *error = result_take_string(&cursor);
    count_trip(job, &outcome);
    if (error[0])
        report_error(job, error);
    else if (outcome.failed)
        report_failure(job, number, &outcome, result_take_string(&cursor));
    progress_show(number + 1, job->trips, job->failed);
}

/* A crash leaves no replay, but its scenario can be written, unless the planner is what crashes. */
static void keep_crashed(void *user, size_t task, text *path)
{
    const soak *job = user;
    size_t number = job->crashed.items[task];
    trip walked;
    uint32_t declined;
    if (!find_trip(job, number, &walked, &declined))
        return;
    scenario made = trip_scenario(job, number, walked);
    problem why;
    char *file = trip_file(job, number, ".json");
    if (keep_scenario(job, number, &made, &why))
        text_add_shell_word(path, file);
    free(file);
    trip_scenario_free(&made);
}

static void report_crashed(void *user, size_t task, const text *path, const char *crash)
{
    const soak *job = user;
    if (!crash && path->size > 0)
        fprintf(stderr, "wayproof: to repeat the crash of trip %zu: wayproof run %s\n",
                job->crashed.items[task] + 1, path->bytes);
}

static size_t median_waypoints(const soak *job)
{
    size_t waypoints = 0;
    for (size_t seen = 0; 2 * seen < job->routes; seen += job->routes_by_waypoints[waypoints])
        waypoints++;
    return waypoints;
}

static void print_json(const soak *job)
{
    json_writer json = {0};
    json_begin_object(&json, NULL, JSON_LINES);
    json_write_integer(&json, "trips", (int64_t)job->trips);
    json_write_integer(&json, "arrived", (int64_t)job->arrived);
    json_write_integer(&json, "errors", (int64_t)job->errors);
    json_write_integer(&json, "recoveries", (int64_t)job->recoveries);
    json_write_integer(&json, "trips_with_recovery", (int64_t)job->recovered_trips);
    json_write_integer(&json, "median_waypoints", (int64_t)median_waypoints(job));
    json_write_number(&json, "distance", job->distance);
    if (nav_graph_pathfinder(job->who.graph))
        json_write_integer(&json, "declined", (int64_t)job->declined);
    if (job->rival.walks) {
        json_begin_object(&json, "against", JSON_INLINE);
        json_write_string(&json, "model", job->rival.name);
        json_write_integer(&json, "arrived", (int64_t)job->rival_arrived);
        json_end(&json);
    }
    json_begin_array(&json, "failures", JSON_LINES);
    for (size_t i = 0; i < job->failures.count; i++)
        json_write_raw(&json, NULL, job->failures.items[i]);
    json_end(&json);
    json_end(&json);
    command_print(&json.out);
}

static void write_rate(const soak *job, const char *name, size_t arrived, text *out)
{
    text_printf(out, "%5.1f%% arrive with ", 100 * (double)arrived / (double)job->trips);
    text_add_printable(out, name);
    text_add(out, "\n");
}

static void print_summary(const soak *job)
{
    text out = {0};
    text_printf(&out,
                "%zu of %" PRIu64 " trips arrived, %zu failed, %zu needed a recovery; "
                "%.0f walked; a median of %zu waypoints\n",
                job->arrived, job->trips, job->failed, job->recovered_trips, job->distance,
                median_waypoints(job));
    if (job->rival.walks && job->trips > 0) {
        write_rate(job, planner_name(job->who.graph, job->ground.agent.model), job->arrived, &out);
        write_rate(job, job->rival.name, job->rival_arrived, &out);
    }
    if (job->declined > 0)
        text_printf(&out, "%zu more were drawn, for which only full has a route\n", job->declined);
    command_print(&out);
}

static bool prepare(soak *job, problem *why)
{
    planning_ground *ground = &job->ground;
    if (!planning_ground_open(job->world, &job->planning, ground, why))
        return false;
    job->who = (traveller){ground->stage, ground->graph, ground->body, ground->agent.algorithm};
    if (!rivalry_open(&job->rival, &job->who, job->planning.against, why))
        return false;
    pathfinders_stop_all(); /* each worker starts its own */
    if (!job->queries_file) {
        trip first;
        return trip_choose(&job->rival.chooser, job->seed, 0, &first) ||
               FAIL(why, "%s: found no two places that this body can walk between", job->world);
    }
    if (!query_table_load(job->queries_file, &job->queries, why))
        return false;
    if (!job->trips_given || job->trips > job->queries.count)
        job->trips = job->queries.count;
    return true;
}

static exit_status walk_all(soak *job)
{
    problem why;
    bool ran = prepare(job, &why) &&
               workers_run(&(batch){job->trips, job->jobs, job, walk_one, merge_one, job->timeout},
                           &why) &&
               workers_run(&(batch){job->crashed.count, job->jobs, job, keep_crashed,
                                    report_crashed, job->timeout},
                           &why);
    progress_clear();
    if (!ran)
        return command_refuse(&why);
    (job->json ? print_json : print_summary)(job);
    return job->errors > 0 ? EXIT_BAD_INPUT : job->failed > 0 ? EXIT_FOUND : EXIT_HELD;
}

static exit_status soak_main(command_line line)
{
    soak job = {.trips = 100, .seed = 1, .timeout = USUAL_TIMEOUT, .out = "soak-failures"};
    const command_option options[] = {
        {"trips", "N", "how many to walk (default: 100, or all of --queries)", .whole = &job.trips,
         .least = 1, .most = TRIP_LIMIT, .given = &job.trips_given},
        {"seed", "N", "which trips (default: 1)", .whole = &job.seed},
        {"queries", "FILE", "walk the rows of a .scen, or of a TSV headed sx sy sz gx gy gz",
         .word = &job.queries_file},
        {"out", "DIR", "keep the failures here (default: soak-failures)", .word = &job.out},
        JOBS_OPTION(&job.jobs),
        TIMEOUT_OPTION(&job.timeout),
        JSON_OPTION(&job.json),
        PLANNING_OPTIONS(&job.planning),
        AROUND_OPTION(&job.planning),
    };
    job.world = command_parse(line, options, COUNT_OF(options)).items[0];

    exit_status status = walk_all(&job);
    for (size_t i = 0; i < job.failures.count; i++)
        free(job.failures.items[i]);
    free(job.failures.items);
    free(job.crashed.items);
    free(job.queries.items);
    free(job.planning.settings.items);
    rivalry_close(&job.rival);
    planning_ground_close(&job.ground);
    return status;
}

const command soak_command = {
    "soak", "WORLD", "Walk random trips that the planner calls possible; keep the failures",
    "house.schem --trips 2000 --seed 7", soak_main};
