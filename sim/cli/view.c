#include "sim/cli/view.h"

#include "replay/base/file.h"
#include "replay/draw/picture.h"
#include "replay/draw/view.h"
#include "sim/cli/commands.h"
#include "sim/cli/planning.h"
#include "sim/findings/rerun.h"
#include "sim/import/world_file.h"
#include "sim/run/prepare.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const char *path, *png, *gif;
    view_request request;
    planning_options planning;
    uint64_t spot; /* 0 for the first */
    uint64_t seed;
    bool seed_given;
} view_job;

/* Whether the environment names a display. */
static bool has_display(void)
{
    static const char *const names[] = {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *value = getenv(names[i]);
        if (value && *value)
            return true;
    }
    return false;
}

static bool parse_size(const char *written, view_request *request)
{
    char *end;
    long width = strtol(written, &end, 10);
    long height = *end == 'x' ? strtol(end + 1, &end, 10) : 0;
    if (*end || width < VIEW_LEAST_SIDE || width > VIEW_MOST_SIDE || height < VIEW_LEAST_SIDE ||
        height > VIEW_MOST_SIDE)
        return false;
    request->width = (int)width;
    request->height = (int)height;
    return true;
}

static bool parse_job(command_line line, view_job *job, problem *why)
{
    view_request *request = &job->request;
    const char *size = NULL;
    uint64_t tick = 0;
    double slice = 0;
    const command_option options[] = {
        {"png", "F", "write a picture, and open no window", .word = &job->png},
        {"gif", "F", "write an animation, and open no window", .word = &job->gif},
        {"spot", "N", "of a folder's spots, the one to show (default: the first)",
         .whole = &job->spot, .least = 1, .most = UINT32_MAX},
        {"tick", "N", "the tick to show or start from (default: the first failure)", .whole = &tick,
         .most = UINT32_MAX, .given = &request->has_tick},
        {"agent", "ID", "the agent to look at", .word = &request->agent},
        {"layers", "LIST", "path,trail shows those alone; +explored,-trail changes the usual",
         .word = &request->layers},
        {"size", "WxH", "in pixels (default: 1280x720)", .word = &size},
        {"scale", "N", "enlarge text and panels", .number = &request->ui_scale, .least = 0.5,
         .most = 4},
        {"top", NULL, "look straight down, as on a grid", .flag = &request->top_down},
        {"yaw", "DEGREES", "look along this bearing, clockwise from north", .number = &request->yaw,
         .least = -360, .most = 360, .given = &request->has_yaw},
        {"pitch", "DEGREES", "look this far below the horizon", .number = &request->pitch,
         .least = VIEW_LEAST_PITCH, .most = 90, .given = &request->has_pitch},
        {"zoom", "N", "move in by this factor", .number = &request->zoom, .least = 0.001,
         .most = 1000},
        {"whole", NULL, "take in the whole world", .flag = &request->whole_world},
        {"slice", "Y", "leave out the blocks above this layer", .number = &slice,
         .least = -NAV_HEIGHT_LIMIT, .most = NAV_HEIGHT_LIMIT, .given = &request->has_slice},
        {"no-cutaway", NULL, "keep the blocks that hide the agent", .flag = &request->no_cutaway},
        {"seed", "N", "run a scenario with this seed", .whole = &job->seed,
         .given = &job->seed_given},
        PLANNING_OPTIONS(&job->planning),
        AROUND_OPTION(&job->planning),
    };
    job->path = command_parse(line, options, COUNT_OF(options)).items[0];
    request->tick = (uint32_t)tick;
    request->slice = (int32_t)floor(slice);
    return !size || parse_size(size, request) ||
           FAIL(why, "--size %s: expected a width and a height, each from %d to %d, as in 800x600",
                size, VIEW_LEAST_SIDE, VIEW_MOST_SIDE);
}

/* So that a bare level is shown with its navmesh, or refused if that does not lie on it. */
static bool plan_without_agents(simulator *sim, const scenario *source,
                                const scenario_overrides *overrides, scenario_agent *planner,
                                problem *why)
{
    return source->agents.count > 0 ||
           (scenario_planning_agent(source, overrides, planner, why) &&
            (!scenario_model_is_external(planner->model) ||
             simulator_graph(sim, scenario_body_to_nav(source, planner->body), planner->model,
                             why)));
}

