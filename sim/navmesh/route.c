#include "sim/navmesh/route.h"

#include "sim/navmesh/flat.h"

#include <stdlib.h>

/* There is one for each portal, and then one for the start and one for the goal. */
typedef struct {
    navmesh_spot spot; /* where the best way so far comes out */
    double cost, length;
    uint32_t parent;
    enum { UNSEEN, OPEN, CLOSED } state;
} node;

typedef struct {
    double estimate;
    uint32_t node;
} queue_entry;

typedef struct {
    const navmesh_graph *graph;
    navmesh_spot to;
    LIST(node) nodes; /* that it has met, so that a short search is quick on a large navmesh */
    uint32_t *slots;  /* by index: one more than its place among those, or 0 */
    uint32_t start, goal;
    double least_cost;      /* of any area */
    LIST(queue_entry) open; /* a binary heap, in which a node may also have older entries */
    index_list closed;
} search;

/* Good until the next call. */
static node *node_at(search *self, uint32_t index)
{
    if (!self->slots[index]) {
        (void)LIST_ADD(&self->nodes);
        self->slots[index] = (uint32_t)self->nodes.count;
    }
    return &self->nodes.items[self->slots[index] - 1];
}

/* ---- The open list --------------------------------------------------------------------------- */

static bool comes_first(queue_entry a, queue_entry b)
{
    return a.estimate != b.estimate ? a.estimate < b.estimate : a.node < b.node;
}

static void push(search *self, queue_entry entry)
{
    size_t hole = self->open.count;
    *LIST_ADD(&self->open) = entry;
    for (; hole > 0 && comes_first(entry, self->open.items[(hole - 1) / 2]); hole = (hole - 1) / 2)
        self->open.items[hole] = self->open.items[(hole - 1) / 2];
    self->open.items[hole] = entry;
}

static uint32_t pop(search *self)
{
    queue_entry *heap = self->open.items;
    queue_entry first = heap[0], last = heap[--self->open.count];
    size_t hole = 0;
    for (size_t child; (child = 2 * hole + 1) < self->open.count; hole = child) {
        child += child + 1 < self->open.count && comes_first(heap[child + 1], heap[child]);
        if (!comes_first(heap[child], last))
            break;
        heap[hole] = heap[child];
    }
    heap[hole] = last;
    return first.node;
}

/* ---- A* -------------------------------------------------------------------------------------- */

static double cost_of_polygon(const navmesh_graph *graph, uint32_t polygon)
{
    return graph->filter.area_costs[graph->mesh.polygons.items[polygon].area];
}

/* Goes on from `parent` across its polygon to `exit`, and from there to `spot`. */
static void relax(search *self, uint32_t parent, uint32_t index, nav_vec3 exit, navmesh_spot spot)
{
    const node from = *node_at(self, parent);
    double walk = nav_distance(from.spot.at, exit), link = nav_distance(exit, spot.at);
    double cost = from.cost + walk * cost_of_polygon(self->graph, from.spot.polygon) + link;
    node *next = node_at(self, index);
    if (next->state == CLOSED || (next->state == OPEN && cost >= next->cost))
        return;
    *next = (node){spot, cost, from.length + walk + link, parent, OPEN};
    push(self, (queue_entry){cost + self->least_cost * nav_distance(spot.at, self->to.at), index});
}

/* Where the shortest way from `from` to `to` that touches the portal does so. Its middle, which
 * Detour takes, makes long detours among thin triangles. */
static nav_vec3 crossing_of(const navmesh_portal *portal, nav_vec3 from, nav_vec3 to)
{
    double before = fabs(flat_side(portal->left, portal->right, from));
    double beyond = fabs(flat_side(portal->left, portal->right, to));
    nav_vec3 aim = before > 0 ? point_between(from, to, before / (before + beyond)) : from;
    return flat_nearest(portal->left, portal->right, aim);
}

static void expand(search *self, uint32_t index)
{
    const navmesh_graph *graph = self->graph;
    navmesh_spot here = node_at(self, index)->spot;
    if (here.polygon == self->to.polygon)
        relax(self, index, self->goal, self->to.at, self->to);
    uint32_t behind = node_at(self, node_at(self, index)->parent)->spot.polygon;
    for (uint32_t i = graph->first_portals[here.polygon]; i != NAVMESH_NONE;
         i = graph->portals.items[i].next) {
        const navmesh_portal *portal = &graph->portals.items[i];
        if (portal->is_link) {
            relax(self, index, i, portal->left, (navmesh_spot){portal->to, portal->right});
        } else if (portal->to != behind) {
            nav_vec3 crossing = crossing_of(portal, here.at, self->to.at);
            relax(self, index, i, crossing, (navmesh_spot){portal->to, crossing});
        }
    }
}

static bool run(search *self)
{
    push(self, (queue_entry){0, self->start});
    while (self->open.count > 0) {
        uint32_t index = pop(self);
        if (index == self->goal)
            return true;
        if (node_at(self, index)->state == CLOSED)
            continue;
        node_at(self, index)->state = CLOSED;
        *LIST_ADD(&self->closed) = index;
        expand(self, index);
    }
    return false;
}

