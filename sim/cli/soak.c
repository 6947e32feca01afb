#include "sim/soak/soak.h"
#include "replay/format/playlist.h"
#include "sim/cli/commands.h"
#include "sim/cli/planning.h"
#include "sim/cli/report/spots.h"
#include "sim/cli/terminal.h"
#include "sim/scenario/world.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { USUAL_TRIPS = 100, TRIP_LIMIT = 100000000 };

typedef struct {
    soak soak;
    planning_options planning;
    planning_setup setup;
    spot_forms forms;
    const char *world, *from;
    nav_vec3 origin; /* which `from` names */
} soak_job;

static void warn_if_any(const problem *error)
{
    if (!error->text[0])
        return;
    progress_clear();
    command_warn(error->text);
}

static void report_trip(void *user, size_t number, const trip_outcome *outcome)
{
    soak_job *job = user;
    warn_if_any(&outcome->error);
    warn_if_any(&outcome->against_error);
    progress_show(number + 1, job->soak.trips, job->soak.totals.failed);
}

static void report_crash(void *user, size_t number, const char *stem)
{
    (void)user;
    text words = {0};
    text_add_shell_word(&words, stem);
    text_add(&words, ".json");
    arguments_repeat_with_models(&words);
    fprintf(stderr, "wayproof: to repeat the crash of trip %zu: wayproof run %s\n", number + 1,
            words.bytes);
    free(words.bytes);
}

static void write_failures(const soak *done, json_writer *json)
{
    json_begin_array(json, "failures", JSON_LINES);
    for (size_t i = 0; i < done->failures.trips.count; i++) {
        const failed_trip *failed = &done->failures.trips.items[i];
        json_begin_object(json, NULL, JSON_INLINE);
        json_write_string(json, "status", failed->status);
        json_write_string(json, "scenario", done->spots.items[failed->spot].scenario);
        json_write_string(json, "replay", done->spots.items[failed->spot].replay);
        json_write_vec3(json, "from", failed->walked.from);
        json_write_vec3(json, "to", failed->walked.to);
        json_write_string(json, "explanation", failed->explanation);
        json_write_vec3(json, "at", failed->at);
        json_write_integer(json, "spot", (int64_t)failed->spot + 1);
        json_end(json);
    }
    json_end(json);
}

static void write_spots(spot_list spots, json_writer *json)
{
    json_begin_array(json, "spots", JSON_LINES);
    for (size_t i = 0; i < spots.count; i++) {
        const spot *each = &spots.items[i];
        json_begin_object(json, NULL, JSON_INLINE);
        json_write_string(json, "kind", each->kind);
        json_write_vec3(json, "at", each->at);
        json_write_integer(json, "trips", (int64_t)each->places.count);
        json_write_number(json, "traffic", each->traffic);
        json_write_string(json, "explanation", each->explanation);
        json_write_string(json, "scenario", each->scenario);
        json_write_string(json, "replay", each->replay);
        json_end(json);
    }
    json_end(json);
}

static void print_json(const soak_job *job)
{
    const soak_totals *sum = &job->soak.totals;
    json_writer json = json_object(JSON_LINES);
    json_write_integer(&json, "trips", (int64_t)sum->walked);
    json_write_bool(&json, "interrupted", process_was_interrupted());
    json_write_integer(&json, "arrived", (int64_t)sum->arrived);
    json_write_integer(&json, "errors", (int64_t)sum->judged.errors);
    tally_write(sum->judged, &json);
    outside_body_write(&json);
    json_write_integer(&json, "recoveries", (int64_t)sum->recoveries);
    json_write_integer(&json, "trips_with_recovery", (int64_t)sum->recovered_trips);
    json_write_integer(&json, "median_waypoints", (int64_t)soak_median_waypoints(sum));
    json_write_number(&json, "distance", sum->distance);
    json_write_number(&json, "damage", sum->damage);
    json_write_integer(&json, "trips_with_damage", (int64_t)sum->damaged_trips);
    json_write_integer(&json, "actions", (int64_t)sum->actions);
    json_write_integer(&json, "trips_with_actions", (int64_t)sum->acting_trips);
    if (nav_graph_pathfinder(job->soak.setup->graph))
        json_write_integer(&json, "declined", (int64_t)sum->judged.declined);
    if (job->soak.against_name) {
        json_begin_object(&json, "against", JSON_INLINE);
        json_write_string(&json, "model", job->soak.against_name);
        json_write_integer(&json, "arrived", (int64_t)sum->against_arrived);
        json_write_integer(&json, "errors", (int64_t)sum->against_errors);
        json_end(&json);
    }
    write_spots(job->soak.spots, &json);
    write_failures(&job->soak, &json);
    command_print_json(&json);
}

