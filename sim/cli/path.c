#include "replay/base/clock.h"
#include "replay/draw/picture.h"
#include "sim/cli/commands.h"
#include "sim/cli/planning.h"
#include "sim/cli/replays.h"
#include "sim/navmesh/outline.h"
#include "sim/outside/binding.h"
#include "sim/run/impasse.h"
#include "sim/run/label.h"
#include "sim/run/subgraph.h"
#include "sim/run/timetable.h"
#include "sim/suite/queries.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    planning_options planning;
    const char *from, *to, *queries, *algorithm, *png;
    double tolerance;
    bool json, landmarks;
} path_options;

static bool read_queries(const path_options *options, query_job *job, problem *why)
{
    if (options->queries)
        return query_table_load(options->queries, &job->queries, why);
    query *only = LIST_ADD(&job->queries);
    if (!scenario_parse_position(&job->setup.source, options->from, &only->from, why))
        return FAIL_WITHIN(why, "--from");
    return scenario_parse_position(&job->setup.source, options->to, &only->to, why) ||
           FAIL_WITHIN(why, "--to");
}

static impasse impasse_of(const planning_setup *setup, nav_vec3 from, nav_vec3 to)
{
    return impasse_between(setup->sim, setup->graph, &setup->body, from, to);
}

static void write_impasse(const query_job *job, json_writer *json)
{
    impasse found = impasse_of(&job->setup, job->queries.items[0].from, job->queries.items[0].to);
    char *sentence = text_format("there is no route%s", found.words);
    json_write_string(json, "explanation", sentence);
    json_write_impasse(json, &found.places);
    free(sentence);
}

/* Each is done on the way to the point whose index it has. */
static void write_actions(const nav_world *world, nav_path path, json_writer *json)
{
    json_begin_array(json, "actions", JSON_INLINE);
    for (uint32_t i = 0; i < path.count; i++) {
        if (path.moves[i].action.kind == NAV_ACTION_NONE)
            continue;
        json_begin_object(json, NULL, JSON_INLINE);
        json_write_integer(json, "point", i);
        json_write_string(json, "move", nav_move_name(path.moves[i].kind));
        json_write_action(json, "action", world, &path.moves[i].action);
        json_end(json);
    }
    json_end(json);
}

static void write_answer(const query_job *job, const answer *given, json_writer *json)
{
    json_begin_object(json, NULL, JSON_INLINE);
    json_write_bool(json, "reachable", given->reachable);
    json_write_number(json, "length", given->reachable ? given->length : NAN);
    json_write_number(json, "cost", given->reachable ? given->cost : NAN);
    json_write_integer(json, "expanded", (int64_t)given->expanded);
    if (given->compared)
        json_write_bool(json, "matches", !given->mismatched);
    if (given->length_ratio > 0)
        json_write_number(json, "length_ratio", given->length_ratio);
    if (given->ends_short)
        json_write_bool(json, "ends_short", true);
    if (given->guess.kind)
        json_write_string(json, "unknown_block",
                          guess_describe(simulator_guesses(job->setup.sim), given->guess).text);
    if (job->queries.count == 1) {
        json_begin_array(json, "points", JSON_INLINE);
        for (uint32_t i = 0; i < job->last_path.count; i++)
            json_write_vec3(json, NULL, job->last_path.moves[i].to.position);
        json_end(json);
        write_actions(job->setup.sim->world, job->last_path, json);
        if (!given->reachable)
            write_impasse(job, json);
    }
    json_end(json);
}

static void print_json(const query_job *job)
{
    json_writer json = json_object(JSON_LINES);
    json_write_number(&json, "prepare_seconds", job->prepare_seconds);
    json_write_number(&json, "search_seconds", job->search_seconds);
    json_write_integer(&json, "compared", (int64_t)job->compared);
    json_write_integer(&json, "mismatched", (int64_t)job->mismatched);
    if (job->median_ratio > 0) {
        json_begin_object(&json, "length_ratio", JSON_INLINE);
        json_write_number(&json, "median", job->median_ratio);
        json_write_number(&json, "p95", job->high_ratio);
        json_end(&json);
    }
    json_begin_array(&json, "queries", JSON_LINES);
    for (size_t i = 0; i < job->queries.count; i++)
        write_answer(job, &job->answers[i], &json);
    command_print_json(&json);
}

