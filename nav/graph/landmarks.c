#include "nav/base/heap.h"
#include "nav/graph/graph.h"
#include "nav/graph/landmark_choice.h"

enum { SEED_TRIALS = 8, FEWEST_SAMPLES = SAMPLE_LIMIT / 2 };

typedef struct {
    uint32_t to;
    int32_t cost;
} road;

/* The graph, going one way. */
typedef struct {
    ARRAY(road) roads;
    ARRAY(uint32_t) first_roads; /* for each place, and one more for the end */
    int32_t *costs;              /* of the latest spread */
} road_map;

/* A copy of all that the starts lead to, which can be walked either way. Places are numbered as
 * they are found, so that nothing depends on what the graph had built before. */
typedef struct {
    nav_graph *graph;
    node_list places;
    uint32_t start_count; /* those come first */
    index_table by_node;
    road_map maps[2];    /* by graph_direction */
    int32_t *remoteness; /* of each place: the least round trip to a landmark, or -1 for none */
    landmark_choice *choice;
    min_heap queue;
    node_id node_limit;
} survey;

void landmarks_drop(landmark_set *landmarks, const nav_allocator *allocator)
{
    memory_free(allocator, landmarks->memory);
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
    return ARRAY_PUSH(allocator, &self->places, node) &&
                   table_insert(allocator, &self->by_node, node, index)
               ? index
               : NO_INDEX;
}

static bool add_roads(survey *self, node_id from)
{
    const nav_allocator *allocator = &self->graph->allocator;
    road_map *map = &self->maps[GRAPH_FORWARD];
    edge_list edges = graph_edges(self->graph, from);
    for (const graph_edge *edge = edges.items; edges.count--; edge++) {
        road made = {place_of(self, edge->to),
                     edge->cost < BEARING_FAR ? (int32_t)edge->cost : BEARING_FAR};
        if (made.to == NO_INDEX || !ARRAY_PUSH(allocator, &map->roads, made))
            return false;
    }
    return ARRAY_PUSH(allocator, &map->first_roads, map->roads.count);
}

static bool explore(survey *self, const nav_vec3 *starts, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        nav_move entry;
        node_id node = graph_enter(self->graph, starts[i], NULL, NULL, &entry);
        if (node != NO_NODE && place_of(self, node) == NO_INDEX)
            return false;
    }
    self->start_count = self->places.count;
    bool room = ARRAY_PUSH(&self->graph->allocator, &self->maps[GRAPH_FORWARD].first_roads, 0);
    for (uint32_t at = 0; room && at < self->places.count; at++)
        room = add_roads(self, self->places.items[at]);
    return room && !self->graph->who.out_of_memory;
}

static bool reverse_roads(survey *self)
{
    const nav_allocator *allocator = &self->graph->allocator;
    const road_map *ahead = &self->maps[GRAPH_FORWARD];
    road_map *back = &self->maps[GRAPH_BACKWARD];
    const uint32_t count = self->places.count;
    if (!ARRAY_RESERVE(allocator, &back->roads, ahead->roads.count) ||
        !ARRAY_RESERVE(allocator, &back->first_roads, count + 1))
        return false;

    /* Each is first the end of its place's roads, which are then filled in from there. */
    uint32_t *first = memset(back->first_roads.items, 0, (count + 1) * sizeof *first);
    for (uint32_t i = 0; i < ahead->roads.count; i++)
        first[ahead->roads.items[i].to]++;
    for (uint32_t at = 0; at < count; at++)
        first[at + 1] += first[at];
    for (uint32_t at = 0, i = 0; at < count; at++) {
        for (; i < ahead->first_roads.items[at + 1]; i++) {
            road forward = ahead->roads.items[i];
            back->roads.items[--first[forward.to]] = (road){at, forward.cost};
        }
    }
    return true;
}

static bool spread(survey *self, uint32_t origin, graph_direction way)
{
    const road_map *map = &self->maps[way];
    for (uint32_t i = 0; i < self->places.count; i++)
        map->costs[i] = i == origin ? 0 : BEARING_FAR;
    bool room = heap_push(&self->graph->allocator, &self->queue, (heap_entry){0, origin});
    while (room && self->queue.count) {
        heap_entry least = heap_pop(&self->queue);
        if (least.key > map->costs[least.item])
            continue;
        const uint32_t *first = &map->first_roads.items[least.item];
        for (uint32_t i = first[0]; room && i < first[1]; i++) {
            road next = map->roads.items[i];
            int32_t cost = (int32_t)least.key + next.cost;
            if (cost < map->costs[next.to]) {
                map->costs[next.to] = cost;
                room =
                    heap_push(&self->graph->allocator, &self->queue, (heap_entry){cost, next.to});
            }
        }
    }
    return room;
}

static bool spread_both_ways(survey *self, uint32_t origin)
{
    return spread(self, origin, GRAPH_FORWARD) && spread(self, origin, GRAPH_BACKWARD);
}

