/* The follower: takes a body along a route, one leg's controller at a time.
 *
 * Left alone, a controller brakes to rest at the end of its leg, and from rest the next leg is
 * known to work. Near the end the follower rehearses the next leg from the body's actual state, and
 * hands over as soon as that succeeds. So it keeps its speed wherever that is safe. */
#ifndef NAV_AGENT_FOLLOWER_H
#define NAV_AGENT_FOLLOWER_H

#include "nav/graph/caution.h"

/* Zeroed, it presses no key. */
typedef struct {
    uint32_t waypoint; /* the index in the route of where `current` ends, or will go on to */
    leg current;
    leg_progress progress;
    leg_verdict verdict;
    bool active;
    bool paused; /* `current` is not the route's, but a stop on the way to `waypoint` */
} follower;

typedef enum {
    FOLLOW_GOING,
    FOLLOW_ENDED,    /* at rest at the route's end */
    FOLLOW_BARRED,   /* a solid or a threat is in the way */
    FOLLOW_CROSSED,  /* another body is on a course across it, and will soon be past or at rest */
    FOLLOW_DOUBTFUL, /* the shortcut ahead does not work from where the body has stopped */
    FOLLOW_FAILED    /* `current` stalled or missed */
} follow_result;

typedef struct {
    const mover *who;
    const nav_body *body;
    nav_path route;
    const world_view *solids;   /* may be NULL */
    const nav_caution *caution; /* may be NULL */
    bool trusting;              /* it takes every leg, however its rehearsal goes */
    bool is_foreign;            /* an outside pathfinder made the route */
    nav_hit held;               /* if anything, it bars the way too */
    nav_solid self;
    const box_index *courses; /* by solid; NULL if there is nothing to meet */
} follow_context;

void follower_start(follower *walker, const follow_context *context);

/* Rejoins the route from wherever the body is, by a `move` that ends at `waypoint`. */
void follower_resume(follower *walker, const follow_context *context, uint32_t waypoint,
                     nav_move move);

/* Judges the last step, and moves on a leg if it can. `barrier` says what is in the way. */
follow_result follower_advance(follower *walker, const follow_context *context, nav_hit *barrier);

/* Lets the leg in hand run to its end, without going on. True once it is over. */
bool follower_settle(follower *walker, const follow_context *context);

/* Whether the body could stop here, or turn onto another route. */
bool follower_can_stop(const follower *walker, const nav_body *body);

/* The same, unless braking here would slide it off its footing, and going on would not. */
bool follower_can_halt(const follower *walker, const follow_context *context);

/* Brakes as soon as it can. follower_advance goes on from there. */
void follower_pause(follower *walker, const follow_context *context);

/* Leaves the route for a short walk. */
void follower_sidestep(follower *walker, const follow_context *context, nav_vec3 to);

/* The same, unless its rehearsal fails: a nudge against a ladder, say, sends the body up it. */
void follower_edge(follower *walker, const follow_context *context, nav_vec3 to);

nav_controls follower_steer(follower *walker, const follow_context *context);

#endif
