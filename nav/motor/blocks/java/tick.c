/* One tick, in the game's order: fluids, keys, the jump, travel, blocks, and the pose. */
#include "nav/motor/blocks/java/java.h"

#define WADING_DEPTH 0.4 /* the most from which a body can jump */
#define STROKE 0.04F     /* up or down, in a fluid */
#define LEAVE_FLUID_SPEED 0.3F

/* What the keys add to the velocity, and what share of it is left after the move. */
typedef struct {
    float push, friction;
} medium;

static float foot_speed(const nav_body_def *def, bool sprinting)
{
    return (float)(0.1F * block_body_pace(def) * (sprinting ? 1 + (double)0.3F : 1));
}

static inline medium on_land(const world_view *view, const nav_body_def *def, const nav_body *body,
                             bool sprinting)
{
    if (!body->grounded)
        return (medium){sprinting ? 0.025999999F : 0.02F, 0.91F};
    float slip = (float)(view->traits & BLOCK_SLIPPERY
                             ? support_block(view, body, FLOOR_DEPTH)->def.slipperiness
                             : USUAL_SLIPPERINESS);
    return (medium){foot_speed(def, sprinting) * (0.21600002F / (slip * slip * slip)),
                    slip * 0.91F};
}

static medium in_water(const nav_body_def *def, const nav_body *body, bool sprinting)
{
    medium water = {0.02F, sprinting ? 0.9F : 0.8F};
    float stride = (float)lesser(1, 0.33333334F * (float)def->effects.depth_strider) *
                   (body->grounded ? 1 : 0.5F);
    return (medium){water.push + (foot_speed(def, sprinting) - water.push) * stride,
                    water.friction + (0.54600006F - water.friction) * stride};
}

static const medium in_lava = {0.02F, 0.5F};

static void sense_fluids(java_tick *now)
{
    nav_body *body = now->body;
    if (!now->view->copy || body->wet || now->view->traits & NAV_BLOCK_LAVA)
        java_sense_fluids(now);
    body->fall /= now->lava.depth > 0 ? 2 : 1;
    double eye = body->position.y + (float)pose_eye_height(now->def, body->pose);
    body->memory.eyes_were_wet =
        body->wet && is_under_water(now->view, vec_at_height(body->position, eye));
}

static nav_vec3 without_negligible(nav_vec3 v)
{
    bool is_still = v.x * v.x + v.z * v.z < 9e-6;
    return vec(is_still ? 0 : v.x, fabs(v.y) < NEGLIGIBLE_SPEED ? 0 : v.y, is_still ? 0 : v.z);
}

static void take_off(java_tick *now)
{
    nav_body *body = now->body;
    bool is_sticky = view_has(now->view, body->position, NAV_BLOCK_STICKY) ||
                     support_has(now->view, body, FLOOR_DEPTH, NAV_BLOCK_STICKY);
    float power = JUMP_SPEED * (is_sticky ? 0.5F : 1) + 0.1F * (float)now->def->jump_boost;
    body->velocity.y = greater(body->velocity.y, power);
    if (body->sprinting)
        body->velocity =
            vec_advance(body->velocity, tick_turn(now, vec(0, 0, 1)), SPRINT_JUMP_SPEED);
    body->jump_timer = JUMP_COOLDOWN_TICKS;
}

static void jump(java_tick *now)
{
    nav_body *body = now->body;
    body->jump_timer = now->keys->jump ? greater_int(body->jump_timer - 1, 0) : 0;
    if (!now->keys->jump)
        return;
    double depth = now->lava.depth > 0 ? now->lava.depth : now->water.depth;
    if (depth > 0 && (!body->grounded || depth > WADING_DEPTH))
        body->velocity.y += STROKE;
    else if (body->grounded && body->jump_timer == 0)
        take_off(now);
}

/* A swimmer goes where it looks, but not up out of the water. */
static void follow_pitch(java_tick *now)
{
    nav_body *body = now->body;
    double look = -java_rotation(clamp(now->keys->pitch, -90, 90)).sine;
    if (look <= 0 || now->keys->jump ||
        view_has(now->view, vec_at_height(body->position, body->position.y + 0.9), BLOCK_FLUID))
        body->velocity.y += (look - body->velocity.y) * (look < -0.2 ? 0.085 : 0.06);
}

static void accelerate(java_tick *now, float push)
{
    nav_vec3 input = vec_dot(now->input, now->input) > 1 ? vec_unit(now->input) : now->input;
    now->body->velocity = vec_add(now->body->velocity, tick_turn(now, vec_scale(input, push)));
}

static void travel_on_land(java_tick *now)
{
    nav_body *body = now->body;
    medium land = on_land(now->view, now->def, body, body->sprinting);
    accelerate(now, land.push);
    if (was_climbing(now->view, body))
        limit_climber(body, 0.15F,
                      now->keys->sneak &&
                          !view_has(now->view, body->position, NAV_BLOCK_SCAFFOLDING));
    java_move(now);

    nav_vec3 v = body->velocity;
    if ((body->bumped || now->keys->jump) && is_climbable(now->view, body->position))
        v.y = CLIMB_SPEED;
    body->velocity = vec(v.x * land.friction, speed_after_fall(now->def, v.y), v.z * land.friction);
}

/* A swimmer who bumps into a bank with free air above it is thrown out. */
static void climb_out(java_tick *now)
{
    nav_body *body = now->body;
    nav_vec3 reach = body->velocity;
    reach.y = reach.y + 0.6F - body->position.y + now->start.y;
    nav_box ashore = box_shift(tick_box(now), reach);
    cell_range cells = cells_met(ashore);
    if (view_fits(now->view, ashore) && !(view_traits_in(now->view, &cells) & BLOCK_FLUID))
        body->velocity.y = LEAVE_FLUID_SPEED;
}

