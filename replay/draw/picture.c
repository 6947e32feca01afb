#include "replay/draw/picture.h"

#include "replay/base/file.h"
#include "replay/draw/gif.h"
#include "replay/draw/scene.h"

#include <stb_image_write.h>
#include <stdlib.h>

enum {
    GIF_WIDTH = 720,
    GIF_HEIGHT = 440,
    GIF_FRAME_RATE = 20,
    GIF_FRAME_LIMIT = 240,
    GIF_STUDIED_FRAMES = 5,
    GIF_LAST_HUNDREDTHS = 250
};

static void append_bytes(void *out, void *bytes, int size)
{
    text_append(out, bytes, (size_t)size);
}

static void encode_png(const canvas *image, text *out)
{
    size_t count = (size_t)image->width * (size_t)image->height;
    uint8_t *channels = allocate(count, 3);
    for (size_t at = 0; at < count; at++)
        for (size_t channel = 0; channel < 3; channel++)
            channels[3 * at + channel] = (uint8_t)(image->pixels[at] >> (16 - 8 * channel));
    if (!stbi_write_png_to_func(append_bytes, out, image->width, image->height, 3, channels, 0))
        out_of_memory();
    free(channels);
}

static bool film_png(scene *source, view seen, text *out, problem *why)
{
    (void)why;
    canvas image = {0};
    scene_draw_finely(source, &seen, &image);
    encode_png(&image, out);
    canvas_free(&image);
    return true;
}

static bool film_gif(scene *source, view seen, text *out, problem *why)
{
    const replay *recording = scene_replay(source);
    uint32_t first = seen.tick, length = recording->last_tick - first;
    double natural_step = recording->tick_rate / GIF_FRAME_RATE, frames = length / natural_step;
    double hurry = fmax(1, ceil(frames / GIF_FRAME_LIMIT)), step = natural_step * hurry;
    int linger = frames < GIF_FRAME_RATE ? 4 : frames < 2 * GIF_FRAME_RATE ? 2 : 1;
    seen.speed = hurry / linger;
    seen.playing = true;

    canvas image = {0};
    gif_writer *writer = gif_create(out);
    for (int i = 1; i <= GIF_STUDIED_FRAMES; i++) {
        seen.tick = first + (uint32_t)((double)length * i / GIF_STUDIED_FRAMES);
        scene_draw_finely(source, &seen, &image);
        gif_study(writer, &image);
    }
    for (int frame = 0; seen.playing; frame++) {
        seen.tick = first + (uint32_t)fmin(frame * step, length);
        seen.playing = seen.tick < recording->last_tick;
        scene_draw_finely(source, &seen, &image);
        gif_add(writer, &image,
                (uint16_t)(seen.playing ? linger * 100 / GIF_FRAME_RATE : GIF_LAST_HUNDREDTHS));
    }
    canvas_free(&image);
    return gif_finish(writer, why);
}

typedef bool film_function(scene *source, view seen, text *out, problem *why);

static bool write_with(film_function *film, const replay *recording, view_request request,
                       const char *path, problem *why)
{
    scene *source = scene_create(recording);
    view seen;
    text bytes = {0};
    bool written = scene_open(source, &request, &seen, why) && film(source, seen, &bytes, why) &&
                   file_write(path, bytes.bytes, bytes.size, why);
    free(bytes.bytes);
    scene_destroy(source);
    return written;
}

bool picture_write_png(const replay *recording, const view_request *request, const char *path,
                       problem *why)
{
    return write_with(film_png, recording, request ? *request : (view_request){0}, path, why);
}

bool picture_write_gif(const replay *recording, const view_request *request, const char *path,
                       problem *why)
{
    view_request filled = request ? *request : (view_request){0};
    filled.tick = filled.has_tick ? filled.tick : 0;
    filled.has_tick = true;
    filled.width = filled.width ? filled.width : GIF_WIDTH;
    filled.height = filled.height ? filled.height : GIF_HEIGHT;
    return write_with(film_gif, recording, filled, path, why);
}
