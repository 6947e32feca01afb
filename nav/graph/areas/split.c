/* A watershed. Cells are taken from the highest down, and each joins the hill that it lies under.
 * Where two hills first touch is the pass between them: a high one makes them one area, and a low
 * one is a chokepoint. */
#include "nav/graph/areas/split.h"

#define NARROW_SHARE 0.7 /* of the lower hill's height: a pass above this narrows too little */

enum {
    LEAST_NARROWING = 4, /* in altitude: under a cell on each side is just a rough wall */
    /* A nook is smaller than both of these shares. */
    NOOKS_PER_MAP = 150,
    NOOKS_PER_USUAL_AREA = 6
};

typedef struct {
    uint32_t low, high; /* hills */
} pass;

typedef struct {
    nav_allocator allocator; /* it is a pool */
    const nav_graph *graph;
    const uint16_t *altitudes;
    uint32_t *hill_of; /* by cell */
    ARRAY(uint32_t) parents;
    ARRAY(uint32_t) sizes; /* by hill; of a root, that of the whole tree */
    ARRAY(uint16_t) peaks; /* hills are numbered from the highest, and a root is its tree's first */
    ARRAY(pass) passes;    /* the low ones, from the highest */
} watershed;

/* The cells that are above 0, from the highest, by a counting sort. */
static bool sort_cells(const watershed *shed, node_list *sorted)
{
    const nav_allocator *allocator = &shed->allocator;
    uint32_t count = grid_cell_count(shed->graph);
    uint16_t highest = 0;
    for (node_id node = 0; node < count; node++)
        highest = shed->altitudes[node] > highest ? shed->altitudes[node] : highest;
    uint32_t *places = memory_zeroed(allocator, (highest + 1U) * sizeof *places);
    bool room = places && ARRAY_RESERVE(allocator, sorted, count);
    for (node_id node = 0; room && node < count; node++)
        places[shed->altitudes[node]]++;
    for (uint32_t altitude = highest; room && altitude > 0; altitude--) {
        uint32_t level = places[altitude];
        places[altitude] = sorted->count;
        sorted->count += level;
    }
    for (node_id node = 0; room && node < count; node++) {
        if (shed->altitudes[node])
            sorted->items[places[shed->altitudes[node]]++] = node;
    }
    return room;
}

static pass pass_between(watershed *shed, uint32_t a, uint32_t b)
{
    a = root_of(shed->parents.items, a);
    b = root_of(shed->parents.items, b);
    return a < b ? (pass){b, a} : (pass){a, b};
}

static void join(watershed *shed, pass between)
{
    NAV_ASSERT(between.high < between.low);
    shed->parents.items[between.low] = between.high;
    shed->sizes.items[between.high] += shed->sizes.items[between.low];
}

static bool touch(watershed *shed, uint32_t a, uint32_t b, uint16_t altitude)
{
    pass between = pass_between(shed, a, b);
    if (between.low == between.high)
        return true;
    uint16_t peak = shed->peaks.items[between.low];
    if (altitude <= NARROW_SHARE * peak && peak - altitude >= LEAST_NARROWING)
        return ARRAY_PUSH(&shed->allocator, &shed->passes, between);
    join(shed, between);
    return true;
}

/* The hill of the neighbour that it climbs to most steeply, or NAV_NO_AREA on a summit. */
static uint32_t hill_above(const watershed *shed, nav_cell cell, uint16_t altitude)
{
    uint32_t hill = NAV_NO_AREA;
    int32_t steepest = -1;
    cell_range around = grid_around(shed->graph, cell);
    FOR_CELLS (next, around) {
        node_id node = grid_node_of(shed->graph, next.x, next.z);
        bool diagonal = next.x != cell.x && next.z != cell.z;
        if (shed->hill_of[node] == NAV_NO_AREA ||
            (diagonal && !shed->altitudes[grid_node_of(shed->graph, next.x, cell.z)] &&
             !shed->altitudes[grid_node_of(shed->graph, cell.x, next.z)]))
            continue;
        int32_t slope = 2 * (shed->altitudes[node] - altitude) * (diagonal ? 5 : 7) + !diagonal;
        if (slope > steepest) {
            steepest = slope;
            hill = shed->hill_of[node];
        }
    }
    return hill;
}

