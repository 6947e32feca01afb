/* Moves: whether a body can get from one stance to another, at what cost, and by which controls.
 *
 * Every controller ends by bringing the body to rest at its stance. A move is admitted if its
 * controller can do it from rest to rest, and the agent then runs that same controller. */
#ifndef NAV_MOVE_MOVE_H
#define NAV_MOVE_MOVE_H

#include "nav/body/momentum.h"

/* Climb and swim stances are this far above their cell's floor, to leave room for bobbing. */
#define HANG_HEIGHT 0.125
#define CLOSE_ENOUGH 0.08   /* to the end of a leg, for a body that has stopped getting closer */
#define SETTLING_REACH 0.05 /* how far past that end its last small pushes may take it */

/* How far planners keep a box from what would harm it. */
#define HARM_MARGIN 0.1

/* The most that a body falls unhurt without Jump Boost, each level of which adds 1. */
#define SAFE_FALL 3.0

/* Blocks that change how a body moves, so that no formula can speak for it. */
#define UNUSUAL_TRAITS                                                                             \
    (NAV_BLOCK_WATER | NAV_BLOCK_CLIMBABLE | NAV_BLOCK_WEB | NAV_BLOCK_BOUNCY | NAV_BLOCK_SLOWING)

#define HARMFUL_TRAITS (NAV_BLOCK_HARMS_INSIDE | NAV_BLOCK_HARMS_ON_TOP)
#define NOTABLE_TRAITS (UNUSUAL_TRAITS | HARMFUL_TRAITS | BLOCK_SLIPPERY)

/* A body under a model, in a world as that model believes it. */
typedef struct {
    const nav_world *world;
    nav_body_def body;
    nav_model model; /* its lists are this struct's own */
    nav_memo *memo;
    world_view view;
    ARRAY(block_type) believed; /* by block id */
    block_type *belief_types;   /* for each of the model's beliefs */
    ARRAY(nav_block_id) patch_cells;
    double jump_height;                    /* the true one */
    nav_cost straight_cost, diagonal_cost; /* of one cell of plain ground */
    nav_cost least_diagonal_cost;          /* two straight steps, on a grid that has no diagonals */
    double least_multiplier;
    uint64_t signature; /* of all that a rollout depends on, besides blocks */
    bool out_of_memory;
} mover;

bool mover_init(mover *who, const nav_graph_def *def);
void mover_release(mover *who);

static inline bool is_on_surfaces(const mover *who)
{
    return who->world->kind == NAV_WORLD_SURFACES;
}

/* Takes in the blocks that the world's palette has gained. */
void mover_refresh(mover *who);

/* The highest ledge that the model believes the body can mount. */
double mover_ledge_limit(const mover *who);

/* The highest stance in water that it might reach by jumping. */
static inline double mover_water_limit(const mover *who)
{
    return lesser(who->jump_height, mover_ledge_limit(who)) + who->body.height;
}

/* ---- Doing a move ---- */

typedef struct {
    nav_stance from;
    nav_move move;
} leg;

enum { NO_OPENING };

/* A controller's memory. Zero at the start of a leg, but for its opening. */
typedef struct {
    uint32_t opening; /* the keys that it begins with, from leg_find_opening */
    uint32_t ticks, idle_ticks;
    double best_level, best_height; /* the nearest that it has been to the end */
    double jumped_at;               /* the level distance left when it last jumped */
    bool jumped, launched, was_settled;
    uint32_t link_step; /* the point of a link's trajectory that it last made for */
    bool turned_back, landed;
} leg_progress;

