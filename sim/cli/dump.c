#include "replay/base/vector.h"
#include "sim/cli/commands.h"
#include "sim/cli/replays.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct {
    const replay *recording;
    json_writer json;
    size_t edit, goal, route, reservation, event; /* the next of each to print */
} dumper;

static json_writer *begin_line(dumper *dump, const char *type)
{
    dump->json = json_object(JSON_INLINE);
    json_write_string(&dump->json, "type", type);
    return &dump->json;
}

static json_writer *begin_actor_line(dumper *dump, const char *type, uint32_t tick, int32_t actor)
{
    json_writer *json = begin_line(dump, type);
    json_write_integer(json, "tick", tick);
    json_write_actor(json, "actor", dump->recording, actor);
    return json;
}

static void write_points(json_writer *json, const char *key, const nav_vec3 *points, uint32_t count)
{
    json_begin_array(json, key, JSON_INLINE);
    for (uint32_t i = 0; i < count; i++)
        json_write_vec3(json, NULL, points[i]);
    json_end(json);
}

static void write_stances(json_writer *json, const char *key, const nav_stance *stances,
                          uint32_t count)
{
    json_begin_array(json, key, JSON_INLINE);
    for (uint32_t i = 0; i < count; i++)
        json_write_vec3(json, NULL, stances[i].position);
    json_end(json);
}

static void dump_header(dumper *dump)
{
    const replay *recording = dump->recording;
    json_writer *json = begin_line(dump, "replay");
    json_write_string(json, "name", recording->name);
    json_write_string(json, "recorded_by", *recording->recorded_by ? recording->recorded_by : NULL);
    json_write_number(json, "tick_rate", recording->tick_rate);
    json_write_integer(json, "ticks", recording->last_tick);
    json_write_bool(json, "observed", recording->observed);
    json_write_bool(json, "damaged", recording->damaged);
    json_begin_object(json, "world", JSON_INLINE);
    json_write_string(json, "kind", replay_world_kind_name(nav_world_kind_of(recording->world)));
    if (nav_world_kind_of(recording->world) == NAV_WORLD_BLOCKS)
        json_write_string(json, "physics", nav_physics_name(nav_world_physics(recording->world)));
    const nav_surfaces_def *geometry = nav_world_surfaces(recording->world);
    if (geometry)
        json_write_string(json, "shape", nav_body_shape_name(geometry->profile.shape));
    json_write_vec3(json, "min", nav_world_bounds(recording->world).min);
    json_write_vec3(json, "max", nav_world_bounds(recording->world).max);
    json_end(json);
    json_begin_array(json, "actors", JSON_INLINE);
    for (size_t i = 0; i < recording->actors.count; i++) {
        const replay_actor *actor = &recording->actors.items[i];
        json_begin_object(json, NULL, JSON_INLINE);
        json_write_string(json, "id", actor->id);
        json_write_string(json, "kind", replay_actor_kind_name(actor->kind));
        json_write_vec3(json, "size", actor->size);
        if (actor->is_platform)
            json_write_bool(json, "platform", true);
        if (actor->passes_through)
            json_write_bool(json, "avoid_agents", false);
        json_end(json);
    }
    json_end(json);
    json_write_string(json, "scenario", recording->scenario);
    command_print_json(json);
}

static void dump_navmesh(dumper *dump, const replay_navmesh *mesh)
{
    json_writer *json = begin_line(dump, "navmesh");
    json_begin_array(json, "triangles", JSON_INLINE);
    for (uint32_t i = 0; i < mesh->face_count; i++) {
        json_begin_array(json, NULL, JSON_INLINE);
        for (int k = 0; k < 3; k++)
            json_write_vec3(json, NULL, mesh->faces[i].corners[k]);
        json_end(json);
    }
    command_print_json(json);
}

static void dump_layer(dumper *dump, const replay_layer *layer)
{
    json_writer *json = begin_line(dump, "layer");
    json_write_string(json, "kind", replay_layer_kind_name(layer->kind));
    json_write_string(json, "label", layer->label);
    write_stances(json, "stances", layer->stances, layer->stance_count);
    json_begin_array(json, "connections", JSON_INLINE);
    for (uint32_t i = 0; i < layer->connection_count; i++) {
        json_begin_array(json, NULL, JSON_INLINE);
        json_write_integer(json, NULL, layer->connections[i].from);
        json_write_integer(json, NULL, layer->connections[i].to);
        json_write_string(json, NULL, nav_move_name(layer->connections[i].kind));
        json_end(json);
    }
    command_print_json(json);
}

static void dump_edit(dumper *dump, const replay_edit *edit)
{
    json_writer *json = begin_line(dump, "edit");
    json_write_integer(json, "tick", edit->tick);
    json_write_vec3(json, "from", cell_corner(edit->from));
    json_write_vec3(json, "to", cell_corner(edit->to));
    if (nav_world_grid(dump->recording->world)) {
        json_write_string(json, "block", (char[]){(char)edit->value, '\0'});
    } else {
        nav_block_def block = nav_world_block_def(dump->recording->world, edit->value);
        json_write_string(json, "block", block.name);
        json_write_string(json, "state", block.state);
    }
    command_print_json(json);
}

static void dump_goal(dumper *dump, const replay_goal *goal)
{
    json_writer *json = begin_actor_line(dump, "goal", goal->tick, goal->actor);
    json_write_string(json, "kind", replay_goal_kind_name(goal->kind));
    write_points(json, "targets", goal->targets, goal->target_count);
    json_write_actor(json, "quarry", dump->recording, goal->quarry);
    json_write_number(json, "distance", goal->distance);
    command_print_json(json);
}

