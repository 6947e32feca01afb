/* What the body finds out at one place. A visit depends on nothing but its place, so any process on
 * any machine can make it, and it travels as portable bytes. */
#ifndef SIM_AUDIT_VISIT_H
#define SIM_AUDIT_VISIT_H

#include "replay/format/bytes.h"
#include "sim/judge/tally.h"

/* Somewhere that a body is at rest. Off the stances, those that are alike to within a spacing are
 * taken for one. */
typedef struct {
    nav_vec3 at;
    bool is_stance;
} place;

typedef enum {
    EDGE_MADE = 1 << 0,     /* the body did it */
    EDGE_PROMISED = 1 << 1, /* the planner has a move or a route for it */
    EDGE_SNAGGED = 1 << 2,  /* and the body failed at that */
    EDGE_GESTURE = 1 << 3,  /* raw controls made it */
    EDGE_MOVE = 1 << 4      /* it is one move of a planner's, and no trip that may go round */
} edge_flag;

/* What it takes out of the body. Each stops at its greatest value. */
typedef struct {
    uint8_t damage;
    uint16_t breath;
} toll;

typedef struct {
    place to;
    uint8_t flags;
    toll taken;
    nav_vec3 trouble; /* where it snagged */
} visit_edge;

typedef enum {
    PLACE_LEAKS = 1 << 0, /* a gesture took the body out of the world */
    PLACE_SUBMERGED = 1 << 1,
    PLACE_NAMELESS = 1 << 2,  /* the planner cannot be asked about it */
    PLACE_GUESSED = 1 << 3,   /* it is beside an unknown block */
    PLACE_BORDERS = 1 << 4,   /* on a part of the level that was cropped, or never generated */
    PLACE_UNCOVERED = 1 << 5, /* it is in a hole of a navmesh, or beside a slit */
    PLACE_EXPLORED = 1 << 6,
    PLACE_EXHAUSTED = 1 << 7 /* an escape from it ran out of things to try */
} place_flag;

/* Ready when zeroed. Release with free(edges.items). */
typedef struct {
    place from;
    uint8_t flags;
    judged_tally judged; /* its moves, routes, declined and errors */
    uint64_t gestures;
    LIST(visit_edge) edges;
    problem error; /* read only if `judged` has one */
} visit;

/* Empties it, and keeps its room. */
void visit_begin(visit *self, place from);

toll toll_of(double damage, double breath);

void visit_write(const visit *self, text *out);

static inline cursor visits_in(const text *bytes)
{
    return (cursor){(const uint8_t *)bytes->bytes, .left = bytes->size};
}

/* Reads the next. False at the end, or if the bytes are not a visit. */
bool visit_read(visit *self, cursor *in);

#endif
