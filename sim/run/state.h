/* The inside of a run, shared by the files of this folder alone.
 *
 * Actors are numbered as the replay has them: agents, then entities, obstacles and threats. A
 * solid's tag and a nav agent's tag are that number. */
#ifndef SIM_RUN_STATE_H
#define SIM_RUN_STATE_H

#include "replay/base/box_tree.h"
#include "replay/format/recorder.h"
#include "sim/judge/hands.h"
#include "sim/judge/judge.h"
#include "sim/run/agenda.h"
#include "sim/run/impasse.h"
#include "sim/run/run.h"
#include "sim/run/spatial_hash.h"
#include "sim/scenario/actor_map.h"

/* What agents and entities have in common: a body under physics, and perhaps a nav_agent in a
 * crowd. */
typedef struct {
    const char *id;
    int32_t actor;
    nav_body_def def;
    nav_body body;
    nav_solid solid;     /* none unless it avoids other agents */
    nav_vec3 step_start; /* where its last step began */
    nav_vec3 last_seen;  /* by the triggers, as the last tick ended */
    nav_hit bump;        /* the last shape that stopped it */
    uint32_t bump_tick;
    nav_box swung_in;         /* holds the shapes that actions have put in it; or is zero */
    uint32_t climbs_out_tick; /* by which it is out of the last block that fell on its feet */

    hands *hands; /* NULL until its first action, and it has all of `def.hands` until then */
    hands_report last_report; /* of the last actions_step, and good until the next */

    nav_crowd *crowd; /* NULL unless it has goals or a script */
    nav_graph *graph;
    nav_agent handle;
    nav_agent_state state; /* its status is that of the whole list of goals */
    nav_reservation recorded_reservation;

    bool retired; /* harmed, fallen or removed: it moves no more, and is in nobody's way */
    bool was_inside, was_overlapping; /* each invariant is reported once */
    bool has_guessed;                 /* and so is an unknown block */
} walker;

typedef struct scripted scripted;

/* An agent's present trip as the judge knows it, apart from what libnav says. */
typedef struct {
    bool is_open; /* it has yet to end */
    scenario_goal_kind kind;
    nav_vec3 start;
    scenario_points targets; /* empty if it has a quarry */
    double distance;
    bool needs_sight, has_set_off;
    uint32_t last_tick; /* of a `follow` */
    following pace;
    char *shortfall; /* why a `follow` did not count as arriving; or NULL */
} claim;

typedef struct {
    const scenario_agent *source;
    walker *walker;
    agent_result *result;
    scripted *script; /* or NULL */
    size_t step;      /* the index of its goal, or one past that of its input */
    bool step_begun;
    uint32_t step_end;    /* the last tick of a wait or an input */
    const walker *quarry; /* while it pursues or follows */
    uint32_t routes;      /* taken for this goal */
    uint32_t threatened_ticks;
    claim trip;
    uint32_t refusals; /* bit 1 << refusal for each that it has met */
    action_answer first_refusal;
    nav_hit harm;          /* the shape that harmed or crushed it, if one has */
    bool has_given_status; /* by an expectation, which then replaces the default */
    bool has_given_refusals;
    bool is_traced; /* by `positions`, which may stop in the middle of a fall */
    bool finished, was_aside, has_snapped;
} agent;

typedef struct {
    const scenario_entity *source;
    walker *walker;
    nav_random random;
    size_t legs;          /* of its patrol, begun so far */
    uint32_t next_choice; /* the first tick at which it may choose another goal */
    bool under_way;
    double damage;              /* from scripts' attacks */
    uint32_t untouchable_until; /* the tick from which another can hurt it */
} entity;

typedef struct {
    const scenario_points *path;
    nav_vec3 start;
    bool loop;
    size_t legs; /* done so far */
} path_cursor;

typedef struct {
    const scenario_keyframes *keyframes;
    bool loop;
    nav_vec3 from; /* which it leaves at `departure`, for keyframe `next` */
    double departure, lap_start, now;
    size_t next;
    uint32_t ticks; /* on the move */
} keyframe_cursor;