static void dump_route(dumper *dump, const replay_route *route)
{
    json_writer *json = begin_actor_line(dump, "route", route->tick, route->actor);
    for (nav_stage stage = 0; stage < NAV_STAGE_COUNT; stage++) {
        const nav_path path = route->stages[stage];
        json_begin_array(json, nav_stage_name(stage), JSON_INLINE);
        for (uint32_t i = 0; i < path.count; i++) {
            json_begin_object(json, NULL, JSON_INLINE);
            json_write_string(json, "move", nav_move_name(path.moves[i].kind));
            json_write_vec3(json, "to", path.moves[i].to.position);
            json_write_action(json, "action", dump->recording->world, &path.moves[i].action);
            json_end(json);
        }
        json_end(json);
    }
    write_stances(json, "explored", route->explored, route->explored_count);
    command_print_json(json);
}

static void dump_reservation(dumper *dump, const replay_reservation *held)
{
    json_writer *json = begin_actor_line(dump, "reservation", held->tick, held->actor);
    write_points(json, "places", held->places, held->place_count);
    json_write_actor(json, "waits_for", dump->recording, held->waits_for);
    command_print_json(json);
}

static void dump_event(dumper *dump, const replay_event *event)
{
    json_add_event(begin_line(dump, "event"), dump->recording, event);
    command_print_json(&dump->json);
}

static void write_flags(json_writer *json, const replay_state *state)
{
    const nav_body *body = &state->body;
    const struct {
        const char *name;
        bool set;
    } flags[] = {{"grounded", body->grounded}, {"climbing", body->climbing},
                 {"wet", body->wet},           {"webbed", body->webbed},
                 {"bumped", body->bumped},     {"sprinting", body->sprinting},
                 {"swimming", body->swimming}};
    json_begin_array(json, "flags", JSON_INLINE);
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (flags[i].set)
            json_write_string(json, NULL, flags[i].name);
    json_add_keys(json, &state->agent.controls);
    if (state->agent.controls.carried)
        json_write_string(json, NULL, "carried");
    json_end(json);
}

static void write_state(json_writer *json, const nav_world *world, const replay_actor *actor,
                        const replay_state *state)
{
    const nav_agent_state *agent = &state->agent;
    json_begin_object(json, NULL, JSON_INLINE);
    json_write_string(json, "id", actor->id);
    json_write_vec3(json, "position", state->body.position);
    if (actor->kind == REPLAY_ACTOR_AGENT || actor->kind == REPLAY_ACTOR_ENTITY) {
        json_write_vec3(json, "velocity", state->body.velocity);
        json_write_vec3(json, "heading",
                        (nav_vec3){agent->controls.heading_x, 0, agent->controls.heading_z});
        json_write_number(json, "throttle", agent->controls.throttle);
        json_write_number(json, "pitch", agent->controls.pitch);
        write_flags(json, state);
        json_write_action(json, "action", world, &agent->controls.action);
        json_add_condition(json, actor, &state->body);
        json_write_string(json, "status", nav_status_name(agent->status));
        json_write_string(json, "move", nav_move_name(agent->move));
        json_write_integer(json, "waypoint", agent->waypoint);
        json_write_integer(json, "repaths", agent->repaths);
        json_write_integer(json, "recoveries", agent->recoveries);
        json_write_integer(json, "target", agent->target);
    }
    json_end(json);
}

static void dump_frame(dumper *dump, replay_frame frame)
{
    char hash[sizeof "0123456789abcdef"];
    snprintf(hash, sizeof hash, "%016" PRIx64, frame.hash);
    json_writer *json = begin_line(dump, "frame");
    json_write_integer(json, "tick", frame.tick);
    json_write_string(json, "hash", dump->recording->observed ? NULL : hash);
    json_begin_array(json, "actors", JSON_INLINE);
    for (size_t i = 0; i < dump->recording->actors.count; i++)
        if (!frame.states[i].absent)
            write_state(json, dump->recording->world, &dump->recording->actors.items[i],
                        &frame.states[i]);
    command_print_json(json);
}

#define DUMP_DUE(dump, list, next, now, dump_one)                                                  \
    while ((next) < (list).count && (list).items[next].tick <= (now))                              \
    dump_one(dump, &(list).items[(next)++])

static void dump_replay(const replay *recording)
{
    dumper dump = {.recording = recording};
    dump_header(&dump);
    for (size_t i = 0; i < recording->layers.count; i++)
        dump_layer(&dump, &recording->layers.items[i]);
    if (recording->navmesh.face_count > 0)
        dump_navmesh(&dump, &recording->navmesh);
    player *playback = player_create(recording);
    for (uint32_t tick = 0; tick <= recording->last_tick && !ferror(stdout); tick++) {
        DUMP_DUE(&dump, recording->edits, dump.edit, tick, dump_edit);
        DUMP_DUE(&dump, recording->goals, dump.goal, tick, dump_goal);
        DUMP_DUE(&dump, recording->routes, dump.route, tick, dump_route);
        DUMP_DUE(&dump, recording->reservations, dump.reservation, tick, dump_reservation);
        DUMP_DUE(&dump, recording->events, dump.event, tick, dump_event);
        dump_frame(&dump, player_frame(playback, tick));
    }
    player_destroy(playback);
}

static exit_status dump_main(command_line line)
{
    replay *recording = open_replay_operand(command_parse(line, NULL, 0).items[0]);
    if (!recording)
        return EXIT_BAD_INPUT;
    dump_replay(recording);
    replay_close(recording);
    return EXIT_HELD;
}

const command dump_command = {"dump", "REPLAY", "Print a replay as JSON Lines",
                              "stuck.replay | jq 'select(.type == \"event\")'", dump_main};