static void print_no_route(const query_job *job)
{
    const query *asked = &job->queries.items[0];
    text line = {0};
    text_printf(&line, "no route from %s to %s", point_label(asked->from).text,
                point_label(asked->to).text);
    if (!graph_is_routed_outside(job->setup.graph))
        text_printf(&line, ", after %llu stances", (unsigned long long)job->answers[0].expanded);
    text_add_printable(&line, impasse_of(&job->setup, asked->from, asked->to).words);
    text_add(&line, "\n");
    command_print(&line);
}

static void print_path(const query_job *job)
{
    nav_path path = job->last_path;
    text lines = {0};
    for (uint32_t i = 0; i < path.count; i++) {
        const nav_move *move = &path.moves[i];
        text_printf(&lines, "%-9s %s", i == 0 ? "from" : nav_move_name(move->kind),
                    point_label(move->to.position).text);
        if (move->action.kind) {
            text_add(&lines, ", ");
            text_add_printable(&lines, action_label(job->setup.sim->world, move->action).text);
        }
        text_add(&lines, "\n");
    }
    command_print(&lines);
    const answer *given = &job->answers[0];
    printf("length %.3f, cost %.2f ticks", given->length, given->cost);
    if (!graph_is_routed_outside(job->setup.graph))
        printf(", %llu stances expanded", (unsigned long long)given->expanded);
    puts("");
}

static void print_mismatch(const query *asked, const answer *given)
{
    printf("line %zu: from %s to %s: expected ", asked->line, point_label(asked->from).text,
           point_label(asked->to).text);
    if (asked->has_length)
        printf("length %.4f", asked->length);
    else
        printf("%s", asked->reachable ? "a route" : "no route");
    if (given->reachable)
        printf(", but found one of length %.4f\n", given->length);
    else
        puts(", but found none");
}

static void print_table(const query_job *job)
{
    size_t reachable = 0;
    for (size_t i = 0; i < job->queries.count; i++) {
        reachable += job->answers[i].reachable;
        if (job->answers[i].mismatched)
            print_mismatch(&job->queries.items[i], &job->answers[i]);
    }
    printf("%zu of %zu reachable, in %.3f s", reachable, job->queries.count, job->search_seconds);
    if (job->compared > 0)
        printf("; %zu of %zu agree with the table", job->compared - job->mismatched, job->compared);
    else if (!published_answers_apply(&job->setup))
        printf("; a table's answers are not for this body or grid, so none were compared");
    if (job->compared > 0 && !lengths_must_agree(&job->setup))
        printf(" on reachability");
    if (job->median_ratio > 0 && !lengths_must_agree(&job->setup))
        printf("; lengths are %.3f of its in the median, and %.3f at the 95th "
               "percentile",
               job->median_ratio, job->high_ratio);
    puts("");
}

static void print_unproven(const query_job *job)
{
    for (size_t i = 0; i < job->queries.count; i++) {
        if (job->answers[i].ends_short)
            printf("the route from %s to %s ends somewhere else\n",
                   point_label(job->queries.items[i].from).text,
                   point_label(job->queries.items[i].to).text);
        if (!job->answers[i].guess.kind)
            continue;
        text line = {0};
        text_printf(&line, "the answer from %s to %s rests on ",
                    point_label(job->queries.items[i].from).text,
                    point_label(job->queries.items[i].to).text);
        text_add_printable(
            &line, guess_describe(simulator_guesses(job->setup.sim), job->answers[i].guess).text);
        text_add(&line, "\n");
        command_print(&line);
    }
}

static bool has_judged(const path_options *options, const query_job *job, problem *why)
{
    if (job->queries.count == 0)
        return FAIL(why, "%s: the table has no rows", options->queries);
    return job->with_answers == 0 || job->compared > 0 ||
           FAIL(why,
                "%s: none of its answers was compared, since they hold only for a plain grid and "
                "a body that fits one cell; to plan its rows alone, give a table of sx sy sz gx gy "
                "gz",
                options->queries);
}

/* ---- The picture: the route, and all that the search explored ---- */

