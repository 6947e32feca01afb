/* The spots of an audit, with what it takes to show each. */
#ifndef SIM_AUDIT_FLAWS_H
#define SIM_AUDIT_FLAWS_H

#include "sim/audit/regions.h"
#include "sim/audit/survey.h"
#include "sim/findings/spots.h"

/* Of two that lie together, the earlier takes in the later. */
typedef enum { FLAW_CUT, FLAW_TRAP, FLAW_SNAG, FLAW_MISSED, FLAW_LEAK, FLAW_KIND_COUNT } flaw_kind;

/* As bits. Most levels have an open edge, so leaks are looked for only on request. */
enum { ALL_FLAWS = (1 << FLAW_KIND_COUNT) - 1, USUAL_FLAWS = ALL_FLAWS & ~(1 << FLAW_LEAK) };

const char *flaw_name(flaw_kind kind);

/* The bit 1 << kind of the one with that name, or 0. */
unsigned flaw_bit(const char *name);

/* How hard the body looked for a way out of a trap. */
typedef struct {
    uint64_t gestures;
    bool is_exhaustive;
} escape_effort;

/* What a planner lacks, at a place that it misses. */
typedef enum {
    LACKS_WAY_THERE,
    LACKS_WAY_BACK,
    LACKS_WAY_ACROSS /* its routes reach into a hole in its navmesh, but go round it */
} shortcoming;

/* It owns its lists. */
typedef struct {
    flaw_kind kind;
    unsigned kinds; /* a bit for its own, and for each that it has taken in */
    spot spot;
    place_indices places; /* in the graph; for a cut, in that of the old level */
    place_indices brink;  /* of a trap: those outside from which the body gets in */

    /* The way in, the move that fails, or the way that is cut; of a leak, only `from`. */
    place from, to;

    uint8_t tier;         /* of a trap */
    escape_effort effort; /* the same */
    shortcoming lacks;    /* of a miss */
    LIST(snag) snags;     /* of a snag, the most telling first */
    verdict verdict;      /* the same, once it is confirmed */
    string_list culprits; /* the changes that made it, if it is new */
} flaw;

typedef LIST(flaw) flaw_list;

flaw *flaws_add(flaw_list *flaws, flaw_kind kind);
void flaw_free(flaw *self);
void flaws_free(flaw_list *flaws); /* leaves it empty */

/* Frees and removes those whose `kinds` are 0. */
void flaws_sweep(flaw_list *flaws);

void flaw_add_place(flaw *self, const place_graph *graph, uint32_t index);

/* Sets `at` to the place that is nearest to the middle of them all. */
void flaw_centre(flaw *self);

/* Each appends those of some kinds. */
void flaws_find_traps(const survey *from, const regions *standing, flaw_list *flaws);
void flaws_find_misses(const survey *from, const regions *standing, flaw_list *flaws);
void flaws_find_snags(const survey *from, const regions *standing, flaw_list *flaws);
void flaws_find_leaks(const survey *from, const regions *standing, flaw_list *flaws);

/* One fault often shows in several ways: a planner that does not see a fence snags on it, and
 * misses its top. So one that lies mostly at another is made a part of that. */
void flaws_merge(flaw_list *flaws, const place_graph *graph, double reach);

#endif
