/* Passes what happens in a run to its recorder. */
#include "sim/run/blame.h"
#include "sim/run/label.h"
#include "sim/run/state.h"

#include <stdlib.h>

static size_t actor_count(const run *self)
{
    return self->walker_count + self->source->obstacles.count + self->source->threats.count;
}

static replay_actor *list_actors(const run *self)
{
    replay_actor *actors = allocate(actor_count(self), sizeof *actors);
    for (size_t i = 0; i < self->walker_count; i++) {
        const walker *who = &self->walkers[i];
        actors[i] = (replay_actor){i < self->source->agents.count ? REPLAY_ACTOR_AGENT
                                                                  : REPLAY_ACTOR_ENTITY,
                                   who->id, .size = replay_body_size(&who->def)};
        actors[i].breathes = nav_world_kind_of(self->world) == NAV_WORLD_BLOCKS;
        actors[i].health = actors[i].breathes ? who->def.health : 0;
        actors[i].passes_through = walker_is_agent(self, who) && !solid_exists(who->solid);
    }
    for (size_t i = 0; i < self->source->obstacles.count; i++) {
        const scenario_obstacle *source = &self->source->obstacles.items[i];
        actors[self->walker_count + i] =
            (replay_actor){REPLAY_ACTOR_OBSTACLE, source->id, .size = source->size,
                           .is_platform = source->platform};
    }
    for (size_t i = 0; i < self->source->threats.count; i++) {
        const scenario_threat *source = &self->source->threats.items[i];
        actors[self->walker_count + self->source->obstacles.count + i] = (replay_actor){
            REPLAY_ACTOR_THREAT, source->id, .size = {2 * source->radius, 1, 2 * source->radius},
            .memory = source->memory};
    }
    return actors;
}

bool record_open(run *self)
{
    if (!self->records)
        return true;
    text written = {0};
    scenario_write(self->source, NULL, &written);
    replay_actor *actors = list_actors(self);
    recorder_def def = {.name = self->source->name ? self->source->name : "",
                        .tick_rate = self->source->tick_rate,
                        .world = self->world,
                        .actors = actors,
                        .actor_count = (uint32_t)actor_count(self),
                        .scenario = written.bytes,
                        .scenario_size = written.size,
                        .path = self->options.replay_path,
                        .memory = self->options.replay_memory};
    self->recorder = recorder_open(&def, &self->why);
    self->frame = allocate(actor_count(self), sizeof *self->frame);
    if (self->recorder)
        record_markers(self->recorder, self->source);
    free(actors);
    free(written.bytes);
    return self->recorder != NULL;
}

void record_close(run *self)
{
    problem why;
    if (self->recorder && !recorder_close(self->recorder, &why) && !self->broken) {
        self->broken = true;
        self->why = why;
    }
    self->recorder = NULL;
    free(self->frame);
    self->frame = NULL;
}

static int32_t actor_awaited(const nav_reservation *held)
{
    nav_hit_kind kind = held->waits_for.kind;
    bool is_actor = kind == NAV_HIT_BODY || kind == NAV_HIT_OBSTACLE || kind == NAV_HIT_THREAT;
    return is_actor ? (int32_t)held->waits_for.tag : REPLAY_NO_ACTOR;
}

static bool same_reservation(const nav_reservation *a, const nav_reservation *b)
{
    bool same = a->place_count == b->place_count && actor_awaited(a) == actor_awaited(b);
    for (uint32_t i = 0; same && i < a->place_count; i++)
        same = nav_distance(a->places[i], b->places[i]) == 0;
    return same;
}

static void record_reservation(run *self, walker *who)
{
    nav_reservation held = {0};
    if (who->crowd)
        nav_agent_reservation(who->crowd, who->handle, &held);
    if (same_reservation(&held, &who->recorded_reservation))
        return;
    who->recorded_reservation = held;
    recorder_reservation(self->recorder, &(replay_reservation){.actor = who->actor,
                                                               .places = held.places,
                                                               .place_count = held.place_count,
                                                               .waits_for = actor_awaited(&held)});
}

