/* Expectations of a run: some are watched on each tick, and the rest are judged at the end. */
#include "sim/run/label.h"
#include "sim/run/state.h"
#include "sim/scenario/world.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Bounds are inclusive, and rounding must not decide that. */
static const double SLACK = 1e-9;

bool expectation_covers(const scenario_expectation *expected, const scenario_agent *who)
{
    return strcmp(expected->agent, "*") == 0 || strcmp(expected->agent, who->id) == 0;
}

static void add_watch(run *self, const scenario_expectation *expected, agent *subject)
{
    subject->has_given_status |= expected->statuses != 0;
    subject->has_given_refusals |= expected->refused.given;
    subject->is_traced |= expected->positions.count > 0;
    *LIST_ADD(&self->watches) = (watch){.expected = expected,
                                        .subject = subject,
                                        .visited = allocate(expected->visits.count, sizeof(bool))};
}

static box_tree tree_of(const scenario_boxes *boxes)
{
    box_tree tree = {0};
    for (size_t i = 0; i < boxes->count; i++)
        *LIST_ADD(&tree) = (box_entry){boxes->items[i], .item = (uint32_t)i};
    box_tree_build(&tree);
    return tree;
}

void expectations_prepare(run *self)
{
    const scenario *source = self->source;
    /* A finding's agents are there to show the fault, and its check decides. */
    for (size_t i = 0; i < source->agents.count; i++)
        self->agents[i].has_given_status = source->check.given;
    for (size_t i = 0; i < source->expectations.count; i++) {
        const scenario_expectation *expected = &source->expectations.items[i];
        *LIST_ADD(&self->watched_boxes) =
            (expected_boxes){tree_of(&expected->visits), tree_of(&expected->avoids)};
        if (expected->kind != SCENARIO_EXPECT_AGENT)
            continue;
        scenario_actor named = actor_map_find(&self->names, expected->agent);
        if (named.kind == SCENARIO_ACTOR_AGENT)
            add_watch(self, expected, &self->agents[named.index]);
        for (size_t j = 0; strcmp(expected->agent, "*") == 0 && j < source->agents.count; j++)
            add_watch(self, expected, &self->agents[j]);
    }
}

void expectations_free(run *self)
{
    FOR_EACH (watch, each, &self->watches)
        free(each->visited);
    FOR_EACH (expected_boxes, each, &self->watched_boxes) {
        free(each->visits.items);
        free(each->avoids.items);
    }
    free(self->watches.items);
    free(self->watched_boxes.items);
    free(self->boxes_met.items);
}

/* Those that its step may have entered, less those that it was in already. */
static const index_list *boxes_met(run *self, const watch *seen, const box_tree *boxes)
{
    self->boxes_met.count = 0;
    if (boxes->count > 0)
        box_tree_find_new(boxes, walker_step_bounds(seen->subject->walker),
                          self->result.ticks > 0 ? &seen->last_seen : NULL, &self->boxes_met);
    return &self->boxes_met;
}

static void watch_visits(run *self, watch *seen, const box_tree *boxes)
{
    const index_list *met = boxes_met(self, seen, boxes);
    FOR_EACH (const uint32_t, each, met)
        seen->visited[*each] |=
            walker_step_enters(seen->subject->walker, seen->expected->visits.items[*each]);
}

static void watch_avoids(run *self, watch *seen, const box_tree *boxes)
{
    if (seen->trespassed)
        return;
    const walker *who = seen->subject->walker;
    const scenario_boxes *avoided = &seen->expected->avoids;
    const index_list *met = boxes_met(self, seen, boxes);
    size_t first = avoided->count;
    FOR_EACH (const uint32_t, each, met)
        if (*each < first && walker_step_enters(who, avoided->items[*each]))
            first = *each;
    seen->trespassed = first < avoided->count;
    if (seen->trespassed)
        run_fail(self, FAILURE_AVOIDS, who->actor,
                 "expected to avoid the box from %s to %s, but entered it at %g s, near %s",
                 point_label(avoided->items[first].min).text,
                 point_label(avoided->items[first].max).text, run_time(self),
                 point_label(who->body.position).text);
}

static void watch_positions(run *self, watch *seen)
{
    uint32_t tick = self->result.ticks;
    if (seen->strayed || tick == 0 || tick > seen->expected->positions.count)
        return;
    const walker *who = seen->subject->walker;
    nav_vec3 wanted = seen->expected->positions.items[tick - 1];
    double error = nav_distance(wanted, who->body.position);
    seen->strayed = !(error <= seen->expected->tolerance);
    if (seen->strayed)
        run_fail(self, FAILURE_POSITIONS, who->actor,
                 "expected to be at %s after tick %u, but was at %s, %.3g away (tolerance %g)",
                 point_label(wanted).text, tick, point_label(who->body.position).text, error,
                 seen->expected->tolerance);
}

