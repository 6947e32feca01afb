/* The algorithm `areas` on surfaces, where it is the default.
 *
 * A straight walk to the end is tried first. Failing that, the way follows a chain of beacons in
 * stretches: a straight walk to the piece of a beacon some hops ahead, or where there is none a
 * detour, by a small A* over the points. If obstacles or threats make the detours much dearer than
 * the chain looked, plain A* starts afresh. */
#include "nav/graph/surfaces/graph.h"
#include "nav/search/areas/chain.h"
#include "nav/search/astar.h"
#include "nav/search/relax.h"

/* What a walk may cost, over the least that any route could, and over its part of the chain. */
#define WHOLE_WALK_EXCESS 1.05
#define WALK_EXCESS 1.02

/* What all the detours together may add: this share of the chain's cost, and the side of a tile. */
#define DETOUR_SHARE 0.1

enum {
    WALK_HOPS = 8,
    DETOUR_HOPS = 2,
    SHORT_TRIP = 3 * TILE_SIDE /* beacons are too coarse for it, and plain A* is quick enough */
};

typedef struct {
    nav_search *search;
    shared_bake *bake;
    enum { TRYING_WHOLE_WALK, FINDING_CHAIN, WALKING, FINDING_DETOUR } stage;
    beacon_chain chain;
    node_list way;   /* so far */
    uint32_t passed; /* the stop in whose piece that ends */
    nav_cost spare;  /* for detours */

    /* The stretch in hand. */
    uint32_t stop;
    uint32_t beacon; /* of that, or NO_INDEX for the end of the trip */
    nav_vec3 aim;
    nav_cost expected;
} beacon_search;

static bool serves(const nav_search *search)
{
    const nav_graph *graph = search->graph;
    return surface_graph_bake(graph) && graph->mover.model.diagonals == NAV_DIAGONALS_SWEPT &&
           search->def.max_cost == 0 && search_knows_ends(search) &&
           search->revision == graph->revision;
}

static inline nav_vec3 position_of(const beacon_search *self, node_id point)
{
    return self->bake->points.items[point].position;
}

static inline node_id way_end(const beacon_search *self)
{
    return self->way.items[self->way.count - 1];
}

static nav_cost cost_of_spacings(const beacon_search *self, int count)
{
    return cost_of_length(self->search, count * self->bake->spacing);
}

/* ---- Stretches ------------------------------------------------------------------------------- */

/* Of the ends in a beacon's piece, or with NO_INDEX of all. */
static nav_vec3 nearest_end(const beacon_search *self, uint32_t piece)
{
    const node_list *ends = &self->search->targets.serving;
    nav_vec3 from = position_of(self, way_end(self)), nearest = from;
    double least = INFINITY;
    for (uint32_t i = 0; i < ends->count; i++) {
        node_id end = ends->items[i];
        double cost = level_cost(&self->search->graph->mover, from, position_of(self, end));
        if (cost < least && (piece == NO_INDEX || self->chain.map->by_point[end] == piece)) {
            least = cost;
            nearest = position_of(self, end);
        }
    }
    return nearest;
}

static void aim_ahead(beacon_search *self, uint32_t hops)
{
    const beacon_chain *chain = &self->chain;
    const chain_stop *stops = chain->stops.items;
    const uint32_t last = chain->stops.count - 1;
    self->stop = self->passed + hops < last ? self->passed + hops : last;
    self->beacon = self->stop < last ? stops[self->stop].beacon : NO_INDEX;
    self->aim = self->stop < last ? chain->map->beacons[self->beacon].position
                                  : nearest_end(self, stops[last - 1].beacon);
    self->expected = chain_cost_to_beacon(chain, way_end(self)) + stops[self->stop].cost -
                     stops[self->passed].cost;
}

static inline bool ends_stretch(void *context, open_entry at)
{
    const beacon_search *self = context;
    if (self->beacon != NO_INDEX)
        return self->chain.map->by_point[at.item] == self->beacon;
    return box_holds(self->search->targets.ends, position_of(self, at.item)) &&
           astar_is_goal(self->search, at);
}

static nav_search_status pass_stop(beacon_search *self)
{
    self->passed = self->stop;
    self->stage = WALKING;
    return self->beacon == NO_INDEX ? NAV_SEARCH_FOUND : NAV_SEARCH_RUNNING;
}

/* ---- Straight walks -------------------------------------------------------------------------- */

