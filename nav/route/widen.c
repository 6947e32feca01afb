/* The widener: moves each corner away from walls, and out of plants, where there is room. */
#include "nav/route/route.h"

#define MARGIN_STEP 0.15
#define CORNER_LENGTH 1.5 /* how much of each leg counts as part of the corner */

enum { MARGIN_STEPS = 2, PLANT_PENALTY = MARGIN_STEPS + 1 };

static bool keeps_margin(const route_context *context, nav_vec3 corner, nav_vec3 other_end,
                         double margin)
{
    const mover *who = &context->graph->mover;
    nav_box box = box_grow(box_above_bumps(who->motor, &who->body, corner), margin, 0);
    nav_vec3 toward = vec_level(corner, other_end);
    nav_vec3 travel = vec_scale(vec_unit(toward), lesser(CORNER_LENGTH, vec_length(toward) / 2));
    return view_passes(&who->view, box, travel) &&
           (!context->solids || view_passes(context->solids, box, travel));
}

/* Zero is best. */
static int corner_penalty(const route_context *context, nav_vec3 before, nav_vec3 corner,
                          nav_vec3 after)
{
    int steps = 0;
    while (steps < MARGIN_STEPS &&
           keeps_margin(context, corner, before, (steps + 1) * MARGIN_STEP) &&
           keeps_margin(context, corner, after, (steps + 1) * MARGIN_STEP))
        steps++;
    bool in_plant = view_has_plant(&context->graph->mover.view, corner);
    return MARGIN_STEPS - steps + (in_plant ? PLANT_PENALTY : 0);
}

static void widen_corner(const route_context *context, nav_move *corner, const uint32_t *origin)
{
    static const nav_vec3 ways[] = {{1, 0, 0}, {0, 0, 1},  {-1, 0, 0},  {0, 0, -1},
                                    {1, 0, 1}, {-1, 0, 1}, {-1, 0, -1}, {1, 0, -1}};
    static const double shifts[] = {0.25, 0.5, 1};
    nav_vec3 before = corner[-1].to.position;
    nav_vec3 start = corner->to.position;
    nav_vec3 after = corner[1].to.position;
    int best = corner_penalty(context, before, start, after);
    for (size_t i = 0; best > 0 && i < COUNT_OF(shifts) * COUNT_OF(ways); i++) {
        double shift = shifts[i / COUNT_OF(ways)];
        if (shift == 1 && best < PLANT_PENALTY)
            return; /* only a plant is worth a whole cell */
        nav_vec3 moved = vec_advance(start, ways[i % COUNT_OF(ways)], shift);
        int score = corner_penalty(context, before, moved, after);
        nav_move in;
        nav_move out;
        if (score < best && shortcut_is_valid(context, origin[-1], origin[0], before, moved, &in) &&
            shortcut_is_valid(context, origin[0], origin[1], moved, after, &out)) {
            best = score;
            corner[0] = in;
            corner[1] = out;
        }
    }
}

bool route_widen(const route_context *context)
{
    move_list *widened = &context->route->stages[NAV_STAGE_WIDENED];
    const uint32_t *origins = context->route->origins.items;
    if (!route_repeat_stage(context->route, NAV_STAGE_WIDENED))
        return false;
    if (context->graph->mover.model.smoothing != NAV_SMOOTHING_SWEPT)
        return true;
    for (uint32_t i = 1; i + 1 < widened->count; i++) {
        if (move_can_be_skipped(context, origins[i]) &&
            move_can_be_skipped(context, origins[i] + 1))
            widen_corner(context, &widened->items[i], &origins[i]);
    }
    return true;
}
