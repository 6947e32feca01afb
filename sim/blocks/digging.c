#include "sim/blocks/digging.h"

#include "sim/blocks/fluid.h"

#include <string.h>

typedef struct {
    bool eyes_are_wet, is_in_the_air;
} handicaps;

static float speed_of(const item_nature *tool, const block_nature *block)
{
    if (tool->tool == TOOL_SWORD)
        return block->sword_speed;
    if (tool->tool == TOOL_SHEARS)
        return block->shears_speed;
    return tool->tool != TOOL_NONE && tool->tool == block->tool ? (float)tool->speed : 1;
}

static float rate_with(item_kind item, const nav_body_def *def, const block_nature *block,
                       handicaps slowed)
{
    const item_nature *tool = item_nature_of(item);
    float speed = speed_of(tool, block);
    bool gets_drop = block->tier == 0 || (speed > 1 && tool->tier >= block->tier);
    speed *= 1 + (float)def->effects.haste * 0.2f;
    if (slowed.eyes_are_wet)
        speed *= 0.2f;
    if (slowed.is_in_the_air)
        speed /= 5;
    return speed / block->hardness / (gets_drop ? 30.0f : 100.0f);
}

static float best_rate(const nav_body_def *def, const block_nature *block, handicaps slowed)
{
    if (block->hardness == 0)
        return 1;
    float best = rate_with(0, def, block, slowed);
    for (size_t i = 0; i < NAV_ITEM_LIMIT && def->hands.items[i].count; i++) {
        float rate = rate_with(def->hands.items[i].kind, def, block, slowed);
        best = rate > best ? rate : best;
    }
    return best;
}

float dig_rate_at_best(const nav_body_def *def, const block_facts *block)
{
    return best_rate(def, &block->nature, (handicaps){0});
}

float dig_rate(block_draft *blocks, const nav_body_def *def, const nav_body *body,
               const block_facts *block)
{
    nav_vec3 eye = nav_pose_eye(def, body->pose, body->position);
    return best_rate(def, &block->nature, (handicaps){water_covers(blocks, eye), !body->grounded});
}

uint32_t dig_ticks(dig_times *times, float rate)
{
    if (rate >= 1)
        return 1;
    if (!(rate > 0))
        return NAV_NEVER;
    uint32_t bits;
    memcpy(&bits, &rate, sizeof bits);
    size_t slot = bits % COUNT_OF(times->known);
    if (times->known[slot].rate != rate) {
        uint32_t ticks = 0;
        float dug = 0;
        for (; dug < 1; ticks++)
            dug += rate;
        times->known[slot].rate = rate;
        times->known[slot].ticks = ticks + DIG_PAUSE_TICKS;
    }
    return times->known[slot].ticks;
}
