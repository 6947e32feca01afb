/* Puts what libnav says of an agent's trip to the judge, at the moment that it is said. */
#include "sim/run/label.h"
#include "sim/run/state.h"

#include <math.h>
#include <stdlib.h>

void claim_free(claim *self)
{
    free(self->targets.items);
    free(self->shortfall);
    *self = (claim){0};
}

void claim_open(run *self, agent *who, const scenario_goal *goal)
{
    claim *trip = &who->trip;
    claim_close(self, who, NAV_STATUS_STOPPED);
    claim_free(trip);
    *trip = (claim){.is_open = goal->kind != SCENARIO_GOAL_WAIT,
                    .kind = goal->kind,
                    .start = who->walker->body.position,
                    .distance = goal->distance,
                    .needs_sight = goal->require_los,
                    .last_tick = self->result.ticks - 1 + run_ticks_in(self, goal->duration),
                    .pace = following_begin(&who->walker->def, goal->distance)};
    if (goal->kind == SCENARIO_GOAL_TO)
        *LIST_ADD(&trip->targets) = goal->to;
    for (size_t i = 0; i < goal->targets.count; i++)
        *LIST_ADD(&trip->targets) = goal->targets.items[i];
}

static void judge_guessed_refusal(run *self, const agent *who, nav_vec3 from, nav_vec3 target)
{
    static const nav_search_result none = {.status = NAV_SEARCH_UNREACHABLE};
    const walker *body = who->walker;
    if (!body->has_guessed)
        run_fail_on_guess(self, body->actor, "its having no route rests on",
                          simulator_guess_behind(self->sim, body->def, from, target, none));
}

void judge_guessed_choice(run *self, const agent *who, const scenario_points *targets,
                          double distance, int32_t chosen, nav_vec3 from)
{
    if (!simulator_guesses(self->sim)->is_unknown || !who->walker->graph)
        return;
    double nearest = chosen < 0 ? INFINITY : nav_distance(from, targets->items[chosen]);
    for (size_t i = 0; i < targets->count && !who->walker->has_guessed; i++) {
        nav_search_def query = search_between(NAV_ALGORITHM_ASTAR, from, &targets->items[i]);
        query.distance = distance;
        if (nav_distance(from, targets->items[i]) < nearest &&
            nav_search_run(self->sim->search, who->walker->graph, &query).status !=
                NAV_SEARCH_FOUND)
            judge_guessed_refusal(self, who, from, targets->items[i]);
    }
}

/* A test of "no route" that is met by a slip in the goal's height proves less than it seems to. */
static void note_buried_goal(run *self, const agent *who)
{
    if (who->trip.kind != SCENARIO_GOAL_TO || who->result->trips_declined > 1)
        return;
    nav_vec3 goal = who->trip.targets.items[0];
    nav_hit solid = judge_solid_at(self->world, &who->walker->def, goal);
    if (solid.kind && solid.kind != NAV_HIT_OBSTACLE)
        *LIST_ADD(&self->result.notes) =
            text_format("the goal of %s, %s, is inside %s", who->walker->id, point_label(goal).text,
                        hit_label(self->world, solid).text);
}

void claim_close(run *self, agent *who, nav_status status)
{
    claim *trip = &who->trip;
    if (!trip->is_open)
        return;
    trip->is_open = false;
    if (trip->kind == SCENARIO_GOAL_FOLLOW && status == NAV_STATUS_TIMEOUT && !trip->shortfall)
        trip->shortfall = copy_text("it needs a \"max_time\" that is longer than it follows for");
    if (trip->kind == SCENARIO_GOAL_TO_NEAREST && trip->has_set_off &&
        (size_t)who->walker->state.target < trip->targets.count)
        judge_guessed_choice(self, who, &trip->targets, trip->distance, who->walker->state.target,
                             trip->start);
    if (status != NAV_STATUS_UNREACHABLE) {
        who->result->trips_walked += trip->has_set_off;
        return;
    }
    who->result->trips_declined++;
    note_buried_goal(self, who);
    for (size_t i = 0; i < trip->targets.count; i++)
        judge_guessed_refusal(self, who, who->walker->body.position, trip->targets.items[i]);
    if (who->quarry)
        judge_guessed_refusal(self, who, who->walker->body.position, who->quarry->body.position);
}

