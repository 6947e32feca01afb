/* What ground costs, beyond the time that a move takes. */
#include "nav/move/move.h"

#define SLOW_TOLL 1.5
#define SLIPPERY_TOLL 1.3
#define SUBMERGED_TOLL 1.5
#define NEAR_HARM_TOLL 2.0
#define NEAR_EDGE_TOLL 1.15

enum { EDGE_DEPTH = 4 }; /* a fall that hurts */

bool seems_harmful(const mover *who, nav_vec3 feet, bool grounded)
{
    nav_box box = box_grow(body_box(&who->body, feet), HARM_MARGIN, 0);
    return who->model.avoid_harm && body_harm(&who->view, box, grounded).kind != NAV_HIT_NOTHING;
}

double material_toll(const mover *who, nav_vec3 feet)
{
    if (is_on_surfaces(who))
        return 1;
    nav_cell cell = cell_of(feet);
    if (who->world->kind == NAV_WORLD_GRID)
        return view_grid_cost(&who->view, cell.x, cell.z);

    const block_type *inside = view_block(&who->view, cell);
    const block_type *floor = view_block(&who->view, cell_of(vec_at_height(feet, feet.y - 0.01)));
    double dearer = greater(inside->cost, floor->cost);
    double toll = dearer > 1 ? dearer : lesser(inside->cost, floor->cost);
    if (floor->def.traits & NAV_BLOCK_SLOWING)
        toll *= SLOW_TOLL;
    if (floor->def.slipperiness > USUAL_SLIPPERINESS)
        toll *= SLIPPERY_TOLL;
    return toll;
}

static bool is_chasm(const world_view *view, nav_cell cell)
{
    for (int32_t depth = 0; depth <= EDGE_DEPTH; depth++, cell.y--) {
        const block_type *type = view_block(view, cell);
        if (type->form != FORM_EMPTY || type->def.traits & NAV_BLOCK_WATER)
            return false;
    }
    return true;
}

static bool is_near_edge(const world_view *view, nav_cell at)
{
    return is_chasm(view, (nav_cell){at.x + 1, at.y, at.z}) ||
           is_chasm(view, (nav_cell){at.x - 1, at.y, at.z}) ||
           is_chasm(view, (nav_cell){at.x, at.y, at.z + 1}) ||
           is_chasm(view, (nav_cell){at.x, at.y, at.z - 1});
}

double stance_toll(const mover *who, nav_stance stance)
{
    const world_view *view = &who->view;
    double toll = material_toll(who, stance.position);
    if (!who->model.avoid_harm)
        return toll;

    nav_box around = box_grow(body_box(&who->body, stance.position), 0.5, 0);
    around.min.y -= 0.5;
    uint32_t harms = NAV_BLOCK_HARMS_INSIDE | NAV_BLOCK_HARMS_ON_TOP;
    if (view_find(view, cells_met(around), harms).kind != NAV_HIT_NOTHING)
        toll *= NEAR_HARM_TOLL;
    if (view_has(view, nav_body_eye(&who->body, stance.position), NAV_BLOCK_WATER))
        toll *= SUBMERGED_TOLL;
    if (stance.mode == NAV_MODE_GROUND && is_near_edge(view, cell_of(stance.position)))
        toll *= NEAR_EDGE_TOLL;
    return toll;
}
