#include "sim/run/routine.h"

#include <stdlib.h>

enum { PAIR_LIMIT = 20000 }; /* more could not be told apart in a picture */

typedef LIST(nav_stance) pair_list;

static void add_pair(pair_list *pairs, nav_vec3 one, nav_vec3 other)
{
    if (pairs->count / 2 == PAIR_LIMIT)
        return;
    *LIST_ADD(pairs) = (nav_stance){one, NAV_MODE_GROUND};
    *LIST_ADD(pairs) = (nav_stance){other, NAV_MODE_GROUND};
}

static void add_path(pair_list *pairs, nav_vec3 start, const scenario_points *path, bool loop)
{
    for (size_t i = 0; i < path->count; i++)
        add_pair(pairs, i ? path->items[i - 1] : start, path->items[i]);
    if (loop && path->count > 2)
        add_pair(pairs, path->items[path->count - 1], path->items[0]);
}

static void add_course(pair_list *pairs, const scenario_obstacle *obstacle)
{
    scenario_points stops = {0};
    for (size_t i = 0; i < obstacle->keyframes.count; i++)
        *LIST_ADD(&stops) = obstacle->keyframes.items[i].at;
    add_path(pairs, obstacle->at, stops.count ? &stops : &obstacle->path, obstacle->loop);
    free(stops.items);
}

static void record_pairs(recorder *to, replay_layer_kind kind, pair_list pairs)
{
    if (pairs.count > 0)
        recorder_layer(
            to, &(replay_layer){kind, "", pairs.items, .stance_count = (uint32_t)pairs.count});
    free(pairs.items);
}

void record_routine(recorder *to, const scenario *source)
{
    pair_list corners = {0}, legs = {0};
    for (size_t i = 0; i < source->events.count; i++) {
        const scenario_boxes *boxes = &source->events.items[i].enters;
        for (size_t j = 0; j < boxes->count; j++)
            add_pair(&corners, boxes->items[j].min, boxes->items[j].max);
    }
    for (size_t i = 0; i < source->obstacles.count; i++)
        add_course(&legs, &source->obstacles.items[i]);
    for (size_t i = 0; i < source->entities.count; i++)
        add_path(&legs, source->entities.items[i].at, &source->entities.items[i].path, false);
    record_pairs(to, REPLAY_LAYER_TRIGGERS, corners);
    record_pairs(to, REPLAY_LAYER_COURSES, legs);
}
