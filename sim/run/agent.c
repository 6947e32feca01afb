/* Takes each agent through its goals, script or inputs, and keeps its result up to date. */
#include "sim/run/label.h"
#include "sim/run/state.h"

#include <math.h>

bool agent_definition(run *self, const agent *who, nav_agent_def *def)
{
    const scenario_agent *source = who->source;
    nav_graph *graph = simulator_graph(self->sim, who->walker->def, source->model, &self->why);
    if (!graph)
        return false;
    *def = nav_agent_defaults(graph);
    if (source->select_model) {
        def->select_graph =
            simulator_graph(self->sim, who->walker->def, source->select_model, &self->why);
        if (!def->select_graph)
            return false;
    }
    def->algorithm = source->algorithm;
    def->caution = scenario_caution(source);
    def->auto_repath = source->auto_repath;
    def->repath_delay = source->repath_delay;
    def->blocked_timeout = source->blocked_timeout;
    def->stuck_timeout = source->stuck_timeout;
    return true;
}

static bool join_crowd(run *self, const agent *who)
{
    nav_agent_def def;
    if (!agent_definition(self, who, &def))
        return false;
    walker_join(self, who->walker, &self->agent_crowd, def);
    return true;
}

static bool place(run *self, agent *who)
{
    const scenario_agent *source = who->source;
    walker *body = who->walker;
    if (!walker_place(self, body, source->id, source->body, source->at))
        return false;
    if (source->velocity.given)
        body->body.velocity = source->velocity.value;
    if (source->avoid_agents) {
        run_require(self,
                    nav_solid_add(self->world, NAV_SOLID_BODY, judge_box(&body->def, &body->body),
                                  (uint32_t)body->actor, &body->solid),
                    body->id);
        *LIST_ADD(&self->solid_actors) = body->actor;
    }
    return (source->goals.count == 0 && !source->script.text) || join_crowd(self, who);
}

static void load_scripts(run *self)
{
    agent *end = self->agents + self->source->agents.count;
    size_t count = 0;
    for (const agent *who = self->agents; who < end; who++)
        count += who->source->script.text != NULL;
    for (agent *who = self->agents; who < end; who++)
        who->script = who->source->script.text ? scripted_create(self, who, count) : NULL;
}

bool agents_place(run *self)
{
    size_t count = self->source->agents.count;
    for (size_t i = 0; i < count; i++)
        *LIST_ADD(&self->result.agents) =
            (agent_result){.id = copy_text(self->source->agents.items[i].id), .target = -1};
    for (size_t i = 0; i < count; i++) {
        self->agents[i] = (agent){.source = &self->source->agents.items[i],
                                  .walker = &self->walkers[i],
                                  .result = &self->result.agents.items[i]};
        if (!place(self, &self->agents[i]))
            return false;
    }
    self->unfinished = count;
    load_scripts(self);
    walker *first, *second;
    if (find_overlap(self, &first, &second))
        return FAIL(&self->why,
                    "\"%s\" and \"%s\" start in each other, near %s; move one, or give it "
                    "\"avoid_agents\": false",
                    first->id, second->id, point_label(first->body.position).text);
    return true;
}

static void finish(run *self, agent *who, nav_status status)
{
    if (!who->finished && status == NAV_STATUS_UNREACHABLE &&
        who->result->reason == NAV_REASON_OUT_OF_WORK)
        *LIST_ADD(&self->result.notes) = text_format(
            "the search of %s gave up, so its goal may have a route after all", who->walker->id);
    self->unfinished -= !who->finished;
    who->finished = true;
    who->result->status = status;
    who->result->time = run_time(self);
}

void agent_give_up(run *self, agent *who, nav_status status, nav_hit cause)
{
    claim_close(self, who, status);
    who->result->status = status;
    who->result->reason = judge_death(&who->walker->def, &who->walker->body);
    who->harm = status == NAV_STATUS_HARMED ? cause : (nav_hit){0};
    record_finish(self, who, cause);
    if (who->walker->crowd && status != NAV_STATUS_ARRIVED)
        nav_agent_stop(who->walker->crowd, who->walker->handle, status);
}

