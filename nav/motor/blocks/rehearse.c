/* Running a leg's controller on a copy of the body, to see how it ends. */
#include "nav/motor/blocks/moves.h"

#define CLOSE_FOR_COST 0.35
#define SWIMMING_TICKS_PER_BLOCK 10.2
#define REHEARSAL_HARM_MARGIN 0.03

enum { WEDGED_TICKS = 3, SPARE_TICKS = 40 };

static inline bool is_within_copy(const world_view *view, nav_box box)
{
    if (!view->copy)
        return true;
    nav_cell size = view->copy->size;
    int32_t rim = view->copy->rim;
    return box.min.x >= rim && box.min.y >= 1 && box.min.z >= rim && box.max.x <= size.x - rim &&
           box.max.y <= size.y - rim && box.max.z <= size.z - rim;
}

/* Whether the last of the leg is the plainest of walks, on which the controller cannot fail: as far
 * as the body could slide, the floor is level and ordinary and nothing is in the way. That is half
 * the ticks of most rollouts. */
static bool is_sure_to_finish(const steering *now)
{
    const nav_body *body = now->body;
    const nav_move *move = &now->leg->move;
    if (!now->view->copy || now->view->traits & BLOCK_OVERHANGS || block_body_pace(now->def) != 1 ||
        !body->grounded || body->position.y != move->to.position.y ||
        (is_leap(move->kind) && !now->progress->jumped))
        return false;
    nav_vec3 slide = vec_scale(vec_at_height(body->velocity, 0), COAST_TICKS);
    nav_box places = box_union(box_stretch(box_of_point(body->position), slide),
                               box_grow(box_of_point(move->to.position), SETTLING_REACH, 0));
    nav_box first = body_box(now->def, places.min), last = body_box(now->def, places.max);
    nav_box swept = {first.min, last.max}, throughout = {last.min, first.max};
    nav_box wide = box_grow(swept, REHEARSAL_HARM_MARGIN, 0);
    return box_holds(throughout, throughout.min) && is_within_copy(now->view, wide) &&
           !is_among(now->view, wide, NOTABLE_TRAITS) && view_fits(now->view, swept) &&
           view_supports(now->view, throughout);
}

/* Whether the step left the body pressed against something, exactly where it was. After
 * WEDGED_TICKS of that, each tick repeats the last, and the leg is sure to stall. */
static inline bool is_wedged(const steering *now, nav_vec3 before)
{
    const nav_body *body = now->body;
    return body->bumped && body->position.x == before.x && body->position.z == before.z &&
           body->position.y == before.y && body->grounded && now->view->copy &&
           !is_among(now->view, body_box(now->def, before), UNUSUAL_TRAITS);
}

static bool is_in_whirlpool(const world_view *view, nav_box box)
{
    return view->traits & NAV_BLOCK_WHIRLPOOL &&
           view_find(view, cells_met(box), NAV_BLOCK_WHIRLPOOL).kind != NAV_HIT_NOTHING;
}

/* What the model keeps out of: harm, and any whirlpool but the one that the body is leaving. */
static bool is_in_danger(const mover *who, const world_view *view, const nav_body *body,
                         bool *is_leaving)
{
    if (!who->model.avoid_harm || !(view->traits & (HARMFUL_TRAITS | NAV_BLOCK_WHIRLPOOL)))
        return false;
    nav_box box = box_grow(motor_box(who, body), REHEARSAL_HARM_MARGIN, 0);
    bool whirls = is_in_whirlpool(view, box);
    *is_leaving &= whirls;
    return (whirls && !*is_leaving) || body_harm(view, box, body->grounded).kind != NAV_HIT_NOTHING;
}

/* Such a leap is two moves that happened to join, and from a slightly other start they do not. */
static bool has_landed_or_climbed(const mover *who, const steering *now)
{
    const leg *tried = now->leg;
    nav_vec3 feet = now->body->position, end = tried->move.to.position;
    double above = feet.y - greater(tried->from.position.y, end.y);
    return (is_leap(tried->move.kind) && above > who->jump_height + HANG_HEIGHT) ||
           (tried->move.kind == NAV_MOVE_GAP && now->body->grounded && above > STEP_HEIGHT &&
            level_distance(feet, end) > 1);
}

static bool touches_lift(const mover *who, const steering *now)
{
    return now->view->traits & NAV_BLOCK_LIFT &&
           view_spans(now->view, box_grow(motor_box(who, now->body), -CONTACT, -CONTACT),
                      NAV_BLOCK_LIFT);
}

/* Two floors may be a thirty-second apart. Water or a ladder may hold a body just over its own. */
static bool is_on_floor_of(nav_stance end, const nav_body *body)
{
    return end.mode != NAV_MODE_GROUND ||
           in_range(body->position.y - end.position.y, -CONTACT, SAME_HEIGHT);
}

/* The real body is never quite where its copy is, and that may be on the very face of the water. */
static bool may_not_breathe(const steering *now)
{
    if (!(now->view->traits & NAV_BLOCK_WATER))
        return false;
    nav_body astray = *now->body;
    nav_box places = box_grow(box_of_point(astray.position), REHEARSAL_HARM_MARGIN, 0);
    cell_range columns = cells_spanned(places);
    FOR_CELLS (column, columns) {
        astray.position = vec(column.x + 0.5, astray.position.y, column.z + 0.5);
        if (cannot_breathe(now->view, now->def, &astray))
            return true;
    }
    return false;
}

/* Takes in what the last step cost the body, and gives that back so that nothing else adds to it.
 */
static void note_step(const steering *now, nav_body *body, rehearsal *result)
{
    result->damage += body->vitals.damage;
    result->breath += may_not_breathe(now);
    body->vitals = (nav_vitals){0};
    result->rise = greater(result->rise, body->position.y - now->leg->from.position.y);
    if (body->grounded)
        result->fall = greater(result->fall, body->fall);
}

