#include "sim/outside/binding.h"
#include "sim/outside/pathfinder.h"
#include "sim/run/state.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

uint32_t run_ticks_in(const run *self, double seconds)
{
    return scenario_ticks_in(self->source, seconds);
}

double run_time(const run *self)
{
    return self->result.ticks / self->source->tick_rate;
}

void run_require(run *self, nav_error error, const char *id)
{
    if (error == NAV_ERROR_MEMORY) {
        fprintf(stderr, "wayproof: out of memory at %g s, in planning or moving %s\n",
                run_time(self), id);
        exit(2);
    }
    if (error == NAV_OK || self->broken)
        return;
    self->broken = true;
    problem_set(&self->why, "at %g s, %s has a value that is out of range (%s)", run_time(self), id,
                nav_error_name(error));
}

void run_fail(run *self, failure_kind kind, int32_t actor, const char *format, ...)
{
    char detail[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);

    run_failure *failure = LIST_ADD(&self->result.failures);
    *failure = (run_failure){.kind = kind, .tick = self->result.ticks};
    if (actor == RUN_NO_ACTOR) {
        failure->message = copy_text(detail);
    } else {
        const walker *who = &self->walkers[actor];
        failure->actor = copy_text(who->id);
        failure->status = who->state.status;
        failure->message = text_format("%s: %s", who->id, detail);
    }
    record_message(self, REPLAY_EVENT_FAILURE, actor, failure->message);
}

void run_fail_at_impasse(run *self, failure_kind kind, const char *message, const impasse *found)
{
    char *whole = text_format("%s%s", message, found->words);
    *LIST_ADD(&self->result.failures) = (run_failure){kind, self->result.ticks, .message = whole};
    record_impasse(self, whole, found);
}

void run_fail_on_guess(run *self, int32_t actor, const char *deed, nav_hit guess)
{
    if (guess.kind == NAV_HIT_NOTHING)
        return;
    if (actor != RUN_NO_ACTOR)
        self->walkers[actor].has_guessed = true;
    run_fail(self, FAILURE_UNKNOWN_BLOCK, actor, "%s %s", deed,
             guess_describe(simulator_guesses(self->sim), guess).text);
}

void run_destroy(run *self)
{
    if (!self)
        return;
    record_close(self);
    for (size_t i = 0; i < self->source->agents.count; i++) {
        scripted_destroy(self->agents[i].script);
        claim_free(&self->agents[i].trip);
    }
    transcript_end(&self->answers);
    free(self->answers.bytes);
    nav_crowd_destroy(self->agent_crowd);
    nav_crowd_destroy(self->entity_crowd);
    actions_free(self);
    obstacles_clear(self);
    threats_clear(self);
    for (size_t i = self->walker_count; i-- > 0;)
        if (solid_exists(self->walkers[i].solid))
            nav_solid_remove(self->world, self->walkers[i].solid);
    expectations_free(self);
    run_result_free(&self->result);
    free(self->solid_actors.items);
    spatial_hash_free(&self->nearby);
    actor_map_free(&self->names);
    agenda_free(&self->timeline);
    free(self->has_happened);
    triggers_destroy(self->triggers);
    free(self->walkers);
    free(self->agents);
    free(self->entities);
    free(self->obstacles);
    free(self->threats);
    free(self);
}

/* Misbehaviour that the check has found is a failure and no error, and leaves nobody to ask. */
static void watch_pathfinders(run *self)
{
    const misbehaviour *met = outside_misbehaviour();
    if (met && !self->broken && self->checked.kind != FINDING_CRASH) {
        self->broken = true;
        problem_set(&self->why, "at %g s, %s", run_time(self), met->what.text);
    }
    record_answers(self);
}

static void end_tick(run *self)
{
    threats_watch(self);
    obstacles_watch(self);
    triggers_watch(self);
    agents_review(self);
    if (self->agent_crowd)
        self->result.stats = nav_crowd_statistics(self->agent_crowd);
    invariants_check(self);
    expectations_watch(self);
    watch_pathfinders(self);
    self->result.hash = run_hash(self);
    record_frame(self);
}

static bool place_everything(run *self)
{
    if (!agents_place(self) || !entities_place(self) || !record_open(self) ||
        !judge_plans(self, self->options.planner))
        return false;
    judge_guessed_check(self);
    expectations_prepare(self);
    obstacles_place(self);
    threats_place(self);
    if (self->source->obstacles.count > 0)
        walkers_make_room(self);
    timeline_prepare(self);
    triggers_prepare(self);
    end_tick(self);
    return !self->broken;
}