void agent_stop(run *self, agent *who, nav_status status, nav_hit cause)
{
    finish(self, who, status);
    agent_give_up(self, who, status, cause);
    if (who->script)
        scripted_cut_short(who->script, status);
}

void agent_begin_goal(run *self, agent *who, const scenario_goal *goal)
{
    claim_open(self, who, goal);
    who->step_begun = true;
    who->routes = 0;
    who->quarry = goal->quarry ? walker_named(self, goal->quarry) : NULL;
    record_goal(self, who, goal);
    if (goal->kind == SCENARIO_GOAL_WAIT) {
        who->step_end = self->result.ticks - 1 + run_ticks_in(self, goal->duration);
    } else {
        nav_goal trip = scenario_goal_to_nav(goal);
        trip.is_stopover = who->step + 1 < who->source->goals.count;
        walker_go(self, who->walker, &trip);
    }
}

bool agent_tracks_quarry(run *self, const agent *who)
{
    const walker *body = who->walker, *quarry = who->quarry;
    if (!quarry)
        return true;
    if (walker_is_gone(self, quarry))
        return false;
    nav_agent_set_quarry(body->crowd, body->handle, quarry->body.position, quarry->def.height);
    /* An entity may be moved without a step, which is what keeps a pose up to date. */
    bool has_pose =
        walker_is_agent(self, quarry) || nav_world_kind_of(self->world) != NAV_WORLD_BLOCKS;
    nav_agent_set_quarry_pose(
        body->crowd, body->handle,
        has_pose ? quarry->body.pose
                 : nav_body_at(self->world, &quarry->def, quarry->body.position).pose);
    return true;
}

static void direct_by_goals(run *self, agent *who)
{
    if (!who->step_begun)
        agent_begin_goal(self, who, &who->source->goals.items[who->step]);
    if (!agent_tracks_quarry(self, who))
        agent_stop(self, who, NAV_STATUS_LOST, (nav_hit){0});
}

static uint32_t start_tick(const run *self, const agent *who)
{
    return run_ticks_in(self, who->source->start_time);
}

/* Moves on to the input that covers the coming tick. False if they have run out. */
static bool find_input(const run *self, agent *who)
{
    uint32_t elapsed = self->result.ticks - start_tick(self, who);
    while (who->step_end <= elapsed && who->step < who->source->inputs.count)
        who->step_end += (uint32_t)who->source->inputs.items[who->step++].ticks;
    return who->step_end > elapsed;
}

static nav_controls controls_of(run *self, const scenario_input *input)
{
    nav_controls controls = input->controls;
    if (input->use.given)
        controls.action = (nav_action){NAV_ACTION_USE, .cell = input->use.at};
    else if (input->dig.given)
        controls.action = (nav_action){NAV_ACTION_DIG, .cell = input->dig.at};
    else if (input->place.given)
        controls.action = (nav_action){NAV_ACTION_PLACE, .cell = input->place.at};
    if (input->place.block && !self->broken)
        self->broken =
            !block_add_named(self->world, input->place.block, &controls.action.block, &self->why);
    return controls;
}

void agents_direct(run *self)
{
    for (agent *who = self->agents; who < self->agents + self->source->agents.count; who++) {
        if (who->finished || self->result.ticks <= start_tick(self, who))
            who->walker->state.controls = (nav_controls){0};
        else if (who->script)
            scripted_direct(who->script);
        else if (who->source->goals.count > 0)
            direct_by_goals(self, who);
        else
            who->walker->state.controls =
                controls_of(self, &who->source->inputs.items[who->step - 1]);
    }
}

