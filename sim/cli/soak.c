#include "sim/cli/commands.h"
#include "sim/cli/planning.h"
#include "sim/cli/terminal.h"
#include "sim/run/label.h"
#include "sim/soak/walk.h"
#include "sim/workers/pool.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { TRIP_LIMIT = 100000000, WAYPOINT_LIMIT = 1024 };

typedef struct {
    planning_options planning;
    uint64_t trips, jobs;
    double timeout;
    const char *world;
    bool trips_given, json;

    planning_setup setup;
    soak_plan plan;

    judged_tally judged;
    size_t rated; /* trips that both models were given, which their rates are shares of */
    size_t arrived, failed, recoveries, recovered_trips;
    size_t rival_arrived, rival_errors;
    size_t routes, routes_by_waypoints[WAYPOINT_LIMIT + 1];
    double distance;
    LIST(char *) failures; /* as JSON */
    LIST(size_t) crashed;  /* trips whose worker did */
} soak;

static void walk_one(void *user, size_t number, text *packed)
{
    trip_outcome outcome;
    text stem = {0};
    soak_walk(&((const soak *)user)->plan, number, &outcome, &stem);
    text_append(packed, &outcome, sizeof outcome);
    result_put_string(packed, text_string(&stem));
    free(stem.bytes);
}

static const char *status_of_failure(const trip_outcome *outcome)
{
    if (outcome->is_declined)
        return "declined";
    bool arrived_by_guess = outcome->agent.status == NAV_STATUS_ARRIVED && !outcome->arrived;
    return arrived_by_guess ? failure_kind_name(FAILURE_UNKNOWN_BLOCK)
                            : nav_status_name(outcome->agent.status);
}