/* Puts the goal's node at the nearest point of all that the search has reached. */
static void settle_for_nearest(search *self)
{
    double least = INFINITY;
    for (size_t i = 0; i < self->closed.count; i++) {
        uint32_t polygon = node_at(self, self->closed.items[i])->spot.polygon;
        nav_vec3 end = navmesh_nearest_on(&self->graph->mesh, polygon, self->to.at);
        if (nav_distance(end, self->to.at) < least) {
            least = nav_distance(end, self->to.at);
            node_at(self, self->goal)->state = UNSEEN;
            relax(self, self->closed.items[i], self->goal, end, (navmesh_spot){polygon, end});
        }
    }
}

/* ---- The funnel ------------------------------------------------------------------------------ */

typedef struct {
    nav_vec3 sides[2]; /* left, and right */
} gate;

typedef LIST(gate) gate_list;

static void add_point(navmesh_route *route, nav_vec3 point)
{
    size_t count = route->points.count;
    if (count == 0 || nav_distance(route->points.items[count - 1], point) > 0)
        *LIST_ADD(&route->points) = point;
}

/* The index of the gate at which a string from `apex` first bends, with the side that it bends
 * round; or of the last gate, if it does not. */
static size_t next_bend(const gate_list *gates, size_t first, nav_vec3 apex, nav_vec3 *bend)
{
    const double on_the_line = 1e-9;
    nav_vec3 limits[2] = {apex, apex};
    size_t limit_gates[2] = {first, first};
    for (size_t i = first; i < gates->count; i++) {
        const nav_vec3 *sides = gates->items[i].sides;
        /* A gate that the apex lies in is passed already, and would open the funnel flat. */
        bool is_open = flat_distance(limits[0], apex) + flat_distance(limits[1], apex) > 0;
        if (!is_open && flat_distance(flat_nearest(sides[0], sides[1], apex), apex) < on_the_line)
            continue;
        for (int side = 0; side < 2; side++) {
            double outward = side == 0 ? 1 : -1;
            if (outward * flat_side(apex, limits[side], sides[side]) > 0)
                continue;
            if (is_open && outward * flat_side(apex, limits[!side], sides[side]) < 0) {
                *bend = limits[!side];
                return limit_gates[!side];
            }
            limits[side] = sides[side];
            limit_gates[side] = i;
        }
    }
    *bend = gates->items[gates->count - 1].sides[0];
    return gates->count - 1;
}

/* Goes on from the route's last point through the gates to `end`, and uses them up. */
static void pull_straight(navmesh_route *route, gate_list *gates, nav_vec3 end)
{
    *LIST_ADD(gates) = (gate){{end, end}};
    nav_vec3 apex = route->points.items[route->points.count - 1];
    for (size_t next = 0; next < gates->count;) {
        next = next_bend(gates, next, apex, &apex) + 1;
        add_point(route, apex);
    }
    gates->count = 0;
}

static void trace_route(search *self, navmesh_route *route)
{
    index_list backward = {0};
    for (uint32_t i = node_at(self, self->goal)->parent; i != self->start;
         i = node_at(self, i)->parent)
        *LIST_ADD(&backward) = i;
    gate_list gates = {0};
    add_point(route, node_at(self, self->start)->spot.at);
    for (size_t i = backward.count; i-- > 0;) {
        const navmesh_portal *portal = &self->graph->portals.items[backward.items[i]];
        if (portal->is_link) {
            pull_straight(route, &gates, portal->left);
            add_point(route, portal->right);
        } else {
            *LIST_ADD(&gates) = (gate){{portal->left, portal->right}};
        }
    }
    pull_straight(route, &gates, node_at(self, self->goal)->spot.at);
    free(gates.items);
    free(backward.items);
}

navmesh_route navmesh_find_route(const navmesh_graph *graph, navmesh_spot from, navmesh_spot to)
{
    uint32_t count = (uint32_t)graph->portals.count;
    search self = {graph, to,        .slots = allocate(count + 2, sizeof(uint32_t)),
                   count, count + 1, .least_cost = 1};
    for (int i = 0; i < NAVMESH_AREA_COUNT; i++)
        self.least_cost = fmin(self.least_cost, graph->filter.area_costs[i]);
    *node_at(&self, self.start) = (node){from, .parent = self.start, .state = OPEN};
    navmesh_route route = {.is_whole = run(&self)};
    if (!route.is_whole)
        settle_for_nearest(&self);
    trace_route(&self, &route);

    const node *goal = node_at(&self, self.goal);
    for (size_t i = 1; i < route.points.count; i++)
        route.cost += nav_distance(route.points.items[i - 1], route.points.items[i]);
    route.cost *= goal->length > 0 ? goal->cost / goal->length : 1;
    free(self.nodes.items);
    free(self.slots);
    free(self.open.items);
    free(self.closed.items);
    return route;
}
