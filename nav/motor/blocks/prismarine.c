/* A tick of prismarine-physics 1.11.1 for game version 1.20, by which mineflayer bots move. It is
 * the library's, faults and all, but for two rules of the game: faces within 1e-7 touch, and a step
 * up looks for a roof along the whole of the wanted move. */
#include "nav/motor/blocks/physics.h"

#define KEY_STRENGTH 0.98
#define SNEAK_SHARE 0.3
#define SPRINT_STRENGTH 1.3
#define GROUND_GRIP 0.1627714
#define AIR_PUSH 0.02
#define SLOWING 0.4
#define STICKY_JUMP 0.4
#define STROKE 0.04
#define LEAVE_FLUID_SPEED 0.3
#define WATER_FRICTION 0.8
#define LAVA_FRICTION 0.5
#define BOUNCE_DEPTH 0.2

/* ---- Fluids ---- */

/* 0 is full and 7 the shallowest; -1 is dry. */
static inline int32_t water_level(block_reader *blocks, nav_cell cell)
{
    const block_type *type = reader_block(blocks, cell);
    return type->traits & NAV_BLOCK_WATER ? (int32_t)type->def.level : -1;
}

static inline bool is_bulky(block_reader *blocks, nav_cell cell)
{
    return reader_block(blocks, cell)->traits & NAV_BLOCK_STOPS_FLOW;
}

/* Unlike the game's, this runs toward water that is under a solid block, and not under an empty. */
static nav_vec3 flow_in(block_reader *blocks, nav_cell cell)
{
    static const nav_side sides[] = {NAV_SOUTH, NAV_WEST, NAV_NORTH, NAV_EAST};
    int32_t own = water_level(blocks, cell);
    if (own < 0)
        return vec(0, 0, 0); /* lava does not push */
    nav_vec3 flow = {0};
    bool is_falling = reader_block(blocks, cell)->traits & NAV_BLOCK_FALLING;
    int walls = 0;
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        nav_cell beside = cell_beside(cell, sides[i], 0);
        int32_t level = water_level(blocks, beside);
        if (level < 0 && is_bulky(blocks, beside)) {
            level = water_level(blocks, cell_beside(cell, sides[i], -1));
            level += level < 0 ? 0 : 8;
        }
        flow = vec_advance(flow, side_direction(sides[i]), level < 0 ? 0 : level - own);
        walls += is_falling &&
                 (is_bulky(blocks, beside) || is_bulky(blocks, cell_beside(cell, sides[i], 1)));
    }
    for (; walls; walls--)
        flow = vec_add(vec_unit(flow), vec(0, -6, 0));
    return vec_unit(flow);
}

static nav_box trimmed_box(const nav_body_def *def, nav_vec3 feet, double sides, double ends)
{
    return box_grow(body_box(def, feet), -lesser(sides, def->radius),
                    -lesser(ends, def->height / 2));
}

/* A top that is level with a cell's floor stays out of its water. */
static inline cell_range water_cells(nav_box box)
{
    cell_range cells = cells_spanned(box);
    cells.max.y -= cells.max.y == box.max.y && cells.max.y > cells.min.y;
    return cells;
}

static bool is_wet(const world_view *view, const nav_body_def *def, const nav_body *body)
{
    cell_range cells = water_cells(trimmed_box(def, body->position, 0.001, 0.401));
    return view_traits_in(view, &cells) & NAV_BLOCK_WATER;
}

static inline bool is_in_lava(const world_view *view, const nav_body_def *def, const nav_body *body)
{
    return view_spans(view, trimmed_box(def, body->position, 0.1, 0.4), NAV_BLOCK_LAVA);
}

static nav_vec3 current_on(const world_view *view, const nav_body_def *def, const nav_body *body)
{
    if (!view_may_flow(view))
        return vec(0, 0, 0);
    cell_range cells = water_cells(trimmed_box(def, body->position, 0.001, 0.401));
    block_reader blocks = {.view = view};
    nav_vec3 sum = {0};
    FOR_CELLS (cell, cells) {
        const nav_vec3 *listed = listed_flow(view, cell);
        sum = vec_add(sum, listed ? *listed : flow_in(&blocks, cell));
    }
    return vec_scale(vec_unit(sum), WATER_CURRENT);
}

