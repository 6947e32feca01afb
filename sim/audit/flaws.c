#include "sim/audit/flaws.h"

#include "replay/base/vector.h"
#include "sim/audit/components.h"
#include "sim/audit/vicinity.h"

#include <stdlib.h>

#define WIDE_AREA 36.0

enum { LEAST_PERCH = 32 };

const char *flaw_name(flaw_kind kind)
{
    static const char *const names[FLAW_KIND_COUNT] = {"cut", "trap", "snag", "missed", "leak"};
    return names[kind];
}

unsigned flaw_bit(const char *name)
{
    for (flaw_kind kind = 0; kind < FLAW_KIND_COUNT; kind++)
        if (strcmp(name, flaw_name(kind)) == 0)
            return 1U << kind;
    return 0;
}

flaw *flaws_add(flaw_list *flaws, flaw_kind kind)
{
    flaw *added = LIST_ADD(flaws);
    *added = (flaw){kind, 1U << kind, .spot.kind = flaw_name(kind)};
    return added;
}

void flaw_free(flaw *self)
{
    spot_free(&self->spot);
    free(self->places.items);
    free(self->brink.items);
    free(self->snags.items);
    string_list_free(&self->culprits);
}

void flaws_free(flaw_list *flaws)
{
    for (size_t i = 0; i < flaws->count; i++)
        flaw_free(&flaws->items[i]);
    free(flaws->items);
    *flaws = (flaw_list){0};
}

void flaws_sweep(flaw_list *flaws)
{
    size_t kept = 0;
    for (size_t i = 0; i < flaws->count; i++) {
        if (flaws->items[i].kinds)
            flaws->items[kept++] = flaws->items[i];
        else
            flaw_free(&flaws->items[i]);
    }
    flaws->count = kept;
}

static nav_vec3 middle_of(scenario_points points)
{
    nav_vec3 sum = {0};
    for (size_t i = 0; i < points.count; i++)
        sum = vec3_add(sum, points.items[i]);
    return vec3_scale(sum, 1 / (double)points.count);
}

void flaw_centre(flaw *self)
{
    scenario_points points = self->spot.places;
    nav_vec3 middle = middle_of(points);
    self->spot.at = points.items[0];
    for (size_t i = 1; i < points.count; i++)
        if (nav_distance(points.items[i], middle) < nav_distance(self->spot.at, middle))
            self->spot.at = points.items[i];
}

void flaw_add_place(flaw *self, const place_graph *graph, uint32_t index)
{
    *LIST_ADD(&self->places) = index;
    *LIST_ADD(&self->spot.places) = place_at(graph, index).at;
}

/* ---- Traps and misses ------------------------------------------------------------------------ */

/* The way in that is the nearest to being a way out, and that raw controls can show. */
static double awkwardness(const place_graph *graph, uint32_t from, const edge *way)
{
    nav_vec3 start = place_at(graph, from).at, end = place_at(graph, way->to).at;
    return nav_distance(start, end) + (way->flags & EDGE_GESTURE ? 0 : 1) +
           (place_at(graph, way->to).is_stance && place_at(graph, from).is_stance ? 0 : 1);
}

static void find_brinks(const place_graph *graph, const regions *standing, const uint32_t *flaw_of,
                        flaw_list *flaws)
{
    double *least = allocate(flaws->count, sizeof *least);
    for (uint32_t from = 0; from < graph->nodes.count; from++) {
        FOR_EACH_EDGE (way, graph, from) {
            uint8_t tier = standing->tiers[way->to];
            if (!(way->flags & EDGE_MADE) || !tier || !regions_is_above(standing, from, tier))
                continue;
            flaw *trap = &flaws->items[flaw_of[way->to]];
            double score = awkwardness(graph, from, way), *best = &least[flaw_of[way->to]];
            if (trap->brink.count == 0 || score < *best) {
                *best = score;
                trap->from = place_at(graph, from);
                trap->to = place_at(graph, way->to);
            }
            if (trap->brink.count == 0 || trap->brink.items[trap->brink.count - 1] != from)
                *LIST_ADD(&trap->brink) = from;
        }
    }
    free(least);
}

/* It is shown by the place that is nearest to being served. Nobody sends an agent to hang off a rim
 * or to balance on a pane, so ground with no stance counts only if there is a good deal of it. */
