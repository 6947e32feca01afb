/* The motor is all that the graph, routes, agents and crowds know of a body: its shape, its physics
 * step, and the controller that takes it along one leg of a route. Each kind of body has a folder
 * beside this file, which fills in one `motor`.
 *
 * Every controller ends by bringing the body to rest at a stance. A move is admitted to the graph
 * if its controller can do it from rest to rest, and the agent then runs that same controller. */
#ifndef NAV_MOTOR_MOTOR_H
#define NAV_MOTOR_MOTOR_H

#include "nav/motor/mover.h"
#include "nav/motor/vehicle.h"

/* Climb and swim stances are this far above their cell's floor, to leave room for bobbing. */
#define HANG_HEIGHT 0.125

/* The most that a body falls unhurt without Jump Boost, each level of which adds 1. */
#define SAFE_FALL 3.0

/* The most above a stance in water that a swimmer might be thrown onto a bank. */
#define HIGHEST_BANK 1.75

/* A move, and the stance that it leaves from. */
typedef struct {
    nav_stance from;
    nav_move move;
} leg;

enum { NO_LEAD_IN };

/* A controller's memory. Zero at the start of a leg, but for its lead-in. */
typedef struct {
    uint32_t lead_in; /* what is left of a gesture that comes first, from `find_lead_in` */
    uint32_t ticks, idle_ticks;
    double best_level, best_height; /* the nearest that it has been to the end */
    double jumped_at;               /* the level distance left when it last jumped */
    bool jumped, launched, has_turned, has_plunged, was_settled, was_done;
    uint32_t link_step; /* the point of a link's trajectory that it last made for */
    bool turned_back, landed;
    bool slides, slides_along_x; /* round a corner that it has met */

    /* For a vehicle. The follower sets the first three. */
    bool halts;              /* it is to come to rest as soon as it can, wherever that is */
    double turn_pace;        /* that it may keep while it turns onto the leg */
    double run_on;           /* how far past the end it may plan to stop; this lasts for one tick */
    uint32_t handling_ticks; /* spent in braking, turning and starting, since it last got nearer */
} leg_progress;

typedef enum {
    LEG_UNDER_WAY,
    LEG_NEAR, /* supported and close to the end, so that the next leg might take over */
    LEG_DONE, /* at rest at the end. With this and those below, the leg is over */
    LEG_STALLED,
    LEG_MISSED
} leg_verdict;

/* What a controller works from. */
typedef struct {
    const world_view *view;
    const nav_body_def *def;
    const leg *leg;
    leg_progress *progress;
    const nav_body *body;
} steering;

/* The same for an action. */
typedef struct {
    uint32_t ticks;
    double least_left;         /* to where it would lean */
    uint32_t gained_at;        /* the tick on which that last fell */
    uint32_t key_down, key_up; /* ticks; the second is 0 until the first is chosen */
    uint32_t jump;             /* the tick of a tower's */
    uint32_t settle_ticks;     /* that are left, once the world has answered */
    nav_block_id before;
    bool is_answered;
    bool swims; /* up, for its tower */
    bool leans; /* over an edge, to see the face that it places against */
    leg_progress footwork;
} action_progress;

/* The hardest and dearest of the moves that a shortcut replaces. It may ask no more. */
typedef struct {
    double rise, drop;
    double highest_multiplier;
    nav_vec3 first, last;   /* the stances at its ends, from which widening may have moved it */
    double weighted_length; /* each part times its ground's multiplier */
    nav_cost cost;
    bool level;
} shortcut_limits;

/* How a graph came by two stances that it asks about. */
typedef enum {
    BY_NEIGHBOUR, /* they are at most one cell apart */
    BY_GAP,
    BY_LIFT /* a bubble column is beside both */
} candidate_kind;

/* What a leg takes out of the body that makes it. Neither count of ticks is ever too low. */
typedef struct {
    double damage;          /* from its falls */
    double breath;          /* ticks with the eyes under water, if it sets off from rest */
    double cruising_breath; /* the same, straight after a leg in the same direction */
    double dry_ticks;       /* the fewest that it then breathes for, before the leg ends */
} leg_strain;

/* The first thing of some kind that the box meets along `travel`. */
typedef nav_hit sweep_test(const void *context, nav_box box, nav_vec3 travel);

struct motor {
    /* ---- The body ---- */

