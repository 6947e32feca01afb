#include "replay/base/vector.h"
#include "sim/outside/binding.h"
#include "sim/outside/crowd.h"
#include "sim/run/label.h"
#include "sim/run/state.h"

#include <math.h>
#include <stdlib.h>

bool walker_is_agent(const run *self, const walker *who)
{
    return (size_t)who->actor < self->source->agents.count;
}

bool walker_place(run *self, walker *who, const char *id, scenario_body body, nav_vec3 at)
{
    who->id = id;
    who->actor = (int32_t)(who - self->walkers);
    who->def = scenario_body_to_nav(self->source, body);
    who->step_start = at;
    who->state.target = -1;
    who->body = nav_body_at(self->world, &who->def, at); /* which may set it onto a slope */
    nav_hit wall = judge_inside(self->world, &who->def, &who->body);
    if (wall.kind != NAV_HIT_NOTHING)
        return FAIL(&self->why, "\"%s\" starts inside a wall: at %s its box meets %s", id,
                    point_label(at).text, hit_label(self->world, wall).text);
    return true;
}

/* Many agents share the recorder's allowance, and it would drop most of what they copied out. */
static uint32_t explored_worth_keeping(const run *self)
{
    enum { MANY = 16 };
    if (!self->records)
        return 0;
    return self->walker_count < MANY ? RECORDER_EXPLORED_LIMIT : RECORDER_EXPLORED_LIMIT / 8;
}

void walker_join(run *self, walker *who, nav_crowd **crowd, nav_agent_def def)
{
    if (!*crowd) {
        nav_crowd_def crowd_def = nav_crowd_defaults(self->world);
        if (walker_is_agent(self, who)) {
            crowd_def.budget = self->budget;
            crowd_def.traffic = self->source->traffic;
            crowd_def.max_requests = (uint32_t)self->source->max_requests;
        }
        crowd_def.explored_limit = explored_worth_keeping(self);
        *crowd = must(nav_crowd_create(&crowd_def));
    }
    def.solid = who->solid;
    def.tag = (uint32_t)who->actor;
    who->crowd = *crowd;
    who->graph = def.graph;
    binding_meet_agent(def.graph, def.tag);
    self->tells_crowd |= crowd_is_heeded(def.graph);
    run_require(self, nav_agent_add(who->crowd, &def, &who->body, &who->handle), who->id);
}

void walker_go(run *self, walker *who, const nav_goal *goal)
{
    nav_agent_set_body(who->crowd, who->handle, &who->body);
    run_require(self, nav_agent_go(who->crowd, who->handle, goal), who->id);
}

void walker_retire(run *self, walker *who)
{
    if (who->crowd)
        nav_agent_remove(who->crowd, who->handle);
    if (solid_exists(who->solid))
        nav_solid_remove(self->world, who->solid);
    who->crowd = NULL;
    who->solid = (nav_solid){0};
    who->state.controls = (nav_controls){0};
    who->retired = true;
}

static void move_solid(run *self, const walker *who)
{
    if (solid_exists(who->solid))
        run_require(self, nav_solid_move(self->world, who->solid, judge_box(&who->def, &who->body)),
                    who->id);
}

void walker_retire_with(run *self, walker *who, nav_status status, nav_hit cause)
{
    if (walker_is_agent(self, who))
        agent_stop(self, &self->agents[who->actor], status, cause);
    walker_retire(self, who);
}

/* One that is walled in stays so, and that is no fault of its physics. */
static void survive_crushing(run *self, walker *who, nav_hit solid)
{
    if (!who->was_inside)
        *LIST_ADD(&self->result.notes) =
            text_format("at %g s %s, which is invulnerable, was left inside %s", run_time(self),
                        who->id, hit_label(self->world, solid).text);
    who->was_inside = true;
}

/* With no way out from under a low roof, it gets down. */
static void stoop(run *self, walker *who)
{
    if (nav_world_kind_of(self->world) != NAV_WORLD_BLOCKS ||
        !judge_inside(self->world, &who->def, &who->body).kind)
        return;
    who->body.pose = nav_body_at(self->world, &who->def, who->body.position).pose;
    move_solid(self, who);
}

void walker_make_room(run *self, walker *who)
{
    if (who->retired || walker_is_only_in_door(self, who))
        return;
    if (nav_body_push_out(self->world, &who->def, who->solid, &who->body)) {
        stoop(self, who);
    } else if (!shove_with_others(self, who)) {
        nav_hit solid = judge_inside(self->world, &who->def, &who->body);
        if (who->def.invulnerable)
            survive_crushing(self, who, solid);
        else
            walker_retire_with(self, who, NAV_STATUS_HARMED, solid);
    }
}

void walkers_make_room(run *self)
{
    for (size_t i = 0; i < self->walker_count; i++)
        walker_make_room(self, &self->walkers[i]);
}

static void put_body(run *self, walker *who, nav_body body)
{
    who->body = body;
    move_solid(self, who);
    walker_make_room(self, who);
}

void walker_teleport(run *self, walker *who, nav_vec3 to)
{
    if (who->retired)
        return;
    nav_body before = who->body, after = nav_body_at(self->world, &who->def, to);
    after.vitals = before.vitals;
    after.heading = before.heading;
    put_body(self, who, after);
    if (is_in_another(self, who)) {
        record_message(self, REPLAY_EVENT_NOTE, who->actor,
                       "was sent back: another agent leaves it no room");
        put_body(self, who, before);
    } else if (who->crowd) {
        run_require(self, nav_agent_teleport(who->crowd, who->handle, &who->body), who->id);
    }
}

