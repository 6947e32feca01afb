#include "sim/judge/hands.h"

#include "sim/blocks/click.h"
#include "sim/blocks/digging.h"
#include "sim/judge/headless.h"

#include <stdlib.h>
#include <string.h>

enum { REPEAT_TICKS = 4 }; /* of a held use or place */

typedef struct {
    click aimed;
    uint64_t due;  /* the tick of the world's answer */
    nav_vec3 feet; /* at the click */
} sent_click;

/* An action, for as long as it is held. */
typedef struct {
    nav_action action;
    uint64_t since;
    bool was_sent, is_done;
    refusal told;       /* the last, until the action works */
    float dug;          /* the share of the block */
    block_kind digging; /* what that is a share of */
} button;

struct hands {
    nav_world *world;
    nav_body_def def; /* its items are those of which some are left */
    nav_item inventory[NAV_ITEM_LIMIT];
    size_t item_count;
    bool is_headless, has_server_timing;

    uint64_t tick, dig_ready_tick;
    button held;
    LIST(sent_click) sent; /* oldest first */
    cascade changes;
    action_answer last_done; /* the cause of whatever is falling */

    LIST(action_answer) answers;
    LIST(nav_edit) edits;
    LIST(nav_box) bodies;
};

hands *hands_create(nav_world *world, const nav_body_def *def)
{
    hands *self = allocate(1, sizeof *self);
    self->world = self->changes.blocks.catalog.world = world;
    self->def = *def;
    for (size_t i = 0; i < NAV_ITEM_LIMIT && def->hands.items[i].count; i++)
        self->inventory[self->item_count++] = def->hands.items[i];
    draft_begin(&self->changes.blocks, nav_world_blocks(world));
    return self;
}

void hands_make_headless(hands *self, bool steers)
{
    self->is_headless = true;
    self->has_server_timing = steers;
}

void hands_destroy(hands *self)
{
    if (!self)
        return;
    cascade_free(&self->changes);
    free(self->sent.items);
    free(self->answers.items);
    free(self->edits.items);
    free(self->bodies.items);
    free(self);
}

/* ---- The inventory --------------------------------------------------------------------------- */

const nav_item *hands_inventory(const hands *self, size_t *count)
{
    *count = self->item_count;
    return self->inventory;
}

/* `change` is -1 at the click, and 1 if the world then refuses it. */
static void count_item(hands *self, nav_body *body, item_kind item, int change)
{
    for (size_t i = 0; i < self->item_count; i++) {
        nav_item *stack = &self->inventory[i];
        int count = stack->count + change;
        if (stack->kind == item && count >= 0 && count <= UINT16_MAX) {
            stack->count = (uint16_t)count;
            break;
        }
    }
    if (item_is_building_block(item) && (change < 0 || body->vitals.blocks > 0))
        body->vitals.blocks -= (uint32_t)change;

    nav_item *left = memset(self->def.hands.items, 0, sizeof self->def.hands.items);
    for (size_t i = 0; i < self->item_count; i++)
        if (self->inventory[i].count)
            *left++ = self->inventory[i];
}

/* ---- The hand -------------------------------------------------------------------------------- */

static action_answer answer_to(const click *aimed, answer_kind kind, refusal reason)
{
    nav_action action = {aimed->kind, aimed->cell, aimed->block ? aimed->block->id : NAV_AIR};
    return (action_answer){kind, action, .reason = reason};
}

static bool is_for(const click *aimed, nav_action action)
{
    return aimed->kind == action.kind && is_same_cell(aimed->cell, action.cell);
}

static void refuse(hands *self, const click *aimed, refusal reason)
{
    if (is_for(aimed, self->held.action)) {
        if (self->held.told == reason)
            return;
        self->held.told = reason;
    }
    *LIST_ADD(&self->answers) = answer_to(aimed, ANSWER_REFUSED, reason);
}

