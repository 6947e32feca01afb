#include "sim/audit/cuts.h"

#include "replay/base/vector.h"
#include "sim/audit/components.h"
#include "sim/audit/vicinity.h"
#include "sim/judge/footing.h"
#include "sim/oracle/heap.h"
#include "sim/oracle/physics.h"

#include <stdlib.h>

#define TOUCH 0.05
#define HEADROOM 1.25 /* that a jump takes */

/* What has become of a place of the old level. */
typedef enum { FATE_NONE, FATE_KEPT, FATE_GONE, FATE_CUT_OFF } fate;

/* What a body gets to now, from the starts that were needed before. The caller frees it. */
static bool *flood_from_anchors(surveyed_level before, surveyed_level after)
{
    const place_graph *graph = &after.survey->graph;
    bool *is_reached = allocate(graph->nodes.count, sizeof *is_reached);
    place_indices queue = {0};
    for (size_t i = 0; i < before.standing->anchors.count; i++)
        is_reached[*LIST_ADD(&queue) = graph->starts.items[before.standing->anchors.items[i]]] =
            true;
    for (size_t next = 0; next < queue.count; next++) {
        FOR_EACH_EDGE (way, graph, queue.items[next]) {
            if (way->flags & EDGE_MADE && !is_reached[way->to] && after.standing->of[way->to])
                is_reached[*LIST_ADD(&queue) = way->to] = true;
        }
    }
    free(queue.items);
    return is_reached;
}

/* The place that an old one now is, though its floor be a step higher or lower. */
static bool find_successor(const auditor *by, place old, place *now)
{
    nav_body body = nav_body_at(by->trial.world, &by->nimble, auditor_feet_at(by, old));
    if (footing_at(by->trial.world, &by->nimble, body.position))
        return auditor_place_of(by, &body, now);
    nav_stance near;
    if (!nav_graph_stances(by->trial.against.graph, box_around(old.at, 0, by->step_height), &near,
                           1))
        return false;
    *now = (place){near.position, true};
    return footing_at(by->trial.world, &by->nimble, now->at);
}

