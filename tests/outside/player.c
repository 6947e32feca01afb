/* A pathfinder on blocks, for tests. It says what it is told on stderr, and backs or sidesteps
 * toward +x as TEST_PLUGIN says. TEST_PHYSICS is what it declares, as a number. */
#include "sim/plugin/wayproof_plugin.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Plugins that were built with the first header have these places compiled in. */
_Static_assert(sizeof(void *) != 8 ||
                   (offsetof(wayproof_block, slipperiness) == 40 &&
                    offsetof(wayproof_body, flying) == 44 &&
                    offsetof(wayproof_world, threat_count) == 112 &&
                    offsetof(wayproof_motion, jump_timer) == 40 &&
                    offsetof(wayproof_answer, sneak) == 59 &&
                    offsetof(wayproof_trip, failed_count) == 80 &&
                    offsetof(wayproof_answer, error) == 64 && sizeof(wayproof_plugin) == 64),
               "version 1 grows only at the ends of its structs");

static bool is(const char *way)
{
    const char *chosen = getenv("TEST_PLUGIN");
    return chosen && strcmp(chosen, way) == 0;
}

static void prepare(const wayproof_world *world)
{
    const wayproof_body *body = world->body;
    fprintf(stderr, "physics %d; health %g, invulnerable %d, speed %d, water_breathing %d\n",
            world->physics, body->health, body->invulnerable, body->effects.speed,
            body->effects.water_breathing);
    for (int32_t x = 0; x < 4; x++) {
        const wayproof_block *block = world->block_at(x, 9, 0);
        wayproof_point shift = world->shift_at(x, 9, 0);
        fprintf(stderr, "%s: %x %x, level %d, facing %d, %s\n", block->name, block->traits,
                block->more_traits, block->level, block->facing,
                shift.x + shift.z > 0 ? "shifted" : "in place");
    }
}

static void controls(const wayproof_world *world, const wayproof_trip *trip,
                     const wayproof_motion *motion, wayproof_answer *answer)
{
    (void)world;
    (void)trip;
    if (motion->tick == 0)
        fprintf(stderr, "pose %d, health %g, air %d\n", motion->pose, motion->health, motion->air);
    answer->back = is("back");
    answer->left = is("left");
    answer->right = is("right");
    answer->has_yaw = true;
    answer->yaw = is("back") ? 90 : is("right") ? 180 : is("nan") ? NAN : 0;
    answer->pitch = is("backflip") ? 91 : 0;
}

void wayproof_plugin_hello(wayproof_hello *hello)
{
    const char *declared = getenv("TEST_PHYSICS");
    hello->physics = declared ? (int32_t)strtol(declared, NULL, 10) : 0;
}

const wayproof_plugin *wayproof_plugin_entry(void)
{
    static const wayproof_plugin plugin = {WAYPROOF_PLUGIN_VERSION, "player", WAYPROOF_BLOCKS,
                                           .prepare = prepare, .controls = controls};
    return &plugin;
}
