#include "replay/viewer/controls.h"

#include "replay/draw/layers.h"

#include <ctype.h>
#include <stdlib.h>

static const double DEGREES_PER_PIXEL = 0.35, ZOOM_PER_NOTCH = 1.2, CLICK_SLOP = 4;
static const double LEAST_SPEED = 1.0 / 16, MOST_SPEED = 64;

static double clamp(double value, double low, double high)
{
    return fmin(fmax(value, low), high);
}

/* ---- Time ------------------------------------------------------------------------------------ */

static void go_to(view *seen, const replay *recording, double tick)
{
    seen->tick = (uint32_t)clamp(tick, 0, recording->last_tick);
    seen->playing = false;
}

static void toggle_playing(view *seen, const replay *recording)
{
    seen->playing = !seen->playing;
    if (seen->playing && seen->tick == recording->last_tick)
        seen->tick = 0;
}

static void pass_time(controls *state, const replay *recording, double seconds)
{
    view *seen = &state->view;
    if (!seen->playing)
        return;
    double ticks = state->tick_fraction + seconds * seen->speed * recording->tick_rate;
    state->tick_fraction = ticks - floor(ticks);
    go_to(seen, recording, seen->tick + floor(ticks));
    seen->playing = seen->tick < recording->last_tick;
}

/* Among those that the scrub bar marks. */
static void go_to_event(view *seen, const replay *recording, bool forward)
{
    size_t count = recording->events.count;
    for (size_t i = 0; i < count; i++) {
        const replay_event *event = &recording->events.items[forward ? i : count - 1 - i];
        if ((forward ? event->tick > seen->tick : event->tick < seen->tick) &&
            view_marks_event(seen, event)) {
            go_to(seen, recording, event->tick);
            if (event->actor != REPLAY_NO_ACTOR)
                seen->agent = event->actor;
            return;
        }
    }
}

static void press_time_key(view *seen, const replay *recording, int key, bool shifted)
{
    double step = shifted ? ceil(recording->tick_rate) : 1;
    switch (key) {
    case ' ':
        toggle_playing(seen, recording);
        break;
    case KEY_LEFT:
    case KEY_RIGHT:
        go_to(seen, recording, seen->tick + (key == KEY_LEFT ? -step : step));
        break;
    case KEY_HOME:
    case KEY_END:
        go_to(seen, recording, key == KEY_HOME ? 0 : recording->last_tick);
        break;
    case KEY_UP:
    case KEY_DOWN:
        seen->speed = clamp(seen->speed * (key == KEY_UP ? 2 : 0.5), LEAST_SPEED, MOST_SPEED);
        break;
    case 'n':
    case 'p':
        go_to_event(seen, recording, key == 'n');
        break;
    default:
        break;
    }
}

/* ---- The camera ------------------------------------------------------------------------------ */

static void stop_following(view *seen, scene *source)
{
    seen->pose.target = scene_camera(source, seen).target;
    seen->follows = false;
}

/* Moves the picture by this many pixels. The target keeps its height, so that a later orbit turns
 * about a point on the ground. */
static void pan(view *seen, scene *source, double across, double down)
{
    stop_following(seen, source);
    camera eye = scene_camera(source, seen);
    nav_vec3 target = camera_unproject(&eye, eye.centre_x - across, eye.centre_y - down);
    seen->pose.target =
        vec3_add(target, vec3_scale(eye.forward, (eye.target.y - target.y) / eye.forward.y));
}

static void orbit(view *seen, double across, double down)
{
    double rate = DEGREES_PER_PIXEL / seen->ui_scale;
    seen->pose.yaw = fmod(seen->pose.yaw + across * rate, 360);
    seen->pose.pitch = clamp(seen->pose.pitch + down * rate, VIEW_LEAST_PITCH, 90);
}

static void zoom(view *seen, double notches)
{
    seen->pose.span =
        clamp(seen->pose.span / pow(ZOOM_PER_NOTCH, notches), VIEW_LEAST_SPAN, VIEW_MOST_SPAN);
}

/* What is under the pointer stays there, unless the camera is following. */
static void zoom_at_pointer(controls *state, scene *source, double notches)
{
    view *seen = &state->view;
    camera eye = scene_camera(source, seen);
    double span = seen->pose.span;
    zoom(seen, notches);
    double shift = 1 - span / seen->pose.span;
    if (!seen->follows)
        pan(seen, source, (state->pointer_x - eye.centre_x) * shift,
            (state->pointer_y - eye.centre_y) * shift);
}

/* It starts just above the point looked at. */
static void move_slice(view *seen, scene *source, int layers)
{
    if (nav_world_grid(scene_replay(source)->world))
        return;
    double height =
        seen->has_slice ? seen->slice + layers : scene_camera(source, seen).target.y + 0.5;
    seen->slice = (int32_t)floor(clamp(height, -NAV_HEIGHT_LIMIT, NAV_HEIGHT_LIMIT));
    seen->has_slice = true;
}

static void select_next_agent(view *seen, const replay *recording, bool backward)
{
    int32_t count = (int32_t)recording->actors.count, actor = seen->agent;
    for (int32_t tries = 0; tries < count; tries++) {
        actor = backward ? (actor > 0 ? actor : count) - 1 : (actor + 1) % count;
        if (recording->actors.items[actor].kind == REPLAY_ACTOR_AGENT) {
            seen->agent = actor;
            return;
        }
    }
}