static void hold(hands *self, nav_action action)
{
    nav_action last = self->held.action;
    if (action.kind != last.kind || !is_same_cell(action.cell, last.cell) ||
        (action.kind == NAV_ACTION_PLACE && action.block != last.block))
        self->held = (button){action, .since = self->tick};
}

static bool awaits_answer(const hands *self, nav_action action)
{
    for (size_t i = 0; i < self->sent.count; i++)
        if (is_for(&self->sent.items[i].aimed, action))
            return true;
    return false;
}

/* A client takes its own dig or place for done, and so does not repeat one before the answer. */
static bool acts_now(const hands *self)
{
    const button *held = &self->held;
    bool repeats = (self->tick - held->since) % REPEAT_TICKS == 0;
    switch (held->action.kind) {
    case NAV_ACTION_USE:
        return repeats;
    case NAV_ACTION_DIG:
        return self->tick >= self->dig_ready_tick && !awaits_answer(self, held->action);
    case NAV_ACTION_PLACE:
        return repeats && !(held->was_sent && awaits_answer(self, held->action));
    default:
        return false;
    }
}

/* Whether the block breaks on this tick. */
static bool dig(hands *self, const nav_body *body, const click *aimed)
{
    button *held = &self->held;
    float rate = dig_rate(&self->changes.blocks, &self->def, body, aimed->block);
    if (held->digging != aimed->block->kind) {
        held->dug = 0;
        if (rate >= 1)
            return true;
        held->digging = aimed->block->kind;
        held->told = REFUSAL_NONE;
        held->is_done = false;
        *LIST_ADD(&self->answers) = answer_to(aimed, ANSWER_BEGUN, REFUSAL_NONE);
    }
    held->dug += rate;
    if (held->dug < 1)
        return false;
    held->digging = 0;
    self->dig_ready_tick = self->tick + 1 + (self->has_server_timing ? 0 : DIG_PAUSE_TICKS);
    return true;
}

static void act(hands *self, nav_body *body, bool is_sneaking)
{
    button *held = &self->held;
    nav_body clicking = *body;
    clicking.memory.was_sneaking = is_sneaking;
    click aimed;
    refusal reason = (self->is_headless ? headless_aim : click_aim)(
        &self->changes.blocks, &self->def, &clicking, held->action, &aimed);
    if (reason != REFUSAL_NONE) {
        held->digging = 0;
        /* It is no fault to hold an action for longer than it took. */
        if (!held->is_done)
            refuse(self, &aimed, reason);
        return;
    }
    if (aimed.kind == NAV_ACTION_DIG && !dig(self, body, &aimed))
        return;
    if (aimed.kind == NAV_ACTION_PLACE)
        count_item(self, body, aimed.item, -1);
    held->was_sent = true;
    /* A headless bot takes its dig for done, and the server hears of it before any later step. */
    bool is_at_once = self->has_server_timing && aimed.kind == NAV_ACTION_DIG;
    uint64_t due = self->tick + (is_at_once ? 0 : self->def.hands.latency_ticks);
    *LIST_ADD(&self->sent) = (sent_click){aimed, due, body->position};
}

/* ---- The world ------------------------------------------------------------------------------- */

static void commit(hands *self)
{
    block_draft *draft = &self->changes.blocks;
    draft_finish(draft);
    for (size_t i = 0; i < draft->edits.count; i++) {
        nav_edit edit = draft->edits.items[i];
        nav_error error = nav_world_fill(self->world, edit.cell, edit.cell, edit.block);
        if (error == NAV_ERROR_MEMORY)
            out_of_memory();
        if (error == NAV_OK)
            *LIST_ADD(&self->edits) = edit;
    }
    draft_begin(draft, draft->base);
}

/* Lets all that is falling land in a draft, to learn now whether it will let a fluid loose. */
static void look_ahead(cascade *changes)
{
    size_t count = changes->falling.count, size = count * sizeof(falling_block);
    if (count == 0)
        return;
    falling_block *falling = copy_bytes(changes->falling.items, size);
    cascade_settle(changes);
    draft_begin(&changes->blocks, changes->blocks.base);
    memcpy(changes->falling.items, falling, size);
    changes->falling.count = count;
    free(falling);
}