void expectations_watch(run *self)
{
    FOR_EACH (watch, seen, &self->watches) {
        const expected_boxes *boxes =
            &self->watched_boxes.items[seen->expected - self->source->expectations.items];
        watch_visits(self, seen, &boxes->visits);
        watch_avoids(self, seen, &boxes->avoids);
        watch_positions(self, seen);
        seen->last_seen = seen->subject->walker->body.position;
    }
}

/* " by a fall of 24" for one that was harmed, and otherwise empty. */
static label harmed_by(const run *self, const agent *who)
{
    label said = {""};
    const walker *body = who->walker;
    if (who->result->status == NAV_STATUS_HARMED)
        snprintf(said.text, sizeof said.text, " by %.200s",
                 (who->harm.kind ? hit_label(self->world, who->harm)
                                 : death_label(&body->def, &body->body))
                     .text);
    return said;
}

static void judge_status(run *self, const agent *who, uint32_t allowed)
{
    const agent_result *actual = who->result;
    if (allowed == 0 || allowed >> actual->status & 1)
        return;
    text names = {0};
    for (nav_status status = 0; status < NAV_STATUS_COUNT; status++)
        if (allowed >> status & 1)
            text_printf(&names, "%s%s", names.size ? " or " : "", nav_status_name(status));
    const char *shortfall = who->trip.shortfall;
    run_fail(self, FAILURE_STATUS, who->walker->actor,
             "expected to end %s, but ended %s%s at %g s, at %s%s%s", text_string(&names),
             nav_status_name(actual->status), harmed_by(self, who).text, actual->time,
             point_label(actual->position).text, shortfall ? "; " : "", shortfall ? shortfall : "");
    free(names.bytes);
}

/* The run ends with the last final status, which may be a moment before a body is harmed or falls.
 */
static void judge_landing_after(run *self, const walker *who)
{
    landing end = judge_landing(self->world, &who->def, who->body);
    if (end.falls_out)
        run_fail(self, FAILURE_STATUS, who->actor,
                 "the run ended with it at %s, about to fall out of the world",
                 point_label(who->body.position).text);
    else if (end.harm.kind || end.death)
        run_fail(self, FAILURE_STATUS, who->actor,
                 "the run ended with it at %s, about to be harmed by %s",
                 point_label(who->body.position).text,
                 (end.death ? death_label(&who->def, &end.body) : hit_label(self->world, end.harm))
                     .text);
}

/* What must hold of an agent whose status no expectation gives. */
static void judge_by_default(run *self, const agent *who)
{
    const agent_result *actual = who->result;
    nav_status status = actual->status;
    if (who->source->goals.count > 0 && status != NAV_STATUS_ARRIVED)
        judge_status(self, who, 1U << NAV_STATUS_ARRIVED);
    else if (status == NAV_STATUS_HARMED || status == NAV_STATUS_FELL)
        run_fail(self, FAILURE_STATUS, who->walker->actor,
                 "ended %s%s at %g s, at %s, and no \"status\" expects that",
                 nav_status_name(status), harmed_by(self, who).text, actual->time,
                 point_label(actual->position).text);
    else if (who->source->inputs.count > 0 && status == NAV_STATUS_TIMEOUT)
        run_fail(self, FAILURE_STATUS, who->walker->actor,
                 "\"max_time\" came at %g s, before its inputs had ended", actual->time);
    else if (!who->is_traced)
        judge_landing_after(self, who->walker);
}

static void judge_limits(run *self, const agent *who, const scenario_expectation *expected)
{
    const agent_result *actual = who->result;
    /* An engine's body settles and trembles a little as it stands. */
    double walked = actual->distance > who->walker->def.tolerance ? actual->distance : 0;
    const struct {
        failure_kind kind;
        scenario_option limit;
        double value;
        const char *wording, *unit;
    } limits[] = {
        {FAILURE_WITHIN, expected->within, actual->time, "to end within", " s"},
        {FAILURE_MAX_DISTANCE, expected->max_distance, walked, "to walk at most", ""},
        {FAILURE_MAX_REPATHS, expected->max_repaths, actual->repaths, "at most", " repaths"},
        {FAILURE_MAX_RECOVERIES, expected->max_recoveries, actual->recoveries, "at most",
         " recoveries"},
        {FAILURE_MAX_FALL, expected->max_fall, actual->deepest_fall, "to fall at most", ""},
        {FAILURE_MAX_DAMAGE, expected->max_damage, actual->damage, "to lose at most", " health"},
        {FAILURE_MAX_UNDER_THREAT, expected->max_under_threat, actual->under_threat,
         "to be under threat for at most", " s"},
    };
    for (size_t i = 0; i < COUNT_OF(limits); i++)
        if (limits[i].limit.given && limits[i].value > limits[i].limit.value + SLACK)
            run_fail(self, limits[i].kind, who->walker->actor, "expected %s %g%s, but got %g%s",
                     limits[i].wording, limits[i].limit.value, limits[i].unit, limits[i].value,
                     limits[i].unit);
    if (expected->not_before.given && actual->time < expected->not_before.value - SLACK)
        run_fail(self, FAILURE_NOT_BEFORE, who->walker->actor,
                 "expected not to end before %g s, but ended at %g s", expected->not_before.value,
                 actual->time);
}

