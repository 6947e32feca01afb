/* Where one body of a crowd can stand and wait, the moves between those places, and all the space
 * that each may take. It errs toward too few moves and too much space, so that what can be done on
 * roadmaps can be done by bodies. */
#ifndef SIM_ORACLE_ROADMAP_H
#define SIM_ORACLE_ROADMAP_H

#include "sim/judge/judge.h"
#include "sim/oracle/trial.h"

typedef struct {
    nav_box box;   /* the body's at the start, and tall enough for all the way */
    nav_vec3 way;  /* level */
    double margin; /* by which it may stray from that */
    bool is_walk;  /* then it sets off the way that it is going, with no run-up */
    uint32_t to;
    double ticks;
} roadmap_move;

typedef struct {
    nav_stance stance;
    nav_box box;
    uint32_t first_move, move_count;
    double ticks_home; /* with nobody else about: 0 at home, and infinite with no way there */
} roadmap_place;

typedef struct {
    LIST(roadmap_place) places; /* the first is where it stands */
    LIST(roadmap_move) moves;
    double margin; /* by which a body at rest may be off its place */
    bool is_whole; /* or else it is only the part that is nearest */
} roadmap;

typedef struct {
    const trial *trial; /* its moves are those that `model` and `against` both have */
    bool only_walks;
    bool avoids_threats; /* of the world */
    scenario_boxes walls;
    nav_vec3 from;
    destination goal;
    bool starts_at_home; /* whether or not that is in range of the goal */
    bool stops_for_good; /* once it is in range, wherever that is */
} roadmap_def;

roadmap roadmap_build(const roadmap_def *def);
void roadmap_free(roadmap *self);

/* Whether the move may run into a box that is at most `margin` from where it is said to be. */
bool roadmap_move_meets(const roadmap_move *move, const nav_box *box, double margin);

#endif