typedef struct {
    const scenario_obstacle *source;
    int32_t actor;
    nav_vec3 position;
    path_cursor cursor;
    keyframe_cursor keyframes;
    nav_vec3 slide_from, slide_to; /* on this tick, if it `slides` */
    nav_solid solid;               /* none while it is disabled */
    bool moving, slides, removed, lacks_slot;
} obstacle;

typedef struct {
    const scenario_threat *source;
    int32_t actor;
    nav_vec3 position;
    path_cursor cursor;
    nav_threat handle; /* none while it is disabled */
    bool removed;
} threat;

typedef struct trigger_set trigger_set;

/* The boxes of one expectation. */
typedef struct {
    box_tree visits, avoids;
} expected_boxes;

/* What one expectation has seen of one agent, tick by tick. */
typedef struct {
    const scenario_expectation *expected;
    const agent *subject;
    bool *visited; /* for each box of `visits` */
    nav_vec3 last_seen;
    bool trespassed, strayed;
} watch;

struct run {
    simulator *sim;
    nav_world *world;
    const scenario *source;
    run_options options;
    actor_map names;
    run_result result; /* `ticks` counts the tick under way */
    uint32_t tick_limit;
    double fall_line; /* a body at or below this height has fallen out of the world */

    walker *walkers;
    size_t walker_count;
    agent *agents;
    entity *entities;
    obstacle *obstacles;
    threat *threats;
    size_t unfinished;  /* agents */
    bool awaits_return; /* of one that has stepped aside */
    bool tells_crowd;   /* some outside pathfinder is told of every agent on each tick */

    bool awaits_answer; /* to an action; or a block that is still to fall */
    bool is_marked;
    nav_mark mark;              /* from before the first action */
    LIST(nav_box) other_bodies; /* scratch */

    /* Entities plan apart, so that they spend none of the agents' budget. Each may be NULL. */
    nav_crowd *agent_crowd, *entity_crowd;
    uint64_t budget;

    agenda timeline;    /* of indices into the scenario's events */
    bool *has_happened; /* for each of the scenario's events */
    trigger_set *triggers;

    LIST(watch) watches;
    LIST(expected_boxes) watched_boxes; /* for each of the scenario's expectations */
    index_list boxes_met;               /* scratch */
    LIST(int32_t) solid_actors;         /* the avoiding agents */
    spatial_hash nearby;                /* scratch, for whoever looks for agents by place */
    bool was_over_budget;
    verdict checked; /* by the scenario's `check`, in the world as it starts */

    bool records;
    recorder *recorder;
    text answers; /* of outside pathfinders, and not yet recorded */
    replay_state *frame;
    uint64_t impasse_work; /* that has gone into explaining unreachable goals */

    bool broken; /* it cannot go on, for the reason in `why` */
    problem why;
};

/* ---- run.c ---- */

/* The whole ticks that cover this time. */
uint32_t run_ticks_in(const run *self, double seconds);
double run_time(const run *self);

/* Breaks the run, unless libnav answered NAV_OK about the actor called `id`. */
void run_require(run *self, nav_error error, const char *id);

/* Adds a failure at the present tick, to the result and the replay. `actor` is an agent's index in
 * the scenario, or RUN_NO_ACTOR. */
enum { RUN_NO_ACTOR = -1 };
void run_fail(run *self, failure_kind kind, int32_t actor, const char *format, ...) PRINTF_LIKE(4);

/* The same for a route that is wanting. `message` is continued by the impasse's words. */
void run_fail_at_impasse(run *self, failure_kind kind, const char *message, const impasse *found);

/* Fails the run if `guess` is a block. `deed` is what rests on it: "it touched". */
void run_fail_on_guess(run *self, int32_t actor, const char *deed, nav_hit guess);

static inline bool solid_exists(nav_solid solid)
{
    return solid.index != 0 || solid.generation != 0;
}

/* ---- walker.c ---- */

bool walker_place(run *self, walker *who, const char *id, scenario_body body, nav_vec3 at);
void walker_join(run *self, walker *who, nav_crowd **crowd, nav_agent_def def);
void walker_go(run *self, walker *who, const nav_goal *goal);
void walker_retire(run *self, walker *who);
void walker_retire_with(run *self, walker *who, nav_status status, nav_hit cause);
void walker_teleport(run *self, walker *who, nav_vec3 to);

