/* The moves of a body on blocks: for each kind, a test that admits it and a controller. */
#ifndef NAV_MOTOR_BLOCKS_MOVES_H
#define NAV_MOTOR_BLOCKS_MOVES_H

#include "nav/motor/blocks/body.h"

#define COAST_TICKS 2.2     /* ticks' worth of its speed that a body slides on usual ground */
#define MISSED_DEPTH 2      /* below both ends of a leg, where a dry body has missed */
#define CLOSE_ENOUGH 0.08   /* to the end of a leg, for a body that has stopped getting closer */
#define SETTLING_REACH 0.05 /* how far past that end its last small pushes may take it */
#define WIDEST_SWING 1.5    /* a rollout keeps to the cells within this of its leg */
#define HIGHEST_THROW 8.0   /* out of the top of a bubble lift */

/* Blocks that change how a body moves, so that no formula can speak for it. */
#define UNUSUAL_TRAITS                                                                             \
    (BLOCK_FLUID | BLOCK_ONE_WAY | NAV_BLOCK_CLIMBABLE | NAV_BLOCK_WEB | NAV_BLOCK_BUSH |          \
     NAV_BLOCK_BOUNCY | NAV_BLOCK_SLOWING)
#define HARMFUL_TRAITS (NAV_BLOCK_HARMS_INSIDE | NAV_BLOCK_HARMS_ON_TOP)
#define NOTABLE_TRAITS (UNUSUAL_TRAITS | HARMFUL_TRAITS | BLOCK_SLIPPERY | BLOCK_OVERHANGS)

/* Whether a block in or under the box has one of `traits`. */
static inline bool is_among(const world_view *view, nav_box box, uint32_t traits)
{
    box.min.y--;
    return view_spans(view, box_grow(box, CONTACT, 0), traits);
}

/* ---- Styles ---- */

/* A move's style is a variant of its kind's controller, and the pose that the body keeps to. */
enum { VARIANT_LIMIT = 32 };

static inline uint32_t style_of(nav_pose pose, uint32_t variant)
{
    return pose * VARIANT_LIMIT + variant;
}

static inline nav_pose leg_pose(const leg *made)
{
    return (nav_pose)(made->move.style / VARIANT_LIMIT);
}

static inline uint32_t leg_variant(const leg *made)
{
    return made->move.style % VARIANT_LIMIT;
}

/* Each list ends with its length, and is in the order in which its variants are tried. */
enum { WALK_PLAIN, WALK_WITH_HURDLES, WALK_X_FIRST, WALK_Z_FIRST, WALK_VARIANTS };
enum { DROP_VARIANTS = 3 };
enum { CLIMB_DIRECT, CLIMB_RISE_FIRST, CLIMB_FROM_A_JUMP, CLIMB_OFF_AN_EDGE, CLIMB_VARIANTS };
enum {
    SWIM_DIRECT,
    SWIM_OFF_AN_EDGE,
    SWIM_FROM_A_JUMP,
    SWIM_BY_LIFT, /* this and the rest */
    SWIM_VARIANTS = SWIM_BY_LIFT + 3
};

/* Those of a leap come in groups. These are the first of each. */
enum {
    LEAP_STRAIGHT,
    LEAP_WITH_RUN_UP = 6,
    LEAP_BENT_RIGHT = 10,
    LEAP_BENT_LEFT = 15,
    LEAP_VARIANTS = 20
};

typedef struct {
    uint32_t first, end;
} variant_range;

/* ---- Each of these is as its namesake in `motor` ---- */

nav_controls block_steer(const steering *now);
leg_verdict block_watch(const steering *now);
bool block_can_finish(const mover *who, const leg *tried, const nav_body *body,
                      leg_progress so_far);
nav_hit block_test_flight(const mover *who, const leg *made, sweep_test *test, const void *context);
nav_hit block_sweep_flight(const world_view *solids, const nav_body_def *def, const leg *made);
double block_ground_multiplier(const mover *who, nav_vec3 feet);
double block_stance_multiplier(const mover *who, nav_stance stance);
bool block_allows_shortcut(const mover *who, const world_view *solids,
                           const shortcut_limits *limits, leg *shortcut);
bool block_find_style(const mover *who, leg *tried, const nav_body *body);
uint32_t block_find_lead_in(const mover *who, leg *tried, const nav_body *body);
bool block_admit(mover *who, nav_stance from, nav_stance to, candidate_kind by, nav_move *move);
double block_lift_height(const mover *who, nav_vec3 feet);
leg_strain block_strain(mover *who, const leg *made);
bool block_admit_action(mover *who, leg *task, nav_outcome *outcome);
leg_verdict block_act(mover *who, const leg *task, const nav_body *body, bool insists,
                      action_progress *progress, nav_controls *controls);
bool block_is_forestalled(const mover *who, nav_action action);

/* ---- Trying a move ---- */

typedef struct {
    bool succeeded;
    bool escaped;             /* it left the view's copy of the blocks, so the answer is unknown */
    uint32_t ticks;           /* until it was first close to the end */
    uint32_t breath;          /* ticks with its eyes under water */
    uint32_t breath_to_close; /* those of them until it was close to stay */
    double damage;            /* from falls */
    double fall;              /* the deepest onto land */
    double rise;              /* the most above where it began */
} rehearsal;

/* Runs the leg's controller on a copy of `body`, to the end. */
rehearsal leg_rehearse(const mover *who, const world_view *view, const leg *tried, nav_body body,
                       leg_progress progress);