    nav_body_def defaults;
    bool (*accepts)(const nav_body_def *def); /* whose fields are each within range */
    nav_box (*box)(const nav_body_def *def, const nav_body *body);

    /* The tallest that fits with the feet there, or NAV_POSE_COUNT. NULL if it only stands. */
    nav_pose (*tallest_pose)(const world_view *view, const nav_body_def *def, nav_vec3 feet);

    nav_body (*place)(const world_view *view, const nav_body_def *def, nav_vec3 position);
    nav_hit (*step)(const world_view *view, const nav_body_def *def, nav_body *body,
                    const nav_controls *controls);

    /* As `step` and then nav_solid_move, but quicker. May be NULL. */
    nav_hit (*step_solid)(nav_world *world, const nav_body_def *def, nav_solid self, nav_body *body,
                          const nav_controls *controls);

    double (*top_speed)(const nav_body_def *def);   /* on level ground, a tick */
    double (*jump_height)(const nav_body_def *def); /* NULL if it cannot jump */
    double (*step_height)(const nav_world *world);  /* NULL if it cannot step up */

    /* Whether it is in anything that may flow. NULL if nothing does. */
    bool (*is_in_fluid)(const mover *who, const nav_body *body);

    double bump_height; /* planners take what is lower for rough ground, and not a wall or ledge */
    double coast_ticks; /* how many ticks' worth of its speed it slides on, once the keys are up */
    double precision;   /* how far from its target it may come to rest */
    bool falls;
    bool slides_along_walls; /* a walk that a wall stops may still be made along one axis */

    /* ---- Legs. Links are not among these: every body crosses them in the same way. ---- */

    nav_controls (*steer)(const steering *now);
    leg_verdict (*watch)(const steering *now);

    /* Whether the leg would succeed from this state, with no worse a fall than it needs. */
    bool (*can_finish)(const mover *who, const leg *tried, const nav_body *body,
                       leg_progress so_far);

    /* The first solid that the body meets as it really goes, from rest, when the leg's straight way
     * is clear. NULL if it keeps to that way. */
    nav_hit (*sweep_flight)(const world_view *solids, const nav_body_def *def, const leg *made);

    /* The same for anything else: `test` is given all that the leg may reach, with no travel, and
     * if that meets anything, then each tick's part of the flight. NULL with `sweep_flight`. */
    nav_hit (*test_flight)(const mover *who, const leg *made, sweep_test *test,
                           const void *context);

    /* How far a run-up or a swerve takes the body from the leg's straight way. May be NULL. */
    double (*swing)(const leg *made);

    /* The kind of an outside pathfinder's move that our graph lacks. NULL if always a shortcut. */
    nav_move_kind (*name_move)(const mover *who, nav_stance from, nav_move move);

    /* Makes a walk that an outside pathfinder gave into one that is followed as games follow them.
     * Only the end of a route's `waypoint` is ours to move. NULL if such places are exact. */
    void (*loosen)(const mover *who, nav_move *move, bool is_waypoint);

    /* ---- The ground ---- */

    /* Whether a straight walk is clear, safe and has ground under it all the way. */
    bool (*can_walk)(const mover *who, nav_vec3 from, nav_vec3 to);

    /* The same for a walk along a level `travel` whose `end` is to be found. NULL if that is at the
     * height of its start. */
    bool (*try_walk)(const mover *who, nav_vec3 from, nav_vec3 travel, nav_vec3 *end);

    /* Walks along a level `travel`, up and down with the ground, and sets `end` to where it got.
     * False if it was stopped. NULL if every change of height is a move of its own. */
    bool (*follow_ground)(const world_view *view, const nav_body_def *def, nav_vec3 from,
                          nav_vec3 travel, nav_vec3 *end);

    /* What the ground at a place costs, where plain ground costs 1. NULL if all is plain. */
    double (*ground_multiplier)(const mover *who, nav_vec3 feet);

    /* Whether the model allows the shortcut, whose style it may set. `solids` may be NULL. */
    bool (*allows_shortcut)(const mover *who, const world_view *solids,
                            const shortcut_limits *limits, leg *shortcut);

    /* ---- Only for a world that can have platforms. A ride's style is the platform's index. ----
     */

    /* Whether it can wait at `feet`, and get on and off the platform there at one of its stops. */
    bool (*can_board)(const mover *who, uint32_t index, uint32_t stop, nav_vec3 feet);

