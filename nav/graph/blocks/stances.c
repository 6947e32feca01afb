/* Where in a column of blocks a body can be at rest. */
#include "nav/graph/blocks/graph.h"

/* A foothold narrower than this would not hold a body that settled slightly off the stance. */
#define FOOTHOLD 0.02
#define LEDGE_DEPTH 0.75 /* more than a step */

typedef struct {
    block_graph *graph;
    const mover *who;
    lattice_point at;
    bool primary;
    int32_t low, high; /* cells */
    graph_chunk *chunk;
} column;

block_node *column_add(block_graph *graph, graph_chunk *chunk, lattice_point at, double y)
{
    int32_t x = at.x - chunk->origin.x, z = at.z - chunk->origin.z;
    NAV_ASSERT(in_range(x, 0, CHUNK_SIDE - 1) && in_range(z, 0, CHUNK_SIDE - 1));
    if (!graph_allocated(&graph->base, ARRAY_RESERVE(&graph->base.allocator, &graph->nodes,
                                                     graph->nodes.count + 1)))
        return NULL;
    block_node *nodes = graph->nodes.items;
    node_id *link = &chunk->lowest[z][x];
    while (*link && nodes[*link - 1].y < y)
        link = &nodes[*link - 1].above;
    if (!*link || nodes[*link - 1].y != y) {
        nodes[graph->nodes.count++] = (block_node){at, y, .above = *link};
        *link = graph->nodes.count;
    }
    block_node *node = &nodes[*link - 1];
    bool existed = node->exists;
    node->exists = true;
    return existed ? NULL : node;
}

static void store_stance(const column *scan, nav_stance stance, nav_pose pose)
{
    block_node *node = column_add(scan->graph, scan->chunk, scan->at, stance.position.y);
    if (node) {
        node->mode = stance.mode & 3U;
        node->is_prone = pose == NAV_POSE_SWIMMING;
        nav_vec3 nudge = vec_level(lattice_position(scan->at, 0), stance.position);
        node->nudge_x = nudge.x > 0 ? 1 : nudge.x < 0 ? -1 : 0;
        node->nudge_z = nudge.z > 0 ? 1 : nudge.z < 0 ? -1 : 0;
        node->multiplier = (float)scan->who->motor->stance_multiplier(scan->who, stance);
    }
}

/* Whether an irregular shape is near enough to give a stance to a point that is not primary, for
 * feet from `low` to `high`. Near is within the whole cells that the body needs. */
static bool is_beside_irregular(const column *scan, double low, double high)
{
    const nav_body_def *body = &scan->who->body;
    double half_width = (floor_int(2 * body->radius - CONTACT) + 1) / 2.0;
    nav_box around = box_grow(box_of_point(lattice_position(scan->at, 0)), half_width, 0);
    around = box_between_heights(around, low - motor_step_height(scan->who), high + body->height);
    cell_range cells = cells_met(around);
    return view_traits_in(&scan->who->view, &cells) & BLOCK_IRREGULAR ||
           view_may_overhang(&scan->who->view, around);
}

/* The body's box, less a margin all round, which some shape must be under. */
static nav_box sole_box(const mover *who, nav_vec3 feet)
{
    return box_grow(stance_box(who, feet), -lesser(FOOTHOLD, who->body.radius / 2), 0);
}

static bool is_safe(const mover *who, nav_vec3 feet, nav_mode mode)
{
    /* Bubbles leave a body no rest, and nor does Levitation out of water. */
    if (who->body.effects.levitation &&
        !(motor_place(who, feet).wet &&
          motor_place(who, vec_at_height(feet, feet.y + 2 * HANG_HEIGHT)).wet))
        return false;
    nav_box box = box_grow(stance_box(who, feet), FOOTHOLD, -FOOTHOLD);
    return !seems_harmful(who, feet, mode == NAV_MODE_GROUND) &&
           !view_spans(&who->view, box, BLOCK_BUBBLES);
}

/* A shape that is set in from its cell's face, such as a wall or an anvil, leaves a narrow ledge.
 * This moves the feet onto such a ledge, if there is one. */
