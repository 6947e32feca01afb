/* Bubble lifts. A body cannot rest in one, so a move goes in at one side and out at another. */
#include "nav/motor/blocks/moves.h"

/* How far below the end it starts to make for that. Leaving early throws it less high. */
static const double leads[SWIM_VARIANTS - SWIM_BY_LIFT] = {4, LIFT_LIMIT, 1};

double block_lift_height(const mover *who, nav_vec3 feet)
{
    nav_box box = box_grow(stance_box(who, feet), -0.001, -0.001);
    int32_t height = 0;
    while (height < LIFT_LIMIT &&
           view_spans(&who->view, box_shift(box, vec(0, height, 0)), NAV_BLOCK_LIFT))
        height++;
    return height;
}

bool lift_admit(mover *who, leg *tried)
{
    return rollout_admit(who, tried, NAV_MOVE_SWIM, (variant_range){SWIM_BY_LIFT, SWIM_VARIANTS});
}

/* The middle of the lift beside the start that is nearest to the end; or else the end. */
static nav_vec3 find_lift(const steering *now)
{
    static const nav_vec3 sides[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    nav_vec3 end = now->leg->move.to.position, best = end;
    double nearest = INFINITY;
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        nav_vec3 beside = vec_add(now->leg->from.position, sides[i]);
        cell_range cells = cells_met(body_box(now->def, beside));
        if (view_traits_in(now->view, &cells) & NAV_BLOCK_LIFT &&
            level_distance(beside, end) < nearest) {
            nearest = level_distance(beside, end);
            best = beside;
        }
    }
    return best;
}

nav_controls lift_steer(const steering *now)
{
    const nav_body *body = now->body;
    leg_progress *progress = now->progress;
    if (progress->launched)
        return steer_arrive(now);
    nav_vec3 lift = find_lift(now);
    double lead = leads[(leg_variant(now->leg) - SWIM_BY_LIFT) % COUNT_OF(leads)];
    progress->launched =
        is_within(body, 0.3, lift) && body->position.y >= now->leg->move.to.position.y - lead;

    /* It keeps to the height of its way in, and gets over a sill, until it is in. */
    bool is_low = body->position.y < now->leg->from.position.y - HANG_HEIGHT;
    return steer_toward(now, lift,
                        (steer_options){GAIT_UPRIGHT, (body->wet && is_low) || body->bumped, true});
}