static void report_done(hands *self)
{
    self->last_done.lets_fluid_loose = self->changes.lets_fluid_loose;
    self->last_done.fluid = self->changes.lets_fluid_loose ? self->changes.fluid : (nav_cell){0};
    *LIST_ADD(&self->answers) = self->last_done;
}

static void answer(hands *self, nav_body *body, click aimed)
{
    self->changes.lets_fluid_loose = false;
    refusal reason = click_answer(&self->changes, &aimed, self->bodies.items, self->bodies.count);
    if (reason != REFUSAL_NONE) {
        if (aimed.kind == NAV_ACTION_PLACE)
            count_item(self, body, aimed.item, 1);
        refuse(self, &aimed, reason);
        return;
    }
    if (is_for(&aimed, self->held.action)) {
        self->held.told = REFUSAL_NONE;
        self->held.is_done = aimed.kind != NAV_ACTION_USE;
    }
    commit(self);
    look_ahead(&self->changes);
    self->last_done = answer_to(&aimed, ANSWER_DONE, REFUSAL_NONE);
    report_done(self);
}

/* Another's edit can make a fall let loose what look_ahead did not see. */
static void let_fall(hands *self)
{
    bool was_loose = self->changes.lets_fluid_loose;
    cascade_tick(&self->changes);
    commit(self);
    if (self->changes.lets_fluid_loose && !was_loose)
        report_done(self);
}

/* Packets keep their order, so a server judges a place by where the bot was at the click. If the
 * bot has since stepped into that block, it is put back. */
static void answer_packet(hands *self, nav_body *body, sent_click sent)
{
    nav_box now = nav_pose_box(&self->def, body->pose, body->position);
    bool was_clear = !nav_world_overlap(self->world, now).kind;
    self->bodies.items[0] = nav_pose_box(&self->def, body->pose, sent.feet);
    answer(self, body, sent.aimed);
    if (was_clear && nav_world_overlap(self->world, now).kind) {
        body->position = sent.feet;
        body->velocity = (nav_vec3){0};
    }
}

static void answer_those_due(hands *self, nav_body *body)
{
    size_t kept = 0;
    for (size_t i = 0; i < self->sent.count; i++) {
        sent_click sent = self->sent.items[i];
        if (sent.due > self->tick)
            self->sent.items[kept++] = sent;
        else if (self->has_server_timing && sent.aimed.kind == NAV_ACTION_PLACE)
            answer_packet(self, body, sent);
        else
            answer(self, body, sent.aimed);
    }
    self->sent.count = kept;
}

static void list_bodies(hands *self, const nav_body *body, const nav_box *others, size_t count)
{
    *LIST_ADD(&self->bodies) = nav_pose_box(&self->def, body->pose, body->position);
    for (size_t i = 0; i < count; i++)
        *LIST_ADD(&self->bodies) = others[i];
}

hands_report hands_step(hands *self, nav_body *body, nav_controls controls, const nav_box *others,
                        size_t other_count)
{
    self->answers.count = self->edits.count = self->bodies.count = 0;
    if (hands_need_bodies(self, controls))
        list_bodies(self, body, others, other_count);
    if (self->changes.falling.count)
        let_fall(self);
    hold(self, controls.action);
    if (acts_now(self))
        act(self, body, controls.sneak);
    answer_those_due(self, body);
    self->tick++;
    return (hands_report){self->answers.items, self->answers.count, self->edits.items,
                          self->edits.count};
}

bool hands_need_bodies(const hands *self, nav_controls controls)
{
    return controls.action.kind == NAV_ACTION_PLACE ||
           (self->sent.count && self->sent.items[0].aimed.kind == NAV_ACTION_PLACE);
}

bool hands_are_waiting(const hands *self)
{
    return self->sent.count || self->changes.falling.count;
}