static bool nudge_clear(const column *scan, nav_pose pose, nav_vec3 *feet)
{
    static const nav_vec3 directions[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    const mover *who = scan->who;
    for (size_t i = 0; i < COUNT_OF(directions); i++) {
        /* Toward an empty column, or the stance beside this one would serve. */
        nav_vec3 nudged = vec_advance(*feet, directions[i], NUDGE);
        nav_box beyond = stance_box(who, vec_advance(*feet, directions[i], 0.5));
        if (stance_pose(who, nudged) == pose && is_safe(who, nudged, NAV_MODE_GROUND) &&
            view_supports(&who->view, sole_box(who, nudged)) &&
            view_clip(&who->view, beyond, AXIS_Y, -LEDGE_DEPTH, NULL) <= -LEDGE_DEPTH) {
            *feet = nudged;
            return true;
        }
    }
    return false;
}

/* The tallest pose in which the body can rest at the point or, moving the feet, on a ledge beside
 * it. It could lie down in many a cranny, so that is only for primary points. */
static nav_pose find_room(const column *scan, nav_mode mode, nav_vec3 *feet)
{
    const mover *who = scan->who;
    nav_pose here = stance_pose(who, *feet);
    here = here < NAV_POSE_COUNT && is_safe(who, *feet, mode) ? here : NAV_POSE_COUNT;
    if (scan->primary)
        return here;
    for (nav_pose pose = NAV_POSE_STANDING; pose <= NAV_POSE_CROUCHING; pose++) {
        if (here == pose || nudge_clear(scan, pose, feet))
            return pose;
    }
    return NAV_POSE_COUNT;
}

/* Stores a stance at this height, if the body can be there. */
static void offer(const column *scan, double y, nav_mode mode)
{
    const mover *who = scan->who;
    nav_vec3 feet = lattice_position(scan->at, y);
    if (!in_range(floor_int(y), scan->low, scan->high) ||
        (!scan->primary && !is_beside_irregular(scan, y, y)))
        return;
    nav_pose pose = find_room(scan, mode, &feet);
    if (pose == NAV_POSE_COUNT)
        return;
    bool drowns = !who->model.swim && !who->model.offset_count &&
                  view_has(&who->view, nav_pose_eye(&who->body, pose, feet), NAV_BLOCK_WATER);
    if (!drowns)
        store_stance(scan, (nav_stance){feet, mode}, pose);
}

/* Offers the top of each shape under the footprint, unless it is a cube with a cube on it. */
static void offer_tops(const column *scan)
{
    nav_box footprint = box_between_heights(sole_box(scan->who, lattice_position(scan->at, 0)),
                                            scan->low - 3, scan->high + 3);
    gathered_view storage;
    world_view view = *view_gathered(&scan->who->view, footprint, &storage);
    cell_range cells = view_cells_reaching(&view, &footprint);
    cells.min.y = scan->low - 2;
    cells.max.y = scan->high + ((view.traits & BLOCK_OVERHANGS) != 0);
    block_reader blocks = {.view = &scan->who->view};
    double last = -INFINITY;
    FOR_CELLS (cell, cells) {
        const block_type *type = reader_block(&blocks, cell);
        nav_cell above = {cell.x, cell.y + 1, cell.z};
        if (type->form == FORM_CUBE && reader_block(&blocks, above)->form == FORM_CUBE)
            continue;
        /* Scaffolding shows a body on top of it one floor, and one that sneaks down another. */
        for (int sneaking = 0; sneaking <= !!(type->traits & NAV_BLOCK_PLATE); sneaking++) {
            view.context = &(shape_context){.feet = INFINITY, .sneaking = sneaking};
            block_shape shape = view_shape(&view, type, cell);
            for (uint32_t i = 0; i < shape.count; i++) {
                nav_box box = box_shift(shape.boxes[i], shape.origin);
                if (box.max.y != last && boxes_meet(box, footprint)) {
                    last = box.max.y;
                    offer(scan, last, NAV_MODE_GROUND);
                }
            }
        }
    }
}

/* Hanging on a ladder, floating in water, or, for a model that needs no floor, in thin air. */
static void offer_unsupported(const column *scan, int32_t y)
{
    const mover *who = scan->who;
    nav_vec3 floor = lattice_position(scan->at, y);
    nav_body body = motor_place(who, lattice_position(scan->at, y + HANG_HEIGHT));
    bool swims = body.wet && who->model.swim &&
                 (body.climbing || view_has(&who->view, floor, NAV_BLOCK_WATER));
    /* In lava a body sinks, ladder or no ladder. */
    bool climbs = body.climbing && !body.wet && who->model.climb &&
                  !view_has(&who->view, floor, NAV_BLOCK_SCAFFOLDING) &&
                  !view_spans(&who->view, motor_box(who, &body), NAV_BLOCK_LAVA);
    bool floats = !who->model.require_floor && box_holds(box_grow(who->world->bounds, 0, 1), floor);
    if (!swims && !climbs && !floats)
        return;
    double depth = -view_clip(&who->view, motor_box(who, &body), AXIS_Y, -0.3, NULL);
    if (depth < 0.3)
        return; /* it can stand there */
    if (swims || climbs)
        offer(scan, body.position.y, swims ? NAV_MODE_SWIM : NAV_MODE_CLIMB);
    else
        offer(scan, y, NAV_MODE_GROUND);
}

void column_scan(block_graph *graph, graph_chunk *chunk, lattice_point at, int32_t low,
                 int32_t high)
{
    const mover *who = &graph->base.mover;
    bool primary = is_primary_line(who, at.x) && is_primary_line(who, at.z);
    column scan = {graph, who, at, primary, low, high, chunk};
    if (!scan.primary &&
        (who->model.whole_blocks || who->model.offset_count ||
         !(who->view.traits & BLOCK_IRREGULAR) || !is_beside_irregular(&scan, low, high + 1)))
        return;
    offer_tops(&scan);
    for (int32_t y = low; scan.primary && y <= high; y++) {
        if (!who->model.require_floor ||
            view_has(&who->view, lattice_position(at, y),
                     NAV_BLOCK_WATER | NAV_BLOCK_CLIMBABLE | NAV_BLOCK_HATCH))
            offer_unsupported(&scan, y);
    }
}