static void find_frontier(flaw *missed, const place_graph *graph, const regions *standing)
{
    double least = INFINITY;
    bool is_worth_a_visit = missed->places.count >= LEAST_PERCH, has_hole = false;
    for (size_t i = 0; i < missed->places.count; i++) {
        uint32_t index = missed->places.items[i], served = standing->nearest_served[index];
        has_hole |= standing->of[index] == REGION_HOLE;
        if (served == NO_PLACE || standing->of[index] != REGION_MISSED)
            continue;
        place from = place_at(graph, served), to = place_at(graph, index);
        double score = nav_distance(from.at, to.at) + !to.is_stance;
        is_worth_a_visit |= to.is_stance;
        if (score < least) {
            least = score;
            missed->from = from;
            missed->to = to;
        }
    }
    if (least < INFINITY && is_worth_a_visit)
        return;
    missed->lacks = LACKS_WAY_ACROSS;
    missed->kinds = has_hole ? missed->kinds : 0;
}

/* Adds a flaw for each group of places, and gives each place's flaw, for the caller to free. */
static uint32_t *add_regions(flaw_list *flaws, flaw_kind kind, const place_graph *graph,
                             const uint8_t *sorts)
{
    uint32_t *flaw_of = places_group(graph, sorts);
    for (uint32_t i = 0; i < graph->nodes.count; i++) {
        if (sorts[i] && flaw_of[i] == i) {
            flaw_of[i] = (uint32_t)flaws->count;
            flaws_add(flaws, kind);
        } else if (sorts[i]) {
            flaw_of[i] = flaw_of[flaw_of[i]]; /* its leader came first */
        }
    }
    return flaw_of;
}

void flaws_find_traps(const survey *from, const regions *standing, flaw_list *flaws)
{
    const place_graph *graph = &from->graph;
    size_t first = flaws->count;
    uint32_t *flaw_of = add_regions(flaws, FLAW_TRAP, graph, standing->tiers);
    for (uint32_t i = 0; i < graph->nodes.count; i++)
        if (standing->tiers[i])
            flaw_add_place(&flaws->items[flaw_of[i]], graph, i);
    find_brinks(graph, standing, flaw_of, flaws);
    FOR_EACH_FROM (flaw, each, flaws, first) {
        each->tier = standing->tiers[each->places.items[0]];
        flaw_centre(each);
    }
    free(flaw_of);
}

void flaws_find_misses(const survey *from, const regions *standing, flaw_list *flaws)
{
    const place_graph *graph = &from->graph;
    uint8_t *is_unserved = allocate(graph->nodes.count, 1);
    for (size_t i = 0; i < graph->nodes.count; i++)
        is_unserved[i] = standing->of[i] >= REGION_UNASKED && standing->of[i] <= REGION_HOLE;
    size_t first = flaws->count;
    uint32_t *flaw_of = add_regions(flaws, FLAW_MISSED, graph, is_unserved);
    for (uint32_t i = 0; i < graph->nodes.count; i++)
        if (is_unserved[i] && standing->of[i] != REGION_UNASKED)
            flaw_add_place(&flaws->items[flaw_of[i]], graph, i);
    FOR_EACH_FROM (flaw, each, flaws, first) {
        find_frontier(each, graph, standing);
        if (each->kinds)
            flaw_centre(each);
    }
    flaws_sweep(flaws);
    free(flaw_of);
    free(is_unserved);
}

/* ---- Snags and leaks ------------------------------------------------------------------------- */

/* As add_regions, for groups of points. */
static uint32_t *add_groups(flaw_list *flaws, flaw_kind kind, scenario_points points, double reach)
{
    uint32_t *groups = allocate(points.count, sizeof *groups);
    size_t count = spots_group(points, reach, groups);
    for (size_t i = 0; i < points.count; i++)
        groups[i] += (uint32_t)flaws->count;
    while (count--)
        flaws_add(flaws, kind);
    return groups;
}

/* The shortest is tried first, and of those the one in the thick of the spot. */
static void put_plainest_first(flaw *self, const place_graph *graph)
{
    snag *all = self->snags.items;
    double least = INFINITY;
    for (size_t i = 0; i < self->snags.count; i++) {
        snag each = all[i];
        double score = nav_distance(place_at(graph, each.from).at, place_at(graph, each.to).at) +
                       nav_distance(each.trouble, self->spot.at) / 4;
        if (score < least) {
            least = score;
            all[i] = all[0];
            all[0] = each;
        }
    }
}

