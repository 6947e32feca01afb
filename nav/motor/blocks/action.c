/* Using, digging and placing: the test that admits an action, and its controller. The world's rules
 * say what comes of one. This says where the body must be for it, and when. */
#include "nav/motor/blocks/moves.h"

#define AIMING_PROGRESS 0.005

enum {
    AIMING_TICKS = 40, /* that a plan may count on, to get where the rules allow the action */
    IDLE_TICKS = 10,   /* without getting nearer to that, before the body gives up */
    SLOWEST_DIG = 5,   /* times what was foreseen, should the body lose its footing meanwhile */
    ANSWER_TICKS = 4,  /* of patience, beyond the latency */
    LONGEST_JUMP_TICKS = 200
};

static nav_block_id block_in_view(const void *view, nav_cell cell)
{
    return reader_block_id(&(block_reader){.view = view}, cell);
}

static nav_outcome foresee(mover *who, const nav_body *body, nav_action action)
{
    const nav_rules *rules = nav_world_rules(who->world);
    if (!rules)
        return (nav_outcome){0};
    nav_outcome outcome = rules->foresee(
        rules->user, who->world, (nav_blocks){&who->view, block_in_view}, &who->body, body, action);
    mover_refresh(who);
    return outcome;
}

/* The side of a floor shows only from beyond its edge. This is just that far toward the cell. */
static nav_vec3 leaning_place(const mover *who, const leg *task)
{
    nav_vec3 feet = task->from.position;
    nav_box over =
        box_grow(box_of_cell(task->move.action.cell), -lesser(who->body.radius, 0.3) / 2, 0);
    return vec(clamp(feet.x, over.min.x, over.max.x), feet.y,
               clamp(feet.z, over.min.z, over.max.z));
}

static bool is_in_harm(const mover *who, const nav_body *body)
{
    nav_box box = box_grow(motor_box(who, body), HARM_MARGIN, 0);
    return who->model.avoid_harm &&
           body_harm(&who->view, box, body->grounded).kind != NAV_HIT_NOTHING;
}

/* A jump on the spot, in steps from the one on which the key goes down. In water it stays down. */
typedef struct {
    uint32_t first, last; /* after which the feet are above the cell; 0 if they never are */
} jump_window;

static jump_window rehearse_jump(const mover *who, nav_body body, nav_cell cell)
{
    jump_window clear = {0};
    bool swims = body.wet;
    body.jump_timer = 0;
    for (uint32_t step = 1; step <= LONGEST_JUMP_TICKS; step++) {
        motor_step(&who->view, &who->body, &body, (nav_controls){.jump = step == 1 || swims});
        nav_box column = box_between_heights(motor_box(who, &body), cell.y, cell.y + 1);
        if (!boxes_meet(column, box_of_cell(cell)) || is_in_harm(who, &body))
            return (jump_window){0};
        if (body.position.y >= cell.y + 1)
            clear = (jump_window){clear.first ? clear.first : step, step};
        else if (body.velocity.y <= 0 && (clear.first || !swims))
            return clear;
    }
    return (jump_window){0};
}

/* ---- The controller ---- */

static uint32_t ticks_beyond(uint32_t ticks, uint32_t others)
{
    return ticks > others ? ticks - others : 0;
}

/* A click that is made sneaking is for what the hand holds. So a body on a ladder lets go of that
 * key to open anything, and must be on its way up by then. */
static bool hangs_by_sneaking(const leg *task, const nav_body *body)
{
    return task->move.kind == NAV_MOVE_USE && body->climbing && !body->grounded && !body->wet;
}

static bool would_sink(const mover *who, const nav_body *body)
{
    return is_on_scaffolding(&who->view, &who->body, body->position);
}

/* Chooses the ticks for the keys, if it is time. A tower's block must come just after the feet
 * clear its cell, so with much latency the click goes before the jump. That may start a tick late,
 * since on slime a body at rest is off the ground on every other one. */
