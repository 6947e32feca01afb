/* Agents that a script directs: what it sees of the run, and what it does there. */
#include "sim/run/scripted.h"

#include "sim/run/label.h"
#include "sim/scenario/world.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

/* ---- What a script does ---------------------------------------------------------------------- */

static void host_report_target(void *user, int32_t index)
{
    ((scripted *)user)->agent->result->target = index;
}

static void host_teleport(void *user, nav_vec3 to)
{
    const scripted *self = user;
    walker *body = self->agent->walker;
    char *message = text_format("teleported to %s", point_label(to).text);
    record_message(self->run, REPLAY_EVENT_NOTE, body->actor, message);
    free(message);
    walker_teleport(self->run, body, to);
    body->step_start = body->body.position; /* it passed through nothing on the way */
    self->run->result.changed_at = run_time(self->run);
}

static const nav_item *host_inventory(void *user, size_t *count)
{
    const walker *body = ((scripted *)user)->agent->walker;
    *count = 0;
    return body->hands ? hands_inventory(body->hands, count) : NULL;
}

static void host_fell(void *user, nav_cell cell)
{
    run *in = ((scripted *)user)->run;
    scenario_fills fills = {0};
    scenario_add_fill(&fills, cell, cell, ".");
    in->broken = in->broken || !scenario_fills_apply(&fills, in->world, &in->why);
    record_fill(in, fills.items);
    in->result.changed_at = run_time(in);
    scenario_fills_free(&fills);
}

/* A line counts toward the hash, so that two runs agree on what their scripts worked out too. */
static void host_log(void *user, const char *line)
{
    scripted *self = user;
    run_result *result = &self->run->result;
    result->hash = XXH3_64bits_withSeed(line, strlen(line), result->hash);
    record_message(self->run, REPLAY_EVENT_LOG, self->agent->walker->actor, line);
}

/* ---- Its life -------------------------------------------------------------------------------- */

/* A script may break a block whenever it asks to. Its routes still go by the body's `can_dig`. */
static void give_hands(run *in, walker *body)
{
    nav_body_def def = body->def;
    def.hands.can_dig = true;
    if (nav_world_kind_of(in->world) == NAV_WORLD_BLOCKS)
        body->hands = hands_create(in->world, &def);
}

scripted *scripted_create(run *in, agent *who, size_t script_count)
{
    give_hands(in, who->walker);
    scripted *self = allocate(1, sizeof *self);
    *self = (scripted){in, who, .trip.seen.target = -1};
    self->script = script_create(&(script_host){.scenario = in->source,
                                                .agent = who->source,
                                                .world = in->world,
                                                .graph = &who->walker->graph,
                                                .body_def = &who->walker->def,
                                                .body = &who->walker->body,
                                                .trip = &self->trip.seen,
                                                .script_count = script_count,
                                                .user = self,
                                                .go = scripted_go,
                                                .stop = scripted_stop,
                                                .plan = scripted_plan,
                                                .report_target = host_report_target,
                                                .avoid = scripted_avoid,
                                                .teleport = host_teleport,
                                                .observe = scripted_observe,
                                                .strike = scripted_strike,
                                                .inventory = host_inventory,
                                                .fell = host_fell,
                                                .log = host_log});
    return self;
}

void scripted_destroy(scripted *self)
{
    if (!self)
        return;
    script_destroy(self->script);
    scripted_trip_free(&self->trip);
    free(self);
}

static void end_script(scripted *self)
{
    script_destroy(self->script);
    self->script = NULL;
}

static void fail(scripted *self, const problem *why)
{
    run_fail(self->run, FAILURE_SCRIPT, self->agent->walker->actor, "%s", why->text);
}

void scripted_direct(scripted *self)
{
    if (scripted_is_on_trip(self) && !agent_tracks_quarry(self->run, self->agent))
        scripted_stop(self, NAV_STATUS_LOST);
}

static void steer(scripted *self)
{
    walker *body = self->agent->walker;
    /* The hands would dig for an outside pathfinder too, and only the script has that leave. */
    if (body->state.controls.action.kind == NAV_ACTION_DIG && !body->def.hands.can_dig)
        body->state.controls.action = (nav_action){0};
    if (!self->script ||
        !script_steer(self->script, &body->state.controls, scripted_is_on_trip(self)))
        return;
    /* Or else the follower would take the body back to where it last brought it to rest. */
    run_require(self->run, nav_agent_teleport(body->crowd, body->handle, &body->body), body->id);
}

void scripted_steer_all(run *in)
{
    for (agent *who = in->agents; who < in->agents + in->source->agents.count; who++)
        if (who->script && !who->finished)
            steer(who->script);
}

void scripted_cut_short(scripted *self, nav_status status)
{
    if (self->script && !self->agent->has_given_status) {
        problem why;
        problem_set(&why, "the script was still here when its agent ended as %s",
                    nav_status_name(status));
        script_blame(self->script, &why);
        fail(self, &why);
    }
    end_script(self);
}

static script_status resume(scripted *self)
{
    const run *in = self->run;
    problem why;
    script_status status =
        script_resume(self->script, in->result.ticks, in->result.ticks >= in->tick_limit, &why);
    if (status == SCRIPT_FAILED) {
        scripted_stop(self, NAV_STATUS_STOPPED);
        fail(self, &why);
    }
    if (status != SCRIPT_RUNNING)
        end_script(self);
    return status;
}

static void pass_on_answers(const scripted *self)
{
    const hands_report *report = &self->agent->walker->last_report;
    for (size_t i = 0; i < report->answer_count; i++)
        if (report->answers[i].kind != ANSWER_BEGUN)
            script_hear(self->script, report->answers[i].action, report->answers[i].reason);
}

nav_status scripted_review(scripted *self)
{
    scripted_update_trip(self);
    if (self->script)
        pass_on_answers(self);
    if (self->script && resume(self) == SCRIPT_OUT_OF_TIME)
        return NAV_STATUS_WAITING;
    nav_status status = self->trip.seen.status;
    if (scripted_is_on_trip(self))
        return status;
    if (self->script)
        return NAV_STATUS_WAITING;
    return status == NAV_STATUS_IDLE ? NAV_STATUS_STOPPED : status;
}
