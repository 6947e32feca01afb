/* The physics step on surfaces: it follows the ground, slides along what stops it, and
 * drops straight down where there is none. */
#include "nav/motor/surfaces/body.h"

#define GRAVITY 9.8
#define TERMINAL_SPEED 50.0
#define CACHE_RADIUS 1.0   /* how far round its feet a body remembers the shapes */
#define REGATHER_SHARE 0.8 /* and how much of that it goes before it gathers them again */

/* False if the ground is too far below, too steep or taken. */
static bool settle(const box_walker *who, nav_body *body, double lift)
{
    walk_result rest = walker_rest(who, body->position, lift);
    if (rest.done)
        body->position = rest.feet;
    return rest.done;
}

nav_body surface_place(const world_view *view, const nav_body_def *def, nav_vec3 position)
{
    box_walker who = walker_of(view, def->radius, def->height);
    nav_body body = {.position = position};
    body.grounded = settle(&who, &body, who.step) ||
                    settle(&who, &body, walker_greatest_lift(&who)) ||
                    view_supports(view, body_box(def, position));
    return body;
}

/* Goes as far along `travel` as it can, and returns what stopped it. If it moves, it says whether
 * it is sure to be on the ground still. */
static nav_hit advance(const box_walker *who, const nav_body_def *def, nav_body *body,
                       nav_vec3 travel, bool *is_on_ground)
{
    if (!body->grounded || vec_length(travel) == 0)
        return (nav_hit){0};
    nav_vec3 end = vec_add(body->position, travel);
    walk_result walked = walker_walk(who, body->position, travel);
    body->position = walked.feet;
    *is_on_ground = walked.done;
    if (walked.done)
        return (nav_hit){0};

    /* Without footing it can still shuffle a little on the level: over a brink, or off a slope. */
    nav_vec3 left = vec_level(body->position, end);
    nav_vec3 shuffle = vec_scale(vec_unit(left), lesser(vec_length(left), def->radius / 2));
    nav_hit hit = view_sweep(who->view, body_box(def, body->position), shuffle);
    if (hit.kind != NAV_HIT_NOTHING)
        return hit;
    nav_vec3 beyond = vec_add(body->position, shuffle);
    bool is_held = view_supports(who->view, body_box(def, beyond));
    if (walked.hit.kind != NAV_HIT_NOTHING && walked.why != NAV_REJECTION_OBSTACLE)
        return walked.hit;
    body->position = beyond;
    body->grounded = is_held;
    return (nav_hit){0};
}

static void fall(const world_view *view, const nav_body_def *def, nav_body *body, double speed)
{
    speed = lesser(speed + GRAVITY / (def->tick_rate * def->tick_rate),
                   TERMINAL_SPEED / def->tick_rate);
    double drop = -view_clip(view, body_box(def, body->position), AXIS_Y, -speed, NULL);
    body->position.y -= drop;
    body->fall += drop;
    body->grounded = drop < speed;
}

static nav_hit step(const box_walker *who, const nav_body_def *def, nav_body *body,
                    const nav_controls *controls)
{
    nav_vec3 start = body->position;
    nav_vec3 wanted = constant_speed_travel(def, controls);
    double falling_speed = body->grounded ? 0 : greater(-body->velocity.y, 0);
    if (body->grounded)
        body->fall = 0;

    nav_hit hit = {0};
    bool is_held = false;
    if (body->grounded && vec_length(wanted) > 0) {
        is_held = walker_walk_gentle(who, &body->position, wanted);
        if (!is_held)
            hit = advance(who, def, body, wanted, &is_held);
    }
    if (hit.kind != NAV_HIT_NOTHING) { /* it slides along that */
        nav_vec3 left = vec_level(body->position, vec_add(start, wanted));
        advance(who, def, body, vec(left.x, 0, 0), &is_held);
        advance(who, def, body, vec(0, 0, left.z), &is_held);
    }
    body->bumped = hit.kind != NAV_HIT_NOTHING;
    body->grounded = is_held || view_supports(who->view, body_box(def, body->position));
    if (!body->grounded)
        fall(who->view, def, body, falling_speed);
    body->velocity = vec_sub(body->position, start);
    return hit;
}

nav_hit surface_step(const world_view *view, const nav_body_def *def, nav_body *body,
                     const nav_controls *controls)
{
    box_walker who = walker_of(view, def->radius, def->height);
    return step(&who, def, body, controls);
}

/* ---- With a memory of the ground ---- */

/* By the terrain, which unlike a solid stays where it is. */
static bool is_held_up(ground_memory *kept, world_view view, nav_box box)
{
    if (!same_box(kept->rested, box)) {
        view.obstacles = false;
        view.self = NULL;
        kept->rested = box;
        kept->is_at_rest = view_supports(&view, box);
    }
    return kept->is_at_rest;
}

static void recall_shapes(ground_memory *kept, const box_walker *who, nav_vec3 feet,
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
    if (!controls->forward && body->grounded && slot->kind == NAV_SOLID_BODY &&
        same_box(slot->box, box) && is_held_up(kept, view, box)) {
        body->fall = 0;
        body->bumped = false;
        body->velocity = vec(0, 0, 0);
        return (nav_hit){0};
    }
    box_walker who = walker_of(&view, def->radius, def->height);
    shape_cache near;
    recall_shapes(kept, &who, body->position, &near);
    who.near = &near;
    nav_hit hit = step(&who, def, body, controls);
    nav_solid_move(world, self, body_box(def, body->position));
    return hit;
}
