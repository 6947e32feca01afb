/* What a move takes out of the body: health by its falls, and air. */
#include "nav/motor/blocks/moves.h"

#define SWIMMING_FRICTION 0.9
#define USUAL_SWING 0.15 /* from the straight way */
#define WEB_MARGIN 3.0   /* a cobweb turns a small difference of place into a large one of time */
#define CRUISE_MARGIN 1.1
#define FASTEST_SHARE 1.5 /* of its top speed, that a body reaches in leaps */

enum { LAST_STRETCH_TICKS = 5 }; /* from close to its end, that the next leg has to make up */

/* Of the blocks beside and under the leg's straight way, or all that its controller could reach. */
static uint32_t traits_around(const mover *who, const leg *made, bool may_stray)
{
    nav_box near = box_grow(leg_box(&who->body, made), USUAL_SWING, 0);
    near.max.y += who->jump_height;
    cell_range cells = cells_met(may_stray ? leg_reach(&who->body, made) : near);
    cells.min.y -= may_stray ? MISSED_DEPTH + 1 : 1;
    return view_traits_in(&who->view, &cells);
}

/* Whether it is plain without a rollout that the leg takes nothing. */
static bool is_harmless(const mover *who, const leg *made)
{
    const uint32_t risks = NAV_BLOCK_WATER | NAV_BLOCK_SPIKE;
    bool walks = is_walking(made->move.kind);
    return (walks ? 0 : who->jump_height) - leg_rise(made) <= SAFE_FALL + who->body.jump_boost &&
           !(who->view.traits & risks && traits_around(who, made, !walks) & risks);
}

/* The ticks of a level leg through open water at a steady speed; or INFINITY for any other leg. */
static double cruising_ticks(const mover *who, const leg *made, uint32_t traits)
{
    nav_body body = motor_place(who, made->from.position);
    if (leg_rise(made) != 0 || !body.wet || !motor_place(who, made->move.to.position).wet ||
        traits & (NAV_BLOCK_SLOWING | NAV_BLOCK_BOUNCY | BLOCK_BUBBLES) ||
        is_leap(made->move.kind) || leg_pose(made) == NAV_POSE_CROUCHING ||
        !leg_is_open(who, made, leg_pose(made)))
        return INFINITY;
    traction grip = block_body_traction(&who->view, &who->body, &body);
    bool sprints = leg_pose(made) == NAV_POSE_SWIMMING && !who->body.effects.depth_strider;
    double push = grip.push * (grip.is_slow ? grip.sneak_share : 1) - vec_length(grip.current);
    double speed = lesser(push / (1 - (sprints ? SWIMMING_FRICTION : grip.friction)), 0.2);
    double length = vec_length(leg_span(made));
    /* A controller that sees only a short way ahead holds back. */
    speed = lesser(speed, length / 4);
    return speed > 0 ? length / speed : INFINITY;
}

leg_strain block_strain(mover *who, const leg *made)
{
    double dry_ticks = vec_length(leg_span(made)) / (FASTEST_SHARE * who->top_speed);
    if (is_harmless(who, made))
        return (leg_strain){.dry_ticks = dry_ticks};

    rollout result = leg_roll_out(who, made);
    if (!result.succeeded) { /* it was taken on trust */
        double ticks =
            nav_distance(made->from.position, made->move.to.position) * NAV_BLOCK_TICK_RATE;
        nav_body end = motor_place(who, made->move.to.position);
        ticks = cannot_breathe(&who->view, &who->body, &end) ? ticks : 0;
        return (leg_strain){leg_plain_damage(&who->view, &who->body, made, who->jump_height), ticks,
                            ticks, 0};
    }
    if (!result.breath || who->body.effects.water_breathing)
        return (leg_strain){result.damage, .dry_ticks = dry_ticks};
    uint32_t traits = traits_around(who, made, leg_swings_wide(made));
    if (traits & NAV_BLOCK_WEB) {
        double longest = WEB_MARGIN * (result.breath + NAV_BLOCK_TICK_RATE);
        return (leg_strain){result.damage, longest, longest, 0};
    }
    double cruising = CRUISE_MARGIN * cruising_ticks(who, made, traits);
    if (made->from.mode == NAV_MODE_SWIM && made->move.to.mode == NAV_MODE_SWIM)
        cruising = lesser(cruising, result.breath_to_close + LAST_STRETCH_TICKS);

    /* Among odd shapes or beside a lift a move is tight, and may need a lead-in. */
    double from_rest = result.breath + SPARE_BREATH +
                       (traits & (BLOCK_IRREGULAR | NAV_BLOCK_LIFT) ? LEAD_IN_TICKS : 0);
    return (leg_strain){result.damage, from_rest, lesser(cruising, from_rest), 0};
}
