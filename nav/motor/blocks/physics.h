/* What the two kinds of physics give to body.c, and what they share. Traces are matched to the last
 * few bits, so in all of these files the order of the arithmetic matters, and so does its width. */
#ifndef NAV_MOTOR_BLOCKS_PHYSICS_H
#define NAV_MOTOR_BLOCKS_PHYSICS_H

#include "nav/motor/blocks/body.h"
#include "nav/world/nearby.h"

#define NEGLIGIBLE_SPEED 0.003
#define JUMP_SPEED 0.42F
#define SPRINT_JUMP_SPEED 0.2
#define CLIMB_SPEED 0.2
#define WATER_CURRENT 0.014
#define LAVA_CURRENT 0.0023333333333333335

enum { JUMP_COOLDOWN_TICKS = 10 };

typedef struct {
    void (*step)(const world_view *view, const nav_body_def *def, nav_body *body,
                 const nav_controls *controls, nav_hit *hit);
    bool (*is_wet)(const world_view *view, const nav_body_def *def, const nav_body *body);
    traction (*traction)(const world_view *view, const nav_body_def *def, const nav_body *body);
    nav_vec3 (*flow_in)(block_reader *blocks, nav_cell cell); /* which holds a fluid */
} block_physics;

extern const block_physics java_physics, prismarine_physics;

/* A rollout passes through the same cells many times, so its copy may have their flows listed. */
static inline const nav_vec3 *listed_flow(const world_view *view, nav_cell cell)
{
    const block_copy *copy = view->copy;
    return copy && copy->flows ? &copy->flows[copy_cell(copy, cell) - copy->cells] : NULL;
}

/* ---- Sliding along shapes, an axis at a time ---- */

static inline void gather_along(nearby_shapes *near, const world_view *view, nav_box box,
                                nav_vec3 wanted)
{
    nav_box region = box_grow(box_stretch(box, wanted), 2 * CLIP_MARGIN, 2 * CLIP_MARGIN);
    nearby_gather(near, view, &region);
}

/* How much of `wanted` the box can move: up or down, and then along x and z in the order given. */
static ALWAYS_INLINE nav_vec3 slide(const nearby_shapes *near, nav_box box, nav_vec3 wanted,
                                    bool z_first, nav_hit *hit)
{
    nav_vec3 moved = wanted;
    moved.y = nearby_clip(near, box, AXIS_Y, wanted.y, wanted.y > 0 ? hit : NULL);
    box = box_shift(box, vec(0, moved.y, 0));
    if (!nearby_any_beside(near, box))
        return moved;
    if (z_first) {
        moved.z = nearby_clip(near, box, AXIS_Z, wanted.z, hit);
        box = box_shift(box, vec(0, 0, moved.z));
    }
    moved.x = nearby_clip(near, box, AXIS_X, wanted.x, hit);
    if (!z_first)
        moved.z = nearby_clip(near, box_shift(box, vec(moved.x, 0, 0)), AXIS_Z, wanted.z, hit);
    return moved;
}

static inline bool goes_further(nav_vec3 a, nav_vec3 b)
{
    return a.x * a.x + a.z * a.z > b.x * b.x + b.z * b.z;
}

/* A landing leaves the feet within rounding of a face. Block faces are on multiples of 1/32, and
 * the cell of the feet decides much, so the rounding must not put them in the cell below. */
static inline double snap_to_face(double y)
{
    double face = floor_int(y * 32 + 0.5) / 32.0;
    return fabs(y - face) < CONTACT ? face : y;
}

/* Shortens a sneaking body's move until it ends with ground under it. */
typedef bool ground_test(const world_view *view, nav_box box);
nav_vec3 keep_from_edge(const world_view *view, nav_box box, nav_vec3 wanted,
                        ground_test *has_ground);

/* ---- What blocks do ---- */

/* Whether feet that are there can climb. */
bool is_climbable(const world_view *view, nav_vec3 feet);

/* The same for a body that has yet to move. In a copy, what it sensed on the last tick still holds.
 */
static inline bool was_climbing(const world_view *view, const nav_body *body)
{
    return view->copy ? body->climbing : is_climbable(view, body->position);
}

/* What a cobweb, a bush or powder snow multiplies the game's next move by. */
nav_vec3 hold_of(uint32_t trait);

/* Keeps a climber's speed within `limit`. One that `holds_on` does not slip. */
static inline void limit_climber(nav_body *body, double limit, bool holds_on)
{
    nav_vec3 v = body->velocity;
    body->velocity = vec(clamp(v.x, -limit, limit), greater(v.y, holds_on ? 0 : -limit),
                         clamp(v.z, -limit, limit));
    body->fall = 0;
}

/* The vertical speed after one cell of a bubble column has acted on it. */
static inline double speed_in_bubbles(double speed, uint32_t traits, bool at_surface)
{
    if (traits & NAV_BLOCK_LIFT)
        return at_surface ? lesser(1.8, speed + 0.1) : lesser(0.7, speed + 0.06);
    return greater(at_surface ? -0.9 : -0.3, speed - 0.03);
}

/* ---- support.c: which block a body is on, when it is over several ---- */

/* Call it after each move, which was by `moved`. */
void support_update(const world_view *view, nav_box box, nav_vec3 moved, nav_body *body);

#define FLOOR_DEPTH ((double)0.500001F) /* of the block that gives friction */
#define TREAD_DEPTH ((double)0.2F)      /* of the one that bounces, or breaks a fall */

const block_type *support_block(const world_view *view, const nav_body *body, double depth);

/* Whether that block has one of `traits`. */
static inline bool support_has(const world_view *view, const nav_body *body, double depth,
                               uint32_t traits)
{
    return view->traits & traits && support_block(view, body, depth)->traits & traits;
}

/* ---- fluid.c: as the game has it. `fluid` is NAV_BLOCK_WATER or NAV_BLOCK_LAVA ---- */

typedef struct {
    bool touches;
    double depth;  /* above the feet */
    nav_vec3 flow; /* the mean of the cells that it touches; at most of length 1 */
} immersion;

nav_vec3 fluid_flow_in(block_reader *blocks, nav_cell cell);
immersion fluid_immersion(const world_view *view, nav_box box, uint32_t fluid);
bool fluid_touches(const world_view *view, nav_box box, uint32_t fluid);

/* What a flow of this `strength` adds to the velocity. */
nav_vec3 fluid_push(immersion in, double strength, nav_vec3 velocity);

/* The height of the surface in a cell that holds the fluid. */
double fluid_surface(const world_view *view, nav_cell cell, uint32_t fluid);

bool is_under_water(const world_view *view, nav_vec3 point);

static inline nav_cell cell_beside(nav_cell cell, nav_side side, int32_t up)
{
    return (nav_cell){cell.x + (side == NAV_EAST) - (side == NAV_WEST), cell.y + up,
                      cell.z + (side == NAV_SOUTH) - (side == NAV_NORTH)};
}

static inline nav_vec3 side_direction(nav_side side)
{
    return cell_corner(cell_beside((nav_cell){0}, side, 0));
}

/* ---- vitals.c: the server deals the damage, so it is the game's under either physics ---- */

/* Call it after each move, and after support_update. */
void vitals_fall(const world_view *view, const nav_body_def *def, nav_body *body, nav_vec3 moved,
                 bool touches_water);

/* Call it once a tick. */
void vitals_breathe(const world_view *view, const nav_body_def *def, nav_body *body);

#endif
