/* Which node of a surface graph stands for a place that lies between samples. */
#include "nav/graph/caution.h"
#include "nav/graph/surfaces/graph.h"
#include "nav/world/bake_points.h"

#define SNAP_SLACK 1e-6

/* In spacings. A body that has left the samples on a shortcut, or been shoved, can walk back. */
#define WALK_BACK 3.0

static bool is_in_snapping_range(const nav_graph *graph, nav_vec3 end, nav_vec3 node)
{
    double step = motor_step_height(&graph->mover);
    return fabs(node.x - end.x) + fabs(node.z - end.z) <= graph_spacing(graph) + SNAP_SLACK &&
           fabs(node.y - end.y) <= step + STEP_SLACK;
}

static bool is_in_sight(const mover *who, nav_vec3 end, nav_vec3 node)
{
    double height = greater(end.y, node.y) + who->body.height / 2;
    return view_sight(&who->view, vec_at_height(end, height), vec_at_height(node, height)).kind ==
           NAV_HIT_NOTHING;
}

/* The nearest node to `end` that is on the same side of any wall as `place`, which is at or under
 * it. */
static node_id snap_from(nav_graph *graph, nav_vec3 end, nav_vec3 place)
{
    const mover *who = &graph->mover;
    double step = motor_step_height(who);
    graph_find(graph,
               box_grow(box_of_point(end), graph_spacing(graph) + SNAP_SLACK, step + STEP_SLACK),
               &graph->nearby);
    while (graph->nearby.count) {
        node_id node = graph_take_nearest(graph, &graph->nearby, end);
        nav_vec3 position = graph_stance(graph, node).position;
        if (is_in_snapping_range(graph, end, position) && is_in_sight(who, place, position))
            return node;
    }
    return NO_NODE;
}

node_id surface_snap(nav_graph *graph, nav_vec3 end)
{
    node_id node = snap_from(graph, end, end);
    if (node != NO_NODE)
        return node;
    /* A place on a slope may be more than a step below the feet of a wide body that is there. */
    return snap_from(graph, motor_place(&graph->mover, end).position, end);
}

/* Whether the bake has shown that the body can walk from `feet` to a node: that is a corner of an
 * open square which holds them. */
static bool is_corner_of_open_square(const nav_graph *graph, const surface_walker *body,
                                     nav_vec3 feet, node_id node)
{
    const shared_bake *bake = surface_graph_bake(graph);
    if (!bake ||
        bake != surfaces_find_bake(&graph->mover.world->surfaces, bake->radius, bake->height) ||
        bake->points.items[node].in_passage)
        return false;
    const nav_bake_point *point = &bake->points.items[node];
    nav_vec3 offset = vec_sub(feet, point->position);
    if (greater(fabs(offset.x), fabs(offset.z)) > bake->spacing ||
        fabs(offset.y) > bake_gentle_rise(body, bake->spacing))
        return false;
    int back = offset.x >= 0 ? BAKE_NORTH : offset.z >= 0 ? BAKE_WEST : BAKE_NORTH_WEST;
    uint32_t square = offset.x >= 0 && offset.z >= 0 ? node : point->neighbours[back];
    return square != NAV_NO_POINT && bake->open_squares[square];
}

typedef bool way_test(const nav_graph *graph, const surface_walker *body, nav_vec3 feet,
                      node_id node);

static bool walks_straight_to(const nav_graph *graph, const surface_walker *body, nav_vec3 feet,
                              node_id node)
{
    nav_vec3 to = graph_stance(graph, node).position;
    return is_corner_of_open_square(graph, body, feet, node) ||
           walk_reaches(walker_walk(body, feet, vec_level(feet, to)), to);
}

static bool slides_to(const nav_graph *graph, const surface_walker *body, nav_vec3 feet,
                      node_id node)
{
    (void)body;
    nav_body start = motor_place(&graph->mover, feet);
    leg way = {body_stance(&start), {graph_stance(graph, node), .kind = NAV_MOVE_WALK}};
    return leg_is_feasible(&graph->mover, &way, &start);
}

/* The nearest node, of those in `graph->nearby` and within `limit`, that a body standing at `feet`
 * gets to. */
static node_id walk_to_nearest(nav_graph *graph, const surface_walker *body, nav_vec3 feet,
                               double limit, const world_view *solids, const nav_caution *caution,
                               way_test *gets_to)
{
    const mover *who = &graph->mover;
    bool may_walk_back = surfaces_enclose(&who->world->surfaces, feet);
    while (graph->nearby.count) {
        node_id node = graph_take_nearest(graph, &graph->nearby, feet);
        nav_vec3 to = graph_stance(graph, node).position;
        if (nav_distance(feet, to) > limit)
            break;
        if ((may_walk_back || is_in_snapping_range(graph, feet, to)) &&
            (!solids || leg_is_clear(solids, &who->body, feet, to)) &&
            (!caution || !caution_forbids(caution, who, feet, to)) &&
            gets_to(graph, body, feet, node))
            return node;
    }
    return NO_NODE;
}

/* One of the four around nearly always serves, and they are much quicker to find than the rest.
 * Behind a corner there may be no straight walk to any, and the body slides round that. */
static node_id walk_onto_graph(nav_graph *graph, const surface_walker *body, nav_vec3 feet,
                               const world_view *solids, const nav_caution *caution)
{
    if (solids && !view_fits(solids, stance_box(&graph->mover, feet)))
        return NO_NODE;
    double spacing = graph_spacing(graph), reach = WALK_BACK * spacing + body->radius;
    nav_box around = box_grow(box_of_point(feet), spacing, spacing);
    graph_find(graph, around, &graph->nearby);
    node_id node = walk_to_nearest(graph, body, feet, spacing, solids, caution, walks_straight_to);
    if (node != NO_NODE)
        return node;
    graph_find(graph, box_grow(box_of_point(feet), reach, reach + body->step), &graph->nearby);
    node = walk_to_nearest(graph, body, feet, INFINITY, solids, caution, walks_straight_to);
    if (node != NO_NODE)
        return node;
    graph_find(graph, around, &graph->nearby);
    return walk_to_nearest(graph, body, feet, spacing, solids, caution, slides_to);
}

node_id surface_enter(nav_graph *graph, nav_vec3 position, const world_view *solids,
                      const nav_caution *caution, nav_move *entry)
{
    const mover *who = &graph->mover;
    surface_walker uncached = walker_of(&who->view, who->body.radius, who->body.height);
    shape_cache near;
    double spacing = graph_spacing(graph);
    surface_walker body = walker_near(
        &uncached, box_grow(box_of_point(position), spacing, spacing + uncached.step), &near);
    walk_result rest = walker_rest(&body, position, body.step);
    if (!rest.done)
        rest = walker_rest(&body, motor_place(who, position).position, 0);

    /* Where no body can stand, the question is about the graph alone, and snapping answers it. */
    node_id start = rest.done ? walk_onto_graph(graph, &body, rest.feet, solids, caution)
                              : snap_from(graph, position, position);
    if (start != NO_NODE)
        *entry = (nav_move){graph_stance(graph, start), .kind = NAV_MOVE_WALK};
    return start;
}
