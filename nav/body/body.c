/* What bodies have in common, whichever motor moves them. */
#include "nav/body/momentum.h"

#define EYE_SHARE 0.9
#define SURFACE_SPEED 2.0

nav_body_def nav_body_defaults(nav_world_kind kind)
{
    if (kind == NAV_WORLD_SURFACES) {
        nav_profile profile = nav_surfaces_defaults().profile;
        return (nav_body_def){sizeof(nav_body_def), profile.radius, profile.height, SURFACE_SPEED,
                              .tick_rate = NAV_BLOCK_TICK_RATE};
    }
    bool blocks = kind == NAV_WORLD_BLOCKS;
    return (nav_body_def){.size = sizeof(nav_body_def),
                          .radius = 0.3,
                          .height = blocks ? 1.8 : 1,
                          .speed = blocks ? 0 : 4,
                          .tick_rate = NAV_BLOCK_TICK_RATE};
}

bool body_def_is_valid(const nav_body_def *def, nav_world_kind kind)
{
    if (def->size != sizeof *def || !in_range(def->radius, 1e-3, NAV_BODY_SIZE_LIMIT) ||
        !in_range(def->height, 1e-3, NAV_BODY_SIZE_LIMIT) ||
        !in_range(def->jump_boost, 0, NAV_JUMP_BOOST_LIMIT) || !in_range(def->speed, 0, 1e6))
        return false;
    if (def->radius_z != 0 && !in_range(def->radius_z, 1e-3, NAV_BODY_SIZE_LIMIT))
        return false;
    if (kind != NAV_WORLD_GRID && (def->flying || def->radius_z != 0))
        return false;
    if (kind == NAV_WORLD_BLOCKS)
        return def->tick_rate == NAV_BLOCK_TICK_RATE;
    return def->speed > 0 && in_range(def->tick_rate, 1e-3, 1e6);
}

nav_box nav_body_box(const nav_body_def *def, nav_vec3 position)
{
    return body_box(def, position);
}

nav_vec3 nav_body_eye(const nav_body_def *def, nav_vec3 position)
{
    return vec_at_height(position, position.y + EYE_SHARE * def->height);
}

bool nav_body_supported(const nav_body *body)
{
    return body_supported(body);
}

nav_body body_at(const world_view *view, const nav_body_def *def, nav_vec3 position)
{
    if (view->world->kind == NAV_WORLD_SURFACES)
        return stride_body_at(view, def, position);
    nav_body body = {.position = position, .grounded = true};
    if (view->world->kind == NAV_WORLD_BLOCKS) {
        body.grounded = view_supports(view, body_box(def, position));
        /* A standing body presses on the ground, and would count as airborne if it did not. */
        body.velocity.y = body.grounded ? momentum_fall(0) : 0;
        momentum_sense(view, def, &body);
    }
    return body;
}

nav_body nav_body_at(const nav_world *world, const nav_body_def *def, nav_vec3 position)
{
    world_view view = body_view(world, def, (nav_solid){0});
    return body_at(&view, def, position);
}

static ALWAYS_INLINE nav_hit step_by_motor(const world_view *view, const nav_body_def *def,
                                           nav_body *body, const nav_controls *controls)
{
    if (controls->carried)
        return carry_step(view, def, body, controls->carry_to);
    if (view->world->kind == NAV_WORLD_SURFACES)
        return stride_step(view, def, body, *controls);
    if (view->world->kind == NAV_WORLD_GRID)
        return glide_step(view, def, body, *controls);
    nav_hit hit = {0};
    momentum_step(view, def, body, controls, &hit);
    return hit;
}

nav_hit body_step(const world_view *view, const nav_body_def *def, nav_body *body,
                  nav_controls controls)
{
    return step_by_motor(view, def, body, &controls);
}

nav_hit nav_body_step(nav_world *world, const nav_body_def *def, nav_solid self, nav_body *body,
                      nav_controls controls)
{
    world_view view = body_view(world, def, self);
    if (view.self && world->kind == NAV_WORLD_SURFACES && !controls.carried)
        return stride_step_solid(world, def, self, body, controls);
    nav_hit hit = step_by_motor(&view, def, body, &controls);
    if (view.self)
        nav_solid_move(world, self, body_box(def, body->position));
    return hit;
}

typedef struct {
    const world_view *view;
    double feet;
    nav_hit harm;
} footing_check;

static bool check_footing(void *context, const nav_hit *shape)
{
    footing_check *check = context;
    if (shape->kind == NAV_HIT_BLOCK && shape->box.max.y <= check->feet + CONTACT &&
        check->view->types[shape->block].def.traits & NAV_BLOCK_HARMS_ON_TOP)
        check->harm = *shape;
    return check->harm.kind == NAV_HIT_NOTHING;
}

nav_hit body_harm(const world_view *view, nav_box box, bool grounded)
{
    footing_check check = {view, box.min.y,
                           view_find(view, cells_met(box), NAV_BLOCK_HARMS_INSIDE)};
    if (check.harm.kind == NAV_HIT_NOTHING && grounded && view->traits & NAV_BLOCK_HARMS_ON_TOP) {
        nav_box soles = box_between_heights(box, box.min.y - 1e-3, box.min.y);
        view_visit(view, soles, check_footing, &check);
    }
    return check.harm;
}

nav_hit nav_body_harm(const nav_world *world, const nav_body_def *def, const nav_body *body)
{
    world_view view = view_of_truth(world, (nav_solid){0});
    return body_harm(&view, body_box(def, body->position), body->grounded);
}
