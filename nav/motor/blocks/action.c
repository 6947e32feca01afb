/* Using, digging and placing: the test that admits an action, and its controller. The world's rules
 * say what comes of one. This says where the body must be for it, and when. */
#include "nav/motor/blocks/moves.h"

enum {
    AIMING_TICKS = 40, /* to get where the rules allow the action */
    LEANING_TICKS = 8, /* what that takes, to the edge of a floor and back */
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

/* The side of a floor can be seen only from beyond its edge. This is just that far toward the cell.
 */
static nav_vec3 leaning_place(const mover *who, const leg *task)
{
    nav_vec3 feet = task->from.position;
    nav_box over =
        box_grow(box_of_cell(task->move.action.cell), -lesser(who->body.radius, 0.3) / 2, 0);
    return vec(clamp(feet.x, over.min.x, over.max.x), feet.y,
               clamp(feet.z, over.min.z, over.max.z));
}

/* A jump on the spot, in steps from the one on which the key is down. */
typedef struct {
    uint32_t first, last; /* after which the feet are above the cell; 0 if they never are */
} jump_window;

static jump_window rehearse_jump(const mover *who, nav_body body, nav_cell cell)
{
    jump_window clear = {0};
    body.jump_timer = 0;
    for (uint32_t step = 1; step <= LONGEST_JUMP_TICKS; step++) {
        motor_step(&who->view, &who->body, &body, (nav_controls){.jump = step == 1});
        nav_box box = motor_box(who, &body);
        if (!boxes_meet(box_between_heights(box, cell.y, cell.y + 1), box_of_cell(cell)) ||
            (who->model.avoid_harm &&
             body_harm(&who->view, box_grow(box, HARM_MARGIN, 0), false).kind != NAV_HIT_NOTHING))
            return (jump_window){0};
        if (body.position.y >= cell.y + 1)
            clear = (jump_window){clear.first ? clear.first : step, step};
        else if (body.velocity.y <= 0)
            return clear;
    }
    return (jump_window){0};
}

static uint32_t middle_of(jump_window clear)
{
    return (clear.first + clear.last) / 2;
}

static uint32_t ticks_beyond(uint32_t ticks, uint32_t others)
{
    return ticks > others ? ticks - others : 0;
}

bool block_admit_action(mover *who, leg *task, nav_outcome *outcome)
{
    nav_move *move = &task->move;
    nav_body body = motor_place(who, task->from.position);
    uint32_t ticks = who->body.hands.latency_ticks + 1;
    if (move->kind == NAV_MOVE_TOWER) {
        jump_window clear = rehearse_jump(who, body, move->action.cell);
        if (!body.grounded || !clear.first || clear.last == clear.first)
            return false;
        ticks = clear.last + 1 + ticks_beyond(ticks, middle_of(clear));
    }
    *outcome = foresee(who, &body, move->action);
    nav_vec3 edge = leaning_place(who, task);
    if (!outcome->allowed && move->kind == NAV_MOVE_PLACE && body.grounded &&
        motor_can_walk(who, body.position, edge)) {
        body = motor_place(who, edge);
        *outcome = foresee(who, &body, move->action);
        ticks += LEANING_TICKS;
    }
    move->cost = ((nav_cost)ticks + outcome->ticks + outcome->settle_ticks) * NAV_COST_PER_TICK;
    return outcome->allowed;
}

bool block_is_forestalled(const mover *who, nav_action action)
{
    if (action.kind == NAV_ACTION_PLACE)
        return view_block(&who->view, action.cell)->form == FORM_CUBE;
    return action.block != NAV_AIR && block_in_view(&who->view, action.cell) != action.block;
}

/* ---- The controller ---- */

/* Chooses the ticks for the keys. A tower's block must come while the feet are above its cell, so
 * with much latency the click goes before the jump. False if it is not yet time. */
static bool schedule(mover *who, const leg *task, const nav_body *body, bool must,
                     action_progress *progress)
{
    nav_action action = task->move.action;
    nav_outcome outcome = foresee(who, body, action);
    jump_window clear = {0};
    if (task->move.kind == NAV_MOVE_TOWER) {
        clear = rehearse_jump(who, *body, action.cell);
        outcome.allowed &= clear.first && body->grounded && body->jump_timer <= 1;
    }
    bool is_steady = action.kind != NAV_ACTION_USE || !body->memory.was_sneaking;
    if (!(outcome.allowed && is_steady) && !must)
        return false;

    uint32_t latency = who->body.hands.latency_ticks;
    progress->jump = progress->ticks + ticks_beyond(latency, middle_of(clear));
    progress->key_down = progress->ticks + ticks_beyond(middle_of(clear), latency);
    progress->key_up = progress->key_down + (outcome.ticks ? outcome.ticks : 1);
    progress->settle_ticks = outcome.settle_ticks;
    progress->before = block_in_view(&who->view, action.cell);
    return true;
}

/* The keys that keep the body where the action needs it. */
static nav_controls keep_footing(const mover *who, const leg *task, const nav_body *body,
                                 action_progress *progress)
{
    bool is_scheduled = progress->key_up > 0;
    if (task->move.kind == NAV_MOVE_TOWER)
        return (nav_controls){.jump = is_scheduled && progress->ticks == progress->jump};

    leg stay = {task->from, {task->from, .kind = NAV_MOVE_WALK}};
    steering now = {&who->view, &who->body, &stay, &progress->footwork, body};
    if (task->move.kind == NAV_MOVE_PLACE && body->grounded && !is_scheduled)
        return steer_toward(&now, leaning_place(who, task),
                            (steer_options){.allowed = GAIT_SNEAKING});
    if (task->move.kind == NAV_MOVE_PLACE && body->grounded)
        return (nav_controls){.sneak = !progress->is_answered && body->memory.was_sneaking};

    bool stays_put = motor_stays_put(who, body) && !body->climbing;
    nav_controls keys = stays_put ? (nav_controls){0} : steer_arrive(&now);
    /* A click that is made sneaking is for what the hand holds. */
    keys.sneak &=
        task->move.kind != NAV_MOVE_USE || (is_scheduled && progress->ticks >= progress->key_up);
    return keys;
}

leg_verdict block_act(mover *who, const leg *task, const nav_body *body, bool insists,
                      action_progress *progress, nav_controls *controls)
{
    bool is_late = ++progress->ticks > AIMING_TICKS;
    if (!progress->key_up && !schedule(who, task, body, insists && is_late, progress) && is_late)
        return LEG_STALLED;

    nav_action action = task->move.action;
    bool is_scheduled = progress->key_up > 0;
    progress->is_answered |=
        is_scheduled && block_in_view(&who->view, action.cell) != progress->before;
    *controls = keep_footing(who, task, body, progress);
    if (!is_scheduled)
        return LEG_UNDER_WAY;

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
