/* A grid pathfinder for tests. TEST_PLUGIN says at which depth it works, or how it misbehaves. */
#include "sim/plugin/wayproof_plugin.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is(const char *way)
{
    const char *chosen = getenv("TEST_PLUGIN");
    return chosen && strcmp(chosen, way) == 0;
}

static bool is_open(const wayproof_world *world, double x, double z)
{
    const wayproof_grid *grid = world->grid;
    const double *costs = world->body->terrain ? world->body->terrain : grid->costs;
    for (size_t i = 0; i < world->threat_count; i++)
        if (hypot(x - world->threats[i].at.x, z - world->threats[i].at.z) <
            world->threats[i].radius + 1)
            return false;
    return x >= 0 && z >= 0 && x < grid->columns && z < grid->rows &&
           costs[grid->cells[(int)z * grid->columns + (int)x]] > 0;
}

static void misbehave(const wayproof_world *world, wayproof_answer *answer)
{
    size_t area = (size_t)world->grid->columns * (size_t)world->grid->rows;
    if (is("crash") || (is("crash-by-swamp") && memchr(world->grid->cells, 'S', area)))
        abort();
    if (is("quit"))
        exit(0);
    if (is("hang"))
        pause();
    while (is("flood"))
        printf("%4096s", "");
    if (is("nan"))
        answer->add(answer, (wayproof_point){NAN, 0, 0}, 0);
    if (is("error"))
        answer->error = "no mesh";
}

/* Branches that tell worlds apart where Wayproof's own code sees no difference. */
#define BRANCH(n) (void)(key % 16 == (n) && ++taken)
#define FOUR_BRANCHES(n) (BRANCH(n), BRANCH((n) + 1), BRANCH((n) + 2), BRANCH((n) + 3))

static void prepare(const wayproof_world *world)
{
    static volatile unsigned taken;
    volatile unsigned key = 0; /* or the compiler would merge them */
    for (int i = 0; i < world->grid->columns * world->grid->rows; i++)
        key = (key * 31 + world->grid->cells[i]) % 65521;
    for (volatile unsigned times = 1U << key / 16 % 8; times > 0; times--) {
        FOUR_BRANCHES(0);
        FOUR_BRANCHES(4);
        FOUR_BRANCHES(8);
        FOUR_BRANCHES(12);
    }
}

static void moves(const wayproof_world *world, wayproof_point from, wayproof_answer *answer)
{
    static const int steps[][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    misbehave(world, answer);
    if (is("no-moves"))
        return;
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        wayproof_point to = {from.x + steps[i][0], 0, from.z + steps[i][1]};
        if (!is_open(world, to.x, to.z))
            continue;
        if (steps[i][0])
            answer->label(answer, steps[i][0] > 0 ? "east" : "west");
        answer->add(answer, to, 0);
    }
}

/* Along x and then along z, through whatever is there. */
static void route(const wayproof_world *world, const wayproof_trip *trip, wayproof_answer *answer)
{
    (void)world;
    if (is("no-routes") || (is("west-only") && trip->targets[0].x > 5))
        return;
    if (is("west-or-crash") && trip->targets[0].x > 5)
        abort();
    puts("printing does no harm");
    if (is("stays")) {
        answer->add(answer, trip->from, 0);
        answer->target = 0;
        return;
    }
    answer->add(answer, (wayproof_point){trip->targets[0].x, 0, trip->from.z}, 0);
    answer->label(answer, "along z");
    answer->add(answer, trip->targets[0], 0);
    answer->target = 0;
}

/* The last of them, and it believes the straight line. */
static void nearest(const wayproof_world *world, const wayproof_trip *trip, wayproof_answer *answer)
{
    (void)world;
    answer->target = (int32_t)trip->target_count - 1;
    answer->add(answer, trip->targets[answer->target], 0);
}

static void controls(const wayproof_world *world, const wayproof_trip *trip,
                     const wayproof_motion *motion, wayproof_answer *answer)
{
    (void)world;
    answer->heading_x = trip->targets[0].x - trip->from.x;
    answer->heading_z = trip->targets[0].z - trip->from.z;
    if (is("shove") && motion->tick % 60 >= 40)
        answer->heading_x = -answer->heading_x;
    answer->forward = true;
    answer->throttle = 0.5;
    if (is("boast") && motion->tick == 2)
        answer->status = WAYPROOF_ARRIVED;
    if (is("no-controls"))
        answer->status = WAYPROOF_UNREACHABLE;
}

static void crowd(const wayproof_world *world, const wayproof_crowd *all)
{
    for (const wayproof_agent *who = all->agents; who < all->agents + all->agent_count; who++)
        printf("world %d tick %u: %u %s%s at %g going %g, radius %g;\n", (int)world->revision,
               all->tick, who->agent, who->is_yours ? "mine" : "other",
               who->is_solid ? "" : " ghost", who->at.x, who->velocity.x, who->radius);
    fflush(stdout);
}

const wayproof_plugin *wayproof_plugin_entry(void)
{
    static wayproof_plugin plugin = {.name = "trial", .worlds = WAYPROOF_GRID, .prepare = prepare};
    plugin.version = is("newer") ? WAYPROOF_PLUGIN_VERSION + 1 : WAYPROOF_PLUGIN_VERSION;
    plugin.route = is("routes") || is("stays") || is("nearest") || is("no-routes") ||
                           is("west-only") || is("west-or-crash")
                       ? route
                       : NULL;
    plugin.nearest = is("nearest") ? nearest : NULL;
    plugin.controls =
        is("controls") || is("heeds") || is("shove") || is("boast") || is("no-controls") ? controls
                                                                                         : NULL;
    plugin.moves = plugin.route || plugin.controls ? NULL : moves;
    return &plugin;
}

void wayproof_plugin_hello(wayproof_hello *hello)
{
    hello->bodies = getenv("TEST_BODIES");
    hello->optimal = is("nearest");
    hello->crowd = crowd;
    hello->heeds = is("heeds") ? WAYPROOF_HEEDS_OBSTACLES : 0;
    hello->heeds |= getenv("TEST_HEEDS_AGENTS") ? WAYPROOF_HEEDS_AGENTS : 0;
}