/* Which places off the stances a survey meets is a matter of chance, so those are never missed. */
static fate fate_of(place old, const survey *after, const bool *is_reached)
{
    uint32_t index = place_graph_find(&after->graph, old);
    if (index != NO_PLACE && is_reached[index])
        return FATE_KEPT;
    place now;
    if (!find_successor(&after->auditor, old, &now))
        return FATE_GONE;
    index = place_graph_find(&after->graph, now);
    return index != NO_PLACE && is_reached[index] ? FATE_KEPT
           : now.is_stance                        ? FATE_CUT_OFF
                                                  : FATE_GONE;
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

static void extend_old_ways(old_ways *self, unsigned sorts_of_edge)
{
    for (size_t next = 0; next < self->order.count; next++) {
        FOR_EACH_EDGE (way, &self->old->graph, self->order.items[next]) {
            if (!(way->flags & EDGE_MADE) || !(way->flags & sorts_of_edge) ||
                !self->fates[way->to] || self->parent[way->to] != NO_PLACE)
                continue;
            self->parent[way->to] = self->order.items[next];
            *LIST_ADD(&self->order) = way->to;
        }
    }
}

/* Trips come last, since nothing is known of where they went between their ends. */
static void trace_old_ways(old_ways *self)
{
    for (uint32_t i = 0; i < self->old->graph.nodes.count; i++)
        if (self->fates[i] == FATE_KEPT)
            *LIST_ADD(&self->order) = self->parent[i] = i;
    extend_old_ways(self, EDGE_GESTURE | EDGE_MOVE);
    extend_old_ways(self, EDGE_MADE);
}

/* The first place that is lost on the old way to `end`; or NO_PLACE, if that way passes other
 * ground that is cut off. */
static uint32_t first_lost(const old_ways *self, uint32_t end)
{
    while (self->fates[self->parent[end]] == FATE_GONE)
        end = self->parent[end];
    return self->fates[self->parent[end]] == FATE_KEPT ? end : NO_PLACE;
}

static void blame_edge(const old_ways *self, const level_changes *changes, uint32_t lost, flaw *cut)
{
    const place_graph *graph = &self->old->graph;
    const auditor *by = &self->old->auditor;
    nav_box room = room_for(by, place_at(graph, self->parent[lost]).at, place_at(graph, lost).at);
    size_t named = cut->culprits.count;
    changes_name(changes, room, &cut->culprits);
    room.max.y += HEADROOM;
    if (named == 0 && cut->culprits.count == 0 && auditor_is_on_blocks(by))
        changes_name(changes, room, &cut->culprits);
}

/* Each entrance that the cut had is blamed for what stops the body on its shortest way through. */
static void blame_entrances(const old_ways *self, const level_changes *changes, flaw *cut)
{
    const place_graph *graph = &self->old->graph;
    rank_heap shortest = {0};
    for (size_t i = 0; i < cut->places.count; i++) {
        uint32_t end = cut->places.items[i], lost = first_lost(self, end);
        if (lost != NO_PLACE)
            heap_push(&shortest, (heap_entry){nav_distance(place_at(graph, self->parent[lost]).at,
                                                           place_at(graph, end).at),
                                              end});
    }
    vicinity entrances = {.reach = 2 * spots_reach(&self->old->auditor.nimble)};
    while (shortest.count > 0) {
        uint32_t end = (uint32_t)heap_pop(&shortest), lost = first_lost(self, end);
        place kept = place_at(graph, self->parent[lost]);
        if (entrances.points.count == 0) {
            cut->from = kept;
            cut->to = place_at(graph, end);
        } else if (vicinity_find(&entrances, kept.at) != NO_PLACE) {
            continue;
        }
        vicinity_add(&entrances, kept.at, 0);
        blame_edge(self, changes, lost, cut);
    }
    vicinity_free(&entrances);
    free(shortest.items);
}

static void add_cuts(const old_ways *ways, flaw_list *flaws)
{
    const place_graph *graph = &ways->old->graph;
    uint8_t *is_lost = allocate(graph->nodes.count, 1);
    for (size_t i = 0; i < graph->nodes.count; i++)
        is_lost[i] = ways->fates[i] >= FATE_GONE;
    uint32_t *leaders = places_group(graph, is_lost), *flaw_of = place_graph_blank_indices(graph);
    for (size_t i = 0; i < ways->order.count; i++) {
        uint32_t each = ways->order.items[i], *index = &flaw_of[leaders[each]];
        if (ways->fates[each] != FATE_CUT_OFF)
            continue;
        if (*index == NO_PLACE) {
            *index = (uint32_t)flaws->count;
            flaws_add(flaws, FLAW_CUT);
        }
        flaw_add_place(&flaws->items[*index], graph, each);
    }
    free(flaw_of);
    free(leaders);
    free(is_lost);
}

void cuts_find(surveyed_level before, surveyed_level after, const level_changes *changes,
               flaw_list *flaws)
{
    const place_graph *graph = &before.survey->graph;
    uint8_t *fates = allocate(graph->nodes.count, 1);
    bool *is_reached = flood_from_anchors(before, after);
    for (uint32_t i = 0; i < graph->nodes.count; i++)
        if (before.standing->of[i] != REGION_UNREACHED)
            fates[i] = (uint8_t)fate_of(place_at(graph, i), after.survey, is_reached);
    free(is_reached);
    old_ways ways = {before.survey, fates, .parent = place_graph_blank_indices(graph)};
    trace_old_ways(&ways);
    size_t first = flaws->count;
    add_cuts(&ways, flaws);
    FOR_EACH_FROM (flaw, cut, flaws, first) {
        flaw_centre(cut);
        blame_entrances(&ways, changes, cut);
        /* It catches the trips that start there and those that end there. */
        double spared = 1 - (double)cut->spot.places.count / (double)before.standing->reached_count;
        cut->spot.traffic = 1 - spared * spared;
    }
    free(ways.order.items);
    free(ways.parent);
    free(fates);
}
