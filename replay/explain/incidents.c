/* Finds the incidents of a replay in its events. */
#include "replay/explain/explain.h"

#include "replay/base/vector.h"
#include "replay/explain/jams.h"

#include <stdlib.h>
#include <string.h>

static const double HIGHEST_HOP = 2;

/* A body that has gone further from a refusal has put it behind it. */
static const double NEAR_REFUSAL = 3;

/* What is known of one actor, part of the way through the events. */
typedef struct {
    incident_list stalls; /* of its present goal, one for each move */
    const replay_event *wait;
    const replay_event *failure;
    const replay_event *refusal; /* the last of its present goal, unless an action was done since */
    bool stalled;                /* and not yet under way again */
    size_t last_stall;
    size_t chief; /* one more than the index of its worst incident, or 0 */
} actor_progress;

static bool ended_badly(nav_status status)
{
    return nav_status_is_final(status) && status != NAV_STATUS_ARRIVED &&
           status != NAV_STATUS_STOPPED;
}

static incident incident_of(const replay_event *event)
{
    const nav_event *detail = &event->detail;
    return (incident){.tick = event->tick,
                      .end_tick = event->tick,
                      .actor = event->actor,
                      .reason = detail->reason,
                      .from = detail->from,
                      .move = detail->move,
                      .hit = event->impasse.has_places ? event->impasse.hit : detail->hit,
                      .impasse = event->impasse};
}

/* The stall on the same move among the last few, or else the count of stalls. */
static size_t find_stall(const actor_progress *told, nav_move move)
{
    enum { RECENT = 64 };
    const size_t count = told->stalls.count;
    for (size_t i = count; i > 0 && count - i < RECENT; i--) {
        const nav_move *other = &told->stalls.items[i - 1].move;
        if (move.kind != NAV_MOVE_NONE && other->kind == move.kind &&
            nav_distance(other->to.position, move.to.position) < REPLAY_ROUNDING)
            return i - 1;
    }
    return count;
}

static void note_stall(actor_progress *told, const replay_event *event)
{
    told->last_stall = find_stall(told, event->detail.move);
    told->stalled = true;
    if (told->last_stall == told->stalls.count)
        *LIST_ADD(&told->stalls) = incident_of(event);
    told->stalls.items[told->last_stall].refusal = told->refusal;
}

static void note_progress(actor_progress *told, const replay_event *event)
{
    if (told->stalled)
        told->stalls.items[told->last_stall].end_tick = event->tick;
    told->stalled = false;
}

static void note_deeper_cause(actor_progress *told, const replay_event *event)
{
    if (told->stalled)
        told->stalls.items[told->last_stall].hit = event->detail.hit;
}

static void keep_stalls(actor_progress *told, size_t count, incident_list *found)
{
    for (size_t i = 0; i < count; i++) {
        told->stalls.items[i].recovered = true;
        *LIST_ADD(found) = told->stalls.items[i];
        told->chief = told->chief ? told->chief : found->count;
    }
    told->stalls.count = 0;
    told->stalled = false;
    told->wait = told->refusal = NULL;
}

/* A bad ending is traced back to the stall or the wait that led to it. */
static incident find_ending_cause(const actor_progress *told, const replay_event *event)
{
    const nav_event *detail = &event->detail;
    incident ending = incident_of(event);
    bool gave_up = detail->status == NAV_STATUS_STUCK ||
                   (detail->status == NAV_STATUS_TIMEOUT && told->stalled);
    size_t stall = detail->move.kind == NAV_MOVE_NONE || detail->status != NAV_STATUS_STUCK
                       ? told->last_stall
                       : find_stall(told, detail->move);
    if (gave_up && stall < told->stalls.count)
        ending = told->stalls.items[stall];
    else if (detail->status == NAV_STATUS_BLOCKED && told->wait)
        ending = incident_of(told->wait);
    else if (detail->status == NAV_STATUS_FELL && told->stalled)
        ending.hit = told->stalls.items[told->last_stall].hit;
    if (ending.hit.kind == NAV_HIT_NOTHING)
        ending.hit = detail->hit;
    ending.end_tick = event->tick;
    ending.reason = detail->reason;
    ending.why = event->message && *event->message ? event->message : NULL;
    ending.status = detail->status;
    if (gave_up || detail->status == NAV_STATUS_STOPPED || detail->status == NAV_STATUS_TIMEOUT)
        ending.refusal = ending.refusal ? ending.refusal : told->refusal;
    return ending;
}

