/* What went wrong in a replay, as values and in plain sentences. All text is safe for a terminal,
 * and is appended to `out`. */
#ifndef REPLAY_EXPLAIN_EXPLAIN_H
#define REPLAY_EXPLAIN_EXPLAIN_H

#include "replay/base/text.h"
#include "replay/format/player.h"

/* How the shape at fault stands to the body. */
typedef enum {
    CAUSE_UNKNOWN,
    CAUSE_AHEAD,    /* `hit` is in the way */
    CAUSE_OVERHEAD, /* `hit` leaves no room to rise */
    CAUSE_TOO_HIGH, /* `hit` is a ledge that the body did not mount */
    CAUSE_BELOW,    /* `hit` holds the body above the move's end */
    CAUSE_NO_FLOOR, /* nothing holds a body at the move's end */
    CAUSE_HARM,     /* `hit` harmed it */
    CAUSE_FALL,     /* a fall took the last of its health */
    CAUSE_DROWNING,
    CAUSE_REFUSAL, /* the world refused an action */
    CAUSE_NO_KEYS, /* none was pressed, so the body met nothing */
    CAUSE_JAM,     /* it waits for `hit`, in or behind its `jam` */
    CAUSE_IMPASSE  /* it has no route, and `impasse` says why */
} incident_cause;

typedef struct {
    int32_t agent, awaited; /* the second may be any actor */
    uint32_t since;         /* the tick from which it did not clear */
} jam_wait;

enum { JAM_WAIT_LIMIT = 32 };

/* What is at the front of a jam: a ring of waits, or else the one wait at the head of a queue. */
typedef struct {
    jam_wait waits[JAM_WAIT_LIMIT]; /* a ring's start with the one that closed it */
    uint32_t count;                 /* of those that are kept; 0 if there is no jam */
    uint32_t size;                  /* of them all */
    bool is_ring;
    nav_status awaited_status; /* of the first that is awaited, at the incident's end */
    uint32_t tick;             /* at which the first wait began, and so the jam */
    nav_vec3 place;            /* of the agent that waited */
    uint32_t queued;           /* how many agents failed behind it */
    bool is_queued;            /* the incident's is one of them */
} jam_front;

bool jams_are_one(const jam_front *a, const jam_front *b);

/* An agent that ended badly, stalled on its way or stopped at a refusal; or a check that failed. */
typedef struct {
    uint32_t tick; /* the moment to look at: when a move first failed, or a wait or a fall began */
    uint32_t end_tick; /* when it gave up, or got going again */
    int32_t actor; /* or REPLAY_NO_ACTOR, and then only the ticks, `message`, `impasse` and `hit`
                      are set */
    nav_vec3 position;  /* at `tick` */
    replay_state state; /* the same */
    double level;       /* the y that it stands on, or has jumped from */
    nav_status status;  /* at `end_tick` */
    nav_reason reason;
    const char *why; /* the reason in words, borrowed; or NULL */
    bool recovered;  /* it stalled, but went on */
    nav_stance from; /* where `move` starts */
    nav_move move;   /* its kind is NAV_MOVE_NONE if no move is at issue */
    nav_hit hit;     /* its kind is NAV_HIT_NOTHING if no shape is */
    incident_cause cause;
    jam_front jam;
    replay_impasse impasse;      /* its words are borrowed */
    const replay_event *refusal; /* if that is the cause; borrowed */
    const char *message;         /* the first failed expectation of this actor, borrowed; or NULL */
} incident;

typedef LIST(incident) incident_list;

/* Those with a failed expectation come first, then other bad endings, then stalls that the agent
 * got over; each group by tick, with the front of a jam before its queue. The caller frees `items`.
 */
incident_list explain_incidents(const replay *recording);

/* The first of those. False if all went well. */
bool explain_first_failure(const replay *recording, incident *failure);

/* Indices of the actor's events from the start of its goal to `end_tick`, and of its failures.
 * The caller frees `items`. */
typedef LIST(size_t) incident_history;
incident_history explain_history(const replay *recording, const incident *failure);

/* One or two sentences with no line break: who, when, where, on which move and against what. */
void explain_briefly(const replay *recording, const incident *failure, text *out);

/* Whole lines: the above, the goal, the recoveries tried, failed expectations and a map. */
void explain_fully(const replay *recording, const incident *failure, text *out);

/* Whole lines: a plan and, in a block world, a view from the side, with their legend. */
void explain_map(const replay *recording, const incident *failure, text *out);

/* Of the actor's box, in the pose that it had. */
double incident_height(const incident *failure, const replay_actor *actor);

/* When it began: for an agent in a jam, when that did. */
uint32_t incident_origin(const incident *failure);

/* "overhead", "too_high", ... */
const char *incident_cause_name(incident_cause cause);

/* A phrase for any event, without its time or actor: "stalled on the jump to 5.5,2,3.5". */
void explain_event(const replay *recording, const replay_event *event, text *out);

/* "8.5,1,8.25", or on a grid "8.5,8.25". */
void explain_point(const replay *recording, nav_vec3 point, text *out);

/* "oak_stairs[facing=east] at 4,1,4", "the wall at 3,7", "obstacle door". */
void explain_hit(const replay *recording, const nav_hit *hit, text *out);

/* "crouching, 14 of 20 health, 120 of 300 air": of these, only what is not as it was at first,
 * unless `in_full`. It may be empty. */
void explain_condition(const replay_actor *actor, const nav_body *body, bool in_full, text *out);

/* "forward, sneak"; it may be empty. */
void explain_keys(const nav_controls *controls, text *out);

/* "digging stone at 4,1,4"; or "digging at 4,1,4", if it names no block. */
void explain_action(const replay *recording, const nav_action *action, text *out);

/* "go to 8.5,1,8.5", "catch zombie". */
void explain_goal(const replay *recording, const replay_goal *goal, text *out);

#endif
