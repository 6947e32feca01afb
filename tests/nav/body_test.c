/* What the traces in scenarios/physics do not cover. */
#include "tests/support/check.h"
#include "tests/support/terrain.h"

#include <stdio.h>

static const nav_solid NO_SOLID = {0};

static nav_body hold_keys(nav_world *world, nav_vec3 start, nav_controls controls, int ticks,
                          nav_hit *last)
{
    nav_body_def def = nav_body_defaults(NAV_WORLD_BLOCKS);
    nav_body body = nav_body_at(world, &def, start);
    for (int tick = 0; tick < ticks; tick++)
        *last = nav_body_step(world, &def, NO_SOLID, &body, controls);
    return body;
}

TEST(jumps_reach_the_measured_heights_and_report_the_fall)
{
    static const double apexes[] = {1.2522033, 1.8361316, 2.5167940, 3.2905194};
    nav_world *world = terrain_create("0 0 0 stone");
    nav_body_def def = nav_body_defaults(NAV_WORLD_BLOCKS);
    for (def.jump_boost = 0; def.jump_boost < 4; def.jump_boost++) {
        nav_body body = nav_body_at(world, &def, (nav_vec3){0.5, 1, 0.5});
        nav_body_step(world, &def, NO_SOLID, &body, (nav_controls){.jump = true});
        for (int tick = 0; tick < 30 && !body.grounded; tick++)
            nav_body_step(world, &def, NO_SOLID, &body, (nav_controls){0});
        assert_near(body.fall, apexes[def.jump_boost], 1e-6);
        assert_near(body.position.y, 1, 0);
    }
    nav_world_destroy(world);
}

TEST(rounding_never_lets_a_body_through_a_wall)
{
    /* 2.3 - 0.3 is just below 2. */
    nav_world *world = terrain_create("0 0 0 5 0 0 stone; 1 1 0 1 2 0 stone");
    nav_hit hit;
    nav_body body =
        hold_keys(world, (nav_vec3){4.5, 1, 0.5}, (nav_controls){-1, .forward = true}, 40, &hit);
    assert_near(body.position.x, 2 + (double)0.3F, 1e-9);
    assert_int_equal(nav_world_set_physics(world, NAV_PHYSICS_PRISMARINE), NAV_OK);
    body = hold_keys(world, (nav_vec3){4.5, 1, 0.5}, (nav_controls){-1, .forward = true}, 40, &hit);
    assert_near(body.position.x, 2.3, 1e-9);
    assert_int_equal(hit.kind, NAV_HIT_BLOCK);
    assert_int_equal(hit.cell.x, 1);
    nav_world_destroy(world);
}

TEST(a_body_flush_with_a_carpet_steps_onto_it_under_a_low_roof)
{
    nav_world *world =
        terrain_create("0 0 0 5 0 0 stone; 2 1 0 5 1 0 white_carpet; 2 3 0 5 3 0 stone");
    nav_hit hit;
    nav_body body =
        hold_keys(world, (nav_vec3){1.7, 1, 0.5}, (nav_controls){1, .forward = true}, 8, &hit);
    assert_near(body.position.y, 1.0625, 0);
    assert_true(body.position.x > 2.5);
    nav_world_destroy(world);
}

TEST(a_roof_over_slime_stops_a_jump_alike_at_any_height)
{
    for (int y = 0; y < 40; y++) {
        char blocks[64];
        snprintf(blocks, sizeof blocks, "0 %d 0 slime_block; 0 %d 0 stone", y, y + 3);
        nav_world *world = terrain_create(blocks);
        nav_body_def def = nav_body_defaults(NAV_WORLD_BLOCKS);
        nav_body body = nav_body_at(world, &def, (nav_vec3){0.5, y + 1, 0.5});
        nav_body_step(world, &def, NO_SOLID, &body, (nav_controls){.jump = true});
        assert_near(body.velocity.y, -0.0784, 1e-6);
        nav_world_destroy(world);
    }
}

TEST(an_obstacle_pushes_a_body_the_shortest_way_or_crushes_it)
{
    nav_world *world = terrain_create("0 0 0 6 3 2 stone; 1 1 1 5 2 1 air");
    nav_body_def def = nav_body_defaults(NAV_WORLD_BLOCKS);
    nav_body body = nav_body_at(world, &def, (nav_vec3){2, 1, 1.5});
    nav_solid piston;
    nav_box box = {{2.1, 1, 1}, {3.1, 3, 2}};
    assert_int_equal(nav_solid_add(world, NAV_SOLID_OBSTACLE, box, 7, &piston), NAV_OK);
    assert_true(nav_body_push_out(world, &def, NO_SOLID, &body));
    assert_near(body.position.x, 1.8, 1e-9);

    box.min.x = 1.55;
    assert_int_equal(nav_solid_move(world, piston, box), NAV_OK);
    assert_false(nav_body_push_out(world, &def, NO_SOLID, &body));

    assert_int_equal(nav_solid_remove(world, piston), NAV_OK);
    assert_int_equal(nav_solid_move(world, piston, box), NAV_ERROR_STALE);
    nav_world_destroy(world);
}

