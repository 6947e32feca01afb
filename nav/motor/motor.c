/* What bodies have in common, whichever motor moves them. */
#include "nav/motor/shared.h"

#define PLAUSIBLE_STEP 1.0 /* beyond its speed: a step up, a jump's first tick, a shove */

const motor *motor_for(nav_world_kind kind)
{
    return kind == NAV_WORLD_BLOCKS     ? &block_motor
           : kind == NAV_WORLD_SURFACES ? &surface_motor
                                        : &grid_motor;
}

nav_body_def nav_body_defaults(nav_world_kind kind)
{
    nav_body_def def = motor_for(kind)->defaults;
    def.health = 20;
    return def;
}

static bool effects_are_valid(const nav_effects *effects)
{
    int32_t levels[sizeof *effects / sizeof(int32_t)];
    memcpy(levels, effects, sizeof levels);
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        if (!in_range(levels[i], 0, NAV_EFFECT_LIMIT))
            return false;
    }
    return true;
}

static bool terrain_is_valid(const nav_terrain *own, nav_world_kind kind)
{
    for (size_t i = 0; i < NAV_TERRAIN_LIMIT && own->letters[i]; i++) {
        if (kind != NAV_WORLD_GRID || !in_range(own->costs[i], 0, NAV_COST_MULTIPLIER_LIMIT))
            return false;
    }
    return true;
}

static bool handling_is_valid(double rate, nav_world_kind kind)
{
    return rate == 0 || (kind != NAV_WORLD_BLOCKS && in_range(rate, 1e-3, NAV_HANDLING_LIMIT));
}

bool body_def_is_valid(const nav_body_def *def, nav_world_kind kind)
{
    return def->size == sizeof *def && in_range(def->radius, 1e-3, NAV_BODY_SIZE_LIMIT) &&
           (def->radius_z == 0 || in_range(def->radius_z, 1e-3, NAV_BODY_SIZE_LIMIT)) &&
           in_range(def->height, 1e-3, NAV_BODY_SIZE_LIMIT) &&
           in_range(def->jump_boost, 0, NAV_JUMP_BOOST_LIMIT) && in_range(def->speed, 0, 1e6) &&
           def->health > 0 && def->health <= NAV_HEALTH_LIMIT && effects_are_valid(&def->effects) &&
           in_range(def->tolerance, 0, NAV_BODY_SIZE_LIMIT) &&
           terrain_is_valid(&def->terrain, kind) && handling_is_valid(def->turn_rate, kind) &&
           handling_is_valid(def->acceleration, kind) && motor_for(kind)->accepts(def);
}

nav_box upright_box(const nav_body_def *def, const nav_body *body)
{
    return body_box(def, body->position);
}

nav_box nav_body_box(const nav_body_def *def, nav_vec3 position)
{
    return body_box(def, position);
}

nav_vec3 nav_body_eye(const nav_body_def *def, nav_vec3 position)
{
    return nav_pose_eye(def, NAV_POSE_STANDING, position);
}

nav_box nav_pose_box(const nav_body_def *def, nav_pose pose, nav_vec3 position)
{
    return pose_box(def, pose, position);
}

nav_vec3 nav_pose_eye(const nav_body_def *def, nav_pose pose, nav_vec3 position)
{
    return vec_at_height(position, position.y + pose_eye_height(def, pose));
}

nav_vec3 nav_controls_facing(nav_controls controls)
{
    return controls_facing(&controls);
}

bool nav_body_is_dead(const nav_body_def *def, const nav_body *body)
{
    return body->vitals.damage >= def->health;
}

bool nav_body_supported(const nav_body *body)
{
    return body_supported(body);
}

nav_stance body_stance(const nav_body *body)
{
    nav_mode mode = body->grounded   ? NAV_MODE_GROUND
                    : body->wet      ? NAV_MODE_SWIM
                    : body->climbing ? NAV_MODE_CLIMB
                                     : NAV_MODE_GROUND;
    return (nav_stance){body->position, mode};
}

nav_body nav_body_at(const nav_world *world, const nav_body_def *def, nav_vec3 position)
{
    world_view view = body_view(world, def, (nav_solid){0});
    return motor_for(world->kind)->place(&view, def, position);
}

nav_pose resting_pose(const world_view *view, const nav_body_def *def, nav_vec3 feet)
{
    const motor *kind = motor_for(view->world->kind);
    nav_pose pose = kind->tallest_pose ? kind->tallest_pose(view, def, feet) : NAV_POSE_COUNT;
    return pose == NAV_POSE_COUNT ? NAV_POSE_STANDING : pose;
}

nav_hit motor_step(const world_view *view, const nav_body_def *def, nav_body *body,
                   nav_controls controls)
{
    return controls.carried ? carry_step(view, def, body, controls.carry_to)
                            : motor_for(view->world->kind)->step(view, def, body, &controls);
}

