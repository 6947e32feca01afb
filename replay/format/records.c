#include "replay/format/records.h"

const char *replay_world_kind_name(nav_world_kind kind)
{
    static const char *const names[] = {"blocks", "grid", "surfaces"};
    return names[kind];
}

const char *replay_actor_kind_name(replay_actor_kind kind)
{
    static const char *const names[] = {"agent", "entity", "obstacle", "threat"};
    return names[kind];
}

const char *replay_goal_kind_name(replay_goal_kind kind)
{
    static const char *const names[] = {"to", "to_nearest", "to_entity", "follow", "wait"};
    return names[kind];
}

const char *replay_layer_kind_name(replay_layer_kind kind)
{
    static const char *const names[] = {"walkable",      "only_model", "only_against",
                                        "refused_links", "area",       "chokepoints",
                                        "flow",          "triggers",   "courses"};
    return names[kind];
}

const char *replay_event_name(const replay_event *event)
{
    if (event->type == REPLAY_EVENT_AGENT)
        return nav_event_name(event->detail.kind);
    if (event->type == REPLAY_EVENT_LOG)
        return "log";
    return event->type == REPLAY_EVENT_FAILURE ? "failure" : "note";
}

nav_box replay_actor_box(const replay_actor *actor, nav_vec3 position)
{
    nav_vec3 size = actor->size;
    return (nav_box){{position.x - size.x / 2, position.y, position.z - size.z / 2},
                     {position.x + size.x / 2, position.y + size.y, position.z + size.z / 2}};
}

nav_vec3 replay_body_size(const nav_body_def *body)
{
    nav_box box = nav_body_box(body, (nav_vec3){0, 0, 0});
    return (nav_vec3){2 * box.max.x, box.max.y, 2 * box.max.z};
}
