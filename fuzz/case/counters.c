#include "fuzz/case/counters.h"

#include <math.h>
#include <string.h>

/* libFuzzer clears this section before each run, and takes what is set in it for coverage. */
__attribute__((used, section("__libfuzzer_extra_counters"),
               aligned(64))) static uint8_t counters[8192];

enum {
    TOPIC_REACH,
    TOPIC_BOOST,
    TOPIC_FLOOR,
    TOPIC_VERDICT,
    TOPIC_ENDING,
    TOPIC_CAST,
    TOPIC_OUTSIDE,
    TOPIC_MEDIUM,
    TOPIC_SIGN
};

enum { SHARE_STEP = SIGN_WHOLE_SHARE / 8 };

static void count(int topic, int64_t a, int64_t b, int64_t c)
{
    const int64_t values[] = {a, b, c};
    nav_random hash = {(uint64_t)topic};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        hash.state = nav_random_next(&hash) ^ (uint64_t)values[i];
    counters[nav_random_next(&hash) % sizeof counters] = 1;
}

/* Blocks fall into a class by their traits, their count of boxes, and their first box's top. */
static int64_t class_at(const nav_world *world, nav_vec3 point)
{
    if (nav_world_kind_of(world) != NAV_WORLD_BLOCKS)
        return 0;
    nav_block_def block = nav_world_block_def(world, nav_world_block_at(world, nav_cell_at(point)));
    int64_t top = block.box_count > 0 ? (int64_t)(block.boxes[0].max.y * 8) : 0;
    return (int64_t)block.traits << 16 | top << 8 | (block.box_count < 3 ? block.box_count : 3);
}

void count_move(const trial *in, nav_stance from, nav_move move, bool arrived)
{
    nav_vec3 start = from.position, end = move.to.position;
    int64_t outcome = 2 * move.kind + arrived, rise = (int64_t)floor(2 * (end.y - start.y));
    count(TOPIC_REACH, outcome, rise, (int64_t)(fabs(end.x - start.x) + fabs(end.z - start.z)));
    count(TOPIC_BOOST, outcome, rise / 2, in->body.jump_boost);
    if (nav_world_kind_of(in->world) == NAV_WORLD_BLOCKS)
        count(TOPIC_MEDIUM, outcome, class_at(in->world, end), trial_pose_at(in, end));
    end.y -= 0.01;
    count(TOPIC_FLOOR, outcome, class_at(in->world, end), 0);
}

void count_sign(sign topic, int64_t circumstance, int64_t degree)
{
    count(TOPIC_SIGN, topic, circumstance, sign_is_share(topic) ? degree / SHARE_STEP : degree);
}

void count_feature(uint32_t feature)
{
    count(TOPIC_OUTSIDE, feature, 0, 0);
}

void count_verdict(const verdict *found)
{
    int64_t cause = 0;
    for (const char *letter = found->cause; *letter; letter++)
        cause = (cause * 31 + *letter) % INT32_MAX;
    count(TOPIC_VERDICT, found->kind, cause, 0);
}

static int64_t few(size_t number)
{
    return number < 3 ? (int64_t)number : 3;
}

void count_run(const scenario *source, const run_result *result)
{
    for (size_t i = 0; i < result->agents.count; i++) {
        const agent_result *agent = &result->agents.items[i];
        count(TOPIC_ENDING, (int64_t)agent->status * NAV_REASON_COUNT + agent->reason,
              few(agent->repaths), few(agent->recoveries));
        count(TOPIC_CAST, agent->status, few(source->agents.count),
              few(source->obstacles.count) * 4 + few(source->events.count));
    }
}
