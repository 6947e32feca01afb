/* Overlap, sweep, sight and clipping, on the shapes that a view finds. */
#include "nav/world/view.h"

/* A line with no width at all would slip along the seam between two blocks. */
#define SIGHT_WIDTH 1e-5

static bool sees_blocks_alone(const world_view *view)
{
    return view->world->kind == NAV_WORLD_BLOCKS && view->terrain && !view->self &&
           !view->obstacles;
}

static ALWAYS_INLINE bool take_first(void *context, const nav_hit *shape)
{
    *(nav_hit *)context = *shape;
    return false;
}

nav_hit view_overlap(const world_view *view, nav_box box)
{
    if (view->is_round)
        return view_sweep(view, box, vec(0, 0, 0));
    nav_hit hit = {0};
    view_visit(view, box, take_first, &hit);
    return hit;
}

bool view_fits(const world_view *view, nav_box box)
{
    return sees_blocks_alone(view) ? view_visit_blocks(view, &box, take_first, &(nav_hit){0})
                                   : view_overlap(view, box).kind == NAV_HIT_NOTHING;
}

typedef struct {
    const world_view *view;
    nav_box box;
    nav_vec3 travel;
    double far_behind; /* as a fraction: no shape visited later can be met this much sooner */
    nav_hit first;
} sweep;

static bool sweep_against(void *context, const nav_hit *shape)
{
    sweep *state = context;
    interval during;
    if (!view_sweep_shape(state->view, state->box, state->travel, shape, &during))
        return true;
    if (state->first.kind == NAV_HIT_NOTHING || during.min < state->first.fraction) {
        state->first = *shape;
        state->first.fraction = during.min;
    }
    bool in_order = hit_is_cell(shape);
    return !in_order || during.min - state->first.fraction < state->far_behind;
}

nav_hit view_sweep(const world_view *view, nav_box box, nav_vec3 travel)
{
    sweep state = {view, box, travel, .far_behind = SWEEP_PIECE / greater(vec_length(travel), 1),
                   .first.fraction = 1};
    view_visit_along(view, box, travel, sweep_against, &state);
    return state.first;
}

nav_hit view_sight(const world_view *view, nav_vec3 from, nav_vec3 to)
{
    nav_box line = box_grow(box_of_point(from), SIGHT_WIDTH, SIGHT_WIDTH);
    world_view seen = *view;
    seen.is_sight = true;
    return view_sweep(&seen, line, vec_sub(to, from));
}

typedef struct {
    const world_view *view;
    const nav_box *box;
    axis along;
    double sign, room; /* the direction of the move, and how much of it is still free */
    nav_hit *hit;
} clip;

/* Negative if the box is in it already. */
static double room_to_surface(const clip *state, const nav_hit *shape)
{
    interval during;
    if (view_sweep_shape(state->view, *state->box, vec(0, 0, 0), shape, &during))
        return -1;
    double reach = state->room + CLIP_MARGIN;
    nav_vec3 travel = vec_along(state->along, state->sign * reach);
    return view_sweep_shape(state->view, *state->box, travel, shape, &during) ? during.min * reach
                                                                              : INFINITY;
}

static ALWAYS_INLINE bool clip_against(void *context, const nav_hit *shape)
{
    clip *state = context;
    double gap = hit_is_surface(shape) || view_rounds(state->view, *state->box, shape)
                     ? room_to_surface(state, shape)
                     : gap_ahead(*state->box, shape->box, state->along, state->sign);
    if (gap_stops(gap, state->room)) {
        state->room = greater(gap, 0);
        if (state->hit)
            *state->hit = *shape;
    }
    return true;
}

/* Most long moves are cut short early, so it takes a piece at a time, each longer than the last. */
static void clip_among_blocks(clip *state)
{
    double passed = 0;
    do {
        double piece = lesser(2 * passed + 1, state->room - passed);
        nav_box moved = box_shift(*state->box, vec_along(state->along, state->sign * passed));
        nav_box ahead = box_ahead(moved, state->along, state->sign * piece);
        view_visit_blocks(state->view, &ahead, clip_against, state);
        passed = 3 * passed + 1;
    } while (passed < state->room);
}

double view_clip(const world_view *view, nav_box box, axis along, double distance, nav_hit *hit)
{
    if (distance == 0)
        return distance;
    world_view from_above;
    shape_context landing = {.feet = box.min.y};
    if (view->traits & BLOCK_ONE_WAY && !view->context && along == AXIS_Y && distance < 0) {
        from_above = *view;
        from_above.context = &landing;
        view = &from_above;
    }
    clip state = {view, &box, along, distance > 0 ? 1 : -1, fabs(distance), hit};
    if (sees_blocks_alone(view)) {
        clip_among_blocks(&state);
    } else if (view->world->kind == NAV_WORLD_SURFACES) {
        /* A surface may have no thickness, and lie in the very plane of the face. */
        view_visit_along(view, box, vec_along(along, distance + CLIP_MARGIN * state.sign),
                         clip_against, &state);
    } else {
        view_visit(view, box_ahead(box, along, distance), clip_against, &state);
    }
    return state.room * state.sign;
}

bool view_supports(const world_view *view, nav_box box)
{
    gathered_view storage;
    return view_clip(view_gathered(view, box, &storage), box, AXIS_Y, -0.01, NULL) >= -CONTACT;
}

nav_hit nav_world_overlap(const nav_world *world, nav_box box)
{
    world_view view = view_of_truth(world, (nav_solid){0});
    return view_overlap(&view, box);
}

nav_hit nav_world_sweep(const nav_world *world, nav_box box, nav_vec3 travel)
{
    world_view view = view_of_truth(world, (nav_solid){0});
    return view_sweep(&view, box, travel);
}

nav_hit nav_world_sight(const nav_world *world, nav_vec3 from, nav_vec3 to)
{
    world_view view = view_of_truth(world, (nav_solid){0});
    return view_sight(&view, from, to);
}