/* As block_can_finish, if it went about the leg in another style than was planned. */
bool can_finish_in_style(const mover *who, const leg *tried, uint32_t style, const nav_body *body,
                         leg_progress so_far);

enum { SPARE_BREATH = 3 }; /* ticks of air that a move is allowed, beyond what it was tried with */

/* What coming down from the leg's start to its end must take from the body. */
double leg_plain_damage(const world_view *view, const nav_body_def *def, const leg *made,
                        double jump_height);

/* The ways, each of about length 1, in which a body at rest may be off its stance. */
enum { START_COUNT = 5 };
extern const nav_vec3 start_errors[START_COUNT];

/* The worst, over those starts, of the first variant that works from them all. */
typedef struct {
    uint64_t succeeded : 1, escaped : 1, variant : 5;
    uint64_t damage : 12, ticks : 15, breath : 15, breath_to_close : 15;
} rollout;

/* Of a move of the graph, in its own style. */
rollout leg_roll_out(mover *who, const leg *made);

/* Tries the variants in the leg's pose. If one succeeds and the body would live, it sets the leg's
 * kind, variant and cost. */
bool rollout_admit(mover *who, leg *tried, nav_move_kind kind, variant_range variants);

/* As `can_walk` in `motor`. It clears `plain` if the body would move in some unusual way. */
bool walk_is_clear(const mover *who, nav_vec3 from, nav_vec3 to, bool *plain);

/* Each `_admit` gets the leg with its two stances and its pose, and fills in the rest. */
bool walk_admit(mover *who, leg *tried);
bool walk_admit_on_open_floor(const mover *who, leg *tried); /* a quick part of that */
bool bent_walk_admit(mover *who, leg *tried);                /* which chooses the pose itself */
bool jump_admit(mover *who, leg *tried);
bool bent_leap_admit(mover *who, leg *tried, nav_move_kind kind);
bool drop_admit(mover *who, leg *tried);
bool gap_admit(mover *who, leg *tried);
bool climb_admit(mover *who, leg *tried);
bool swim_admit(mover *who, leg *tried);
bool lift_admit(mover *who, leg *tried);

/* ---- Controllers ---- */

nav_controls walk_steer(const steering *now);
nav_controls leap_steer(const steering *now);
nav_controls hop_steer(const steering *now); /* a leap from where it stands, with no sprint */
nav_controls drop_steer(const steering *now);
nav_controls climb_steer(const steering *now);
nav_controls swim_steer(const steering *now);
nav_controls lift_steer(const steering *now);

/* False when it is not, or no longer, the time to sprint under water. */
bool dive_steer(const steering *now, nav_controls *controls);

enum { LEAD_IN_TICKS = 16 }; /* at most */

/* There must be some lead-in left, of which this uses a tick. */
nav_controls lead_in_steer(const steering *now);

typedef enum { GAIT_ANY, GAIT_UPRIGHT, GAIT_SNEAKING } gait;

typedef struct {
    gait allowed;
    bool jump, no_sprint;
} steer_options;

/* Keys that push the body along `direction`, which is level and of any length. */
nav_controls steer_push(const steering *now, nav_vec3 direction, bool sprint);

/* Controls that would bring the body to rest at `target`. */
nav_controls steer_toward(const steering *now, nav_vec3 target, steer_options how);

/* The same for the leg's end, also keeping the right height on a ladder or in water. */
nav_controls steer_arrive(const steering *now);

/* The vertical part of steer_arrive. */
typedef enum { HEIGHT_FREE, HEIGHT_RISE, HEIGHT_HOLD, HEIGHT_SINK } height_wish;
height_wish climb_wish(const steering *now);
height_wish swim_wish(const steering *now);

/* Whether `sneak` would let it down through what it stands on or in. */
bool is_on_scaffolding(const world_view *view, const nav_body_def *def, nav_vec3 feet);

/* A body against a wall is often just such a distance from its aim, and rounding must not decide.
 */
static inline bool is_within(const nav_body *body, double distance, nav_vec3 aim)
{
    return level_distance(body->position, aim) < distance + CONTACT;
}

/* ---- Legs ---- */

static inline bool is_leap(nav_move_kind kind)
{
    return kind == NAV_MOVE_JUMP || kind == NAV_MOVE_GAP;
}

static inline bool leg_has_mode(const leg *measured, nav_mode mode)
{
    return measured->from.mode == mode || measured->move.to.mode == mode;
}

static inline bool leg_is_by_lift(const leg *made)
{
    return made->move.kind == NAV_MOVE_SWIM && leg_variant(made) >= SWIM_BY_LIFT;
}

/* Whether it leaves the columns between its ends on purpose. */
static inline bool leg_swings_wide(const leg *made)
{
    return is_leap(made->move.kind) ? leg_variant(made) >= LEAP_WITH_RUN_UP : leg_is_by_lift(made);
}

/* All the room that a move can take, if a rollout admitted it. */
static inline nav_box leg_reach(const nav_body_def *def, const leg *made)
{
    nav_box box = box_grow(leg_box(def, made), WIDEST_SWING, 0);
    box.max.y += leg_is_by_lift(made) ? HIGHEST_THROW : block_body_jump_height(def);
    return box_of_cells(cells_spanned(box));
}

/* Whether the box of a pose can go up, across and down the leg without touching anything. */
static inline bool leg_is_open(const mover *who, const leg *tried, nav_pose pose)
{
    nav_body_def stooped = who->body;
    stooped.height = pose_height(&who->body, pose);
    return view_fits(&who->view, leg_box(&stooped, tried)) ||
           leg_is_clear(&who->view, &stooped, tried->from.position, tried->move.to.position);
}

#endif
