#include "sim/outside/crowd.h"

#include "sim/outside/binding.h"

#include <stdlib.h>

bool crowd_is_heeded(const nav_graph *graph)
{
    return graph && graph_is_steered_outside(graph) &&
           pathfinder_heeds(pathfinder_of_graph(graph), HEED_AGENTS);
}

static bool is_steered_by(const crowd_agent *who, const pathfinder *pilot)
{
    return who->graph && pathfinder_of_graph(who->graph) == pilot;
}

static void write_agent(json_writer *json, const crowd_agent *who, const pathfinder *told)
{
    const nav_body_def *def = who->def;
    json_begin_object(json, NULL, JSON_INLINE);
    json_write_integer(json, "agent", who->tag);
    json_write_bool(json, "yours", is_steered_by(who, told));
    json_write_bool(json, "solid", who->is_solid);
    write_point_quickly(json, "at", who->body->position);
    write_point_quickly(json, "velocity", who->body->velocity);
    json_write_number(json, "radius", def->radius);
    json_write_number(json, "radius_z", def->radius_z > 0 ? def->radius_z : def->radius);
    json_write_number(json, "height", def->height);
    json_write_number(json, "speed", def->speed);
    json_end(json);
}

static text message_for(const pathfinder *told, uint32_t tick, const crowd_agent *agents,
                        size_t count)
{
    json_writer json = begin_message("crowd");
    json_write_integer(&json, "tick", tick);
    json_begin_array(&json, "agents", JSON_INLINE);
    for (size_t i = 0; i < count; i++)
        write_agent(&json, &agents[i], told);
    json_end(&json);
    json_end(&json);
    return json.out;
}

void crowd_tell(uint32_t tick, const crowd_agent *agents, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!crowd_is_heeded(agents[i].graph))
            continue;
        const pathfinder *pilot = pathfinder_of_graph(agents[i].graph);
        size_t first = 0;
        while (!is_steered_by(&agents[first], pilot))
            first++;
        if (first < i)
            continue;
        text message = message_for(pilot, tick, agents, count);
        binding_tell(agents[i].graph, message.bytes);
        free(message.bytes);
    }
}