    /* Of a ride between two such places. If it can be made, this sets its cost. */
    bool (*admit_ride)(const mover *who, leg *ridden);

    /* ---- Only for a body that coasts, whose controllers work from some states and not others */

    /* Sets the leg's style to one that would succeed, keeping its own if that would. */
    bool (*find_style)(const mover *who, leg *tried, const nav_body *body);

    /* The same, after a lead-in. Returns that, or NO_LEAD_IN if none will do. */
    uint32_t (*find_lead_in)(const mover *who, leg *tried, const nav_body *body);

    /* Encloses the body until it is at rest, if it were told to halt after this tick. False if
     * only a rehearsal can tell. */
    bool (*bound_stop)(const mover *who, const steering *now, nav_box *bounds);

    /* ---- Only for a graph that asks about each move ---- */

    bool (*admit)(mover *who, nav_stance from, nav_stance to, candidate_kind by, nav_move *move);

    /* How far up the blocks there would carry a body, whatever it did. */
    double (*lift_height)(const mover *who, nav_vec3 feet);

    /* As `ground_multiplier`, with the risks that are near. */
    double (*stance_multiplier)(const mover *who, nav_stance stance);

    /* ---- Only for a body that falls and drowning can hurt ---- */

    /* Of a move of the graph. Quick for one that is dry and does not go far down. */
    leg_strain (*strain)(mover *who, const leg *made);

    /* ---- Only for a body that has hands ---- */

    /* Whether the body can do the leg's action from rest. If so, this
     * sets its cost. The outcome lasts until the rules are next asked. */
    bool (*admit_action)(mover *who, leg *task, nav_outcome *outcome);

    /* One tick of a leg that is an action, for a body that began it at rest. Unless it `insists`,
     * it stalls sooner than press a key that the rules would refuse. */
    leg_verdict (*act)(mover *who, const leg *task, const nav_body *body, bool insists,
                       action_progress *progress, nav_controls *controls);

    /* Whether the action's cell no longer holds what the plan had there. */
    bool (*is_forestalled)(const mover *who, nav_action action);
};

/* ---- The body ---- */

/* As it is at rest, at a stance. */
static inline nav_box stance_box(const mover *who, nav_vec3 feet)
{
    return body_box(&who->body, feet);
}

static inline nav_box motor_box(const mover *who, const nav_body *body)
{
    return who->motor->box(&who->body, body);
}

/* Within a block of the body, or anywhere between it and `to`. */
static inline bool motor_may_meet_web(const mover *who, const nav_body *body, nav_vec3 to)
{
    nav_box box = motor_box(who, body);
    return view_spans(&who->view, box_grow(box, 1, 0), NAV_BLOCK_WEB) ||
           view_spans(&who->view, box_union(box, stance_box(who, to)), NAV_BLOCK_WEB);
}

/* The pose that a body at rest there would have, in any world. */
nav_pose resting_pose(const world_view *view, const nav_body_def *def, nav_vec3 feet);

/* How the model would have the body stand there. NAV_POSE_COUNT if it sees no room. */
static inline nav_pose stance_pose(const mover *who, nav_vec3 feet)
{
    if (who->model.crouch && who->motor->tallest_pose)
        return who->motor->tallest_pose(&who->view, &who->body, feet);
    return view_fits(&who->view, stance_box(who, feet)) ? NAV_POSE_STANDING : NAV_POSE_COUNT;
}

/* The body, cut down to the pose that fits among the solids: another may stand on its back. */
static inline nav_body_def body_under(const mover *who, const world_view *solids, nav_vec3 feet)
{
    nav_body_def stooped = who->body;
    nav_pose pose = who->motor->tallest_pose ? who->motor->tallest_pose(solids, &stooped, feet)
                                             : NAV_POSE_COUNT;
    if (pose != NAV_POSE_COUNT)
        stooped.height = pose_height(&stooped, pose);
    return stooped;
}

/* A body at rest at `position`, in the world as the model believes it. */
static inline nav_body motor_place(const mover *who, nav_vec3 position)
{
    return who->motor->place(&who->view, &who->body, position);
}

nav_hit motor_step(const world_view *view, const nav_body_def *def, nav_body *body,
                   nav_controls controls);

