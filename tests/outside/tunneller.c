/* A pathfinder with hands, for tests. It goes toward +x at y = 1, and opens, digs or fills whatever
 * is next. TEST_PLUGIN is its depth, or a way to steer badly. tunneller.py is its twin. */
#include "sim/plugin/wayproof_plugin.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int32_t action;
    wayproof_cell at;
} job;

static bool is(const char *way)
{
    const char *chosen = getenv("TEST_PLUGIN");
    return chosen && strcmp(chosen, way) == 0;
}

static size_t list_jobs(const wayproof_world *world, int32_t x, job jobs[3])
{
    size_t count = 0;
    const wayproof_block *low = world->block_at(x, 1, 0);
    if (low->opens && (strstr(low->state, "open=false") || is("swings")))
        jobs[count++] = (job){WAYPROOF_USE, {x, 1, 0}};
    for (int32_t y = 2; y >= 1 && !low->opens; y--)
        if (world->block_at(x, y, 0)->box_count > 0)
            jobs[count++] = (job){WAYPROOF_DIG, {x, y, 0}};
    if (world->block_at(x, 0, 0)->box_count == 0)
        jobs[count++] = (job){WAYPROOF_PLACE, {x, 0, 0}};
    return count;
}

static void add_step(const wayproof_world *world, int32_t x, wayproof_answer *answer)
{
    job jobs[3];
    for (size_t i = 0, count = list_jobs(world, x, jobs); i < count; i++)
        answer->act(answer, jobs[i].action, jobs[i].at, "cobblestone");
    answer->add(answer, (wayproof_point){x + 0.5, 1, 0.5}, 0);
}

static void moves(const wayproof_world *world, wayproof_point from, wayproof_answer *answer)
{
    add_step(world, (int32_t)floor(from.x) + 1, answer);
}

static void route(const wayproof_world *world, const wayproof_trip *trip, wayproof_answer *answer)
{
    fprintf(stderr, "%u used\n", trip->blocks_used);
    for (int32_t x = (int32_t)floor(trip->from.x) + 1; x < trip->targets[0].x; x++)
        add_step(world, x, answer);
    if (is("trails off"))
        answer->act(answer, WAYPROOF_DIG, (wayproof_cell){0, 0, 0}, NULL);
    answer->target = 0;
}

static void say_answers(const wayproof_motion *motion)
{
    for (size_t i = 0; i < motion->answer_count; i++) {
        wayproof_result said = motion->answers[i];
        fprintf(stderr, "%d at %d,%d %s;", said.action, said.at.x, said.at.y,
                said.refusal ? said.refusal : "done");
        for (size_t j = 0; j < motion->item_count; j++)
            fprintf(stderr, " %u %s", motion->inventory[j].count, motion->inventory[j].name);
        fputs("\n", stderr);
    }
}

static void controls(const wayproof_world *world, const wayproof_trip *trip,
                     const wayproof_motion *motion, wayproof_answer *answer)
{
    static bool has_clicked;
    has_clicked &= motion->tick > 0 && motion->answer_count == 0;
    say_answers(motion);
    if (is("dozes") && motion->tick < 10 * world->body->tick_rate)
        return;
    job jobs[3];
    answer->heading_x = 1;
    answer->forward = list_jobs(world, (int32_t)floor(trip->from.x) + 1, jobs) == 0;
    if (is("quits") && trip->from.x > 4.5)
        answer->status = WAYPROOF_UNREACHABLE;
    if (answer->forward || has_clicked || (is("fidgets") && motion->tick % 10 == 0))
        return;
    answer->act(answer, jobs[0].action, jobs[0].at, NULL);
    has_clicked = jobs[0].action != WAYPROOF_DIG;
}

static void prepare(const wayproof_world *world)
{
    const wayproof_block *wall = world->block_at(4, 1, 0);
    fprintf(stderr, "%s: hardness %g, %d ticks; can_dig %d, latency %g, %zu items\n", wall->name,
            wall->hardness, wall->dig_ticks, world->body->can_dig, world->body->latency,
            world->body->item_count);
}

const wayproof_plugin *wayproof_plugin_entry(void)
{
    static wayproof_plugin plugin = {WAYPROOF_PLUGIN_VERSION, "tunneller", WAYPROOF_BLOCKS,
                                     .prepare = prepare};
    if (is("moves"))
        plugin.moves = moves;
    else if (is("routes") || is("trails off"))
        plugin.route = route;
    else
        plugin.controls = controls;
    return &plugin;
}