static bool take_cell(watershed *shed, node_id node)
{
    static const nav_cell sides[] = {{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}};
    const nav_allocator *allocator = &shed->allocator;
    nav_cell cell = grid_cell_of(shed->graph, node);
    uint16_t altitude = shed->altitudes[node];
    uint32_t hill = hill_above(shed, cell, altitude);
    if (hill >= shed->sizes.count) {
        hill = shed->sizes.count;
        if (!ARRAY_PUSH(allocator, &shed->parents, hill) ||
            !ARRAY_PUSH(allocator, &shed->sizes, 0) ||
            !ARRAY_PUSH(allocator, &shed->peaks, altitude))
            return false;
    }
    shed->hill_of[node] = hill;
    shed->sizes.items[root_of(shed->parents.items, hill)]++;
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        node_id beside = grid_node_of(shed->graph, cell.x + sides[i].x, cell.z + sides[i].z);
        uint32_t other = beside == NO_NODE ? NAV_NO_AREA : shed->hill_of[beside];
        if (other != NAV_NO_AREA && other != hill && !touch(shed, hill, other, altitude))
            return false;
    }
    return true;
}

/* The usual area is the one that the average cell is in. */
static double nook_size(const watershed *shed, uint32_t open_cells)
{
    double usual = 0;
    for (uint32_t hill = 0; hill < shed->parents.count; hill++) {
        double size = shed->parents.items[hill] == hill ? shed->sizes.items[hill] : 0;
        usual += size * size / open_cells;
    }
    return lesser(usual / NOOKS_PER_USUAL_AREA, (double)open_cells / NOOKS_PER_MAP);
}

/* Each goes to the neighbour to which it opens widest. */
static void absorb_nooks(watershed *shed, uint32_t open_cells)
{
    const uint32_t *sizes = shed->sizes.items;
    double least = nook_size(shed, open_cells);
    for (uint32_t i = 0; i < shed->passes.count; i++) {
        pass between = pass_between(shed, shed->passes.items[i].low, shed->passes.items[i].high);
        if (between.low != between.high &&
            (sizes[between.low] < least || sizes[between.high] < least))
            join(shed, between);
    }
}

/* Turns each cell's hill into its area. The sizes have served, and make room for the numbers. */
static uint32_t number_areas(watershed *shed)
{
    uint32_t *numbers = shed->sizes.items;
    for (uint32_t hill = 0; hill < shed->sizes.count; hill++)
        numbers[hill] = NAV_NO_AREA;
    uint32_t area_count = 0;
    for (node_id node = 0; node < grid_cell_count(shed->graph); node++) {
        nav_cell cell = grid_cell_of(shed->graph, node);
        if (!grid_graph_fits(shed->graph, cell.x, cell.z)) {
            shed->hill_of[node] = NAV_NO_AREA;
            continue;
        }
        uint32_t *number = &numbers[root_of(shed->parents.items, shed->hill_of[node])];
        if (*number == NAV_NO_AREA)
            *number = area_count++;
        shed->hill_of[node] = *number;
    }
    return area_count;
}

bool areas_split(const nav_graph *graph, uint32_t *area_of, uint32_t *area_count)
{
    watershed *shed = pool_create(&graph->allocator, sizeof *shed);
    if (!shed)
        return false;
    *shed = (watershed){shed->allocator, graph, altitudes_measure(graph, &shed->allocator),
                        .hill_of = area_of};
    for (node_id node = 0; node < grid_cell_count(graph); node++)
        area_of[node] = NAV_NO_AREA;
    node_list sorted = {0};
    bool room = shed->altitudes && sort_cells(shed, &sorted);
    for (uint32_t i = 0; room && i < sorted.count; i++)
        room = take_cell(shed, sorted.items[i]);
    *area_count = 0;
    if (room && shed->sizes.count) {
        absorb_nooks(shed, sorted.count);
        *area_count = number_areas(shed);
    }
    pool_destroy(shed);
    return room;
}