void flaws_find_snags(const survey *from, const regions *standing, flaw_list *flaws)
{
    const place_graph *graph = &from->graph;
    scenario_points troubles = {0};
    LIST(snag) snags = {0};
    for (size_t i = 0; i < from->snags.count; i++) {
        if (standing->of[from->snags.items[i].from] == REGION_UNREACHED)
            continue;
        *LIST_ADD(&snags) = from->snags.items[i];
        *LIST_ADD(&troubles) = from->snags.items[i].trouble;
    }
    size_t first = flaws->count;
    uint32_t *flaw_of = add_groups(flaws, FLAW_SNAG, troubles, spots_reach(&from->auditor.nimble));
    for (size_t i = 0; i < snags.count; i++) {
        flaw *group = &flaws->items[flaw_of[i]];
        *LIST_ADD(&group->snags) = snags.items[i];
        if (group->places.count > 0 &&
            group->places.items[group->places.count - 1] == snags.items[i].from)
            continue;
        *LIST_ADD(&group->places) = snags.items[i].from;
        *LIST_ADD(&group->spot.places) = snags.items[i].trouble;
    }
    FOR_EACH_FROM (flaw, each, flaws, first) {
        flaw_centre(each);
        put_plainest_first(each, graph);
    }
    free(flaw_of);
    free(snags.items);
    free(troubles.items);
}

void flaws_find_leaks(const survey *from, const regions *standing, flaw_list *flaws)
{
    const place_graph *graph = &from->graph;
    flaw all = {0};
    for (uint32_t i = 0; i < graph->nodes.count; i++)
        if (graph->nodes.items[i].flags & PLACE_LEAKS && standing->of[i] != REGION_UNREACHED)
            flaw_add_place(&all, graph, i);
    size_t first = flaws->count;
    uint32_t *flaw_of =
        add_groups(flaws, FLAW_LEAK, all.spot.places, spots_reach(&from->auditor.nimble));
    for (size_t i = 0; i < all.places.count; i++)
        flaw_add_place(&flaws->items[flaw_of[i]], graph, all.places.items[i]);
    FOR_EACH_FROM (flaw, each, flaws, first) {
        flaw_centre(each);
        for (size_t i = 0; i < each->places.count; i++)
            if (nav_distance(each->spot.places.items[i], each->spot.at) == 0)
                each->from = each->to = place_at(graph, each->places.items[i]);
    }
    free(flaw_of);
    flaw_free(&all);
}

/* ---- One spot, one finding ------------------------------------------------------------------- */

/* A wide trap is a level of its own, with faults of its own. */
static bool can_take_in(const flaw *self, double spacing)
{
    return self->kind != FLAW_TRAP || (double)self->places.count * spacing * spacing < WIDE_AREA;
}

/* The earlier flaw that at least half of the places are at, or NO_PLACE. */
static uint32_t host_of(const flaw *guest, const vicinity *hosts)
{
    scenario_points points = guest->spot.places;
    uint32_t host = vicinity_find(hosts, guest->spot.at);
    size_t count = 0;
    for (size_t i = 0; i < points.count; i++)
        count += vicinity_find(hosts, points.items[i]) != NO_PLACE;
    return 2 * count >= points.count ? host : NO_PLACE;
}

void flaws_merge(flaw_list *flaws, const place_graph *graph, double reach)
{
    vicinity hosts = {.reach = reach};
    for (flaw_kind kind = FLAW_TRAP; kind < FLAW_LEAK; kind++) {
        FOR_EACH (flaw, each, flaws) {
            uint32_t host = each->kind == kind ? host_of(each, &hosts) : NO_PLACE;
            if (host != NO_PLACE) {
                flaws->items[host].kinds |= each->kinds;
                each->kinds = 0;
            }
        }
        for (uint32_t index = 0; index < flaws->count; index++) {
            const flaw *each = &flaws->items[index];
            if (each->kind != kind || !each->kinds || !can_take_in(each, graph->spacing))
                continue;
            for (size_t i = 0; i < each->spot.places.count; i++)
                vicinity_add(&hosts, each->spot.places.items[i], index);
            for (size_t i = 0; i < each->brink.count; i++)
                vicinity_add(&hosts, place_at(graph, each->brink.items[i]).at, index);
        }
    }
    vicinity_free(&hosts);
    flaws_sweep(flaws);
}