/* As a layer, since a route keeps only the first few thousand. */
static void record_explored(recorder *writer, const nav_search *search)
{
    stance_list explored = {0};
    list_explored(search, &explored);
    record_stances(writer, REPLAY_LAYER_WALKABLE, "explored", explored);
}

static void record_route(recorder *writer, nav_graph *graph, nav_path path)
{
    nav_route *built = must(nav_route_create(NULL));
    if (nav_route_build(built, graph, path) != NAV_OK)
        out_of_memory();
    replay_route route = {0};
    for (nav_stage each = 0; each < NAV_STAGE_COUNT; each++)
        route.stages[each] = nav_route_stage(built, each);
    recorder_route(writer, &route);
    nav_route_destroy(built);
}

static bool shows_areas(const planning_setup *setup)
{
    return setup->agent.algorithm == NAV_ALGORITHM_AREAS && nav_world_grid(setup->sim->world);
}

/* One frame, in which an agent stands at the start with its plan. */
static replay *record_plan(const planning_setup *setup, nav_vec3 from, nav_vec3 to,
                           nav_search_result plan, const impasse *found, problem *why)
{
    text bytes = {0};
    recorder_def def = {
        .name = setup->source.name,
        .tick_rate = setup->body.tick_rate,
        .world = setup->sim->world,
        .actors =
            &(replay_actor){REPLAY_ACTOR_AGENT, "start", .size = replay_body_size(&setup->body)},
        .actor_count = 1,
        .memory = &bytes,
    };
    recorder *writer = recorder_open(&def, why);
    if (!writer)
        return NULL;
    recorder_goal(writer,
                  &(replay_goal){.targets = &to, .target_count = 1, .quarry = REPLAY_NO_ACTOR});
    if (plan.status == NAV_SEARCH_FOUND)
        record_route(writer, setup->graph, plan.path);
    else
        recorder_event(writer, &(replay_event){.type = REPLAY_EVENT_FAILURE,
                                               .detail.target = -1,
                                               .impasse = impasse_record(found)});
    if (shows_areas(setup))
        record_areas(writer, setup->sim->world, setup->graph);
    else
        record_explored(writer, setup->sim->search);
    navmesh_record(navmesh_of_graph(setup->graph), writer);
    recorder_frame(writer, &(replay_state){.body.position = from, .agent.target = -1}, 0);
    replay *recording =
        recorder_close(writer, why) ? replay_parse(bytes.bytes, bytes.size, def.name, why) : NULL;
    free(bytes.bytes);
    return recording;
}

static char *caption_of(const planning_setup *setup, nav_vec3 from, nav_vec3 to,
                        nav_search_result plan, const impasse *barred)
{
    text words = {0};
    bool found = plan.status == NAV_SEARCH_FOUND;
    text_printf(&words, "%s from %s to %s", found ? "A route" : "No route", point_label(from).text,
                point_label(to).text);
    if (found)
        text_printf(&words, ", of length %.2f", nav_path_length(plan.path));
    if (graph_is_routed_outside(setup->graph))
        text_printf(&words, ", according to %s", planner_name(setup->graph, NULL));
    text_add_printable(&words, barred->words);
    text_add(&words, ".");
    if (!graph_is_routed_outside(setup->graph))
        text_printf(&words, " The search (%s) expanded %llu stances.",
                    nav_algorithm_name(scenario_algorithm(&setup->source, &setup->agent)),
                    (unsigned long long)plan.expanded);
    nav_hit guess = simulator_guess_behind(setup->sim, setup->body, from, to, plan);
    if (guess.kind)
        text_printf(&words, " That rests on %s.",
                    guess_describe(simulator_guesses(setup->sim), guess).text);
    return words.bytes;
}

static bool draw_plan(planning_setup *setup, nav_vec3 from, nav_vec3 to, const char *path,
                      problem *why)
{
    nav_search_result plan =
        simulator_plan(setup->sim, setup->graph, setup->agent.algorithm, from, to);
    impasse found = plan.status == NAV_SEARCH_FOUND ? (impasse){0} : impasse_of(setup, from, to);
    char *caption = caption_of(setup, from, to, plan, &found);
    replay *planned = record_plan(setup, from, to, plan, &found, why);
    view_request request = {.layers = "+walkable,+path",
                            .caption = caption,
                            .still = true,
                            .whole_world = shows_areas(setup)};
    bool written = planned && picture_write_png(planned, &request, path, why);
    replay_close(planned);
    free(caption);
    return written;
}

