/* The rules as libnav sees them. */
#include "sim/blocks/rules.h"

#include "sim/blocks/click.h"
#include "sim/blocks/digging.h"

#include <stdlib.h>

typedef struct {
    cascade world;
    dig_times times;
} foresight;

const char *refusal_name(refusal reason)
{
    static const char *const names[REFUSAL_COUNT] = {[REFUSAL_NONE] = "none",
                                                     [REFUSAL_OUT_OF_REACH] = "out_of_reach",
                                                     [REFUSAL_OUT_OF_SIGHT] = "out_of_sight",
                                                     [REFUSAL_NOTHING_THERE] = "nothing_there",
                                                     [REFUSAL_NO_USE] = "no_use",
                                                     [REFUSAL_SNEAKING] = "sneaking",
                                                     [REFUSAL_CANNOT_DIG] = "cannot_dig",
                                                     [REFUSAL_UNBREAKABLE] = "unbreakable",
                                                     [REFUSAL_NOT_IN_INVENTORY] =
                                                         "not_in_inventory",
                                                     [REFUSAL_OCCUPIED] = "occupied",
                                                     [REFUSAL_NO_FACE] = "no_face",
                                                     [REFUSAL_NO_SUPPORT] = "no_support",
                                                     [REFUSAL_BODY_IN_THE_WAY] = "body_in_the_way"};
    return reason < REFUSAL_COUNT ? names[reason] : "unknown";
}

static uint32_t least_ticks(void *user, nav_world *world, const nav_body_def *def,
                            nav_action_kind kind, nav_block_id id)
{
    (void)world;
    foresight *self = user;
    const block_facts *block = catalog_by_id(&self->world.blocks.catalog, id);
    if (kind == NAV_ACTION_USE)
        return block->nature.habits & HABIT_OPENS ? 1 : NAV_NEVER;
    if (kind != NAV_ACTION_DIG || !def->hands.can_dig || is_empty(block) ||
        block->nature.hardness < 0)
        return NAV_NEVER;
    return dig_ticks(&self->times, dig_rate_at_best(def, block));
}

/* Leaves in the draft what follows at once, and says how long the action must be held. */
static refusal rehearse(foresight *self, nav_blocks blocks, const nav_body_def *def,
                        const nav_body *body, nav_action action, uint32_t *ticks)
{
    cascade *world = &self->world;
    draft_begin(&world->blocks, blocks);
    world->falling.count = 0;
    world->lets_fluid_loose = false;
    click aimed;
    refusal reason = click_aim(&world->blocks, def, body, action, &aimed);
    if (reason != REFUSAL_NONE)
        return reason;
    *ticks = action.kind == NAV_ACTION_DIG
                 ? dig_ticks(&self->times, dig_rate(&world->blocks, def, body, aimed.block))
                 : 1;
    return click_answer(world, &aimed, NULL, 0);
}

static nav_outcome foresee(void *user, nav_world *world, nav_blocks blocks, const nav_body_def *def,
                           const nav_body *body, nav_action action)
{
    (void)world;
    foresight *self = user;
    uint32_t ticks = 0;
    if (rehearse(self, blocks, def, body, action, &ticks) != REFUSAL_NONE)
        return (nav_outcome){0};
    uint32_t settle_ticks = cascade_settle(&self->world);
    if (self->world.lets_fluid_loose)
        return (nav_outcome){0};
    block_draft *draft = &self->world.blocks;
    draft_finish(draft);
    return (nav_outcome){true, ticks, settle_ticks, draft->edits.items,
                         (uint32_t)draft->edits.count};
}

static void release(void *user)
{
    foresight *self = user;
    cascade_free(&self->world);
    free(self);
}

void rules_attach(nav_world *world)
{
    foresight *self = allocate(1, sizeof *self);
    self->world.blocks.catalog.world = world;
    if (nav_world_set_rules(world, &(nav_rules){self, least_ticks, foresee, release}) != NAV_OK)
        release(self);
}

refusal rules_check(nav_world *world, const nav_body_def *def, const nav_body *body,
                    nav_action action)
{
    uint32_t ticks;
    return rehearse(nav_world_rules(world)->user, nav_world_blocks(world), def, body, action,
                    &ticks);
}
