#include "sim/cli/plan_picture.h"

#include "replay/draw/picture.h"
#include "replay/format/recorder.h"
#include "sim/run/label.h"
#include "sim/run/subgraph.h"

#include <stdlib.h>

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
                           nav_search_result plan, problem *why)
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
    if (shows_areas(setup))
        record_areas(writer, setup->sim->world, setup->graph);
    else
        record_explored(writer, setup->sim->search);
    recorder_frame(writer, &(replay_state){.body.position = from, .agent.target = -1}, 0);
    replay *recording =
        recorder_close(writer, why) ? replay_parse(bytes.bytes, bytes.size, def.name, why) : NULL;
    free(bytes.bytes);
    return recording;
}

static char *describe(const planning_setup *setup, nav_vec3 from, nav_vec3 to,
                      nav_search_result plan)
{
    text words = {0};
    bool found = plan.status == NAV_SEARCH_FOUND;
    text_printf(&words, "%s from %s to %s", found ? "A route" : "No route", point_label(from).text,
                point_label(to).text);
    if (found)
        text_printf(&words, ", of length %.2f", nav_path_length(plan.path));
    if (graph_is_routed_outside(setup->graph))
        text_printf(&words, ", according to %s.", planner_name(setup->graph, NULL));
    else
        text_printf(&words, ". The search (%s) expanded %llu stances.",
                    nav_algorithm_name(setup->agent.algorithm), (unsigned long long)plan.expanded);
    nav_hit guess = simulator_guess_behind(setup->sim, setup->body, from, to, plan);
    if (guess.kind)
        text_printf(&words, " That rests on %s.",
                    guess_describe(simulator_guesses(setup->sim), guess).text);
    return words.bytes;
}

bool plan_picture_write(planning_setup *setup, nav_vec3 from, nav_vec3 to, const char *path,
                        problem *why)
{
    nav_search_result plan =
        simulator_plan(setup->sim, setup->graph, setup->agent.algorithm, from, to);
    char *caption = describe(setup, from, to, plan);
    replay *planned = record_plan(setup, from, to, plan, why);
    view_request request = {.layers = "+walkable,+path",
                            .caption = caption,
                            .still = true,
                            .whole_world = shows_areas(setup)};
    bool written = planned && picture_write_png(planned, &request, path, why);
    replay_close(planned);
    free(caption);
    return written;
}