typedef enum {
    LEG_UNDER_WAY,
    LEG_NEAR, /* supported and close to the end, so that the next leg might take over */
    LEG_DONE, /* at rest at the end */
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

nav_controls leg_steer(const steering *now);

/* How many ways the controller of a kind of move has of going about it. */
uint32_t move_style_count(nav_move_kind kind);

/* Call once a tick, before steering. */
leg_verdict leg_watch(const steering *now);

typedef struct {
    bool succeeded;
    bool escaped;   /* it left the view's patch, so the answer is unknown */
    uint32_t ticks; /* until it was first close to the end */
    double fall;    /* the deepest onto land */
    double rise;    /* the most above where it began */
} rehearsal;

/* Runs the leg's controller on a copy of `body`, to the end. */
rehearsal leg_rehearse(const mover *who, const world_view *view, const leg *tried, nav_body body);

/* Whether the leg can be done from the body's present state, with no worse a fall than it needs. */
bool leg_is_feasible_after(const mover *who, const leg *tried, const nav_body *body,
                           leg_progress so_far);

static inline bool leg_is_feasible(const mover *who, const leg *tried, const nav_body *body)
{
    return leg_is_feasible_after(who, tried, body, (leg_progress){0});
}

/* Sets the leg's style to one that is feasible, keeping its own if that is. */
bool leg_find_style(const mover *who, leg *tried, const nav_body *body, uint32_t opening);

/* The same, after a few ticks of fixed keys. Returns those, or NO_OPENING if none will do. */
uint32_t leg_find_opening(const mover *who, leg *tried, const nav_body *body);

/* The first thing in the way of the box going up, across and down from one place to the other. */
nav_hit leg_sweep(const world_view *view, const nav_body_def *def, nav_vec3 from, nav_vec3 to);

static inline bool leg_is_clear(const world_view *view, const nav_body_def *def, nav_vec3 from,
                                nav_vec3 to)
{
    return leg_sweep(view, def, from, to).kind == NAV_HIT_NOTHING;
}

/* A move that stays on its feet, so that it can be stopped part of the way. */
static inline bool is_walking(nav_move_kind kind)
{
    return kind == NAV_MOVE_WALK || kind == NAV_MOVE_DIAGONAL || kind == NAV_MOVE_STEP ||
           kind == NAV_MOVE_SHORTCUT;
}

/* ---- Admitting a move ---- */

/* Decides on a move to a stance at most one cell away on each level axis. */
bool move_admit(mover *who, nav_stance from, nav_stance to, nav_move *move);

/* A leap can go wrong in ways that a walk cannot, so it must save this much to be worth it. */
enum { GAP_RISK_COST = 8 * NAV_COST_PER_TICK };

/* The same for a leap to a stance further off. */
bool gap_admit(mover *who, nav_stance from, nav_stance to, nav_move *move);

/* A move that the model does not test, named after its shape. */
nav_move move_on_trust(const mover *who, nav_stance from, nav_stance to);

/* Whether level ground is clear, safe and underfoot all the way. `plain` is cleared if the body
 * would move over it in some unusual way. */
bool walk_is_clear(const mover *who, nav_vec3 from, nav_vec3 to, bool *plain);

/* The part of a body that meets only what is too high to step onto. */
static inline nav_box box_above_steps(const nav_body_def *def, nav_vec3 feet)
{
    nav_box box = body_box(def, feet);
    box.min.y += lesser(STEP_HEIGHT, def->height / 2);
    return box;
}

/* Styles of a walk or a shortcut. */
enum { WALK_PLAIN, WALK_WITH_HURDLES };

static inline double cost_by_steps(nav_vec3 from, nav_vec3 to, nav_cost straight, nav_cost diagonal)
{
    double x = fabs(to.x - from.x);
    double z = fabs(to.z - from.z);
    return fabs(x - z) * (double)straight + lesser(x, z) * (double)diagonal;
}

/* The cost of plain ground between two points, by straight and diagonal steps. */
static inline double level_cost(const mover *who, nav_vec3 from, nav_vec3 to)
{
    return cost_by_steps(from, to, who->straight_cost, who->diagonal_cost);
}

/* Searches rely on this: move_admit, or gap_admit, never gives a lower cost. */
static inline nav_cost move_least_cost(const mover *who, nav_vec3 from, nav_vec3 to, bool is_gap)
{
    return (nav_cost)level_cost(who, from, to) + (is_gap ? GAP_RISK_COST : 0);
}

/* As level_cost, by the steps that the graph has. */
static inline double least_level_cost(const mover *who, nav_vec3 from, nav_vec3 to)
{
    return cost_by_steps(from, to, who->straight_cost, who->least_diagonal_cost);
}

/* Multipliers for being at a place: for what is there, and with that for what is near. */
double material_toll(const mover *who, nav_vec3 feet);
double stance_toll(const mover *who, nav_stance stance);

/* Whether the model would keep the body from being there. */
bool seems_harmful(const mover *who, nav_vec3 feet, bool grounded);

#endif
