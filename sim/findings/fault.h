/* A fault, told from others by what it needs in order to fail. A plain value with no pointer. */
#ifndef SIM_FINDINGS_FAULT_H
#define SIM_FINDINGS_FAULT_H

#include "sim/findings/sorts.h"
#include "sim/json/writer.h"
#include "sim/judge/verdict.h"

typedef enum {
    NEED_MODEL,     /* a key in which a model of Wayproof's own differs from `full` */
    NEED_BLOCK,     /* one for which neither stone nor air will do */
    NEED_SETTING,   /* "jump_boost" */
    NEED_PART,      /* of the scenario: "obstacles" */
    NEED_PLACE,     /* "negative coordinates" */
    NEED_SIZE,      /* "long trip" */
    NEED_DIRECTION, /* "east" */
    NEED_EDIT,      /* of the world, under a pathfinder that is in use */
    NEED_HISTORY,   /* "earlier world" */
    NEED_KIND_COUNT
} need_kind;

typedef struct {
    need_kind kind;
    char name[48];
    char words[96];     /* for a message: "jump_boost 2" */
    bool is_incidental; /* this scenario needs it, but that tells no fault from another */

    /* Of a block. */
    block_sort sort; /* SORT_COUNT if others of its shape and traits will not do */
    sort_set like;   /* the sorts whose plainest block will do in its place */
    sort_set covers; /* the sorts that are taken for the same fault */
    sort_set beside; /* those that fail there by faults of their own, which are then no newer */
} need;

enum { NEED_LIMIT = 16 };

/* With its own model key, block, place, size, edit or history, a fault is the same whatever the
 * body was doing. In plain surroundings, the cause, the move and the label are all that there is to
 * go by.
 */
typedef struct {
    char failure[24]; /* "harm", "move", or else the kind of finding */
    char cause[112];
    char steering[16]; /* as the verdict has it */
    blamed_move move;
    bool needs_cause, needs_move, needs_label;
    need needs[NEED_LIMIT];
    size_t count;
} fault;

/* The kinds of the physics check are symptoms of one another, so they are only "harm" and "move".
 */
const char *failure_name(const verdict *found);

/* One that there is no room for is dropped, and this then gives a place of no consequence. */
need *fault_add(fault *self, need_kind kind, const char *name, const char *words);
bool fault_has(const fault *self, need_kind kind);
bool fault_rests_on(const fault *self, need_kind kind); /* and that is not incidental */

/* Once its needs are added, takes the rest from how it fails. */
void fault_complete(fault *self, const verdict *found);

/* Whether `seen` needs all that `held` does, and nothing that would make it another fault. */
bool fault_explains(const fault *held, const fault *seen);

/* "harm-lava": the verdict's cause and the needs, in characters that suit a file's name. */
void fault_name(const fault *self, const verdict *found, text *out);

/* Appends ". It needs lava and jump_boost 2", if there is anything to say. */
void fault_describe(const fault *self, text *out);

/* Adds "needs" to the object being written. */
void fault_write(const fault *self, json_writer *json);

/* As a scenario's check keeps it. The first replaces `kept`. The second is false if `kept` is empty
 * or has what this version does not know. */
void fault_keep(const fault *self, scenario_needs *kept);
bool fault_recall(scenario_needs kept, fault *self);

#endif
