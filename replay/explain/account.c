/* An incident in sentences. */
#include "replay/explain/phrases.h"

#include <stdlib.h>
#include <string.h>

enum { HISTORY_LIMIT = 16, RING_NAME_LIMIT = 6 };

static const char *outcome(const incident *failure)
{
    if (failure->recovered)
        return "stalled";
    switch (failure->status) {
    case NAV_STATUS_STUCK:
        return "got stuck";
    case NAV_STATUS_BLOCKED:
        return "was blocked";
    case NAV_STATUS_UNREACHABLE:
        return "found its goal unreachable";
    case NAV_STATUS_TIMEOUT:
        return failure->cause == CAUSE_JAM ? "ran out of time, held up" : "ran out of time";
    case NAV_STATUS_HARMED:
        return failure->cause == CAUSE_FALL       ? "began to fall"
               : failure->cause == CAUSE_DROWNING ? "died"
                                                  : "was harmed";
    case NAV_STATUS_FELL:
        return "began a fall out of the world";
    case NAV_STATUS_LOST:
        return "lost its quarry";
    case NAV_STATUS_STOPPED:
        return failure->refusal ? "stopped" : NULL;
    default:
        return NULL;
    }
}

static void add_moment(text *out, const replay *recording, uint32_t tick)
{
    add_seconds(out, recording, tick);
    text_printf(out, " (tick %u)", tick);
}

static void add_shape_at_fault(text *out, const replay *recording, const incident *failure)
{
    const double feet = failure->level;
    explain_hit(recording, &failure->hit, out);
    switch (failure->cause) {
    case CAUSE_OVERHEAD:
        text_add(out, " is overhead, and leaves room to rise only ");
        add_rounded(out, failure->hit.box.min.y - feet -
                             incident_height(failure, &recording->actors.items[failure->actor]));
        break;
    case CAUSE_TOO_HIGH:
        text_add(out, " is part of a ledge ");
        add_rounded(out, failure->move.to.position.y - feet);
        text_add(out, " high, which the body did not mount");
        break;
    case CAUSE_BELOW:
        text_add(out, " holds the body above the move's end");
        break;
    case CAUSE_HARM:
        text_add(out, failure->hit.kind == NAV_HIT_BLOCK ? " did the harm" : " crushed it");
        break;
    default:
        text_add(out, " is in the way");
        if (failure->move.kind == NAV_MOVE_JUMP &&
            failure->hit.box.min.y < failure->move.to.position.y) {
            text_add(out, ", with its top ");
            add_rounded(out, failure->hit.box.max.y - feet);
            text_add(out, " above the feet");
        }
    }
}

static void add_reason(text *out, const incident *failure)
{
    const char *clause = failure->why ? failure->why : reason_clause(failure->reason);
    text_add_printable(out, clause ? clause : reason_clause(NAV_REASON_NO_ROUTE));
    if (failure->impasse.words)
        text_add_printable(out, failure->impasse.words);
}

/* "a waits for b, b for c, and c for a" */
static void add_ring(text *out, const replay *recording, const jam_front *ring)
{
    for (uint32_t i = 0; i < ring->count && i < RING_NAME_LIMIT; i++) {
        text_add(out, i == 0 ? "" : i + 1 < ring->size ? ", " : ", and ");
        add_actor(out, recording, ring->waits[i].agent);
        text_add(out, i == 0 ? " waits for " : " for ");
        add_actor(out, recording, ring->waits[i].awaited);
    }
    if (ring->size > RING_NAME_LIMIT)
        text_printf(out, ", and so on round a ring of %u", ring->size);
}

/* Why an agent that waits for nobody does not make way. */
static const char *state_of_awaited(nav_status status)
{
    switch (status) {
    case NAV_STATUS_ARRIVED:
        return "has arrived";
    case NAV_STATUS_IDLE:
    case NAV_STATUS_STOPPED:
        return "has no goal";
    case NAV_STATUS_WAITING:
        return "is pausing";
    case NAV_STATUS_PLANNING:
        return "has no route yet";
    case NAV_STATUS_MOVING:
    case NAV_STATUS_RECOVERING:
    case NAV_STATUS_TIMEOUT:
        return "has not moved on";
    case NAV_STATUS_STUCK:
        return "is stuck";
    default:
        return "has given up";
    }
}

static void add_head(text *out, const replay *recording, const jam_front *queue)
{
    const int32_t awaited = queue->waits[0].awaited;
    text_add(out, " waits for ");
    if (recording->actors.items[awaited].kind != REPLAY_ACTOR_AGENT) {
        explain_hit(recording, &(nav_hit){NAV_HIT_OBSTACLE, .tag = (uint32_t)awaited}, out);
        return;
    }
    add_actor(out, recording, awaited);
    text_printf(out, ", which %s", state_of_awaited(queue->awaited_status));
}

static void add_jam(text *out, const replay *recording, const incident *failure)
{
    const jam_front *held = &failure->jam;
    if (held->is_ring) {
        text_add(out, held->is_queued ? "it is queued behind a ring, in which " : "in a ring, ");
        add_ring(out, recording, held);
    } else if (held->is_queued) {
        text_add(out, "it is in a queue, at whose head ");
        add_actor(out, recording, held->waits[0].agent);
        add_head(out, recording, held);
    } else {
        text_add(out, "it");
        add_head(out, recording, held);
    }
    text_add(out, ". The jam began ");
    if (held->waits[0].agent == failure->actor) {
        text_add(out, "there");
    } else {
        text_add(out, "at ");
        explain_point(recording, held->place, out);
        text_add(out, " after ");
        add_moment(out, recording, held->tick);
    }
    if (held->queued > 0 && !held->is_queued)
        text_printf(out, ", and holds up %u more agent%s", held->queued, plural(held->queued));
}