static void pass_on_events(run *self)
{
    uint32_t count;
    const nav_event *events = nav_crowd_events(self->agent_crowd, &count);
    for (uint32_t i = 0; i < count; i++) {
        nav_event event = events[i];
        if (event.kind == NAV_EVENT_FINISHED && event.status == NAV_STATUS_ARRIVED)
            event.status = self->walkers[event.tag].state.status; /* as the judge has left it */
        agent_notice(&self->agents[event.tag], &event);
        record_crowd_event(self, &event);
    }
}

static void tell_crowd(const run *self)
{
    LIST(crowd_agent) present = {0};
    for (const walker *who = self->walkers; who < self->walkers + self->source->agents.count; who++)
        if (!who->retired)
            *LIST_ADD(&present) = (crowd_agent){(uint32_t)who->actor, &who->def, &who->body,
                                                who->graph, solid_exists(who->solid)};
    crowd_tell(self->result.ticks - 1, present.items, present.count);
    free(present.items);
}

void walkers_think(run *self)
{
    if (self->tells_crowd)
        tell_crowd(self);
    for (walker *who = self->walkers; who < self->walkers + self->walker_count; who++)
        if (who->crowd)
            run_require(self, nav_agent_set_body(who->crowd, who->handle, &who->body), who->id);
    if (self->agent_crowd)
        run_require(self, nav_crowd_tick(self->agent_crowd), "the crowd");
    if (self->entity_crowd)
        run_require(self, nav_crowd_tick(self->entity_crowd), "the crowd");
    for (walker *who = self->walkers; who < self->walkers + self->walker_count; who++)
        if (who->crowd)
            nav_agent_read(who->crowd, who->handle, &who->state);
    if (self->agent_crowd) {
        claims_judge(self);
        pass_on_events(self);
    }
}

static void step(run *self, walker *who)
{
    step_outcome outcome =
        judge_step(self->world, &who->def, who->solid, &who->body, who->state.controls);
    if (outcome.bump.kind != NAV_HIT_NOTHING) {
        who->bump = outcome.bump;
        who->bump_tick = self->result.ticks;
    }
    if (!who->crowd && !nav_body_supported(&who->body))
        self->result.changed_at = run_time(self); /* it drops through the others' plans */
    if (!who->has_guessed)
        run_fail_on_guess(self, who->actor, "it touched",
                          guess_touched(simulator_guesses(self->sim), &who->def, who->step_start,
                                        who->body.position));
    if (who->body.position.y <= self->fall_line)
        walker_retire_with(self, who, NAV_STATUS_FELL, (nav_hit){0});
    else if (!walker_is_agent(self, who))
        who->body.vitals = (nav_vitals){0}; /* nothing harms an entity */
    else if (outcome.death)
        walker_retire_with(self, who, NAV_STATUS_HARMED, (nav_hit){0});
    else if (outcome.harm.kind != NAV_HIT_NOTHING)
        walker_retire_with(self, who, NAV_STATUS_HARMED, outcome.harm);
}

void walkers_step(run *self)
{
    for (walker *who = self->walkers; who < self->walkers + self->walker_count; who++) {
        who->step_start = who->body.position;
        if (!who->retired)
            step(self, who);
    }
}

walker *walker_named(const run *self, const char *id)
{
    scenario_actor found = actor_map_find(&self->names, id);
    if (found.kind == SCENARIO_ACTOR_AGENT)
        return self->agents[found.index].walker;
    return found.kind == SCENARIO_ACTOR_ENTITY ? self->entities[found.index].walker : NULL;
}

bool walker_is_gone(const run *self, const walker *who)
{
    return who->retired && !walker_is_agent(self, who);
}

void walkers_map_agents(run *self, double width)
{
    spatial_hash_reset(&self->nearby, width, self->source->agents.count);
    for (size_t i = 0; i < self->source->agents.count; i++) {
        nav_vec3 feet = self->walkers[i].body.position;
        if (!self->walkers[i].retired)
            spatial_hash_add(&self->nearby, (nav_box){feet, feet}, i);
    }
}

/* Narrows the span of a step, from 0 to 1, to the part that lies within `low` and `high`. */
static void clip(double from, double to, double low, double high, double span[2])
{
    if (from == to) {
        if (from < low || from > high)
            span[1] = -1;
        return;
    }
    double at_low = (low - from) / (to - from);
    double at_high = (high - from) / (to - from);
    span[0] = fmax(span[0], fmin(at_low, at_high));
    span[1] = fmin(span[1], fmax(at_low, at_high));
}

bool walker_step_enters(const walker *who, nav_box box)
{
    nav_vec3 from = who->step_start;
    nav_vec3 to = who->body.position;
    double span[2] = {0, 1};
    clip(from.x, to.x, box.min.x, box.max.x, span);
    clip(from.y, to.y, box.min.y, box.max.y, span);
    clip(from.z, to.z, box.min.z, box.max.z, span);
    return span[0] <= span[1];
}

nav_box walker_step_bounds(const walker *who)
{
    static const double ROUNDING = 1e-6;
    nav_box start = {who->step_start, who->step_start};
    return box_grown(box_including(start, who->body.position), ROUNDING);
}

nav_hit walker_recent_bump(const run *self, const walker *who)
{
    bool recent = self->result.ticks - who->bump_tick <= run_ticks_in(self, 1);
    return recent ? who->bump : (nav_hit){0};
}