/* Those of a walk over the samples: the straight kind, and the diagonal. */
typedef struct {
    int directions[2];
    int64_t counts[2];
} step_mix;

static step_mix steps_between(const shared_bake *bake, nav_vec3 from, nav_vec3 to)
{
    nav_vec3 way = vec_scale(vec_sub(to, from), 1 / bake->spacing);
    int32_t x = (int32_t)lesser(fabs(way.x) + 0.5, INT16_MAX);
    int32_t z = (int32_t)lesser(fabs(way.z) + 0.5, INT16_MAX);
    int by_x = way.x > 0 ? BAKE_EAST : BAKE_WEST, by_z = way.z > 0 ? BAKE_SOUTH : BAKE_NORTH;
    int diagonal = way.x > 0 ? (way.z > 0 ? BAKE_SOUTH_EAST : BAKE_NORTH_EAST)
                             : (way.z > 0 ? BAKE_SOUTH_WEST : BAKE_NORTH_WEST);
    return (step_mix){{x > z ? by_x : by_z, diagonal}, {x > z ? x - z : z - x, lesser_int(x, z)}};
}

static bool meets_overlay(nav_search *search, const node_id *points, uint32_t step_count)
{
    nav_graph *graph = search->graph;
    for (uint32_t i = 0; !search->costs.is_empty && i < step_count; i++) {
        leg step = {graph_stance(graph, points[i]),
                    {graph_stance(graph, points[i + 1]), .kind = NAV_MOVE_WALK}};
        if (graph->links.usable.count) /* one may take the place of a connection */
            graph_edge_between(graph, points[i], points[i + 1], &step.move);
        if (overlay_leg_toll(&search->costs, &step) != 0)
            return true;
    }
    return false;
}

/* Makes the stretch, if it can on one kind of ground and within `excess` times the expected cost.
 * The two kinds of step take turns as in Bresenham's line, but each stands in where the other has
 * no connection. */
static bool walk_straight(beacon_search *self, double excess)
{
    nav_search *search = self->search;
    const shared_bake *bake = self->bake;
    const nav_bake_point *points = bake->points.items;
    node_id at = way_end(self);
    const step_mix mix = steps_between(bake, points[at].position, self->aim);
    int64_t left[2] = {mix.counts[0], mix.counts[1]};
    size_t longest = self->way.count + (size_t)(left[0] + left[1]);
    if (!graph_allocated(search->graph, ARRAY_RESERVE(&search->allocator, &self->way, longest)))
        return false;

    node_id *walked = &self->way.items[self->way.count - 1];
    uint32_t count = 0;
    double length_left = excess * (double)self->expected / (double)cost_of_length(search, 1);
    while (!ends_stretch(self, (open_entry){.item = at})) {
        int kind = (2 * left[1] - 1) * mix.counts[0] > (2 * left[0] - 1) * mix.counts[1];
        if (!left[kind] || points[at].neighbours[mix.directions[kind]] == NAV_NO_POINT)
            kind = !kind;
        node_id next = points[at].neighbours[mix.directions[kind]];
        if (left[kind]-- == 0 || next == NAV_NO_POINT)
            return false;
        length_left -=
            length_by_steps(points[at].position, points[next].position) * ground_rate(bake, at);
        if (length_left < 0 || ground_rate(bake, next) != ground_rate(bake, at))
            return false;
        walked[++count] = at = next;
    }
    if (meets_overlay(search, walked, count))
        return false;
    self->way.count += count;
    return true;
}

/* ---- Detours --------------------------------------------------------------------------------- */

static bool offer_point(void *context, node_id point, node_id parent, nav_cost cost)
{
    const beacon_search *self = context;
    nav_search *search = self->search;
    nav_cost left = estimate_between(&search->graph->mover, position_of(self, point), self->aim);
    return frontier_offer(&search->open, &search->allocator, point, parent, cost, cost + left);
}

static bool begin_detour(beacon_search *self)
{
    aim_ahead(self, DETOUR_HOPS);
    self->stage = FINDING_DETOUR;
    frontier_clear(&self->search->open);
    return offer_point(self, way_end(self), NO_NODE, 0);
}

static bool expand_point(void *context, open_entry entry)
{
    nav_search *search = ((beacon_search *)context)->search;
    relaxer with = {NULL, offer_point, context, .known = &search->open.records};
    nav_cost so_far = records_close(&search->open.records, entry.item)->cost;
    return relax_edges(with, &search->costs, entry.item, so_far) &&
           search_count_expansion(search, entry.item);
}