static void press_camera_key(view *seen, scene *source, int key)
{
    switch (key) {
    case '+':
    case '=':
    case '-':
        zoom(seen, key == '-' ? -1 : 1);
        break;
    case 'f':
        if (seen->follows)
            stop_following(seen, source);
        else
            seen->follows = true;
        break;
    case 't':
        seen->top_down = !seen->top_down;
        break;
    case 'w':
        scene_aim_at_world(source, seen);
        break;
    case 'r':
        seen->playing = false;
        scene_aim_at_incident(source, seen);
        break;
    case 'c':
        seen->cutaway = !seen->cutaway;
        break;
    case 'h':
        if (seen->has_slice)
            seen->has_slice = false;
        else
            move_slice(seen, source, 0);
        break;
    case KEY_PAGE_UP:
    case KEY_PAGE_DOWN:
        move_slice(seen, source, key == KEY_PAGE_UP ? 1 : -1);
        break;
    default:
        break;
    }
}

/* ---- Inputs ---------------------------------------------------------------------------------- */

static void toggle_layer(view *seen, int32_t index)
{
    if (index >= 0)
        seen->layers ^= 1u << index;
}

static void press_key(controls *state, scene *source, input event)
{
    view *seen = &state->view;
    int key = event.key < KEY_LEFT ? tolower(event.key) : event.key;
    if (key == '?' || (key == KEY_ESCAPE && seen->shows_help))
        seen->shows_help = !seen->shows_help;
    else if (key == 'q' || key == KEY_ESCAPE)
        state->wants_to_quit = true;
    else if ((key == ']' || key == '[') && seen->position)
        state->spots_to_go += key == ']' ? 1 : -1;
    else if (key == KEY_TAB)
        select_next_agent(seen, scene_replay(source), event.shifted);
    else if (key >= '0' && key <= '9')
        toggle_layer(seen, layer_in_legend(source, key == '0' ? 9 : key - '1'));
    press_time_key(seen, scene_replay(source), key, event.shifted);
    press_camera_key(seen, source, key);
}

static drag_kind press_button(view *seen, scene *source, input event)
{
    if (seen->shows_help) {
        seen->shows_help = false;
        return DRAG_NONE;
    }
    pick found = scene_pick(source, seen, event.x, event.y);
    switch (found.kind) {
    case PICK_TIMELINE:
        go_to(seen, scene_replay(source), found.tick);
        return DRAG_SCRUB;
    case PICK_PLAY_BUTTON:
        toggle_playing(seen, scene_replay(source));
        return DRAG_NONE;
    case PICK_LAYER:
        toggle_layer(seen, found.index);
        return DRAG_NONE;
    case PICK_PANEL:
        return DRAG_NONE;
    default:
        return event.shifted ? DRAG_PAN : DRAG_UNDECIDED;
    }
}

static void move_pointer(controls *state, scene *source, input event)
{
    view *seen = &state->view;
    int across = event.x - state->pointer_x, down = event.y - state->pointer_y;
    if (state->drag == DRAG_UNDECIDED) {
        if (abs(across) + abs(down) <= CLICK_SLOP * seen->ui_scale)
            return;
        state->drag = seen->top_down ? DRAG_PAN : DRAG_ORBIT;
    }
    if (state->drag == DRAG_ORBIT)
        orbit(seen, across, down);
    else if (state->drag == DRAG_PAN)
        pan(seen, source, across, down);
    else if (state->drag == DRAG_SCRUB)
        go_to(seen, scene_replay(source), scene_pick(source, seen, event.x, -1).tick);
    state->pointer_x = event.x;
    state->pointer_y = event.y;
}

static void click(view *seen, scene *source, input event)
{
    pick found = scene_pick(source, seen, event.x, event.y);
    seen->has_cell = found.kind == PICK_CELL;
    seen->cell = found.cell;
    if (found.kind == PICK_ACTOR)
        seen->agent = found.index;
}

controls controls_apply(controls state, scene *source, input event)
{
    switch (event.kind) {
    case INPUT_KEY:
        press_key(&state, source, event);
        break;
    case INPUT_PRESS:
        state.drag = press_button(&state.view, source, event);
        state.pointer_x = event.x;
        state.pointer_y = event.y;
        break;
    case INPUT_MOTION:
        move_pointer(&state, source, event);
        break;
    case INPUT_RELEASE:
        if (state.drag == DRAG_UNDECIDED)
            click(&state.view, source, event);
        state.drag = DRAG_NONE;
        break;
    case INPUT_WHEEL:
        zoom_at_pointer(&state, source, event.amount);
        break;
    case INPUT_TIME:
        pass_time(&state, scene_replay(source), event.amount);
        break;
    }
    return state;
}

void controls_describe(const controls *state, const scene *source, text *out)
{
    const view *seen = &state->view;
    const replay *recording = scene_replay(source);
    if (seen->position) {
        text_add_printable(out, seen->position);
        text_add(out, " | ");
    }
    text_add_printable(out, recording->name);
    text_printf(out, " | tick %u of %u | %s", seen->tick, recording->last_tick,
                seen->playing ? "playing" : "paused");
    if (seen->agent != REPLAY_NO_ACTOR) {
        text_add(out, " | ");
        text_add_printable(out, recording->actors.items[seen->agent].id);
    }
    if (seen->has_cell)
        text_printf(out, " | cell %d,%d,%d", seen->cell.x, seen->cell.y, seen->cell.z);
}
