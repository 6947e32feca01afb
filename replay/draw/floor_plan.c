#include "replay/draw/floor_plan.h"

#include "replay/draw/surfaces.h"

#include <stdlib.h>

/* The gentler of the two sides, so that a tread beside a riser stays level. */
static void take_slope(double *slope, double rise, double run)
{
    if (isnan(*slope) || fabs(rise / run) < fabs(*slope))
        *slope = rise / run;
}

/* Along x or along z. */
static bool is_straight(const replay_layer *graph, replay_connection each, nav_vec3 *step)
{
    *step = vec3_subtract(graph->stances[each.to].position, graph->stances[each.from].position);
    return !replay_connection_is_link(each) && (step->x == 0) != (step->z == 0);
}

static void fit_to_ground(floor_plan *self, const nav_world *world)
{
    const replay_layer *graph = self->graph;
    size_t on_backs = 0;
    for (uint32_t i = 0; i < graph->stance_count; i++) {
        self->tiles[i] = (floor_tile){
            NAN, NAN, .on_back = surfaces_stands_on_back(world, graph->stances[i].position)};
        on_backs += self->tiles[i].on_back;
    }
    self->faces_up = 3 * on_backs < 2 * (size_t)graph->stance_count; /* a roof may match a floor */
    for (uint32_t i = 0; i < graph->connection_count; i++) {
        replay_connection each = graph->connections[i];
        nav_vec3 step;
        if (!is_straight(graph, each, &step))
            continue;
        floor_tile *tile = &self->tiles[each.from];
        take_slope(step.z == 0 ? &tile->slope_x : &tile->slope_z, step.y, step.x + step.z);
    }
    for (floor_tile *tile = self->tiles; tile < self->tiles + graph->stance_count; tile++) {
        tile->slope_x = isnan(tile->slope_x) ? 0 : tile->slope_x;
        tile->slope_z = isnan(tile->slope_z) ? 0 : tile->slope_z;
    }
}

static void count_sides(floor_plan *self)
{
    const replay_layer *graph = self->graph;
    for (uint32_t i = 0; i < graph->connection_count; i++) {
        nav_vec3 step;
        if (is_straight(graph, graph->connections[i], &step))
            self->tiles[graph->connections[i].from].sides |=
                (uint8_t)(step.z == 0 ? 1 << (step.x > 0) : 4 << (step.z > 0));
    }
}

floor_plan floor_plan_make(const replay *recording)
{
    floor_plan made = {.graph = replay_layer_of(recording, REPLAY_LAYER_WALKABLE),
                       .faces_up = true};
    if (!made.graph)
        return made;
    made.tiles = allocate(made.graph->stance_count, sizeof *made.tiles);
    made.islands = replay_find_islands(made.graph);
    if (nav_world_surfaces(recording->world))
        fit_to_ground(&made, recording->world);
    count_sides(&made);
    return made;
}

void floor_plan_free(floor_plan *self)
{
    free(self->tiles);
    replay_islands_free(&self->islands);
}
