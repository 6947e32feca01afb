#include "sim/plugin/crowd.h"

#include <stdlib.h>

static void take_agent(const cJSON *value, void *item)
{
    *(wayproof_agent *)item = (wayproof_agent){(uint32_t)number_of(value, "agent"),
                                               flag_of(value, "yours"),
                                               flag_of(value, "solid"),
                                               point_from(json_member(value, "at")),
                                               point_from(json_member(value, "velocity")),
                                               number_of(value, "radius"),
                                               number_of(value, "radius_z"),
                                               number_of(value, "height"),
                                               number_of(value, "speed")};
}

void plugin_tell_crowd(const wayproof_hello *hello, const cJSON *message)
{
    wayproof_crowd crowd = {.tick = (uint32_t)number_of(message, "tick")};
    void *agents =
        list_of(message, "agents", sizeof(wayproof_agent), take_agent, &crowd.agent_count);
    crowd.agents = agents;
    hello->crowd(mirror_world(), &crowd);
    free(agents);
}
