/* The boxes that set events off, and the paths of obstacles and patrols, as layers of a replay. */
#include "sim/run/state.h"
#include "sim/run/subgraph.h"

#include <stdlib.h>

enum { PAIR_LIMIT = 20000 }; /* more could not be told apart in a picture */

static void add_pair(stance_list *pairs, nav_vec3 one, nav_vec3 other)
{
    if (pairs->count / 2 == PAIR_LIMIT)
        return;
    *LIST_ADD(pairs) = (nav_stance){one, NAV_MODE_GROUND};
    *LIST_ADD(pairs) = (nav_stance){other, NAV_MODE_GROUND};
}

static void add_path(stance_list *pairs, nav_vec3 start, const scenario_points *path, bool loop)
{
    for (size_t i = 0; i < path->count; i++)
        add_pair(pairs, i ? path->items[i - 1] : start, path->items[i]);
    if (loop && path->count > 2)
        add_pair(pairs, path->items[path->count - 1], path->items[0]);
}

static void add_obstacle_path(stance_list *pairs, const scenario_obstacle *mover)
{
    scenario_points stops = {0};
    for (size_t i = 0; i < mover->keyframes.count; i++)
        *LIST_ADD(&stops) = mover->keyframes.items[i].at;
    add_path(pairs, mover->at, stops.count ? &stops : &mover->path, mover->loop);
    free(stops.items);
}

void record_markers(recorder *to, const scenario *source)
{
    stance_list corners = {0}, legs = {0};
    for (size_t i = 0; i < source->events.count; i++) {
        const scenario_boxes *boxes = &source->events.items[i].enters;
        for (size_t j = 0; j < boxes->count; j++)
            add_pair(&corners, boxes->items[j].min, boxes->items[j].max);
    }
    for (size_t i = 0; i < source->obstacles.count; i++)
        add_obstacle_path(&legs, &source->obstacles.items[i]);
    for (size_t i = 0; i < source->entities.count; i++)
        add_path(&legs, source->entities.items[i].at, &source->entities.items[i].path, false);
    if (corners.count > 0)
        record_stances(to, REPLAY_LAYER_TRIGGERS, "", corners);
    if (legs.count > 0)
        record_stances(to, REPLAY_LAYER_COURSES, "", legs);
}
