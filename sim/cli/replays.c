#include "sim/cli/replays.h"

#include "replay/base/vector.h"

#include <stdlib.h>

replay *open_replay_operand(const char *path)
{
    problem why;
    replay *recording = replay_open(path, &why);
    if (!recording)
        command_refuse(&why);
    else if (recording->damaged)
        command_warn(recording->warning.text);
    return recording;
}

void json_write_actor(json_writer *json, const char *key, const replay *recording, int32_t actor)
{
    json_write_string(json, key,
                      actor == REPLAY_NO_ACTOR ? NULL : recording->actors.items[actor].id);
}

void json_add_keys(json_writer *json, const nav_controls *controls)
{
    replay_keys down = replay_keys_down(controls);
    for (uint32_t i = 0; i < down.count; i++)
        json_write_string(json, NULL, down.names[i]);
}

void json_add_condition(json_writer *json, const replay_actor *actor, const nav_body *body)
{
    json_write_string(json, "pose", nav_pose_name(body->pose));
    if (actor->health > 0)
        json_write_number(json, "health", replay_health(actor, body));
    if (actor->breathes)
        json_write_integer(json, "air", replay_air(body));
}

void json_write_action(json_writer *json, const char *key, const nav_world *world,
                       const nav_action *action)
{
    if (action->kind == NAV_ACTION_NONE)
        return;
    json_begin_object(json, key, JSON_INLINE);
    json_write_string(json, "kind", nav_action_name(action->kind));
    json_write_vec3(json, "at", cell_corner(action->cell));
    if (action->block != NAV_AIR)
        json_write_string(json, "block", nav_world_block_def(world, action->block).name);
    json_end(json);
}

static void json_write_move(json_writer *json, const char *key, const replay *recording,
                            nav_stance from, nav_move move)
{
    if (move.kind == NAV_MOVE_NONE) {
        json_write_null(json, key);
        return;
    }
    json_begin_object(json, key, JSON_INLINE);
    json_write_string(json, "kind", nav_move_name(move.kind));
    json_write_vec3(json, "from", from.position);
    json_write_vec3(json, "to", move.to.position);
    json_write_action(json, "action", recording->world, &move.action);
    json_end(json);
}

static void json_write_hit(json_writer *json, const char *key, const replay *recording,
                           const nav_hit *hit)
{
    if (hit->kind == NAV_HIT_NOTHING) {
        json_write_null(json, key);
        return;
    }
    json_begin_object(json, key, JSON_INLINE);
    if (hit->kind == NAV_HIT_BLOCK) {
        nav_block_def block = nav_world_block_def(recording->world, hit->block);
        json_write_string(json, "block", block.name);
        json_write_string(json, "state", block.state);
    }
    if (hit->kind == NAV_HIT_BLOCK || hit->kind == NAV_HIT_WALL)
        json_write_vec3(json, "cell", cell_corner(hit->cell));
    else if (hit->kind == NAV_HIT_COLLIDER || hit->kind == NAV_HIT_TRIANGLE)
        json_write_integer(json, hit->kind == NAV_HIT_COLLIDER ? "collider" : "triangle", hit->tag);
    else
        json_write_actor(json, "actor", recording, (int32_t)hit->tag);
    if (hit->kind == NAV_HIT_COLLIDER || hit->kind == NAV_HIT_TRIANGLE)
        json_write_string(json, "name", replay_shape_name(recording->world, hit));
    json_write_vec3(json, "min", hit->box.min);
    json_write_vec3(json, "max", hit->box.max);
    json_end(json);
}

static void add_answer(json_writer *json, const replay *recording, const replay_event *event)
{
    json_write_action(json, "action", recording->world, &event->action);
    json_write_string(json, "result", replay_answer_name(event->answer));
    json_write_string(json, "reason", *event->refusal ? event->refusal : NULL);
}

static void add_detail(json_writer *json, const replay *recording, const nav_event *detail)
{
    json_write_string(json, "reason", nav_reason_name(detail->reason));
    json_write_string(json, "status", nav_status_name(detail->status));
    json_write_integer(json, "target", detail->target);
    json_write_move(json, "move", recording, detail->from, detail->move);
    json_write_hit(json, "shape", recording, &detail->hit);
}

