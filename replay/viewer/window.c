#include "replay/viewer/window.h"

#include "replay/viewer/controls.h"

#include <SDL.h>
#include <stdlib.h>
#include <string.h>

enum {
    FRAME_MILLISECONDS = 16,
    SETTLE_MILLISECONDS = 150, /* of quiet, after which the picture is drawn finely */
    POLL_MILLISECONDS = 8,
    USUAL_DPI = 96
};

typedef struct {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    canvas image;
    double pixels_per_point; /* above 1 where the system itself scales windows */
    double ui_scale;         /* in points */
} screen;

typedef enum { PICTURE_STALE, PICTURE_ROUGH, PICTURE_FINE } picture_state;

/* ---- Events ---------------------------------------------------------------------------------- */

static int special_key(SDL_Keycode code)
{
    static const struct {
        SDL_Keycode code;
        int key;
    } keys[] = {
        {SDLK_LEFT, KEY_LEFT},      {SDLK_RIGHT, KEY_RIGHT},        {SDLK_UP, KEY_UP},
        {SDLK_DOWN, KEY_DOWN},      {SDLK_HOME, KEY_HOME},          {SDLK_END, KEY_END},
        {SDLK_PAGEUP, KEY_PAGE_UP}, {SDLK_PAGEDOWN, KEY_PAGE_DOWN}, {SDLK_TAB, KEY_TAB},
        {SDLK_ESCAPE, KEY_ESCAPE},
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i].code == code)
            return keys[i].key;
    return 0;
}

static input pointer_input(const screen *out, input_kind kind, int x, int y)
{
    return (input){kind, .x = (int)(x * out->pixels_per_point),
                   .y = (int)(y * out->pixels_per_point)};
}

/* Characters come as text, so that ? and + work on any keyboard. False if it is no input. */
static bool translate(const screen *out, const SDL_Event *event, input *result)
{
    switch (event->type) {
    case SDL_TEXTINPUT:
        *result = (input){INPUT_KEY, .key = (unsigned char)event->text.text[0]};
        return true;
    case SDL_KEYDOWN:
        *result = (input){INPUT_KEY, special_key(event->key.keysym.sym),
                          .shifted = event->key.keysym.mod & KMOD_SHIFT};
        return result->key != 0;
    case SDL_MOUSEBUTTONDOWN:
        *result = pointer_input(out, INPUT_PRESS, event->button.x, event->button.y);
        result->shifted =
            event->button.button != SDL_BUTTON_LEFT || (SDL_GetModState() & KMOD_SHIFT);
        return true;
    case SDL_MOUSEBUTTONUP:
        *result = pointer_input(out, INPUT_RELEASE, event->button.x, event->button.y);
        return true;
    case SDL_MOUSEMOTION:
        *result = pointer_input(out, INPUT_MOTION, event->motion.x, event->motion.y);
        return true;
    case SDL_MOUSEWHEEL:
        *result = (input){INPUT_WHEEL, .amount = event->wheel.y};
        return true;
    default:
        return false;
    }
}

/* As SDL_WaitEventTimeout. Under X11 that sends the window a message by a second connection, and
 * if the window has been closed when the message comes, Xlib ends the program with an error. */
static bool await_event(SDL_Event *event, int milliseconds)
{
    while (!SDL_PollEvent(event)) {
        if (milliseconds <= 0)
            return false;
        SDL_Delay((uint32_t)SDL_min(milliseconds, POLL_MILLISECONDS));
        milliseconds -= POLL_MILLISECONDS;
    }
    return true;
}

/* Waits for an event, and takes in all that have come. True if the picture may have changed. */
static bool take_events(const screen *out, controls *state, scene *source, int wait_milliseconds)
{
    bool has_changed = false;
    SDL_Event event;
    for (bool has_event = await_event(&event, wait_milliseconds); has_event;
         has_event = SDL_PollEvent(&event)) {
        input translated;
        if (translate(out, &event, &translated)) {
            has_changed |= translated.kind != INPUT_MOTION || state->drag != DRAG_NONE;
            *state = controls_apply(*state, source, translated);
        }
        has_changed |= event.type == SDL_WINDOWEVENT;
        state->wants_to_quit |= event.type == SDL_QUIT;
    }
    return has_changed;
}

/* ---- The screen ------------------------------------------------------------------------------ */

static bool sdl_failed(problem *why)
{
    return FAIL(why, "no window could be opened (%s); --png or --gif needs none", SDL_GetError());
}

/* X11 leaves it to each program to grow on a dense screen. */
static double desktop_scale(void)
{
    float dpi;
    if (strcmp(SDL_GetCurrentVideoDriver(), "x11") != 0 ||
        SDL_GetDisplayDPI(0, NULL, &dpi, NULL) != 0)
        return 1;
    return fmin(fmax(floor(2.0 * dpi / USUAL_DPI) / 2, 1), 3);
}