static void schedule(mover *who, const leg *task, const nav_body *body, bool must,
                     action_progress *progress)
{
    nav_action action = task->move.action;
    bool is_ready = !hangs_by_sneaking(task, body) || body->velocity.y > 0;
    nav_body clicking = *body;
    clicking.memory.was_sneaking = progress->leans && !would_sink(who, body);
    jump_window clear = {0};
    if (task->move.kind == NAV_MOVE_TOWER) {
        clear = rehearse_jump(who, *body, action.cell);
        is_ready = clear.first && body->grounded && body->jump_timer <= 1;
    }
    nav_outcome outcome = is_ready ? foresee(who, &clicking, action) : (nav_outcome){0};
    if (!outcome.allowed && !must)
        return;

    uint32_t latency = who->body.hands.latency_ticks;
    uint32_t rise = clear.first + (clear.last > clear.first);
    progress->jump = progress->ticks + ticks_beyond(latency, rise);
    progress->key_down = progress->ticks + ticks_beyond(rise, latency);
    progress->key_up =
        progress->key_down + 1 + (action.kind == NAV_ACTION_DIG ? SLOWEST_DIG * outcome.ticks : 0);
    progress->swims = body->wet;
    progress->settle_ticks = outcome.settle_ticks;
    progress->before = block_in_view(&who->view, action.cell);
}

/* The keys that keep the body where the action needs it. */
static nav_controls keep_footing(const mover *who, const leg *task, const nav_body *body,
                                 action_progress *progress)
{
    bool is_scheduled = progress->key_up > 0;
    if (task->move.kind == NAV_MOVE_TOWER) {
        bool is_due = progress->ticks >= progress->jump &&
                      (progress->swims || progress->ticks <= progress->jump + 1);
        return (nav_controls){.jump = is_scheduled && is_due && !progress->is_answered};
    }

    leg stay = {task->from, {task->from, .kind = NAV_MOVE_WALK}};
    steering now = {&who->view, &who->body, &stay, &progress->footwork, body};
    progress->leans |= task->move.kind == NAV_MOVE_PLACE && task->from.mode == NAV_MODE_GROUND &&
                       !is_scheduled && task->move.action.cell.y + 1 <= body->position.y + CONTACT;
    if (progress->leans && !progress->is_answered) {
        gait allowed = would_sink(who, body) ? GAIT_UPRIGHT : GAIT_SNEAKING;
        return steer_toward(&now, leaning_place(who, task),
                            (steer_options){allowed, .no_sprint = true});
    }

    bool stays_put = motor_stays_put(who, body) && !body->climbing;
    nav_controls keys = stays_put ? (nav_controls){0} : steer_arrive(&now);
    keys.jump |= hangs_by_sneaking(task, body) && !is_scheduled;
    keys.sneak &= task->move.kind != NAV_MOVE_USE || progress->ticks != progress->key_down;
    return keys;
}

leg_verdict block_act(mover *who, const leg *task, const nav_body *body, bool insists,
                      action_progress *progress, nav_controls *controls)
{
    double left = level_distance(body->position, leaning_place(who, task));
    if (progress->ticks++ == 0 || left < progress->least_left - AIMING_PROGRESS) {
        progress->least_left = left;
        progress->gained_at = progress->ticks;
    }
    bool is_late = progress->ticks > progress->gained_at + IDLE_TICKS;
    if (!progress->key_up)
        schedule(who, task, body, insists && is_late, progress);
    nav_action action = task->move.action;
    bool is_scheduled = progress->key_up > 0;
    progress->is_answered |=
        is_scheduled && block_in_view(&who->view, action.cell) != progress->before;
    *controls = keep_footing(who, task, body, progress);
    if (!is_scheduled)
        return is_late ? LEG_STALLED : LEG_UNDER_WAY;

    uint32_t due = progress->key_up + who->body.hands.latency_ticks + ANSWER_TICKS;
    if (!progress->is_answered) {
        if (progress->ticks >= progress->key_down && progress->ticks < progress->key_up)
            controls->action = action;
        return progress->ticks > due ? LEG_STALLED : LEG_UNDER_WAY;
    }
    if (progress->settle_ticks > 0) {
        progress->settle_ticks--;
        return LEG_UNDER_WAY;
    }
    return body_supported(body)                         ? LEG_DONE
           : progress->ticks > due + LONGEST_JUMP_TICKS ? LEG_MISSED
                                                        : LEG_UNDER_WAY;
}

