/* Placing landmarks. Three times as many as are wanted are tried, and those are kept that together
 * give the highest bounds between some sample stances. */
#include "nav/base/radix_heap.h"
#include "nav/graph/graph.h"

enum {
    FAR = (1 << 30) - 1, /* stands for any greater cost too: some 16,000 ticks */
    UNCOVERED = INT32_MIN,
    TAKEN = -1,
    SEED_TRIALS = 8,
    CANDIDATES = 3 * LANDMARK_COUNT, /* in pairs: from a vertex, and to it */
    SAMPLE_LIMIT = 64,
    FEWEST_SAMPLES = SAMPLE_LIMIT / 2
};

typedef struct {
    uint32_t to;
    int32_t cost;
} arc;

/* The graph's edges, going one way. */
typedef struct {
    ARRAY(arc) arcs;
    ARRAY(uint32_t) first_arcs; /* by vertex, and one more for the end */
    int32_t *costs;             /* by vertex: those of the latest flood */
} adjacency;

/* It works on a copy of all that the starts lead to. The copy's vertices are numbered as they are
 * found, so that nothing depends on what the graph had built before. */
typedef struct {
    nav_allocator allocator; /* it is a pool */
    nav_graph *graph;
    node_list nodes;      /* by vertex */
    uint32_t start_count; /* those come first */
    index_table by_node;
    node_id node_limit;
    adjacency ways[2];   /* by graph_direction */
    int32_t *remoteness; /* by vertex: the least round trip to a candidate, or -1 for none */
    radix_heap open;
    const adjacency *flooding; /* one of `ways` */

    uint32_t origins[CANDIDATES / 2], sample_count;
    int32_t sampled[CANDIDATES][SAMPLE_LIMIT]; /* each candidate's potential at each sample */
    int64_t
        gains[CANDIDATES]; /* as last measured, since when they can only have fallen; or TAKEN */
    int32_t bounds[SAMPLE_LIMIT][SAMPLE_LIMIT]; /* by those taken, from one sample to another */
} placer;

void landmarks_drop(landmark_set *landmarks, const nav_allocator *allocator)
{
    memory_free(allocator, landmarks->memory);
    *landmarks = (landmark_set){.version = landmarks->version + 1};
}

/* A node that is covered leads only to others that are. */
static bool covers(const landmark_set *landmarks, node_id node)
{
    return node < landmarks->count && landmarks->potentials[node].by[0] != UNCOVERED;
}

void landmarks_set_goal(const landmark_set *landmarks, node_id start, const node_id *ends,
                        uint32_t end_count, landmark_goal *goal)
{
    goal->is_set = false;
    goal->version = landmarks->version;
    for (uint32_t end = 0; covers(landmarks, start) && end < end_count; end++) {
        if (!covers(landmarks, ends[end]))
            continue;
        const landmark_potentials *own = &landmarks->potentials[ends[end]];
        if (!goal->is_set)
            goal->least = *own;
        goal->is_set = true;
        for (int i = 0; i < LANDMARK_COUNT; i++)
            goal->least.by[i] = lesser_int(goal->least.by[i], own->by[i]);
    }
}

/* ---- The copy, and Dijkstra over it ---- */

/* NO_INDEX when memory runs out. */
static uint32_t vertex_of(placer *self, node_id node)
{
    uint32_t vertex = table_find(&self->by_node, node);
    if (vertex != NO_INDEX)
        return vertex;
    vertex = self->nodes.count;
    self->node_limit = node < self->node_limit ? self->node_limit : node + 1;
    bool room = ARRAY_PUSH(&self->allocator, &self->nodes, node) &&
                table_insert(&self->allocator, &self->by_node, node, vertex);
    return room ? vertex : NO_INDEX;
}

static bool copy_graph(placer *self, const nav_vec3 *starts, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        nav_move entry;
        node_id node = graph_enter(self->graph, starts[i], NULL, NULL, &entry);
        if (node != NO_NODE && vertex_of(self, node) == NO_INDEX)
            return false;
    }
    self->start_count = self->nodes.count;
    adjacency *ahead = &self->ways[GRAPH_FORWARD];
    bool room = ARRAY_PUSH(&self->allocator, &ahead->first_arcs, 0);
    for (uint32_t at = 0; room && at < self->nodes.count; at++) {
        edge_list edges = graph_edges(self->graph, self->nodes.items[at]);
        for (const graph_edge *edge = edges.items; room && edges.count--; edge++) {
            arc copy = {vertex_of(self, edge->to), edge->cost < FAR ? (int32_t)edge->cost : FAR};
            room = copy.to != NO_INDEX && ARRAY_PUSH(&self->allocator, &ahead->arcs, copy);
        }
        room = room && ARRAY_PUSH(&self->allocator, &ahead->first_arcs, ahead->arcs.count);
    }
    return room && !self->graph->mover.out_of_memory;
}

