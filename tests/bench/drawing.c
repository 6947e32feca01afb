/* Frames a second at 1280x720, while the camera follows one agent of 20 and turns round it. */
#include "tests/bench/bench.h"

#include "replay/draw/scene.h"

#include <stdlib.h>

enum { AGENTS = 20, FRAMES = 120, SEEKS = 40, FRAMES_A_SECOND = 30 };

static double seconds_to_draw(scene *source, const view *seen, canvas *image)
{
    const double start = bench_seconds();
    scene_draw(source, seen, image);
    return bench_seconds() - start;
}

/* Nothing is meshed at the start, so the first frame counts in full. */
static void measure_span(bench *session, const char *subject, const replay *recording, double span)
{
    scene *source = scene_create(recording);
    view seen;
    problem why;
    bench_require(scene_open(source, &(view_request){0}, &seen, &why), &why);
    seen.follows = true;
    seen.pose.span = span;
    canvas image = {0};

    double playing = 0, seeking = 0;
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        seen.tick = frame < recording->last_tick ? frame : recording->last_tick;
        seen.pose.yaw += 360.0 / FRAMES;
        playing += seconds_to_draw(source, &seen, &image);
    }
    nav_random random = {3};
    for (int i = 0; i < SEEKS; i++) {
        seen.tick = nav_random_below(&random, recording->last_tick + 1);
        seeking += seconds_to_draw(source, &seen, &image);
    }

    char *play = text_format("playing, %g in view", span);
    char *seek = text_format("seek and draw, %g in view", span);
    bench_report(session, (figure){subject, play, "frames/s", FRAMES / playing,
                                   .at_least = FRAMES_A_SECOND});
    bench_report(session, (figure){subject, seek, "ms", seeking / SEEKS * 1e3,
                                   .at_most = 1e3 / FRAMES_A_SECOND});
    free(play);
    free(seek);
    canvas_free(&image);
    scene_destroy(source);
}

static void measure(bench *session, const char *subject, const char *world)
{
    crowd walkers;
    if (!crowd_open(session, world, AGENTS, &walkers))
        return;
    walkers.source.max_time = 15;
    const char *path = bench_scratch_path(session);
    crowd_run(&walkers, path);
    crowd_close(&walkers);

    problem why;
    replay *recording = replay_open(path, &why);
    bench_require(recording != NULL, &why);
    const double spans[] = {12, 70, 250};
    for (size_t i = 0; i < COUNT_OF(spans); i++)
        measure_span(session, subject, recording, spans[i]);
    replay_close(recording);
}

void bench_drawing(bench *session)
{
    measure(session, "town", NULL);
    measure(session, "forest", "worlds/forest-1.19.4");
}