run *run_create(simulator *sim, const scenario *source, run_options options, problem *why)
{
    outside_clear_misbehaviour();
    if (!pathfinders_open_for(source, why))
        return NULL;
    run *self = allocate(1, sizeof *self);
    self->sim = sim;
    self->world = sim->world;
    self->source = source;
    self->options = options;
    self->names = actor_map_of(source);
    self->records = options.replay_path || options.replay_memory;
    self->tick_limit = run_ticks_in(self, source->max_time);
    self->fall_line = judge_fall_line(self->world);
    self->budget =
        source->budget ? (uint64_t)source->budget : nav_crowd_defaults(self->world).budget;
    self->walker_count = source->agents.count + source->entities.count;
    self->walkers = allocate(self->walker_count, sizeof *self->walkers);
    self->agents = allocate(source->agents.count, sizeof *self->agents);
    self->entities = allocate(source->entities.count, sizeof *self->entities);
    self->obstacles = allocate(source->obstacles.count, sizeof *self->obstacles);
    self->threats = allocate(source->threats.count, sizeof *self->threats);
    if (self->records)
        transcript_begin(source, &self->answers);
    return self;
}

bool run_start(run *self, const verdict *checked, problem *why)
{
    self->checked = checked ? *checked : (verdict){0};
    return place_everything(self) || FAIL(why, "%s", self->why.text);
}

bool run_step(run *self)
{
    if ((self->unfinished == 0 && !self->awaits_return && !self->awaits_answer) || self->broken)
        return false;
    self->result.ticks++;
    if (timeline_advance(self))
        walkers_make_room(self);
    obstacles_move(self);
    threats_move(self);
    agents_direct(self);
    entities_direct(self);
    walkers_think(self);
    scripted_steer_all(self);
    actions_step(self);
    walkers_step(self);
    end_tick(self);
    return true;
}

const run_result *run_progress(const run *self)
{
    return &self->result;
}

agent_view run_view_agent(const run *self, size_t index)
{
    const agent *who = &self->agents[index];
    const walker *body = who->walker;
    agent_view seen = {&body->def, &body->body, &body->state, .is_solid = solid_exists(body->solid),
                       .was_crowded_out = who->refusals >> REFUSAL_BODY_IN_THE_WAY & 1};
    if (!who->script && (who->step_begun || who->step > 0) && who->source->goals.count > 0)
        seen.goal = &who->source->goals.items[who->step - !who->step_begun];
    if (who->quarry)
        seen.quarry = &who->quarry->body;
    if (body->crowd) {
        const nav_route *route = nav_agent_route(body->crowd, body->handle);
        seen.path = nav_route_stage(route, NAV_STAGE_PATH);
        seen.waypoints = nav_route_stage(route, NAV_STAGE_WIDENED);
    }
    return seen;
}

const nav_event *run_events(const run *self, uint32_t *count)
{
    *count = 0;
    return self->agent_crowd ? nav_crowd_events(self->agent_crowd, count) : NULL;
}

obstacle_census run_count_obstacles(const run *self)
{
    obstacle_census there = {0};
    for (size_t i = 0; i < self->source->obstacles.count; i++) {
        nav_solid solid = self->obstacles[i].solid;
        if (solid_exists(solid))
            ++*(nav_solid_has_slot(self->world, solid) ? &there.seen : &there.unseen);
    }
    return there;
}

bool run_finish(run *self, run_result *result, problem *why)
{
    expectations_judge(self);
    watch_pathfinders(self); /* a body is stepped on to its landing */
    obstacles_report(self);
    timeline_report(self);
    /* A finding's one agent is there to show the fault, so its replay opens on that agent. */
    bool has_witness = self->source->agents.count == 1 &&
                       self->result.agents.items[0].status != NAV_STATUS_ARRIVED;
    if (self->checked.kind)
        run_fail(self, FAILURE_CHECK, has_witness ? 0 : RUN_NO_ACTOR, "%s: %s",
                 finding_name(self->checked.kind), self->checked.explanation);
    else if (self->checked.explanation[0])
        *LIST_ADD(&self->result.notes) = copy_text(self->checked.explanation);
    actions_undo(self); /* so that the layers show the world as it starts */
    record_layers(self);
    record_answers(self);
    record_close(self);
    if (self->broken)
        return FAIL(why, "%s", self->why.text);
    *result = self->result;
    self->result = (run_result){0};
    return true;
}

bool run_to_end(run *self, run_result *result, problem *why)
{
    while (run_step(self))
        continue;
    return run_finish(self, result, why);
}

bool run_scenario(simulator *sim, const scenario *source, run_options options, run_result *result,
                  problem *why)
{
    *result = (run_result){0};
    run *self = run_create(sim, source, options, why);
    bool ran = self && run_start(self, NULL, why) && run_to_end(self, result, why);
    run_destroy(self);
    return ran;
}

bool run_edits_world(const scenario *source)
{
    for (size_t i = 0; i < source->agents.count && source->world.kind != NAV_WORLD_SURFACES; i++)
        if (source->agents.items[i].script.text)
            return true;
    for (size_t i = 0; i < source->events.count; i++)
        if (source->events.items[i].kind == SCENARIO_EVENT_FILL ||
            source->events.items[i].kind == SCENARIO_EVENT_REBAKE)
            return true;
    return false;
}
