/* Steering a body that has momentum, with keys that are only up or down. */
#include "nav/motor/blocks/moves.h"

/* Closer than this is there: half the clearance between a body and an open door. */
#define EXACT 0.006
#define FINE_DISTANCE 0.1 /* within this, it is worth a swerve to get there exactly */

/* Where friction is too weak to brake by, it aims to close the distance in this many ticks. */
#define ACTIVE_HORIZON 4.0
#define WEAK_FRICTION 0.7

/* Since the body can face any way, every key can push it along any line. Only `forward` keeps a
 * sprint going, so another key does for a body that is to push gently. */
nav_controls steer_push(const steering *now, nav_vec3 direction, bool sprint)
{
    if (sprint || !forward_sprints(now->view, now->body))
        return (nav_controls){direction.x, direction.z, .forward = true, .sprint = sprint};
    if (vec_dot(direction, now->body->velocity) < 0)
        return (nav_controls){-direction.x, -direction.z, .back = true};
    nav_vec3 facing = vec_across(direction);
    return (nav_controls){facing.x, facing.z, .left = true};
}

/* How far a level speed of 1 carries an airborne body that comes down at `height`. */
static double flight_horizon(const steering *now, double height)
{
    double horizon = 0;
    double speed = 1;
    double y = now->body->position.y;
    double vertical = now->body->velocity.y;
    do {
        horizon += speed;
        speed *= AIR_FRICTION;
        y += vertical;
        vertical = speed_after_fall(now->def, vertical);
    } while ((vertical > 0 || y > height) && speed > 0.3);
    return horizon + speed * COAST_TICKS;
}

/* What it would take to be on course for a stop at the target. */
typedef struct {
    nav_vec3 offset; /* of the target */
    nav_vec3 change; /* of the velocity, on this tick */
    double horizon;  /* how far from the target it would stop, for each unit that is not made */
    bool coasts;     /* friction alone will stop it there */
    bool is_near;    /* enough for a swerve to be worth it */

    /* The next tick's change is `carry` times what is left of this one, and `renewal`. */
    double carry;
    nav_vec3 renewal;
} correction;

static correction correction_for(const steering *now, const traction *grip, nav_vec3 target)
{
    const nav_body *body = now->body;
    nav_vec3 offset = vec_level(body->position, target);
    double distance = vec_length(offset);
    bool coasts =
        grip->friction < WEAK_FRICTION && (body->grounded || body->wet || grip->friction == 0);
    bool flies = !coasts && !body_supported(body);
    double horizon = coasts  ? 1 / (1 - grip->friction)
                     : flies ? flight_horizon(now, target.y)
                             : ACTIVE_HORIZON;
    if (!coasts && body->grounded && !body->wet)
        horizon += 1.5 * distance; /* ice: no faster than it can brake from */
    horizon = lesser(horizon, 1 / (1 - AIR_FRICTION));

    double reach = block_body_reach(body);
    nav_vec3 velocity = vec_scale(offset, 1 / (horizon * reach));
    double carry = flies ? 1 : 1 / horizon + grip->friction;
    nav_vec3 renewal = vec_sub(vec_scale(velocity, 1 - carry), vec_at_height(grip->current, 0));
    return (correction){.offset = offset,
                        .change = vec_sub(velocity, vec_at_height(grip->velocity, 0)),
                        .horizon = horizon * reach,
                        .coasts = coasts,
                        .is_near = distance < FINE_DISTANCE || vec_length(velocity) < grip->push,
                        .carry = carry,
                        .renewal = renewal};
}

/* One tick's push. */
typedef struct {
    nav_vec3 direction;
    double strength;
    bool sprint, sneak;
} thrust;

/* Of those that the keys can give on this tick, the push that comes nearest to `change`. */
static inline thrust nearest_thrust(nav_vec3 change, const traction *grip, steer_options how)
{
    double wanted = vec_length(change);
    thrust best = {change, .strength = 0};
    for (int sneak = 0; sneak <= 1; sneak++) {
        bool is_possible = grip->sneak_lags ? sneak == grip->is_slow
                                            : how.allowed != (sneak ? GAIT_UPRIGHT : GAIT_SNEAKING);
        for (int sprint = 0; is_possible && sprint <= !how.no_sprint; sprint++) {
            double push =
                (sprint ? grip->sprint_push : grip->push) * (sneak ? grip->sneak_share : 1);
            if (fabs(wanted - push) < fabs(wanted - best.strength))
                best = (thrust){change, push, sprint, sneak};
        }
    }
    return best;
}

