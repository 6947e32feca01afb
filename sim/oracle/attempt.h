/* The true body tries a move, a path or a trip; and if it fails, why. */
#ifndef SIM_ORACLE_ATTEMPT_H
#define SIM_ORACLE_ATTEMPT_H

#include "sim/judge/hands.h"
#include "sim/oracle/key_log.h"
#include "sim/oracle/trial.h"

/* ---- Steered by the follower, or by an outside pathfinder ---- */

typedef struct {
    bool arrived; /* it ended unharmed, within the tolerances of the last stance */
    nav_vec3 start, end;
    double highest;    /* y of the feet */
    uint32_t waypoint; /* the last that it headed for */
    nav_hit bump;      /* what last stopped it */
    nav_hit harm;
    nav_reason death; /* as judge_death */
    double fall;      /* the last */
    double fall_damage;
    uint32_t
        wet_ticks; /* with the eyes under water, from the path's first stance to near its last */

    key_log keys;
    bool has_acted;
    action_answer last_answer; /* the world's last answer, or the one that let a fluid loose */

    /* Of one that has acted and failed, in the world as it left it. That is then put back. */
    verdict diagnosis;
} attempt;

static inline bool attempt_was_harmed(const attempt *made)
{
    return made->harm.kind || made->death != NAV_REASON_NONE || made->last_answer.lets_fluid_loose;
}

/* How a trip went with an outside pathfinder at the controls. */
typedef struct {
    attempt made;
    bool refused; /* it found no route, and did not set off */
    nav_stance from;
    nav_move move; /* the last that it was at; of kind NONE if it showed no route */
} piloted_trip;

/* The usual distance of a goal. */
#define PILOT_GOAL_DISTANCE 0.5

piloted_trip attempt_trip(const trial *self, const planner *by, nav_vec3 from, nav_vec3 to);

/* The body sets off at rest from `start`, which is at or near the path's first stance. */
attempt attempt_path(const trial *self, const planner *by, nav_path path, nav_vec3 start);
attempt attempt_move(const trial *self, const planner *by, nav_stance from, nav_move move,
                     nav_vec3 start);

/* ---- By raw controls, with no model and no follower ---- */

/* Whether some controls take the body from rest at `start` to the end of `move`, unharmed, slow
 * enough to stay there, and never outside the cells that the move spans. */
bool controls_can_do(const trial *self, nav_vec3 start, nav_stance from, nav_move move);

/* A search from some starts, breadth first, for anywhere at all. */
typedef struct {
    scenario_points starts; /* borrowed */
    double grain;           /* bodies that are alike to within this are taken for one */
    size_t limit;           /* on the bodies that it goes on from */

    /* Is told of each new one, and of the index of its start. True ends the search. */
    bool (*meet)(void *user, size_t start, const nav_body *body);
    void *user;
} roam;

typedef struct {
    uint64_t gestures;
    bool is_exhaustive; /* nothing was left to try */
} roam_tally;

roam_tally controls_roam(const trial *self, roam asked);

/* Replaces `places` with where the body stood as it tried to get everywhere from `start`. */
void controls_explore(const trial *self, nav_vec3 start, scenario_points *places);

/* ---- Why it failed ---- */

/* The verdict is HARMFUL, CLIPPING or UNWALKABLE, with its cause and the sentence "legacy jumps
 * from A to B; the stone at C leaves no room to rise". It names the move's own ends. */
verdict diagnose(const trial *self, const planner *by, nav_stance from, nav_move move,
                 const attempt *failed);

/* The same for a pilot that showed no route, on a trip that can be made: HARMFUL or UNFOLLOWED. */
verdict diagnose_trip(const trial *self, const planner *by, const attempt *failed, nav_vec3 to);

/* "the world refuses its digging stone at 4,1,4: out of reach", if it met a refusal. */
void diagnose_say_refusal(const trial *self, const attempt *failed, verdict *found);

/* The cause of the harm that an attempt came to; and a clause that describes it. */
const char *diagnose_harm(const attempt *harmed);
void diagnose_say_harm(const trial *self, const attempt *harmed, verdict *found);

/* Whether the move says that the straight line is clear: a shortcut, or on a grid an outside
 * pathfinder's diagonal. */
bool diagnose_promises_line(const trial *self, nav_move move);

/* The block, if any, that juts into such a move, level, on which the body bumped. A body that
 * scrapes past it arrives, but the straight line was still a false promise. */
nav_hit diagnose_scrape(const trial *self, nav_stance from, nav_move move, const attempt *made);

#endif