/* A body that has straightened up beside a low stance cannot get into it, however near it is. */
static bool is_kept_out(const mover *who, const world_view *view, nav_stance end,
                        const nav_body *body)
{
    return is_java(view) && body->pose != NAV_POSE_SWIMMING && end.mode == NAV_MODE_GROUND &&
           !view_fits(view, nav_pose_box(&who->body, NAV_POSE_CROUCHING, end.position));
}

rehearsal leg_rehearse(const mover *who, const world_view *view, const leg *tried, nav_body body,
                       leg_progress progress)
{
    NAV_ASSERT(!is_link(tried->move.kind));
    world_view seen = view_without_solids(view); /* as by a follower's controller */
    steering now = {&seen, &who->body, tried, &progress, &body};
    nav_stance end = tried->move.to;
    rehearsal result = {0};
    body.vitals = (nav_vitals){0};
    bool is_leaving = is_in_whirlpool(view, motor_box(who, &body));

    /* A move that brushes a lift ends well by luck, if at all. */
    bool may_be_lifted = leg_is_by_lift(tried) || touches_lift(who, &now);
    bool was_close = false;
    for (int wedged_ticks = 0;;) {
        leg_verdict verdict = block_watch(&now);
        bool close =
            verdict == LEG_NEAR && level_distance(body.position, end.position) < CLOSE_FOR_COST;
        if (!was_close && (close || verdict == LEG_DONE)) {
            result.ticks = result.ticks ? result.ticks : progress.ticks;
            result.breath_to_close = result.breath;
        }
        was_close = close;
        if (close && is_sure_to_finish(&now))
            verdict = LEG_DONE;
        if (verdict >= LEG_DONE) {
            result.succeeded = verdict == LEG_DONE && is_on_floor_of(end, &body) &&
                               !is_kept_out(who, view, end, &body);
            return result;
        }

        nav_vec3 before = body.position;
        nav_controls controls = block_steer(&now);
        block_body_step(view, &who->body, &body, &controls, NULL);
        wedged_ticks = is_wedged(&now, before) ? wedged_ticks + 1 : 0;
        if (wedged_ticks == WEDGED_TICKS)
            progress.idle_ticks += PATIENCE_TICKS;
        if (!is_within_copy(view,
                            box_grow(stance_box(who, body.position), REHEARSAL_HARM_MARGIN, 0))) {
            result.escaped = body.wet || body.position.y >= 1;
            return result;
        }
        if (is_in_danger(who, view, &body, &is_leaving) || has_landed_or_climbed(who, &now) ||
            (!may_be_lifted && touches_lift(who, &now)))
            return result;
        note_step(&now, &body, &result);
    }
}

double leg_plain_damage(const world_view *view, const nav_body_def *def, const leg *made,
                        double jump_height)
{
    double fall = (is_leap(made->move.kind) ? jump_height : 0) - leg_rise(made);
    if (fall < 0.5)
        return 0;
    nav_body landed = block_body_place(view, def, made->move.to.position);
    landed.fall = fall;
    return landed.grounded && !landed.wet ? landing_damage(view, def, &landed) : 0;
}

/* A move of our graph has its damage in its cost. An outside pathfinder's has none there. */
static bool hurts_as_planned(const mover *who, const leg *tried, double damage)
{
    nav_cost planned = tried->move.cost / COST_PER_DAMAGE;
    return damage <= (double)planned ||
           (who->is_outside &&
            damage <= leg_plain_damage(&who->view, &who->body, tried, who->jump_height));
}

/* A route's air was reckoned for each move from its stance, and for the way to that before. */
static bool breathes_as_planned(const mover *who, const leg *tried, const nav_body *body,
                                uint32_t breath)
{
    if (breath <= SPARE_BREATH || who->is_outside || who->body.effects.water_breathing)
        return true;
    nav_body placed = motor_place(who, tried->from.position);
    rehearsal planned = leg_rehearse(who, &who->view, tried, placed, (leg_progress){0});
    double way = cannot_breathe(&who->view, &who->body, &placed)
                     ? nav_distance(body->position, tried->from.position) * SWIMMING_TICKS_PER_BLOCK
                     : 0;
    return !planned.succeeded || breath <= planned.breath + way + SPARE_BREATH;
}

/* A leap that strays into a cobweb gets there too, in the end. */
static bool is_as_quick_as_planned(const mover *who, const leg *tried, const nav_body *body,
                                   uint32_t ticks)
{
    return !is_leap(tried->move.kind) || tried->move.cost == 0 || who->is_outside || body->webbed ||
           ticks <= 2 * tried->move.cost / NAV_COST_PER_TICK + SPARE_TICKS;
}

bool can_finish_in_style(const mover *who, const leg *tried, uint32_t style, const nav_body *body,
                         leg_progress so_far)
{
    leg styled = *tried;
    styled.move.style = style;
    rehearsal result = leg_rehearse(who, &who->view, &styled, *body, so_far);
    if (!result.succeeded || !breathes_as_planned(who, tried, body, result.breath_to_close) ||
        !is_as_quick_as_planned(who, tried, body, result.ticks))
        return false;
    if (tried->move.kind != NAV_MOVE_SHORTCUT)
        return hurts_as_planned(who, tried, result.damage);
    return result.damage == 0 &&
           result.fall <= greater(SAFE_FALL + who->body.jump_boost, who->jump_height) + 1e-3;
}

bool block_can_finish(const mover *who, const leg *tried, const nav_body *body, leg_progress so_far)
{
    return can_finish_in_style(who, tried, tried->move.style, body, so_far);
}
