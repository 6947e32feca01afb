/* Finding a way to make a move from the very state that a body is in.
 *
 * A body never settles exactly on its stance, and a tight move can hang on the difference. So if no
 * style works, it makes some gesture first, and sets off on the first tick from which one does. */
#include "nav/motor/blocks/moves.h"

#define SHUFFLE_DISTANCE 0.1

/* The first gestures are shuffles, toward each of the sides from which the move was tried. Where it
 * cannot get there, as in a current, it holds one of these toward some point of the compass. */
static const nav_controls held_keys[] = {{.forward = true},
                                         {.forward = true, .sneak = true},
                                         {.forward = true, .jump = true},
                                         {.forward = true, .sprint = true}};
static const nav_vec3 compass[] = {{1, 0, 0}, {-1, 0, 0},  {0, 0, 1},  {0, 0, -1},
                                   {1, 0, 1}, {-1, 0, -1}, {1, 0, -1}, {-1, 0, 1}};

enum { GESTURE_COUNT = START_COUNT + COUNT_OF(held_keys) * COUNT_OF(compass) };

/* A lead-in is the ticks that are left of it, and the gesture. */
static uint32_t lead_in_of(uint32_t ticks, uint32_t gesture)
{
    return ticks ? ticks * GESTURE_COUNT + gesture : NO_LEAD_IN;
}

static nav_controls shuffle(const steering *now, nav_vec3 side)
{
    nav_stance aim = now->leg->from;
    aim.position = vec_advance(aim.position, vec_at_height(side, 0), SHUFFLE_DISTANCE);
    aim.position.y += aim.mode == NAV_MODE_GROUND ? 0 : side.y * 2 * HANG_HEIGHT;
    leg way = {now->leg->from, {aim, .kind = NAV_MOVE_WALK}};
    return steer_arrive(&(steering){now->view, now->def, &way, now->progress, now->body});
}

nav_controls lead_in_steer(const steering *now)
{
    uint32_t ticks = now->progress->lead_in / GESTURE_COUNT,
             gesture = now->progress->lead_in % GESTURE_COUNT;
    now->progress->lead_in = lead_in_of(ticks - 1, gesture);
    if (gesture < START_COUNT)
        return shuffle(now, start_errors[gesture]);

    nav_controls keys = held_keys[(gesture - START_COUNT) / COUNT_OF(compass)];
    nav_vec3 heading = compass[(gesture - START_COUNT) % COUNT_OF(compass)];
    keys.heading_x = heading.x;
    keys.heading_z = heading.z;
    return keys;
}

static uint32_t count_variants(const mover *who, const leg *tried)
{
    switch (tried->move.kind) {
    case NAV_MOVE_JUMP: /* going round what is in its way would be another move than was planned */
        return leg_swings_wide(tried) ? LEAP_VARIANTS : LEAP_WITH_RUN_UP;
    case NAV_MOVE_GAP:
        return LEAP_VARIANTS;
    case NAV_MOVE_DROP:
        return DROP_VARIANTS;
    case NAV_MOVE_CLIMB:
        return CLIMB_VARIANTS;
    case NAV_MOVE_SWIM:
        return who->view.traits & NAV_BLOCK_LIFT ? SWIM_VARIANTS : SWIM_BY_LIFT;
    default:
        return tried->move.kind == NAV_MOVE_SHORTCUT ? WALK_WITH_HURDLES + 1
               : leg_variant(tried) >= WALK_X_FIRST  ? WALK_VARIANTS
                                                     : 1;
    }
}

static bool find_variant(const mover *who, leg *tried, const nav_body *body, nav_pose pose)
{
    uint32_t count = count_variants(who, tried);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t style = style_of(pose, (leg_variant(tried) + i) % count);
        if (can_finish_in_style(who, tried, style, body, (leg_progress){0})) {
            tried->move.style = style;
            return true;
        }
    }
    return false;
}

bool block_find_style(const mover *who, leg *tried, const nav_body *body)
{
    nav_pose own = leg_pose(tried);
    if (find_variant(who, tried, body, own))
        return true;
    bool may_stoop =
        is_java(&who->view) && who->model.crouch && !leg_is_open(who, tried, NAV_POSE_STANDING);
    for (nav_pose pose = NAV_POSE_STANDING;
         pose <= (may_stoop ? NAV_POSE_SWIMMING : NAV_POSE_STANDING); pose++) {
        if (pose != own && find_variant(who, tried, body, pose))
            return true;
    }
    return false;
}

/* One more tick of it. False once that has cost the body anything. */
static bool go_on_with(const mover *who, const leg *tried, uint32_t gesture, nav_body *body)
{
    leg_progress progress = {.lead_in = lead_in_of(1, gesture)};
    world_view seen = view_without_solids(&who->view);
    nav_controls keys = lead_in_steer(&(steering){&seen, &who->body, tried, &progress, body});
    double damage = body->vitals.damage;
    block_body_step(&who->view, &who->body, body, &keys, NULL);
    return !seems_harmful(who, body->position, body->grounded) &&
           (body->vitals.damage == damage || body->wet);
}

/* The shortest among those gestures. Each try is many rehearsals, so long ones are tried sparsely.
 */
static uint32_t find_gesture(const mover *who, leg *tried, const nav_body *body, uint32_t first,
                             uint32_t end)
{
    nav_body bodies[GESTURE_COUNT];
    bool is_spoilt[GESTURE_COUNT] = {false};
    for (uint32_t ticks = 1; ticks <= LEAD_IN_TICKS; ticks++) {
        for (uint32_t gesture = first; gesture < end; gesture++) {
            if (ticks == 1)
                bodies[gesture] = *body;
            is_spoilt[gesture] =
                is_spoilt[gesture] || !go_on_with(who, tried, gesture, &bodies[gesture]);
            bool is_due = gesture < START_COUNT || ticks <= 4 || ticks % 4 == 0;
            if (is_due && !is_spoilt[gesture] && block_find_style(who, tried, &bodies[gesture]))
                return lead_in_of(ticks, gesture);
        }
    }
    return NO_LEAD_IN;
}

uint32_t block_find_lead_in(const mover *who, leg *tried, const nav_body *body)
{
    uint32_t lead_in = find_gesture(who, tried, body, 0, START_COUNT);
    return lead_in != NO_LEAD_IN ? lead_in
                                 : find_gesture(who, tried, body, START_COUNT, GESTURE_COUNT);
}
