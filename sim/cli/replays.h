/* What the commands that read replays share. */
#ifndef SIM_CLI_REPLAYS_H
#define SIM_CLI_REPLAYS_H

#include "replay/explain/explain.h"
#include "replay/format/compare.h"
#include "sim/cli/command.h"

/* Tells the user on stderr of damage, or of why it returns NULL. */
replay *open_replay_operand(const char *path);

/* Writes null for an actor that is none. */
void json_write_actor(json_writer *json, const char *key, const replay *recording, int32_t actor);

/* The names of the keys that are down, as items of the array that is open. */
void json_add_keys(json_writer *json, const nav_controls *controls);

/* "pose", and where they are known "health" and "air", as members of the object that is open. */
void json_add_condition(json_writer *json, const replay_actor *actor, const nav_body *body);

/* {"kind", "at"}, and "block" if it names one. Writes nothing for an action that is none. */
void json_write_action(json_writer *json, const char *key, const nav_world *world,
                       const nav_action *action);

/* Adds its members to the object being written. */
void json_add_event(json_writer *json, const replay *recording, const replay_event *event);

/* Writes nothing for one that has no places. */
void json_write_impasse(json_writer *json, const replay_impasse *found);

/* Adds "incidents" to the object being written. */
void json_add_incidents(json_writer *json, const replay *recording, incident_list incidents);

/* The first `full_count` in full, and the rest in brief. */
void text_add_incidents(text *out, const replay *recording, incident_list incidents,
                        size_t full_count);

#endif