static void judge_ending(run *self, const agent *who, const scenario_expectation *expected)
{
    const agent_result *actual = who->result;
    int32_t actor = who->walker->actor;
    double gap = nav_distance(actual->position, expected->near.at);
    if (expected->near.given && gap > expected->near.distance + SLACK)
        run_fail(self, FAILURE_NEAR, actor,
                 "expected to end within %g of %s, but ended %g away, at %s",
                 expected->near.distance, point_label(expected->near.at).text, gap,
                 point_label(actual->position).text);
    if (!expected->target.given || actual->target == expected->target.value)
        return;
    if (actual->target < 0)
        run_fail(self, FAILURE_TARGET, actor, "expected to choose target %g, but chose none",
                 expected->target.value);
    else
        run_fail(self, FAILURE_TARGET, actor, "expected to choose target %g, but chose %d",
                 expected->target.value, actual->target);
}

static void judge_watched(run *self, const watch *seen)
{
    const scenario_expectation *expected = seen->expected;
    int32_t actor = seen->subject->walker->actor;
    for (size_t i = 0; i < expected->visits.count; i++)
        if (!seen->visited[i])
            run_fail(self, FAILURE_VISITS, actor,
                     "expected to visit the box from %s to %s, but never entered it",
                     point_label(expected->visits.items[i].min).text,
                     point_label(expected->visits.items[i].max).text);
    if (!seen->strayed && self->result.ticks < expected->positions.count)
        run_fail(self, FAILURE_POSITIONS, actor,
                 "expected positions for %zu ticks, but the run ended after %u",
                 expected->positions.count, self->result.ticks);
}

static label refusals_label(uint32_t reasons)
{
    text names = {0};
    for (refusal reason = 0; reason < REFUSAL_COUNT; reason++)
        if (reasons >> reason & 1)
            text_printf(&names, "%s%s", names.size ? " and " : "", refusal_name(reason));
    label said;
    snprintf(said.text, sizeof said.text, "%s", reasons ? names.bytes : "none");
    free(names.bytes);
    return said;
}

static void judge_refusals(run *self, const agent *who, scenario_refusals expected)
{
    if (expected.given && who->refusals != expected.reasons)
        run_fail(self, FAILURE_REFUSED, who->walker->actor,
                 "expected its refusals to be %s, but met %s",
                 refusals_label(expected.reasons).text, refusals_label(who->refusals).text);
}

/* Inputs go on as if their action had been done, so the run may show less than it seems to. */
static void note_refusal(run *self, const agent *who)
{
    if (who->refusals && !who->has_given_refusals && who->source->inputs.count > 0)
        *LIST_ADD(&self->result.notes) =
            text_format("%s: %s was refused, since %s", who->source->id,
                        action_label(self->world, who->first_refusal.action).text,
                        refusal_clause(who->first_refusal.reason));
}

static void judge_blocks(run *self, const scenario_fills *expected)
{
    for (size_t i = 0; i < expected->count; i++) {
        nav_cell at;
        if (!scenario_fill_differs(&expected->items[i], self->world, &at))
            continue;
        nav_block_def there = nav_world_block_def(self->world, nav_world_block_at(self->world, at));
        bool has_state = there.state && *there.state;
        run_fail(self, FAILURE_BLOCKS, RUN_NO_ACTOR,
                 "expected %s at %d,%d,%d in the end, but there is %s%s%s%s",
                 expected->items[i].block, at.x, at.y, at.z, there.name, has_state ? "[" : "",
                 has_state ? there.state : "", has_state ? "]" : "");
    }
}

void expectations_judge(run *self)
{
    for (size_t i = 0; i < self->watches.count; i++) {
        const watch *seen = &self->watches.items[i];
        judge_status(self, seen->subject, seen->expected->statuses);
        judge_limits(self, seen->subject, seen->expected);
        judge_ending(self, seen->subject, seen->expected);
        judge_watched(self, seen);
        judge_refusals(self, seen->subject, seen->expected->refused);
    }
    for (size_t i = 0; i < self->source->expectations.count; i++)
        judge_blocks(self, &self->source->expectations.items[i].blocks);
    for (size_t i = 0; i < self->source->agents.count; i++) {
        if (!self->agents[i].has_given_status)
            judge_by_default(self, &self->agents[i]);
        note_refusal(self, &self->agents[i]);
    }
}
