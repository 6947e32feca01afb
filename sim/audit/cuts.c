#include "sim/audit/cuts.h"

#include "replay/base/vector.h"
#include "sim/audit/changes.h"
#include "sim/judge/footing.h"

#include <stdlib.h>

#define TOUCH 0.05

enum { CULPRIT_LIMIT = 32 };

/* What has become of a place of the old level. */
typedef enum { FATE_NONE, FATE_KEPT, FATE_GONE, FATE_CUT_OFF } fate;

static bool is_reached(surveyed_level in, place where)
{
    uint32_t index = place_graph_find(&in.survey->graph, where);
    return index != NO_PLACE && in.standing->of[index] != REGION_UNREACHED;
}

/* Which places off the stances a survey meets is a matter of chance, so those are never missed. */
static fate fate_of(place old, surveyed_level after)
{
    const auditor *by = &after.survey->auditor;
    if (is_reached(after, old))
        return FATE_KEPT;
    nav_body body = nav_body_at(by->trial.world, &by->nimble, auditor_feet_at(by, old));
    place now;
    if (!footing_at(by->trial.world, &by->nimble, body.position) ||
        !auditor_place_of(by, &body, &now))
        return FATE_GONE;
    return is_reached(after, now) ? FATE_KEPT : now.is_stance ? FATE_CUT_OFF : FATE_GONE;
}

/* The room that the body needed for an edge, with the floor under it. */
static nav_box room_for(const auditor *by, nav_vec3 from, nav_vec3 to)
{
    nav_box start = nav_body_box(&by->nimble, from), end = nav_body_box(&by->nimble, to);
    return box_grown(box_including(box_including(start, end.min), end.max), TOUCH);
}

/* The old ways from what is kept into all that is lost. Each array has an item for each place. */
typedef struct {
    const survey *old;
    const uint8_t *fates;
    uint32_t *parent;
    place_indices order;
} old_ways;

static void trace_old_ways(old_ways *self)
{
    const place_graph *graph = &self->old->graph;
    for (uint32_t i = 0; i < graph->nodes.count; i++) {
        self->parent[i] = self->fates[i] == FATE_KEPT ? i : NO_PLACE;
        if (self->fates[i] == FATE_KEPT)
            *LIST_ADD(&self->order) = i;
    }
    for (size_t next = 0; next < self->order.count; next++) {
        FOR_EACH_EDGE (way, graph, self->order.items[next]) {
            if (!(way->flags & EDGE_MADE) || !self->fates[way->to] ||
                self->parent[way->to] != NO_PLACE)
                continue;
            self->parent[way->to] = self->order.items[next];
            *LIST_ADD(&self->order) = way->to;
        }
    }
}

/* Follows the way by which the body used to come to a place, back to ground that is still there. */
static void blame_way(const old_ways *self, const level_changes *changes, uint32_t end, flaw *cut)
{
    const place_graph *graph = &self->old->graph;
    uint32_t start = self->parent[end];
    while (self->fates[start] == FATE_GONE)
        start = self->parent[start];
    if (self->fates[start] != FATE_KEPT)
        return;
    place from = place_at(graph, start), to = place_at(graph, end);
    if (nav_distance(cut->from.at, cut->to.at) == 0 ||
        nav_distance(from.at, to.at) < nav_distance(cut->from.at, cut->to.at)) {
        cut->from = from;
        cut->to = to;
    }
    for (uint32_t at = end; at != start && cut->culprits.count < CULPRIT_LIMIT;
         at = self->parent[at])
        changes_name(changes,
                     room_for(&self->old->auditor, place_at(graph, self->parent[at]).at,
                              place_at(graph, at).at),
                     &cut->culprits);
}

static void add_cuts(const old_ways *ways, const level_changes *changes, flaw_list *flaws)
{
    const place_graph *graph = &ways->old->graph;
    uint8_t *is_lost = allocate(graph->nodes.count, 1);
    for (size_t i = 0; i < graph->nodes.count; i++)
        is_lost[i] = ways->fates[i] >= FATE_GONE;
    uint32_t *leaders = places_group(graph, is_lost);
    index_by_key *flaw_of = NULL;
    for (size_t i = 0; i < ways->order.count; i++) {
        uint32_t each = ways->order.items[i];
        uint64_t leader = leaders[each];
        if (ways->fates[each] != FATE_CUT_OFF)
            continue;
        if (hmgeti(flaw_of, leader) < 0) {
            hmput(flaw_of, leader, (uint32_t)flaws->count);
            flaws_add(flaws, FLAW_CUT);
        }
        flaw *cut = &flaws->items[hmget(flaw_of, leader)];
        *LIST_ADD(&cut->spot.places) = place_at(graph, each).at;
        blame_way(ways, changes, each, cut);
    }
    hmfree(flaw_of);
    free(leaders);
    free(is_lost);
}

void cuts_find(surveyed_level before, surveyed_level after, flaw_list *flaws)
{
    const place_graph *graph = &before.survey->graph;
    uint8_t *fates = allocate(graph->nodes.count, 1);
    for (uint32_t i = 0; i < graph->nodes.count; i++)
        if (before.standing->of[i] != REGION_UNREACHED)
            fates[i] = (uint8_t)fate_of(place_at(graph, i), after);
    old_ways ways = {before.survey, fates,
                     .parent = allocate(graph->nodes.count, sizeof(uint32_t))};
    trace_old_ways(&ways);
    level_changes changes = changes_between(&before.survey->auditor, &after.survey->auditor);
    size_t first = flaws->count;
    add_cuts(&ways, &changes, flaws);
    for (flaw *cut = flaws->items + first; cut < flaws->items + flaws->count; cut++) {
        flaw_centre(cut);
        /* It catches the trips that start there and those that end there. */
        double spared = 1 - (double)cut->spot.places.count / (double)before.standing->reached_count;
        cut->spot.traffic = 1 - spared * spared;
    }
    changes_free(&changes);
    free(ways.order.items);
    free(ways.parent);
    free(fates);
}
