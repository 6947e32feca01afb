/* Where in a column of blocks a body can be at rest. */
#include "nav/graph/blocks/graph.h"

/* A foothold narrower than this would not hold a body that settled slightly off the stance. */
#define FOOTHOLD 0.02
#define RIM_DEPTH 0.75 /* more than a step */

typedef struct {
    const mover *who;
    lattice_point at;
    bool primary;
    int32_t low, high;
    stance_visitor *found;
    void *context;
} column;

/* The cells in which an irregular shape gives a stance to a point that is not primary, for feet
 * from `low` to `high`. They are as wide as the whole cells that the body needs, which a primary
 * point lines up with. */
static cell_range cells_beside(const column *scan, double low, double high)
{
    const nav_body_def *body = &scan->who->body;
    double half_width = (floor_int(2 * body->radius - CONTACT) + 1) / 2.0;
    nav_box around = box_grow(box_of_point(lattice_position(scan->at, 0)), half_width, 0);
    return cells_met(
        box_between_heights(around, low - motor_step_height(scan->who), high + body->height));
}

static bool is_beside_irregular(const column *scan, double low, double high)
{
    cell_range cells = cells_beside(scan, low, high);
    return view_traits_in(&scan->who->view, &cells) & BLOCK_IRREGULAR;
}

static bool is_clear(const mover *who, nav_vec3 feet, nav_mode mode)
{
    return view_fits(&who->view, stance_box(who, feet)) &&
           !seems_harmful(who, feet, mode == NAV_MODE_GROUND);
}

/* A shape that is set in from its cell's face, such as a wall or an anvil, leaves a rim to stand
 * on. */
static bool nudge_clear(const column *scan, nav_vec3 *feet)
{
    static const nav_vec3 ways[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    const mover *who = scan->who;
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        /* Toward an empty column, or the stance beside this one would serve. */
        nav_vec3 nudged = vec_advance(*feet, ways[i], NUDGE);
        nav_box beyond = stance_box(who, vec_advance(*feet, ways[i], 0.5));
        nav_box soles =
            box_grow(stance_box(who, nudged), -lesser(FOOTHOLD, who->body.radius / 2), 0);
        if (is_clear(who, nudged, NAV_MODE_GROUND) && view_supports(&who->view, soles) &&
            view_clip(&who->view, beyond, AXIS_Y, -RIM_DEPTH, NULL) <= -RIM_DEPTH) {
            *feet = nudged;
            return true;
        }
    }
    return false;
}

static void offer(const column *scan, double y, nav_mode mode)
{
    const mover *who = scan->who;
    nav_vec3 feet = lattice_position(scan->at, y);
    if (!in_range(floor_int(y), scan->low, scan->high) ||
        (!scan->primary && !is_beside_irregular(scan, y, y)))
        return;
    if (!is_clear(who, feet, mode) && (scan->primary || !nudge_clear(scan, &feet)))
        return;
    bool drowns = !who->model.swim && !who->model.offset_count &&
                  view_has(&who->view, nav_body_eye(&who->body, feet), NAV_BLOCK_WATER);
    if (!drowns)
        scan->found(scan->context, (nav_stance){feet, mode});
}

static void offer_tops(const column *scan, nav_box footprint)
{
    const world_view *view = &scan->who->view;
    cell_range cells = cells_met(footprint);
    cells.min.y = scan->low - 2;
    cells.max.y = scan->high + 1;
    block_reader blocks = view_reader(view, cells);
    cells.max.y--;
    double last = -INFINITY;
    FOR_CELLS (cell, cells) {
        const block_type *type = &view->types[reader_block(&blocks, cell)];
        nav_cell above = {cell.x, cell.y + 1, cell.z};
        if (type->form == FORM_EMPTY ||
            (type->form == FORM_CUBE &&
             view->types[reader_block(&blocks, above)].form == FORM_CUBE))
            continue;
        for (uint32_t i = 0; i < type->def.box_count; i++) {
            nav_box box = box_shift(type->def.boxes[i], cell_corner(cell));
            if (box.max.y != last && boxes_meet(box, footprint)) {
                last = box.max.y;
                offer(scan, last, NAV_MODE_GROUND);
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
    bool swims = body.wet && who->model.swim && view_has(&who->view, floor, NAV_BLOCK_WATER);
    bool climbs = body.climbing && !body.wet && who->model.climb;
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

void column_scan(const mover *who, lattice_point at, int32_t low, int32_t high,
                 stance_visitor *found, void *context)
{
    column scan = {who,    at,   is_primary_line(who, at.x) && is_primary_line(who, at.z),
                   low,    high, found,
                   context};
    if (!scan.primary &&
        (who->model.whole_blocks || who->model.offset_count ||
         !(who->view.traits & BLOCK_IRREGULAR) || !is_beside_irregular(&scan, low, high + 1)))
        return;
    nav_box footprint = stance_box(who, lattice_position(at, 0));
    footprint = box_grow(footprint, -lesser(FOOTHOLD, who->body.radius / 2), 0);
    offer_tops(&scan, box_between_heights(footprint, low - 3, high + 3));
    for (int32_t y = low; scan.primary && y <= high; y++) {
        if (!who->model.require_floor ||
            view_has(&who->view, lattice_position(at, y), NAV_BLOCK_WATER | NAV_BLOCK_CLIMBABLE))
            offer_unsupported(&scan, y);
    }
}