/* ---- Moving ---- */

/* Against a wall the box is on a cell's side, and rounding must not decide which cells it spans. */
static nav_box past_contact(nav_box box)
{
    return box_shift(box, vec(CONTACT, 0, CONTACT));
}

/* Along a wall, rounding may leave a trace of speed toward it, which only touches it. */
static bool is_stopped(double moved, double wanted)
{
    return fabs(moved - wanted) > CONTACT;
}

/* Whole cells count, and not the shapes in them. */
static bool has_ground(const world_view *view, nav_box box)
{
    cell_range cells = cells_spanned(past_contact(box));
    cells.min.y--;
    return view_traits_in(view, &cells) & BLOCK_SOLID || view_supports(view, box);
}

/* `storage` must last as long as `near`. */
static ALWAYS_INLINE void gather(nearby_shapes *near, const world_view *view, nav_box box,
                                 nav_vec3 wanted, gathered_view *storage)
{
    gather_along(near, view_gathered(view, box_stretch(box, wanted), storage), box, wanted);
}

/* Changes `moved` if a step goes further, and then sets `drop` to the way down that ended it. */
static void step_up(const world_view *view, nav_box box, nav_vec3 wanted, nav_vec3 *moved,
                    double *drop, nav_hit *hit)
{
    nearby_shapes near;
    gathered_view storage;
    gather(&near, view, box, vec_at_height(wanted, STEP_HEIGHT), &storage);

    /* One try rises only as far as the roof ahead allows, to get under it. */
    nav_box stretched = box_stretch(box, vec_at_height(wanted, 0));
    double low_rise = nearby_clip(&near, stretched, AXIS_Y, STEP_HEIGHT, NULL);
    double rise = STEP_HEIGHT;
    nav_vec3 best = slide(&near, box, vec_at_height(wanted, rise), false, NULL);
    if (low_rise < best.y) {
        nav_vec3 low = slide(&near, box, vec_at_height(wanted, low_rise), false, NULL);
        if (goes_further(low, best)) {
            best = low;
            rise = low_rise;
        }
    }
    if (!goes_further(best, *moved))
        return;
    if (hit) {
        *hit = (nav_hit){0};
        slide(&near, box, vec_at_height(wanted, rise), false, hit);
    }
    *drop = nearby_clip(&near, box_shift(box, best), AXIS_Y, -best.y, NULL);
    *moved = vec_at_height(best, best.y + *drop);
}

static void touch_blocks(const world_view *view, const nav_body_def *def, nav_body *body)
{
    body->webbed = false;
    if (!(view->traits & (NAV_BLOCK_WEB | BLOCK_BUBBLES)))
        return;
    cell_range cells = cells_spanned(trimmed_box(def, body->position, 0.001, 0.001));
    block_reader blocks = {.view = view};
    FOR_CELLS (cell, cells) {
        uint32_t traits = reader_block(&blocks, cell)->traits;
        body->webbed |= (traits & NAV_BLOCK_WEB) != 0;
        if (traits & BLOCK_BUBBLES) {
            nav_block_id above = reader_block_id(&blocks, (nav_cell){cell.x, cell.y + 1, cell.z});
            body->velocity.y = speed_in_bubbles(body->velocity.y, traits, above == NAV_AIR);
        }
    }
    body->fall = body->webbed ? 0 : body->fall;
}