/* Whatever it has lost that is not yet on record. */
static void record_damage(run *self, const walker *who)
{
    nav_vitals *recorded = &self->frame[who->actor].body.vitals;
    double lost = who->body.vitals.damage - recorded->damage;
    if (lost <= 0)
        return;
    *recorded = who->body.vitals;
    bool drowns = who->body.wet && replay_air(&who->body) == 0;
    char *message =
        text_format("lost %g health %s", lost, drowns ? "for want of air" : "in a fall");
    record_message(self, REPLAY_EVENT_DAMAGE, who->actor, message);
    free(message);
}

void record_frame(run *self)
{
    if (!self->recorder)
        return;
    for (size_t i = 0; i < self->solid_actors.count; i++)
        record_reservation(self, &self->walkers[self->solid_actors.items[i]]);
    replay_state *state = self->frame;
    for (const walker *who = self->walkers; who < self->walkers + self->walker_count; who++) {
        record_damage(self, who);
        *state++ = (replay_state){walker_is_gone(self, who), who->body, who->state};
    }
    for (size_t i = 0; i < self->source->obstacles.count; i++)
        *state++ = (replay_state){.absent = !solid_exists(self->obstacles[i].solid),
                                  .body.position = self->obstacles[i].position};
    for (size_t i = 0; i < self->source->threats.count; i++)
        *state++ = (replay_state){.absent = !threat_is_on(&self->threats[i]),
                                  .body.position = self->threats[i].position};
    recorder_frame(self->recorder, self->frame, self->result.hash);
}

void record_goal(run *self, const agent *who, const scenario_goal *goal)
{
    static const replay_goal_kind kinds[] = {[SCENARIO_GOAL_TO] = REPLAY_GOAL_TO,
                                             [SCENARIO_GOAL_TO_NEAREST] = REPLAY_GOAL_NEAREST,
                                             [SCENARIO_GOAL_TO_ENTITY] = REPLAY_GOAL_PURSUE,
                                             [SCENARIO_GOAL_FOLLOW] = REPLAY_GOAL_FOLLOW,
                                             [SCENARIO_GOAL_WAIT] = REPLAY_GOAL_WAIT};
    if (!self->recorder)
        return;
    bool has_one = goal->kind == SCENARIO_GOAL_TO;
    recorder_goal(self->recorder,
                  &(replay_goal){.actor = who->walker->actor,
                                 .kind = kinds[goal->kind],
                                 .targets = has_one ? &goal->to : goal->targets.items,
                                 .target_count = has_one ? 1 : (uint32_t)goal->targets.count,
                                 .quarry = who->quarry ? who->quarry->actor : REPLAY_NO_ACTOR,
                                 .distance = goal->distance});
}

/* With no route to show, what the search explored is all that tells why. */
static void record_search(run *self, const walker *who, bool has_route)
{
    replay_route record = {.actor = who->actor};
    for (nav_stage each = 0; has_route && each < NAV_STAGE_COUNT; each++)
        record.stages[each] = nav_route_stage(nav_agent_route(who->crowd, who->handle), each);
    record.explored = nav_agent_explored(who->crowd, who->handle, &record.explored_count);
    if (has_route || record.explored_count > 0)
        recorder_route(self->recorder, &record);
}

static nav_hit shape_at_fault(const run *self, const walker *who, const nav_event *event)
{
    if (event->hit.kind != NAV_HIT_NOTHING)
        return event->hit;
    nav_body_def body = judge_stature(&who->def, &who->body);
    if (event->reason == NAV_REASON_MODELS_DISAGREE || event->kind == NAV_EVENT_STRUCK_OFF)
        return blame_move(self->world, &body, event->from, event->move, (nav_hit){0});
    if (event->kind == NAV_EVENT_STALLED || event->status == NAV_STATUS_STUCK)
        return blame_move(self->world, &body, event->from, event->move,
                          walker_recent_bump(self, who));
    return event->hit;
}