static nav_box box_after(const steering *now, nav_vec3 swerve)
{
    return pose_box(now->def, now->body->pose, vec_add(now->body->position, swerve));
}

static bool is_safe_swerve(const steering *now, nav_vec3 swerve)
{
    /* The body slides on for about as far again. */
    nav_box box = box_after(now, vec_scale(swerve, 2));
    if (now->body->wet && now->body->grounded && !view_supports(now->view, box) &&
        !view_spans(now->view, box_grow(box, -SETTLING_REACH, 0), NAV_BLOCK_WATER))
        return false; /* it is wading, with no sneak to keep it from the edge */
    if (now->view->traits & HARMFUL_TRAITS && !now->def->invulnerable &&
        body_harm(now->view, box, now->body->grounded).kind != NAV_HIT_NOTHING)
        return false;
    return !view_spans(now->view, box_grow(box, 0, -CONTACT), BLOCK_BUBBLES) ||
           view_spans(now->view, box_after(now, vec(0, 0, 0)), BLOCK_BUBBLES);
}

/* A bump would send it up a ladder or a step. */
static bool can_swerve(const steering *now, nav_vec3 swerve)
{
    return view_fits(now->view, box_after(now, swerve)) && is_safe_swerve(now, swerve);
}

/* A change that is smaller than a push is the sum of two, at the right angle to each other. This is
 * the first of them, or none if there is no such angle. */
static thrust first_of_two(const steering *now, const correction *due, double first, double second)
{
    nav_vec3 sum = vec_advance(due->change, due->renewal, 1 / due->carry);
    double length = vec_length(sum);
    second /= due->carry;
    if (length <= fabs(first - second))
        return (thrust){.strength = 0};
    double along =
        lesser(first, (length * length + first * first - second * second) / (2 * length));
    nav_vec3 ahead = vec_scale(sum, along / length);
    nav_vec3 aside =
        vec_scale(vec_across(sum), sqrt(greater(0, first * first - along * along)) / length);

    /* Either side will do, so it swerves toward the target if it can. That is often dead ahead,
     * and rounding must not decide. */
    aside = vec_scale(aside, vec_dot(vec_unit(aside), due->offset) < -CONTACT ? -1 : 1);
    bool is_free = can_swerve(now, vec_add(ahead, aside));
    if (!is_free && !is_safe_swerve(now, vec_sub(ahead, aside)))
        return (thrust){.strength = 0};
    return (thrust){vec_advance(ahead, aside, is_free ? 1 : -1), first, .sprint = false};
}

/* On ice, the two pushes that brake by a little would first take it back the way that it came. Done
 * on every other tick, that would hold it short of the target for ever. */
static bool may_slide_on(const steering *now, const traction *grip, const correction *due,
                         double push)
{
    nav_vec3 velocity = vec_at_height(grip->velocity, 0);
    return !due->coasts && now->body->grounded && !now->body->wet &&
           vec_length(due->change) < push / 4 && vec_dot(due->change, velocity) < 0 &&
           vec_dot(due->offset, velocity) > 2 * vec_dot(velocity, velocity);
}

static thrust choose_thrust(const steering *now, const traction *grip, const correction *due,
                            steer_options how)
{
    double wanted = vec_length(due->change);
    if (wanted * due->horizon < EXACT && vec_dot(due->renewal, due->renewal) < EXACT * EXACT)
        return (thrust){.strength = 0};

    bool will_be_slow =
        how.allowed != GAIT_UPRIGHT || (grip->is_slow && !now->body->memory.was_sneaking);
    double next = grip->push * (will_be_slow ? grip->sneak_share : 1);
    double least = grip->sneak_lags ? grip->push * (grip->is_slow ? grip->sneak_share : 1) : next;
    if (wanted > 0.95 * least || !(due->coasts || due->is_near))
        return nearest_thrust(due->change, grip, how);
    if (may_slide_on(now, grip, due, least))
        return (thrust){.strength = 0};
    thrust first = first_of_two(now, due, least, next);
    first.sneak = will_be_slow;
    return first.strength > 0 || wanted < least / 2 ? first
                                                    : nearest_thrust(due->change, grip, how);
}