void agent_notice(agent *who, const nav_event *event)
{
    if (event->kind == NAV_EVENT_FINISHED && !who->finished)
        who->result->reason = event->reason;
    who->routes += event->kind == NAV_EVENT_ROUTE;
    if (event->kind == NAV_EVENT_ROUTE && who->result->waypoints == 0) {
        const nav_route *route = nav_agent_route(who->walker->crowd, who->walker->handle);
        uint32_t count = nav_route_stage(route, NAV_STAGE_COUNT - 1).count;
        who->result->waypoints = count > 0 ? count - 1 : 0;
    }
}

static void review_goal(run *self, agent *who)
{
    const scenario_goal *goal = &who->source->goals.items[who->step];
    bool waits = goal->kind == SCENARIO_GOAL_WAIT;
    nav_status status = who->walker->state.status;
    if (waits)
        status = self->result.ticks >= who->step_end ? NAV_STATUS_ARRIVED : NAV_STATUS_WAITING;
    if (goal->kind == SCENARIO_GOAL_TO_NEAREST)
        who->result->target = who->walker->state.target;

    if (status == NAV_STATUS_ARRIVED && who->step + 1 < who->source->goals.count) {
        who->step++;
        who->step_begun = false;
        who->result->status = NAV_STATUS_PLANNING;
    } else if (!nav_status_is_final(status)) {
        who->result->status = status;
    } else if (waits) {
        agent_stop(self, who, status, (nav_hit){0});
    } else {
        finish(self, who, status);
    }
}

static void review_status(run *self, agent *who)
{
    if (self->result.ticks < start_tick(self, who)) {
        who->result->status = NAV_STATUS_WAITING;
    } else if (who->script) {
        who->result->status = scripted_review(who->script);
        if (nav_status_is_final(who->result->status))
            finish(self, who, who->result->status);
    } else if (who->source->goals.count > 0) {
        if (who->step_begun)
            review_goal(self, who);
    } else if (find_input(self, who)) {
        who->result->status = NAV_STATUS_MOVING;
    } else {
        agent_stop(self, who, NAV_STATUS_STOPPED, (nav_hit){0});
    }
    if (!who->finished && self->result.ticks >= self->tick_limit)
        agent_stop(self, who, NAV_STATUS_TIMEOUT, walker_recent_bump(self, who->walker));
}

/* One that has stepped aside holds the run open, and its time is that of its return. If time
 * runs out first, it is not at its goal. */
static void review_return(run *self, agent *who)
{
    bool aside = who->walker->state.aside && !who->walker->retired &&
                 who->result->status == NAV_STATUS_ARRIVED;
    if (who->was_aside)
        who->result->time = run_time(self);
    who->was_aside = aside;
    if (aside && self->result.ticks >= self->tick_limit)
        agent_stop(self, who, NAV_STATUS_TIMEOUT, (nav_hit){0});
    else
        self->awaits_return |= aside;
}

void agents_review(run *self)
{
    self->awaits_return = false;
    for (agent *who = self->agents; who < self->agents + self->source->agents.count; who++) {
        walker *body = who->walker;
        agent_result *result = who->result;
        if (!who->finished)
            review_status(self, who);
        else
            review_return(self, who);
        body->state.status = result->status;
        result->position = body->body.position;
        if (self->result.ticks > 0)
            result->distance += nav_distance(body->step_start, body->body.position);
        if (!body->retired && nav_body_supported(&body->body)) {
            if (result->footing_time <= self->result.changed_at)
                result->first_footing = result->position;
            result->footing_time = run_time(self);
            result->last_footing = result->position;
        }
        result->deepest_fall = fmax(result->deepest_fall, body->body.fall);
        result->damage = body->body.vitals.damage;
        result->digging_ticks += body->state.controls.action.kind == NAV_ACTION_DIG;
        result->blocks_used = body->body.vitals.blocks;
        result->repaths = body->state.repaths;
        result->recoveries = body->state.recoveries;
    }
}