static bool screen_open(screen *out, const view_request *request, const view *seen, problem *why)
{
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return sdl_failed(why);
    /* When the display does not answer, SDL falls back on drivers that show nothing. */
    const char *driver = SDL_GetCurrentVideoDriver();
    if (!getenv("SDL_VIDEODRIVER") && (!strcmp(driver, "offscreen") || !strcmp(driver, "dummy"))) {
        SDL_SetError("the display does not answer");
        return sdl_failed(why);
    }
    out->ui_scale = request->ui_scale > 0 ? request->ui_scale : desktop_scale();
    SDL_Rect room = {0, 0, seen->width, seen->height};
    if (!request->width && SDL_GetDisplayUsableBounds(0, &room) == 0) {
        room.w = (int)fmin(room.w, seen->width * out->ui_scale);
        room.h = (int)fmin(room.h, seen->height * out->ui_scale);
    }
    out->window = SDL_CreateWindow("wayproof", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                   room.w, room.h, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    out->renderer = out->window ? SDL_CreateRenderer(out->window, -1, 0) : NULL;
    if (!out->renderer)
        return sdl_failed(why);
    SDL_SetWindowMinimumSize(out->window, VIEW_LEAST_SIDE, VIEW_LEAST_SIDE);
    return true;
}

static void screen_close(screen *out)
{
    if (out->renderer)
        SDL_DestroyRenderer(out->renderer);
    if (out->window)
        SDL_DestroyWindow(out->window);
    SDL_Quit();
    canvas_free(&out->image);
}

/* Makes the view and the texture as large as the window now is. */
static bool screen_measure(screen *out, view *seen, problem *why)
{
    int points, width, height;
    SDL_GetWindowSize(out->window, &points, NULL);
    if (SDL_GetRendererOutputSize(out->renderer, &width, &height) != 0)
        return sdl_failed(why);
    out->pixels_per_point = (double)width / points;
    seen->ui_scale = out->ui_scale * out->pixels_per_point;
    if (out->texture && width == seen->width && height == seen->height)
        return true;
    if (out->texture)
        SDL_DestroyTexture(out->texture);
    seen->width = width;
    seen->height = height;
    out->texture = SDL_CreateTexture(out->renderer, SDL_PIXELFORMAT_RGB888,
                                     SDL_TEXTUREACCESS_STREAMING, width, height);
    return out->texture || sdl_failed(why);
}

static void screen_present(const screen *out, const controls *state, const scene *source)
{
    SDL_UpdateTexture(out->texture, NULL, out->image.pixels, out->image.width * (int)sizeof(color));
    SDL_RenderCopy(out->renderer, out->texture, NULL, NULL);
    SDL_RenderPresent(out->renderer);
    text title = {0};
    controls_describe(state, source, &title);
    SDL_SetWindowTitle(out->window, text_string(&title));
    free(title.bytes);
}

/* ---- The loop -------------------------------------------------------------------------------- */

/* It draws only when something has changed, so a paused window costs next to nothing. */
static bool run_window(screen *out, controls *state, scene *source, problem *why)
{
    picture_state picture = PICTURE_STALE;
    uint32_t before = SDL_GetTicks(), drawn_at = before;
    while (!state->wants_to_quit && !state->spots_to_go) {
        bool is_at_rest = !state->view.playing && state->drag == DRAG_NONE &&
                          SDL_GetTicks() - drawn_at >= SETTLE_MILLISECONDS;
        if (picture == PICTURE_STALE || (picture == PICTURE_ROUGH && is_at_rest)) {
            if (!screen_measure(out, &state->view, why))
                return false;
            picture = picture == PICTURE_STALE ? PICTURE_ROUGH : PICTURE_FINE;
            (picture == PICTURE_FINE ? scene_draw_finely : scene_draw)(source, &state->view,
                                                                       &out->image);
            screen_present(out, state, source);
            drawn_at = SDL_GetTicks();
        }
        view was = state->view;
        int wait = was.playing
                       ? FRAME_MILLISECONDS - (int)fmin(SDL_GetTicks() - before, FRAME_MILLISECONDS)
                       : SETTLE_MILLISECONDS;
        bool has_changed = take_events(out, state, source, wait);
        uint32_t now = SDL_GetTicks();
        if (was.playing)
            *state = controls_apply(*state, source,
                                    (input){INPUT_TIME, .amount = (now - before) / 1000.0});
        before = now;
        if (has_changed || state->view.tick != was.tick || state->view.playing != was.playing)
            picture = PICTURE_STALE;
    }
    return true;
}

/* Until the user quits or asks for another. The window opens with the first. */
static bool play(screen *out, const tour *shown, const view_request *request, controls *state,
                 problem *why)
{
    scene *source = scene_create(shown->recording);
    *state = (controls){.pointer_x = state->pointer_x, .pointer_y = state->pointer_y};
    bool played = scene_open(source, request, &state->view, why) &&
                  (out->window || screen_open(out, request, &state->view, why));
    if (played) {
        state->view.interactive = true;
        state->view.position = shown->position;
        if (!request->has_tick && !scene_has_incident(source)) {
            state->view.tick = 0;
            state->view.playing = true;
        }
        played = run_window(out, state, source, why);
    }
    scene_destroy(source);
    return played;
}

bool window_show(tour *shown, const view_request *request, problem *why)
{
    screen out = {0};
    controls state = {0};
    view_request asked = *request;
    while (play(&out, shown, &asked, &state, why) && !state.wants_to_quit) {
        for (int left = abs(state.spots_to_go); left > 0; left--)
            tour_step(shown, state.spots_to_go > 0);
        asked.has_tick = false; /* it and the agent were the first replay's */
        asked.agent = NULL;
        asked.width = state.view.width; /* so that it is framed for the window as that now is */
        asked.height = state.view.height;
        asked.ui_scale = state.view.ui_scale;
    }
    screen_close(&out);
    return state.wants_to_quit;
}
