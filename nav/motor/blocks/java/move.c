/* Moving through shapes: the edge guard, the order of the axes, the step up, and what stops. */
#include "nav/motor/blocks/java/java.h"

#define STEP ((double)0.6F)
#define NOTICED ((double)1e-5F)
#define GLANCING_COSINE 0.9902680688921 /* of 8 degrees */

static bool has_ground_within(const world_view *view, nav_box box, double depth)
{
    return !view_fits(view, box_between_heights(box, box.min.y - depth - 2 * CONTACT, box.min.y));
}

static bool has_ground(const world_view *view, nav_box box)
{
    return has_ground_within(view, box, STEP);
}

static bool guards_edge(const java_tick *now, nav_box box, nav_vec3 wanted)
{
    const nav_body *body = now->body;
    return now->keys->sneak && wanted.y <= 0 &&
           (body->grounded ||
            (body->fall < STEP && has_ground_within(now->view, box, STEP - body->fall)));
}

typedef struct {
    double base;
    float skipped, last, next;
} rise_search;

static bool note_rise(void *context, const nav_hit *shape)
{
    rise_search *search = context;
    float rise = (float)(shape->box.max.y - search->base);
    if (rise >= 0 && rise <= STEP && rise != search->skipped && rise > search->last &&
        rise < search->next)
        search->next = rise;
    return true;
}

/* Returns `level`, the move without a step, unless one goes further. The lowest that does wins.
 * The game tries every level plane of a shape, but only a top can let a body through. */
static nav_vec3 step_up(const java_tick *now, nav_box box, nav_vec3 wanted, nav_vec3 level)
{
    bool has_landed = level.y != wanted.y && wanted.y < 0;
    double lowering = has_landed ? level.y : 0;
    box = box_shift(box, vec(0, lowering, 0));
    nav_box region = box_stretch(box, vec_at_height(wanted, STEP));
    region.min.y -= has_landed ? 0 : NOTICED;

    rise_search search = {box.min.y, (float)level.y, .last = -1};
    for (;; search.last = search.next) {
        search.next = INFINITY;
        view_visit(now->view, region, note_rise, &search);
        if (search.next == INFINITY)
            return level;
        nearby_shapes near;
        nav_hit hit = {0};
        nav_vec3 raised = vec_at_height(wanted, search.next);
        gather_along(&near, now->view, box, raised);
        nav_vec3 stepped = slide(&near, box, raised, now->z_first, &hit);
        if (goes_further(stepped, level)) {
            if (now->hit)
                *now->hit = hit;
            return vec_at_height(stepped, stepped.y + lowering);
        }
    }
}

static nav_vec3 collide(java_tick *now, nav_box box, nav_vec3 wanted)
{
    nearby_shapes near;
    gather_along(&near, now->view, box, wanted);
    now->z_first = fabs(wanted.x) < fabs(wanted.z);
    nav_vec3 moved = slide(&near, box, wanted, now->z_first, now->hit);
    bool can_step = now->body->grounded || (moved.y != wanted.y && wanted.y < 0);
    return can_step && (moved.x != wanted.x || moved.z != wanted.z)
               ? step_up(now, box, wanted, moved)
               : moved;
}

/* Whether the body went nearly where it was pushed, so that a sprint goes on along the wall. */
static bool is_glancing(const java_tick *now, nav_vec3 moved)
{
    nav_vec3 pushed = tick_turn(now, now->input), went = vec_at_height(moved, 0);
    double push = vec_dot(pushed, pushed), way = vec_dot(went, went);
    return push >= NOTICED && way >= NOTICED &&
           vec_dot(pushed, went) / sqrt(push * way) > GLANCING_COSINE;
}

static double speed_after_impact(const java_tick *now)
{
    const nav_body *body = now->body;
    if (now->keys->sneak ||
        !support_has(now->view, body, TREAD_DEPTH, NAV_BLOCK_BOUNCY | NAV_BLOCK_BED))
        return 0;
    bool is_bed = support_has(now->view, body, TREAD_DEPTH, NAV_BLOCK_BED);
    return body->velocity.y < 0 ? -body->velocity.y * (is_bed ? 0.66F : 1) : body->velocity.y;
}

double java_slowing(const world_view *view, const nav_body *body)
{
    if (!(view->traits & NAV_BLOCK_SLOWING))
        return 1;
    uint32_t inside = view_block(view, cell_of(body->position))->traits;
    bool slows =
        inside & NAV_BLOCK_SLOWING ||
        (!(inside & BLOCK_BARE_WATER) && support_has(view, body, FLOOR_DEPTH, NAV_BLOCK_SLOWING));
    return slows ? 0.4F : 1;
}

static immersion enter_fluid(const java_tick *now, uint32_t fluid, double strength)
{
    nav_body *body = now->body;
    immersion found = fluid_immersion(now->view, tick_box(now), fluid);
    body->velocity = vec_add(body->velocity, fluid_push(found, strength, body->velocity));
    return found;
}

void java_sense_fluids(java_tick *now)
{
    if (now->view->traits & NAV_BLOCK_WATER)
        now->water = enter_fluid(now, NAV_BLOCK_WATER, WATER_CURRENT);
    if (now->view->traits & NAV_BLOCK_LAVA)
        now->lava = enter_fluid(now, NAV_BLOCK_LAVA, LAVA_CURRENT);
    now->body->wet = now->water.touches;
    now->body->fall = now->body->wet ? 0 : now->body->fall;
}

static nav_vec3 wanted_move(java_tick *now, nav_box box)
{
    nav_body *body = now->body;
    nav_vec3 wanted = body->velocity;
    if (body->memory.held_by) {
        nav_vec3 hold = hold_of(body->memory.held_by);
        wanted = vec(wanted.x * hold.x, wanted.y * hold.y, wanted.z * hold.z);
        body->velocity = vec(0, 0, 0);
        body->memory.held_by = 0;
    }
    now->context->fall = body->fall;
    return guards_edge(now, box, wanted) ? keep_from_edge(now->view, box, wanted, has_ground)
                                         : wanted;
}

void java_move(java_tick *now)
{
    nav_body *body = now->body;
    nav_box box = tick_box(now);
    nav_vec3 wanted = wanted_move(now, box), moved = collide(now, box, wanted);
    double squared = vec_dot(moved, moved);
    if (squared > 1e-7 || vec_dot(wanted, wanted) - squared < 1e-7)
        body->position = vec_add(body->position, moved);

    bool hit_x = fabs(moved.x - wanted.x) >= NOTICED, hit_z = fabs(moved.z - wanted.z) >= NOTICED;
    bool hit_y = moved.y != wanted.y;
    if (hit_y)
        body->position.y = snap_to_face(body->position.y);
    now->context->feet = body->position.y;
    body->bumped = hit_x || hit_z;
    body->grounded = hit_y && wanted.y < 0;
    body->memory.glanced = body->bumped && is_glancing(now, moved);
    support_update(now->view, tick_box(now), moved, body);
    if (!body->wet)
        java_sense_fluids(now);
    vitals_fall(now->view, now->def, body, moved, body->wet);

    double slowing = java_slowing(now->view, body);
    body->velocity = vec(hit_x ? 0 : body->velocity.x * slowing,
                         hit_y ? speed_after_impact(now) : body->velocity.y,
                         hit_z ? 0 : body->velocity.z * slowing);
}