static void note_ending(actor_progress *told, const replay_event *event, bool observed,
                        incident_list *found)
{
    bool stopped_short = event->detail.status == NAV_STATUS_STOPPED && told->refusal;
    if (!ended_badly(event->detail.status) && !stopped_short) {
        keep_stalls(told, told->stalls.count, found);
        return;
    }
    /* In a run, earlier stalls were attempts at the same goal. A log has no goals, so each of its
     * stalls stands alone. */
    incident ending = find_ending_cause(told, event);
    keep_stalls(told, observed && told->stalls.count ? told->stalls.count - 1 : 0, found);
    *LIST_ADD(found) = ending;
    told->chief = found->count;
}

/* Forgets the refusal unless the body is still where it met it, or has come to its cell. */
static void review_refusal(actor_progress *told, player *playback, uint32_t tick)
{
    const replay_event *refusal = told->refusal;
    if (!refusal)
        return;
    nav_vec3 then = player_frame(playback, refusal->tick).states[refusal->actor].body.position;
    nav_vec3 now = player_frame(playback, tick).states[refusal->actor].body.position;
    nav_vec3 cell = box_centre(box_of_cells(refusal->action.cell, refusal->action.cell));
    if (fmin(nav_distance(now, then), nav_distance(now, cell)) > NEAR_REFUSAL)
        told->refusal = NULL;
}

static void note_answer(actor_progress *told, const replay_event *event)
{
    if (event->answer != REPLAY_ANSWER_BEGUN)
        told->refusal = event->answer == REPLAY_ANSWER_REFUSED ? event : NULL;
}

static void note_event(actor_progress *told, const replay_event *event, bool observed,
                       incident_list *found)
{
    const nav_event_kind kind = event->detail.kind;
    if (event->type == REPLAY_EVENT_LOG || event->type == REPLAY_EVENT_DAMAGE)
        return;
    if (event->type == REPLAY_EVENT_ACTION)
        note_answer(told, event);
    else if (event->type == REPLAY_EVENT_FAILURE)
        told->failure = told->failure ? told->failure : event;
    else if (event->type == REPLAY_EVENT_NOTE && event->detail.hit.kind != NAV_HIT_NOTHING)
        note_deeper_cause(told, event);
    else if (event->type == REPLAY_EVENT_NOTE || kind == NAV_EVENT_ROUTE)
        note_progress(told, event);
    else if (kind == NAV_EVENT_STALLED)
        note_stall(told, event);
    else if (kind == NAV_EVENT_WAITS)
        told->wait = event;
    else if (kind == NAV_EVENT_FINISHED)
        note_ending(told, event, observed, found);
}

static void add_failure(const replay_event *event, incident_list *found)
{
    incident failure = incident_of(event);
    failure.message = event->message;
    *LIST_ADD(found) = failure;
}

static incident_list gather(const replay *recording, player *playback)
{
    incident_list found = {0};
    actor_progress *progresses = allocate(recording->actors.count, sizeof *progresses);
    for (size_t i = 0; i < recording->events.count; i++) {
        const replay_event *event = &recording->events.items[i];
        if (event->type == REPLAY_EVENT_AGENT)
            review_refusal(&progresses[event->actor], playback, event->tick);
        if (event->actor != REPLAY_NO_ACTOR)
            note_event(&progresses[event->actor], event, recording->observed, &found);
        else if (event->type == REPLAY_EVENT_FAILURE)
            add_failure(event, &found);
    }
    for (actor_progress *told = progresses; told < progresses + recording->actors.count; told++) {
        keep_stalls(told, told->stalls.count, &found);
        incident *chief = told->chief ? &found.items[told->chief - 1] : NULL;
        if (told->failure && chief && chief->tick <= told->failure->tick)
            chief->message = told->failure->message;
        else if (told->failure)
            add_failure(told->failure, &found);
        free(told->stalls.items);
    }
    free(progresses);
    return found;
}

static bool lacks_floor(const nav_world *world, const replay_actor *actor, nav_stance stance)
{
    const nav_vec3 down = {0, -0.25, 0};
    const nav_pose pose = replay_pose_at(world, actor, stance.position, REPLAY_ROUNDING);
    return !nav_world_grid(world) && stance.mode == NAV_MODE_GROUND &&
           nav_world_sweep(world, replay_actor_box(actor, pose, stance.position), down).kind ==
               NAV_HIT_NOTHING;
}

double incident_height(const incident *failure, const replay_actor *actor)
{
    return replay_actor_box(actor, failure->state.body.pose, (nav_vec3){0, 0, 0}).max.y;
}

