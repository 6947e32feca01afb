#include "replay/draw/picture.h"

#include "replay/base/output.h"
#include "replay/draw/gif.h"
#include "replay/draw/png.h"
#include "replay/draw/scene.h"

#include <stdlib.h>
#include <string.h>

enum {
    GIF_WIDTH = 720,
    GIF_HEIGHT = 440,
    GIF_FRAME_RATE = 20,
    CLIP_FRAME_RATE = 10,
    GIF_FRAME_LIMIT = 240,
    GIF_STUDIED_FRAMES = 5,
    GIF_LAST_HUNDREDTHS = 250
};

/* A comment goes in before the trailer, which is the last byte. */
static void sign_gif(text *out)
{
    out->size--;
    text_printf(out, "\x21\xFE%c%s%c;", (int)strlen(OUTPUT_SIGNATURE), OUTPUT_SIGNATURE, 0);
}

static bool render_png(scene *source, view seen, text *out, problem *why)
{
    (void)why;
    canvas image = {0};
    scene_draw_finely(source, &seen, &image);
    png_encode(&image, out);
    canvas_free(&image);
    return true;
}

static bool render_frames(scene *source, view seen, uint32_t last, int rate, text *out,
                          problem *why)
{
    const replay *recording = scene_replay(source);
    uint32_t first = seen.tick, length = last - first;
    double natural_step = recording->tick_rate / rate, frames = length / natural_step;
    double hurry = fmax(1, ceil(frames / GIF_FRAME_LIMIT)), step = natural_step * hurry;
    int linger = frames < rate ? 4 : frames < 2 * rate ? 2 : 1;
    seen.speed = hurry / linger;
    seen.playing = true;

    canvas image = {0};
    gif_writer *writer = gif_create(out);
    for (int i = 1; i <= GIF_STUDIED_FRAMES; i++) {
        seen.tick = first + (uint32_t)((double)length * i / GIF_STUDIED_FRAMES);
        scene_draw_finely(source, &seen, &image);
        gif_sample(writer, &image);
    }
    for (int frame = 0; seen.playing; frame++) {
        seen.tick = first + (uint32_t)fmin(frame * step, length);
        seen.playing = seen.tick < last;
        scene_draw_finely(source, &seen, &image);
        gif_add(writer, &image,
                (uint16_t)(seen.playing ? linger * 100 / rate : GIF_LAST_HUNDREDTHS));
    }
    canvas_free(&image);
    if (!gif_finish(writer, why))
        return false;
    sign_gif(out);
    return true;
}

static bool render_gif(scene *source, view seen, text *out, problem *why)
{
    return render_frames(source, seen, scene_replay(source)->last_tick, GIF_FRAME_RATE, out, why);
}

/* A camera that followed the body would change every pixel of every frame. */
static bool render_clip(scene *source, view seen, text *out, problem *why)
{
    view at_failure = seen;
    scene_aim_at_incident(source, &at_failure);
    if (seen.follows) {
        at_failure.follows = true;
        seen.pose.target = scene_camera(source, &at_failure).target;
        seen.follows = false;
    }
    const replay *recording = scene_replay(source);
    double last = fmin(recording->last_tick, seen.tick + CLIP_SECONDS * recording->tick_rate);
    return render_frames(source, seen, (uint32_t)last, CLIP_FRAME_RATE, out, why);
}

typedef bool film_function(scene *source, view seen, text *out, problem *why);

static bool render_with(film_function *film, const replay *recording, view_request request,
                        text *out, problem *why)
{
    scene *source = scene_create(recording);
    view seen;
    bool filmed = scene_open(source, &request, &seen, why);
    seen.position = request.position;
    filmed = filmed && film(source, seen, out, why);
    scene_destroy(source);
    return filmed;
}

bool picture_encode_png(const replay *recording, const view_request *request, text *out,
                        problem *why)
{
    return render_with(render_png, recording, request ? *request : (view_request){0}, out, why);
}

bool picture_write_png(const replay *recording, const view_request *request, const char *path,
                       problem *why)
{
    text bytes = {0};
    bool written = picture_encode_png(recording, request, &bytes, why) &&
                   output_write(path, OUTPUT_PNG, &bytes, why);
    free(bytes.bytes);
    return written;
}

static bool write_film(film_function *film, const replay *recording, const view_request *request,
                       const char *path, problem *why)
{
    view_request filled = request ? *request : (view_request){0};
    filled.tick = filled.has_tick ? filled.tick : 0;
    filled.has_tick = true;
    filled.width = filled.width ? filled.width : GIF_WIDTH;
    filled.height = filled.height ? filled.height : GIF_HEIGHT;
    text bytes = {0};
    bool written = render_with(film, recording, filled, &bytes, why) &&
                   output_write(path, OUTPUT_GIF, &bytes, why);
    free(bytes.bytes);
    return written;
}

bool picture_write_gif(const replay *recording, const view_request *request, const char *path,
                       problem *why)
{
    return write_film(render_gif, recording, request, path, why);
}

bool picture_write_clip(const replay *recording, const view_request *request, const char *path,
                        problem *why)
{
    return write_film(render_clip, recording, request, path, why);
}
