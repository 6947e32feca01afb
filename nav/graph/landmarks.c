#include "nav/base/heap.h"
#include "nav/graph/graph.h"

enum { SEED_TRIALS = 8 };

typedef struct {
    uint32_t ends[2]; /* by graph_direction: the place that it leaves, going that way */
    uint32_t next[2]; /* the next road that leaves the same place, or NO_INDEX */
    int32_t cost;
} road;

typedef struct {
    node_id node;
    uint32_t first_road[2];
    int32_t costs[2];   /* of the latest spread, by graph_direction */
    int32_t remoteness; /* the least round trip to a landmark; -1 if there is none */
} place;

/* A copy of all that the starts lead to, which can be walked either way. Places are numbered as
 * they are found, so that nothing depends on what the graph had built before. */
typedef struct {
    nav_graph *graph;
    ARRAY(place) places;
    index_table by_node;
    ARRAY(road) roads;
    min_heap queue;
    node_id node_limit;
} survey;

void landmarks_drop(landmark_set *landmarks, const nav_allocator *allocator)
{
    memory_free(allocator, landmarks->bearings.items);
    *landmarks = (landmark_set){.edition = landmarks->edition + 1};
}

/* NO_INDEX when memory runs out. */
static uint32_t place_of(survey *self, node_id node)
{
    const nav_allocator *allocator = &self->graph->allocator;
    uint32_t index = table_find(&self->by_node, node);
    if (index != NO_INDEX)
        return index;
    index = self->places.count;
    self->node_limit = node < self->node_limit ? self->node_limit : node + 1;
    place found = {node, .first_road = {NO_INDEX, NO_INDEX}};
    return ARRAY_PUSH(allocator, &self->places, found) &&
                   table_insert(allocator, &self->by_node, node, index)
               ? index
               : NO_INDEX;
}

static bool add_road(survey *self, uint32_t from, graph_edge edge)
{
    uint32_t to = place_of(self, edge.to);
    if (to == NO_INDEX)
        return false;
    road made = {{from, to}, .cost = edge.cost < BEARING_FAR ? (int32_t)edge.cost : BEARING_FAR};
    for (graph_direction way = GRAPH_FORWARD; way <= GRAPH_BACKWARD; way++) {
        uint32_t *first = &self->places.items[made.ends[way]].first_road[way];
        made.next[way] = *first;
        *first = self->roads.count;
    }
    return ARRAY_PUSH(&self->graph->allocator, &self->roads, made);
}

static bool explore(survey *self, const nav_vec3 *starts, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        nav_move entry;
        node_id node = graph_enter(self->graph, starts[i], NULL, NULL, &entry);
        if (node != NO_NODE && place_of(self, node) == NO_INDEX)
            return false;
    }
    for (uint32_t at = 0; at < self->places.count; at++) {
        edge_list edges = graph_edges(self->graph, self->places.items[at].node);
        for (uint32_t i = 0; i < edges.count; i++) {
            if (!add_road(self, at, edges.items[i]))
                return false;
        }
    }
    return !self->graph->who.out_of_memory;
}

static bool spread(survey *self, uint32_t origin, graph_direction way)
{
    place *places = self->places.items;
    for (uint32_t i = 0; i < self->places.count; i++)
        places[i].costs[way] = i == origin ? 0 : BEARING_FAR;
    bool room = heap_push(&self->graph->allocator, &self->queue, (heap_entry){0, origin});
    while (room && self->queue.count) {
        heap_entry least = heap_pop(&self->queue);
        if (least.key > places[least.item].costs[way])
            continue;
        for (uint32_t i = places[least.item].first_road[way]; room && i != NO_INDEX;
             i = self->roads.items[i].next[way]) {
            uint32_t to = self->roads.items[i].ends[!way];
            int32_t cost = (int32_t)least.key + self->roads.items[i].cost;
            if (cost < places[to].costs[way]) {
                places[to].costs[way] = cost;
                room = heap_push(&self->graph->allocator, &self->queue, (heap_entry){cost, to});
            }
        }
    }
    return room;
}

static bool spread_both_ways(survey *self, uint32_t origin)
{
    return spread(self, origin, GRAPH_FORWARD) && spread(self, origin, GRAPH_BACKWARD);
}

static int32_t round_trip(const place *at)
{
    int32_t out = at->costs[GRAPH_FORWARD], back = at->costs[GRAPH_BACKWARD];
    return out < BEARING_FAR && back < BEARING_FAR ? out + back : -1;
}

/* A landmark in a pit or on a roof says little, so all lie where they can reach one another. This
 * looks for the largest such part, and measures remoteness from some place in it. */
static bool seed(survey *self)
{
    uint32_t count = self->places.count, most = 0;
    for (uint64_t trial = 0; trial < SEED_TRIALS && most <= count / 2; trial++) {
        if (!spread_both_ways(self, (uint32_t)(trial * count / SEED_TRIALS)))
            return false;
        uint32_t joined = 0;
        for (uint32_t i = 0; i < count; i++)
            joined += round_trip(&self->places.items[i]) >= 0;
        for (uint32_t i = 0; joined > most && i < count; i++)
            self->places.items[i].remoteness = round_trip(&self->places.items[i]);
        most = joined > most ? joined : most;
    }
    return true;
}

static uint32_t remotest(const survey *self)
{
    uint32_t best = 0;
    for (uint32_t i = 1; i < self->places.count; i++)
        best = self->places.items[i].remoteness > self->places.items[best].remoteness ? i : best;
    return best;
}

static bool take_bearings(survey *self, landmark_set *landmarks)
{
    if (!ARRAY_RESERVE(&self->graph->allocator, &landmarks->bearings, self->node_limit))
        return false;
    while (landmarks->bearings.count < self->node_limit)
        landmarks->bearings.items[landmarks->bearings.count++].parts[0] = BEARING_UNKNOWN;
    for (size_t part = 0; part < BEARING_PARTS; part += 2) {
        if (!spread_both_ways(self, remotest(self)))
            return false;
        for (place *at = self->places.items; at < self->places.items + self->places.count; at++) {
            landmarks->bearings.items[at->node].parts[part] = at->costs[GRAPH_FORWARD];
            landmarks->bearings.items[at->node].parts[part + 1] = -at->costs[GRAPH_BACKWARD];
            at->remoteness = lesser_int(at->remoteness, round_trip(at));
        }
    }
    return true;
}

nav_error nav_graph_place_landmarks(nav_graph *graph, const nav_vec3 *starts, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!vec_in_world(starts[i]))
            return NAV_ERROR_ARGUMENT;
    }
    if (graph->pathfinder)
        return NAV_ERROR_ARGUMENT;
    const nav_allocator *allocator = &graph->allocator;
    graph_refresh(graph);
    landmarks_drop(&graph->landmarks, allocator);
    survey self = {.graph = graph};
    bool placed = explore(&self, starts, count) &&
                  (!self.places.count || (seed(&self) && take_bearings(&self, &graph->landmarks)));
    if (!placed)
        landmarks_drop(&graph->landmarks, allocator);
    memory_free(allocator, self.places.items);
    memory_free(allocator, self.by_node.slots);
    memory_free(allocator, self.roads.items);
    memory_free(allocator, self.queue.items);
    return placed ? NAV_OK : NAV_ERROR_MEMORY;
}