static void report_failure(soak *job, const trip_outcome *outcome, const char *stem)
{
    char *scenario_file = text_format("%s.json", stem);
    char *replay_file = text_format("%s.replay", stem);
    const char *status = status_of_failure(outcome);
    json_writer json = {0};
    json_begin_object(&json, NULL, JSON_INLINE);
    json_write_string(&json, "status", status);
    json_write_string(&json, "scenario", scenario_file);
    json_write_string(&json, "replay", replay_file);
    json_write_vec3(&json, "from", outcome->walked.from);
    json_write_vec3(&json, "to", outcome->walked.to);
    json_write_string(&json, "explanation", outcome->explanation.text);
    json_end(&json);
    json.out.bytes[--json.out.size] = '\0'; /* its line break */
    *LIST_ADD(&job->failures) = json.out.bytes;

    if (!job->json) {
        text out = {0};
        text_add_coloured(&out, COLOUR_RED, "FAIL  ");
        text_add_printable(&out, scenario_file);
        text_printf(&out, ": %s, from %s to %s\n      ", status,
                    point_label(outcome->walked.from).text, point_label(outcome->walked.to).text);
        text_add_printable(&out, outcome->explanation.text);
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
    tally_add(&job->judged, outcome->judged);
    job->rated += !outcome->is_excused;
    job->arrived += outcome->arrived;
    job->failed += outcome->failed;
    job->rival_arrived += outcome->rival_arrived;
    job->rival_errors += outcome->rival_error.text[0] != '\0';
    job->recoveries += agent->recoveries;
    job->recovered_trips += agent->recoveries > 0;
    job->distance += agent->distance;
    if (agent->waypoints > 0) {
        job->routes++;
        job->routes_by_waypoints[agent->waypoints < WAYPOINT_LIMIT ? agent->waypoints
                                                                   : WAYPOINT_LIMIT]++;
    }
}

static void warn_if_any(const problem *error)
{
    if (!error->text[0])
        return;
    progress_clear();
    command_warn(error);
}

static void merge_one(void *user, size_t number, const text *packed, const char *crash)
{
    soak *job = user;
    trip_outcome outcome;
    if (crash) {
        problem_set(&outcome.error, "trip %zu: %s", number + 1, crash);
        warn_if_any(&outcome.error);
        job->judged.errors++;
        *LIST_ADD(&job->crashed) = number;
        return;
    }
    const char *cursor = packed->bytes;
    result_take(&cursor, &outcome, sizeof outcome);
    count_trip(job, &outcome);
    warn_if_any(&outcome.error);
    if (!outcome.error.text[0] && outcome.failed)
        report_failure(job, &outcome, result_take_string(&cursor));
    warn_if_any(&outcome.rival_error);
    progress_show(number + 1, job->trips, job->failed);
}

/* A crash leaves no replay, but its scenario can be written, unless the planner is what crashes. */
static void keep_crashed(void *user, size_t task, text *stem)
{
    const soak *job = user;
    soak_keep_crashed(&job->plan, job->crashed.items[task], stem);
}

static void report_crashed(void *user, size_t task, const text *stem, const char *crash)
{
    const soak *job = user;
    if (crash || stem->size == 0)
        return;
    text word = {0};
    text_add_shell_word(&word, stem->bytes);
    fprintf(stderr, "wayproof: to repeat the crash of trip %zu: wayproof run %s.json\n",
            job->crashed.items[task] + 1, word.bytes);
    free(word.bytes);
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
    json_write_integer(&json, "errors", (int64_t)job->judged.errors);
    tally_write(job->judged, &json);
    json_write_integer(&json, "recoveries", (int64_t)job->recoveries);
    json_write_integer(&json, "trips_with_recovery", (int64_t)job->recovered_trips);
    json_write_integer(&json, "median_waypoints", (int64_t)median_waypoints(job));
    json_write_number(&json, "distance", job->distance);
    if (nav_graph_pathfinder(job->setup.graph))
        json_write_integer(&json, "declined", (int64_t)job->judged.declined);
    if (job->plan.rival.walks) {
        json_begin_object(&json, "against", JSON_INLINE);
        json_write_string(&json, "model", job->plan.rival.name);
        json_write_integer(&json, "arrived", (int64_t)job->rival_arrived);
        json_write_integer(&json, "errors", (int64_t)job->rival_errors);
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
    text_printf(out, "%5.1f%% arrive with ", 100 * (double)arrived / (double)job->rated);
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
    if (job->plan.rival.walks && job->rated > 0) {
        write_rate(job, planner_name(job->setup.graph, job->setup.agent.model), job->arrived, &out);
        write_rate(job, job->plan.rival.name, job->rival_arrived, &out);
    }
    tally_describe(job->judged, &out);
    command_print(&out);
}

static bool prepare(soak *job, problem *why)
{
    planning_setup *setup = &job->setup;
    soak_plan *plan = &job->plan;
    if (!planning_open(job->world, &job->planning, setup, why))
        return false;
    plan->source = &setup->source;
    plan->agent = &setup->agent;
    plan->who = (traveller){setup->sim, setup->graph, setup->body, setup->agent.algorithm,
                            standing_obstacles(&setup->source)};
    if (!rivalry_open(&plan->rival, &plan->who, job->planning.against, why))
        return false;
    pathfinders_stop_all();
    if (!plan->queries_file) {
        trip first;
        return trip_choose(&plan->rival.chooser, plan->seed, 0, &first) ||
               FAIL(why, "%s: found no two places that this body can walk between", job->world);
    }
    if (!query_table_load(plan->queries_file, &plan->queries, why))
        return false;
    if (!job->trips_given || job->trips > plan->queries.count)
        job->trips = plan->queries.count;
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
    job->judged.worlds = 1;
    (job->json ? print_json : print_summary)(job);
    if (job->judged.errors > 0)
        return EXIT_BAD_INPUT;
    if (tally_is_empty(job->judged)) {
        problem_set(&why, "nothing was judged: %s",
                    job->trips ? "the pathfinder gave no route" : "the table has no rows");
        return command_refuse(&why);
    }
    return planning_check_patterns(&job->setup, job->failed > 0 ? EXIT_FOUND : EXIT_HELD);
}

static exit_status soak_main(command_line line)
{
    soak job = {
        .trips = 100, .timeout = USUAL_TIMEOUT, .plan = {.seed = 1, .out = "soak-failures"}};
    const command_option options[] = {
        {"trips", "N", "how many to walk (default: 100, or all of --queries)", .whole = &job.trips,
         .least = 1, .most = TRIP_LIMIT, .given = &job.trips_given},
        {"seed", "N", "which trips (default: 1)", .whole = &job.plan.seed},
        {"queries", "FILE", "walk the rows of a .scen, or of a TSV headed sx sy sz gx gy gz",
         .word = &job.plan.queries_file},
        {"out", "DIR", "keep the failures here (default: soak-failures)", .word = &job.plan.out},
        {"allow-declined", NULL, "draw a trip again if your pathfinder has no route for it",
         .flag = &job.plan.allows_declined},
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
    free(job.plan.queries.items);
    free(job.plan.who.standing.items);
    free(job.planning.settings.items);
    rivalry_close(&job.plan.rival);
    planning_close(&job.setup);
    return status;
}

const command soak_command = {
    "soak", "WORLD", "Walk random trips that the planner calls possible; keep the failures",
    "house.schem --trips 2000 --seed 7", soak_main};