static int32_t round_trip(const survey *self, uint32_t at)
{
    int32_t out = self->maps[GRAPH_FORWARD].costs[at], back = self->maps[GRAPH_BACKWARD].costs[at];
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
            joined += round_trip(self, i) >= 0;
        for (uint32_t i = 0; joined > most && i < count; i++)
            self->remoteness[i] = round_trip(self, i);
        most = joined > most ? joined : most;
    }
    return true;
}

static uint32_t remotest(const survey *self)
{
    uint32_t best = 0;
    for (uint32_t i = 1; i < self->places.count; i++)
        best = self->remoteness[i] > self->remoteness[best] ? i : best;
    return best;
}

/* Of the latest spread. */
static int32_t part_at(const survey *self, graph_direction way, uint32_t at)
{
    return way == GRAPH_FORWARD ? self->maps[way].costs[at] : -self->maps[way].costs[at];
}

/* Trips are taken to run among the starts, and if those are few, between other places too. */
static uint32_t pick_samples(const survey *self, uint32_t samples[SAMPLE_LIMIT])
{
    uint32_t count = self->start_count < SAMPLE_LIMIT ? self->start_count : SAMPLE_LIMIT;
    for (uint64_t i = 0; i < count; i++)
        samples[i] = (uint32_t)(i * self->start_count / count);
    for (uint64_t others = count < FEWEST_SAMPLES ? FEWEST_SAMPLES - count : 0, i = 0; i < others;
         i++)
        samples[count++] = (uint32_t)((2 * i + 1) * self->places.count / (2 * others));
    return count;
}

/* Each candidate is as far as can be from those before, and offers a part for either way. */
static bool find_candidates(survey *self, uint32_t candidates[CANDIDATE_PARTS / 2])
{
    uint32_t samples[SAMPLE_LIMIT];
    self->choice->sample_count = pick_samples(self, samples);
    for (uint32_t part = 0; part < CANDIDATE_PARTS; part += 2) {
        candidates[part / 2] = remotest(self);
        if (!spread_both_ways(self, candidates[part / 2]))
            return false;
        for (uint32_t i = 0; i < self->choice->sample_count; i++) {
            for (graph_direction way = GRAPH_FORWARD; way <= GRAPH_BACKWARD; way++)
                self->choice->parts[part + way][i] = part_at(self, way, samples[i]);
        }
        for (uint32_t at = 0; at < self->places.count; at++)
            self->remoteness[at] = lesser_int(self->remoteness[at], round_trip(self, at));
    }
    return true;
}

/* So that each bearing takes two lines of the processor's cache, and not three. */
static bool allocate_bearings(const survey *self, landmark_set *landmarks)
{
    const size_t size = sizeof(landmark_bearing);
    landmarks->memory = memory_zeroed(&self->graph->allocator, (self->node_limit + 1) * size);
    if (!landmarks->memory)
        return false;
    size_t padding = size - (uintptr_t)landmarks->memory % size;
    landmarks->bearings = (void *)((char *)landmarks->memory + padding);
    while (landmarks->count < self->node_limit)
        landmarks->bearings[landmarks->count++].parts[0] = BEARING_UNKNOWN;
    return true;
}

static bool take_bearings(survey *self, landmark_set *landmarks)
{
    uint32_t candidates[CANDIDATE_PARTS / 2];
    if (!find_candidates(self, candidates) || !allocate_bearings(self, landmarks))
        return false;
    for (size_t part = 0; part < BEARING_PARTS; part++) {
        uint32_t chosen = landmark_choose(self->choice);
        graph_direction way = chosen % 2 ? GRAPH_BACKWARD : GRAPH_FORWARD;
        if (!spread(self, candidates[chosen / 2], way))
            return false;
        for (uint32_t at = 0; at < self->places.count; at++)
            landmarks->bearings[self->places.items[at]].parts[part] = part_at(self, way, at);
    }
    return true;
}

static bool measure(survey *self)
{
    const size_t count = self->places.count;
    self->remoteness = memory_zeroed(&self->graph->allocator, 3 * count * sizeof(int32_t));
    self->choice = memory_zeroed(&self->graph->allocator, sizeof *self->choice);
    if (!self->remoteness || !self->choice)
        return false;
    self->maps[GRAPH_FORWARD].costs = self->remoteness + count;
    self->maps[GRAPH_BACKWARD].costs = self->remoteness + 2 * count;
    return reverse_roads(self) && seed(self) && take_bearings(self, &self->graph->landmarks);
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
    bool placed = explore(&self, starts, count) && (!self.places.count || measure(&self));
    if (!placed)
        landmarks_drop(&graph->landmarks, allocator);
    memory_free(allocator, self.places.items);
    memory_free(allocator, self.by_node.slots);
    for (size_t way = 0; way < COUNT_OF(self.maps); way++) {
        memory_free(allocator, self.maps[way].roads.items);
        memory_free(allocator, self.maps[way].first_roads.items);
    }
    memory_free(allocator, self.remoteness);
    memory_free(allocator, self.choice);
    memory_free(allocator, self.queue.items);
    return placed ? NAV_OK : NAV_ERROR_MEMORY;
}