nav_hit nav_body_step(nav_world *world, const nav_body_def *def, nav_solid self, nav_body *body,
                      nav_controls controls)
{
    const motor *kind = motor_for(world->kind);
    world_view view = body_view(world, def, self);
    if (view.self && kind->step_solid && !controls.carried)
        return kind->step_solid(world, def, self, body, &controls);

    nav_hit hit = motor_step(&view, def, body, controls);
    if (view.self)
        nav_solid_move(world, self, kind->box(def, body));
    return hit;
}

bool motor_could_reach(const mover *who, const nav_body *before, nav_controls controls,
                       const nav_body *after)
{
    double reach =
        vec_length(before->velocity) + who->top_speed + PLAUSIBLE_STEP + 0.1 * who->body.jump_boost;
    if (motor_follows_slopes(who))
        reach += fabs(after->velocity.y); /* any number of stairs in one tick */
    if (controls.carried)
        reach = PLAUSIBLE_STEP + nav_distance(before->position, controls.carry_to);
    return !(nav_distance(before->position, after->position) > reach);
}

/* ---- Harm ---- */

typedef struct {
    const world_view *view;
    double feet;
    nav_hit harm;
} footing_check;

static bool check_footing(void *context, const nav_hit *shape)
{
    footing_check *check = context;
    if (shape->kind == NAV_HIT_BLOCK && shape->box.max.y <= check->feet + CONTACT &&
        check->view->types[shape->block].traits & NAV_BLOCK_HARMS_ON_TOP)
        check->harm = *shape;
    return check->harm.kind == NAV_HIT_NOTHING;
}

static nav_hit harm_underfoot(const world_view *view, nav_box box)
{
    footing_check check = {view, .feet = box.min.y};
    if (view->traits & NAV_BLOCK_HARMS_ON_TOP)
        view_visit(view, box_between_heights(box, box.min.y - 1e-3, box.min.y), check_footing,
                   &check);
    return check.harm;
}

nav_hit body_harm(const world_view *view, nav_box box, bool grounded)
{
    nav_hit inside = view_find(view, cells_met(box), NAV_BLOCK_HARMS_INSIDE);
    return inside.kind || !grounded ? inside : harm_underfoot(view, box);
}

/* Lava fills eight ninths of its cell at the most, unless there is more above it. */
static bool lies_below(const nav_world *world, nav_cell cell, nav_block_def block, double feet)
{
    nav_block_id above = nav_world_block_at(world, (nav_cell){cell.x, cell.y + 1, cell.z});
    return block.traits & NAV_BLOCK_LAVA && block.box_count == 0 &&
           !(nav_world_block_def(world, above).traits & NAV_BLOCK_LAVA) &&
           cell.y + (8 - block.level) / 9.0 <= feet;
}

static nav_hit harm_inside(const world_view *view, const nav_world *world, nav_box box)
{
    cell_range cells = cells_met(box);
    for (nav_cell at = cells.min; at.z <= cells.max.z; at.z++)
        for (at.x = cells.min.x; at.x <= cells.max.x; at.x++) {
            cell_range column = {at, {at.x, cells.max.y, at.z}};
            nav_hit hit = view_find(view, column, NAV_BLOCK_HARMS_INSIDE);
            if (hit.kind &&
                lies_below(world, hit.cell, nav_world_block_def(world, hit.block), box.min.y)) {
                column.min.y++;
                hit = view_find(view, column, NAV_BLOCK_HARMS_INSIDE);
            }
            if (hit.kind)
                return hit;
        }
    return (nav_hit){0};
}

/* A body stands on the block under its centre, if that holds it, whatever else its soles touch. */
static bool stands_safely(const world_view *view, nav_vec3 feet)
{
    nav_hit under = view_overlap(view, box_grow((nav_box){feet, feet}, 1e-4, 1e-4));
    return under.kind == NAV_HIT_BLOCK &&
           !(view->types[under.block].traits & NAV_BLOCK_HARMS_ON_TOP);
}

/* Planners are warier than the game, so this looks again at whatever they would shun. */
nav_hit nav_body_harm(const nav_world *world, const nav_body_def *def, const nav_body *body)
{
    if (def->invulnerable)
        return (nav_hit){0};
    world_view view = view_of_truth(world, (nav_solid){0});
    nav_box box = motor_for(world->kind)->box(def, body);
    if (body_harm(&view, box, body->grounded).kind == NAV_HIT_NOTHING)
        return (nav_hit){0};
    nav_hit inside = harm_inside(&view, world, box);
    return inside.kind || !body->grounded || stands_safely(&view, body->position)
               ? inside
               : harm_underfoot(&view, box);
}

bool seems_harmful(const mover *who, nav_vec3 feet, bool grounded)
{
    nav_box box = box_grow(body_box(&who->body, feet), HARM_MARGIN, 0);
    return who->model.avoid_harm && body_harm(&who->view, box, grounded).kind != NAV_HIT_NOTHING;
}
