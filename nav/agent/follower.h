/* The follower: takes a body along a route, one leg's controller at a time.
 *
 * Left alone, a controller brakes to rest at the end of its leg, and from rest the next leg is
 * known to work. Near the end the follower rehearses the next leg from the body's actual state, and
 * hands over as soon as that succeeds. So it keeps its speed wherever that is safe. */
#ifndef NAV_AGENT_FOLLOWER_H
#define NAV_AGENT_FOLLOWER_H

#include "nav/graph/caution.h"

/* How a vehicle is to take the waypoint ahead. */
typedef struct {
    bool is_judged;
    double run_on; /* as in leg_progress; 0 if it stops there */
} bend_plan;

/* Zeroed, it presses no key. */
typedef struct {
    uint32_t waypoint; /* the index in the route of where `current` ends, or will go on to */
    leg current;
    leg_progress progress;
    leg_verdict verdict;
    bool active;
    bool paused; /* `current` is not the route's, but a stop on the way to `waypoint` */
    bend_plan bend;
} follower;

typedef enum {
    FOLLOW_GOING,
    FOLLOW_ENDED,    /* at rest at the route's end */
    FOLLOW_BARRED,   /* a solid or a threat is in the way */
    FOLLOW_CROSSED,  /* another body's stopping zone is across it, for now */
    FOLLOW_DOUBTFUL, /* the shortcut ahead does not work from where the body has stopped */
    FOLLOW_FAILED    /* `current` stalled or missed */
} follow_result;

/* All that decides whether it goes on. */
typedef struct {
    const mover *who;
    const nav_body *body;
    nav_path route;
    const world_view *solids;   /* may be NULL */
    const nav_caution *caution; /* may be NULL */
    bool is_fixed_path;         /* it takes every leg, however its rehearsal goes */
    bool is_outside_route;      /* an outside pathfinder made it */
    bool is_through;            /* its route was planned as if no threat were forbidden */
    bool is_wary;               /* it sets off on a leg only from rest */
    bool is_at_stance;          /* if it is paused, that is at the start of its next leg */
    nav_hit held;               /* if anything, it bars the way too */
    nav_solid self;
    const box_index *zones; /* the others' stopping zones; NULL if it need not mind any */
} follow_context;

/* Makes for the first stance of a route. */
void follower_start(follower *self, const mover *who, const nav_body *body, nav_stance first);

/* Rejoins the route from wherever the body is, by a `move` that ends at `waypoint`. */
void follower_resume(follower *self, const nav_body *body, uint32_t waypoint, nav_move move);

/* Changes which waypoint it takes itself to be heading for, and not the leg in hand. */
void follower_set_waypoint(follower *self, uint32_t waypoint);

/* Call one of these three once a tick, to judge the last step. The first moves on a leg if it can,
 * and `barrier` says what is in the way. */
follow_result follower_advance(follower *self, const follow_context *context, nav_hit *barrier);

/* Lets the leg in hand run to its end, without going on. True once it is over. */
bool follower_watch(follower *self, const mover *who, const nav_body *body);

/* For a body with no route. If it `holds_on`, it presses keys to stay on a ladder or afloat. */
void follower_come_to_rest(follower *self, const mover *who, const nav_body *body, bool holds_on);

/* Whether the body could stop here, or turn onto another route. */
static inline bool follower_can_stop(const follower *self, const nav_body *body)
{
    return body_supported(body) &&
           (!self->active || self->verdict != LEG_UNDER_WAY || is_walking(self->current.move.kind));
}

/* The same, unless braking here would slide it off its footing, and going on would not. */
bool follower_can_halt(const follower *self, const mover *who, const nav_body *body);

/* Brakes as soon as it can. follower_advance goes on from there. */
void follower_pause(follower *self, const mover *who, const nav_body *body);

/* Brakes now, whatever comes of it. */
void follower_halt(follower *self, const nav_body *body);

/* Leaves the route for a short walk. */
void follower_sidestep(follower *self, const nav_body *body, nav_vec3 to);

/* The same, unless its rehearsal fails: a nudge against a ladder, say, sends the body up it. */
void follower_nudge(follower *self, const mover *who, const nav_body *body, nav_vec3 to);

/* Presses no more keys. */
void follower_let_go(follower *self);

nav_controls follower_steer(follower *self, const mover *who, const nav_body *body);

/* ---- bends.c: for vehicles ---- */

/* Lets it keep some speed up to the waypoint on this tick, if it can then turn onto the next leg.
 */
void bend_approach(follower *self, const follow_context *context);

/* Whether it has come as far as the waypoint, and may go on without a stop there. */
bool bend_is_reached(const follower *self, const follow_context *context);

/* Whether it can take that leg from where it is. If so, this sets how it turns onto it. */
bool bend_find_turn(const follow_context *context, const leg *next, leg_progress *progress);

/* ---- stopping.c ---- */

/* The first zone, solid or forbidden ground in a straight way. */
nav_hit stopping_barrier(const follow_context *context, nav_box box, nav_vec3 travel);

/* The zone, if the follower were told to halt after this tick. False if the body is at rest. */
bool stopping_zone(const follower *self, const follow_context *context, nav_box *zone);

/* Whether an obstacle or forbidden ground is in that zone. */
bool stopping_nears_barrier(const follower *self, const follow_context *context);

/* Another's zone that `box` meets, if any. */
nav_hit stopping_zone_at(const follow_context *context, nav_box box);

/* Whether the follower may go on for this tick: FOLLOW_GOING, FOLLOW_CROSSED or FOLLOW_BARRED. */
follow_result stopping_check(const follower *self, const follow_context *context, nav_hit *barrier);

/* A solid that is within a step below a sneaking body holds it back, as a ledge does. */
static inline nav_box with_reach_of_feet(const mover *who, nav_box box)
{
    box.min.y -= motor_coasts(who) ? motor_step_height(who) : 0;
    return box;
}

/* The first that a body meets as it walks along a level `travel`, up and down with the ground. */
nav_hit solid_along_ground(const mover *who, const world_view *solids, nav_vec3 feet,
                           nav_vec3 travel);

/* One that is near enough to the body to have spoilt its move, if any. */
nav_hit solid_in_touch(const world_view *solids, const mover *who, const nav_body *body);

static inline bool follow_minds_threats(const follow_context *context)
{
    return context->caution && caution_forbids_any(context->caution, context->who->world);
}

/* The world as the agent believes it, with the solids that it knows of. */
world_view follow_surroundings(const follow_context *context);

#endif