/* Frees each from whatever has met it. One with no way out is crushed. */
void walkers_make_room(run *self);
void walker_make_room(run *self, walker *who);

/* Tells libnav where each body is, lets the crowds plan, and reads the controls back. */
void walkers_think(run *self);
void walkers_step(run *self);

/* NULL for an id that names no agent or entity. */
walker *walker_named(const run *self, const char *id);

/* Whether it is an entity that has left the world. */
bool walker_is_gone(const run *self, const walker *who);
bool walker_is_agent(const run *self, const walker *who);

/* Puts the feet of the agents that are not retired in `nearby`, in cells of this width. */
void walkers_map_agents(run *self, double width);

/* The whole of its last step counts, so that a fast body cannot skip over a thin box. */
bool walker_step_enters(const walker *who, nav_box box);

/* It touches every box that the step enters. */
nav_box walker_step_bounds(const walker *who);

/* What stopped it within the last second, if anything did. */
nav_hit walker_recent_bump(const run *self, const walker *who);

/* ---- actions.c, intrusion.c ---- */

/* Carries out the action in each agent's controls. Call it before the bodies step. */
void actions_step(run *self);

/* Takes back their edits, unless the run is to keep them. */
void actions_undo(run *self);
void actions_free(run *self);

void walkers_meet_edits(run *self, const nav_edit *edits, size_t count);

/* Whether it is in a door, or the like, that has swung into it, and in nothing else. Once the body
 * is out, the door is a solid to it like any other. */
bool walker_is_only_in_door(const run *self, walker *who);

/* ---- shove.c ---- */

/* Frees a body that only other bodies keep from getting out of a solid's way, by moving those along
 * with it. False, with nothing moved, if they have no room either. */
bool shove_with_others(run *self, walker *who);

/* Whether it and another agent both avoid others, and are in each other. */
bool is_in_another(const run *self, const walker *who);

/* ---- agent.c ---- */

bool agents_place(run *self);
void agents_direct(run *self);
void agent_notice(agent *who, const nav_event *event);
void agents_review(run *self);

/* Gives it a final status that it did not come to by itself. `cause` is the shape at fault. */
void agent_stop(run *self, agent *who, nav_status status, nav_hit cause);

/* The same for its present goal alone. */
void agent_give_up(run *self, agent *who, nav_status status, nav_hit cause);
bool agent_definition(run *self, const agent *who, nav_agent_def *def);
void agent_begin_goal(run *self, agent *who, const scenario_goal *goal);

/* Tells it where its quarry is, if it has one. False if that has left the world. */
bool agent_tracks_quarry(run *self, const agent *who);

/* ---- claim.c ---- */

void claim_open(run *self, agent *who, const scenario_goal *goal);

/* Call it once the agents' states are read, and before the bodies step. An arrival that is not one
 * becomes another status. */
void claims_judge(run *self);

/* Why its trip, which has just ended, had no route. */
impasse claim_impasse(run *self, const agent *who);

/* Counts the trip, if it is still open, as having ended so. */
void claim_close(run *self, agent *who, nav_status status);
void claim_free(claim *self);

/* Fails the run if an unknown block may be why a nearer target than the `chosen` one, which is -1
 * for none, has no route. */
void judge_guessed_choice(run *self, const agent *who, const scenario_points *targets,
                          double distance, int32_t chosen, nav_vec3 from);

/* ---- scripted.c ---- */

scripted *scripted_create(run *in, agent *who, size_t script_count);
void scripted_destroy(scripted *self);
void scripted_direct(scripted *self);

/* Lets each script have its say in its agent's controls, once the crowd has set them. */
void scripted_steer_all(run *in);

/* Lets the script run, and returns the agent's status. */
nav_status scripted_review(scripted *self);

/* The agent has this final status. A script that is not over by then fails, unless an expectation
 * gives the status. */
void scripted_cut_short(scripted *self, nav_status status);

/* ---- entity.c ---- */