static void add_cause(text *out, const replay *recording, const incident *failure)
{
    if (failure->cause == CAUSE_REFUSAL)
        explain_event(recording, failure->refusal, out);
    else if (failure->cause == CAUSE_JAM)
        add_jam(out, recording, failure);
    else if (failure->cause == CAUSE_NO_KEYS)
        text_add(out, "no key was ever pressed");
    else if (failure->cause == CAUSE_NO_FLOOR)
        text_add(out, "there is nothing to stand on at the move's end");
    else if (failure->cause == CAUSE_FALL || failure->cause == CAUSE_DROWNING ||
             failure->cause == CAUSE_IMPASSE)
        add_reason(out, failure);
    else
        add_shape_at_fault(out, recording, failure);
}

void explain_briefly(const replay *recording, const incident *failure, text *out)
{
    if (failure->actor == REPLAY_NO_ACTOR) {
        text_add(out, "A check failed at ");
        add_moment(out, recording, failure->tick);
    } else {
        add_actor(out, recording, failure->actor);
        text_printf(out, " %s at ", outcome(failure) ? outcome(failure) : "failed a check");
        explain_point(recording, failure->position, out);
        text_add(out, " after ");
        add_moment(out, recording, failure->tick);
    }
    if (failure->move.kind != NAV_MOVE_NONE && !(failure->refusal && failure->move.action.kind)) {
        text_add(out, ", on ");
        add_move(out, recording, failure->from, failure->move);
    }
    if (!outcome(failure) && failure->message) {
        text_add(out, ": ");
        text_add_printable(out, failure->message);
    } else if (failure->cause != CAUSE_UNKNOWN) {
        text_add(out, ": ");
        add_cause(out, recording, failure);
    } else if (failure->reason != NAV_REASON_NONE) {
        text_add(out, ": ");
        add_reason(out, failure);
    }
    text_add(out, ".");
    if (failure->recovered && failure->end_tick > failure->tick) {
        text_add(out, " It went on after ");
        add_seconds(out, recording, failure->end_tick - failure->tick);
        text_add(out, ".");
    }
}

typedef struct {
    uint32_t tick;
    text phrase;
    size_t repeats;
} history_line;

typedef LIST(history_line) history_lines;

static history_lines gather_lines(const replay *recording, const incident *failure)
{
    incident_history history = explain_history(recording, failure);
    history_lines lines = {0};
    for (size_t i = 0; i < history.count; i++) {
        const replay_event *event = &recording->events.items[history.items[i]];
        text phrase = {0};
        explain_event(recording, event, &phrase);
        history_line *last = lines.count > 0 ? &lines.items[lines.count - 1] : NULL;
        if (last && strcmp(text_string(&last->phrase), text_string(&phrase)) == 0) {
            last->repeats++;
            free(phrase.bytes);
        } else {
            *LIST_ADD(&lines) = (history_line){event->tick, phrase, 0};
        }
    }
    free(history.items);
    return lines;
}

/* A long history keeps its beginning and its end. */
static void add_history(text *out, const replay *recording, const incident *failure)
{
    history_lines lines = gather_lines(recording, failure);
    const size_t head = HISTORY_LIMIT / 2;
    const size_t left_out = lines.count > HISTORY_LIMIT + 1 ? lines.count - HISTORY_LIMIT : 0;
    for (size_t i = 0; i < lines.count; i++) {
        const history_line *line = &lines.items[i];
        if (i == head && left_out > 0)
            text_printf(out, "            (%zu more events)\n", left_out);
        if (i < head || i >= head + left_out) {
            text_printf(out, "%8.2f s  %s", line->tick / recording->tick_rate,
                        text_string(&line->phrase));
            if (line->repeats > 0)
                text_printf(out, " (%zu times)", line->repeats + 1);
            text_add(out, "\n");
        }
        free(line->phrase.bytes);
    }
    free(lines.items);
}

/* A line, if the replay knows anything of the body but where it is. */
static void add_body(text *out, const replay_actor *actor, const replay_state *state)
{
    if (actor->health <= 0 && !actor->breathes && state->body.pose == NAV_POSE_STANDING)
        return;
    text_add(out, "Its body: ");
    explain_condition(actor, &state->body, true, out);
    if (replay_keys_down(&state->agent.controls).count > 0) {
        text_add(out, ". Keys down: ");
        explain_keys(&state->agent.controls, out);
    }
    text_add(out, ".\n");
}

void explain_fully(const replay *recording, const incident *failure, text *out)
{
    explain_briefly(recording, failure, out);
    text_add(out, "\n");
    if (failure->actor == REPLAY_NO_ACTOR)
        return;
    add_body(out, &recording->actors.items[failure->actor], &failure->state);
    text_add(out, "\n");
    const replay_goal *goal = replay_goal_at(recording, failure->actor, failure->tick);
    if (goal) {
        text_printf(out, "%8.2f s  set out to ", goal->tick / recording->tick_rate);
        explain_goal(recording, goal, out);
        text_add(out, "\n");
    }
    add_history(out, recording, failure);
    text_add(out, "\n");
    explain_map(recording, failure, out);
}