static incident_cause find_cause(const incident *failure, const replay_actor *actor,
                                 const nav_world *world)
{
    const bool has_move = failure->move.kind != NAV_MOVE_NONE;
    const nav_box shape = failure->hit.box;
    if (failure->refusal)
        return CAUSE_REFUSAL;
    if (failure->impasse.words)
        return CAUSE_IMPASSE;
    if (failure->jam.count > 0)
        return CAUSE_JAM;
    if (failure->reason == NAV_REASON_FATAL_FALL || failure->reason == NAV_REASON_DROWNED)
        return failure->reason == NAV_REASON_DROWNED ? CAUSE_DROWNING : CAUSE_FALL;
    if (failure->status == NAV_STATUS_HARMED && failure->hit.kind != NAV_HIT_NOTHING)
        return CAUSE_HARM;
    if (failure->hit.kind == NAV_HIT_NOTHING)
        return has_move && lacks_floor(world, actor, failure->move.to) ? CAUSE_NO_FLOOR
                                                                       : CAUSE_UNKNOWN;
    if (failure->hit.kind != NAV_HIT_BLOCK)
        return CAUSE_AHEAD;
    const double feet = failure->level;
    const double end = has_move ? failure->move.to.position.y : feet;
    if (shape.min.y >= feet + incident_height(failure, actor) - REPLAY_ROUNDING)
        return CAUSE_OVERHEAD;
    if (shape.max.y <= feet + REPLAY_ROUNDING && end < feet)
        return CAUSE_BELOW;
    return end > feet && shape.max.y <= end + REPLAY_ROUNDING ? CAUSE_TOO_HIGH : CAUSE_AHEAD;
}

/* A fall is reported from the last position that held the body, since it may end in the void. */
static void find_fall_start(const replay *recording, player *playback, incident *failure)
{
    enum { LONGEST_FALL_TICKS = 4096 };
    replay_state state;
    for (;; failure->tick--) {
        state = player_frame(playback, failure->tick).states[failure->actor];
        const bool was_held = nav_body_supported(&state.body) && failure->tick < failure->end_tick;
        if (was_held || failure->tick == 0 ||
            failure->end_tick - failure->tick == LONGEST_FALL_TICKS)
            break;
    }
    const replay_route *route = replay_route_at(recording, failure->actor, failure->tick);
    const nav_path path = route ? route->stages[NAV_STAGE_COUNT - 1] : (nav_path){0};
    if (state.agent.move != NAV_MOVE_NONE && state.agent.waypoint > 0 &&
        state.agent.waypoint < path.count) {
        failure->from = path.moves[state.agent.waypoint - 1].to;
        failure->move = path.moves[state.agent.waypoint];
    }
}

/* A model may be wrong about the floor, so this goes by the body and not by the move. */
static double find_level(const nav_world *world, const replay_actor *actor, const nav_body *body)
{
    const nav_vec3 down = {0, -HIGHEST_HOP, 0};
    if (nav_body_supported(body) || nav_world_grid(world))
        return body->position.y;
    nav_hit floor = nav_world_sweep(
        world, box_grown(replay_actor_box(actor, body->pose, body->position), -REPLAY_ROUNDING),
        down);
    return floor.kind == NAV_HIT_NOTHING ? body->position.y
                                         : fmin(floor.box.max.y, body->position.y);
}

/* Whether it had a move to make, and pressed no key from the start of its goal until it stuck. */
static bool never_set_off(const replay *recording, player *playback, const incident *failure)
{
    const replay_goal *goal = replay_goal_at(recording, failure->actor, failure->tick);
    if (recording->observed || !goal || failure->jam.count > 0 ||
        failure->status != NAV_STATUS_STUCK || failure->reason != NAV_REASON_NO_PROGRESS)
        return false;
    for (uint32_t tick = goal->tick; tick <= failure->tick; tick++) {
        nav_controls keys = player_frame(playback, tick).states[failure->actor].agent.controls;
        if (keys.forward || keys.back || keys.left || keys.right || keys.jump || keys.carried ||
            keys.action.kind)
            return false;
    }
    return true;
}

