#include "replay/draw/action_layers.h"

#include "replay/draw/marks.h"

#include <stdlib.h>

/* An answer takes one tick, which is too short to be seen. */
static const double DONE_SECONDS = 0.25, REFUSED_SECONDS = 1.5;

static nav_box box_of(const nav_action *action)
{
    return box_of_cells(action->cell, action->cell);
}

/* ---- What a route plans ---------------------------------------------------------------------- */

static nav_path followed_path(const replay_route *route)
{
    return route ? route->stages[NAV_STAGE_COUNT - 1] : (nav_path){0};
}

bool has_planned_actions(const scene *source, const layer *self)
{
    (void)self;
    for (size_t i = 0; i < source->recording->routes.count; i++) {
        nav_path path = followed_path(&source->recording->routes.items[i]);
        for (uint32_t move = 0; move < path.count; move++)
            if (path.moves[move].action.kind)
                return true;
    }
    return false;
}

/* Those that are still to come. The next of each kind is named, but for the one in hand. */
void draw_planned_actions(render_pass *pass, const layer *self)
{
    nav_path path = followed_path(pass_route(pass));
    if (path.count == 0)
        return;
    const nav_agent_state *agent = &pass->states[pass->view->agent].agent;
    bool is_named[NAV_ACTION_KIND_COUNT] = {0};
    for (uint32_t i = agent->waypoint; i < path.count && !nav_status_is_final(agent->status); i++) {
        const nav_action *action = &path.moves[i].action;
        if (!action->kind || (i == agent->waypoint && agent->controls.action.kind))
            continue;
        nav_box box = box_grown(box_of(action), -0.05);
        if (action->kind == NAV_ACTION_PLACE)
            mark_box(pass, box, (paint){self->color, .transparency = 0.75});
        mark_outline(pass, box, (mark_style){self->color, 2, .dashed = true, .on_top = true});
        if (!is_named[action->kind])
            mark_label(pass, box, self->color, nav_action_name(action->kind));
        is_named[action->kind] = true;
    }
}

/* ---- What is done, and what is refused ------------------------------------------------------- */

static bool is_answer(const replay_event *event, replay_answer answer)
{
    return event->type == REPLAY_EVENT_ACTION && event->answer == answer;
}

static bool has_answer(const replay *recording, replay_answer answer)
{
    for (size_t i = 0; i < recording->events.count; i++)
        if (is_answer(&recording->events.items[i], answer))
            return true;
    return false;
}

static bool is_recent(const render_pass *pass, const replay_event *event, double seconds)
{
    return event->tick <= pass->view->tick &&
           pass->view->tick - event->tick < seconds * pass->recording->tick_rate;
}

static void mark_cell(const render_pass *pass, const nav_action *action, color hue)
{
    nav_box box = box_grown(box_of(action), 0.01);
    mark_box(pass, box, (paint){hue, .transparency = 0.6});
    mark_outline(pass, box, (mark_style){hue, 3, .on_top = true});
}

bool has_actions(const scene *source, const layer *self)
{
    (void)self;
    return has_answer(source->recording, REPLAY_ANSWER_BEGUN) ||
           has_answer(source->recording, REPLAY_ANSWER_DONE);
}

void draw_actions(render_pass *pass, const layer *self)
{
    const replay *recording = pass->recording;
    for (size_t i = 0; i < recording->events.count; i++) {
        const replay_event *event = &recording->events.items[i];
        if (is_answer(event, REPLAY_ANSWER_DONE) && is_recent(pass, event, DONE_SECONDS))
            mark_outline(pass, box_of(&event->action), (mark_style){self->color, .width = 2});
    }
    for (int32_t actor = 0; actor < (int32_t)recording->actors.count; actor++) {
        const nav_action *action = &pass->states[actor].agent.controls.action;
        if (!action->kind)
            continue;
        mark_cell(pass, action, self->color);
        mark_line(pass, box_centre(pass_actor_box(pass, actor)), box_centre(box_of(action)),
                  (mark_style){self->color, 2, .outlined = true});
        if (actor == pass->view->agent)
            mark_label(pass, box_of(action), self->color, replay_action_gerund(action->kind));
    }
}

bool has_refusals(const scene *source, const layer *self)
{
    (void)self;
    return has_answer(source->recording, REPLAY_ANSWER_REFUSED);
}

/* One that an incident is put down to stays for as long as that does. */
void draw_refusals(render_pass *pass, const layer *self)
{
    const replay_event *named = pass->ongoing ? pass->ongoing->refusal : NULL;
    if (named)
        mark_cell(pass, &named->action, self->color);
    for (size_t i = pass->recording->events.count; i-- > 0;) {
        const replay_event *event = &pass->recording->events.items[i];
        if (event == named || !is_answer(event, REPLAY_ANSWER_REFUSED) ||
            !is_recent(pass, event, REFUSED_SECONDS))
            continue;
        mark_cell(pass, &event->action, self->color);
        if (!named && event->actor == pass->view->agent)
            named = event;
    }
    if (!named)
        return;
    char *words =
        text_format("%s refused: %s", nav_action_name(named->action.kind), named->refusal);
    mark_label(pass, box_of(&named->action), self->color, words);
    free(words);
}