impasse claim_impasse(run *self, const agent *who)
{
    const claim *trip = &who->trip;
    const walker *body = who->walker;
    nav_search_def query = nav_search_defaults();
    query.from = body->body.position;
    query.targets = who->quarry ? &who->quarry->body.position : trip->targets.items;
    query.target_count = who->quarry ? 1 : (uint32_t)trip->targets.count;
    query.distance = trip->distance;
    query.require_sight = trip->needs_sight;
    query.vitals = body->body.vitals;
    /* A target that was chosen and has no route ends `stuck`, so it is the chooser that had none.
     */
    bool was_choosing = trip->kind == SCENARIO_GOAL_TO_NEAREST && who->source->select_model;
    problem why;
    nav_graph *chooser =
        was_choosing ? simulator_graph(self->sim, body->def, who->source->select_model, &why)
                     : NULL;
    return impasse_find(self->sim, chooser ? chooser : body->graph, &body->def, query);
}

/* The target is the one that libnav names, since that is part of what it claims. */
static destination destination_of(const run *self, const agent *who)
{
    const claim *trip = &who->trip;
    const walker *body = who->walker, *quarry = who->quarry;
    if (quarry)
        return (destination){quarry->body.position, trip->distance, trip->needs_sight, &quarry->def,
                             walker_is_agent(self, quarry) ? &quarry->body.pose : NULL};
    size_t chosen =
        (size_t)body->state.target < trip->targets.count ? (size_t)body->state.target : 0;
    return (destination){trip->targets.items[chosen], trip->distance,
                         .needs_sight = trip->needs_sight};
}

static nav_status judge_trip(run *self, agent *who)
{
    const walker *body = who->walker;
    destination to = destination_of(self, who);
    arrival_kind truth = judge_arrival(self->world, &body->def, &body->body, to);
    if (truth == ARRIVAL_TRUE && !arrival_is_in_range(&body->body, to) && !who->has_snapped) {
        who->has_snapped = true;
        *LIST_ADD(&self->result.notes) = text_format(
            "%s arrived at the baked point that stands for %s, which is %.3g away", body->id,
            point_label(to.target).text, nav_distance(body->body.position, to.target));
    }
    if (truth == ARRIVAL_TRUE)
        return NAV_STATUS_ARRIVED;
    if (who->result->refuted == ARRIVAL_TRUE) {
        who->result->refuted = truth;
        run_fail(self, FAILURE_FALSE_ARRIVAL, body->actor,
                 "at %g s it was said to have arrived, but was %s: at %s, %.3g from %s, with a "
                 "range of %g",
                 run_time(self), arrival_name(truth), point_label(body->body.position).text,
                 nav_distance(body->body.position, to.target), point_label(to.target).text,
                 to.distance);
    }
    return NAV_STATUS_STUCK;
}

/* libnav says only that the time is up. */
static nav_status judge_following(run *self, agent *who)
{
    claim *trip = &who->trip;
    if (self->result.ticks >= trip->last_tick && following_kept_up(&trip->pace))
        return NAV_STATUS_ARRIVED;
    trip->shortfall = text_format(
        "it did not keep up with %s: it was behind for %g s, and ended %.3g away, with a distance "
        "of %g",
        who->quarry->id, (trip->pace.ticks - trip->pace.ticks_with) / self->source->tick_rate,
        nav_distance(who->walker->body.position, who->quarry->body.position), trip->distance);
    record_message(self, REPLAY_EVENT_NOTE, who->walker->actor, trip->shortfall);
    return NAV_STATUS_TIMEOUT;
}

static void judge_claim(run *self, agent *who)
{
    walker *body = who->walker;
    nav_agent_state *state = &body->state;
    bool follows = who->trip.kind == SCENARIO_GOAL_FOLLOW;
    who->trip.has_set_off |= state->status == NAV_STATUS_MOVING;
    if (follows)
        following_watch(&who->trip.pace, &body->body, who->quarry->body.position);
    if (state->status == NAV_STATUS_ARRIVED) {
        state->status = follows ? judge_following(self, who) : judge_trip(self, who);
        if (state->status != NAV_STATUS_ARRIVED)
            nav_agent_stop(body->crowd, body->handle, state->status);
    }
    if (nav_status_is_final(state->status))
        claim_close(self, who, state->status);
}

void claims_judge(run *self)
{
    for (agent *who = self->agents; who < self->agents + self->source->agents.count; who++)
        if (who->trip.is_open)
            judge_claim(self, who);
}