static bool draw_longest(query_job *job, const char *png, problem *why)
{
    size_t longest = 0;
    for (size_t i = 1; i < job->queries.count; i++)
        if (job->answers[i].length > job->answers[longest].length)
            longest = i;
    const query *asked = &job->queries.items[longest];
    return draw_plan(&job->setup, asked->from, asked->to, png, why);
}

/* ---- The command ---- */

static exit_status plan_queries(const char *world, const path_options *options, query_job *job,
                                standing_platforms *platforms)
{
    problem why;
    double start = processor_seconds();
    if (!setup_open(&job->setup, world, options->planning.around,
                    planning_overrides(&options->planning), &why) ||
        !platforms_stand(job->setup.sim->world, &job->setup.source, platforms, &why) ||
        !graph_can_plan(job->setup.graph, &why) || !read_queries(options, job, &why) ||
        (options->landmarks && !queries_place_landmarks(job, &why)))
        return command_refuse(&why);
    job->prepare_seconds = processor_seconds() - start;

    queries_answer(job, options->tolerance);
    if (!outside_went_well(&why))
        return command_refuse(&why);
    if (options->json)
        print_json(job);
    else if (options->queries)
        print_table(job);
    else if (job->answers[0].reachable)
        print_path(job);
    else
        print_no_route(job);
    if (!options->json)
        print_unproven(job);
    if (!has_judged(options, job, &why))
        return command_refuse(&why);
    if (options->png && !(draw_longest(job, options->png, &why) && outside_went_well(&why)))
        return command_refuse(&why);
    return planning_check_patterns(&job->setup,
                                   job->mismatched + job->unproven > 0 ? EXIT_FOUND : EXIT_HELD);
}

static exit_status path_main(command_line line)
{
    path_options chosen = {.tolerance = 0.0051};
    const command_option options[] = {
        {"from", "P", "the start: x,y,z, column,row on a grid, or a place", .word = &chosen.from},
        {"to", "P", "the goal", .word = &chosen.to},
        {"queries", "FILE", "plan each row of a .scen, or of a TSV headed sx sy sz gx gy gz",
         .word = &chosen.queries},
        {"tolerance", "T", "how far a length may be from the table's (default: 0.0051)",
         .number = &chosen.tolerance},
        {"algorithm", "NAME",
         "astar (default; on surfaces, areas), jps, bidirectional, dstar, flow, areas, dijkstra or "
         "bfs",
         .word = &chosen.algorithm,
         .choices = "astar jps bidirectional dstar flow areas dijkstra bfs"},
        {"landmarks", NULL, "first build and measure the whole graph, so that A* has less to do",
         .flag = &chosen.landmarks},
        {"png", "F", "draw the plan; of a table, the longest", .word = &chosen.png},
        JSON_OPTION(&chosen.json),
        PLANNING_OPTIONS(&chosen.planning),
        AROUND_OPTION(&chosen.planning),
    };
    const char *world = command_parse(line, options, COUNT_OF(options)).items[0];
    char *algorithm = chosen.algorithm ? text_format("algorithm=%s", chosen.algorithm) : NULL;
    if (algorithm)
        *LIST_ADD(&chosen.planning.settings) = algorithm;

    query_job job = {0};
    standing_platforms platforms = {0};
    bool well_asked = chosen.queries ? !chosen.from && !chosen.to : chosen.from && chosen.to;
    exit_status status =
        well_asked ? plan_queries(world, &chosen, &job, &platforms)
                   : command_misused(line, "path needs --from and --to, or else --queries");
    setup_close(&job.setup);
    free(platforms.items);
    free(job.queries.items);
    free(job.answers);
    free(chosen.planning.settings.items);
    free(algorithm);
    return status;
}

const command path_command = {"path", "WORLD", "Plan a route, or a table of them, without walking",
                              "house.schem --from 1.5,1,1.5 --to 20.5,6,8.5", path_main};