static void travel_in_fluid(java_tick *now)
{
    nav_body *body = now->body;
    bool is_water = body->wet;
    double gravity = gravity_on(now->def, body->velocity.y);
    bool was_sinking = body->velocity.y <= 0;
    medium fluid = is_water ? in_water(now->def, body, body->sprinting) : in_lava;
    accelerate(now, fluid.push);
    java_move(now);

    nav_vec3 v = body->velocity;
    if (is_water && body->bumped && is_climbable(now->view, body->position))
        v.y = CLIMB_SPEED;
    bool is_thin = is_water || now->lava.depth <= WADING_DEPTH;
    v = vec(v.x * fluid.friction, v.y * (is_thin ? 0.8F : 0.5), v.z * fluid.friction);
    if (is_thin && !body->sprinting) {
        bool would_hang = was_sinking && fabs(v.y - 0.005) >= NEGLIGIBLE_SPEED &&
                          fabs(v.y - gravity / 16) < NEGLIGIBLE_SPEED;
        v.y = would_hang ? -NEGLIGIBLE_SPEED : v.y - gravity / 16;
    }
    body->velocity = vec_at_height(v, is_water ? v.y : v.y - gravity / 4);
    if (body->bumped)
        climb_out(now);
}

static void update_pose(java_tick *now)
{
    nav_body *body = now->body;
    nav_pose wanted = body->swimming     ? NAV_POSE_SWIMMING
                      : now->keys->sneak ? NAV_POSE_CROUCHING
                                         : NAV_POSE_STANDING;
    /* A move never takes a box into a shape that was there before it. */
    bool still_fits = now->had_room && wanted >= body->pose && !(now->view->traits & BLOCK_ONE_WAY);
    now->context->fall = body->grounded ? 0 : body->fall;
    for (nav_pose pose = wanted; pose < NAV_POSE_COUNT; pose++) {
        if (still_fits || tick_fits(now, pose)) {
            body->pose = pose;
            return;
        }
    }
}

static void step(const world_view *world, const nav_body_def *def, nav_body *body,
                 const nav_controls *keys, nav_hit *hit)
{
    shape_context from = {body->position.y, body->fall, body->memory.was_sneaking};
    world_view view = *world;
    view.context = &from;
    java_tick now = {&view, &from, def, body, keys, hit, .start = body->position};

    bool is_submerged = body->memory.eyes_were_wet;
    sense_fluids(&now);
    body->swimming =
        body->sprinting && body->wet &&
        (body->swimming || (is_submerged && view_has(&view, body->position, NAV_BLOCK_WATER)));
    /* Nothing changes in a copy, so a body that stood on the last tick still has room to. */
    now.had_room =
        (view.copy && body->pose == NAV_POSE_STANDING && !(view.traits & BLOCK_ONE_WAY)) ||
        tick_fits(&now, NAV_POSE_STANDING);
    java_read_keys(&now, is_submerged);
    from.sneaking = keys->sneak;
    if (!now.had_room && !view.copy && !tick_fits(&now, body->pose))
        java_push_out(&now);

    if (body->wet && keys->sneak)
        body->velocity.y -= STROKE;
    body->velocity = without_negligible(body->velocity);
    jump(&now);
    if (body->swimming)
        follow_pitch(&now);
    if (body->wet || now.lava.depth > 0)
        travel_in_fluid(&now);
    else
        travel_on_land(&now);
    java_touch_blocks(&now);
    update_pose(&now);
}

static bool is_wet(const world_view *view, const nav_body_def *def, const nav_body *body)
{
    return fluid_touches(view, java_box(def, body->pose, body->position), NAV_BLOCK_WATER);
}

static traction traction_of(const world_view *view, const nav_body_def *def, const nav_body *body)
{
    nav_box box = java_box(def, body->pose, body->position);
    medium walk = on_land(view, def, body, false), sprint = on_land(view, def, body, true);
    nav_vec3 current = {0};
    if (body->wet) {
        walk = in_water(def, body, false);
        sprint = in_water(def, body, true);
        if (view_may_flow(view))
            current = fluid_push(fluid_immersion(view, box, NAV_BLOCK_WATER), WATER_CURRENT,
                                 body->velocity);
    } else if (view->traits & NAV_BLOCK_LAVA && fluid_touches(view, box, NAV_BLOCK_LAVA)) {
        walk = sprint = in_lava;
        current =
            fluid_push(fluid_immersion(view, box, NAV_BLOCK_LAVA), LAVA_CURRENT, body->velocity);
    }
    bool has_room = body->pose == NAV_POSE_STANDING || body->memory.was_sneaking ||
                    view_fits(view, java_box(def, NAV_POSE_STANDING, body->position));
    bool is_jogged = body->grounded && !body->memory.was_sneaking &&
                     support_has(view, body, TREAD_DEPTH, NAV_BLOCK_BOUNCY);
    uint32_t held_by = body->memory.held_by;
    return (traction){
        .velocity = without_negligible(vec_add(body->velocity, current)),
        .current = current,
        .push = 0.98 * walk.push,
        .sprint_push = 0.98 * sprint.push,
        .friction = held_by ? 0 : walk.friction * java_slowing(view, body) * (is_jogged ? 0.4 : 1),
        .sneak_share = java_sneak_share(def),
        .is_slow = java_is_slow(view, def, body, has_room),
        .sneak_lags = true};
}

const block_physics java_physics = {step, is_wet, traction_of, fluid_flow_in};
