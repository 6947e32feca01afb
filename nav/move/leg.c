/* Running a move's controller and judging how it goes, for real or in rehearsal. */
#include "nav/move/kinds.h"
#include "nav/move/link.h"

#define NEAR_DISTANCE 0.8
#define NEAR_HEIGHT 0.3
#define SETTLED_DISTANCE 0.01
#define SETTLED_SPEED 0.008
#define CLOSE_FOR_COST 0.35
#define SAME_HEIGHT 0.1
#define PROGRESS 0.03
#define CREEPING_PROGRESS 0.002 /* for a body in both water and a cobweb */
#define REHEARSAL_HARM_MARGIN 0.03

enum { PATIENCE_TICKS = 16, WEDGED_TICKS = 3, SLOWEST_TICKS_PER_BLOCK = 300 };

static bool glides(const world_view *view)
{
    return view->world->kind != NAV_WORLD_BLOCKS;
}

static nav_controls glide_steer(const steering *now)
{
    nav_vec3 offset = vec_level(now->body->position, now->leg->move.to.position);
    double distance = vec_length(offset);
    if (distance < CONTACT)
        return (nav_controls){0};
    double share = distance / body_top_speed(now->def);
    return (nav_controls){offset.x, offset.z, .throttle = share < 1 ? share : 0, .forward = true};
}

static leg_verdict glide_verdict(const steering *now, double level, double height, bool idle)
{
    const nav_world *world = now->view->world;
    if (world->kind == NAV_WORLD_SURFACES) {
        double step = world->surfaces.def.profile.step_height + SETTLED_DISTANCE;
        bool has_fallen =
            now->body->fall > step && now->progress->ticks > 1; /* and not before it */
        if (has_fallen || (level < CONTACT && height > step))
            return LEG_MISSED;
    }
    return level < CONTACT ? LEG_DONE : idle ? LEG_STALLED : LEG_UNDER_WAY;
}

nav_controls leg_steer(const steering *now)
{
    if (is_link(now->leg->move.kind))
        return link_steer(now);
    if (glides(now->view))
        return glide_steer(now);
    nav_controls opening;
    if (now->progress->opening != NO_OPENING && opening_steer(now->progress, &opening))
        return opening;
    switch (now->leg->move.kind) {
    case NAV_MOVE_JUMP:
        return jump_steer(now);
    case NAV_MOVE_DROP:
        return drop_steer(now);
    case NAV_MOVE_GAP:
        return gap_steer(now);
    case NAV_MOVE_CLIMB:
        return climb_steer(now);
    case NAV_MOVE_SWIM:
        return swim_steer(now);
    default:
        return walk_steer(now);
    }
}

uint32_t move_style_count(nav_move_kind kind)
{
    static const uint32_t counts[NAV_MOVE_KIND_COUNT] = {
        [NAV_MOVE_JUMP] = JUMP_STYLES, [NAV_MOVE_DROP] = DROP_STYLES,
        [NAV_MOVE_GAP] = GAP_STYLES,   [NAV_MOVE_CLIMB] = CLIMB_STYLES,
        [NAV_MOVE_SWIM] = SWIM_STYLES, [NAV_MOVE_SHORTCUT] = WALK_WITH_HURDLES + 1};
    return kind < NAV_MOVE_KIND_COUNT && counts[kind] ? counts[kind] : 1;
}

static bool is_held_as(const nav_body *body, nav_mode mode)
{
    return mode == NAV_MODE_GROUND ? body->grounded
           : mode == NAV_MODE_SWIM ? body->wet
                                   : body->climbing;
}

/* At a ladder's foot, a body that sneaks or that slime jogs is on the floor and not grounded. */
static bool hangs_on_floor(const steering *now, double height)
{
    return now->leg->move.to.mode == NAV_MODE_GROUND && now->body->climbing && height <= CONTACT &&
           view_supports(now->view, body_box(now->def, now->body->position));
}

/* Counts the ticks since the body last got anywhere. Time in the air does not count. */
static void note_progress(const steering *now, double level, double height)
{
    leg_progress *progress = now->progress;
    const nav_body *body = now->body;
    double gain = body->webbed && body->wet ? CREEPING_PROGRESS : PROGRESS;
    double enough = lesser(gain, body_top_speed(now->def) / 2);
    bool first = progress->ticks++ == 0;
    if (first || level < progress->best_level - enough) {
        progress->best_level = level;
        progress->best_height = height;
        progress->idle_ticks = 0;
    } else if (height < progress->best_height - gain) {
        progress->best_height = height;
        progress->idle_ticks = 0;
    } else if (body->wet && body->velocity.y < -0.1) {
        progress->best_height = height; /* a plunge, which it must then come back from */
    } else if (body_supported(body)) {
        progress->idle_ticks++;
    }
}