TEST(harm_comes_from_meeting_a_cell_or_from_standing_on_a_block)
{
    nav_world *world = terrain_create(
        "0 0 0 6 0 0 stone; 2 0 0 magma_block; 5 1 0 fire; 8 0 0 lava; 11 0 0 magma_block");
    nav_body_def def = nav_body_defaults(NAV_WORLD_BLOCKS);
    static const struct {
        nav_vec3 at;
        bool harmed;
    } places[] = {{{1.7, 1, 0.5}, false},   {{1.75, 1, 0.5}, false},   {{2.05, 1, 0.5}, true},
                  {{10.75, 1, 0.5}, true},  {{8.5, 0.95, 0.5}, false}, {{8.5, 0.85, 0.5}, true},
                  {{2.5, 1.2, 0.5}, false}, {{4.7, 1, 0.5}, false},    {{4.75, 1, 0.5}, true},
                  {{5.5, 2, 0.5}, false}};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        nav_body body = nav_body_at(world, &def, places[i].at);
        assert_int_equal(nav_body_harm(world, &def, &body).kind != NAV_HIT_NOTHING,
                         places[i].harmed);
    }
    nav_world_destroy(world);
}

TEST(sight_does_not_slip_along_a_seam_and_a_sweep_finds_the_first_shape)
{
    nav_world *world = terrain_create("30 0 0 30 1 1 stone; 40 0 0 40 1 1 stone");
    nav_hit hit = nav_world_sight(world, (nav_vec3){0, 1, 1}, (nav_vec3){60, 1, 1});
    assert_int_equal(hit.cell.x, 30);
    assert_near(hit.fraction, 0.5, 1e-6);
    assert_int_equal(nav_world_sight(world, (nav_vec3){0, 2.1, 1}, (nav_vec3){60, 2.1, 1}).kind,
                     NAV_HIT_NOTHING);
    nav_world_destroy(world);
}

TEST(a_body_over_more_shapes_than_a_step_gathers_is_held_and_stopped)
{
    nav_world *world = terrain_create("0 0 0 30 0 30 stone; 22 1 15 22 2 15 stone");
    nav_body_def def = nav_body_defaults(NAV_WORLD_BLOCKS);
    def.radius = 5;
    nav_body body = nav_body_at(world, &def, (nav_vec3){15, 1, 15});
    nav_hit hit = {0};
    for (int tick = 0; tick < 30; tick++)
        hit = nav_body_step(world, &def, NO_SOLID, &body, (nav_controls){1, .forward = true});
    assert_near(body.position.x, 17, 1e-9);
    assert_near(body.position.y, 1, 0);
    assert_int_equal(hit.cell.x, 22);
    nav_world_destroy(world);
}

TEST(a_pistons_arm_reaches_into_the_next_cell_as_each_physics_has_it)
{
    /* The arm is from 0.375 to 0.625 up, and its end is at x = 2.75. */
    nav_world *world = terrain_create("0 0 0 5 0 0 stone; 3 2 0 piston_head[facing=east]");
    nav_body_def def = nav_body_defaults(NAV_WORLD_BLOCKS);
    const nav_vec3 start = {0.5, 1, 0.5}, on_end = {2.5, 2.625, 0.5};
    const nav_controls east = {1, .forward = true};
    nav_hit hit = nav_world_sight(world, (nav_vec3){2.8, 4, 0.5}, (nav_vec3){2.8, 1.5, 0.5});
    assert_int_equal(hit.cell.x, 3);
    assert_near(hold_keys(world, start, east, 30, &hit).position.x, 2.75 - (double)0.3F, 1e-9);
    assert_true(nav_body_at(world, &def, on_end).grounded);
    assert_near(hold_keys(world, on_end, (nav_controls){0}, 20, &hit).position.y, 2.625, 0);

    assert_int_equal(nav_world_set_physics(world, NAV_PHYSICS_PRISMARINE), NAV_OK);
    assert_false(nav_body_at(world, &def, on_end).grounded);
    assert_near(hold_keys(world, on_end, (nav_controls){0}, 20, &hit).position.y, 1, 0);
    nav_body body = hold_keys(world, start, east, 30, &hit);
    assert_near(body.position.x, 3.75 - 0.3, 1e-9);
    assert_int_equal(nav_body_overlap(world, &def, body.position).kind, NAV_HIT_BLOCK);
    assert_int_equal(nav_body_intrusion(world, &def, body.position).kind, NAV_HIT_NOTHING);
    assert_int_equal(nav_body_intrusion(world, &def, (nav_vec3){3.6, 1, 0.5}).kind, NAV_HIT_BLOCK);
    nav_world_destroy(world);
}

TEST(a_pitcher_crop_reaches_into_the_cell_below)
{
    nav_world *world = terrain_create("0 0 0 stone; 0 3 0 pitcher_crop[age=1,half=lower]");
    nav_box head = {{0.2, 1, 0.2}, {0.8, 2.9, 0.8}};
    assert_int_equal(nav_world_overlap(world, head).kind, NAV_HIT_NOTHING);
    head.max.y = 2.95;
    assert_near(nav_world_overlap(world, head).box.min.y, 3 - 1.0 / 16, 0);
    nav_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jumps_reach_the_measured_heights_and_report_the_fall),
        cmocka_unit_test(rounding_never_lets_a_body_through_a_wall),
        cmocka_unit_test(a_body_flush_with_a_carpet_steps_onto_it_under_a_low_roof),
        cmocka_unit_test(a_roof_over_slime_stops_a_jump_alike_at_any_height),
        cmocka_unit_test(an_obstacle_pushes_a_body_the_shortest_way_or_crushes_it),
        cmocka_unit_test(harm_comes_from_meeting_a_cell_or_from_standing_on_a_block),
        cmocka_unit_test(sight_does_not_slip_along_a_seam_and_a_sweep_finds_the_first_shape),
        cmocka_unit_test(a_body_over_more_shapes_than_a_step_gathers_is_held_and_stopped),
        cmocka_unit_test(a_pistons_arm_reaches_into_the_next_cell_as_each_physics_has_it),
        cmocka_unit_test(a_pitcher_crop_reaches_into_the_cell_below),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
