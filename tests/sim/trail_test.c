/* Logs of a real body, with few digits and irregular rows, must still show what stopped it. */
#include "sim/scenario/world.h"
#include "sim/trace/trail.h"
#include "tests/support/check.h"
#include "tests/support/scenarios.h"

#include <stdlib.h>

enum { TICKS = 200, TRIALS = 400 };

/* The body runs from the middle of the world, and a row is logged every 1 to 10 ticks. */
static trace_track run_and_log(nav_world *world, const nav_body_def *def, nav_random *random)
{
    nav_controls controls = {.forward = true};
    const double angle = nav_random_unit(random) * 2 * M_PI;
    controls.heading_x = cos(angle);
    controls.heading_z = sin(angle);
    controls.sprint = nav_random_below(random, 2);
    controls.jump = nav_random_below(random, 2);
    const uint32_t spacing = 1 + nav_random_below(random, 10);

    trace_track track = {0};
    nav_body body = nav_body_at(world, def, (nav_vec3){0.5, 1, 0.5});
    for (uint32_t tick = 0, next = 0; tick < TICKS; tick++) {
        if (tick == next) {
            const nav_vec3 at = body.position;
            *LIST_ADD(&track.samples) =
                (trace_sample){.time = tick / def->tick_rate,
                               .position = {round(at.x * 100) / 100, round(at.y * 100) / 100,
                                            round(at.z * 100) / 100}};
            next += 1 + nav_random_below(random, spacing);
        }
        const bool was_stopped = body.bumped;
        nav_body_step(world, def, (nav_solid){0}, &body, controls);
        if (body.bumped && !was_stopped) { /* it turns squarely into the wall, and stays there */
            const bool along_x = fabs(body.position.x - 0.5) > fabs(body.position.z - 0.5);
            *(along_x ? &controls.heading_z : &controls.heading_x) = 0;
        }
    }
    return track;
}

static void check_trials(const char *json, const char *wall, bool is_stopped)
{
    problem why;
    scenario source = scenario_from_json(json);
    nav_world *world = scenario_world_build(&source.world, &why);
    const nav_body_def def = nav_body_defaults(NAV_WORLD_BLOCKS);
    nav_random random = {1};
    for (int trial = 0; trial < TRIALS; trial++) {
        trace_track track = run_and_log(world, &def, &random);
        trail walked = trail_of(&track, def.tick_rate);
        trail_find_stalls(&walked, world, &def, 1);
        if (walked.stalls.count != is_stopped)
            fail_msg("trial %d has %zu stalls", trial, walked.stalls.count);
        if (is_stopped) {
            assert_non_null(trail_final_stall(&walked));
            assert_string_equal(
                nav_world_block_def(world, walked.stalls.items[0].pressed.block).name, wall);
        }
        trail_free(&walked);
        free(track.samples.items);
    }
    nav_world_destroy(world);
    scenario_free(&source);
}

#define PEN(wall, top)                                                                             \
    "{'world': {'fill': [{'from': [-6,0,-6], 'to': [6,0,6], 'block': 'stone'},"                    \
    "{'from': [-6,1,-6], 'to': [6," #top ",6], 'block': '" wall "'},"                              \
    "{'from': [-5,1,-5], 'to': [5,3,5], 'block': 'air'}]}}"

TEST(a_body_in_a_pen_stalls_once_against_its_side)
{
    check_trials(PEN("bricks", 2), "bricks", true);
    check_trials(PEN("oak_fence[north=true,south=true,east=true,west=true]", 1), "oak_fence", true);
}

TEST(a_body_in_the_open_never_stalls)
{
    check_trials(
        "{'world': {'fill': [{'from': [-80,0,-80], 'to': [80,0,80], 'block': 'soul_sand'}]}}", NULL,
        false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_in_a_pen_stalls_once_against_its_side),
        cmocka_unit_test(a_body_in_the_open_never_stalls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
