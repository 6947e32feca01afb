/* A timid pathfinder for blocks, which is sound but for the flaws that FLAWS names. With "pilot"
 * among them it steers straight for its goal, and otherwise it offers moves. */
#include "sim/plugin/wayproof_plugin.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_DROP = 2, CACHE_SIDE = 16 };

static const wayproof_world *world;

static bool has(const char *flaw)
{
    const char *flaws = getenv("FLAWS");
    return flaws && strstr(flaws, flaw);
}

static const wayproof_block *block_at(int x, int y, int z)
{
    return world->block_at(x < 0 && has("truncates") ? x + 1 : x, y, z);
}

static bool is_open(int x, int y, int z)
{
    const wayproof_block *block = block_at(x, y, z);
    if (strcmp(block->name, "lava") == 0 || strcmp(block->name, "fire") == 0)
        return has(block->name);
    const wayproof_block *below = block_at(x, y - 1, z);
    bool is_poked = below->box_count > 0 && below->boxes[0].max.y > 1 && !has("fences");
    return block->box_count == 0 && !(block->traits & ~(uint32_t)WAYPROOF_PLANT) && !is_poked;
}

static bool is_floor_now(int x, int y, int z)
{
    const wayproof_block *block = block_at(x, y, z);
    return strcmp(block->name, "stone") == 0 ||
           (has("slabs") && block->box_count == 1 && block->boxes[0].max.y == 0.5) ||
           (has("fences") && block->box_count > 0 && block->boxes[0].max.y > 1);
}

static bool is_floor(int x, int y, int z)
{
    static bool was_floor[CACHE_SIDE][CACHE_SIDE][CACHE_SIDE];
    if (!has("stale") || (unsigned)(x | y | z) >= CACHE_SIDE)
        return is_floor_now(x, y, z);
    return was_floor[x][y][z] |= is_floor_now(x, y, z);
}

static bool is_clear(int x, int low, int high, int z)
{
    while (low <= high && is_open(x, low, z))
        low++;
    return low > high;
}

static void offer_steps(int x, int y, int z, int dx, int dz, wayproof_answer *answer)
{
    bool is_east = dx > 0;
    int highest = has("leaps") || (has("eastward") && is_east) ? 2 : 1;
    for (int rise = -DEEPEST_DROP; rise <= highest; rise++) {
        int top = y + 1 + (rise > 0 ? rise + 1 : 0);
        bool is_blind = (rise == -1 && has("hops")) || (rise == -2 && has("dives"));
        if (!is_floor(x + dx, y + rise - 1, z + dz) || !is_clear(x, y, top, z) ||
            !is_clear(x + dx, y + rise, is_blind ? y : top, z + dz))
            continue;
        if (has("labels"))
            answer->label(answer, rise == -1 ? "hop/../down" : rise == -2 ? "dive" : "go");
        answer->add(answer, (wayproof_point){x + dx + 0.5, y + rise, z + dz + 0.5}, 0);
    }
}

static void moves(const wayproof_world *now, wayproof_point from, wayproof_answer *answer)
{
    static const int sides[][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    world = now;
    int x = (int)floor(from.x), y = (int)floor(from.y), z = (int)floor(from.z);
    if (has("aborts"))
        abort();
    if (from.y != y || from.x != x + 0.5 || from.z != z + 0.5 || !is_floor(x, y - 1, z))
        return;
    for (size_t i = 0; i < sizeof sides / sizeof *sides; i++)
        offer_steps(x, y, z, sides[i][0], sides[i][1], answer);
}

/* It sizes a buffer for the first world that it meets. */
static void prepare(const wayproof_world *now)
{
    static double room;
    double width = now->bounds.max.x - now->bounds.min.x;
    if (room > 0 && width > room && has("outgrows"))
        abort();
    room = room > 0 ? room : width;
}

static void controls(const wayproof_world *now, const wayproof_trip *trip,
                     const wayproof_motion *motion, wayproof_answer *answer)
{
    (void)now;
    double sign = has("backs") ? -1 : 1;
    answer->heading_x = sign * (trip->targets[0].x - trip->from.x);
    answer->heading_z = sign * (trip->targets[0].z - trip->from.z);
    answer->forward = !has("idles") && !(has("tires") && motion->tick > 0);
    answer->jump = motion->bumped && !has("plods");
    if (motion->tick == 0)
        answer->add(answer, trip->targets[0], 0);
    if (has("quits") && motion->tick == 2)
        answer->status = WAYPROOF_UNREACHABLE;
}

const wayproof_plugin *wayproof_plugin_entry(void)
{
    static wayproof_plugin plugin = {WAYPROOF_PLUGIN_VERSION, "flawed", WAYPROOF_BLOCKS,
                                     .prepare = prepare};
    plugin.controls = has("pilot") ? controls : NULL;
    plugin.moves = has("pilot") ? NULL : moves;
    return &plugin;
}