bool entities_place(run *self);
void entities_direct(run *self);

/* ---- obstacle.c ---- */

void obstacles_place(run *self);
void obstacles_clear(run *self);

/* Moves them on by a tick, and pushes the bodies that they meet. */
void obstacles_move(run *self);

/* Notes in the replay which have no slot. */
void obstacles_watch(run *self);
void obstacles_report(run *self);
void obstacle_enable(run *self, obstacle *which, bool enabled);

/* The first is a step of its own motion. After the second, its keyframes go on from there. */
void obstacle_set_position(run *self, obstacle *which, nav_vec3 position);
void obstacle_put(run *self, obstacle *which, nav_vec3 position);

/* ---- platform.c ---- */

/* Moves it, with the bodies that ride it. */
void platform_move(run *self, obstacle *which, nav_vec3 to);

/* ---- threat.c, motion.c ---- */

void threats_place(run *self);
void threats_move(run *self);
void threat_enable(run *self, threat *which, bool enabled);
void threat_put(run *self, threat *which, nav_vec3 position);

/* Adds this tick to the time under threat of each unfinished agent whose step met one. */
void threats_watch(run *self);

/* Leaves no threat and no mark in the world. */
void threats_clear(run *self);

static inline bool threat_is_on(const threat *which)
{
    return which->handle.generation != 0;
}

/* Where something at `at` is after going `reach` further. */
nav_vec3 path_cursor_advance(path_cursor *self, nav_vec3 at, double reach);

/* Where it is a tick later. Sets `jumps` if it went somewhere in no time. */
nav_vec3 keyframe_cursor_advance(keyframe_cursor *self, double tick_rate, bool *jumps);

/* It makes for its next keyframe from here. */
void keyframe_cursor_divert(keyframe_cursor *self, nav_vec3 from);

/* ---- timeline.c, trigger.c ---- */

void timeline_prepare(run *self);

/* Applies the events that are due as this tick starts, and tells whether there were any. */
bool timeline_advance(run *self);

/* The event will apply as `tick` starts, after those that are due then already. */
void timeline_add(run *self, const scenario_event *source, uint32_t tick);

/* Notes the events that the run ended without. */
void timeline_report(run *self);

void triggers_prepare(run *self);
void triggers_destroy(trigger_set *set);
void triggers_watch(run *self);

/* ---- invariants.c, expect.c, plans.c ---- */

void invariants_check(run *self);

/* Two avoiding agents whose boxes meet, and that have not both been reported. */
bool find_overlap(run *self, walker **first, walker **second);

bool expectation_covers(const scenario_expectation *expected, const scenario_agent *who);
void expectations_prepare(run *self);
void expectations_watch(run *self);
void expectations_judge(run *self);
void expectations_free(run *self);

/* Judges `route` and `connected` in the world as it starts. `fallback` is run_options.planner. */
bool judge_plans(run *self, const scenario_agent *fallback);

/* Fails the run if the trip of its `check` rests on an unknown block. */
void judge_guessed_check(run *self);

/* ---- hash.c ---- */

/* Folds the present state into the hash of the ticks before. */
uint64_t run_hash(const run *self);

/* Each folds one more thing into `hash`. */
uint64_t hash_answer(const action_answer *answer, uint64_t hash);
uint64_t hash_edit(const nav_world *world, nav_edit edit, uint64_t hash);

/* ---- record.c and layers.c: each does nothing unless the run is recorded ---- */

bool record_open(run *self);
void record_answers(run *self);
void record_frame(run *self);
void record_goal(run *self, const agent *who, const scenario_goal *goal);
void record_crowd_event(run *self, const nav_event *event);
void record_finish(run *self, const agent *who, nav_hit cause);
void record_fill(run *self, const scenario_fill *fill);
void record_edit(run *self, nav_edit edit);
void record_action(run *self, const walker *who, const action_answer *answer);
void record_message(run *self, replay_event_type type, int32_t actor, const char *message);
void record_impasse(run *self, const char *message, const impasse *found);
void record_layers(run *self);
void record_close(run *self);

/* ---- markers.c ---- */

void record_markers(recorder *to, const scenario *source);

#endif
