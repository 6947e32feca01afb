#include "sim/oracle/attempt.h"

#include "sim/judge/footing.h"
#include "sim/judge/judge.h"
#include "sim/outside/binding.h"
#include "sim/outside/crowd.h"
#include "sim/run/headless_pilot.h"

#include <math.h>
#include <string.h>

#define STALL_RANGE 0.3

/* From here on, a body that had further to go would be on its next move. */
#define CLOSE_TO_END 0.35

enum {
    TRIP_SECONDS = 30,           /* for a pilot that never arrives; and one for each length */
    FALLEN_OUT = 4,              /* below the world */
    LONGEST_DIG_TICKS = 1 << 17, /* obsidian, by hand, afloat */
    DIGGING_SECONDS = 300        /* that a pilot may spend on it besides */
};

/* The follower gives up by itself. This only ends one that never does. */
static double tick_limit(const trial *self, nav_path path)
{
    double ticks = self->body.tick_rate * 30 * (nav_path_length(path) + path.count) +
                   2 * nav_path_handling_ticks(path, &self->body);
    return self->body.hands.can_dig ? ticks + LONGEST_DIG_TICKS * path.count : ticks;
}

/* One agent, alone in a crowd of its own. */
typedef struct {
    const trial *trial;
    const planner *by;
    nav_crowd *crowd;
    nav_agent agent;
    nav_agent_state state;
    nav_body body;
    hands *hands;  /* NULL until it acts */
    nav_mark mark; /* of the world before that */
    bool is_piloted, is_digging;
    uint32_t tick;
    attempt made;
    nav_stance from;
    nav_move move; /* the last that it was at; of kind NONE if it has shown no route */
    bool is_close; /* it has come to the end of its path, but for settling there */
} solo_run;

static bool solo_begin(solo_run *self, const trial *in, const planner *by, nav_vec3 start)
{
    nav_crowd_def crowd_def = nav_crowd_defaults(in->world);
    crowd_def.search_slots = 1;
    *self = (solo_run){in, by, must(nav_crowd_create(&crowd_def)),
                       .body = nav_body_at(in->world, &in->body, start),
                       .made = {.start = start, .end = start, .highest = start.y}};
    nav_agent_def agent_def = nav_agent_defaults(by->graph);
    if (in->stuck_timeout > 0)
        agent_def.stuck_timeout = in->stuck_timeout;
    binding_meet_agent(by->graph, agent_def.tag);
    return nav_agent_add(self->crowd, &agent_def, &self->body, &self->agent) == NAV_OK;
}

/* Call it once `made` is complete. */
static void solo_end(solo_run *self)
{
    nav_crowd_destroy(self->crowd);
    if (!self->hands)
        return;
    if (!self->made.arrived && self->move.kind)
        self->made.diagnosis = diagnose(self->trial, self->by, self->from, self->move, &self->made);
    hands_destroy(self->hands);
    if (nav_world_rewind(self->trial->world, self->mark) != NAV_OK)
        out_of_memory();
}

/* Notes the move in hand. True if it is a new one. */
static bool note_move(solo_run *self)
{
    nav_path route = nav_route_stage(nav_agent_route(self->crowd, self->agent), NAV_STAGE_WIDENED);
    uint32_t waypoint = self->state.waypoint;
    if (waypoint == 0 || waypoint >= route.count ||
        (self->move.kind == route.moves[waypoint].kind &&
         same_stance(self->move.to, route.moves[waypoint].to) &&
         memcmp(&self->move.action.cell, &route.moves[waypoint].action.cell, sizeof(nav_cell)) ==
             0))
        return false;
    self->from = route.moves[waypoint - 1].to;
    self->move = route.moves[waypoint];
    return true;
}

static void solo_act(solo_run *self)
{
    const trial *in = self->trial;
    nav_controls controls = self->state.controls;
    headless_move(self->by->graph, 0, in->world, &in->body, &self->body);
    if (!self->hands && controls.action.kind && nav_world_rules(in->world)) {
        self->mark = nav_world_mark(in->world);
        self->hands = hands_create(in->world, &in->body);
        hands_serve(self->hands, self->by->graph);
        self->made.has_acted = true;
    }
    if (!self->hands)
        return;
    hands_report report = hands_step(self->hands, &self->body, controls, NULL, 0);
    size_t item_count;
    const nav_item *items = hands_inventory(self->hands, &item_count);
    binding_tell_hands(self->by->graph, 0, report.answers, report.answer_count, items, item_count);
    self->is_digging &= controls.action.kind == NAV_ACTION_DIG;
    for (size_t i = 0; i < report.answer_count; i++) {
        action_answer answer = report.answers[i];
        self->is_digging = answer.kind == ANSWER_BEGUN;
        if (!self->made.last_answer.lets_fluid_loose)
            self->made.last_answer = answer;
    }
}

static nav_reason reason_for_ending(const solo_run *self)
{
    uint32_t count;
    const nav_event *events = nav_crowd_events(self->crowd, &count);
    for (uint32_t i = 0; i < count; i++)
        if (events[i].kind == NAV_EVENT_FINISHED)
            return events[i].reason;
    return NAV_REASON_NONE;
}