static bool reverse_arcs(placer *self)
{
    const adjacency *ahead = &self->ways[GRAPH_FORWARD];
    adjacency *back = &self->ways[GRAPH_BACKWARD];
    const uint32_t count = self->nodes.count;
    if (!ARRAY_RESERVE(&self->allocator, &back->arcs, ahead->arcs.count) ||
        !ARRAY_RESERVE(&self->allocator, &back->first_arcs, count + 1))
        return false;

    /* Each is first the end of its vertex's arcs, which are then filled in from there. */
    uint32_t *first = memset(back->first_arcs.items, 0, (count + 1) * sizeof *first);
    for (uint32_t i = 0; i < ahead->arcs.count; i++)
        first[ahead->arcs.items[i].to]++;
    for (uint32_t at = 0; at < count; at++)
        first[at + 1] += first[at];
    for (uint32_t at = 0, i = 0; at < count; at++) {
        for (; i < ahead->first_arcs.items[at + 1]; i++) {
            arc forward = ahead->arcs.items[i];
            back->arcs.items[--first[forward.to]] = (arc){at, forward.cost};
        }
    }
    return true;
}

static bool expand(void *context, open_entry from)
{
    placer *self = context;
    const adjacency *way = self->flooding;
    if (from.priority > way->costs[from.item])
        return true;
    const uint32_t *first = &way->first_arcs.items[from.item];
    for (uint32_t i = first[0]; i < first[1]; i++) {
        arc next = way->arcs.items[i];
        int32_t cost = (int32_t)from.priority + next.cost;
        if (cost >= way->costs[next.to])
            continue;
        way->costs[next.to] = cost;
        if (!radix_push(&self->allocator, &self->open, cost, next.to))
            return false;
    }
    return true;
}

static bool flood(placer *self, uint32_t origin, graph_direction way)
{
    self->flooding = &self->ways[way];
    for (uint32_t i = 0; i < self->nodes.count; i++)
        self->flooding->costs[i] = i == origin ? 0 : FAR;
    radix_clear(&self->open);
    return radix_push(&self->allocator, &self->open, 0, origin) &&
           best_first_flood((best_first){RADIX_LIST(&self->open), .expand = expand, self});
}

static bool flood_both_ways(placer *self, uint32_t origin)
{
    return flood(self, origin, GRAPH_FORWARD) && flood(self, origin, GRAPH_BACKWARD);
}

/* These two are of the latest floods. */
static int32_t round_trip(const placer *self, uint32_t at)
{
    int32_t out = self->ways[GRAPH_FORWARD].costs[at], back = self->ways[GRAPH_BACKWARD].costs[at];
    return out < FAR && back < FAR ? out + back : -1;
}

static int32_t potential(const placer *self, graph_direction way, uint32_t at)
{
    return way == GRAPH_FORWARD ? self->ways[way].costs[at] : -self->ways[way].costs[at];
}

/* ---- Choosing ---- */

/* A landmark in a pit or on a roof says little, so all lie where they can reach one another. This
 * looks for the largest such part, and measures remoteness from some vertex in it. */
