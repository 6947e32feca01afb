/* Placing and stepping a body, by the physics that its world has. */
#include "nav/motor/blocks/physics.h"

#define EDGE_BACK_OFF 0.05

/* How far from where its velocity points an ordinary step ends. A jump may swerve twice as far. */
#define USUAL_SWERVE 0.2
#define USUAL_RISE 0.7

#define DEEPEST_FLOOR 1 /* under the feet, of a block that acts on a body */

static const block_physics *physics_of(const world_view *view)
{
    return is_java(view) ? &java_physics : &prismarine_physics;
}

bool is_climbable(const world_view *view, nav_vec3 feet)
{
    if (!(view->traits & NAV_BLOCK_CLIMBABLE))
        return false;
    nav_cell cell = cell_of(feet);
    const block_type *inside = view_block(view, cell);
    if (!(inside->traits & NAV_BLOCK_HATCH))
        return inside->traits & NAV_BLOCK_CLIMBABLE;
    cell.y--;
    const block_type *below = view_block(view, cell);
    return below->traits & NAV_BLOCK_LADDER && below->def.facing == inside->def.facing;
}

static double back_off(double distance)
{
    return fabs(distance) > EDGE_BACK_OFF ? distance - (distance > 0 ? 1 : -1) * EDGE_BACK_OFF : 0;
}

nav_vec3 keep_from_edge(const world_view *view, nav_box box, nav_vec3 wanted,
                        ground_test *has_ground)
{
    double x = wanted.x, z = wanted.z;
    while (x != 0 && !has_ground(view, box_shift(box, vec(x, 0, 0))))
        x = back_off(x);
    while (z != 0 && !has_ground(view, box_shift(box, vec(0, 0, z))))
        z = back_off(z);
    while (x != 0 && z != 0 && !has_ground(view, box_shift(box, vec(x, 0, z)))) {
        x = back_off(x);
        z = back_off(z);
    }
    return vec(x, wanted.y, z);
}

/* So that `wet` and `climbing` are true of where the body is now. */
static void sense(const world_view *view, const nav_body_def *def, nav_body *body)
{
    body->wet = view->traits & NAV_BLOCK_WATER && physics_of(view)->is_wet(view, def, body);
    body->climbing = is_climbable(view, body->position);
}

nav_pose tallest_pose(const world_view *view, const nav_body_def *def, nav_vec3 feet)
{
    world_view from_there;
    shape_context context = {.feet = feet.y};
    if (view->traits & NAV_BLOCK_PLATE) {
        from_there = *view;
        from_there.context = &context;
        view = &from_there;
    }
    nav_pose lowest = is_java(view) ? NAV_POSE_SWIMMING : NAV_POSE_STANDING;
    for (nav_pose pose = NAV_POSE_STANDING; pose <= lowest; pose++) {
        if (view_fits(view, pose_box(def, pose, feet)))
            return pose;
    }
    return NAV_POSE_COUNT;
}

nav_body block_body_place(const world_view *view, const nav_body_def *def, nav_vec3 position)
{
    nav_box box = body_box(def, position);
    nav_body body = {position, .grounded = view_supports(view, box)};
    /* A standing body presses on the ground, and would count as airborne if it did not. */
    body.velocity.y = body.grounded ? -GRAVITY * DRAG : 0;
    body.pose = is_java(view) ? resting_pose(view, def, position) : NAV_POSE_STANDING;
    support_update(view, box, vec(0, 0, 0), &body);
    sense(view, def, &body);
    return body;
}

double block_body_jump_height(const nav_body_def *def)
{
    double height = 0;
    double speed = JUMP_SPEED + 0.1 * def->jump_boost;
    while (speed >= NEGLIGIBLE_SPEED) {
        height += speed;
        speed = (speed - GRAVITY) * DRAG;
    }
    return height;
}

nav_vec3 hold_of(uint32_t trait)
{
    return trait == NAV_BLOCK_WEB    ? vec(0.25, 0.05F, 0.25)
           : trait == NAV_BLOCK_BUSH ? vec(0.8F, 0.75, 0.8F)
                                     : vec(0.9F, 1.5, 0.9F);
}

double block_body_reach(const nav_body *body)
{
    uint32_t held_by = body->webbed ? NAV_BLOCK_WEB : body->memory.held_by;
    return held_by ? hold_of(held_by).x : 1;
}

nav_vec3 block_flow_in(const world_view *view, nav_cell cell)
{
    block_reader blocks = {.view = view};
    return reader_block(&blocks, cell)->traits & BLOCK_FLUID
               ? physics_of(view)->flow_in(&blocks, cell)
               : vec(0, 0, 0);
}

traction block_body_traction(const world_view *view, const nav_body_def *def, const nav_body *body)
{
    return physics_of(view)->traction(view, def, body);
}

static void step(const world_view *view, const nav_body_def *def, nav_body *body,
                 const nav_controls *controls, nav_hit *hit)
{
    if (body->grounded || def->effects.slow_falling || def->effects.levitation)
        body->fall = 0;
    physics_of(view)->step(view, def, body, controls, hit);
    sense(view, def, body);
    vitals_breathe(view, def, body);
}

/* The cells that a body reads while its feet keep within `places`. */
static inline nav_box reach_from(const nav_body_def *def, nav_box places)
{
    return (nav_box){vec_sub(places.min, vec(def->radius, DEEPEST_FLOOR, def->radius)),
                     vec_add(places.max, vec(def->radius, def->height, def->radius))};
}

/* A step looks once at the blocks around, which spares it a look for each shape and each kind of
 * block. It is taken again if it went further than that. A copy is in focus already. */
void block_body_step(const world_view *view, const nav_body_def *def, nav_body *body,
                     const nav_controls *controls, nav_hit *hit)
{
    if (!view->copy) {
        nav_vec3 way = body->velocity;
        way.y = body->grounded ? greater(way.y, 0) : way.y;
        nav_box ends = box_grow(box_stretch(box_of_point(body->position), way),
                                controls->jump ? 2 * USUAL_SWERVE : USUAL_SWERVE, 0);
        ends.max.y += USUAL_RISE;
        cell_range cells = cells_spanned(reach_from(def, ends));
        world_view near = *view;
        shape_list shapes;
        view_focus(&near, &cells, &shapes);

        const nav_body before = *body;
        step(&near, def, body, controls, hit);
        nav_box seen = box_grow(box_of_cells(cells), -CONTACT, 0);
        nav_box needed = reach_from(def, box_of_point(body->position));
        if (box_encloses(&seen, &needed))
            return;
        *body = before;
        if (hit)
            *hit = (nav_hit){0};
    }
    step(view, def, body, controls, hit);
}
