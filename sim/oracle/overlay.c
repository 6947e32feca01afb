#include "sim/oracle/overlay.h"

#include <stdlib.h>

threat_overlay threat_overlay_begin(nav_world *world, const scenario_threats *threats)
{
    threat_overlay self = {world, threats, .handles = allocate(threats->count, sizeof(nav_threat))};
    for (size_t i = 0; i < threats->count; i++) {
        nav_threat_def def = scenario_threat_to_nav(&threats->items[i]);
        if (threats->items[i].enabled &&
            nav_threat_add(world, &def, &self.handles[i]) == NAV_ERROR_MEMORY)
            out_of_memory();
    }
    return self;
}

bool threat_overlay_step(threat_overlay *self)
{
    bool moved = false;
    for (size_t i = 0; i < self->threats->count; i++) {
        const scenario_points *path = &self->threats->items[i].path;
        if (self->steps < path->count)
            moved |=
                nav_threat_move(self->world, self->handles[i], path->items[self->steps]) == NAV_OK;
    }
    self->steps++;
    nav_threats_age(self->world, 1);
    return moved;
}

void threat_overlay_end(threat_overlay *self)
{
    for (size_t i = 0; i < self->threats->count; i++)
        nav_threat_remove(self->world, self->handles[i]);
    nav_threats_age(self->world, NAV_THREAT_MEMORY_LIMIT);
    free(self->handles);
}
