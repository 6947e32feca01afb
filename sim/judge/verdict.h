/* What an oracle found, as a plain value that holds no pointer. */
#ifndef SIM_JUDGE_VERDICT_H
#define SIM_JUDGE_VERDICT_H

#include "sim/scenario/scenario.h"

typedef enum {
    FINDING_NONE,
    FINDING_PHANTOM, /* `model` reaches it, and `against` does not */
    FINDING_MISSED,  /* the reverse */
    FINDING_COST,    /* a search differs from the reference on one graph */
    FINDING_UNWALKABLE,
    FINDING_CLIPPING,
    FINDING_HARMFUL,
    FINDING_UNFOLLOWED, /* the move can be done, and the follower fails at it */
    FINDING_INVARIANT,
    FINDING_NONDETERMINISTIC,
    FINDING_STRANDED,
    FINDING_FALSE_ARRIVAL,
    FINDING_DEADLOCK,
    FINDING_CRASH,
    FINDING_KIND_COUNT
} finding_kind;

/* What sort of thing a cause names. */
typedef enum {
    BLAME_OTHER,
    BLAME_SHAPE,        /* one that is in the way, or missing */
    BLAME_HARM,         /* what hurt the body */
    BLAME_ACTION,       /* a dig, a place or a use, and the rule that it broke */
    BLAME_STEERING,     /* what was done with the keys */
    BLAME_CIRCUMSTANCE, /* only what was at hand, which may have had no part in it */
} blame_kind;

/* The move at which a body failed. */
typedef struct {
    char name[16];  /* "jump", "deep-drop"; empty if no one move is at issue */
    char label[65]; /* the adapter's own text for it; or empty */
    nav_vec3 from, to;
} blamed_move;

/* Of no kind, it says that all held, and any explanation is of how little that proves. */
typedef struct {
    finding_kind kind;
    char cause[96]; /* a few words joined by dashes */
    blame_kind blame;
    blamed_move move;
    char steering[16]; /* what was amiss with the keys, be that the cause or not; or empty */
    char hazard[48];   /* the block that did harm; or empty */
    char explanation[512];
    nav_vec3 from, to; /* the question that shows it */
    nav_vec3 start;    /* where the body set off, which may be a little way from `from` */
    bool is_hasty; /* a pilot was given up on early, as in `trial`, and might yet have arrived */
} verdict;

const char *finding_name(finding_kind kind);

/* Its explanation is left empty, for verdict_say. */
verdict verdict_of(finding_kind kind, const char *cause_format, ...) PRINTF_LIKE(2);

/* The same verdict, as the answer for this trip. */
verdict verdict_about(verdict found, nav_vec3 from, nav_vec3 to);

/* Appends to the explanation, and cuts what does not fit. */
void verdict_say(verdict *self, const char *format, ...) PRINTF_LIKE(2);

/* The move and the hazard are part of a cause. A `sought` with no cause stands for any. */
bool verdict_same_cause(const verdict *found, const verdict *sought);
bool verdict_same_fault(const verdict *found, const verdict *sought); /* and of the same kind */

/* The oracle that gives a kind: REACHABILITY, PHYSICS or PIPELINE. */
scenario_check_kind check_oracle(scenario_check_kind kind);

/* What a scenario calls the check that shows this finding of `oracle`. */
scenario_check_kind check_showing(finding_kind kind, scenario_check_kind oracle);

#endif