static bool has_missed(const steering *now)
{
    const leg *current = now->leg;
    const nav_body *body = now->body;
    if (current->move.kind == NAV_MOVE_SHORTCUT)
        return body->fall > SAFE_FALL + momentum_jump_height(now->def) + 1;
    double lowest = lesser(current->from.position.y, current->move.to.position.y);
    return !body->wet && body->position.y < lowest - 2;
}

/* A backstop, far beyond what the slowest move needs: sinking through a cobweb. */
static bool is_overdue(const steering *now)
{
    if (now->progress->ticks <= SLOWEST_TICKS_PER_BLOCK)
        return false;
    double seconds =
        (vec_length(leg_span(now->leg)) + 2) / (now->def->tick_rate * body_top_speed(now->def));
    return now->progress->ticks > 20 * seconds * now->def->tick_rate +
                                      SLOWEST_TICKS_PER_BLOCK * (1 + fabs(leg_rise(now->leg)));
}

leg_verdict leg_watch(const steering *now)
{
    if (is_link(now->leg->move.kind))
        return link_watch(now);
    const nav_body *body = now->body;
    nav_stance end = now->leg->move.to;
    double level = level_distance(body->position, end.position);
    double height = fabs(body->position.y - end.position.y);
    note_progress(now, level, height);
    bool idle = now->progress->idle_ticks > PATIENCE_TICKS;
    if (glides(now->view))
        return glide_verdict(now, level, height, idle);

    /* A model may be wrong about the height of a floor, and the body be there all the same. */
    bool held = is_held_as(body, end.mode) || hangs_on_floor(now, height);
    bool there = held && height <= (end.mode == NAV_MODE_GROUND ? STEP_HEIGHT : 0.2);
    bool rising = end.mode == NAV_MODE_CLIMB && body->velocity.y > 0;
    bool still = vec_length(vec_at_height(body->velocity, 0)) < SETTLED_SPEED && !rising &&
                 (end.mode != NAV_MODE_SWIM || fabs(body->velocity.y) < 0.05);
    bool settled = there && (idle ? level < CLOSE_ENOUGH : level < SETTLED_DISTANCE && still);

    /* A body is still grounded on the tick that it leaves an edge, so another floor takes two. */
    bool is_sure =
        now->progress->was_settled || end.mode != NAV_MODE_GROUND || height < SAME_HEIGHT;
    now->progress->was_settled = settled;
    if (settled)
        return is_sure ? LEG_DONE : LEG_UNDER_WAY;
    if (has_missed(now))
        return LEG_MISSED;
    if (idle || is_overdue(now))
        return LEG_STALLED;
    return held && height <= NEAR_HEIGHT && level <= NEAR_DISTANCE ? LEG_NEAR : LEG_UNDER_WAY;
}

static inline bool is_within_patch(const world_view *view, nav_box box)
{
    if (!view->patch)
        return true;
    nav_cell size = view->patch->size;
    return box.min.x >= 0 && box.min.y >= 1 && box.min.z >= 0 && box.max.x <= size.x &&
           box.max.y <= size.y && box.max.z <= size.z;
}

/* Whether the last of the leg is the plainest of walks, on which the controller cannot fail: as far
 * as the body could slide, the floor is level and ordinary and nothing is in the way. That is half
 * the ticks of most rollouts. */
static bool is_home_and_dry(const steering *now)
{
    const nav_body *body = now->body;
    const nav_move *move = &now->leg->move;
    if (!now->view->patch || now->view->traits & NOTABLE_TRAITS || now->def->speed > 0 ||
        !body->grounded || body->position.y != move->to.position.y ||
        (is_leap(move->kind) && !now->progress->jumped))
        return false;
    nav_vec3 slide = vec_scale(vec_at_height(body->velocity, 0), LANDING_COAST);
    nav_box places = box_union(box_stretch(box_of_point(body->position), slide),
                               box_grow(box_of_point(move->to.position), SETTLING_REACH, 0));
    nav_box first = body_box(now->def, places.min), last = body_box(now->def, places.max);
    nav_box swept = {first.min, last.max}, throughout = {last.min, first.max};
    return box_holds(throughout, throughout.min) &&
           is_within_patch(now->view, box_grow(swept, REHEARSAL_HARM_MARGIN, 0)) &&
           view_fits(now->view, swept) && view_supports(now->view, throughout);
}