/* On scaffolding it lets go of `sneak` once the roof keeps it down, or it would fall through. */
static bool must_duck(const steering *now)
{
    const nav_body *body = now->body;
    return leg_pose(now->leg) == NAV_POSE_CROUCHING && !body->wet &&
           (!is_on_scaffolding(now->view, now->def, body->position) ||
            view_fits(now->view, body_box(now->def, body->position)));
}

nav_controls steer_toward(const steering *now, nav_vec3 target, steer_options how)
{
    const nav_body *body = now->body;
    traction grip = block_body_traction(now->view, now->def, body);
    correction due = correction_for(now, &grip, target);

    /* Off firm ground a push is small already, and the game's `sneak` does more than weaken it.
     * Nor can a sneak hold out against flowing lava. */
    bool is_on_firm_ground = due.coasts && body->grounded && !body->wet && !body->climbing &&
                             vec_dot(grip.current, grip.current) == 0;
    if (must_duck(now))
        how.allowed = GAIT_SNEAKING;
    else if (how.allowed == GAIT_ANY && grip.sneak_lags &&
             (!is_on_firm_ground || is_on_scaffolding(now->view, now->def, body->position)))
        how.allowed = GAIT_UPRIGHT;
    how.no_sprint |= grip.sneak_lags && (body->wet || (grip.is_slow && !body->sprinting));

    thrust push = choose_thrust(now, &grip, &due, how);
    nav_controls keys =
        push.strength > 0 ? steer_push(now, push.direction, push.sprint) : (nav_controls){0};
    if (grip.sneak_lags) {
        /* It goes down now, if what is left for the next tick is nearer to a sneak's push. */
        double left = vec_length(vec_advance(due.change, vec_unit(push.direction), -push.strength));
        push.sneak = left * due.horizon >= EXACT && left < grip.push * (1 + grip.sneak_share) / 2;
    }
    keys.sneak = how.allowed == GAIT_ANY ? push.sneak && (grip.sneak_lags || push.strength > 0)
                                         : how.allowed == GAIT_SNEAKING;
    keys.jump = how.jump;
    return keys;
}

/* Sneaking stops a bounce; but on a ladder it would keep the body from landing. */
static bool would_bounce(const steering *now, nav_vec3 target)
{
    const nav_body *body = now->body;
    uint32_t springy = NAV_BLOCK_BOUNCY | (is_java(now->view) ? NAV_BLOCK_BED : 0);
    if (!(now->view->traits & springy) || body->climbing ||
        body->position.y + body->velocity.y > target.y + 0.1)
        return false;
    nav_vec3 below = vec_at_height(body->position, target.y - 0.2);
    bool is_in_fluid =
        body->wet || view_spans(now->view, box_after(now, vec(0, 0, 0)), NAV_BLOCK_LAVA);
    return view_has(now->view, below, springy) &&
           (body->velocity.y < -0.1 || (!is_in_fluid && is_within(body, 0.2, target)));
}

nav_controls steer_arrive(const steering *now)
{
    const nav_body *body = now->body;
    nav_vec3 target = now->leg->move.to.position;
    bool climbs = body->climbing || is_on_scaffolding(now->view, now->def, body->position);
    height_wish wish = body->wet ? swim_wish(now) : climbs ? climb_wish(now) : HEIGHT_FREE;
    bool sneaks = wish == HEIGHT_HOLD || wish == HEIGHT_SINK || would_bounce(now, target);
    gait allowed = sneaks ? GAIT_SNEAKING : GAIT_ANY;

    /* A sneaking body will not step off an edge. */
    bool above = body->grounded && body->position.y > target.y + STEP_HEIGHT;
    if (above && wish != HEIGHT_SINK && !is_within(body, 0.15, target))
        allowed = GAIT_UPRIGHT;

    bool rises = wish == HEIGHT_RISE;
    return steer_toward(now, target,
                        (steer_options){allowed, rises, .no_sprint = rises && body->grounded});
}