/* False once it is over. */
static bool solo_step(solo_run *self)
{
    const trial *in = self->trial;
    attempt *made = &self->made;
    if (self->is_piloted)
        crowd_tell(self->tick++, &(crowd_agent){0, &in->body, &self->body, self->by->graph, true},
                   1);
    nav_agent_set_body(self->crowd, self->agent, &self->body);
    if (nav_crowd_tick(self->crowd) == NAV_ERROR_MEMORY)
        out_of_memory();
    nav_agent_read(self->crowd, self->agent, &self->state);
    if (nav_status_is_final(self->state.status)) {
        made->keys.ending = self->is_piloted ? reason_for_ending(self) : NAV_REASON_NONE;
        return false;
    }
    made->waypoint = self->state.waypoint;
    if (note_move(self) && self->is_piloted) { /* what it met on earlier moves is not at issue */
        key_log_begin_move(&made->keys);
        made->bump = (nav_hit){0};
        made->highest = fmax(self->body.position.y, self->from.position.y);
    }
    key_log_note(&made->keys, &self->body, self->state.controls);
    solo_act(self);
    nav_vitals before = self->body.vitals;
    step_outcome outcome =
        judge_step(in->world, &in->body, (nav_solid){0}, &self->body, self->state.controls);
    if (outcome.bump.kind)
        made->bump = outcome.bump;
    made->end = self->body.position;
    made->highest = fmax(made->highest, made->end.y);
    made->harm = outcome.harm;
    made->death = outcome.death;
    made->fall = self->body.fall;

    /* The tick on which it drowns gives it some breath back. */
    nav_vitals now = self->body.vitals;
    bool drowns = now.damage > before.damage && now.breath == NAV_BREATH_TICKS;
    made->wet_ticks +=
        made->waypoint > 0 && !self->is_close && (drowns || now.breath > before.breath);
    made->fall_damage += drowns ? 0 : now.damage - before.damage;
    return !attempt_was_harmed(made);
}

attempt attempt_path(const trial *self, const planner *by, nav_path path, nav_vec3 start)
{
    solo_run solo;
    bool going = solo_begin(&solo, self, by, start) &&
                 nav_agent_follow(solo.crowd, solo.agent, path) == NAV_OK;
    double ticks = tick_limit(self, path);
    nav_vec3 end = path.moves[path.count - 1].to.position;
    for (uint64_t tick = 0; going && (double)tick < ticks; tick++) {
        going = solo_step(&solo);
        solo.is_close |= solo.made.waypoint + 1 == path.count &&
                         nav_distance(solo.body.position, end) < CLOSE_TO_END;
    }

    /* An engine's body is steered in the air too, so it may be over its end and yet to land. */
    if (self->body.tolerance > 0)
        solo.body = judge_landing(self->world, &self->body, solo.body).body;

    /* Where the body is counts, and not what the follower says of it. */
    solo.made.end = solo.body.position;
    solo.made.arrived = !attempt_was_harmed(&solo.made) && footing_reached(&solo.body, end);
    solo_end(&solo);
    return solo.made;
}

/* A pilot that is stuck may well spend its longest on each tick. */
typedef struct {
    nav_vec3 anchor;
    uint32_t ticks;
} stall_watch;

static bool has_stalled(stall_watch *watch, const solo_run *solo)
{
    nav_vec3 feet = solo->body.position;
    bool is_at_work = solo->is_digging || (solo->hands && hands_are_waiting(solo->hands));
    if (solo->body.webbed || is_at_work || level_distance(feet, watch->anchor) > STALL_RANGE ||
        (nav_body_supported(&solo->body) && fabs(feet.y - watch->anchor.y) > STALL_RANGE))
        *watch = (stall_watch){.anchor = feet};
    const nav_body_def *def = &solo->trial->body;
    return ++watch->ticks > def->tick_rate + nav_path_handling_ticks((nav_path){0}, def);
}

piloted_trip attempt_trip(const trial *self, const planner *by, nav_vec3 from, nav_vec3 to)
{
    nav_goal goal = nav_goal_defaults(NAV_GOAL_TO);
    goal.targets = &to;
    goal.target_count = 1;
    goal.distance = PILOT_GOAL_DISTANCE;
    solo_run solo;
    bool going =
        solo_begin(&solo, self, by, from) && nav_agent_go(solo.crowd, solo.agent, &goal) == NAV_OK;
    solo.is_piloted = true;
    stall_watch watch = {.anchor = from};
    double ticks =
        self->body.tick_rate * (TRIP_SECONDS + self->stuck_timeout + nav_distance(from, to));
    /* A vehicle may have to stop and turn for each length of its way. */
    ticks += (1 + nav_distance(from, to)) * nav_path_handling_ticks((nav_path){0}, &self->body);
    double depths = nav_world_bounds(self->world).min.y - FALLEN_OUT;
    double most = ticks + self->body.tick_rate * DIGGING_SECONDS;
    for (uint64_t tick = 0; going && (double)tick < fmin(ticks, most); tick++) {
        going = solo_step(&solo) && solo.body.position.y > depths &&
                !(self->is_hasty && has_stalled(&watch, &solo));
        ticks += solo.is_digging;
    }
    solo.made.arrived = solo.state.status == NAV_STATUS_ARRIVED &&
                        judge_arrival(self->world, &self->body, &solo.body,
                                      (destination){to, .distance = goal.distance}) == ARRIVAL_TRUE;
    solo_end(&solo);
    return (piloted_trip){solo.made, solo.state.status == NAV_STATUS_UNREACHABLE, solo.from,
                          solo.move};
}

attempt attempt_move(const trial *self, const planner *by, nav_stance from, nav_move move,
                     nav_vec3 start)
{
    const nav_move moves[] = {{.to = from}, move};
    return attempt_path(self, by, (nav_path){moves, COUNT_OF(moves)}, start);
}