static replay *run_and_record(const view_job *job, problem *why)
{
    scenario source = {0};
    scenario_overrides overrides = planning_overrides(&job->planning);
    simulator *sim = simulator_create();
    replay *recording = NULL;
    scenario_agent planner = {0};
    if (scenario_open(job->path, job->planning.around, &source, why) &&
        setup_override(&source, &overrides, why) && simulator_load(sim, &source, why) &&
        plan_without_agents(sim, &source, &overrides, &planner, why)) {
        source.seed = job->seed_given ? job->seed : source.seed;
        jitter_apply(&source, sim->world);
        recording = run_recorded(sim, &source, source.agents.count ? NULL : &planner, NULL, why);
    }
    simulator_destroy(sim);
    scenario_agent_free(&planner);
    scenario_free(&source);
    return recording;
}

static bool asks_for_a_run(const view_job *job)
{
    const planning_options *planning = &job->planning;
    return planning->model || planning->against || planning->around || planning->body ||
           planning->physics || planning->settings.count || job->seed_given;
}

/* A save of the game is a world, unless the user asks for one of the spots that it holds. */
static bool open_subject(const view_job *job, tour *shown, problem *why)
{
    const char *path = job->path;
    bool has_spots = path_is_folder(path) && (job->spot || !is_game_save(path));
    if (job->spot && !has_spots)
        return FAIL(why, "%s: --spot needs the folder that audit, soak or fuzz wrote to", path);
    bool is_runnable = !has_spots && !replay_recognise(path) &&
                       (path_json_extension(path) || is_world_file(path) || is_mesh_file(path));
    if (!is_runnable && asks_for_a_run(job))
        return FAIL(why,
                    "%s: a replay is never run again, so --model, --against, --body, --physics, "
                    "--set, --around and --seed need a scenario",
                    path);
    if (has_spots)
        return playlist_read(path, &shown->stops, &shown->is_listed, why) &&
               tour_start(shown, path, job->spot, why);
    shown->recording = is_runnable ? run_and_record(job, why) : replay_open(path, why);
    return shown->recording != NULL;
}

static bool present(const view_job *job, tour *shown, window_function *show, problem *why)
{
    const replay *recording = shown->recording;
    view_request request = job->request;
    request.position = shown->position;
    if (recording->damaged)
        command_warn(recording->warning.text);
    if (!job->png && !job->gif)
        return show(shown, &job->request, why);
    return (!job->png || picture_write_png(recording, &request, job->png, why)) &&
           (!job->gif || picture_write_gif(recording, &request, job->gif, why));
}

static exit_status carry_out(const view_job *job, window_function *show)
{
    problem why;
    tour shown = {0};
    bool is_done = open_subject(job, &shown, &why) && present(job, &shown, show, &why);
    tour_close(&shown);
    return is_done ? EXIT_HELD : command_refuse(&why);
}

static exit_status advise_picture(const char *path)
{
    text word = {0};
    text_add_shell_word(&word, path);
    fprintf(stderr,
            "wayproof: there is no display to open a window on. For a picture or an animation:\n"
            "  wayproof view %s --png picture.png\n  wayproof view %s --gif animation.gif\n",
            text_string(&word), text_string(&word));
    free(word.bytes);
    return EXIT_BAD_INPUT;
}

exit_status view_with_window(command_line line, window_function *show)
{
    view_job job = {0};
    problem why;
    exit_status status;
    if (!parse_job(line, &job, &why))
        status = command_misused(line, "%s", why.text);
    else if (!job.png && !job.gif && !has_display())
        status = advise_picture(job.path);
    else if (!job.png && !job.gif && !show)
        status = command_hand_over(line, "wayproof-view");
    else
        status = carry_out(&job, show);
    free(job.planning.settings.items);
    return status;
}

static exit_status view_headless(command_line line)
{
    return view_with_window(line, NULL);
}

const command view_command = {
    "view", "REPLAY",
    "Play a replay or a folder of spots, or draw one; a scenario or a world will do",
    "failure.replay --png failure.png", view_headless};