void json_add_event(json_writer *json, const replay *recording, const replay_event *event)
{
    json_write_integer(json, "tick", event->tick);
    json_write_actor(json, "actor", recording, event->actor);
    json_write_string(json, "event", replay_event_name(event));
    if (event->type == REPLAY_EVENT_ACTION) {
        add_answer(json, recording, event);
    } else if (event->type == REPLAY_EVENT_AGENT) {
        add_detail(json, recording, &event->detail);
    } else {
        json_write_string(json, "text", event->message);
        return;
    }
    text phrase = {0};
    explain_event(recording, event, &phrase);
    json_write_string(json, "text", text_string(&phrase));
    free(phrase.bytes);
}

static void write_history(json_writer *json, const replay *recording, const incident *failure)
{
    incident_history history = explain_history(recording, failure);
    json_begin_array(json, "events", JSON_LINES);
    for (size_t i = 0; i < history.count; i++) {
        json_begin_object(json, NULL, JSON_INLINE);
        json_add_event(json, recording, &recording->events.items[history.items[i]]);
        json_end(json);
    }
    json_end(json);
    free(history.items);
}

static void write_jam(json_writer *json, const replay *recording, const jam_front *held)
{
    json_begin_object(json, "jam", JSON_LINES);
    json_write_integer(json, "tick", held->tick);
    json_write_number(json, "time", held->tick / recording->tick_rate);
    json_write_vec3(json, "position", held->place);
    json_write_integer(json, "ring", held->is_ring ? held->size : 0);
    json_begin_array(json, "waits", JSON_LINES);
    for (uint32_t i = 0; i < held->count; i++) {
        json_begin_object(json, NULL, JSON_INLINE);
        json_write_actor(json, "agent", recording, held->waits[i].agent);
        json_write_actor(json, "for", recording, held->waits[i].awaited);
        json_write_integer(json, "since", held->waits[i].since);
        json_end(json);
    }
    json_end(json);
    json_write_integer(json, "queued", held->queued);
    json_end(json);
}

void json_write_impasse(json_writer *json, const replay_impasse *found)
{
    if (!found->has_places)
        return;
    json_begin_object(json, "impasse", JSON_INLINE);
    json_write_vec3(json, "nearest", found->nearest);
    json_write_vec3(json, "from", found->from);
    json_write_vec3(json, "to", found->to);
    json_end(json);
}

static void write_incident(json_writer *json, const replay *recording, const incident *failure)
{
    json_begin_object(json, NULL, JSON_LINES);
    json_write_actor(json, "agent", recording, failure->actor);
    json_write_integer(json, "tick", failure->tick);
    json_write_number(json, "time", failure->tick / recording->tick_rate);
    if (failure->actor != REPLAY_NO_ACTOR) {
        json_write_integer(json, "end_tick", failure->end_tick);
        json_write_vec3(json, "position", failure->position);
        json_add_condition(json, &recording->actors.items[failure->actor], &failure->state.body);
        json_begin_array(json, "keys", JSON_INLINE);
        json_add_keys(json, &failure->state.agent.controls);
        json_end(json);
        json_write_string(json, "status", nav_status_name(failure->status));
        json_write_string(json, "reason", nav_reason_name(failure->reason));
        json_write_bool(json, "recovered", failure->recovered);
        json_write_move(json, "move", recording, failure->from, failure->move);
        json_write_hit(json, "shape", recording, &failure->hit);
        json_write_string(json, "cause", incident_cause_name(failure->cause));
        if (failure->cause == CAUSE_JAM)
            write_jam(json, recording, &failure->jam);
        if (failure->refusal) {
            json_begin_object(json, "refusal", JSON_INLINE);
            json_add_event(json, recording, failure->refusal);
            json_end(json);
        }
        write_history(json, recording, failure);
    }
    json_write_impasse(json, &failure->impasse);
    json_write_string(json, "failure", failure->message);
    text sentence = {0};
    explain_briefly(recording, failure, &sentence);
    json_write_string(json, "explanation", text_string(&sentence));
    free(sentence.bytes);
    json_end(json);
}

void json_add_incidents(json_writer *json, const replay *recording, incident_list incidents)
{
    json_begin_array(json, "incidents", JSON_LINES);
    for (size_t i = 0; i < incidents.count; i++)
        write_incident(json, recording, &incidents.items[i]);
    json_end(json);
}

void text_add_incidents(text *out, const replay *recording, incident_list incidents,
                        size_t full_count)
{
    for (size_t i = 0; i < incidents.count; i++) {
        text_add(out, i <= full_count ? "\n" : "");
        if (i < full_count) {
            explain_fully(recording, &incidents.items[i], out);
        } else {
            explain_briefly(recording, &incidents.items[i], out);
            text_add(out, "\n");
        }
    }
}
