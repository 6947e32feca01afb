/* The physics step on surfaces, as far as it is the same for every shape. */
#include "nav/motor/surfaces/body.h"

#define GRAVITY 9.8
#define TERMINAL_SPEED 50.0
#define CACHE_RADIUS 1.0   /* how far round its feet a body remembers the shapes */
#define REGATHER_SHARE 0.8 /* and how much of that it goes before it gathers them again */

/* False if the ground is too far below, too steep or taken. */
static bool settle(const surface_walker *who, nav_body *body, double lift)
{
    walk_result rest = walker_rest(who, body->position, lift);
    if (rest.done)
        body->position = rest.feet;
    return rest.done;
}

nav_body surface_place(const world_view *view, const nav_body_def *def, nav_vec3 position)
{
    surface_walker who = walker_of(view, def->radius, def->height);
    nav_body body = {.position = position};
    body.grounded = settle(&who, &body, who.step) ||
                    settle(&who, &body, walker_greatest_lift(&who)) ||
                    view_supports(view, body_box(def, position));
    return body;
}

static nav_hit step(const surface_walker *who, const nav_body_def *def, nav_body *body,
                    const nav_controls *controls)
{
    nav_vec3 start = body->position, wanted = level_travel(def, body, controls);
    double falling_speed = body->grounded ? 0 : greater(-body->velocity.y, 0);
    double drop = lesser(falling_speed + GRAVITY / (def->tick_rate * def->tick_rate),
                         TERMINAL_SPEED / def->tick_rate);
    if (body->grounded)
        body->fall = 0;
    nav_hit hit = who->is_capsule ? capsule_move(who, body, wanted, drop)
                                  : box_move(who, def, body, wanted, drop);
    note_travel(body, vec_sub(body->position, start), hit);
    return hit;
}

nav_hit surface_step(const world_view *view, const nav_body_def *def, nav_body *body,
                     const nav_controls *controls)
{
    surface_walker who = walker_of(view, def->radius, def->height);
    return step(&who, def, body, controls);
}

/* ---- With a memory of the ground ---- */

/* By the terrain, which unlike a solid stays where it is. */
static bool is_held_up(ground_memory *kept, world_view view, nav_box box)
{
    if (!same_box(kept->rested, box)) {
        view = view_without_solids(&view);
        kept->rested = box;
        kept->is_at_rest = view_supports(&view, box);
    }
    return kept->is_at_rest;
}

static void recall_shapes(ground_memory *kept, const surface_walker *who, nav_vec3 feet,
                          shape_cache *near)
{
    if (nav_distance(kept->gathered_at, feet) > CACHE_RADIUS * REGATHER_SHARE) {
        walker_near(who, box_grow(box_of_point(feet), CACHE_RADIUS, CACHE_RADIUS), near);
        bool fits = near->count <= KEPT_SHAPE_LIMIT;
        kept->gathered_at = feet;
        kept->region = fits ? near->region : (nav_box){0};
        kept->count = fits ? near->count : 0;
        memory_move(kept->shapes, near->shapes, kept->count * sizeof(const convex_shape *));
        return;
    }
    near->region = kept->region;
    near->count = kept->count;
    memory_move(near->shapes, kept->shapes, kept->count * sizeof(const convex_shape *));
}

nav_hit surface_step_solid(nav_world *world, const nav_body_def *def, nav_solid self,
                           nav_body *body, const nav_controls *controls)
{
    solid_slot *slot = world_solid(world, self);
    ground_memory *kept = &slot->ground;
    if (kept->revision != world->revision || kept->layers != def->collision_mask)
        *kept = (ground_memory){.revision = world->revision, .layers = def->collision_mask};
    world_view view = body_view(world, def, self);
    nav_box box = body_box(def, body->position);
    if (!controls->forward && !is_vehicle(def) && body->grounded && slot->kind == NAV_SOLID_BODY &&
        same_box(slot->box, box) && is_held_up(kept, view, box)) {
        body->fall = 0;
        body->bumped = false;
        body->velocity = vec(0, 0, 0);
        return (nav_hit){0};
    }
    surface_walker who = walker_of(&view, def->radius, def->height);
    shape_cache near;
    recall_shapes(kept, &who, body->position, &near);
    who.near = &near;
    nav_hit hit = step(&who, def, body, controls);
    nav_solid_move(world, self, body_box(def, body->position));
    return hit;
}
