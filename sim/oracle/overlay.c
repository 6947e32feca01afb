#include "sim/oracle/overlay.h"

#include <stdlib.h>

void overlay_add_obstacles(overlay *self, scenario_obstacles obstacles)
{
    self->obstacles = obstacles;
    for (size_t i = 0; i < obstacles.count; i++) {
        const scenario_obstacle *each = &obstacles.items[i];
        nav_solid *solid = LIST_ADD(&self->solids);
        if (each->enabled)
            nav_solid_add(self->world, NAV_SOLID_OBSTACLE, scenario_obstacle_box(each, each->at),
                          (uint32_t)i, solid);
    }
}

void overlay_add_threats(overlay *self, scenario_threats threats)
{
    self->threats = threats;
    self->handles = allocate(threats.count, sizeof *self->handles);
    for (size_t i = 0; i < threats.count; i++) {
        nav_threat_def def = scenario_threat_to_nav(&threats.items[i]);
        if (threats.items[i].enabled &&
            nav_threat_add(self->world, &def, &self->handles[i]) == NAV_ERROR_MEMORY)
            out_of_memory();
    }
}

bool overlay_step(overlay *self)
{
    bool moved = false;
    for (size_t i = 0; i < self->threats.count; i++) {
        const scenario_points *path = &self->threats.items[i].path;
        if (self->steps < path->count)
            moved |=
                nav_threat_move(self->world, self->handles[i], path->items[self->steps]) == NAV_OK;
    }
    for (size_t i = 0; i < self->obstacles.count; i++) {
        const scenario_obstacle *each = &self->obstacles.items[i];
        if (self->steps < each->path.count)
            moved |= nav_solid_move(self->world, self->solids.items[i],
                                    scenario_obstacle_box(each, each->path.items[self->steps])) ==
                     NAV_OK;
    }
    self->steps++;
    nav_threats_age(self->world, 1);
    return moved;
}

void overlay_remove(overlay *self)
{
    for (size_t i = 0; i < self->threats.count; i++)
        nav_threat_remove(self->world, self->handles[i]);
    nav_threats_age(self->world, NAV_THREAT_MEMORY_LIMIT);
    for (size_t i = self->solids.count; i-- > 0;)
        nav_solid_remove(self->world, self->solids.items[i]);
    free(self->solids.items);
    free(self->handles);
}
