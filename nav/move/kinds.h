/* What the kinds of move share with one another. */
#ifndef NAV_MOVE_KINDS_H
#define NAV_MOVE_KINDS_H

#include "nav/move/move.h"

#define LANDING_COAST 2.2 /* ticks' worth of speed that a body slides on usual ground */

enum { JUMP_STYLES = 5, DROP_STYLES = 3, GAP_STYLES = 6, CLIMB_STYLES = 4, SWIM_STYLES = 3 };

/* Each `_admit` gets the leg with its two stances, and fills in its kind, style and cost. */
bool walk_admit(mover *who, leg *tried);
bool walk_admit_on_open_floor(const mover *who, leg *tried); /* a quick part of that */
bool jump_admit(mover *who, leg *tried);
bool drop_admit(mover *who, leg *tried);
bool climb_admit(mover *who, leg *tried);
bool swim_admit(mover *who, leg *tried);

nav_controls walk_steer(const steering *now);
nav_controls jump_steer(const steering *now);
nav_controls drop_steer(const steering *now);
nav_controls gap_steer(const steering *now);
nav_controls climb_steer(const steering *now);
nav_controls swim_steer(const steering *now);

/* False once the opening is over. There must be one. */
bool opening_steer(const leg_progress *progress, nav_controls *controls);

/* Tries the styles below `style_count` in turn, and takes the first that works reliably. */
bool rollout_admit(mover *who, leg *tried, nav_move_kind kind, uint32_t style_count);

typedef enum { GAIT_ANY, GAIT_UPRIGHT, GAIT_SNEAKING } gait;

typedef struct {
    gait allowed;
    bool jump, no_sprint;
} manner;

/* Controls that would bring the body to rest at `target`. */
nav_controls steer_toward(const steering *now, nav_vec3 target, manner how);

/* The same for the leg's end, also keeping the right height on a ladder or in water. */
nav_controls steer_arrive(const steering *now);

/* Runs at the leg's end, jumps once it has come `run_up` along the leg, and steers the landing. */
nav_controls steer_leap(const steering *now, double run_up, bool sprint);

/* The vertical part of steer_arrive. */
typedef enum { HEIGHT_FREE, HEIGHT_RISE, HEIGHT_HOLD, HEIGHT_SINK } height_wish;
height_wish climb_wish(const steering *now);
height_wish swim_wish(const steering *now);

static inline bool is_leap(nav_move_kind kind)
{
    return kind == NAV_MOVE_JUMP || kind == NAV_MOVE_GAP;
}

static inline double leg_rise(const leg *measured)
{
    return measured->move.to.position.y - measured->from.position.y;
}

static inline nav_vec3 leg_span(const leg *measured)
{
    return vec_level(measured->from.position, measured->move.to.position);
}

static inline bool leg_is_diagonal(const leg *measured)
{
    return leg_span(measured).x != 0 && leg_span(measured).z != 0;
}

/* Encloses the body at both ends. */
static inline nav_box leg_box(const mover *who, const leg *measured)
{
    return box_union(body_box(&who->body, measured->from.position),
                     body_box(&who->body, measured->move.to.position));
}

/* Whether the box can go up, across and down the leg without touching anything. */
static inline bool leg_is_open(const mover *who, const leg *tried)
{
    return view_fits(&who->view, leg_box(who, tried)) ||
           leg_is_clear(&who->view, &who->body, tried->from.position, tried->move.to.position);
}

#endif