/* ---- Planning ---- */

/* Runs the controller until the world would answer. Returns the ticks, or 0 if it would refuse. */
static uint32_t rehearse_action(mover *who, const leg *task, nav_body body, nav_outcome *outcome)
{
    const nav_box cell = box_of_cell(task->move.action.cell);
    const bool places = task->move.action.kind == NAV_ACTION_PLACE;
    action_progress progress = {0};
    nav_controls keys;
    while (block_act(who, task, &body, false, &progress, &keys) == LEG_UNDER_WAY) {
        if (keys.action.kind && progress.ticks == progress.key_down) {
            nav_body clicking = body;
            clicking.memory.was_sneaking = keys.sneak;
            *outcome = foresee(who, &clicking, keys.action);
        }
        if (progress.key_up && progress.ticks == progress.key_down + who->body.hands.latency_ticks)
            return places && boxes_meet(motor_box(who, &body), cell) ? 0 : progress.ticks;

        nav_vec3 before = body.position;
        motor_step(&who->view, &who->body, &body, keys);
        bool is_in_vain =
            !progress.key_up && progress.ticks > 1 &&
            (progress.ticks > AIMING_TICKS || nav_distance(before, body.position) < CONTACT);
        if (is_in_vain || is_in_harm(who, &body) || (progress.leans && body.position.y != before.y))
            return 0;
    }
    return 0;
}

/* A body that hangs or floats is never quite at its stance, and may lose sight of a sliver. */
static bool allows_swaying(mover *who, const leg *task)
{
    for (size_t i = 1; i < START_COUNT; i++) {
        nav_vec3 feet = vec_advance(task->from.position, start_errors[i], SETTLING_REACH);
        feet.y = task->from.position.y + start_errors[i].y * HANG_HEIGHT;
        nav_body body = motor_place(who, feet);
        if (i % 2 && body.pose == NAV_POSE_STANDING && body.climbing && is_java(&who->view))
            body.pose = NAV_POSE_CROUCHING; /* as it holds on */
        if (view_fits(&who->view, motor_box(who, &body)) &&
            !foresee(who, &body, task->move.action).allowed)
            return false;
    }
    return true;
}

bool block_admit_action(mover *who, leg *task, nav_outcome *outcome)
{
    nav_move *move = &task->move;
    nav_body body = motor_place(who, task->from.position);
    uint32_t ticks = who->body.hands.latency_ticks + 1;
    *outcome = (nav_outcome){0};
    if (move->action.kind != NAV_ACTION_USE && cannot_breathe(&who->view, &who->body, &body))
        return false;
    if (task->from.mode != NAV_MODE_GROUND && !allows_swaying(who, task))
        return false;
    if (move->action.kind == NAV_ACTION_PLACE || !motor_stays_put(who, &body))
        ticks = rehearse_action(who, task, body, outcome);
    else
        *outcome = foresee(who, &body, move->action);
    if (!ticks || !outcome->allowed)
        return false;
    if (move->kind == NAV_MOVE_TOWER) {
        /* The real body is never quite on its stance, so it needs more than one tick's room. */
        jump_window clear = rehearse_jump(who, body, move->action.cell);
        if (clear.last == clear.first)
            return false;
        ticks += clear.last - clear.first - 1;
    }
    move->cost = ((nav_cost)ticks + outcome->ticks + outcome->settle_ticks) * NAV_COST_PER_TICK;
    return true;
}

bool block_is_forestalled(const mover *who, nav_action action)
{
    if (action.kind == NAV_ACTION_PLACE)
        return view_block(&who->view, action.cell)->form == FORM_CUBE;
    return action.block != NAV_AIR && block_in_view(&who->view, action.cell) != action.block;
}
