#include "sim/judge/headless.h"

#include "replay/base/vector.h"
#include "sim/blocks/sight.h"

#include <math.h>

#define SERVER_REACH (HAND_REACH + 1)

static bool is_in_reach(const click *aimed)
{
    nav_vec3 corner = cell_corner(aimed->cell);
    return fmax(fabs(corner.x), fabs(corner.z)) < NAV_COORDINATE_LIMIT &&
           fabs(corner.y) < NAV_HEIGHT_LIMIT &&
           distance_to_box(aimed->eye, box_of_cells(aimed->cell, aimed->cell)) <= SERVER_REACH;
}

refusal headless_aim(block_draft *blocks, const nav_body_def *def, const nav_body *body,
                     nav_action action, click *aimed)
{
    refusal reason = click_aim(blocks, def, body, action, aimed);
    bool is_the_clients = reason == REFUSAL_OUT_OF_REACH || reason == REFUSAL_OUT_OF_SIGHT ||
                          reason == REFUSAL_NO_FACE;
    if (!is_the_clients || !is_in_reach(aimed))
        return reason;
    if (action.kind == NAV_ACTION_PLACE) /* a click on the empty cell itself fills it */
        return REFUSAL_NONE;

    const block_facts *block = draft_at(blocks, aimed->cell);
    if (is_empty(block))
        return REFUSAL_NOTHING_THERE;
    aimed->block = block;
    if (action.kind == NAV_ACTION_DIG)
        return block->nature.hardness < 0 ? REFUSAL_UNBREAKABLE : REFUSAL_NONE;
    if (!(block->nature.habits & HABIT_OPENS))
        return REFUSAL_NO_USE;
    return body->memory.was_sneaking && def->hands.items[0].count ? REFUSAL_SNEAKING : REFUSAL_NONE;
}

void headless_shift(const nav_world *world, const nav_body_def *def, nav_body *body, nav_vec3 shift)
{
    if (nav_world_sweep(world, nav_pose_box(def, body->pose, body->position), shift).kind)
        body->velocity = (nav_vec3){0}; /* the server puts it back */
    else
        body->position = vec3_add(body->position, shift);
}