static inline double motor_step_height(const mover *who)
{
    return who->motor->step_height ? who->motor->step_height(who->world) : 0;
}

/* Whether it slides on once its keys are up, and so is never quite on the line that was planned. */
static inline bool motor_coasts(const mover *who)
{
    return who->motor->coast_ticks > 0;
}

/* Whether it cannot stop at once, or cannot turn at once. */
static inline bool motor_has_momentum(const mover *who)
{
    return motor_coasts(who) || is_vehicle(&who->body);
}

static inline bool motor_follows_slopes(const mover *who)
{
    return who->motor->follow_ground != NULL;
}

/* From top speed, if it is told to stop `reaction_ticks` from now. */
static inline double motor_stopping_distance(const mover *who, double reaction_ticks)
{
    return who->top_speed * (reaction_ticks + who->motor->coast_ticks) + who->top_run_out;
}

/* The most ticks that a straight walk takes from rest to rest, with a half turn before it. For a
 * body that is no vehicle this is `length` at top speed. */
double motor_ticks_from_rest(const mover *who, double length);

/* Whether one step under `controls` could have led from one state to the other. */
bool motor_could_reach(const mover *who, const nav_body *before, nav_controls controls,
                       const nav_body *after);

/* For planners: any harm in the cells that a box meets, or under its soles. */
nav_hit body_harm(const world_view *view, nav_box box, bool grounded);

/* Whether the model would keep the body from being there. */
bool seems_harmful(const mover *who, nav_vec3 feet, bool grounded);

static inline bool body_supported(const nav_body *body)
{
    return body->grounded || body->climbing || body->wet;
}

/* With no key pressed. */
static inline bool motor_stays_put(const mover *who, const nav_body *body)
{
    return body->grounded && !(who->motor->is_in_fluid && who->motor->is_in_fluid(who, body));
}

/* Where a body is, and what holds it there. */
nav_stance body_stance(const nav_body *body);

/* ---- Legs ---- */

/* The body follows a trajectory, and its keys are idle. */
static inline bool is_carried(nav_move_kind kind)
{
    return kind == NAV_MOVE_LINK_JUMP || kind == NAV_MOVE_LINK_CLIMB;
}

/* A move that the level's author adds to those of the ground. */
static inline bool is_link(nav_move_kind kind)
{
    return is_carried(kind) || kind == NAV_MOVE_RIDE;
}

static inline bool is_action(nav_move_kind kind)
{
    return kind >= NAV_MOVE_USE && kind <= NAV_MOVE_TOWER;
}

static inline bool action_is_valid(nav_action action)
{
    return action.kind > NAV_ACTION_NONE && action.kind < NAV_ACTION_KIND_COUNT &&
           vec_in_world(cell_corner(action.cell));
}

/* The move that does the action from a stance, with no cost: a tower, if the body is in the way. */
nav_move move_of_action(const mover *who, nav_stance from, nav_action action);

/* A move that stays on its feet, so that it can be stopped part of the way. */
static inline bool is_walking(nav_move_kind kind)
{
    return kind == NAV_MOVE_WALK || kind == NAV_MOVE_DIAGONAL || kind == NAV_MOVE_STEP ||
           kind == NAV_MOVE_SHORTCUT;
}

/* Encloses the body at both ends. */
static inline nav_box leg_box(const nav_body_def *def, const leg *measured)
{
    return box_union(body_box(def, measured->from.position),
                     body_box(def, measured->move.to.position));
}

/* Call these once a tick, in this order. */
leg_verdict leg_watch(const steering *now);
nav_controls leg_steer(const steering *now);

static inline bool leg_is_feasible(const mover *who, const leg *tried, const nav_body *body)
{
    return who->motor->can_finish(who, tried, body, (leg_progress){0});
}

/* Whether the body could come to rest where it is. */
bool motor_can_halt(const mover *who, const nav_body *body);

/* The first thing in the way of the box going up, across and down from one place to the other. */
nav_hit leg_sweep(const world_view *view, const nav_body_def *def, nav_vec3 from, nav_vec3 to);

static inline bool leg_is_clear(const world_view *view, const nav_body_def *def, nav_vec3 from,
                                nav_vec3 to)
{
    return leg_sweep(view, def, from, to).kind == NAV_HIT_NOTHING;
}

