/* Checking a route against what has changed since it was planned, so that only the agents that a
 * change affects plan again. */
#ifndef NAV_AGENT_REVIEW_H
#define NAV_AGENT_REVIEW_H

#include "nav/agent/trip.h"
#include "nav/motor/motor.h"

/* What the latest plan knew, and what has been noticed since. */
typedef struct {
    uint64_t obstacle_revision, terrain_revision, threat_revision;
    uint64_t news_count; /* as far as it has been reviewed */
    bool through;        /* there was no way round, so the route leads to a wait */
    bool only_obstacles; /* and not for bodies, threats or actions left untried */
    nav_reason reason;   /* why it means to plan again, or NAV_REASON_NONE */
    nav_box where;
    uint32_t noticed_at_tick;
} plan_watch;

typedef struct {
    bool route_is_broken; /* by an edit, and the agent may not plan again */
    plan_watch plan;
    /* Private: */
    uint64_t route_revision; /* of the terrain, as far as the route has been checked */
    uint32_t repaths;        /* that obstacles have caused on this trip */
    double damage_foreseen;  /* in all, at the end of the route, when it set off */
    double damage_seen;      /* when the route was last checked */
    bool was_held_under;     /* since then */
} review_state;

/* The stages of a plan: it begins, may find no way round, and gives a route. */
void review_note_plan(agent *self);
void review_note_no_way_round(agent *self, bool only_obstacles);
void review_note_route(agent *self);
void review_note_vitals(agent *self); /* as it sets off */
void review_note_graph(agent *self);  /* it has been replaced */

/* A review is one unit of work. It takes in the edits and the obstacles' news since the last. */
bool review_is_due(const agent *self);
void review_route(agent *self);

/* The same for all of a section that has just begun, which was planned for a world foreseen. */
void review_section(agent *self);

/* Asks for another route, `repath_delay` after a review has found cause; or at once, if the body
 * can no longer afford the one that it has. */
void review_think(agent *self);

/* Whether it would ask now, if only the body could stop. */
bool review_calls_for_stop(const agent *self);

/* Whether the leg can still be made, now that the terrain has been edited. */
bool review_leg_survives(const agent *self, const leg *checked);

/* Whether an agent that has waited this long at an obstacle should now look for a way round. */
bool review_has_waited_enough(agent *self, uint32_t waited_ticks);

#endif