/* A crowd or a script may meet thousands, so only the first are explained. */
static impasse impasse_behind(run *self, const nav_event *event)
{
    enum { RUN_WORK_LIMIT = 1000000, LEAST_WORK = RUN_WORK_LIMIT / 64 };
    if (event->kind != NAV_EVENT_FINISHED || event->status != NAV_STATUS_UNREACHABLE ||
        (event->reason != NAV_REASON_NO_ROUTE && event->reason != NAV_REASON_DEADLY) ||
        self->impasse_work >= RUN_WORK_LIMIT)
        return (impasse){0};
    impasse found = claim_impasse(self, &self->agents[event->tag]);
    self->impasse_work += LEAST_WORK + found.work;
    return found;
}

void record_crowd_event(run *self, const nav_event *event)
{
    if (!self->recorder)
        return;
    const walker *who = &self->walkers[event->tag];
    if (event->kind == NAV_EVENT_ROUTE)
        record_search(self, who, true);
    else if (event->status == NAV_STATUS_UNREACHABLE && self->agents[event->tag].routes == 0)
        record_search(self, who, false);
    impasse found = impasse_behind(self, event);
    replay_event record = {.actor = who->actor,
                           .type = REPLAY_EVENT_AGENT,
                           .detail = *event,
                           .impasse = impasse_record(&found)};
    record.detail.hit = shape_at_fault(self, who, event);
    recorder_event(self->recorder, &record);
}

void record_finish(run *self, const agent *who, nav_hit cause)
{
    if (!self->recorder)
        return;
    record_damage(self, who->walker); /* the cause before its effect */
    const walker *body = who->walker;
    const agent_result *result = who->result;
    char *death = result->reason
                      ? text_format("%s killed it", death_label(&body->def, &body->body).text)
                      : NULL;
    recorder_event(self->recorder, &(replay_event){.actor = body->actor,
                                                   .type = REPLAY_EVENT_AGENT,
                                                   .message = death,
                                                   .detail = {NAV_EVENT_FINISHED, result->reason,
                                                              .status = result->status,
                                                              .target = -1, .hit = cause}});
    free(death);
}

void record_answers(run *self)
{
    if (self->recorder && self->answers.size > 0) {
        recorder_answers(self->recorder, self->answers.bytes, self->answers.size);
        self->answers.size = 0;
    }
}

void record_fill(run *self, const scenario_fill *fill)
{
    if (!self->recorder)
        return;
    replay_edit edit = {.from = fill->from, .to = fill->to};
    edit.value = nav_world_grid(self->world) ? (uint8_t)fill->block[0]
                                             : nav_world_block_at(self->world, fill->from);
    recorder_edit(self->recorder, &edit);
}

void record_edit(run *self, nav_edit edit)
{
    if (self->recorder)
        recorder_edit(self->recorder,
                      &(replay_edit){.from = edit.cell, .to = edit.cell, .value = edit.block});
}

void record_action(run *self, const walker *who, const action_answer *answer)
{
    static const replay_answer kinds[] = {[ANSWER_BEGUN] = REPLAY_ANSWER_BEGUN,
                                          [ANSWER_DONE] = REPLAY_ANSWER_DONE,
                                          [ANSWER_REFUSED] = REPLAY_ANSWER_REFUSED};
    if (!self->recorder)
        return;
    replay_event event = {.actor = who->actor,
                          .type = REPLAY_EVENT_ACTION,
                          .detail.target = -1,
                          .action = answer->action,
                          .answer = kinds[answer->kind]};
    if (answer->kind == ANSWER_REFUSED) {
        event.refusal = refusal_name(answer->reason);
        event.message = refusal_clause(answer->reason);
    }
    recorder_event(self->recorder, &event);
}

void record_impasse(run *self, const char *message, const impasse *found)
{
    if (self->recorder)
        recorder_event(self->recorder, &(replay_event){.actor = REPLAY_NO_ACTOR,
                                                       .type = REPLAY_EVENT_FAILURE,
                                                       .message = message,
                                                       .detail.target = -1,
                                                       .impasse = impasse_record(found)});
}

void record_message(run *self, replay_event_type type, int32_t actor, const char *message)
{
    if (self->recorder)
        recorder_event(
            self->recorder,
            &(replay_event){.actor = actor, .type = type, .message = message, .detail.target = -1});
}