static void move(const world_view *view, const nav_body_def *def, nav_body *body, bool sneak,
                 nav_hit *hit)
{
    nav_box box = body_box(def, body->position);
    nav_vec3 wanted = body->velocity;
    if (body->webbed) {
        wanted = vec(wanted.x * 0.25, wanted.y * 0.05, wanted.z * 0.25);
        body->velocity = vec(0, 0, 0);
    }
    if (sneak && body->grounded)
        wanted = keep_from_edge(view, box, wanted, has_ground);

    nearby_shapes near;
    gathered_view storage;
    gather(&near, view, box, wanted, &storage);
    nav_vec3 moved = slide(&near, box, wanted, false, hit);
    double drop = moved.y;
    if ((is_stopped(moved.x, wanted.x) || is_stopped(moved.z, wanted.z)) &&
        (body->grounded || (drop != wanted.y && wanted.y < 0)))
        step_up(view, box, wanted, &moved, &drop, hit);

    body->position = vec_add(body->position, moved);
    body->bumped = is_stopped(moved.x, wanted.x) || is_stopped(moved.z, wanted.z);
    body->grounded = drop != wanted.y && wanted.y < 0;
    body->velocity.x = is_stopped(moved.x, wanted.x) ? 0 : body->velocity.x;
    body->velocity.z = is_stopped(moved.z, wanted.z) ? 0 : body->velocity.z;
    if (drop != wanted.y) {
        body->position.y = snap_to_face(body->position.y);
        /* Under a roof two blocks up the feet rise by just this depth, and rounding must not
         * decide. */
        nav_vec3 below = vec_at_height(body->position, body->position.y - BOUNCE_DEPTH + CONTACT);
        bool bounces = !sneak && view_has(view, below, NAV_BLOCK_BOUNCY);
        body->velocity.y = bounces ? -body->velocity.y : 0;
    }

    box = body_box(def, body->position);
    support_update(view, box, moved, body);
    vitals_fall(view, def, body, moved,
                view->traits & NAV_BLOCK_WATER && fluid_touches(view, box, NAV_BLOCK_WATER));
    touch_blocks(view, def, body);
}

/* ---- The tick ---- */

static double unless_negligible(double speed)
{
    return fabs(speed) < NEGLIGIBLE_SPEED ? 0 : speed;
}

static inline double slowing_under(const world_view *view, const nav_body *body)
{
    return view_has_below(view, body->position, 1, NAV_BLOCK_SLOWING) ? SLOWING : 1;
}

/* With pushes for an input of length 1, and before any slowing. */
static ALWAYS_INLINE traction bare_traction(const world_view *view, const nav_body_def *def,
                                            const nav_body *body, bool in_lava)
{
    traction grip = {.push = AIR_PUSH,
                     .sprint_push = AIR_PUSH * SPRINT_STRENGTH,
                     .friction = AIR_FRICTION,
                     .sneak_share = SNEAK_SHARE};
    if (body->wet) {
        double stride = lesser(def->effects.depth_strider, 3) / 3 * (body->grounded ? 1 : 0.5);
        grip.current = current_on(view, def, body);
        grip.push = grip.sprint_push = AIR_PUSH + (0.7 - AIR_PUSH) * stride;
        grip.friction = WATER_FRICTION + (0.546 - WATER_FRICTION) * stride;
    } else if (in_lava) {
        grip.sprint_push = AIR_PUSH;
        grip.friction = LAVA_FRICTION;
    } else if (body->grounded) {
        nav_cell under = cell_of(vec_at_height(body->position, body->position.y - 1));
        grip.friction *= view->traits & BLOCK_SLIPPERY ? view_block(view, under)->def.slipperiness
                                                       : USUAL_SLIPPERINESS;
        grip.push = 0.1 * block_body_pace(def) *
                    (GROUND_GRIP / (grip.friction * grip.friction * grip.friction));
        grip.sprint_push = grip.push * SPRINT_STRENGTH;
    }
    nav_vec3 v = vec_add(body->velocity, grip.current);
    grip.velocity = vec(unless_negligible(v.x), unless_negligible(v.y), unless_negligible(v.z));
    return grip;
}