static void write_rate(const soak_totals *sum, const char *name, size_t arrived, text *out)
{
    text_printf(out, "%5.1f%% arrive with ", 100 * (double)arrived / (double)sum->rated);
    text_add_printable(out, name);
    text_add(out, "\n");
}

static text summarise(const soak_job *job)
{
    const soak_totals *sum = &job->soak.totals;
    size_t spots = job->soak.spots.count;
    text out = {0};
    text_printf(&out, "%zu of %zu trips arrived, %zu failed", sum->arrived, sum->walked,
                sum->failed);
    if (spots > 0)
        text_printf(&out, " at %zu spot%s", spots, plural(spots));
    text_printf(&out, ", %zu needed a recovery; %.0f walked; a median of %zu waypoints%s\n",
                sum->recovered_trips, sum->distance, soak_median_waypoints(sum),
                process_was_interrupted() ? "; interrupted" : "");
    if (sum->damaged_trips > 0)
        text_printf(&out, "%g damage was taken, on %zu of them\n", sum->damage, sum->damaged_trips);
    if (sum->acting_trips > 0)
        text_printf(&out, "%zu actions were done, on %zu of them\n", sum->actions,
                    sum->acting_trips);
    if (job->soak.against_name && sum->rated > 0) {
        write_rate(sum, planner_name(job->soak.setup->graph, job->soak.setup->agent.model),
                   sum->arrived, &out);
        write_rate(sum, job->soak.against_name, sum->against_arrived, &out);
    }
    outside_body_describe(&out);
    tally_describe(sum->judged, &out);
    return out;
}

/* `error` is left empty unless the soak proves less than it should. */
static exit_status conclude(const soak *done, problem *error)
{
    const soak_totals *sum = &done->totals;
    if (sum->judged.errors > 0)
        problem_set(error, "%" PRIu64 " trip%s could not be run", sum->judged.errors,
                    plural(sum->judged.errors));
    else if (process_was_interrupted() && sum->failed == 0)
        problem_set(error, "the soak was interrupted, so it is no pass");
    else if (tally_is_empty(sum->judged))
        problem_set(error, "nothing was judged: %s",
                    done->trips ? "the pathfinder gave no route" : "the table has no rows");
    if (error->text[0])
        return sum->judged.errors > 0 ? EXIT_BAD_INPUT : command_refuse(error);
    scenario_patterns_match(&done->setup->source.world, error);
    return planning_check_patterns(done->setup, sum->failed ? EXIT_FOUND : EXIT_HELD);
}

static spot_report report_of(soak_job *job, const char *summary)
{
    soak *done = &job->soak;
    const planning_setup *setup = done->setup;
    scenario_points ground =
        job->forms.png || job->forms.page ? soak_ground(done) : (scenario_points){0};
    return (spot_report){
        "soak",
        job->world,
        summary,
        .folder = done->out,
        .spots = done->spots,
        .world = setup->sim->world,
        .ground = {ground.items, ground.count},
        .starts = {done->from, done->from != NULL},
        .spacing = nav_world_surfaces(setup->sim->world) ? setup->source.world.profile.spacing : 1,
        .jobs = done->jobs,
        .unit = "trip"};
}

