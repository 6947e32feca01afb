#include "replay/draw/actors.h"

#include "replay/draw/marks.h"
#include "replay/explain/way.h"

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

static double apparent_width(const render_pass *pass, int32_t actor)
{
    return pass->recording->actors.items[actor].size.x * pass->eye.scale / pass->view->ui_scale;
}

bool actor_is_a_dot(const render_pass *pass, int32_t actor)
{
    return apparent_width(pass, actor) < SMALLEST_BODY;
}

static color actor_color(const render_pass *pass, int32_t actor)
{
    switch (pass->recording->actors.items[actor].kind) {
    case REPLAY_ACTOR_AGENT:
        return actor == pass->view->agent ? HUE_SKY : HUE_BLUE;
    case REPLAY_ACTOR_ENTITY:
        return HUE_PURPLE;
    case REPLAY_ACTOR_OBSTACLE:
        return pass->recording->actors.items[actor].is_platform ? HUE_GREEN : HUE_ORANGE;
    default:
        return HUE_VERMILION;
    }
}

static void name_actor(render_pass *pass, int32_t actor)
{
    const replay_actor *who = &pass->recording->actors.items[actor];
    nav_status status = pass->states[actor].agent.status;
    bool has_status = who->kind == REPLAY_ACTOR_AGENT && !pass->view->still;
    text words = {0}, condition = {0};
    text_printf(&words, "%.48s%s%s", who->id, has_status ? ": " : "",
                has_status ? nav_status_name(status) : "");
    if (has_status && status == NAV_STATUS_MOVING &&
        pass->states[actor].agent.move == NAV_MOVE_RIDE)
        text_add(&words, ", riding");
    explain_condition(who, &pass->states[actor].body, false, &condition);
    if (has_status && condition.size > 0)
        text_printf(&words, ", %s", text_string(&condition));
    mark_label(pass, pass_actor_box(pass, actor), actor_color(pass, actor), text_string(&words));
    free(words.bytes);
    free(condition.bytes);
}

void actor_name_if_nameless(render_pass *pass, int32_t actor)
{
    if (actor != pass->view->agent && pass->recording->actors.count > NAMED_ACTOR_LIMIT)
        name_actor(pass, actor);
}

void actors_draw_bodies(render_pass *pass)
{
    for (int32_t actor = 0; actor < (int32_t)pass->recording->actors.count; actor++) {
        replay_actor_kind kind = pass->recording->actors.items[actor].kind;
        if (pass->states[actor].absent || kind == REPLAY_ACTOR_THREAT)
            continue;
        paint fill = {.color = actor_color(pass, actor)};
        if (kind == REPLAY_ACTOR_OBSTACLE)
            fill = pattern_paint(&pass->scene->patterns, fill.color, PATTERN_BOARDS, 0);
        if (replay_is_capsule(pass->world, &pass->recording->actors.items[actor]) &&
            !actor_is_a_dot(pass, actor))
            mark_capsule(pass, pass_actor_box(pass, actor), fill.color);
        else
            mark_box(pass, pass_actor_box(pass, actor), fill);
        if (actor != pass->view->agent && pass->recording->actors.count <= NAMED_ACTOR_LIMIT)
            name_actor(pass, actor);
    }
}

/* A pointer on top of the box, the way that the controls push. */
static void draw_heading(const render_pass *pass, nav_box box, nav_controls controls)
{
    nav_vec3 push = way_of_keys(&controls);
    if (push.x == 0 && push.z == 0)
        return;
    nav_vec3 top = box_centre(box);
    top.y = box.max.y;
    nav_vec3 ahead = vec3_scale(push, 0.35 * (box.max.x - box.min.x));
    nav_vec3 shaft[] = {vec3_subtract(top, ahead), vec3_add(top, ahead)};
    mark_arrow(pass, shaft, 2, (mark_style){THEME_OUTLINE, .width = 1.6});
}

void actor_outline(const render_pass *pass, int32_t actor, nav_box box, mark_style style)
{
    if (replay_is_capsule(pass->world, &pass->recording->actors.items[actor]))
        mark_capsule_outline(pass, box, style);
    else
        mark_outline(pass, box, style);
}

static void draw_outline(const render_pass *pass, int32_t actor)
{
    nav_box box = pass_actor_box(pass, actor);
    const replay_state *state = &pass->states[actor];
    color hue = actor_color(pass, actor);
    bool is_selected = actor == pass->view->agent;
    double width = box.max.x - box.min.x;
    if (pass->recording->actors.items[actor].kind == REPLAY_ACTOR_THREAT) {
        mark_ring(pass, state->body.position, width / 2, (mark_style){hue, 2, .outlined = true});
    } else if (actor_is_a_dot(pass, actor)) {
        double dot = is_selected ? 10 : SMALLEST_BODY - 1;
        mark_dot(pass, box_centre(box),
                 (mark_style){HUE_WHITE, dot + 2, .outlined = true, .on_top = true});
        mark_dot(pass, box_centre(box), (mark_style){hue, dot, .on_top = true});
    } else {
        actor_outline(pass, actor, box,
                      (mark_style){is_selected ? HUE_WHITE : color_mix(hue, HUE_WHITE, 110),
                                   .width = is_selected ? 1.5 : 1});
        if (apparent_width(pass, actor) > 2 * SMALLEST_BODY)
            draw_heading(pass, box, state->agent.controls);
    }
}

void actors_draw_outlines(render_pass *pass)
{
    int32_t count = (int32_t)pass->recording->actors.count, selected = pass->view->agent;
    for (int32_t actor = 0; actor < count; actor++)
        if (!pass->states[actor].absent && actor != selected)
            draw_outline(pass, actor);
    if (selected != REPLAY_NO_ACTOR && !pass->states[selected].absent) {
        draw_outline(pass, selected);
        name_actor(pass, selected);
    }
}