static bool seed(placer *self)
{
    uint32_t count = self->nodes.count, most = 0;
    for (uint64_t trial = 0; trial < SEED_TRIALS && most <= count / 2; trial++) {
        if (!flood_both_ways(self, (uint32_t)(trial * count / SEED_TRIALS)))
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

/* Trips are taken to run among the starts, and if those are few, between other vertices too. */
static uint32_t pick_samples(const placer *self, uint32_t samples[SAMPLE_LIMIT])
{
    uint32_t count = self->start_count < SAMPLE_LIMIT ? self->start_count : SAMPLE_LIMIT;
    for (uint64_t i = 0; i < count; i++)
        samples[i] = (uint32_t)(i * self->start_count / count);
    uint64_t others = count < FEWEST_SAMPLES ? FEWEST_SAMPLES - count : 0;
    for (uint64_t i = 0; i < others; i++)
        samples[count++] = (uint32_t)((2 * i + 1) * self->nodes.count / (2 * others));
    return count;
}

/* Each pair's origin is as far as can be from those before. */
static bool find_candidates(placer *self)
{
    uint32_t samples[SAMPLE_LIMIT];
    self->sample_count = pick_samples(self, samples);
    for (uint32_t pair = 0; pair < CANDIDATES / 2; pair++) {
        uint32_t remotest = 0;
        for (uint32_t at = 1; at < self->nodes.count; at++)
            remotest = self->remoteness[at] > self->remoteness[remotest] ? at : remotest;
        self->origins[pair] = remotest;
        if (!flood_both_ways(self, remotest))
            return false;
        for (uint32_t i = 0; i < self->sample_count; i++) {
            for (graph_direction way = GRAPH_FORWARD; way <= GRAPH_BACKWARD; way++)
                self->sampled[2 * pair + way][i] = potential(self, way, samples[i]);
        }
        for (uint32_t at = 0; at < self->nodes.count; at++)
            self->remoteness[at] = lesser_int(self->remoteness[at], round_trip(self, at));
    }
    return true;
}

/* By how much a candidate would raise the bounds between the samples; and if `take`, it does. */
static ALWAYS_INLINE int64_t raise_bounds(placer *self, uint32_t candidate, bool take)
{
    int64_t gain = 0;
    for (uint32_t from = 0; from < self->sample_count; from++) {
        for (uint32_t to = 0; to < self->sample_count; to++) {
            /* A pair with no route counts for nothing, or it would outweigh all the others. */
            int32_t bound = self->sampled[candidate][to] - self->sampled[candidate][from];
            int32_t rise = greater_int((bound < FAR / 2 ? bound : 0) - self->bounds[from][to], 0);
            if (take)
                self->bounds[from][to] += rise;
            gain += rise;
        }
    }
    return gain;
}

static uint32_t take_best_candidate(placer *self)
{
    uint32_t best = 0;
    int64_t most = TAKEN;
    for (uint32_t i = 0; i < CANDIDATES; i++) {
        if (self->gains[i] > most)
            self->gains[i] = raise_bounds(self, i, false);
        best = self->gains[i] > most ? i : best;
        most = self->gains[i] > most ? self->gains[i] : most;
    }
    self->gains[best] = TAKEN;
    raise_bounds(self, best, true);
    return best;
}

static bool fill_in_potentials(placer *self, landmark_set *landmarks)
{
    /* Aligned, so that a node's take two lines of the processor's cache, and not three. */
    const size_t size = sizeof(landmark_potentials);
    landmarks->memory = memory_zeroed(&self->graph->allocator, (self->node_limit + 1) * size);
    if (!landmarks->memory)
        return false;
    size_t padding = size - (uintptr_t)landmarks->memory % size;
    landmarks->potentials = (void *)((char *)landmarks->memory + padding);
    while (landmarks->count < self->node_limit)
        landmarks->potentials[landmarks->count++].by[0] = UNCOVERED;

    for (uint32_t i = 0; i < CANDIDATES; i++)
        self->gains[i] = INT64_MAX;
    for (size_t i = 0; i < LANDMARK_COUNT; i++) {
        uint32_t chosen = take_best_candidate(self);
        graph_direction way = chosen % 2 ? GRAPH_BACKWARD : GRAPH_FORWARD;
        if (!flood(self, self->origins[chosen / 2], way))
            return false;
        for (uint32_t at = 0; at < self->nodes.count; at++)
            landmarks->potentials[self->nodes.items[at]].by[i] = potential(self, way, at);
    }
    return true;
}

static bool place(placer *self)
{
    const size_t count = self->nodes.count;
    self->remoteness = memory_zeroed(&self->allocator, 3 * count * sizeof(int32_t));
    if (!self->remoteness)
        return false;
    self->ways[GRAPH_FORWARD].costs = self->remoteness + count;
    self->ways[GRAPH_BACKWARD].costs = self->remoteness + 2 * count;
    return reverse_arcs(self) && seed(self) && find_candidates(self) &&
           fill_in_potentials(self, &self->graph->landmarks);
}

nav_error nav_graph_place_landmarks(nav_graph *graph, const nav_vec3 *starts, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!vec_in_world(starts[i]))
            return NAV_ERROR_ARGUMENT;
    }
    if (graph->pathfinder)
        return NAV_ERROR_ARGUMENT;
    graph_refresh(graph);
    landmarks_drop(&graph->landmarks, &graph->allocator);
    placer *self = pool_create(&graph->allocator, sizeof *self);
    if (self)
        self->graph = graph;
    bool placed = self && copy_graph(self, starts, count) && (!self->nodes.count || place(self));
    if (!placed)
        landmarks_drop(&graph->landmarks, &graph->allocator);
    pool_destroy(self);
    return placed ? NAV_OK : NAV_ERROR_MEMORY;
}