/* Adds what the frames and the world know. */
static void examine(const replay *recording, player *playback, incident *failure)
{
    const replay_actor *actor = &recording->actors.items[failure->actor];
    if (failure->status == NAV_STATUS_FELL || failure->reason == NAV_REASON_FATAL_FALL)
        find_fall_start(recording, playback, failure);
    if (!nav_status_is_final(failure->status))
        failure->status =
            player_frame(playback, failure->end_tick).states[failure->actor].agent.status;
    const bool was_idle = never_set_off(recording, playback, failure);
    if (was_idle)
        failure->hit = (nav_hit){0};
    const nav_world *world = player_world(playback, failure->tick);
    failure->state = player_frame(playback, failure->tick).states[failure->actor];
    if (failure->reason == NAV_REASON_NO_PROGRESS && failure->tick > 0) {
        /* By the end of this tick it has begun to back off. */
        replay_state pressing = player_frame(playback, failure->tick - 1).states[failure->actor];
        failure->state.body.pose = pressing.body.pose;
        failure->state.agent.controls = pressing.agent.controls;
    }
    failure->position = failure->state.body.position;
    failure->level = find_level(world, actor, &failure->state.body);
    failure->cause =
        was_idle && !failure->refusal ? CAUSE_NO_KEYS : find_cause(failure, actor, world);
}

static int severity(const incident *failure)
{
    return failure->message ? 0 : failure->recovered ? 2 : 1;
}

uint32_t incident_origin(const incident *failure)
{
    return failure->jam.count > 0 ? failure->jam.tick : failure->tick;
}

/* The one whose wait began a jam, then the rest of its ring, and then its queue. */
static int rank_in_jam(const incident *failure)
{
    const jam_front *held = &failure->jam;
    return held->is_queued ? 2 : held->count > 0 && held->waits[0].agent != failure->actor;
}

static int compare_incidents(const void *left, const void *right)
{
    const incident *a = left;
    const incident *b = right;
    if (severity(a) != severity(b))
        return severity(a) - severity(b);
    if (incident_origin(a) != incident_origin(b))
        return incident_origin(a) < incident_origin(b) ? -1 : 1;
    if (rank_in_jam(a) != rank_in_jam(b))
        return rank_in_jam(a) - rank_in_jam(b);
    if (a->tick != b->tick)
        return a->tick < b->tick ? -1 : 1;
    if (a->actor != b->actor || !a->message || !b->message)
        return a->actor - b->actor;
    return strcmp(a->message, b->message);
}

/* The check that finds a deadlock fails the whole run, and the agents in a jam are its cause. */
static void blame_jams_for_deadlock(incident_list found)
{
    static const char opening[] = "deadlock:";
    const char *verdict = NULL;
    FOR_EACH (const incident, each, &found)
        if (each->actor == REPLAY_NO_ACTOR && strncmp(each->message, opening, strlen(opening)) == 0)
            verdict = each->message;
    FOR_EACH (incident, each, &found)
        if (each->jam.count > 0 && !each->jam.is_queued && !each->message)
            each->message = verdict;
}

incident_list explain_incidents(const replay *recording)
{
    player *playback = player_create(recording);
    incident_list found = gather(recording, playback);
    jams_find(recording, playback, found);
    for (size_t i = 0; i < found.count; i++)
        if (found.items[i].actor != REPLAY_NO_ACTOR)
            examine(recording, playback, &found.items[i]);
    player_destroy(playback);
    if (found.count > 0) {
        blame_jams_for_deadlock(found);
        qsort(found.items, found.count, sizeof *found.items, compare_incidents);
    }
    return found;
}

bool explain_first_failure(const replay *recording, incident *failure)
{
    incident_list found = explain_incidents(recording);
    if (found.count > 0)
        *failure = found.items[0];
    free(found.items);
    return found.count > 0;
}

incident_history explain_history(const replay *recording, const incident *failure)
{
    const replay_goal *goal = replay_goal_at(recording, failure->actor, failure->tick);
    const bool stands_alone = recording->observed || (failure->recovered && !failure->message);
    const uint32_t start = stands_alone ? failure->tick : goal ? goal->tick : 0;
    incident_history history = {0};
    for (size_t i = 0; i < recording->events.count; i++) {
        const replay_event *event = &recording->events.items[i];
        if (event->actor == failure->actor &&
            ((event->type == REPLAY_EVENT_FAILURE && failure->message) ||
             (event->tick >= start && event->tick <= failure->end_tick)))
            *LIST_ADD(&history) = i;
    }
    return history;
}

const char *incident_cause_name(incident_cause cause)
{
    static const char *const names[] = {"unknown",  "ahead", "overhead", "too_high", "below",
                                        "no_floor", "harm",  "fall",     "drowning", "refusal",
                                        "no_keys",  "jam",   "impasse"};
    return names[cause];
}