static exit_status publish(soak_job *job)
{
    text summary = summarise(job), out = {0};
    spot_report found = report_of(job, summary.bytes);
    if (job->forms.json) {
        print_json(job);
    } else {
        spots_describe(&found, &out);
        text_add(&out, summary.bytes);
        command_print(&out);
    }
    problem error = {0}, why;
    exit_status status = conclude(&job->soak, &error);
    found.error = error.text[0] ? error.text : NULL;
    bool written = spot_forms_write(&job->forms, &found, &why);
    free(summary.bytes);
    return written ? status : command_refuse(&why);
}

static bool read_origin(soak_job *job, problem *why)
{
    if (!job->from)
        return true;
    if (job->soak.queries_file)
        return FAIL(why, "--from chooses the trips, so it cannot go with --queries");
    job->soak.from = &job->origin;
    return scenario_parse_position(&job->setup.source, job->from, &job->origin, why) ||
           FAIL_WITHIN(why, "--from");
}

static exit_status soak_world(soak_job *job)
{
    job->soak.setup = &job->setup;
    job->soak.against = job->planning.against;
    if (job->soak.trips == 0)
        job->soak.trips = job->soak.queries_file ? UINT64_MAX : USUAL_TRIPS;
    spot_forms_withdraw(&job->forms, "soak", "the soak has not finished");
    problem why;
    bool ran = setup_open(&job->setup, job->world, job->planning.around,
                          planning_overrides(&job->planning), &why) &&
               read_origin(job, &why) && spot_forms_may_write(&job->forms, &why) &&
               playlist_may_write(job->soak.out, &why) && soak_run(&job->soak, job->world, &why);
    progress_clear();
    if (!ran)
        spot_forms_withdraw(&job->forms, "soak", why.text);
    exit_status status = ran ? publish(job) : command_refuse(&why);
    soak_free(&job->soak);
    setup_close(&job->setup);
    return status;
}

static exit_status soak_main(command_line line)
{
    soak_job job = {.soak = {.out = "soak-failures",
                             .seed = 1,
                             .timeout = USUAL_TIMEOUT,
                             .user = &job,
                             .on_trip = report_trip,
                             .on_crash_saved = report_crash}};
    const command_option options[] = {
        {"trips", "N", "how many to walk (default: 100, or all of --queries)",
         .whole = &job.soak.trips, .least = 1, .most = TRIP_LIMIT},
        {"seed", "N", "which trips (default: 1)", .whole = &job.soak.seed},
        {"from", "P", "keep to what can be reached from here", .word = &job.from},
        {"queries", "FILE", "walk the rows of a .scen, or of a TSV headed sx sy sz gx gy gz",
         .word = &job.soak.queries_file},
        {"out", "DIR", "keep a failure of each spot here (default: soak-failures)",
         .word = &job.soak.out},
        {"allow-declined", NULL, "draw a trip again if your pathfinder has no route for it",
         .flag = &job.soak.allows_declined},
        JOBS_OPTION(&job.soak.jobs),
        TIMEOUT_OPTION(&job.soak.timeout),
        JSON_OPTION(&job.forms.json),
        MAP_OPTIONS(&job.forms),
        SPOT_CI_OPTIONS(&job.forms),
        PLANNING_OPTIONS(&job.planning),
        AROUND_OPTION(&job.planning),
    };
    operand_list operands;
    problem why;
    bool well_asked = command_try_parse(line, options, COUNT_OF(options), &operands, &why);
    if (well_asked)
        job.world = operands.items[0];
    else
        spot_forms_withdraw(&job.forms, "soak", why.text);
    exit_status status = well_asked ? soak_world(&job) : command_misused(line, "%s", why.text);
    free(job.planning.settings.items);
    return status;
}

const command soak_command = {
    "soak", "WORLD", "Walk random trips that the planner calls possible; keep the failures",
    "house.schem --trips 2000 --seed 7", soak_main};