static void jump(const world_view *view, const nav_body_def *def, nav_body *body,
                 const nav_controls *keys, bool in_fluid)
{
    body->jump_timer = keys->jump ? greater_int(body->jump_timer - 1, 0) : 0;
    if (keys->jump && in_fluid) {
        body->velocity.y += STROKE;
    } else if (keys->jump && body->grounded && body->jump_timer == 0) {
        bool sticky = view_has_below(view, body->position, 1, NAV_BLOCK_STICKY);
        body->velocity.y = JUMP_SPEED * (sticky ? STICKY_JUMP : 1) + 0.1 * def->jump_boost;
        if (keys->sprint)
            body->velocity = vec_advance(body->velocity, controls_facing(keys), SPRINT_JUMP_SPEED);
        body->jump_timer = JUMP_COOLDOWN_TICKS;
    }
}

static void accelerate(nav_body *body, const nav_controls *keys, double push)
{
    bool strafes = keys->left != keys->right, advances = keys->forward != keys->back;
    if (!strafes && !advances)
        return;
    double strength = KEY_STRENGTH * (keys->sneak ? SNEAK_SHARE : 1);
    if (strafes && advances)
        strength = lesser(strength, 1 / SQRT_2);
    body->velocity =
        vec_advance(body->velocity, controls_push(keys, controls_facing(keys)), push * strength);
}

/* A swimmer who bumps into a bank with free air above it is thrown out. */
static void climb_out(const world_view *view, const nav_body_def *def, nav_body *body,
                      double gained)
{
    nav_vec3 reach = vec_at_height(body->velocity, body->velocity.y + STEP_HEIGHT - gained);
    nav_box ashore = body_box(def, vec_add(body->position, reach));
    cell_range cells = water_cells(past_contact(ashore));
    gathered_view storage;
    if (view_fits(view_gathered(view, ashore, &storage), ashore) &&
        !(view_traits_in(view, &cells) & NAV_BLOCK_WATER))
        body->velocity.y = LEAVE_FLUID_SPEED;
}

static void step(const world_view *view, const nav_body_def *def, nav_body *body,
                 const nav_controls *keys, nav_hit *hit)
{
    if (!view->copy) /* in which nothing has changed since the last tick */
        body->wet = view->traits & NAV_BLOCK_WATER && is_wet(view, def, body);
    bool in_lava = is_in_lava(view, def, body), in_fluid = body->wet || in_lava;
    traction grip = bare_traction(view, def, body, in_lava);
    body->velocity = grip.velocity;
    body->sprinting = keys->sprint;
    body->fall /= in_lava ? 2 : 1;
    jump(view, def, body, keys, in_fluid);

    const double height = body->position.y, gravity = gravity_on(def, body->velocity.y);
    accelerate(body, keys, keys->sprint ? grip.sprint_push : grip.push);
    if (!in_fluid && was_climbing(view, body))
        limit_climber(body, 0.15, keys->sneak);
    move(view, def, body, keys->sneak, hit);

    double friction = grip.friction * slowing_under(view, body), vertical = body->velocity.y;
    if (in_fluid) {
        vertical = body->wet ? vertical * WATER_FRICTION - gravity / 16
                             : vertical * LAVA_FRICTION - gravity / 4;
    } else {
        if ((body->bumped || keys->jump) && is_climbable(view, body->position))
            vertical = CLIMB_SPEED;
        vertical =
            def->effects.levitation ? speed_after_fall(def, vertical) : (vertical - gravity) * DRAG;
    }
    body->velocity = vec(body->velocity.x * friction, vertical, body->velocity.z * friction);
    if (in_fluid && body->bumped)
        climb_out(view, def, body, body->position.y - height);
}

static traction traction_of(const world_view *view, const nav_body_def *def, const nav_body *body)
{
    traction grip = bare_traction(view, def, body, is_in_lava(view, def, body));
    grip.push *= KEY_STRENGTH;
    grip.sprint_push *= KEY_STRENGTH;
    grip.friction *= body->webbed ? 0 : slowing_under(view, body);
    return grip;
}

const block_physics prismarine_physics = {step, is_wet, traction_of, flow_in};
