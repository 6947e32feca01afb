/* A mover is a body under a movement model, in a world as that model believes it. It is what every
 * planning question is asked about. Include it through motor.h. */
#ifndef NAV_MOTOR_MOVER_H
#define NAV_MOTOR_MOVER_H

#include "nav/world/view.h"

typedef struct motor motor;

typedef struct {
    const motor *motor;
    nav_world *world;          /* which only its rules change, by adding to the palette */
    const nav_allocator *pool; /* which owns all its memory */
    nav_body_def body;
    nav_model model; /* its lists are copies */
    nav_memo *memo;
    bool is_outside; /* an outside pathfinder plans for it */

    nav_physics physics; /* under which it believes */
    world_view view;
    ARRAY(block_type) believed;        /* by block id */
    block_type *belief_types;          /* for each of the model's beliefs */
    ARRAY(nav_block_id) copied_blocks; /* these two are scratch for a rollout */
    ARRAY(nav_vec3) copied_flows;
    ARRAY(uint64_t) calm_cells; /* a cache for the same */

    double top_speed;                      /* on level ground, a tick */
    double top_run_out;                    /* of a vehicle that brakes from that */
    double jump_height;                    /* the true one, or 0 */
    nav_cost straight_cost, diagonal_cost; /* of one cell of plain ground */
    nav_cost least_diagonal_cost;          /* two straight steps, on a grid that has no diagonals */
    double cost_unit;                      /* what a caller reckons `straight_cost` at */
    double least_ground_multiplier;
    double least_multiplier; /* that, or less for a link that is quicker */
    uint64_t signature;      /* of all that a rollout depends on, besides blocks and physics */
    bool out_of_memory;
} mover;

/* False for an invalid `def`, or when memory runs out. */
bool mover_init(mover *who, const nav_allocator *pool, const nav_graph_def *def);

/* Takes in the blocks that the world's palette has gained, and a change of its physics. */
void mover_refresh(mover *who);

/* The highest ledge that the model believes the body can mount. */
double mover_ledge_limit(const mover *who);

/* The highest stance in water that it might reach by jumping. */
static inline double mover_water_limit(const mover *who)
{
    return lesser(who->jump_height, mover_ledge_limit(who)) + who->body.height;
}

bool body_def_is_valid(const nav_body_def *def, nav_world_kind kind);

static inline double body_radius_z(const nav_body_def *def)
{
    return def->radius_z > 0 ? def->radius_z : def->radius;
}

/* Of a body that stands upright. */
static inline nav_box body_box(const nav_body_def *def, nav_vec3 feet)
{
    double radius_z = body_radius_z(def);
    return (nav_box){vec(feet.x - def->radius, feet.y, feet.z - radius_z),
                     vec(feet.x + def->radius, feet.y + def->height, feet.z + radius_z)};
}

static inline double pose_height(const nav_body_def *def, nav_pose pose)
{
    return pose == NAV_POSE_STANDING    ? def->height
           : pose == NAV_POSE_CROUCHING ? def->height / 1.8 * 1.5
                                        : def->height / 1.8 * 0.6;
}

static inline double pose_eye_height(const nav_body_def *def, nav_pose pose)
{
    return pose == NAV_POSE_STANDING    ? 0.9 * def->height
           : pose == NAV_POSE_CROUCHING ? def->height / 1.8 * 1.27
                                        : def->height / 1.8 * 0.4;
}

static inline nav_box pose_box(const nav_body_def *def, nav_pose pose, nav_vec3 feet)
{
    return box_between_heights(body_box(def, feet), feet.y, feet.y + pose_height(def, pose));
}

/* NULL if the grid's costs are the body's too. */
static inline const nav_terrain *own_terrain(const nav_body_def *def)
{
    return def->terrain.letters[0] ? &def->terrain : NULL;
}

/* The true world, as far as it concerns this body. It borrows from `def`. */
static inline world_view body_view(const nav_world *world, const nav_body_def *def, nav_solid self)
{
    world_view view = view_of_truth(world, self);
    view.from_air = def->flying;
    view.own_terrain = own_terrain(def);
    view.layers = def->collision_mask;
    view.is_round = world_has_capsules(world);
    return view;
}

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

/* As level_cost, by the steps that the graph has. */
static inline double least_level_cost(const mover *who, nav_vec3 from, nav_vec3 to)
{
    return cost_by_steps(from, to, who->straight_cost, who->least_diagonal_cost);
}

#endif