/* Once that has gone on for WEDGED_TICKS, each tick repeats the last, and need not be waited for.
 */
static inline bool is_wedged(const steering *now, nav_vec3 before)
{
    const nav_body *body = now->body;
    return body->bumped && body->position.x == before.x && body->position.z == before.z &&
           body->position.y == before.y && body->grounded && now->view->patch &&
           !(now->view->traits & UNUSUAL_TRAITS);
}

/* Nobody asks what a rehearsal bumped into, and so the commonest kind does not pass that on. */
static inline void rehearse_step(const steering *now, nav_body *body)
{
    nav_controls controls = leg_steer(now);
    if (glides(now->view) || controls.carried)
        body_step(now->view, now->def, body, controls);
    else
        momentum_step(now->view, now->def, body, &controls, NULL);
}

static rehearsal rehearse(const mover *who, const world_view *view, const leg *tried, nav_body body,
                          leg_progress progress)
{
    steering now = {view, &who->body, tried, &progress, &body};
    nav_stance end = tried->move.to;
    rehearsal result = {0};
    for (int wedged_ticks = 0;;) {
        leg_verdict verdict = leg_watch(&now);
        bool close =
            verdict == LEG_NEAR && level_distance(body.position, end.position) < CLOSE_FOR_COST;
        if (!result.ticks && (close || verdict == LEG_DONE))
            result.ticks = progress.ticks;
        if (close && is_home_and_dry(&now))
            verdict = LEG_DONE;
        if (verdict >= LEG_DONE) {
            bool right_floor =
                end.mode != NAV_MODE_GROUND || fabs(body.position.y - end.position.y) < SAME_HEIGHT;
            result.succeeded = verdict == LEG_DONE && right_floor;
            return result;
        }

        nav_vec3 before = body.position;
        rehearse_step(&now, &body);
        wedged_ticks = is_wedged(&now, before) ? wedged_ticks + 1 : 0;
        if (wedged_ticks == WEDGED_TICKS)
            progress.idle_ticks += PATIENCE_TICKS;
        nav_box box = box_grow(body_box(&who->body, body.position), REHEARSAL_HARM_MARGIN, 0);
        if (!is_within_patch(view, box)) {
            result.escaped = body.wet || box.min.y >= 1;
            return result;
        }
        if (who->model.avoid_harm && view->traits & HARMFUL_TRAITS &&
            body_harm(view, box, body.grounded).kind != NAV_HIT_NOTHING)
            return result;
        result.rise = greater(result.rise, body.position.y - tried->from.position.y);
        if (body.grounded && !body.wet && !body.climbing)
            result.fall = greater(result.fall, body.fall);
    }
}

rehearsal leg_rehearse(const mover *who, const world_view *view, const leg *tried, nav_body body)
{
    return rehearse(who, view, tried, body, (leg_progress){0});
}

bool leg_is_feasible_after(const mover *who, const leg *tried, const nav_body *body,
                           leg_progress so_far)
{
    rehearsal result = rehearse(who, &who->view, tried, *body, so_far);
    double allowed = greater(SAFE_FALL + who->body.jump_boost, who->jump_height);
    if (tried->move.kind != NAV_MOVE_SHORTCUT) {
        allowed = greater(allowed, (is_leap(tried->move.kind) ? who->jump_height : NEAR_HEIGHT) -
                                       leg_rise(tried));
    }
    return result.succeeded && result.fall <= allowed + 1e-3;
}

nav_hit leg_sweep(const world_view *view, const nav_body_def *def, nav_vec3 from, nav_vec3 to)
{
    double top = greater(from.y, to.y);
    const nav_vec3 corners[] = {from, vec_at_height(from, top), vec_at_height(to, top), to};
    nav_hit hit = {0};
    for (int i = 0; i < 3 && hit.kind == NAV_HIT_NOTHING; i++) {
        nav_vec3 travel = vec_sub(corners[i + 1], corners[i]);
        if (i == 1 || travel.y != 0)
            hit = view_sweep(view, body_box(def, corners[i]), travel);
    }
    return hit;
}
