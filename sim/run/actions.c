/* What agents do to blocks: their hands, and what comes of the edits for everyone else. */
#include "replay/base/vector.h"
#include "sim/outside/binding.h"
#include "sim/run/headless_pilot.h"
#include "sim/run/label.h"
#include "sim/run/state.h"

#include <math.h>
#include <stdlib.h>

/* Most runs have no action, and so pay nothing for hands or for a mark. */
static void give_hands(run *self, walker *who)
{
    who->hands = hands_create(self->world, &who->def);
    hands_serve(who->hands, who->graph);
    if (self->is_marked || self->options.keeps_edits || run_edits_world(self->source))
        return;
    self->mark = nav_world_mark(self->world);
    self->is_marked = true;
}

void actions_undo(run *self)
{
    if (self->is_marked && nav_world_rewind(self->world, self->mark) != NAV_OK)
        out_of_memory();
    self->is_marked = false;
}

static void list_others(run *self, const walker *who)
{
    for (const walker *each = self->walkers; each < self->walkers + self->walker_count; each++)
        if (each != who && !each->retired)
            *LIST_ADD(&self->other_bodies) = judge_box(&each->def, &each->body);
}

/* ---- Answers --------------------------------------------------------------------------------- */

static void fail_on_fluid(run *self, agent *who, const action_answer *answer)
{
    nav_cell at = answer->fluid;
    uint32_t traits = nav_world_block_def(self->world, nav_world_block_at(self->world, at)).traits;
    if (!who->finished)
        agent_stop(self, who, NAV_STATUS_STOPPED, (nav_hit){0});
    who->walker->state.status = who->result->status;
    run_fail(self, FAILURE_LOOSE_FLUID, who->walker->actor,
             "at %g s, %s let loose the %s at %d,%d,%d", run_time(self),
             action_label(self->world, answer->action).text,
             traits & NAV_BLOCK_LAVA ? "lava" : "water", at.x, at.y, at.z);
}

static void take_answer(run *self, agent *who, const action_answer *answer)
{
    who->result->actions_done += answer->kind == ANSWER_DONE;
    if (answer->kind == ANSWER_REFUSED && who->result->actions_refused++ == 0)
        who->first_refusal = *answer;
    if (answer->kind == ANSWER_REFUSED)
        who->refusals |= 1U << answer->reason;
    self->result.hash = hash_answer(answer, self->result.hash);
    record_action(self, who->walker, answer);
    if (answer->lets_fluid_loose)
        fail_on_fluid(self, who, answer);
}

/* ---- Edits ----------------------------------------------------------------------------------- */

/* A planner that is alone in the world has only its own plan to blame for what it finds there. */
static bool edits_are_news(const run *self, const agent *who)
{
    return self->source->agents.count > 1 || who->source->goals.count == 0;
}

static void take_edits(run *self, const agent *who, hands_report report)
{
    for (size_t i = 0; i < report.edit_count; i++) {
        self->result.hash = hash_edit(self->world, report.edits[i], self->result.hash);
        record_edit(self, report.edits[i]);
    }
    walkers_meet_edits(self, report.edits, report.edit_count);
    self->fall_line = fmin(self->fall_line, judge_fall_line(self->world));
    if (edits_are_news(self, who))
        self->result.changed_at = run_time(self);
}

/* ---- A tick ---------------------------------------------------------------------------------- */

static void tell_pilot(const walker *who, hands_report report)
{
    size_t item_count;
    const nav_item *items = hands_inventory(who->hands, &item_count);
    if (who->crowd)
        binding_tell_hands(who->graph, (uint32_t)who->actor, report.answers, report.answer_count,
                           items, item_count);
}

static void step_hands(run *self, agent *who)
{
    walker *body = who->walker;
    self->other_bodies.count = 0;
    if (hands_need_bodies(body->hands, body->state.controls))
        list_others(self, body);
    hands_report report = hands_step(body->hands, &body->body, body->state.controls,
                                     self->other_bodies.items, self->other_bodies.count);
    body->last_report = report;
    tell_pilot(body, report);
    for (size_t i = 0; i < report.answer_count; i++)
        take_answer(self, who, &report.answers[i]);
    if (report.edit_count > 0)
        take_edits(self, who, report);
    self->awaits_answer |= hands_are_waiting(body->hands);
}

void actions_step(run *self)
{
    if (self->source->world.kind != NAV_WORLD_BLOCKS)
        return;
    self->awaits_answer = false;
    for (agent *who = self->agents; who < self->agents + self->source->agents.count; who++) {
        walker *body = who->walker;
        if (self->result.ticks > self->tick_limit) /* it goes on only for what is under way */
            body->state.controls.action = (nav_action){0};
        if (body->crowd)
            headless_move(body->graph, (uint32_t)body->actor, self->world, &body->def, &body->body);
        if (!body->hands && body->state.controls.action.kind)
            give_hands(self, body);
        if (body->hands)
            step_hands(self, who);
    }
}

void actions_free(run *self)
{
    actions_undo(self);
    for (size_t i = 0; i < self->walker_count; i++)
        if (self->walkers[i].hands)
            hands_destroy(self->walkers[i].hands);
    free(self->other_bodies.items);
}