static nav_search_status find_detour(beacon_search *self, uint64_t until)
{
    nav_search *search = self->search;
    const node_records *records = &search->open.records;
    best_first loop = {FRONTIER_LIST(&search->open), NULL, ends_stretch, expand_point, self};
    nav_search_status status =
        best_first_run(loop, self->expected + self->spare, &search->expanded, until);
    if (status == NAV_SEARCH_UNREACHABLE)
        return search_fall_back(search);
    open_entry end;
    if (status != NAV_SEARCH_FOUND || !frontier_peek(&search->open, &end))
        return status;
    nav_cost excess = records_cost(records, end.item) - self->expected;
    self->spare -= excess > 0 ? excess : 0;
    self->way.count--;
    bool room = records_trace(records, &search->allocator, end.item, GRAPH_FORWARD, &self->way);
    return room ? pass_stop(self) : NAV_SEARCH_OUT_OF_MEMORY;
}

/* ---- The method ------------------------------------------------------------------------------ */

static nav_search_status try_whole_walk(beacon_search *self)
{
    nav_search *search = self->search;
    if (!search_count_expansion(search, search->start))
        return NAV_SEARCH_OUT_OF_MEMORY;
    self->beacon = NO_INDEX;
    self->aim = nearest_end(self, NO_INDEX);
    self->expected =
        estimate_between(&search->graph->mover, position_of(self, search->start), self->aim);
    if (walk_straight(self, WHOLE_WALK_EXCESS))
        return NAV_SEARCH_FOUND;
    self->stage = FINDING_CHAIN;
    return running_if(chain_begin(&self->chain, search, self->bake));
}

static nav_search_status find_chain(beacon_search *self, uint64_t until)
{
    nav_search_status status = chain_advance(&self->chain, until);
    if (status != NAV_SEARCH_FOUND)
        return status;
    nav_cost whole = self->chain.stops.items[self->chain.stops.count - 1].cost;
    if (chain_length(&self->chain) < SHORT_TRIP * self->bake->spacing)
        return search_fall_back(self->search);
    self->spare = (nav_cost)(DETOUR_SHARE * (double)whole) + cost_of_spacings(self, TILE_SIDE);
    self->passed = 0;
    self->stage = WALKING;
    return NAV_SEARCH_RUNNING;
}

static nav_search_status walk_on(beacon_search *self)
{
    if (!search_count_expansion(self->search, way_end(self)))
        return NAV_SEARCH_OUT_OF_MEMORY;
    for (uint32_t hops = WALK_HOPS; hops > 0; hops = self->stop - self->passed - 1) {
        aim_ahead(self, hops);
        if (walk_straight(self, WALK_EXCESS))
            return pass_stop(self);
    }
    return running_if(begin_detour(self));
}

static nav_search_status advance(nav_search *search, uint64_t until)
{
    beacon_search *self = search->state;
    if (search->expanded >= until)
        return NAV_SEARCH_RUNNING;
    return self->stage == TRYING_WHOLE_WALK ? try_whole_walk(self)
           : self->stage == FINDING_CHAIN   ? find_chain(self, until)
           : self->stage == WALKING         ? walk_on(self)
                                            : find_detour(self, until);
}

static bool may_arrive(const nav_search *search)
{
    const node_list *ends = &search->targets.serving;
    bool may = search->graph->links.usable.count > 0;
    for (uint32_t i = 0; !may && i < ends->count; i++)
        may = graph_may_connect(search->graph, search->start, ends->items[i]);
    return may;
}

static nav_search_status begin(nav_search *search)
{
    beacon_search *self = search->state;
    self->search = search;
    self->bake = surface_graph_bake(search->graph);
    self->stage = TRYING_WHOLE_WALK;
    if (!may_arrive(search))
        return search->def.partial ? search_fall_back(search) : NAV_SEARCH_UNREACHABLE;
    return running_if(ARRAY_ASSIGN(&search->allocator, &self->way, &search->start, 1));
}

static bool trace(nav_search *search)
{
    const beacon_search *self = search->state;
    return ARRAY_ASSIGN(&search->allocator, &search->nodes, self->way.items, self->way.count);
}

const search_method beacon_method = {.algorithms = ALGORITHM_BIT(AREAS),
                                     .serves = serves,
                                     .state_size = sizeof(beacon_search),
                                     .begin = begin,
                                     .advance = advance,
                                     .trace = trace};
