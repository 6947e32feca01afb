#include "replay/draw/actors.h"

#include "replay/draw/marks.h"

#include <stdlib.h>

enum { NAMED_ACTOR_LIMIT = 6 };

static const double SMALLEST_BODY = 7; /* in units of the interface; below it, a dot stands in */

color status_color(nav_status status)
{
    switch (status) {
    case NAV_STATUS_IDLE:
    case NAV_STATUS_STOPPED:
        return THEME_FAINT_INK;
    case NAV_STATUS_PLANNING:
        return HUE_PURPLE;
    case NAV_STATUS_MOVING:
        return HUE_BLUE;
    case NAV_STATUS_WAITING:
        return HUE_YELLOW;
    case NAV_STATUS_RECOVERING:
        return HUE_ORANGE;
    case NAV_STATUS_ARRIVED:
        return HUE_GREEN;
    default:
        return HUE_VERMILION;
    }
}

static double apparent_width(const shot *frame, int32_t actor)
{
    return frame->recording->actors.items[actor].size.x * frame->eye.scale / frame->view->ui_scale;
}

bool actor_is_a_dot(const shot *frame, int32_t actor)
{
    return apparent_width(frame, actor) < SMALLEST_BODY;
}

static color actor_color(const shot *frame, int32_t actor)
{
    switch (frame->recording->actors.items[actor].kind) {
    case REPLAY_ACTOR_AGENT:
        return actor == frame->view->agent ? HUE_SKY : HUE_BLUE;
    case REPLAY_ACTOR_ENTITY:
        return HUE_PURPLE;
    case REPLAY_ACTOR_OBSTACLE:
        return HUE_ORANGE;
    default:
        return HUE_VERMILION;
    }
}

static void name_actor(shot *frame, int32_t actor)
{
    const replay_actor *who = &frame->recording->actors.items[actor];
    nav_status status = frame->states[actor].agent.status;
    bool has_status = who->kind == REPLAY_ACTOR_AGENT && !frame->view->still;
    char *words = text_format("%.48s%s%s", who->id, has_status ? ": " : "",
                              has_status ? nav_status_name(status) : "");
    mark_label(frame, shot_actor_box(frame, actor), actor_color(frame, actor), words);
    free(words);
}

void actors_draw_bodies(shot *frame)
{
    for (int32_t actor = 0; actor < (int32_t)frame->recording->actors.count; actor++) {
        replay_actor_kind kind = frame->recording->actors.items[actor].kind;
        if (frame->states[actor].absent || kind == REPLAY_ACTOR_THREAT)
            continue;
        paint fill = {.color = actor_color(frame, actor)};
        if (kind == REPLAY_ACTOR_OBSTACLE)
            fill = pattern_paint(&frame->scene->patterns, fill.color, PATTERN_BOARDS, 0);
        mark_box(frame, shot_actor_box(frame, actor), fill);
        if (actor != frame->view->agent && frame->recording->actors.count <= NAMED_ACTOR_LIMIT)
            name_actor(frame, actor);
    }
}

/* A pointer on top of the box, the way that the controls push. */
static void draw_heading(const shot *frame, nav_box box, nav_controls controls)
{
    double length = hypot(controls.heading_x, controls.heading_z);
    if (!controls.forward || length == 0)
        return;
    nav_vec3 top = box_centre(box);
    top.y = box.max.y;
    nav_vec3 ahead = vec3_scale((nav_vec3){controls.heading_x, 0, controls.heading_z},
                                0.35 * (box.max.x - box.min.x) / length);
    nav_vec3 shaft[] = {vec3_subtract(top, ahead), vec3_add(top, ahead)};
    mark_arrow(frame, shaft, 2, (mark_style){THEME_OUTLINE, .width = 1.6});
}

static void draw_outline(const shot *frame, int32_t actor)
{
    nav_box box = shot_actor_box(frame, actor);
    const replay_state *state = &frame->states[actor];
    color hue = actor_color(frame, actor);
    bool is_selected = actor == frame->view->agent;
    double width = box.max.x - box.min.x;
    if (frame->recording->actors.items[actor].kind == REPLAY_ACTOR_THREAT) {
        mark_ring(frame, state->body.position, width / 2, (mark_style){hue, 2, .cased = true});
    } else if (actor_is_a_dot(frame, actor)) {
        double dot = is_selected ? 10 : SMALLEST_BODY - 1;
        mark_dot(frame, box_centre(box),
                 (mark_style){HUE_WHITE, dot + 2, .cased = true, .on_top = true});
        mark_dot(frame, box_centre(box), (mark_style){hue, dot, .on_top = true});
    } else {
        mark_outline(frame, box,
                     (mark_style){is_selected ? HUE_WHITE : color_mix(hue, HUE_WHITE, 110),
                                  .width = is_selected ? 1.5 : 1});
        if (apparent_width(frame, actor) > 2 * SMALLEST_BODY)
            draw_heading(frame, box, state->agent.controls);
    }
}

void actors_draw_outlines(shot *frame)
{
    int32_t count = (int32_t)frame->recording->actors.count, selected = frame->view->agent;
    for (int32_t actor = 0; actor < count; actor++)
        if (!frame->states[actor].absent && actor != selected)
            draw_outline(frame, actor);
    if (selected != REPLAY_NO_ACTOR && !frame->states[selected].absent) {
        draw_outline(frame, selected);
        name_actor(frame, selected);
    }
}