/* The first solid in the way of any kind of move. */
nav_hit move_sweep(const world_view *solids, const nav_body_def *def, const leg *made);

/* A move that the model does not test, named after its shape. */
nav_move move_on_trust(const mover *who, nav_stance from, nav_stance to);

#define COST_PER_DAMAGE ((nav_cost)NAV_DAMAGE_TICKS * NAV_COST_PER_TICK)

enum {
    LIFT_LIMIT = 384, /* the height of the game's world */
    WIDEST_LIFT = 16  /* that one move crosses */
};

/* A leap can go wrong in ways that a walk cannot, so it must save this much to be worth it. */
enum { GAP_RISK_COST = 8 * NAV_COST_PER_TICK };

/* Searches rely on this: `admit` never gives a lower cost. */
static inline nav_cost move_least_cost(const mover *who, nav_vec3 from, nav_vec3 to,
                                       candidate_kind by)
{
    return (nav_cost)level_cost(who, from, to) + (by == BY_GAP ? GAP_RISK_COST : 0);
}

/* ---- A vehicle's legs ---- */

/* The furthest that it goes to one side of a leg's line, as it turns onto that. */
double vehicle_swing_limit(const nav_body_def *def);

/* Rehearses the start of the leg, until `body` has only to drive straight to rest at its end. False
 * if it would swing too wide, touch anything, overshoot, or have a run-out that is unsafe or in
 * which `test` finds something. That may be NULL. */
bool vehicle_lines_up(const mover *who, const leg *tried, nav_body *body, leg_progress *progress,
                      sweep_test *test, const void *context);

/* Where it would come to rest if it braked now. For any other body, where it is. */
nav_vec3 vehicle_resting_place(const mover *who, const world_view *view, const nav_body *body);

/* ---- Links: the body is carried along a trajectory. The move's style is the link's index. ---- */

/* A path that the caller gives may name one that the world lacks. */
static inline nav_link link_of(const nav_world *world, nav_move move)
{
    return move.style < world->links.count ? world->links.items[move.style]
                                           : nav_link_defaults(NAV_LINK_JUMP);
}

/* The leg by which the world's link of this index would take the body between two stances. */
leg link_leg(const mover *who, uint32_t index, nav_stance from, nav_stance to);

/* The first thing in the way of the whole trajectory. A ride has only obstacles: at its end, or on
 * the way that its deck carries the body. */
nav_hit link_sweep(const world_view *view, const nav_body_def *def, const leg *crossed);
nav_hit ride_sweep(const world_view *view, const nav_body_def *def, const leg *ridden);

/* The first solid on the walk onto the deck, across it and off. A search goes round that if it
 * can, but a rider takes it for a door that will open when the deck comes. */
nav_hit ride_sweep_walks(const world_view *view, const nav_body_def *def, const leg *ridden);

/* The first thing on the trajectory that would harm the body, or that `test` finds. */
nav_hit link_harm(const mover *who, const leg *crossed);
nav_hit link_test(const mover *who, const leg *crossed, sweep_test *test, const void *context);

/* ---- The ground ---- */

static inline bool motor_can_walk(const mover *who, nav_vec3 from, nav_vec3 to)
{
    return who->motor->can_walk(who, from, to);
}

static inline bool motor_try_walk(const mover *who, nav_vec3 from, nav_vec3 travel, nav_vec3 *end)
{
    *end = vec_add(from, travel);
    return who->motor->try_walk ? who->motor->try_walk(who, from, travel, end)
                                : motor_can_walk(who, from, *end);
}

/* The height of the feet after walking along a level `travel`, or as much of it as they can. */
double motor_walk_height(const mover *who, nav_vec3 from, nav_vec3 travel);

/* For a body that follows slopes: whether a straight walk ends there, and not on another storey. */
bool motor_walk_reaches(const mover *who, nav_vec3 from, nav_vec3 to);

static inline double ground_multiplier(const mover *who, nav_vec3 feet)
{
    return who->motor->ground_multiplier ? who->motor->ground_multiplier(who, feet) : 1;
}

/* The part of a body's box that is above the bumps in the ground. */
static inline nav_box box_above_bumps(const motor *kind, const nav_body_def *def, nav_vec3 feet)
{
    nav_box box = body_box(def, feet);
    box.min.y += lesser(kind->bump_height, def->height / 2);
    return box;
}

#endif
