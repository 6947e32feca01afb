/* The validator. A shortcut may ask no more than the moves that it replaces, and must keep clear of
 * solids and threats. The motor then says whether the body can take it. */
#include "nav/route/route.h"

/* Higher ledges and deeper drops keep a waypoint of their own. */
#define HIGHEST_HURDLE 1.25
#define DEEPEST_DROP 2.0

/* How far the consequences of an action reach: to its neighbours, and down a column. */
#define EDIT_MARGIN 1.5
#define EDIT_DEPTH 16.0

static inline nav_move move_at(const route_context *context, uint32_t index)
{
    return route_path_move(context->route, index);
}

static inline bool can_be_skipped(nav_stance from, const nav_move *move)
{
    double rise = move->to.position.y - from.position.y;
    return from.mode == NAV_MODE_GROUND && move->to.mode == NAV_MODE_GROUND &&
           move->kind != NAV_MOVE_GAP && !is_link(move->kind) && !is_action(move->kind) &&
           in_range(rise, -DEEPEST_DROP, HIGHEST_HURDLE);
}

bool move_can_be_skipped(const route_context *context, uint32_t index)
{
    nav_move move = move_at(context, index);
    return can_be_skipped(move_at(context, index - 1).to, &move);
}

/* False if one of the moves cannot be skipped. */
static bool measure_limits(const route_context *context, uint32_t first, uint32_t last,
                           shortcut_limits *limits)
{
    const mover *who = &context->graph->mover;
    nav_stance at = move_at(context, first).to;
    double step = motor_step_height(who);
    *limits = (shortcut_limits){step,
                                step,
                                ground_multiplier(who, at.position),
                                at.position,
                                move_at(context, last).to.position,
                                .level = true};
    for (uint32_t i = first + 1; i <= last; i++) {
        nav_move move = move_at(context, i);
        if (!can_be_skipped(at, &move))
            return false;
        nav_vec3 from = at.position, to = move.to.position;
        double multiplier = ground_multiplier(who, to);
        limits->rise = greater(limits->rise, to.y - from.y);
        limits->drop = greater(limits->drop, from.y - to.y);
        limits->level &= from.y == to.y;
        limits->highest_multiplier = greater(limits->highest_multiplier, multiplier);
        limits->weighted_length += multiplier * level_distance(from, to);
        limits->cost += move.cost;
        at = move.to;
    }
    return true;
}

static bool misses_solids(const route_context *context, nav_vec3 from, nav_vec3 to)
{
    if (!context->solids)
        return true;
    nav_box box = stance_box(&context->graph->mover, vec_at_height(from, lesser(from.y, to.y)));
    box.max.y += fabs(to.y - from.y);
    return view_passes(context->solids, box, vec_level(from, to));
}

/* The motor sees the world as it is now, and by then an earlier action will have changed it. */
static bool keeps_off_edits(const route_context *context, uint32_t first, nav_vec3 from,
                            nav_vec3 to)
{
    nav_box box = box_grow(stance_box(&context->graph->mover, from), EDIT_MARGIN, EDIT_DEPTH);
    for (uint32_t i = 1; context->route->has_actions && i <= first; i++) {
        nav_move move = move_at(context, i);
        if (is_action(move.kind) &&
            box_sweep(box, vec_sub(to, from), box_of_cell(move.action.cell), &(interval){0}))
            return false;
    }
    return true;
}

static bool threats_allow(const route_context *context, uint32_t first, uint32_t last,
                          nav_vec3 from, nav_vec3 to)
{
    const mover *who = &context->graph->mover;
    const nav_caution *caution = &context->caution;
    if (!caution_applies(caution, who->world))
        return true;
    if (!caution_leaves_room(caution, who, from, to))
        return false;

    /* The toll is counted a move at a time, as the search does. */
    int32_t pieces = floor_int(nav_distance(from, to)) + 1;
    nav_vec3 piece = vec_scale(vec_sub(to, from), 1.0 / pieces);
    nav_cost toll = 0;
    for (int32_t i = 0; i < pieces; i++)
        toll += caution_toll(caution, who, vec_advance(from, piece, i),
                             vec_advance(from, piece, i + 1));
    for (uint32_t i = first; i < last && toll > 0; i++)
        toll -= caution_toll(caution, who, move_at(context, i).to.position,
                             move_at(context, i + 1).to.position);
    return toll <= 0;
}

bool shortcut_is_valid(const route_context *context, uint32_t first, uint32_t last, nav_vec3 from,
                       nav_vec3 to, nav_move *shortcut)
{
    NAV_ASSERT(first <= last && last < route_path_count(context->route));
    const mover *who = &context->graph->mover;
    shortcut_limits limits;
    if (!measure_limits(context, first, last, &limits) || !misses_solids(context, from, to) ||
        limits_bar_move(&context->limits, from, to) || !keeps_off_edits(context, first, from, to) ||
        !threats_allow(context, first, last, from, to))
        return false;

    leg tried = {{from, NAV_MODE_GROUND},
                 {{to, NAV_MODE_GROUND}, NAV_MOVE_SHORTCUT, .cost = limits.cost}};
    bool valid = who->motor->allows_shortcut(who, context->solids, &limits, &tried) &&
                 caution_flight_barrier(&context->caution, who, &tried).kind == NAV_HIT_NOTHING;
    if (valid)
        *shortcut = tried.move;
    return valid;
}
